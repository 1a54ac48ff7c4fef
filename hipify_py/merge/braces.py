"""A block without braces holds one statement, so a merge may have to give it some."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hipify_py.merge.parts import Part
from hipify_py.merge.style import Style


@dataclass
class _Block:
    head: Part
    inside: list[Part] = field(default_factory=list)  # Also what is not written.


def restore_braces(parts: Sequence[Part], style: Style) -> None:
    """The parts are one function's. The end of each block gets a brace if its head has one."""
    opened: list[_Block] = []
    code = [part for part in parts if not part.unit.is_soft]
    for at, part in enumerate(code):
        for block in opened[-1:]:
            block.inside.append(part)
        if not part.place.is_written:
            continue
        if part.unit.kind == "open" and part.unit.closer:
            opened.append(_Block(part))
        elif part.unit.kind == "close" and opened:
            before_else = any(each.unit.words[:1] == ("else",) for each in code[at + 1 : at + 2])
            _settle(opened.pop(), part, before_else, style)


def _settle(block: _Block, end: Part, before_else: bool, style: Style) -> None:
    head, inside = block.head, block.inside[:-1]
    indentation = head.lead.rpartition("\n")[2] if "\n" in head.lead else ""
    if not head.brace and _needs_braces(head, inside, before_else):
        braces = (unit.brace for unit in (head.slot.own, head.slot.new) if unit and unit.brace)
        head.brace = next(braces, " {")
        for part in inside[:1]:
            if "\n" not in part.lead:
                part.lead = f"{style.newline}{indentation}{style.indentation('  ')}"
    if not head.brace:
        end.lead = end.head = ""
    elif not end.head:
        end.lead, end.head = style.newline + indentation, "}"


def _needs_braces(head: Part, inside: list[Part], before_else: bool) -> bool:
    statements = [
        part
        for part in inside
        if (part.place.is_written or part.slot.hold)
        and not part.unit.binds_next
        and part.unit.words[:1] != ("else",)
    ]
    if len(statements) != 1 or statements[0].unit.kind not in ("statement", "open"):
        return True
    if statements[0].slot.hold and not (statements[0].place.own and statements[0].place.new):
        return True
    # An `else` belongs to the nearest `if`, so only what one side wrote so can stay so.
    body = statements[0]
    pairs = (head.slot.own, body.slot.own), (head.slot.new, body.slot.new)
    is_as_written = all(a and b and b.block is a and not a.brace for a, b in pairs if a or b)
    return before_else and body.unit.kind == "open" and not is_as_written
