"""The rows of the instruction table, and matching instructions against them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hipify_py.translate.ptx.datatypes import TYPES, DataType

# The modifiers that the support headers take as flags.
_FLAGS = {
    "kTowardZero": ("rz", "rzi"),
    "kDown": ("rm", "rmi"),
    "kUp": ("rp", "rpi"),
    "kTiesAway": ("rna",),
    "kFtz": ("ftz",),
    "kSat": ("sat",),
    "kSatFinite": ("satfinite",),
    "kRelu": ("relu",),
    "kNaN": ("NaN",),
    "kClamp": ("clamp",),
    "kRelaxed": ("relaxed",),
    "kAcquire": ("acquire", "acq_rel"),
    "kRelease": ("release", "acq_rel"),
    "kBlock": ("cta",),
    "kSystem": ("sys",),
    "kVolatile": ("volatile", "cv", "wt"),
    "kSkipL1": ("cg",),
    "kStreaming": ("cs", "lu"),
    "kTransposed": ("trans",),
}


class Group(NamedTuple):
    """Modifiers of which an instruction has one."""

    name: str
    choices: tuple[str, ...]
    optional: bool

    @property
    def is_type(self) -> bool:
        return self.choices[0] in TYPES


@dataclass(frozen=True)
class Form:
    """One family of instructions and the C++ for it.

    `pattern` is the opcode and then groups of modifiers: `a|b` is a choice, `?` makes it optional,
    and `name=` lets the code refer to it. Only the types have to come in order.

    `operands` gives the result, `=`, and the sources. `T`, `U` and `V` are the instruction's types,
    `W` is `T` widened, `T*v` is a vector if there is a `.v2` or `.v4`, `T/2` is the halves of a
    `T`, `b32*4` is a vector of that length, even of 1, and `addr` is an address in the state space
    named last. `T|pred` is two results, and `T.part` is one with a selector, which `{part}` gives.

    In `code`, `{a}` to `{d}` are the sources, and `{A}` to `{D}` the same cast to their exact
    types. `{T}` is a type, `{t}` the element of a pair, and `{flags}` an optional last argument.
    `{name}` is a group's choice, or that choice's entry in `fragments`.
    """

    pattern: str
    operands: str
    code: str
    header: str = ""
    fragments: Mapping[str, str] = field(default_factory=dict)
    second: str = ""  # The code for a second result.
    tolerance: tuple[float, float] | None = None  # Relative and absolute, if it is approximate.
    caveats: Mapping[str, str] = field(default_factory=dict)  # Warnings, by modifier.

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The opcode's choices come first."""
        parts = (word.rpartition("=") for word in self.pattern.split())
        return tuple(
            Group(name, tuple(choices.rstrip("?").split("|")), choices.endswith("?"))
            for name, _, choices in parts
        )

    @property
    def results(self) -> list[str]:
        return self.operands.rpartition("=")[0].replace("|", " ").split()

    @property
    def sources(self) -> list[str]:
        return self.operands.rpartition("=")[2].split()

    def match(self, opcode: str, modifiers: tuple[str, ...]) -> "Match | None":
        if opcode not in self.groups[0].choices:
            return None
        chosen = {0: opcode}
        for modifier in modifiers:
            free = (i for i in range(len(self.groups)) if i not in chosen)
            if modifier in TYPES:
                index = next((i for i in free if self.groups[i].is_type), None)
            else:
                index = next((i for i in free if modifier in self.groups[i].choices), None)
            if index is None or modifier not in self.groups[index].choices:
                return None
            chosen[index] = modifier
        if any(i not in chosen and not group.optional for i, group in enumerate(self.groups)):
            return None
        return Match(self, tuple(chosen.get(i, "") for i in range(len(self.groups))))


class Match(NamedTuple):
    form: Form
    chosen: tuple[str, ...]  # One for each group; empty for an optional one that is left out.

    @property
    def types(self) -> dict[str, DataType]:
        found = dict(zip("TUV", (TYPES[c] for c in self.chosen if c in TYPES), strict=False))
        if "T" in found and (wide := f"{found['T'].name[0]}{2 * found['T'].bits}") in TYPES:
            found["W"] = TYPES[wide]
        return found

    def shape(self, operand: str) -> tuple[DataType, int]:
        """The type and the number of the values in one of the form's operands."""
        name, _, length = operand.partition("*")
        datatype = self.types.get(operand[0]) or TYPES[name]
        if length == "v":
            return datatype, next((int(c[1]) for c in self.chosen if c in ("v2", "v4")), 1)
        if length:
            return datatype, int(length)
        if "/" in operand:
            parts = int(operand[-1])
            return TYPES[f"b{datatype.bits // parts}"], parts
        return datatype, 1

    def fields(self) -> dict[str, str]:
        """What the form's code refers to, apart from the sources."""
        flags = [f"ptx::{flag}" for flag, by in _FLAGS.items() if set(by) & set(self.chosen)]
        found = {"flags": f", {' | '.join(flags)}" if flags else ""}
        for letter, datatype in self.types.items():
            found[letter] = datatype.format or datatype.cpp
            found[letter.lower()] = found[letter].removeprefix("ptx::Two<").removesuffix(">")
            found[f"unsigned_{letter}"] = f"uint{datatype.bits}_t"
        for group, choice in zip(self.form.groups, self.chosen, strict=True):
            if group.name:
                found[group.name] = self.form.fragments.get(choice, choice)
        return found
