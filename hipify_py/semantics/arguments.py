"""Questions about argument expressions, shared by the rules that move them."""

import re

from hipify_py.semantics.context import Context
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before

_HARMLESS_CALL = regex(
    r"\b(?:sizeof|alignof|decltype|int|unsigned|long|float|double|size_t|bool"
    r"|(?:static|const|reinterpret)_cast\s*<[^()]*>)\s*\("
)
_SIDE_EFFECT = regex(r"[\w\]>]\s*\(|\)\s*\(\s*\)|\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)|\bnew\b")
_POSTFIX_EXPRESSION = regex(r"(?:[\w$.\"' ]|::|->|\(\)|\[\])+")
_NAME = regex(r"[A-Za-z_]\w*")
_BRACKET = regex(r"([()\[\]{}])")
_MAX_MACRO_DEPTH = 16


def may_have_side_effects(source: Source, argument: Span) -> bool:
    """Whether dropping or repeating the argument could change what the program does."""
    code = argument.of(source.code)
    macro = source.macro_at(argument.start)
    if macro and set(macro.parameters or ()) & set(re.findall(r"\w+", code)):
        return True
    return bool(_SIDE_EFFECT.search(_HARMLESS_CALL.sub(" (", code)))


def without_nested(code: str, openers: str = "([") -> str:
    """The text with everything inside the given kinds of brackets removed."""
    pieces = _BRACKET.split(code)
    if len(pieces) == 1:
        return code
    closers = openers.translate(str.maketrans("([{", ")]}"))
    kept = []
    depth = 0
    for piece in pieces:
        if piece and piece in closers:
            depth -= 1
        if depth <= 0:
            kept.append(piece)
        if piece and piece in openers:
            depth += 1
    return "".join(kept)


def binds_tightly(code: str) -> bool:
    """Whether an expression can be an operand without parentheses."""
    return bool(_POSTFIX_EXPRESSION.fullmatch(without_nested(code)))


def expanded_count(context: Context, code: str, depth: int = 0) -> int | None:
    """How many arguments this one becomes once its macros expand; None if that can vary."""
    outer = without_nested(code, "([{")
    if "__VA_ARGS__" in outer or outer.rstrip().endswith("..."):
        return None
    total = 1
    for name in _NAME.findall(outer) if depth < _MAX_MACRO_DEPTH else ():
        count = _macro_count(context, name, depth)
        if count is None:
            return None
        total += count - 1
    return total


def _macro_count(context: Context, name: str, depth: int) -> int | None:
    known = context.argument_counts
    if name not in known:
        known[name] = 1  # What the name is within its own expansion, and if it is no macro.
        counts = {
            _count_in_body(context, macro.code, depth) for macro in context.macros_named(name)
        }
        if counts:
            known[name] = counts.pop() if len(counts) == 1 else None
    return known[name]


def _count_in_body(context: Context, body: str, depth: int) -> int | None:
    outer = without_nested(body, "([{")
    while (flatter := re.sub(r"(?<=\w)\s*<[^<>?]*>", "", outer)) != outer:
        outer = flatter
    counts = [expanded_count(context, part, depth + 1) for part in outer.split(",")]
    return None if None in counts else sum(count or 0 for count in counts)


def cast_operand(source: Source, word: Word) -> str | None:
    """The start of what is cast to the type `word`, if this is a cast."""
    before, after = token_before(source, word.start), token_after(source, word.end)
    following = token_after(source, after.end) if after.name else after
    outer = token_before(source, before.start).name if before.name else ""
    if before.name == "<" and outer.endswith("_cast") and following.name == "(":
        return token_after(source, following.end).name
    is_c_style = (before.name, after.name) == ("(", ")") and (
        outer == "return" or not outer.isidentifier()
    )
    if (is_c_style and re.match(r"[\w(!]", following.name)) or after.name == "(":
        return None if following.name in ("*", ")", "NULL", "nullptr") else following.name
    return None
