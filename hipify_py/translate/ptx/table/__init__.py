"""Every instruction that is lowered. `Form` explains the notation."""

from functools import cache

from hipify_py.translate.ptx.forms import Form, Match
from hipify_py.translate.ptx.table import (
    barriers,
    comparisons,
    floating,
    integer,
    matrices,
    memory,
    threads,
)

SECTIONS: dict[str, tuple[Form, ...]] = {
    "Integer arithmetic": integer.ARITHMETIC,
    "Carry chains": integer.CARRY_CHAINS,
    "Bits and moves": integer.BITS,
    "Packed integers": integer.PACKED,
    "Video instructions on parts of words": integer.SELECTED,
    "Comparison and selection": comparisons.FORMS,
    "Floating point": floating.ARITHMETIC,
    "Approximate maths": floating.APPROXIMATE,
    "Conversions": floating.CONVERSIONS,
    "Loads, stores and copies": memory.ACCESSES,
    "128-bit registers": memory.WIDE,
    "Atomics": memory.ATOMICS,
    "Barriers, fences and control": threads.SYNCHRONISATION,
    "Barriers for some threads": barriers.FORMS,
    "Warps": threads.WARPS,
    "Matrices": matrices.FORMS,
}


@cache
def forms_of(opcode: str) -> tuple[Form, ...]:
    forms = (form for section in SECTIONS.values() for form in section)
    return tuple(form for form in forms if opcode in form.groups[0].choices)


def matches(opcode: str, modifiers: tuple[str, ...]) -> list[Match]:
    """The forms that have this spelling. Their operands tell them apart."""
    return [match for form in forms_of(opcode) if (match := form.match(opcode, modifiers))]
