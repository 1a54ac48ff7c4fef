"""How the C++ operands of an asm statement get into the lowered code, each evaluated once."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.translate.ptx.datatypes import CONSTRAINTS, DataType
from hipify_py.translate.ptx.syntax import PtxError
from hipify_py.translate.ptx.values import Value, assignment, marker, read_as

_CONSTRAINT = regex(r"([=+]?)&?([hrlqfd])|n")
_SHORT_CIRCUIT = regex(r"\?|&&|\|\|")


class Binding(NamedTuple):
    """One operand: its constraint, and what is known about its C++ expression."""

    constraint: str
    expression: str = ""
    pure: bool = True  # It has no side effects.
    tight: bool = True  # It can be an operand without parentheses.
    numeric: bool = True  # It is not an enumeration.


class _Operand(NamedTuple):
    binding: Binding
    access: str  # "=", "+", or empty for an input.
    place: Value  # The user's expression.
    variable: Value


def is_ptx_constraint(constraint: str) -> bool:
    return bool(_CONSTRAINT.fullmatch(constraint))


def _read(number: int, binding: Binding) -> _Operand:
    found = _CONSTRAINT.fullmatch(binding.constraint)
    if not found:
        raise PtxError(f'it has the constraint "{binding.constraint[:20]}"')
    if binding.constraint == "n":
        constant = Value(marker(number), None, tight=binding.tight)
        return _Operand(binding, "", constant, constant)
    access, datatype = found[1], CONSTRAINTS[found[2]]
    # A 64-bit integer operand may be a pointer.
    numeric = datatype.kind == "float" or (binding.numeric and datatype.bits < 64)
    place = Value(marker(number), datatype, False, numeric, binding.tight)
    variable = Value(f"ptx_{'out' if access else 'in'}{number}", datatype)
    return _Operand(binding, access, place, variable)


class Bindings:
    def __init__(self, bindings: Sequence[Binding]) -> None:
        self._operands = [_read(number, binding) for number, binding in enumerate(bindings)]

    def in_place(self) -> list[Value]:
        return [operand.place for operand in self._operands]

    def in_variables(self) -> list[Value]:
        return [operand.variable for operand in self._operands]

    def can_stay_in(self, statement: str) -> bool:
        """Whether one statement with the user's expressions in it does what the asm did."""
        written, assigns, _ = statement.partition(" = ")
        for binding, access, place, _ in self._operands:
            uses = statement.count(place.code)
            evaluated_once = uses == 1 and not _SHORT_CIRCUIT.search(statement)
            is_written = bool(assigns) and place.code in written
            if is_written != bool(access) or not (evaluated_once or (uses and binding.pure)):
                return False
        return True

    def around(self, lines: list[str]) -> tuple[list[str], list[str]]:
        """What fills the operands' variables before the lines, and what stores them afterwards."""
        text = "\n".join(lines)
        before: list[str] = []
        after: list[str] = []
        for operand in self._operands:
            _, access, place, variable = operand
            if access and place.type:
                *setup, store = self._output(operand, place.type, text)
                before += setup
                after.append(store)
            elif not re.search(rf"{variable.code}(?!\d)", text):
                before.append(f"(void)({place.code});")
            elif place.type:
                value = read_as(place, place.type, False)
                before.append(f"{place.type.cpp} {variable.code} = {value};")
        return before, after

    def _output(self, operand: _Operand, datatype: DataType, text: str) -> Iterator[str]:
        _, access, place, variable = operand
        if self._can_move(operand):
            reference = variable.code.replace("out", "")
            yield f"auto& {reference} = {place.code};"
            place = place._replace(code=reference, tight=True)
        first = read_as(place, datatype, False)
        if access == "=":
            # People count on an output that a predicate or a branch skips to keep its value.
            unguarded = "goto " not in text and re.search(rf"^{variable.code} = ", text, re.M)
            always_written = unguarded or (f"{variable.code} = " in text and "if (" not in text)
            first = "0" if always_written else f"ptx::value_if_skipped({first})"
        yield f"{datatype.cpp} {variable.code} = {first};"
        yield assignment(place, variable.code, datatype)

    def _can_move(self, output: _Operand) -> bool:
        """Whether evaluating an output after the instructions could give another place."""
        expression = output.binding.expression
        if expression.isidentifier() and output.binding.pure:
            return False
        others = (o.binding.expression for o in self._operands if o.access and o is not output)
        depends = any(
            re.search(rf"(?<!\w){re.escape(other)}(?!\w)", expression) for other in others
        )
        return depends or not all(operand.binding.pure for operand in self._operands)
