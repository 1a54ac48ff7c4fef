"""Proving that a project's vector operator computes what HIP's does."""

import re

from hipify_py.semantics.cuda_types import VECTORS
from hipify_py.semantics.free_functions import FreeFunction
from hipify_py.semantics.plain_types import meanings
from hipify_py.translate.contract import Unit

_ARITHMETIC = frozenset({"+", "-", "*", "/"})


def is_elementwise(unit: Unit, function: FreeFunction) -> bool:
    """True only for the few usual ways to spell one operation on each element."""
    symbol = function.name.removesuffix("=")
    operands = [operand for operand in function.parameters if operand]
    if symbol not in _ARITHMETIC or not function.body or len(operands) != 2:
        return False
    types = [min(found) for o in operands if len(found := meanings(unit, o.type)) == 1]
    vector = next((type_ for type_ in types if type_ in VECTORS), None)
    if not vector or len(types) != 2 or not {*types} <= {vector, VECTORS[vector].element}:
        return False
    rows = [
        [o.name + f".{field}" * (type_ == vector) for o, type_ in zip(operands, types, strict=True)]
        for field in "xyzw"[: VECTORS[vector].length]
    ]
    body = "".join(function.body.of(unit.source.code).split())
    spellings = {vector, *(o.type for o in operands if meanings(unit, o.type) == {vector})}
    if function.name == symbol:
        returned = re.findall(r"\w+", function.head.of(unit.source.code))[-1]
        pattern = _returning(rows, symbol, vector, spellings)
        return returned in spellings and bool(re.fullmatch(pattern, body))
    pattern = _updating(rows, symbol, vector, operands[0].name)
    return operands[0].indirection == "&" and bool(re.fullmatch(pattern, body))


def _value(row: list[str], symbol: str) -> str:
    orders = (row, row[::-1]) if symbol in "+*" else (row,)
    return "(?:{})".format("|".join(re.escape(symbol.join(order)) for order in orders))


def _built(rows: list[list[str]], symbol: str, vector: str) -> str:
    values = ",".join(_value(row, symbol) for row in rows)
    return rf"(?:make_{vector}\({values}\)|(?:{vector})?\{{{values}\}})"


def _returning(rows: list[list[str]], symbol: str, vector: str, spellings: set[str]) -> str:
    fields = "".join(
        rf"\1\.{field}={_value(row, symbol)};" for field, row in zip("xyzw", rows, strict=False)
    )
    local = rf"(?:{'|'.join(spellings)})(\w+);{fields}return\1;"
    return f"return{_built(rows, symbol, vector)};|{local}"


def _updating(rows: list[list[str]], symbol: str, vector: str, target: str) -> str:
    steps = "".join(
        f"(?:{re.escape(f'{row[0]}{symbol}={row[1]}')}|{re.escape(row[0])}={_value(row, symbol)});"
        for row in rows
    )
    return f"(?:{steps}|{target}={_built(rows, symbol, vector)};)(?:return{target};)?"
