"""What is timed: each launcher call, and the PyTorch call that computes the same."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch

from devtools.kernel_harness.arguments import ACTIVATIONS

NORM_SHAPES = ((32768, 768), (16384, 4096), (4096, 16384))


@dataclass(frozen=True)
class Workload:
    name: str
    launcher: str
    fields: dict[str, Any]
    outputs: tuple[str, ...]
    peer: Callable[[], tuple[Any, ...]]
    """Gives the tensors that `outputs` names, in that order."""
    target: float | None = None
    """The speed to reach, as a multiple of the peer's."""
    flops: int = 0
    bytes_moved: int = 0


def _random(*shape: int, dtype: str = "float32") -> Any:
    return torch.randn(*shape, device="cuda", dtype=getattr(torch, dtype))


def _gemm(m: int, n: int, k: int, target: float | None = None, layout: str = "NN") -> Workload:
    flip_a, flip_b = (letter == "T" for letter in layout)
    a, b = _random(*((k, m) if flip_a else (m, k))), _random(*((n, k) if flip_b else (k, n)))
    fields = {"m": m, "n": n, "k": k, "batch": 1, "alpha": 1.0, "a": a, "b": b, "c": _random(m, n)}
    fields |= {"transpose_a": flip_a, "transpose_b": flip_b}
    fields |= {"lda": a.stride(0), "ldb": b.stride(0), "ldc": n}
    left, right = a.T if flip_a else a, b.T if flip_b else b
    name = f"GEMM {m} x {n} x {k}" + ("" if layout == "NN" else f", {layout}")
    return Workload(name, "gemm", fields, ("c",), lambda: (left @ right,), target, 2 * m * n * k)


def _linear(
    rows: int, inputs: int, outputs: int, target: float | None = None
) -> Iterator[Workload]:
    x, weight, bias = (
        _random(rows, inputs),
        _random(outputs, inputs) / inputs**0.5,
        _random(outputs),
    )
    shared = {"rows": rows, "in_features": inputs, "out_features": outputs}
    shared |= {"activation": ACTIVATIONS.index("gelu"), "input": x, "weight": weight}
    shape, flops = f"{rows} x {inputs} x {outputs}", 2 * rows * inputs * outputs

    def forward() -> tuple[Any, ...]:
        return (torch.nn.functional.gelu(torch.nn.functional.linear(x, weight, bias)),)

    fields = shared | {"bias": bias, "output": _random(rows, outputs)}
    name = f"Linear with GELU {shape}"
    yield Workload(name, "linear_forward", fields, ("output",), forward, target, flops)

    outer, inner = _random(rows, outputs), _random(rows, outputs)

    def backward() -> tuple[Any, ...]:
        grad = torch.ops.aten.gelu_backward(outer, inner)
        return grad @ weight, grad.T @ x, grad.sum(0)

    grads = _gradients_like(grad_input=x, grad_weight=weight, grad_bias=bias)
    fields = shared | grads | {"grad_output": outer, "pre_activation": inner}
    name = f"Linear backward {shape}"
    yield Workload(name, "linear_backward", fields, tuple(grads), backward, None, 2 * flops)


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
        outputs, peer, target, tensors_moved = ("output", "mean", "rstd"), forward, 1.2, 2
    else:
        grads = _gradients_like(grad_input=x, grad_scale=scale, grad_shift=shift)
        fields |= grads | {"grad_output": outer}
        outputs, peer, target, tensors_moved = tuple(grads), backward, 1.4, 3
    has_target = dtype == "float32" and (rows, cols) in NORM_SHAPES
    return Workload(
        f"Layer norm {direction} {rows} x {cols}" + (", half" if dtype == "float16" else ""),
        f"layer_norm_{direction}_{dtype}",
        fields,
        outputs,
        peer,
        target if has_target else None,
        bytes_moved=tensors_moved * x.nbytes,
    )


def workloads() -> Iterator[Workload]:
    yield _gemm(1024, 1024, 1024)
    for size in (2048, 4096, 8192):
        yield _gemm(size, size, size, 0.9)
    for layout in ("NT", "TN", "TT"):
        yield _gemm(4096, 4096, 4096, layout=layout)
    yield _gemm(4097, 4095, 4093, 0.8)
    yield _gemm(3000, 5000, 2500, 0.8)
    yield _gemm(64, 4096, 4096)
    yield from _linear(8192, 4096, 4096, 0.9)
    yield from _linear(65536, 256, 256)
    for direction in ("forward", "backward"):
        for dtype in ("float32", "float16"):
            for rows, cols in (*NORM_SHAPES, (16384, 4095)):
                yield _layer_norm(rows, cols, dtype, direction)
