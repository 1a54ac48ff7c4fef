from itertools import product

import numpy as np

from devtools.kernel_harness.arguments import ACTIVATIONS, DTYPES
from devtools.kernel_harness.calls import Call
from tests.kernels.cases import (
    ACTIVATE,
    HALVES,
    Case,
    drop,
    normal,
    recipe,
    rounding_error,
    sum_error,
    unwritten,
    wide,
)


def layer(random, rows, inputs, outputs, activation, dtype):
    fields = {"rows": rows, "in_features": inputs, "out_features": outputs}
    fields["activation"] = ACTIVATIONS.index(activation)
    weight = normal(random, outputs, inputs) / np.float32(max(inputs, 1) ** 0.5)
    return fields | {
        "input": normal(random, rows, inputs, dtype=dtype),
        "weight": weight.astype(dtype),
    }


def within(values, allowed, dtype):
    return values, allowed + rounding_error(values, dtype)


def linear_forward(random, rows, inputs, outputs, activation="gelu", dtype="float32", **options):
    fields = layer(random, rows, inputs, outputs, activation, dtype)
    fields["bias"] = normal(random, outputs, dtype=dtype)
    fields |= {name: unwritten(rows, outputs, dtype=dtype) for name in ("output", "pre_activation")}
    drop(options.get("without", ""), fields)
    x, weight, bias = wide(fields["input"]), wide(fields["weight"]), wide(fields.get("bias", 0))
    inner = x @ weight.T + bias
    allowed = sum_error(abs(x) @ abs(weight.T) + abs(bias))
    expected = {
        "output": within(ACTIVATE[activation](inner), allowed, dtype),
        "pre_activation": within(inner, allowed, dtype),
    }
    call = Call(f"linear_forward_{dtype}", fields, options.get("misaligned", "").split("+"))
    return Case(call, expected)


def linear_backward(random, rows, inputs, outputs, activation="gelu", dtype="float32", **options):
    fields = layer(random, rows, inputs, outputs, activation, dtype)
    fields["grad_output"] = normal(random, rows, outputs, dtype=dtype)
    fields["pre_activation"] = (options.get("spread", 2) * normal(random, rows, outputs)).astype(
        dtype
    )
    x, weight, outer = (wide(fields[name]) for name in ("input", "weight", "grad_output"))
    # A central difference, so that the reference shares no formula with the kernel.
    inner, step, activate = wide(fields["pre_activation"]), 1e-7, ACTIVATE[activation]
    grad = outer * (activate(inner + step) - activate(inner - step)) / (2 * step)
    # The products take the gradient as it was stored.
    slack = rounding_error(grad, dtype) / 2
    expected = {
        "grad_input": within(
            grad @ weight, sum_error(abs(outer) @ abs(weight)) + slack @ abs(weight), dtype
        ),
        "grad_weight": within(
            grad.T @ x, sum_error(abs(outer.T) @ abs(x)) + slack.T @ abs(x), dtype
        ),
        "grad_bias": within(grad.sum(0), sum_error(abs(outer).sum(0)), dtype),
    }
    fields |= {
        name: unwritten(*values.shape, dtype=dtype) for name, (values, _) in expected.items()
    }
    drop(options.get("without", ""), fields)
    if options.get("no_workspace"):
        fields["workspace"] = None
    call = Call(f"linear_backward_{dtype}", fields, options.get("misaligned", "").split("+"))
    return Case(call, expected)


BOTH = (linear_forward, linear_backward)
FORWARD, BACKWARD = (recipe(make, 5, 6, 7) for make in BOTH)
EDGES = [(0, 5, 6), (5, 0, 6), (5, 6, 0), (1, 1, 1), (1, 40, 70), (200, 8, 36)]

QUICK = [recipe(make, 131, 19, 35, dtype=dtype) for make in BOTH for dtype in DTYPES]

SMALL = [
    *QUICK,
    *(
        recipe(make, 67, 19, 35, activation=name, dtype=dtype)
        for make, name, dtype in product(BOTH, ACTIVATIONS, DTYPES)
    ),
    *(recipe(make, *shape, dtype=dtype) for make, shape, dtype in product(BOTH, EDGES, DTYPES)),
    *(recipe(linear_backward, 2103, 9, 7, dtype=dtype) for dtype in HALVES),
    # Enough rows for grad_weight to be summed in parts.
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
    *(recipe(make, 2050, 1024, 776, dtype=dtype) for make in BOTH for dtype in DTYPES),
    recipe(linear_backward, 40_001, 33, 65, activation="tanh"),
]
