"""A parser for the text of an asm statement."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hipify_py.source.patterns import regex

MAX_NESTING = 50

_TOKEN = regex(
    r"""
      \s+ | //[^\n]* | /\*.*?(?:\*/|\Z)
    | ( "[^"\n]*"
      | %\d+
      | 0[fF][0-9a-fA-F]{8}\b | 0[dD][0-9a-fA-F]{16}\b
      | (?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)? | \d+[eE][-+]?\d+ | \d\w*
      | \.\w+(?:::\w+)*
      | %{0,2}[A-Za-z_$][\w$]*(?:%=)?
      | << | >> | . )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_NAME = regex(r"%{0,2}[A-Za-z_$]")
_INTEGER = regex(r"(0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|0[0-7]{0,22}|[1-9]\d{0,19})U?")
_REAL = regex(r"0[fF][0-9a-fA-F]{8}|0[dD][0-9a-fA-F]{16}|[\d.]*\d\.?(?:[eE][-+]?\d+)?")
# From the loosest to the tightest.
_OPERATORS = (("|",), ("^",), ("&",), ("<<", ">>"), ("+", "-"), ("*", "/"))


class PtxError(Exception):
    """Why a statement cannot be lowered, and if known the next step."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.advice = advice


class Placeholder(NamedTuple):
    """`%0`: one of the asm statement's operands."""

    number: int


class Name(NamedTuple):
    text: str  # With its component, as in `%tid.x`.


class Integer(NamedTuple):
    text: str


class Real(NamedTuple):
    text: str


class Unary(NamedTuple):
    operator: str
    operand: "Operand"


class Binary(NamedTuple):
    """Arithmetic on constants, an address with its offset, or the two results `d|p`."""

    operator: str
    left: "Operand"
    right: "Operand"


class Memory(NamedTuple):
    address: "Operand"


class Part(NamedTuple):
    """`%1.b0`: a byte or a half of an operand."""

    whole: Placeholder
    selector: str


class Vector(NamedTuple):
    elements: tuple["Operand", ...]


Operand = Placeholder | Name | Integer | Real | Unary | Binary | Memory | Part | Vector


class Instruction(NamedTuple):
    opcode: str
    modifiers: tuple[str, ...]
    operands: tuple[Operand, ...]
    guard: Operand | None

    @property
    def name(self) -> str:
        return ".".join((self.opcode, *self.modifiers))


class Declaration(NamedTuple):
    """`.reg .b32 a;`, or with a count `.reg .b32 a<4>;`, which declares `a0` to `a3`."""

    modifiers: tuple[str, ...]
    name: str
    copies: int | None


class Label(NamedTuple):
    name: str


class Block(NamedTuple):
    statements: tuple["Statement", ...]


Statement = Instruction | Declaration | Label | Block


def parse(text: str) -> Block:
    """Raises `PtxError` for anything that is not a whole sequence of statements."""
    return _Parser(text).block("")


def _plain(name: str) -> str:
    """Without what only the C++ compiler sees: a doubled `%`, or the `%=` that numbers labels."""
    return name.removesuffix("%=").replace("%%", "%")


class _Parser:
    def __init__(self, text: str) -> None:
        text = re.sub(r"%([{}|])", r"\1", text)
        self._tokens = [token for token in _TOKEN.findall(text) if token][::-1]
        self._depth = 0

    def _peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _accept(self, *tokens: str) -> str:
        return self._tokens.pop() if self._peek() in tokens else ""

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._unexpected(f"`{token}`")

    def _unexpected(self, wanted: str) -> PtxError:
        found = f"`{self._peek()[:30]}`" if self._tokens else "the end of the text"
        advice = "" if self._tokens else "Join PTX that is spread over several asm statements."
        return PtxError(f"its text has {found} where {wanted} should be", advice)

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise PtxError("its text is nested too deeply")

    def block(self, closer: str) -> Block:
        statements: list[Statement] = []
        while self._peek() != closer:
            if not self._tokens:
                raise self._unexpected("`}`")
            if self._accept("{"):
                self._descend()
                statements.append(self.block("}"))
                self._expect("}")
                self._depth -= 1
            elif self._peek().startswith("."):
                statements += self._directive()
            elif not self._accept(";"):
                statements.append(self._instruction_or_label())
        return Block(tuple(statements))

    def _directive(self) -> list[Declaration]:
        kind, *modifiers = self._modifiers() or ("",)
        if kind == "pragma":
            while self._tokens and not self._accept(";"):
                self._tokens.pop()
            return []
        if kind != "reg":
            raise PtxError(f"it uses the directive `.{kind[:30]}`", "Declare the variable in C++.")
        declared: list[Declaration] = []
        while not declared or self._accept(","):
            name, copies = self._name(), None
            if self._accept("<"):
                if not re.fullmatch(r"[0-9]{1,6}", self._peek()):
                    raise self._unexpected("a count")
                copies = int(self._tokens.pop())
                self._expect(">")
            declared.append(Declaration(tuple(modifiers), name, copies))
        self._expect(";")
        return declared

    def _instruction_or_label(self) -> Instruction | Label:
        guard = self._unary() if self._accept("@") else None
        opcode = self._name()
        if guard is None and self._accept(":"):
            return Label(opcode)
        modifiers = self._modifiers()
        operands = () if self._peek() == ";" else self._list(self._operand)
        self._expect(";")
        return Instruction(opcode, modifiers, operands, guard)

    def _name(self) -> str:
        if not _NAME.match(self._peek()):
            raise self._unexpected("a name")
        return _plain(self._tokens.pop())

    def _modifiers(self) -> tuple[str, ...]:
        found = []
        while re.match(r"\.\w", self._peek()):
            found.append(self._tokens.pop()[1:])
        return tuple(found)

    def _list(self, element: Callable[[], Operand]) -> tuple[Operand, ...]:
        elements = [element()]
        while self._accept(","):
            elements.append(element())
        return tuple(elements)

    def _operand(self) -> Operand:
        if self._accept("{"):
            vector = Vector(self._list(self._expression))
            self._expect("}")
            return vector
        if self._accept("["):
            memory = Memory(self._expression())
            self._expect("]")
            return memory
        return self._expression()

    def _expression(self, level: int = 0) -> Operand:
        if level == len(_OPERATORS):
            return self._unary()
        outer = self._depth
        left = self._expression(level + 1)
        while operator := self._accept(*_OPERATORS[level]):
            self._descend()
            left = Binary(operator, left, self._expression(level + 1))
        self._depth = outer
        return left

    def _unary(self) -> Operand:
        if opener := self._accept("(", "-", "+", "~", "!"):
            self._descend()
            inner = self._expression() if opener == "(" else Unary(opener, self._unary())
            if opener == "(":
                self._expect(")")
            self._depth -= 1
            return inner
        token = self._peek()
        if re.fullmatch(r"%[0-9]{1,4}", token):
            placeholder = Placeholder(int(self._tokens.pop()[1:]))
            selectors = self._modifiers()
            return Part(placeholder, ".".join(selectors)) if selectors else placeholder
        if _INTEGER.fullmatch(token):
            return Integer(self._tokens.pop().removesuffix("U"))
        if token.isascii() and not token.isdigit() and _REAL.fullmatch(token):
            return Real(self._tokens.pop())
        if not _NAME.match(token):
            raise self._unexpected("an operand")
        return Name(".".join((self._name(), *self._modifiers())))
