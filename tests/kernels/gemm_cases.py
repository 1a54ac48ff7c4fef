from itertools import product

import numpy as np

from devtools.kernel_harness.arguments import ACTIVATIONS
from devtools.kernel_harness.calls import Call
from tests.kernels.cases import (
    ACTIVATE,
    INVALID_CONFIGURATION,
    Case,
    normal,
    recipe,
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
    a = normal(random, batch, m, k)
    b = normal(random, 1 if options.get("share_b") else batch, k, n)
    c = normal(random, batch, m, n) if beta else unwritten(batch, m, n)
    if options.get("nan"):
        a[0, -1, -1] = np.nan
    exact = alpha * wide(a) @ wide(b) + (beta * wide(c) if beta else 0)
    magnitude = abs(alpha) * abs(wide(a)) @ abs(wide(b)) + (abs(beta * c) if beta else 0)
    if alpha == 0:
        a[:] = b[:] = np.nan

    fields = {"m": m, "n": n, "k": k, "batch": batch, "alpha": alpha, "beta": beta}
    fields |= {"transpose_a": layout[0] == "T", "transpose_b": layout[1] == "T"}
    fields |= {"tile_size": options.get("tile", 0), "tile_depth": options.get("depth", 0)}
    for name, matrices in (("a", a), ("b", b), ("c", c)):
        stored = matrices.swapaxes(1, 2) if fields.get(f"transpose_{name}") else matrices
        fields[name], fields[f"ld{name}"], fields[f"stride_{name}"] = padded(stored, pad, gap)
    if options.get("share_b"):
        fields["stride_b"] = 0

    outputs = {"c": exact}
    if activation := options.get("activation"):
        bias = normal(random, n)
        magnitude += abs(bias)
        fields |= {"bias": bias, "activation": ACTIVATIONS.index(activation)}
        fields["pre_activation"] = unwritten(len(fields["c"]))
        outputs = {"pre_activation": exact + bias, "c": ACTIVATE[activation](exact + bias)}
    allowed = padded(sum_error(magnitude), pad, gap)[0]
    expected = {name: (padded(values, pad, gap)[0], allowed) for name, values in outputs.items()}
    return Case(Call("gemm", fields, options.get("misaligned", "").split("+")), expected)


LAYOUTS = ("NN", "NT", "TN", "TT")
VALID = recipe(gemm, 5, 6, 7, batch=2)

SMALL = [
    # All 16 kernels, each with whole and cut tiles, and a cut last slice.
    *(
        recipe(gemm, tile + more, tile + 2 * more, 32 + more, layout=layout, tile=tile)
        for tile, more, layout in product((64, 128), (4, 3), LAYOUTS)
    ),
    *(recipe(gemm, tile, tile, 64, tile=tile) for tile in (64, 128)),
    *(
        recipe(gemm, *shape)
        for shape in [(1, 1, 1), (1, 70, 33), (70, 1, 33), (9, 9, 1), (4, 4, 4)]
    ),
    *(recipe(gemm, *shape) for shape in [(0, 5, 5), (5, 0, 5), (5, 5, 0)]),
    recipe(gemm, 5, 5, 5, batch=0),
    recipe(gemm, 5, 5, 0, beta=2.0),
    recipe(gemm, 5, 5, 8, alpha=0.0, beta=-1.0),
    *(
        recipe(gemm, 20, 12, 24, layout=layout, batch=3, alpha=-0.5, beta=1.5, pad=pad, gap=gap)
        for layout, (pad, gap) in product(LAYOUTS, [(4, 8), (1, 0), (0, 2)])
    ),
    # Every row starts aligned, and ends inside a vector.
    *(recipe(gemm, 21, 13, 25, layout=layout, pad=3) for layout in LAYOUTS),
    recipe(gemm, 70, 66, 8, batch=3, share_b=True),
    *(recipe(gemm, 64, 64, 32, misaligned=name) for name in "abc"),
    *(recipe(gemm, 65, 64, k, tile=64, depth=d) for k, d in product((4, 48, 150), (32, 48))),
    *(recipe(gemm, 33, 65, 5, activation=name, beta=0.5, pad=1, batch=2) for name in ACTIVATIONS),
    recipe(gemm, 129, 130, 5, activation="gelu", beta=0.5, tile=128),
    *(recipe(gemm, 5, 6, 7, nan=True, activation=name) for name in ACTIVATIONS),
    VALID.refused("more shared memory", INVALID_CONFIGURATION, tile_size=128, tile_depth=256),
    VALID.refused("more shared memory", INVALID_CONFIGURATION, tile_depth=2**31 - 16),
    VALID,  # A refusal must leave no error behind for the next call.
    VALID.refused("tiling.size", tile_size=32),
    VALID.refused("tiling.depth", tile_depth=24),
    VALID.refused("tiling.depth", tile_depth=-16),
    *(VALID.refused("negative", **{name: -1}) for name in ("m", "n", "k", "batch")),
    *(VALID.refused("null", **{name: None}) for name in "abc"),
    *(VALID.refused(name, **{name: 5}) for name in ("lda", "ldb", "ldc")),
    VALID.refused("overlap", stride_c=0),
    VALID.refused("unknown activation", activation=5),
    VALID.refused("too many tiles", m=2**31 - 1, batch=2**31 - 1),
]

# 66 KiB: over the limit of AMD's GPUs, and over what NVIDIA's give unless asked.
DEEP_TILING = recipe(gemm, 132, 128, 100, tile=128, depth=32)

LARGE = [
    *(recipe(gemm, 2048, 2048, 512, layout=layout) for layout in LAYOUTS),
    *(recipe(gemm, 2049, 2047, 509, layout=layout, beta=1.0) for layout in LAYOUTS),
    recipe(gemm, 260, 132, 8196, tile=128),
    recipe(gemm, 3, 2, 5, batch=70_000),
]
