from itertools import product

import numpy as np

from devtools.kernel_harness.arguments import ACTIVATIONS, DTYPES
from devtools.kernel_harness.calls import Call
from tests.kernels.cases import (
    ACTIVATE,
    HALVES,
    INVALID_CONFIGURATION,
    Case,
    normal,
    recipe,
    rounding_error,
    sum_error,
    unwritten,
    wide,
)


def padded(matrices, pad, gap):
    """A batch laid out with NaNs after each row and each matrix, its `ld` and its stride."""
    batch, rows, cols = matrices.shape
    ld = cols + pad
    stride = rows * ld + gap
    if not matrices.size:
        return matrices.ravel(), ld, stride
    places = np.add.outer(
        np.add.outer(np.arange(batch) * stride, np.arange(rows) * ld), range(cols)
    )
    memory = unwritten(places.max() + 1, dtype=matrices.dtype)
    memory[places] = matrices
    return memory, ld, stride


def gemm(random, m, n, k, layout="NN", batch=1, alpha=1.0, beta=0.0, pad=0, gap=0, **options):
    dtype = options.get("dtype", "float32")
    a = normal(random, batch, m, k, dtype=dtype)
    b = normal(random, 1 if options.get("share_b") else batch, k, n, dtype=dtype)
    c = normal(random, batch, m, n, dtype=dtype) if beta else unwritten(batch, m, n, dtype=dtype)
    if options.get("nan"):
        a[0, -1, -1] = np.nan
    exact = alpha * wide(a) @ wide(b) + (beta * wide(c) if beta else 0)
    magnitude = abs(alpha) * abs(wide(a)) @ abs(wide(b)) + (abs(beta * wide(c)) if beta else 0)
    if alpha == 0:
        a[:] = b[:] = np.nan

    fields = {"m": m, "n": n, "k": k, "batch": batch, "alpha": alpha, "beta": beta}
    fields |= {"transpose_a": layout[0] == "T", "transpose_b": layout[1] == "T"}
    if dtype == "float32":
        fields |= {"tile_size": options.get("tile", 0), "tile_depth": options.get("depth", 0)}
    if "room" in options:  # For this many parts, where the harness would give plenty.
        fields["workspace"] = unwritten(options["room"], batch, m, n)
        fields["workspace_bytes"] = fields["workspace"].nbytes
    for name, matrices in (("a", a), ("b", b), ("c", c)):
        stored = matrices.swapaxes(1, 2) if fields.get(f"transpose_{name}") else matrices
        fields[name], fields[f"ld{name}"], fields[f"stride_{name}"] = padded(stored, pad, gap)
    if options.get("share_b"):
        fields["stride_b"] = 0

    outputs = {"c": exact}
    if activation := options.get("activation"):
        fields["bias"] = normal(random, n, dtype=dtype)
        fields["activation"] = ACTIVATIONS.index(activation)
        fields["pre_activation"] = unwritten(len(fields["c"]), dtype=dtype)
        bias = wide(fields["bias"])
        magnitude += abs(bias)
        outputs = {"pre_activation": exact + bias, "c": ACTIVATE[activation](exact + bias)}
    expected = {}
    for name, values in outputs.items():
        allowed = sum_error(magnitude) + rounding_error(values, dtype)
        expected[name] = padded(values, pad, gap)[0], padded(allowed, pad, gap)[0]
    if "room" in options:  # Any numbers will do, and show that k was split.
        expected["workspace"] = np.zeros(fields["workspace"].shape), np.inf
    launcher = "gemm_split_k" if options.get("split") else "gemm"
    misaligned = options.get("misaligned", "").split("+")
    return Case(Call(f"{launcher}_{dtype}", fields, misaligned), expected)


LAYOUTS = ("NN", "NT", "TN", "TT")
VALID = recipe(gemm, 5, 6, 7, batch=2)


def each(shapes, dtypes=DTYPES, layouts=("NN",), **options):
    return [
        recipe(gemm, *shape, dtype=dtype, layout=layout, **options)
        for shape, dtype, layout in product(shapes, dtypes, layouts)
    ]


# On the emulator, these reach each tile of the pipeline and each kernel of square tiles.
QUICK = [
    *(
        recipe(gemm, tile + more, tile + 2 * more, 32 + more, layout=layout, tile=tile)
        for tile, more, layout in product((64, 128), (4, 3), LAYOUTS)
    ),
    *each([(24, 40, 136), (21, 13, 133)], layouts=("NT", "TN")),
    *each([(200, 248, 40)], HALVES, activation="gelu", beta=0.5),
    *each([(9, 11, 2100)], split=True, room=2, activation="relu", beta=0.5),
    *each([(60, 64, 4100)], ["float32"], ["TN"], split=True),
]

