"""What tells one overload, specialisation or instantiation from another."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Piece
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.token_lists import (
    closing,
    is_name,
    split,
    template_closing,
    template_opening,
    text_at,
    texts,
)
from hipify_py.source.tokens import Token, token_before, tokenize

Kind = Literal["overload", "template", "specialisation", "instantiation"]
_NOT_DECLARATORS = regex(r"__\w+__|__declspec|alignas|decltype|static_assert|[A-Z_\d]{4,}")
_TYPE_KEYWORDS = frozenset({"char", "double", "float", "int", "long", "short", "unsigned", "void"})
_TAGS = frozenset({"struct", "enum", "class", "typename"})


class Head(NamedTuple):
    source: Source
    offset: int
    span: Span | None  # None if a macro writes it.
    kind: Kind
    name: str
    words: tuple[str, ...]  # The qualified name, template arguments and parameter types.
    is_definition: bool
    is_member: bool  # Whether it stands in its class.


@once_per_source
def heads_with(source: Source, names: frozenset[str]) -> list[Head]:
    """The declarations outside functions whose heads have one of these words."""
    found: dict[Piece, Head | None] = {}
    for word in source.find(names) if names else ():
        function = source.outline.function_at(word.start)
        if not source.directive_at(word.start) and not (
            function and function.body.holds(word.start)
        ):
            piece = source.outline.piece_at(word.start)
            if piece and piece not in found:
                found[piece] = _read(source, piece)
    return [head for head in found.values() if head]


def written_by_macros(context: Context, source: Source, names: frozenset[str]) -> Iterator[Head]:
    """The heads that a macro's use expands to, where one of these words is an argument."""
    for opening in _lists_with(source, names):
        word, call = token_before(source, opening), source.brackets.call_after(opening)
        for macro in context.macros_named(word.name)[:1] if call else ():
            assert call
            given = (span.of(source.code) for span in call.arguments)
            values = dict(zip(macro.parameters or (), given, strict=False))
            parts = re.split(r"(\w+)", re.sub(r"(?<!#)#\s*\w+", '""', macro.code))
            text = re.sub(r"\s*##\s*", "", "".join(values.get(part, part) for part in parts))
            for head in heads_with(Source(f"{text};", source.path), names):
                yield head._replace(source=source, offset=word.start, span=None)


@once_per_source
def _lists_with(source: Source, names: frozenset[str]) -> list[int]:
    lead = re.compile(r"(?m)^[ \t]*\w+[ \t]*(\()[^(){};]*\Z")
    matches = (
        lead.search(source.code, max(word.start - 200, 0), word.start)
        for word in (source.find(names) if names else ())
        if not source.directive_at(word.start) and not source.outline.function_at(word.start)
    )
    return sorted({match.start(1) for match in matches if match})


def _read(source: Source, piece: Piece) -> Head | None:
    end = piece.braces[0].start if piece.braces else piece.span.end
    tokens = [
        t
        for t in tokenize(source, Span(piece.span.start, end))
        if not source.directive_at(t.offset)
    ]
    kind, tokens = _without_template_head(tokens)
    if (
        text_at(tokens, 0) in ("typedef", "using", "friend", "extern")
        and not piece.braces
        and (tokens[0].text != "extern" or text_at(tokens, 1) == "template")
    ):
        return None
    stop = _declarator_end(tokens)
    start = _name_start(tokens, stop)
    words = [word for word in texts(tokens[start:stop]) if word not in _TAGS]
    names = [t for t in _outside_angles(tokens[start:stop]) if is_name(t.text)]
    is_function = text_at(tokens, stop) == "("
    if not names or (kind == "overload" and not is_function):
        return None
    rest = tokens[stop:]
    if is_function:
        close = closing(tokens, stop)
        parameters = split(tokens[stop + 1 : close], "declarations")
        words += (word for each in parameters for word in ("(", *_type_of(each)))
        rest = tokens[close + 1 :]
        words += ["const"] * (text_at(rest, 0) == "const")
    is_definition = bool(piece.braces) or kind == "instantiation" or "=" in texts(rest)
    owner, is_member = piece.block.owner, piece.block.kind == "class"
    if is_member and (outer := piece.block.piece) and (head := _read(source, outer)):
        owner += "".join(head.words)  # The specialisations of one class are different classes.
    scope = [word for part in owner.split("::") if part for word in (part, "::")]
    name = names[-1]
    return Head(
        source, name.offset, piece.span, kind, name.text, (*scope, *words), is_definition, is_member
    )


def _without_template_head(tokens: list[Token]) -> tuple[Kind, list[Token]]:
    kind: Kind = "overload"
    while text_at(tokens, 0) == "template":
        end = template_closing(tokens, 1) if text_at(tokens, 1) == "<" else None
        if end is None:
            return "instantiation", tokens[1:]
        kind, tokens = "specialisation" if end == 2 else "template", tokens[end + 1 :]
    return kind, tokens


def _declarator_end(tokens: Sequence[Token]) -> int:
    """The index of the `(` of a function's parameters, or of what follows any other name."""
    index = 0
    while index < len(tokens):
        text, previous = tokens[index].text, text_at(tokens, index - 1)
        if previous == "operator" and not is_name(text):
            index += 1
            while text_at(tokens, index) not in ("(", ""):
                index += 1
            return index
        if text == "<":
            index = template_closing(tokens, index) or index
        elif text == "(" and _NOT_DECLARATORS.fullmatch(previous):
            index = closing(tokens, index)
        elif text in ("(", "=", ";", ":", "[", "final"):
            break
        index += 1
    return index


def _name_start(tokens: Sequence[Token], end: int) -> int:
    words = texts(tokens[:end])
    at = words.index("operator") + 1 if "operator" in words else end
    while at > 0:
        if words[at - 1] == ">":
            at = template_opening(tokens, at - 1) or at
        at -= 1
        if at == 0 or words[at - 1] != "::":
            break
        at -= 1
    return max(at, 0)


def _outside_angles(tokens: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        depth += (token.text == "<") - (token.text == ">")
        if not depth:
            yield token


def _type_of(parameter: Sequence[Token]) -> list[str]:
    """Without its name and default, and without a `const` that is no part of the signature."""
    words = [word for word in texts(parameter) if word not in _TAGS]
    words = words[: words.index("=")] if "=" in words else words
    others = [word for word in words[:-1] if word != "const"]
    if others and others[-1] != "::" and is_name(words[-1]) and words[-1] not in _TYPE_KEYWORDS:
        words.pop()
    is_const = "const" in words[:-1] and not {"*", "&"}.isdisjoint(words)
    return [word for word in words if word != "const"] + ["const"] * is_const
