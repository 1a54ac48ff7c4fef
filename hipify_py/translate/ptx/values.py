"""C++ expressions for PTX operands, and the conversions between registers' types."""

import re
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.translate.ptx.datatypes import TYPES, DataType, raw
from hipify_py.translate.ptx.syntax import Integer, PtxError, Real

_MARKER = regex("\0([0-9]+)\0")


def marker(number: int) -> str:
    """Stands in generated code for the C++ expression of one of the statement's operands."""
    return f"\0{number}\0"


def split_at_markers(code: str) -> list[str | int]:
    return [int(part) if i % 2 else part for i, part in enumerate(_MARKER.split(code)) if part]


class Value(NamedTuple):
    """Something to read or to assign to."""

    code: str
    type: DataType | None  # None for an integer constant, which takes any type.
    exact: bool = True  # Whether the C++ type is known to be `type.cpp`.
    numeric: bool = True  # False if it may be a pointer or an enumeration.
    tight: bool = True  # Whether it can be an operand without parentheses.
    literal: int | None = None

    def cast(self, cpp: str) -> str:
        return f"{cpp}({self.code})"


def integer_constant(number: Integer) -> Value:
    octal = re.fullmatch(r"0[0-7]+", number.text)
    value = int(number.text, 8 if octal else 0)
    if value >= 1 << 64:
        raise PtxError(f"the constant {number.text} has more than 64 bits")
    return Value(number.text + "ull" * (value >= 1 << 63), None, literal=value)


def real_constant(number: Real, sign: str, wanted: DataType) -> Value:
    prefix, digits = number.text[:2].lower(), number.text[2:]
    if prefix in ("0f", "0d"):
        datatype = TYPES["f32" if prefix == "0f" else "f64"]
        code = f"ptx::bit_cast<{datatype.cpp}>({raw(datatype.bits).cpp}(0x{digits}))"
    else:
        datatype, code = TYPES["f64"], number.text
    if wanted.bits == 32 and datatype.bits == 64:
        return Value(f"float({sign}{code})", TYPES["f32"])
    return Value(sign + code, datatype, tight=not sign)


def read_as(value: Value, wanted: DataType, exactly: bool) -> str:
    """Code for the value as a function's argument, or `exactly` of the type and safe anywhere."""
    have = value.type
    if have is None:
        fits = value.literal is not None and value.literal < 1 << (
            wanted.bits - wanted.cpp.startswith("i")
        )
        return (
            value.code
            if fits and not exactly and wanted.kind != "float"
            else value.cast(wanted.cpp)
        )
    if (have.kind == "predicate") != (wanted.kind == "predicate"):
        raise PtxError("it mixes up a predicate and a number")
    if have.kind == "integer" and wanted.kind == "float":
        return f"ptx::bit_cast<{wanted.cpp}>({read_as(value, raw(wanted.bits), True)})"
    if have.kind == "float" and wanted.kind == "integer":
        word = raw(have.bits)
        as_bits = Value(f"ptx::bit_cast<{word.cpp}>({read_as(value, have, True)})", word)
        return read_as(as_bits, wanted, exactly)
    if have.cpp == wanted.cpp and (value.exact or have.kind == "float"):
        return value.code if value.tight or not exactly else f"({value.code})"
    is_safe = value.numeric and not exactly and have.bits == wanted.bits
    return value.code if is_safe else value.cast(wanted.cpp)


def assignment(target: Value, code: str, datatype: DataType) -> str:
    """A statement that puts a result of the given type in a register."""
    have = target.type
    if have is None or (have.kind == "predicate") != (datatype.kind == "predicate"):
        raise PtxError("it writes to an operand that cannot hold the result")
    if have.kind != datatype.kind:
        is_call = re.fullmatch(r"ptx::[^()]*\([^()]*\)", code)
        code = read_as(Value(code, datatype, exact=bool(is_call), tight=False), have, False)
    if not target.numeric:
        code = f"ptx::as_output({code})"
    return f"{target.code if target.tight else f'({target.code})'} = {code};"
