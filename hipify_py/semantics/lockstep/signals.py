"""The calls and the PTX with which threads arrive at a barrier that counts them, or wait there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.lockstep.values import Value, number, uniform, unknown

_NUMBERED = r"\b(bar(?:rier)?(?:\.cta)?\.(sync|arrive|red))[.\w]*\s([^;]*)"
_IN_MEMORY = r"\b((?:cp\.async\.)?mbarrier\.(\w+))([.:\w]*)[^;\[]*\[([^\]]*)\]"


class Use(NamedTuple):
    name: str
    barrier: Value | None  # Its number or address; None for the whole block's.
    is_numbered: bool
    arrives: bool
    waits: bool


def uses_in_ptx(code: str, operands: list[Value]) -> Iterator[Use]:
    code = re.sub(r"\\[nt]", " ", code)
    for found in re.finditer(f"{_NUMBERED}|{_IN_MEMORY}", code):
        if found[1]:
            given = found[3].split(",")
            given = given[1:-1] if found[2] == "red" else given
            barrier = ptx_operand(given[0], operands) if len(given) > 1 else None
            yield Use(found[1], barrier, True, True, found[2] != "arrive")
        elif found[4].startswith("cp") <= ("noinc" in found[6]):
            arrives, waits = found[5].startswith(("arrive", "complete")), "wait" in found[5]
            if arrives or waits:
                yield Use(found[4], ptx_operand(found[7], operands), False, arrives, waits)


def ptx_operand(text: str, operands: list[Value]) -> Value:
    found = re.fullmatch(r"\s*(%?)(\d+)\W*", text)
    if found and found[1] and int(found[2]) < len(operands):
        return operands[int(found[2])]
    if found:
        return number(int(found[2]))
    return unknown(text, *operands) if "%" in text else uniform(text or "missing")
