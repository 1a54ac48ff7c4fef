"""The C++ for the whole text of an asm statement."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.translate.ptx.bindings import Binding, Bindings
from hipify_py.translate.ptx.datatypes import TYPES
from hipify_py.translate.ptx.instructions import CARRY, lower_instruction
from hipify_py.translate.ptx.registers import Registers
from hipify_py.translate.ptx.syntax import Block, Instruction, Label, Name, PtxError, parse
from hipify_py.translate.ptx.table.threads import SPECIAL_REGISTERS
from hipify_py.translate.ptx.values import Value, read_as

INDENT = "  "
_WAITING = frozenset({"atom", "volatile", "relaxed", "acquire", "cv", "cg"})
_SPIN_CAVEAT = (
    "This PTX loops on a value in memory. The lanes of an AMD wavefront cannot overtake each "
    "other, so make sure that it never waits for a thread among the same 64."
)
_SAVED_CARRY = (
    "This PTX takes its carry from an earlier asm statement, so on AMD the flag passes through "
    "1 KiB of shared memory. Join the chain into one asm statement to avoid that."
)
_APPROXIMATE = "This PTX is approximate, and AMD gives other last bits. Compare with a tolerance."
_NOT_FLUSHED = (
    "In global memory, NVIDIA flushes the subnormal numbers of this atomic sum to zero, and AMD "
    "may keep them. Compare with a tolerance."
)


class Lowering(NamedTuple):
    lines: tuple[str, ...]  # One C++ statement, with markers for the operands.
    headers: frozenset[str]
    caveats: tuple[str, ...]
    notes: frozenset[str] = frozenset()  # Differences that few programs notice.

    @staticmethod
    def of_choice(lines: Sequence[str], ways: Sequence["Lowering"]) -> "Lowering":
        """For lines that let the compiler pick one of several."""
        return Lowering(
            tuple(lines),
            frozenset().union(*(way.headers for way in ways), {"ptx.h"}),
            tuple(dict.fromkeys(caveat for way in ways for caveat in way.caveats)),
            frozenset().union(*(way.notes for way in ways)),
        )


class InstructionError(PtxError):
    def __init__(self, instruction: Instruction, cause: PtxError) -> None:
        super().__init__(cause.reason, cause.advice)
        self.instruction = instruction.name


def lower(text: str, operands: Sequence[Binding], clobbers_memory: bool = False) -> Lowering:
    """Raises `PtxError` unless all of the text can be lowered."""
    block, bindings = parse(text), Bindings(operands)
    body = _Body(block, bindings.in_place())
    lines = body.lines
    if not (body.is_one_expression() and bindings.can_stay_in(lines[0])):
        body = _Body(block, bindings.in_variables())
        lines = [*body.prologue(), *body.lines, *body.epilogue()]
        if clobbers_memory and not block.statements:
            lines = ["__atomic_signal_fence(__ATOMIC_SEQ_CST);"]
        before, after = bindings.around(lines)
        labels = [f"__label__ {', '.join(body.labels)};"] if body.labels else []
        lines = braced([*labels, *before, *lines, *after])
    lines = [re.sub(r"(?<![\w:])ptx::", "hipify::ptx::", line) for line in lines]
    headers = body.headers()
    if not headers and any("ptx::" in line for line in lines):
        headers = {"ptx.h"}
    elif headers == {"shared_address.h"}:
        headers.add("ptx.h")
    return Lowering(tuple(lines), frozenset(headers), tuple(body.caveats()), frozenset(body.notes))


def braced(lines: Sequence[str], head: str = "") -> list[str]:
    if not lines:
        return [f"{head}{{ /* Nothing to do on AMD. */ }}"]
    return [f"{head}{{", *(INDENT + line for line in lines), "}"]


class _Body:
    """The statements for the instructions, and what they need around them."""

    def __init__(self, block: Block, operands: Sequence[Value]) -> None:
        self._registers = Registers(operands)
        self._headers: set[str] = set()
        self._caveats: dict[str, None] = {}
        self._has_guard = self._loops = self._waits = False
        self._carry_is_set = self._carry_is_pending = self._uses_carry = False
        self.notes: set[str] = set()
        self.labels: dict[str, None] = {}
        self._branches = False
        self.lines = list(self._block(block))

    def is_one_expression(self) -> bool:
        needs_more = self._has_guard or self._uses_carry or self.labels or self._registers.variables
        return len(self.lines) == 1 and not needs_more

    def prologue(self) -> Iterator[str]:
        text = "\n".join(self.lines)
        used, read = (set(re.findall(word, text)) for word in (r"\w+", r"\w++(?! = )"))
        for name, datatype in self._registers.variables.items():
            if name in used:
                yield f"{datatype.cpp} {name} = {'false' if datatype.kind == 'predicate' else 0};"
            if name in used - read:
                yield f"(void){name};"
        if self._uses_carry:
            first = "ptx::saved_carry()" if _SAVED_CARRY in self.notes else "false"
            yield f"bool {CARRY} = {first};"

    def epilogue(self) -> Iterator[str]:
        """A later asm statement may want the carry. If none does, the compiler drops the store."""
        if self._carry_is_pending:
            yield f"ptx::saved_carry() = {CARRY};"

    def headers(self) -> set[str]:
        special = {SPECIAL_REGISTERS[name].header for name in self._registers.special}
        return (self._headers | special) - {""}

    def caveats(self) -> Iterator[str]:
        yield from self._caveats
        for name in self._registers.special:
            if caveat := SPECIAL_REGISTERS[name].caveat:
                yield f"`{name}` {caveat}"
        if self._loops and self._waits:
            yield _SPIN_CAVEAT

    def _block(self, block: Block) -> Iterator[str]:
        with self._registers.inside(block):
            for statement in block.statements:
                if isinstance(statement, Block):
                    yield from self._block(statement)
                elif isinstance(statement, Label):
                    yield self._label(statement)
                elif isinstance(statement, Instruction):
                    try:
                        yield from self._guarded(statement)
                    except PtxError as error:
                        raise InstructionError(statement, error) from None

    def _label(self, label: Label) -> str:
        name = self._registers.label(label.name)
        if name in self.labels:
            raise PtxError(f"it defines the label `{label.name}` twice")
        self.labels[name] = None
        return f"{name}:;"

    def _guarded(self, instruction: Instruction) -> list[str]:
        head = ""
        if instruction.guard is not None:
            guard = self._registers.source(instruction.guard, TYPES["pred"])
            head = f"if ({read_as(guard, TYPES['pred'], False)}) "
            self._has_guard = True
        statements = self._statements(instruction)
        return braced(statements, head) if len(statements) > 1 else [head + s for s in statements]

    def _statements(self, instruction: Instruction) -> list[str]:
        match instruction:
            case Instruction("bra", () | ("uni",), (Name(target),)):
                label = self._registers.label(target)
                self._branches = True
                self._loops |= label in self.labels
                return [f"goto {label};"]
        statements, found = lower_instruction(instruction, self._registers)
        self._headers.add(found.form.header if statements else "")
        self._waits |= instruction.opcode in ("ld", "atom") and not _WAITING.isdisjoint(
            found.chosen
        )
        self._caveats |= {
            text: None for by, text in found.form.caveats.items() if by in found.chosen
        }
        if found.form.tolerance:
            self.notes.add(_APPROXIMATE)
        if instruction.opcode in ("atom", "red") and {"add", "f32"} <= {*found.chosen}:
            self.notes.add(_NOT_FLUSHED)
        self._follow_carry(instruction)
        return statements

    def _follow_carry(self, instruction: Instruction) -> None:
        reads, sets = instruction.opcode in ("addc", "subc", "madc"), "cc" in instruction.modifiers
        self._uses_carry |= reads or sets
        if reads and not self._carry_is_set:
            self.notes.add(_SAVED_CARRY)
        self._carry_is_set |= sets and instruction.guard is None and not self._branches
        self._carry_is_pending |= sets
