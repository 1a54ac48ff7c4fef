"""What the names and placeholders in PTX text stand for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hipify_py.translate.ptx.datatypes import TYPES, DataType, raw
from hipify_py.translate.ptx.syntax import (
    Binary,
    Block,
    Declaration,
    Integer,
    Label,
    Name,
    Operand,
    Placeholder,
    PtxError,
    Real,
    Unary,
    Vector,
)
from hipify_py.translate.ptx.table.threads import SPECIAL_REGISTERS
from hipify_py.translate.ptx.values import Value, integer_constant, read_as, real_constant

_COMPONENTS = ("xyzw", "rgba")


class Registers:
    """Local registers become variables, which are made on first use."""

    def __init__(self, operands: Sequence[Value]) -> None:
        self._operands = operands
        self._scopes: list[dict[str, tuple[Declaration | Label, int]]] = []
        self._blocks = 0
        self._names: dict[tuple[str, int], str] = {}
        self._taken = {"ptx_carry", "ptx_values", "ptx_second", "ptx_text"}
        self.variables: dict[str, DataType] = {}
        self.special: dict[str, None] = {}  # The special registers that were read, in order.

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        self._blocks += 1
        declared = (s for s in block.statements if isinstance(s, Declaration | Label))
        self._scopes.append({_key(s): (s, self._blocks) for s in declared})
        yield
        self._scopes.pop()

    def label(self, name: str) -> str:
        found = self._lookup(name)
        if not found or not isinstance(found[0], Label):
            raise PtxError(f"the label `{name}` is not in this asm statement")
        return self._cpp_name(name, found[1])

    def elements(self, operand: Operand, count: int) -> Sequence[Operand]:
        """The parts of an operand that has to hold `count` values."""
        parts: Sequence[Operand] = [operand]
        if isinstance(operand, Vector):
            parts = operand.elements
        elif isinstance(operand, Name) and (found := self._lookup(operand.text)):
            components = _COMPONENTS[0][: _vector_length(found[0])]
            parts = [Name(f"{operand.text}.{letter}") for letter in components] or parts
        if len(parts) != count:
            raise PtxError("its operands have a shape that is not supported")
        return parts

    def target(self, operand: Operand) -> Value:
        if isinstance(operand, Placeholder):
            return self._placeholder(operand)
        if isinstance(operand, Name):
            return self._variable(operand.text)
        raise PtxError("it writes to something that is not a register")

    def source(self, operand: Operand, wanted: DataType) -> Value:
        match operand:
            case Name("WARP_SZ"):
                return integer_constant(Integer("32"))
            case Name(text) if text in SPECIAL_REGISTERS:
                self.special[text] = None
                special = SPECIAL_REGISTERS[text]
                return Value(special.code, raw(special.bits), exact=False)
            case Name() | Placeholder():
                return self.target(operand)
            case Integer():
                return integer_constant(operand)
            case Real():
                return real_constant(operand, "", wanted)
            case Unary("-", Real() as number):
                return real_constant(number, "-", wanted)
            case Unary("!", inner) if wanted.kind == "predicate":
                return Value(f"!{read_as(self.source(inner, wanted), wanted, True)}", wanted)
            case Unary("-", Integer(text)) if len(text) < 10:
                return Value(f"-{text}", None, tight=False)
            case Unary(operator, inner):
                return Value(operator + self._constant(inner), None, tight=False)
            case Binary(operator, left, right):
                code = f"{self._constant(left)} {operator} {self._constant(right)}"
                return Value(code, None, tight=False)
        raise PtxError("its operands have a shape that is not supported")

    def _constant(self, operand: Operand) -> str:
        """PTX does its arithmetic on constants in 64 bits."""
        value = self.source(operand, TYPES["s64"])
        if value.type is not None:
            raise PtxError("it has arithmetic on something that is not an integer constant")
        return value.cast("int64_t")

    def _placeholder(self, placeholder: Placeholder) -> Value:
        if placeholder.number >= len(self._operands):
            raise PtxError(f"it has no operand %{placeholder.number}")
        return self._operands[placeholder.number]

    def _lookup(self, name: str) -> tuple[Declaration | Label, int] | None:
        stem = name.rstrip("0123456789")
        for scope in reversed(self._scopes):
            if name in scope:
                return scope[name]
            for end in range(max(len(stem), len(name) - 6), len(name)):
                found = scope.get(f"{name[:end]}<>")
                if (
                    found
                    and isinstance(found[0], Declaration)
                    and int(name[end:]) < (found[0].copies or 0)
                ):
                    return found
        return None

    def _variable(self, text: str) -> Value:
        name, _, component = text.partition(".")
        found = self._lookup(name)
        if not found or not isinstance(found[0], Declaration):
            raise PtxError(
                f"`{text}` is neither declared in it nor a special register that AMD has",
                "Pass the value as an operand, or join the asm statements that share it.",
            )
        declaration, block = found[0], found[1]
        letters = [letters[: _vector_length(declaration)] for letters in _COMPONENTS]
        index = max(choice.find(component) for choice in letters) if len(component) == 1 else -1
        if index < 0 and (component or letters[0]):
            raise PtxError(f"it selects a part of a register, `{text}`")
        datatype = TYPES.get(declaration.modifiers[-1] if declaration.modifiers else "")
        if not datatype:
            raise PtxError(f"the register `{name}` has a type that is not supported")
        variable = self._cpp_name(
            f"{name}_{letters[0][index]}" if component else name, block, component
        )
        self.variables[variable] = datatype
        return Value(variable, datatype)

    def _cpp_name(self, name: str, block: int, component: str = "") -> str:
        key = (f"{name}." if component else name, block)
        if key not in self._names:
            spelled = "ptx_" + re.sub(r"[\W_]+", "_", name).strip("_")
            if re.fullmatch(r"ptx_(?:out|in|is)?\d*", spelled):  # As the operands' variables are.
                spelled += "reg"
            unique, count = spelled, len(self._taken)
            while unique in self._taken:
                unique, count = f"{spelled}_{count}", count + 1
            self._taken.add(unique)
            self._names[key] = unique
        return self._names[key]


def _key(statement: Declaration | Label) -> str:
    numbered = isinstance(statement, Declaration) and statement.copies is not None
    return f"{statement.name}<>" if numbered else statement.name


def _vector_length(statement: Declaration | Label) -> int:
    modifiers = statement.modifiers if isinstance(statement, Declaration) else ()
    return 4 if "v4" in modifiers else 2 if "v2" in modifiers else 0
