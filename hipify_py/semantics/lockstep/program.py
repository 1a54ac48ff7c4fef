"""The functions of a file and its headers, parsed with their macros expanded."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from tree_sitter import Node

from hipify_py.semantics.context import Context
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.semantics.lockstep.suspects import ATOMIC_TYPES
from hipify_py.semantics.statements import view_of
from hipify_py.source.directives import Macro
from hipify_py.source.outline import Function
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Regions, Span
from hipify_py.source.syntax import parse
from hipify_py.source.text import Source
from hipify_py.source.token_lists import closing, split, text_at
from hipify_py.source.tokens import Token, tokenize

# CUDA's words, as the grammar can read them.
_PLAIN = {"__shared__": "static", "__volatile__": "volatile", "__asm": "asm"}
_PLAIN |= dict.fromkeys(("__device__", "__host__", "__restrict__", "__forceinline__"), "")
_COUNTING = regex(r"\bcuda\s*::\s*(?:std\s*::\s*)?(?:barrier|latch|pipeline)\b|\bawbarrier\b")
_MOST_TOKENS = 50_000
_MOST_NESTED_MACROS = 16


class Routine:
    """A function's parameters and body, or an expression, as a tree."""

    def __init__(self, program: "Program", source: Source, parameters: Span | None, body: Span):
        self.source = source
        self._program = program
        self._uses: dict[int, int] = {}  # From the start of a macro's use to its end.
        self._room = _MOST_TOKENS
        listed = self._tokens(parameters) if parameters else [Token("()", body.start)]
        self._parts = [Token("void _", body.start), *listed, Token("{", body.start)]
        self._parts += self._initialisers(Span(parameters.end, body.start)) if parameters else ()
        self._parts += (*self._tokens(body), Token(";}", body.end))
        self._starts = [0]
        for token in self._parts:
            self._starts.append(self._starts[-1] + len(token.text) + 1)
        self.root = parse(" ".join(token.text for token in self._parts))

    @cached_property
    def definition(self) -> Node | None:
        first = self.root.named_child(0) if self.root.named_child_count else None
        return first if first and first.type == "function_definition" else None

    def span_of(self, node: Node) -> Span:
        """In the file. What a macro brings stands where the macro is used."""
        first, last = (
            self._parts[min(bisect_right(self._starts, at), len(self._parts)) - 1]
            for at in (node.start_byte, max(node.end_byte - 1, 0))
        )
        return Span(first.offset, self._uses.get(last.offset, last.end))

    def is_written_out(self, node: Node) -> bool:
        """False if a macro brings its first or last token."""
        start, end = self.span_of(node)
        return start not in self._uses and end not in self._uses.values()

    def _initialisers(self, span: Span) -> Iterator[Token]:
        """A constructor's, as assignments."""
        tokens = self._tokens(span)
        colon = next((i for i, token in enumerate(tokens) if token.text == ":"), len(tokens))
        for name, *value in filter(None, split(tokens[colon + 1 :])):
            if text_at(value, 0) in ("(", "{") and len(value) > 2:
                yield Token(f"this -> {name.text} = (", name.offset)
                yield from (*value[1:-1], Token(") ;", name.offset))

    def _tokens(self, span: Span) -> list[Token]:
        source, hidden = self.source, self._program.hidden(self.source)
        left_out = Regions(source.brackets.left_out)
        in_macro = source.directive_at(span.start)
        tokens = [
            token
            for token in _operators_joined(tokenize(source, span))
            if in_macro or not source.directive_at(token.offset)
            if token.offset not in hidden and (token.offset in left_out) <= (span.start in left_out)
        ]
        return [Token(_PLAIN.get(t.text, t.text), t.offset) for t in self._expanded(tokens, ())]

    def _expanded(self, tokens: Sequence[Token], active: tuple[str, ...]) -> Iterator[Token]:
        index = 0
        while index < len(tokens):
            token = tokens[index]
            self._room -= bool(active)
            can_expand = self._room > 0 and len(active) < _MOST_NESTED_MACROS
            found = can_expand and token.text not in active and self._program.macro(token.text)
            is_call = bool(found and found[1].parameters is not None)
            if not found or (is_call and text_at(tokens, index + 1) != "("):
                yield token
                index += 1
                continue
            end = closing(tokens, index + 1) if is_call else index
            if not active:
                self._uses[token.offset] = tokens[end].end
            given = split(tokens[index + 2 : end], "macro arguments")
            arguments = [list(self._expanded(each, (*active, ""))) for each in given]
            body = _substituted(*found, arguments)
            yield from self._expanded(
                [Token(text, token.offset) for text in body], (*active, token.text)
            )
            index = end + 1


