"""The argument structs of kernels/include, for ctypes."""

import ctypes
from ctypes import c_bool, c_float, c_int, c_int64, c_size_t, c_void_p
from typing import Any

ACTIVATIONS = ("none", "relu", "sigmoid", "tanh", "gelu")
DTYPES = ("float32", "float16", "bfloat16")


def _struct(*groups: tuple[Any, str]) -> type[ctypes.Structure]:
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return type("Args", (ctypes.Structure,), {"_fields_": fields, "__slots__": ()})


_LINEAR_SHAPE = (c_int, "rows in_features out_features activation")
_WORKSPACE = ((c_void_p, "workspace"), (c_size_t, "workspace_bytes"))
_NORM_FORWARD = _struct(
    (c_int, "rows cols"), (c_float, "epsilon"), (c_void_p, "input scale shift output mean rstd")
)
_NORM_BACKWARD = _struct(
    (c_int, "rows cols"),
    (c_void_p, "grad_output input scale mean rstd grad_input grad_scale grad_shift"),
    *_WORKSPACE,
)

_GEMM = (
    (c_int, "m n k batch"),
    (c_float, "alpha beta"),
    (c_bool, "transpose_a transpose_b"),
    (c_void_p, "a b c"),
    (c_int, "lda ldb ldc"),
    (c_int64, "stride_a stride_b stride_c"),
    (c_void_p, "bias pre_activation"),
    (c_int, "activation"),
)
_TILING = (c_int, "tile_size tile_depth")
_LINEAR_FORWARD = _struct(_LINEAR_SHAPE, (c_void_p, "input weight bias output pre_activation"))
_LINEAR_BACKWARD = _struct(
    _LINEAR_SHAPE,
    (c_void_p, "grad_output pre_activation input weight grad_input grad_weight grad_bias"),
    *_WORKSPACE,
)


def _structs_for(dtype: str) -> dict[str, type[ctypes.Structure]]:
    gemm = (*_GEMM, _TILING) if dtype == "float32" else _GEMM
    return {
        "gemm": _struct(*gemm),
        "gemm_split_k": _struct(*gemm, *_WORKSPACE),
        "linear_forward": _LINEAR_FORWARD,
        "linear_backward": _LINEAR_BACKWARD,
        "layer_norm_forward": _NORM_FORWARD,
        "layer_norm_backward": _NORM_BACKWARD,
    }


STRUCTS = {
    f"{launcher}_{dtype}": struct
    for dtype in DTYPES
    for launcher, struct in _structs_for(dtype).items()
}
"""By the launcher's name in bindings.cpp. A field that is not given is zero."""
