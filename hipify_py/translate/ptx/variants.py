"""The texts that an asm statement can have, once macros and `#if` have had their say."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from hipify_py.source.directives import Macro
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.ptx.statement import AsmOperand
from hipify_py.translate.ptx.strings import (
    Arguments,
    Definition,
    Expander,
    Token,
    bind,
    split_arguments,
    tokenise,
)
from hipify_py.translate.ptx.syntax import PtxError

MAX_VARIANTS = 64
_MAX_USES = 2000
_MAX_CALLERS = 4


class Variant(NamedTuple):
    text: str
    constraints: tuple[str, ...]


class _Undecided(Exception):
    """A macro has several definitions, and each has to be tried."""


class Variants:
    """`headers` are the files whose macros `source` sees."""

    def __init__(self, source: Source, headers: Sequence[Source]) -> None:
        self._source = source
        self.files = (source, *headers)
        self._definitions: dict[str, list[Definition]] = {}

    def of(
        self, template: Span, operands: Sequence[AsmOperand], given: Arguments | None = None
    ) -> list[Variant]:
        """Inside a macro, its arguments are the `given` ones, or else those of its uses."""
        constraints = [tokenise(operand.constraint.of(self._source.text)) for operand in operands]
        found: dict[Variant, None] = {}
        for text in self._conditional_texts(template):
            parts = [tokenise(text), *constraints]
            tokens = [token for part in parts for token in part]
            for arguments in [given] if given else self._arguments(template.start - 1, tokens, 0):
                for strings in self._strings(parts, arguments):
                    found[Variant(strings[0], tuple(strings[1:]))] = None
                    _limit(len(found))
        # Headers for both pointer sizes define a constraint as "r" or "l". AMD needs "l".
        return [variant for variant in found if not any(_widens(variant, other) for other in found)]

    def uses(self, macro: Macro) -> Iterator[tuple[int, tuple[Token, ...]]]:
        """Where this file calls a macro, with the tokens from `(` to `)`."""
        source = self._source
        for word in source.find({macro.name})[:_MAX_USES]:
            outer = source.macro_at(word.start)
            call = (
                None
                if outer and word.start < outer.body.start
                else source.brackets.call_after(word.end)
            )
            if call:
                yield word.start, tokenise(source.text[call.open : call.close + 1])

    def _arguments(self, offset: int, tokens: Sequence[Token], depth: int) -> list[Arguments]:
        """For tokens in the body of a macro: the arguments that it gets, as far as they matter."""
        macro = self._source.macro_at(offset)
        parameters = (macro and macro.parameters) or ()
        wanted = bind(parameters, [[] for _ in parameters]).keys() & {t.text for t in tokens}
        if not macro or not wanted:
            return [{}]
        found: dict[str, Arguments] = {}
        for place, call in self.uses(macro) if depth < _MAX_CALLERS else ():
            given = bind(parameters, split_arguments(call, 0)[0])
            given = {name: given.get(name, ()) for name in sorted(wanted)}
            passed = [token for argument in given.values() for token in argument]
            for outer in self._arguments(place, passed, depth + 1):
                expander = Expander(self._only_definition)
                bound = {name: expander.substitute(arg, outer) for name, arg in given.items()}
                found[repr(bound)] = bound
                _limit(len(found))
        if not found:
            raise PtxError(
                f"its text depends on the arguments of `{macro.name}`, which this file never uses",
                'Spell the instruction out, and pass any number as an "n" operand.',
            )
        return list(found.values())

    def _strings(
        self, parts: Sequence[Sequence[Token]], arguments: Arguments
    ) -> Iterator[list[str]]:
        pending: list[dict[str, Definition]] = [{}]
        tried = 0
        while pending:
            chosen = pending.pop()
            _limit(tried := tried + 1)

            def lookup(name: str, chosen: dict[str, Definition] = chosen) -> Definition | None:
                if name not in chosen and len(self._defined(name)) > 1:
                    raise _Undecided(name)
                return chosen.get(name) or self._only_definition(name)

            try:
                yield [Expander(lookup).string(part, arguments) for part in parts]
            except _Undecided as undecided:
                (name,) = undecided.args
                pending += ({**chosen, name: choice} for choice in reversed(self._defined(name)))

    def _only_definition(self, name: str) -> Definition | None:
        definitions = self._defined(name)
        return definitions[0] if len(definitions) == 1 else None

    def _defined(self, name: str) -> list[Definition]:
        if name not in self._definitions:
            found = (
                Definition(macro.parameters, tokenise(macro.body.of(file.text)))
                for file in self.files
                if name in file.words
                for macro in file.macros
                if macro.name == name
            )
            self._definitions[name] = list(dict.fromkeys(found))
        return self._definitions[name]

    def _conditional_texts(self, span: Span) -> list[str]:
        """The text of the span for each way through the `#if` chains inside it."""
        source = self._source
        pieces: list[list[str]] = []
        done = span.start
        for chain in source.chains if "#" in span.of(source.code) else ():
            if done <= chain.start and chain.end <= span.end:
                ways = [
                    t for branch in chain.branches for t in self._conditional_texts(branch.body)
                ]
                exhaustive = chain.branches[-1].directive.keyword == "else"
                pieces += [[source.text[done : chain.start]], ways if exhaustive else [*ways, ""]]
                done = chain.end
        pieces.append([source.text[done : span.end]])
        texts = ["".join(way) for way in islice(product(*pieces), MAX_VARIANTS + 1)]
        _limit(len(texts))
        return texts


def _widens(narrow: Variant, wide: Variant) -> bool:
    changes = {(a, b) for a, b in zip(narrow.constraints, wide.constraints, strict=True) if a != b}
    return narrow.text == wide.text and changes == {("r", "l")}


def _limit(count: int) -> None:
    if count > MAX_VARIANTS:
        raise PtxError(f"macros give it more than {MAX_VARIANTS} different texts")
