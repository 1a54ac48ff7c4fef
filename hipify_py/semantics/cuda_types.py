"""CUDA's scalar, vector and 16-bit types, by name."""

from typing import NamedTuple

_ELEMENTS = {
    "char": "char",
    "uchar": "unsigned char",
    "short": "short",
    "ushort": "unsigned short",
    "int": "int",
    "uint": "unsigned",
    "long": "long",
    "ulong": "unsigned long",
    "longlong": "long long",
    "ulonglong": "unsigned long long",
    "float": "float",
    "double": "double",
}


class Vector(NamedTuple):
    element: str
    length: int


VECTORS = {f"{stem}{n}": Vector(type_, n) for stem, type_ in _ELEMENTS.items() for n in range(1, 5)}
COMPLEX = {
    **dict.fromkeys(("cuComplex", "cuFloatComplex", "cufftComplex"), "float2"),
    **dict.fromkeys(("hipComplex", "hipFloatComplex", "hipfftComplex"), "float2"),
    **dict.fromkeys(("cuDoubleComplex", "cufftDoubleComplex"), "double2"),
    **dict.fromkeys(("hipDoubleComplex", "hipfftDoubleComplex"), "double2"),
}
VECTOR_NAMES = frozenset({*VECTORS, *COMPLEX})
SCALARS = frozenset({*_ELEMENTS.values(), "bool", "signed char"})
HALVES = frozenset({"half", "__half", "__nv_half"})
BFLOATS = frozenset({"nv_bfloat16", "__nv_bfloat16", "__hip_bfloat16"})
PAIRS = frozenset(f"{name}2" for name in HALVES | BFLOATS)
SIXTEEN_BIT = HALVES | BFLOATS | PAIRS
# CUDA aligns these to 16 bytes, and HIP to 32.
WIDE = frozenset({"double4", "long4", "ulong4", "longlong4", "ulonglong4"})
BUILT_IN_SHAPES = {"threadIdx": "uint3", "blockIdx": "uint3", "blockDim": "dim3", "gridDim": "dim3"}
