"""Keeping the work that other lanes wait for inside the loop in which they wait."""

import re
from collections.abc import Iterator
from itertools import count

from tree_sitter import Node

from hipify_py.semantics.lockstep.calls import OPAQUE
from hipify_py.semantics.lockstep.events import Step, Wait
from hipify_py.semantics.lockstep.expressions import text_of
from hipify_py.semantics.lockstep.hazards import Hazard
from hipify_py.semantics.lockstep.program import Routine
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.syntax import ancestors, unwrap
from hipify_py.translate.rewriting.edits import Edit, insert, replace

_MOVABLE = frozenset(
    {f"{kind}_statement" for kind in ("expression", "compound", "if", "for", "while", "do")}
    | {"declaration", "for_range_loop"}
)
_JUMPS = frozenset({"return", "break", "continue", "goto", "case", "default"})


def is_repaired(hazard: Hazard) -> bool:
    condition = hazard.event.at.trail[-1].node.child_by_field_name("condition")
    is_opaque = re.match(rf"(?:\( )?hipify :: {OPAQUE} \(", text_of(condition))
    return bool(is_opaque) and _ends_by_condition(hazard)


def repair(hazard: Hazard) -> list[Edit]:
    """Nothing, where no rewrite is known to be right."""
    routine, loop = hazard.event.at.trail[-1]
    condition = _condition(routine, loop)
    if not condition or not hazard.is_alone:
        return []
    if _ends_by_condition(hazard):
        return [replace(condition, f"hipify::{OPAQUE}(", condition, ")")]
    section = _critical_section(hazard) if hazard.kind == "lock" else []
    return list(_moved_into_loop(routine, loop, condition, section)) if section else []


def _ends_by_condition(hazard: Hazard) -> bool:
    return hazard.kind == "turn" and isinstance(hazard.event, Wait) and not hazard.event.has_jumps


def _condition(routine: Routine, loop: Node) -> Span | None:
    """Without its parentheses, if it is a plain expression that is written in the file."""
    node = loop.child_by_field_name("condition")
    if (
        not node
        or loop.has_error
        or not loop.children
        or not routine.is_written_out(loop.children[0])
    ):
        return None
    if loop.type != "for_statement":
        node = (
            node.named_children[0]
            if routine.is_written_out(node) and node.named_child_count == 1
            else None
        )
    return (
        routine.span_of(node)
        if node and node.type not in ("declaration", "comma_expression")
        else None
    )


def _critical_section(hazard: Hazard) -> list[Node]:
    """The statements from after the loop to the release, if they can move into a block.

    A release in another function is left alone, since its call may not always release."""
    wait, release = hazard.event, hazard.other
    assert isinstance(wait, Wait)
    routine, loop = wait.at.trail[-1]
    if not release or wait.has_jumps or not loop.parent or loop.parent.type != "compound_statement":
        return []
    if (
        release.trail[:-1] != wait.at.trail[:-1]
        or release.threads != wait.at.threads
        or release.sides != wait.at.sides
    ):
        return []
    siblings = loop.parent.named_children
    last = _statement_in(loop.parent, release.trail[-1])
    if not last or last.type != "expression_statement" or loop.type == "for_statement":
        return []
    section = siblings[siblings.index(loop) + 1 : siblings.index(last) + 1]
    if not section or any(node.has_error or node.type not in _MOVABLE for node in section):
        return []
    span = Span(routine.span_of(loop).start, routine.span_of(last).end)
    declared = {
        text_of(unwrap(d).name)
        for node in section
        for d in node.children_by_field_name("declarator")
    }
    rest = words_in(" ".join(map(text_of, siblings[siblings.index(last) + 1 :])))
    rest |= words_in(routine.source.code[span.end : routine.span_of(loop.parent).end])
    is_closed = declared.isdisjoint(rest) and not any(
        map(_jumps_out, (*section, *loop.named_children))
    )
    is_plain = not re.search(r'#(?!\s*pragma)|R"', span.of(routine.source.code))
    return section if is_closed and is_plain and routine.is_written_out(last.children[-1]) else []


def _statement_in(block: Node, step: Step) -> Node | None:
    return next((node for node in ancestors(step.node) if node.parent == block), None)


def _jumps_out(node: Node) -> bool:
    words = _JUMPS & words_in(text_of(node))
    if node.type in ("for_statement", "while_statement", "do_statement"):
        words -= {"break", "continue", "case", "default"}
    return bool(words)


def _moved_into_loop(
    routine: Routine, loop: Node, condition: Span, section: list[Node]
) -> Iterator[Edit]:
    source = routine.source
    whole, end = routine.span_of(loop), routine.span_of(section[-1]).end
    names = (f"waiting{number or ''}" for number in count())
    flag = next(name for name in names if name not in words_in(text_of(routine.root)))
    indent = source.indentation(whole.start)
    step = indent[len(source.indentation(routine.span_of(loop.parent or loop).start)) :] or "  "
    is_one_line = "\n" not in source.text[whole.start : end]
    line, inner = (" ", " ") if is_one_line else (f"\n{indent}", f"\n{indent}{step}")
    attempt = _attempt(routine, loop, condition, inner, step)
    yield replace(whole, f"for (bool {flag} = true; hipify::{OPAQUE}({flag});) {{{inner}", *attempt)
    for span in (*(part for part in attempt if isinstance(part, Span)), Span(whole.end, end)):
        for match in re.compile(r"(?<!\\)\n(?=[ \t]*[^\s#])").finditer(source.text, *span):
            yield insert(match.end(), step)
    comment = not is_one_line and re.compile(r"[ \t]*//[^\r\n\\]*(?=\r?\n)").match(source.text, end)
    yield insert(comment.end() if comment else end, f"{inner}{flag} = false;{line}}}")


def _attempt(
    routine: Routine, loop: Node, condition: Span, line: str, step: str
) -> list[str | Span]:
    """One round of the loop, which goes on to the next unless it got the lock."""
    body = routine.span_of(loop.child_by_field_name("body") or loop)
    text = body.of(routine.source.text)
    test: list[str | Span] = ["if (", condition, ") "]
    if not text.strip("{;} \t\r\n"):
        return [*test, "continue;"]
    if loop.type == "do_statement":
        return [body, line, *test, "continue;"]
    if not text.startswith("{"):
        return [*test, "{ ", body, " continue; }"]
    opened = Span(body.start, body.start + len(text[:-1].rstrip()))
    return [*test, opened, f"{line}{step}continue;{line}}}" if "\n" in text else " continue; }"]
