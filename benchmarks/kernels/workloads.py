"""What is timed: each launcher call, and the PyTorch call that computes the same."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import torch

from devtools.kernel_harness.arguments import ACTIVATIONS, DTYPES

_USUAL_ROWS = ((32768, 768), (16384, 4096), (4096, 16384), (65536, 1023), (16384, 4095))
_SHORT_ROWS = ((1048576, 32), (524288, 65), (524288, 127))
_LONG_ROWS = ((4096, 16383), (2048, 32768), (1024, 50257), (512, 65536), (256, 262144))
_FEW_ROWS = ((2048, 4096), (512, 1024), (128, 768), (1, 4096))
NORM_SHAPES = {
    "float32": (*_USUAL_ROWS, (524288, 127), (512, 65536), (512, 1024)),
    "float16": _USUAL_ROWS + _SHORT_ROWS + _LONG_ROWS + _FEW_ROWS,
    "bfloat16": ((16384, 4096), (16384, 4095)),
}
_TYPE_NAMES = {"float32": "", "float16": ", half", "bfloat16": ", bfloat16"}


@dataclass(frozen=True)
class Workload:
    name: str
    launcher: str
    fields: dict[str, Any]
    outputs: tuple[str, ...]
    peer: Callable[[], tuple[Any, ...]]
    """Gives the tensors that `outputs` names, in that order."""
    flops: int = 0
    bytes_moved: int = 0
    power_limited: bool = False


def _random(*shape: int, dtype: str) -> Any:
    return torch.randn(*shape, device="cuda", dtype=getattr(torch, dtype))


def _gemm(
    m: int, n: int, k: int, dtype: str, layout: str = "NN", launcher: str = "gemm"
) -> Workload:
    flip_a, flip_b = (letter == "T" for letter in layout)
    a = _random(*((k, m) if flip_a else (m, k)), dtype=dtype)
    b = _random(*((n, k) if flip_b else (k, n)), dtype=dtype)
    c, theirs = (_random(m, n, dtype=dtype) for _ in range(2))
    fields = {"m": m, "n": n, "k": k, "batch": 1, "alpha": 1.0, "a": a, "b": b, "c": c}
    fields |= {"transpose_a": flip_a, "transpose_b": flip_b}
    fields |= {"lda": a.stride(0), "ldb": b.stride(0), "ldc": n}

    def peer() -> tuple[Any, ...]:
        return (torch.mm(a.T if flip_a else a, b.T if flip_b else b, out=theirs),)

    name = f"GEMM {m} x {n} x {k}{_TYPE_NAMES[dtype]}" + ("" if layout == "NN" else f", {layout}")
    name += "" if launcher == "gemm" else ", with a workspace"
    hot = dtype != "float32" and (m, n, k, layout) == (4096, 4096, 4096, "NN")
    return Workload(
        name, f"{launcher}_{dtype}", fields, ("c",), peer, 2 * m * n * k, power_limited=hot
    )


def _linear(rows: int, inputs: int, outputs: int, dtype: str, direction: str) -> Workload:
    x, bias = _random(rows, inputs, dtype=dtype), _random(outputs, dtype=dtype)
    weight = _random(outputs, inputs, dtype=dtype) / inputs**0.5
    outer, inner = (_random(rows, outputs, dtype=dtype) for _ in range(2))

    def forward() -> tuple[Any, ...]:
        return (torch.nn.functional.gelu(torch.nn.functional.linear(x, weight, bias)),)

    def backward() -> tuple[Any, ...]:
        grad = torch.ops.aten.gelu_backward(outer, inner)
        return grad @ weight, grad.T @ x, grad.sum(0)

    fields = {"rows": rows, "in_features": inputs, "out_features": outputs}
    fields |= {"activation": ACTIVATIONS.index("gelu"), "input": x, "weight": weight}
    if direction == "forward":
        fields |= {"bias": bias}
        results, peer, products = {"output": outer}, forward, 1
    else:
        fields |= {"grad_output": outer, "pre_activation": inner}
        results = _gradients_like(grad_input=x, grad_weight=weight, grad_bias=bias)
        peer, products = backward, 2
    return Workload(
        f"Linear with GELU, {direction}, {rows} x {inputs} x {outputs}{_TYPE_NAMES[dtype]}",
        f"linear_{direction}_{dtype}",
        fields | results,
        tuple(results),
        peer,
        2 * products * rows * inputs * outputs,
    )


def _gradients_like(**tensors: Any) -> dict[str, Any]:
    return {name: torch.empty_like(tensor) for name, tensor in tensors.items()}


def _layer_norm(rows: int, cols: int, dtype: str, direction: str) -> Workload:
    x, outer = (_random(rows, cols, dtype=dtype) for _ in range(2))
    scale, shift = (_random(cols, dtype=dtype) for _ in range(2))

    def forward() -> tuple[Any, ...]:
        return tuple(torch.native_layer_norm(x, [cols], scale, shift, 1e-5))

    output, mean, rstd = forward()

    def backward() -> tuple[Any, ...]:
        operator = torch.ops.aten.native_layer_norm_backward
        return tuple(operator(outer, x, [cols], mean, rstd, scale, shift, [True] * 3))

    fields = {"rows": rows, "cols": cols, "input": x, "scale": scale, "mean": mean, "rstd": rstd}
    outputs: tuple[str, ...]
    if direction == "forward":
        fields |= {"epsilon": 1e-5, "shift": shift, "output": output}
        outputs, peer, tensors_moved = ("output", "mean", "rstd"), forward, 2
    else:
        grads = _gradients_like(grad_input=x, grad_scale=scale, grad_shift=shift)
        fields |= grads | {"grad_output": outer}
        outputs, peer, tensors_moved = tuple(grads), backward, 3
    return Workload(
        f"Layer norm {direction} {rows} x {cols}{_TYPE_NAMES[dtype]}",
        f"layer_norm_{direction}_{dtype}",
        fields,
        outputs,
        peer,
        bytes_moved=tensors_moved * x.nbytes,
    )


def workloads() -> Iterator[Callable[[], Workload]]:
    """Each call of what this gives makes the workload on fresh tensors."""
    for size, layout in product((1024, 4096), ("NN", "NT", "TN", "TT")):
        yield partial(_gemm, size, size, size, "float32", layout)
    for shape in (
        (1536,) * 3,
        (2048,) * 3,
        (2560,) * 3,
        (3072,) * 3,
        (8192,) * 3,
        (4097, 4095, 4093),
    ):
        yield partial(_gemm, *shape, "float32")
    for dtype, layout in product(DTYPES[1:], ("NN", "NT")):
        yield partial(_gemm, 4096, 4096, 4096, dtype, layout)
    for shape in ((1024,) * 3, (4097, 4095, 4093)):
        yield partial(_gemm, *shape, "float16")
    for dtype, rows in product(DTYPES[:2], (1, 16, 32, 48, 64)):
        yield partial(_gemm, rows, 4096, 4096, dtype)
    for dtype, rows in product(DTYPES, (1, 64)):
        yield partial(_gemm, rows, 4096, 4096, dtype, "NT")
    for dtype in DTYPES[:2]:
        yield partial(_gemm, 128, 128, 65536, dtype, "TN", "gemm_split_k")
    directions = ("forward", "backward")
    for dtype, (rows, inputs, outputs), direction in product(
        DTYPES[:2], ((8192, 4096, 4096), (65536, 256, 256)), directions
    ):
        yield partial(_linear, rows, inputs, outputs, dtype, direction)
    for direction, dtype in product(directions, DTYPES):
        for rows, cols in NORM_SHAPES[dtype]:
            yield partial(_layer_norm, rows, cols, dtype, direction)
