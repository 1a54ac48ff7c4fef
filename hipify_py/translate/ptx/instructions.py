"""The C++ statement for one instruction."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.translate.ptx.advice import advice_for
from hipify_py.translate.ptx.datatypes import TYPES, DataType
from hipify_py.translate.ptx.forms import Match
from hipify_py.translate.ptx.registers import Registers
from hipify_py.translate.ptx.syntax import (
    Binary,
    Instruction,
    Memory,
    Name,
    Operand,
    Part,
    PtxError,
    Unary,
)
from hipify_py.translate.ptx.table import matches
from hipify_py.translate.ptx.table.integer import SELECTING
from hipify_py.translate.ptx.table.memory import CACHE_POLICY, SHARED
from hipify_py.translate.ptx.values import assignment, read_as

CARRY = "ptx_carry"
_CARRY_FIELDS = {"carry_in": CARRY, "carry_out": f", &{CARRY}"}
_FIELD = regex(r"\{(\w+)\}")
_SINK = Name("_")


class Lowered(NamedTuple):
    statements: list[str]
    match: Match


def lower_instruction(instruction: Instruction, registers: Registers) -> Lowered:
    operands = instruction.operands
    if CACHE_POLICY in instruction.modifiers:
        operands = operands[:-1]
    failure = PtxError("hipify-py has no C++ for it")
    for match in matches(instruction.opcode, instruction.modifiers):
        form = match.form
        if len(operands) != bool(form.results) + len(form.sources):
            continue
        try:
            return Lowered(_statements(match, operands, registers), match)
        except PtxError as error:
            failure = error
    raise PtxError(failure.reason, failure.advice or advice_for(instruction.name) or "")


def _statements(match: Match, operands: Sequence[Operand], registers: Registers) -> list[str]:
    form = match.form
    fields = match.fields() | _CARRY_FIELDS
    sources = operands[bool(form.results) :]
    for letter, kind, operand in zip("abcd", form.sources, sources, strict=False):
        fields |= _source_fields(letter, kind, operand, match, registers)
    if not form.results:
        return [f"{_fill(form.code, fields)};"] if form.code else []
    datatype, count = match.shape(form.results[0])
    fields["result"] = _vector_type(datatype, count)
    target = operands[0]
    if isinstance(target, Part) or form.results[0].endswith(".part"):
        if not (isinstance(target, Part) and form.results[0].endswith(".part")):
            raise PtxError("its operands have a shape that is not supported")
        fields["part"], target = _part(target, match), target.whole
    code = _fill(form.code, fields)
    if form.second and isinstance(target, Binary) and target.operator == "|":
        # Either result may overwrite a source.
        return [
            f"const bool ptx_second = {_fill(form.second, fields)};",
            *_assign(target.left, code, datatype, registers),
            *_assign(target.right, "ptx_second", TYPES["pred"], registers),
        ]
    targets = registers.elements(target, count)
    if count == 1:
        code += "[0]" * form.results[0].endswith("*1")
        return _assign(targets[0], code, datatype, registers)
    statements = [f"const auto ptx_values = {code};"]
    for index, element in enumerate(targets):
        if element != _SINK:
            statements += _assign(element, f"ptx_values[{index}]", datatype, registers)
    return statements


def _assign(target: Operand, code: str, datatype: DataType, registers: Registers) -> list[str]:
    if target == _SINK:
        return [f"(void)({code});"]
    return [assignment(registers.target(target), code, datatype)]


def _source_fields(
    letter: str, kind: str, operand: Operand, match: Match, registers: Registers
) -> dict[str, str]:
    if kind.endswith("addr"):
        spaces = [choice for choice in match.chosen if choice in (*SHARED.split("|"), "global")]
        is_shared = kind == "shared_addr" or (bool(spaces) and spaces[-1] != "global")
        return {letter: _address(operand, is_shared, registers)}
    datatype, count = match.shape(kind)
    if isinstance(operand, Part):
        whole = read_as(registers.source(operand.whole, datatype), datatype, True)
        selected = f"ptx::selected({whole}, {_part(operand, match)})"
        return dict.fromkeys((letter, letter.upper(), f"typed_{letter}"), selected)
    values = [registers.source(part, datatype) for part in registers.elements(operand, count)]
    typed = ", ".join(read_as(value, datatype, True) for value in values)
    if count > 1 or kind.endswith("*1"):
        typed = f"ptx::Vector<{datatype.cpp}, {count}>{{{{{typed}}}}}"
        return {letter: typed, f"typed_{letter}": typed}
    loose = read_as(values[0], datatype, False)
    # Beside a first operand of the exact type, a constant that fits needs no cast.
    beside = loose if letter != "a" and values[0].literal is not None else typed
    return {letter: loose, letter.upper(): beside, f"typed_{letter}": typed}


def _part(part: Part, match: Match) -> str:
    """Its width and its number."""
    if match.chosen[0] not in SELECTING or not re.fullmatch("b[0-3]|h[01]", part.selector):
        raise PtxError(f"it selects `.{part.selector[:30]}`, a part of a register")
    return f"{8 if part.selector[0] == 'b' else 16}, {part.selector[1]}"


def _address(operand: Operand, is_shared: bool, registers: Registers) -> str:
    if not isinstance(operand, Memory):
        raise PtxError("an address must be in square brackets")
    base, offset = _base_and_offset(operand.address)
    value = registers.source(base, TYPES["b64"])
    if (
        value.type is None
        or value.type.kind != "integer"
        or value.type.bits < (32 if is_shared else 64)
    ):
        raise PtxError(
            "its address is not a register that can hold a pointer",
            'Pass a pointer as an "l" operand.',
        )
    rest = ""
    if offset:
        distance = registers.source(offset, TYPES["s64"])
        if distance.type is not None:
            raise PtxError("the offset of its address is not a constant")
        rest = f", {distance.code}"
    if is_shared:
        return f"ptx::in_shared({read_as(value, value.type, False)}{rest})"
    return f"ptx::Address({value.code}{rest})" if rest else value.code


def _base_and_offset(address: Operand) -> tuple[Operand, Operand | None]:
    if not isinstance(address, Binary) or address.operator not in "+-":
        return address, None
    base, offset = _base_and_offset(address.left)
    if offset:
        return base, Binary(address.operator, offset, address.right)
    return base, address.right if address.operator == "+" else Unary("-", address.right)


def _vector_type(datatype: DataType, count: int) -> str:
    return datatype.cpp if count == 1 else f"ptx::Vector<{datatype.cpp}, {count}>"


def _fill(template: str, fields: dict[str, str]) -> str:
    """A group's fragment refers to fields in its turn; the code of a source is final."""

    def field(found: re.Match[str]) -> str:
        is_source = len(found[1].removeprefix("typed_")) == 1
        return fields[found[1]] if is_source else _fill(fields[found[1]], fields)

    return _FIELD.sub(field, template)