def _operators_joined(tokens: list[Token]) -> Iterator[Token]:
    """`<<`, `>=` and the like, which the lists of tokens keep apart."""
    last: Token | None = None
    for token in tokens:
        if (
            last
            and last.text[0] in "<>"
            and last.end == token.offset
            and token.text in (last.text, "=")
        ):
            last = Token(last.text + token.text, last.offset)
            continue
        yield from [last] if last else []
        last = token
    yield from [last] if last else []


def _substituted(source: Source, macro: Macro, arguments: list[list[Token]]) -> list[str]:
    names = ["__VA_ARGS__" if name == "..." else name for name in macro.parameters or ()]
    given = [[token.text for token in each] for each in arguments]
    values = dict(zip(names, given, strict=False))
    if "__VA_ARGS__" in names:
        values["__VA_ARGS__"] = [t for each in given[len(names) - 1 :] for t in (",", *each)][1:]
    body: list[str] = []
    for token in _operators_joined(tokenize(source, macro.body)):
        texts = values.get(token.text, [token.text])
        if body[-1:] == ["#"]:
            body[-1] = '""'
        elif body[-1:] == ["##"] and len(body) > 1:
            body[-2:] = [body[-2] + "".join(texts[:1]), *texts[1:]]
        elif token.text != "\\":
            body += texts
    return body


class Callee(NamedTuple):
    source: Source
    function: Function


class Program:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._hidden: dict[str, Regions] = {}
        self._files = [context.source, *context.headers]
        self._routines: dict[tuple[str, Span], Routine] = {}
        self._functions: dict[str, list[Callee]] = {}
        self._declarations: dict[str, list[tuple[Source, Declaration]]] = {}
        self.is_volatile = cache(self._is_volatile)

    def hidden(self, source: Source) -> Regions:
        """What AMD's build leaves out. The CUDA side of a switch that nothing sets stays in."""
        if source.path not in self._hidden:
            left_out = self._context.nvidia_only(source)
            self._hidden[source.path] = Regions(view_of(source).dead, left_out)
        return self._hidden[source.path]

    def routine(self, source: Source, parameters: Span | None, body: Span) -> Routine:
        if (source.path, body) not in self._routines:
            self._routines[source.path, body] = Routine(self, source, parameters, body)
        return self._routines[source.path, body]

    @cached_property
    def _macros(self) -> dict[str, tuple[Source, Macro]]:
        return {
            macro.name: (file, macro)
            for file in reversed(self._files)
            for macro in reversed(file.macros)
            if macro.directive.start not in self.hidden(file)
        }

    def macro(self, name: str) -> tuple[Source, Macro] | None:
        """The first definition that AMD may compile."""
        return self._macros.get(name)

    def functions(self, name: str) -> list[Callee]:
        if name not in self._functions:
            self._functions[name] = [
                Callee(file, function)
                for file in self._files
                if name in file.words
                for function in file.outline.functions
                if function.name.rpartition("::")[2] == name
                and function.name_start not in self.hidden(file)
            ]
        return self._functions[name]

    def declarations(self, name: str) -> list[tuple[Source, Declaration]]:
        """Those outside functions, members too."""
        if name not in self._declarations:
            self._declarations[name] = [
                (file, each)
                for file in self._files
                for each in index_of(file).named(name)
                if each.reach != "block" and each.kind in ("variable", "enumerator", "alias")
            ]
        return self._declarations[name]

    def is_counting(self, type_: str, depth: int = 0) -> bool:
        """Whether it is one of CUDA's barriers, latches or pipelines."""
        return bool(_COUNTING.search(type_)) or (
            depth < 4
            and any(
                self.is_counting(alias.span.of(file.code).replace(word, ""), depth + 1)
                for word in words_in(type_)
                for file in self._files
                if word in file.words and "cuda" in file.words
                for alias in index_of(file).aliases(word)
            )
        )

    def _is_volatile(self, type_: str, depth: int = 0) -> bool:
        """Whether each read of this type goes to memory, as that of an atomic does too."""
        words = words_in(type_)
        if "volatile" in words or not words.isdisjoint(ATOMIC_TYPES):
            return True
        return depth < 4 and any(
            self.is_volatile(
                " ".join((*alias.specifiers, alias.span.of(file.code).replace(word, ""))), depth + 1
            )
            for word in words
            for file in self._files
            if "volatile" in file.words or not file.words.isdisjoint(ATOMIC_TYPES)
            for alias in index_of(file).aliases(word)
        )
