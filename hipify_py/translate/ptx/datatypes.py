"""PTX's data types, and how C++ holds them."""

from typing import Literal, NamedTuple

Kind = Literal["integer", "float", "predicate"]


class DataType(NamedTuple):
    name: str
    cpp: str  # The C++ type of a value. Narrow floating-point numbers travel as integers.
    bits: int
    kind: Kind = "integer"
    format: str = ""  # How the support headers name a format that C++ lacks.


def _integers() -> list[DataType]:
    return [
        DataType(f"{letter}{bits}", f"{'' if letter == 's' else 'u'}int{bits}_t", bits)
        for letter in "bus"
        for bits in (8, 16, 32, 64)
    ]


TYPES = {
    datatype.name: datatype
    for datatype in (
        *_integers(),
        DataType("b128", "__uint128_t", 128),
        DataType("pred", "bool", 1, "predicate"),
        DataType("u16x2", "uint32_t", 32, format="ptx::Two<uint16_t>"),
        DataType("s16x2", "uint32_t", 32, format="ptx::Two<int16_t>"),
        DataType("f32", "float", 32, "float"),
        DataType("f64", "double", 64, "float"),
        DataType("f16", "uint16_t", 16, format="ptx::Half"),
        DataType("bf16", "uint16_t", 16, format="ptx::BFloat"),
        DataType("tf32", "uint32_t", 32, format="ptx::Tf32"),
        DataType("f16x2", "uint32_t", 32, format="ptx::Two<ptx::Half>"),
        DataType("bf16x2", "uint32_t", 32, format="ptx::Two<ptx::BFloat>"),
        DataType("e4m3x2", "uint16_t", 16, format="ptx::Two<ptx::E4m3>"),
        DataType("e5m2x2", "uint16_t", 16, format="ptx::Two<ptx::E5m2>"),
    )
}

# The register behind each of nvcc's constraint letters. "n" is a constant, and has none.
CONSTRAINTS = {
    "h": TYPES["b16"],
    "r": TYPES["b32"],
    "l": TYPES["b64"],
    "q": TYPES["b128"],
    "f": TYPES["f32"],
    "d": TYPES["f64"],
}


def raw(bits: int) -> DataType:
    return TYPES[f"b{bits}"]
