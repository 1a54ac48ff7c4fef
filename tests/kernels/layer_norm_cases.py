from itertools import product

import numpy as np

from devtools.kernel_harness.arguments import DTYPES
from devtools.kernel_harness.calls import Call
from tests.kernels.cases import Case, drop, normal, recipe, rounding_error, unwritten, wide

EPSILON = 1e-5


def draw(random, rows, cols, dtype, options):
    """The inputs, and in float64 the normalised rows, the mean and the reciprocal deviation."""
    x = options.get("mean", 0) + options.get("spread", 1) * random.standard_normal((rows, cols))
    x += options.get("ramp", 0) * np.linspace(0, 1, cols)
    fields = {"rows": rows, "cols": cols, "input": x.astype(dtype)}
    fields["scale"] = normal(random, cols, dtype=dtype)
    x = wide(fields["input"])
    mean = row_mean(x)
    rstd = 1 / np.sqrt(row_mean((x - mean) ** 2) + EPSILON)
    return fields, (x - mean) * rstd, mean, rstd


def row_mean(values):
    return values.sum(1, keepdims=True) / max(values.shape[1], 1)


def within(values, magnitude, dtype):
    """float32 arithmetic on terms of `magnitude`, rounded once to `dtype`."""
    return values, 3e-6 * magnitude + rounding_error(values, dtype) + 1e-7


def layer_norm_forward(random, rows, cols, dtype="float32", **options):
    fields, normalised, mean, rstd = draw(random, rows, cols, dtype, options)
    fields |= {"epsilon": EPSILON, "shift": normal(random, cols, dtype=dtype)}
    fields |= {"mean": unwritten(rows, 1), "rstd": unwritten(rows, 1)}
    in_place = options.get("in_place")
    fields["output"] = fields["input"] if in_place else unwritten(rows, cols, dtype=dtype)
    drop(options.get("without", ""), fields)
    scale, shift = wide(fields.get("scale", 1)), wide(fields.get("shift", 0))
    expected = {
        "output": within(normalised * scale + shift, (1 + abs(normalised)) * abs(scale), dtype),
        "mean": within(mean, 1 / rstd, "float32"),
        "rstd": within(rstd, rstd, "float32"),
    }
    call = Call(f"layer_norm_forward_{dtype}", fields, options.get("misaligned", "").split("+"))
    return Case(call, expected if cols else {})


def layer_norm_backward(random, rows, cols, dtype="float32", **options):
    fields, normalised, mean, rstd = draw(random, rows, cols, dtype, options)
    fields |= {"mean": mean.astype(np.float32), "rstd": rstd.astype(np.float32)}
    fields["grad_output"] = normal(random, rows, cols, dtype=dtype)
    fields |= {name: unwritten(cols, dtype=dtype) for name in ("grad_scale", "grad_shift")}
    in_place = options.get("in_place")
    fields["grad_input"] = fields["grad_output"] if in_place else unwritten(rows, cols, dtype=dtype)
    drop(options.get("without", ""), fields)
    if options.get("no_workspace"):
        fields["workspace"] = None
    outer = wide(fields["grad_output"])
    grad = outer * wide(fields.get("scale", 1))
    grad_input = rstd * (grad - row_mean(grad) - normalised * row_mean(grad * normalised))
    size = 1 + abs(normalised)
    expected = {
        "grad_input": within(grad_input, rstd * (abs(grad) + size * row_mean(abs(grad))), dtype),
        "grad_scale": within((outer * normalised).sum(0), (abs(outer) * size).sum(0), dtype),
        "grad_shift": within(outer.sum(0), abs(outer).sum(0), dtype),
    }
    call = Call(f"layer_norm_backward_{dtype}", fields, options.get("misaligned", "").split("+"))
    return Case(call, expected)


BOTH = (layer_norm_forward, layer_norm_backward)
FORWARD, BACKWARD = (recipe(make, 3, 8) for make in BOTH)
SHAPES = [
    *[(0, 8), (3, 0), (1, 1), (1, 768), (1, 40_000)],
    *[(131, 2), (37, 24), (37, 100), (9, 256)],  # Several rows to a warp.
    *[(7, 384), (5, 1001), (3, 1536), (3, 2600), (75, 1023)],  # One to three warps a row, and more.
    *[(512, 9), (513, 9), (2, 4096), (2, 4097), (2, 8192), (2, 8193)],  # The limits of one launch.
    *((17, cols) for cols in (16, 17, 31, 33, 63, 65, 127, 129, 255, 257)),  # And of short teams.
    *[(17, 8199), (17, 8200), (19, 8301), (2, 16384), (19, 16400), (19, 24_601)],  # And of parts.
    *[(3, 131_072), (3, 131_081), (2, 262_163)],  # And of clusters.
]


