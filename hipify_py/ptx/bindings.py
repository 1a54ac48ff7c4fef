"""How the C++ operands of an asm statement get into the lowered code, each evaluated once."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.ptx.datatypes import CONSTRAINTS, DataType
from hipify_py.ptx.syntax import PtxError
from hipify_py.ptx.values import Value, assignment, marker, read_as

_CONSTRAINT = re.compile(r"([=+]?)&?([hrlfdn]|[0-9]{1,2})")


class Binding(NamedTuple):
    """One operand: its constraint, and what is known about its C++ expression."""

    constraint: str
    names: frozenset[str] = frozenset()  # The identifiers in it.
    pure: bool = True  # It has no side effects.
    tight: bool = True  # It can be an operand without parentheses.
    numeric: bool = True  # It is not an enumeration.


class _Operand(NamedTuple):
    binding: Binding
    access: str  # "=", "+", or empty for an input.
    value: Value
    tied_to: int | None  # For a constraint such as "0": the output whose register it shares.


def is_ptx_constraint(constraint: str) -> bool:
    return bool(_CONSTRAINT.fullmatch(constraint))


class Bindings:
    def __init__(self, bindings: Sequence[Binding]) -> None:
        self._operands: list[_Operand] = []
        for number, binding in enumerate(bindings):
            self._operands.append(self._read(number, binding))

    def _read(self, number: int, binding: Binding) -> _Operand:
        found = _CONSTRAINT.fullmatch(binding.constraint)
        access, letter = found.groups() if found else ("", "")
        tied_to = int(letter) if letter.isdigit() else None
        datatype: DataType | None = CONSTRAINTS.get(letter)
        if tied_to is not None and tied_to < number and self._operands[tied_to].access == "=":
            datatype = self._operands[tied_to].value.type
        if (datatype is None and letter != "n") or (access and letter not in CONSTRAINTS):
            raise PtxError(f'it has the constraint "{binding.constraint[:20]}"')
        # A 64-bit integer operand may be a pointer.
        numeric = (
            not datatype or datatype.kind == "float" or (binding.numeric and datatype.bits < 64)
        )
        value = Value(marker(number), datatype, False, numeric, binding.tight)
        return _Operand(binding, access, value, tied_to)

    def in_place(self) -> list[Value]:
        """The user's expressions themselves."""
        return [operand.value for operand in self._operands]

    def can_stay_in(self, lines: list[str]) -> bool:
        """Whether one statement with the user's expressions in it does what the asm did."""
        (line,) = lines
        written = line.partition(" = ")[0] if " = " in line else ""
        for operand in self._operands:
            uses = line.count(operand.value.code)
            if operand.tied_to is not None or (operand.value.code in written) != bool(
                operand.access
            ):
                return False
            # An operand in one arm of `?:` or `&&` might not be evaluated.
            if not uses or (
                not operand.binding.pure and (uses > 1 or re.search(r"\?|&&|\|\|", line))
            ):
                return False
        return True

    def in_variables(self) -> list[Value]:
        return [self._variable(number) for number in range(len(self._operands))]

    def _variable(self, number: int) -> Value:
        _, access, value, tied_to = self._operands[number]
        if tied_to is not None:
            return self._variable(tied_to)
        if value.type is None:
            return value
        return Value(f"ptx_{'out' if access else 'in'}{number}", value.type)

    def around(self, lines: list[str]) -> tuple[list[str], list[str]]:
        """What fills the operands' variables before the lines, and what stores them afterwards."""
        text = "\n".join(lines)
        before: list[str] = []
        after: list[str] = []
        for number, (_, access, value, tied_to) in enumerate(self._operands):
            variable = self._variable(number)
            if (
                value.type is None
                or not (access or re.search(rf"{variable.code}\b", text))
                and tied_to is None
            ):
                before += [] if value.code in text else [f"(void)({value.code});"]
            elif access:
                *setup, store = self._output(number, value.type, text)
                before += setup
                after.append(store)
            else:
                declared = "" if tied_to is not None else f"{value.type.cpp} "
                before.append(f"{declared}{variable.code} = {read_as(value, value.type, False)};")
        return before, after

    def _output(self, number: int, datatype: DataType, text: str) -> Iterator[str]:
        _, access, place, _ = self._operands[number]
        variable = self._variable(number).code
        if self._can_move(number):
            yield f"auto& ptx_{number} = {place.code};"
            place = place._replace(code=f"ptx_{number}", tight=True)
        # People count on an output that a predicate or a branch skips to keep its value.
        always_written = "goto " not in text and re.search(rf"^(?!if ) *{variable} = ", text, re.M)
        is_tied = any(operand.tied_to == number for operand in self._operands)
        keeps = access == "+" or not (always_written or is_tied)
        yield f"{datatype.cpp} {variable} = {read_as(place, datatype, False) if keeps else 0};"
        yield assignment(place, variable, datatype)

    def _can_move(self, number: int) -> bool:
        """Whether evaluating an output again, after the instructions, could give another place."""
        binding = self._operands[number].binding
        if not binding.pure or not all(operand.binding.pure for operand in self._operands):
            return True
        others = (o.binding for i, o in enumerate(self._operands) if o.access and i != number)
        return len(binding.names) > 1 and any(other.names & binding.names for other in others)