SMALL = [
    *QUICK,
    *(recipe(gemm, tile, tile, 64, tile=tile) for tile in (64, 128)),
    *each([(1, 1, 1), (1, 70, 33), (70, 1, 33), (9, 9, 1), (4, 4, 4), (8, 8, 8)]),
    *each([(0, 5, 5), (5, 0, 5), (5, 5, 0), (8, 8, 0)]),
    *each([(5, 5, 5)], batch=0),
    *each([(5, 5, 0)], beta=2.0, split=True),
    *each([(5, 5, 8), (8, 8, 8)], alpha=0.0, beta=-1.0),
    *each([(8, 40, 1096), (33, 35, 517)], layouts=LAYOUTS),  # Several turns of the ring.
    *each([(248, 200, 136), (249, 201, 71)], HALVES, LAYOUTS),
    *each([(56, 64, 4104), (7, 9, 3001)], layouts=LAYOUTS, split=True),
    *each([(5, 7, 3000)], split=True, batch=2, pad=1, gap=3, alpha=0.5, activation="tanh"),
    *each([(8, 8, 3000)], split=True, room=0),
    *(
        case
        for pad, gap in [(8, 8), (1, 0), (0, 2)]
        for case in each(
            [(24, 16, 24)], layouts=LAYOUTS, batch=3, alpha=-0.5, beta=1.5, pad=pad, gap=gap
        )
    ),
    *each([(21, 13, 29)], layouts=LAYOUTS, pad=3),  # Rows start aligned, and end inside a vector.
    *each([(70, 66, 8)], batch=3, share_b=True),
    *(case for name in "abc" for case in each([(64, 64, 32)], misaligned=name)),
    *each([(16, 16, 16)], activation="relu", misaligned="bias+pre_activation"),
    *(recipe(gemm, 65, 64, k, tile=64, depth=d) for k, d in product((4, 48, 150), (32, 48))),
    *(
        case
        for name in ACTIVATIONS
        for case in each([(33, 65, 5)], activation=name, beta=0.5, pad=1, batch=2)
        + each([(5, 6, 7)], nan=True, activation=name)
    ),
    *(recipe(gemm, 129, 130, 5, activation="gelu", beta=0.5, tile=tile) for tile in (64, 128)),
    VALID.refused("more shared memory", INVALID_CONFIGURATION, tile_size=128, tile_depth=256),
    VALID.refused("more shared memory", INVALID_CONFIGURATION, tile_depth=2**31 - 16),
    VALID,  # A refusal must leave no error behind for the next call.
    VALID.refused("tiling.size", tile_size=32),
    VALID.refused("tiling.depth", tile_depth=24),
    VALID.refused("tiling.depth", tile_depth=-16),
    *(
        refusal
        for valid in each([(5, 6, 7)], batch=2)
        for refusal in (
            *(valid.refused("negative", **{name: -1}) for name in ("m", "n", "k", "batch")),
            *(valid.refused("null", **{name: None}) for name in "abc"),
            *(valid.refused(name, **{name: 5}) for name in ("lda", "ldb", "ldc")),
            valid.refused("overlap", stride_c=0),
            valid.refused("unknown activation", activation=5),
            valid.refused("too many tiles", m=2**31 - 1, batch=2**31 - 1),
        )
    ),
    *(
        valid.refused("workspace", workspace=None, workspace_bytes=64)
        for valid in each([(5, 6, 7)], split=True)
    ),
]

# 66 KiB: over the limit of AMD's GPUs, and over what NVIDIA's give unless asked.
DEEP_TILING = recipe(gemm, 132, 128, 100, tile=128, depth=32)

# On an H100, these reach each tuned tile in each layout, with cut tiles and a cut last slice.
TUNED = [
    *each(
        [(8, 4104, 1032), (24, 4104, 1032), (56, 4104, 1032), (1016, 1016, 328)], layouts=LAYOUTS
    ),
    *each([(1400, 2808, 264)], layouts=LAYOUTS, beta=0.5),
    *each([(1400, 2808, 136)], HALVES, LAYOUTS, alpha=-0.5),  # Whole tiles leave from registers.
]

LARGE = [
    *each([(2048, 2048, 512)], ["float32"], LAYOUTS),
    *each([(2049, 2047, 509)], ["float32", "float16"], LAYOUTS, beta=1.0),
    *each([(1, 4096, 4096), (63, 4096, 4096)], layouts=("NN", "NT")),
    *each([(248, 264, 8200)], layouts=("TN",), split=True),
    *each([(1400, 1400, 72)], HALVES, batch=2, pad=8, gap=8),
    *each([(1400, 2808, 192)], HALVES, misaligned="c"),
    *each([(128, 128, 65536)], layouts=("TN",), split=True),
    *each([(1400, 1400, 72), (1400, 1400, 24)], batch=2, activation="relu"),
    # The last rows get a launch of their own, with smaller tiles.
    *each([(2100, 2048, 500)], ["float32"], ("NT", "TN"), beta=0.5, activation="relu"),
    recipe(gemm, 260, 132, 8196, tile=128),
    *each([(3, 2, 5)], batch=70_000),
]