def each(shapes, small=True, **options):
    """Small shapes go backward in place too, which keeps them from the kernel that suits them."""
    passes = [(layer_norm_forward, {}), (layer_norm_backward, {})]
    passes += [(layer_norm_backward, {"in_place": True})] * small
    return [
        recipe(make, *shape, dtype=dtype, **(options | more))
        for (make, more), shape, dtype in product(passes, shapes, DTYPES)
    ]


# Each kernel: short, ragged and aligned rows, whole and in parts.
QUICK = each([*((5, cols) for cols in (9, 21, 37, 67, 131)), (19, 389), (3, 384), (2, 4100)])
QUICK += each([(2, 8200), (2, 8301)])

SMALL = [
    *QUICK,
    *each(SHAPES),
    *(
        case
        for name in ("input", "output+grad_input", "grad_output+shift", "scale")
        for case in each([(9, 64), (9, 512), (9, 515), (3, 16400)], misaligned=name)
    ),
    *each([(9, 515), (600, 21), (3, 16411)], without="scale+shift+grad_input"),
    *each([(9, 515), (600, 21), (3, 16411)], without="grad_scale+grad_shift", no_workspace=True),
    *each([(17, cols) for cols in (34, 66, 68, 8194, 8201, 8202)] + [(19, 16411)]),  # Ragged ends.
    *each([(9, 515), (3, 16411), (3, 768), (2, 16400)], small=False, in_place=True),
    recipe(BACKWARD.make, 2, 16400, without="grad_scale+grad_shift", no_workspace=True),
    *(recipe(FORWARD.make, 9, cols, in_place=True) for cols in (21, 768, 16411, 40_000)),
    *each([(300, 1024), (2100, 40), (2100, 101)]),  # Teams take several rows, and unequally many.
    *each([(3, 768), (3, 1001), (2, 20_000)], mean=1000),
    *(
        recipe(make, rows, cols, mean=1e6, in_place=in_place)
        for make, in_place in product(BOTH, (False, True))
        for rows, cols in ((3, 5), (70, 101), (3, 768), (3, 20_001))
    ),
    *(recipe(BACKWARD.make, 70, 101, mean=mean) for mean in (7, 9)),  # Its error begins to count.
    *(recipe(make, 2, 40_000, ramp=100) for make in BOTH),
    *each([(3, 100)], mean=3.3, spread=0),
    *each([(3, 64)], spread=10_000),  # The squares overflow half.
    *(recipe(make, 5, 64, without="scale") for make in BOTH),
    *(recipe(FORWARD.make, 5, 64, without=n) for n in ("shift", "scale+shift", "mean", "rstd")),
    *(recipe(BACKWARD.make, 5, 64, without=f"grad_{n}") for n in ("input", "scale", "shift")),
    *(recipe(BACKWARD.make, 600, 64, without=f"grad_{n}") for n in ("scale", "shift")),
    recipe(BACKWARD.make, 2, 140_000, without="grad_scale+grad_shift", no_workspace=True),
    *(recipe(FORWARD.make, 5, 64, misaligned=n) for n in ("input", "output", "scale", "shift")),
    *(
        recipe(BACKWARD.make, 5, 64, dtype="float16", misaligned=name)
        for name in ("input", "grad_output", "scale", "grad_input", "grad_scale+grad_shift")
    ),
    *(valid.refused("negative", cols=-1) for valid in (FORWARD, BACKWARD)),
    *(FORWARD.refused("epsilon", epsilon=value) for value in (-1.0, np.nan)),
    *(FORWARD.refused(name, **{name: None}) for name in ("input", "output")),
    *(
        BACKWARD.refused(name, **{name: None})
        for name in ("grad_output", "input", "mean", "rstd", "workspace")
    ),
    BACKWARD.refused("workspace", workspace=256, workspace_bytes=8),
]

LARGE = each([(9001, 515)], small=False, without="scale+shift+grad_scale+grad_shift")
LARGE += each(
    [
        (4001, 768),
        (3001, 4095),
        (300, 4097),
        (300, 16383),
        (150, 16384),
        (140, 20_008),
        (270, 46_003),
        (40, 131_072),
        (200_000, 3),
        (100_003, 32),
        (50_001, 127),
        (2, 1_000_003),
    ],
    small=False,
)
