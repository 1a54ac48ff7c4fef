import numpy as np

from devtools.kernel_harness.arguments import ACTIVATIONS
from devtools.kernel_harness.calls import Call
from tests.kernels.cases import ACTIVATE, Case, drop, normal, recipe, sum_error, unwritten, wide


def layer(random, rows, inputs, outputs, activation):
    fields = {"rows": rows, "in_features": inputs, "out_features": outputs}
    fields["activation"] = ACTIVATIONS.index(activation)
    weight = normal(random, outputs, inputs) / np.float32(max(inputs, 1) ** 0.5)
    return fields | {"input": normal(random, rows, inputs), "weight": weight}


def linear_forward(random, rows, inputs, outputs, activation="gelu", without="", misaligned=""):
    fields = layer(random, rows, inputs, outputs, activation)
    fields["bias"] = normal(random, outputs)
    fields |= {name: unwritten(rows, outputs) for name in ("output", "pre_activation")}
    drop(without, fields)
    x, weight, bias = wide(fields["input"]), wide(fields["weight"]), fields.get("bias", 0)
    inner = x @ weight.T + bias
    allowed = sum_error(abs(x) @ abs(weight.T) + abs(bias))
    expected = {
        "output": (ACTIVATE[activation](inner), allowed),
        "pre_activation": (inner, allowed),
    }
    return Case(Call("linear_forward", fields, misaligned.split("+")), expected)


def linear_backward(random, rows, inputs, outputs, activation="gelu", spread=2, **options):
    fields = layer(random, rows, inputs, outputs, activation)
    fields["grad_output"] = normal(random, rows, outputs)
    fields["pre_activation"] = spread * normal(random, rows, outputs)
    x, weight, outer = (wide(fields[name]) for name in ("input", "weight", "grad_output"))
    # A central difference, so that the reference shares no formula with the kernel.
    inner, step, activate = wide(fields["pre_activation"]), 1e-7, ACTIVATE[activation]
    grad = outer * (activate(inner + step) - activate(inner - step)) / (2 * step)
    expected = {
        "grad_input": (grad @ weight, sum_error(abs(outer) @ abs(weight))),
        "grad_weight": (grad.T @ x, sum_error(abs(outer.T) @ abs(x))),
        "grad_bias": (grad.sum(0), sum_error(abs(outer).sum(0))),
    }
    fields |= {name: unwritten(*values.shape) for name, (values, _) in expected.items()}
    drop(options.get("without", ""), fields)
    if options.get("no_workspace"):
        fields["workspace"] = None
    return Case(Call("linear_backward", fields, options.get("misaligned", "").split("+")), expected)


BOTH = (linear_forward, linear_backward)
FORWARD, BACKWARD = (recipe(make, 5, 6, 7) for make in BOTH)
EDGES = [(0, 5, 6), (5, 0, 6), (5, 6, 0), (1, 1, 1), (1, 40, 70), (200, 8, 36)]

SMALL = [
    *(recipe(make, 67, 19, 35, activation=name) for make in BOTH for name in ACTIVATIONS),
    *(recipe(make, *shape) for make in BOTH for shape in EDGES),
    # Enough rows for grad_weight to be summed in parts, with and without rows left over.
    *(
        recipe(linear_backward, *shape)
        for shape in [(512, 8, 12), (1103, 9, 7), (600, 0, 4), (600, 4, 0)]
    ),
    recipe(linear_backward, 770, 4, 8, activation="none", without="grad_bias"),
    *(recipe(make, 8, 16, 12, misaligned="input+grad_output+output") for make in BOTH),
    *(recipe(linear_forward, 9, 8, 7, without=name) for name in ("bias", "pre_activation")),
    *(recipe(linear_backward, 9, 8, 7, activation=name, spread=100) for name in ACTIVATIONS),
    *(
        recipe(linear_backward, 130, 8, 7, without=names)
        for names in ("grad_input+weight", "grad_weight+input", "grad_bias")
    ),
    recipe(linear_backward, 130, 8, 7, activation="none", without="pre_activation"),
    recipe(linear_backward, 9, 8, 7, activation="none", without="grad_bias", no_workspace=True),
    *(valid.refused("negative", rows=-1) for valid in (FORWARD, BACKWARD)),
    *(valid.refused("unknown activation", activation=-1) for valid in (FORWARD, BACKWARD)),
    *(FORWARD.refused(name, **{name: None}) for name in ("input", "weight", "output")),
    *(
        BACKWARD.refused(name, **{name: None})
        for name in ("grad_output", "pre_activation", "input", "weight", "workspace")
    ),
    BACKWARD.refused("workspace", workspace=256, workspace_bytes=8),
]

LARGE = [
    *(recipe(make, 2050, 1024, 772) for make in BOTH),
    recipe(linear_backward, 40_001, 33, 65, activation="tanh"),
]
