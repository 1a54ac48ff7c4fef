"""Where an operand starts and ends, going by the tokens around it. This works in macros too."""

from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import TOKEN, token_after, token_before, trimmed

ASSIGNMENT = regex(r"\s*=(?!=)")
_NOT_CALLEES = frozenset(
    {"return", "else", "do", "case", "if", "for", "while", "switch", "throw", "sizeof"}
)
_VALUE_PUNCTUATION = regex(r"[(\[{;,)\]}]|(?<=\w)<[\w\s:,*&<>]*>(?=\s*(?:[({]|::))")
_PREFIXES = frozenset({"+", "-", "*", "&", "!", "~", "++", "--", "::", "sizeof", "typename"})
_JOINERS = frozenset({".", "->", "::", "##"})
_ARITHMETIC = frozenset("+-*/%")


def is_atom(token: str) -> bool:
    """A name or a literal."""
    return token[:1].isalnum() or token[:1] in ("_", "$", "'", '"') or token[1:2].isdigit()


def postfix_before(source: Source, end: int, anchor: int | None = None) -> Span | None:
    """The names, calls, subscripts and members that end before `end`, as in `a.b[i]->c()`."""
    anchor = end if anchor is None else anchor
    start = None
    while True:
        token = token_before(source, end if start is None else start, anchor)
        joined = start is None or source.code[start] in "([<.-:"
        is_named = joined and is_name(token.name)
        opening = None
        if token.name in (")", "]") and joined:
            # Before a `(`, other parentheses are a cast or a condition.
            if start is None or source.code[start] != "(" or token.name != ")":
                opening = source.brackets.partner(token.start)
        elif token.name == ">" and start is not None and source.code[start] == "(":
            opening = source.brackets.template_start(token.start)
        elif is_named or (token.name in (".", "->", "::") and start is not None):
            opening = token.start
        if opening is None:
            return None if start is None else Span(start, token_before(source, end, anchor).end)
        start = opening


def owner_of_member(source: Source, member: Word) -> Span | None:
    """What stands before the `.` or `->` of a member; None for any other name, or a designator."""
    access = token_before(source, member.start)
    return postfix_before(source, access.start) if access.name in (".", "->") else None


def unary_after(source: Source, offset: int) -> Span | None:
    """The operand of a cast that ends at `offset`, with its prefixes and further casts."""
    token = first = token_after(source, offset)
    while True:
        if token.name in _PREFIXES:
            token = token_after(source, token.end)
            continue
        end = _past_group(source, token.start) if token.name == "(" else token.end
        if end is None or not (token.name == "(" or is_atom(token.name)):
            return None
        following = token_after(source, end)
        if token.name == "(" and (is_atom(following.name) or following.name in ("!", "~")):
            token = following  # Those parentheses were a cast.
        elif (end := _past_postfixes(source, end, token.name)) is None:
            return None
        else:
            return Span(first.start, end)


def sum_after(source: Source, offset: int) -> Span | None:
    """The right operand of a shift that ends at `offset`."""
    first = last = unary_after(source, offset)
    while first and last and (symbol := token_after(source, last.end)).name in _ARITHMETIC:
        last = unary_after(source, symbol.end)
    return Span(first.start, last.end) if first and last else None


def is_name(text: str) -> bool:
    return text.isidentifier() and text not in _NOT_CALLEES


def postfix_start(source: Source, start: int) -> int:
    """Where `a.b[i]->c` starts, given the start of `c`."""
    name = TOKEN.match(source.code, start)
    whole = postfix_before(source, name.end(), start) if name else None
    return whole.start if whole else start


def postfix_end(source: Source, end: int) -> int:
    """Where `c[i].d(x)` ends, given the end of `c`."""
    while True:
        after = token_after(source, end)
        if after.name in ("[", "(") and (close := source.brackets.partner(after.start)):
            end = close + 1
        elif after.name in _JOINERS and (member := token_after(source, after.end)).name:
            end = member.end
        else:
            return end


def value_from(source: Source, start: int) -> Span:
    """The expression from `start` up to the `,`, `;` or closing bracket that ends it."""
    code, limits = source.context(start - 1)
    at = start
    while match := _VALUE_PUNCTUATION.search(code, at, limits.end):
        if match[0] in ";,)]}":
            return trimmed(code, Span(start, match.start()))
        close = source.brackets.partner(match.start()) if match[0] in "([{" else None
        at = close + 1 if close else match.end()
    return trimmed(code, Span(start, limits.end))


def assigned_value(source: Source, end: int) -> Span | None:
    """What follows the `=` after `end`, if there is one."""
    match = ASSIGNMENT.match(source.code, end)
    return value_from(source, match.end()) if match else None


def _past_group(source: Source, opening: int) -> int | None:
    close = source.brackets.partner(opening)
    return None if close is None else close + 1


def _past_postfixes(source: Source, start: int, previous: str) -> int | None:
    end: int | None = start
    while end is not None:
        token = token_after(source, end)
        if token.name in ("(", "[") or (token.name == "{" and previous not in ("(", "[")):
            end = _past_group(source, token.start)
        elif token.name in _JOINERS:
            token = token_after(source, token.end)
            token = token_after(source, token.end) if token.name == "template" else token
            end = token.end
        elif token.name in ("++", "--"):
            end = token.end
        elif token.name == "<" and (past := _past_template(source, token.start, previous)):
            end = past
        else:
            break
        previous = token.name
    return end


def _past_template(source: Source, opening: int, name: str) -> int | None:
    """`n < m` is a comparison, unless a call, a member or the operand's end follows its `>`."""
    if not name.isidentifier() or source.code[opening + 1] in "<=":
        return None
    end = source.brackets.template_end(opening, len(source.code))
    inside = source.code[opening:end]
    if not end or "&&" in inside or "||" in inside or "?" in inside:
        return None
    return end if token_after(source, end).name in ("(", "{", "::", ")", ";", ",", "]") else None
