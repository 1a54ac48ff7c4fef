"""Dismissing most uses of a name without a parse. No declaration may fail these tests."""

import re
from collections.abc import Collection

from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before

_BEFORE_A_USE = frozenset({"case", "do", "else", "goto", "new", "return", "sizeof", "throw"})
_TYPE_KEYS = frozenset({"struct", "class", "union", "enum"})
# For each mark that can stand before a declared name, the marks that can then follow it.
_NEIGHBOURS = {
    ",": ",;=([{}]:",
    "{": ",=}:",
    "}": ",;=[{:",
    "[": ",=]",
    "(": ")",
    ";": ":",
    **dict.fromkeys("*&>.:)]~", ",;=([{}):<>"),
}
# From the character before a name: the first operand or argument, or one that is worked on.
_PLAIN_USE = regex(r"\(\w++(?!\s*\)\s*[(\[])|[^(]\w++(?:\.\w|->| [-+/%] | [=!]= )")
_AFTER_A_NAME = regex(r"\s*+(?:[,;=(\[{}):<>]|[A-Z_]{2}|(?:final|asm|alignas)\b|\Z)")
_NEXT_CHARACTER = regex(r"\s*+(.?)", re.DOTALL)
_HOLDS_A_STATEMENT = regex(r"\b(?:for|if|switch)\b|[\[{}]")
_ENDS_BARE = regex(r"\s*+(?:[,)][^=({#;]*+)?;")
_PLAIN_LIST = regex(r"\((?=[^(),\[]*+,)(?:(?!typedef|using)[^(){}<;#])*+\)")
_BRACKETED_ALIAS = regex(r"typedef\b[^;{}()]{1,200}+[(\s]++(\w++)[)\s]++[;,]")
_NEAR = 100
_FAR = 2000


def may_be_declared(source: Source, word: Word) -> bool:
    """This sees every use of every name, so it looks at characters before tokens."""
    if word.name == "operator":
        return True
    if _PLAIN_USE.match(source.code, word.start - 1):
        return source.code.startswith(")", word.end) and word.start in _bracketed_aliases(source)
    code, (floor, limit) = source.context(word.start)
    before = code[max(word.start - _NEAR, floor) : word.start].rstrip()[-1:]
    before = before or token_before(source, word.start).name[-1:]
    if before not in _NEIGHBOURS:
        if not (before.isalnum() or before in ("_", "$")):
            return False
        previous = token_before(source, word.start).name
        is_followed = _AFTER_A_NAME.match(code, word.end, limit)
        return previous in _TYPE_KEYS or bool(is_followed and previous not in _BEFORE_A_USE)
    following = _NEXT_CHARACTER.match(code, word.end, limit)
    after = following[1] if following else ""
    if after.isalpha() or after == "_":
        return before not in "([;" and bool(_AFTER_A_NAME.match(code, word.end))
    if after not in _NEIGHBOURS[before]:
        return False
    if before in ".>":
        return token_before(source, word.start).name not in (".", "->")
    return before != "," or not _is_argument(_lead(source, word))


@once_per_source
def _bracketed_aliases(source: Source) -> frozenset[int]:
    """The `x` of `typedef int (x);` has the neighbours of an argument."""
    return frozenset(match.start(1) for match in _BRACKETED_ALIAS.finditer(source.code))


def may_follow(source: Source, word: Word, keywords: Collection[str]) -> bool:
    """Whether one of the keywords can be in the same declaration, before the word."""
    lead = _lead(source, word)
    if lead is None or any(keyword in lead for keyword in keywords):
        return True
    return lead.lstrip().startswith("}") and "{" not in lead  # As after `typedef struct {…}`.


def may_have_value(source: Source, word: Word) -> bool:
    """False where the statement ends before any `=`, `(` or `{`, as a prototype does."""
    return not _ENDS_BARE.match(source.code, word.end, word.end + _FAR)


def may_be_alias(source: Source, word: Word) -> bool:
    """False between parentheses that hold a list, as for the `y` of `typedef F(int x, int y);`."""
    opening = source.code.rfind("(", max(word.start - _FAR, 0), word.start)
    listed = opening >= 0 and _PLAIN_LIST.match(source.code, opening, word.end + _FAR)
    return not listed or listed.end() <= word.start


def _lead(source: Source, word: Word) -> str | None:
    """The code since the last `;`, if that is not far."""
    code, (floor, _) = source.context(word.start)
    start = code.rfind(";", max(word.start - _FAR, floor), word.start) + 1
    return code[start or floor : word.start] if start or word.start - floor <= _FAR else None


def _is_argument(lead: str | None) -> bool:
    """Whether a parenthesis is open, in which a name just after a comma is only ever used."""
    if lead is None:
        return False
    tail = _HOLDS_A_STATEMENT.split(lead)[-1]
    is_in_head = lead.endswith(("for", "if", "switch"), 0, len(lead) - len(tail))
    return tail.count("(") - tail.count(")") > is_in_head and "constexpr" not in tail
