"""Mending brackets and lost semicolons, so that one slip does not hide the rest of a file.

The mended text has the same offsets. Indentation tells where a brace is missing or stray.
"""

import re
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.source.text import Source

_BRACE_OR_LINE = regex(r"[{}]|^ *+(?=\S)", re.MULTILINE)
_OPENS_SCOPE = regex(r'(?:\bnamespace\b[\w:\s]*|\bextern\s*" *"\s*)\Z')
_LABEL = regex(r"case\b|\w+\s*:(?!:)|\{")
_NAMESPACE_END = regex(r"\}[ \t;]*/[/*]\s*(?:end (?:of )?)?namespace")
# A definition with a value, and then without a `;` the start of another declaration.
_UNENDED = regex(
    r'^([^\n(){}<=;]++=[^\n;{}<)]*[\w\]"]) *+\n\s*+(?=(?:template|void|static|constexpr|struct'
    r"|namespace|using|typedef|inline|extern|__global__|__device__|__host__)\b)",
    re.MULTILINE,
)
_NEVER_CLOSED = "This { is never closed"
_PARENTHESES = regex(r"[(){}]")


class Slip(NamedTuple):
    offset: int
    problem: str


class _Open(NamedTuple):
    offset: int
    indent: int | None  # None where the contents need no indentation, as in a namespace.


def mended(source: Source) -> tuple[Source, Slip | None]:
    """The source with its brackets balanced, and the first that was not."""
    code = source.brackets.balanced
    surplus = code.count("{") - code.count("}")
    unended = [match.end(1) for match in _UNENDED.finditer(code)]
    if not surplus and not unended and code.count("(") == code.count(")"):
        return source, None
    characters = list(source.text)
    slips = _mend_braces(source, characters, surplus) if surplus else []
    slips += _mend_parentheses(code, characters) if code.count("(") != code.count(")") else []
    for end in unended:
        characters[_room_before(source, end + 1)] = ";"
        slips.append(Slip(end - 1, "A ; is missing here"))
    return Source("".join(characters), source.path, source.encoding), min(slips, default=None)


def _mend_braces(source: Source, characters: list[str], surplus: int) -> list[Slip]:
    code = source.brackets.balanced.replace("\t", " ")
    slips = []
    stack: list[_Open] = []
    for match in _BRACE_OR_LINE.finditer(code):
        at = match.start()
        if match[0] == "{":
            is_scope = _OPENS_SCOPE.search(code, max(at - 200, 0), at)
            stack.append(_Open(at, None if is_scope else _statement_indent(source, at)))
        elif match[0] == "}":
            if surplus < 0 and (not stack or _is_stray(source, at, stack[-1])):
                characters[at], surplus = " ", surplus + 1
                slips.append(Slip(at, "This } closes nothing"))
            elif surplus > 0 and _ends_namespace_early(source, at, stack):
                characters[_room_before(source, at)], surplus = "}", surplus - 1
                slips.append(Slip(stack[-1].offset, _NEVER_CLOSED))
                del stack[-2:]
            elif stack:
                stack.pop()
        elif surplus > 0 and stack and _has_left(source, match.end(), stack[-1]):
            room = _room_before(source, match.end())
            characters[room], surplus = "}", surplus - 1
            slips.append(Slip(stack.pop().offset, _NEVER_CLOSED))
    return slips or [Slip(each.offset, _NEVER_CLOSED) for each in stack[-1:]]


def _ends_namespace_early(source: Source, brace: int, stack: list[_Open]) -> bool:
    in_block = bool(stack) and stack[-1].indent is not None
    return in_block and bool(_NAMESPACE_END.match(source.text, brace))


def _statement_indent(source: Source, brace: int) -> int:
    """Of the line that starts the statement, when its parentheses run over several."""
    code = source.brackets.balanced
    start = max(code.rfind(mark, 0, brace) for mark in ";{}") + 1
    paren = code.rfind(")", start, brace)
    if paren >= 0:
        start = min(start, source.brackets.partner(paren) or start)
    first = re.compile(r"(?:\s*(?:public|private|protected)\s*:)*\s*").match(code, start)
    return len(source.indentation(min(first.end() if first else start, brace) + 1))


def _has_left(source: Source, line: int, block: _Open) -> bool:
    """Whether the line that starts here is, by its indentation, outside the block."""
    code = source.brackets.balanced
    if block.indent is None or _LABEL.match(code, line):
        return False
    indent = len(source.indentation(line + 1))
    return indent < block.indent or (indent == block.indent and code[line] != "}")


def _is_stray(source: Source, brace: int, block: _Open) -> bool:
    indent = len(source.indentation(brace + 1))
    if block.indent is None:
        # A namespace's own brace has nothing but other closing braces after it, or a new scope.
        following = source.brackets.balanced[brace + 1 : brace + 200].lstrip("; \n\t")
        return bool(following) and not following.startswith(("}", "namespace", "extern"))
    return indent > block.indent and source.line_start(brace) > block.offset


def _room_before(source: Source, offset: int) -> int:
    """A blank before `offset` that can be overwritten without joining a comment or directive."""
    code = source.brackets.balanced
    end = len(code[:offset].rstrip())
    return end if source.text[end].isspace() else offset - 1


def _mend_parentheses(code: str, characters: list[str]) -> list[Slip]:
    slips = []
    stack: list[int] = []
    for match in _PARENTHESES.finditer(code):
        at = match.start()
        if match[0] in "({":
            stack.append(at)
        elif match[0] == ")" and stack and code[stack[-1]] == "(":
            stack.pop()
        elif match[0] == ")":
            characters[at] = " "
            slips.append(Slip(at, "This ) closes nothing"))
        else:
            while stack and code[opening := stack.pop()] == "(":
                slips.append(_close_parenthesis(code, characters, opening))
    return slips + [_close_parenthesis(code, characters, at) for at in stack if code[at] == "("]


def _close_parenthesis(code: str, characters: list[str], opening: int) -> Slip:
    """Before a following block if there is room, since that keeps a function's head whole."""
    end = re.compile(r"[^;{]*").match(code, opening)
    room = end.end() - 1 if end else opening
    if code[room + 1 : room + 2] == "{" and characters[room].isspace():
        characters[room] = ")"
    else:
        characters[opening] = " "
    return Slip(opening, "This ( is never closed")
