"""Following an argument of NVRTC back to the literals that it is made of."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

from hipify_py.semantics.context import Context
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before, trimmed
from hipify_py.translate.rules.runtime.kernel_strings.literals import String, strings_in

Text = list[String | Span]  # A span is an expression whose value only a run would tell.

_DEEPEST, _MOST = 12, 64
_NAME = regex(r"(?:\w*\s*::\s*)*(\w+)")
# What leaves a string, or a list of them, as it is. The group is what it is applied to.
_WRAPPER = regex(
    r"(.+?)\s*(?:\.|->)\s*(?:c_str|data)\s*\(\s*\)|&\s*(.+)|(.+?)\s*\[[^\[\]]*\]"
    r"|\(\s*(?:const\s+)?char[\w\s*]*\)\s*(.+)",
    re.DOTALL,
)
_CONVERSION = regex(r"(?:(?:std::)?string(?:_view)?|\w+_cast\s*<[^()]*>)?\s*[({]")
_CHANGES = regex(
    r"\s*(?:\+=|<<|(?:\[[^\]]*\]\s*)?=(?!=)|\.\s*(?:append|replace|insert|assign|push_back|emplace_back|resize)\b)"
)
_NOTHING = ("NULL", "nullptr", "0", "")


class Origins:
    def __init__(self, context: Context) -> None:
        self._context, self._source = context, context.source
        self.strings = strings_in(self._source)
        self._starts = [string.span.start for string in self.strings]
        self._known: dict[Span, list[Text]] = {}

    def within(self, span: Span) -> list[String]:
        return self.strings[
            bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)
        ]

    def texts(self, span: Span, depth: int = 0) -> list[Text]:
        """Each string that an expression may be, or that it holds if it is a list."""
        span = trimmed(self._source.code, span)
        if span not in self._known:
            self._known[span] = [[span]]
            found = self._texts(span, depth + 1) if depth < _DEEPEST else None
            self._known[span] = [[span]] if found is None else found[:_MOST]
        return self._known[span]

    def _texts(self, span: Span, depth: int) -> list[Text] | None:
        source = self._source
        code = span.of(source.code)
        if code in _NOTHING:
            return []
        if (strings := self.within(span)) and strings[0].span == span:
            return [[strings[0]]]
        tokens = list(source.brackets.outer_tokens(source.code, span))
        if marks := [t for t in tokens if t.text in ("?", ":")]:
            ends = [*(mark.offset for mark in marks[1:]), span.end]
            branches = (Span(mark.end, end) for mark, end in zip(marks, ends, strict=True))
            return self._any_of(branches, depth) if len(marks) == 2 else None
        if sums := [token for token in tokens if token.text == "+"]:
            bounds = zip(
                [span.start, *(t.end for t in sums)],
                [*(t.offset for t in sums), span.end],
                strict=True,
            )
            terms = [self.texts(Span(*each), depth) or [[]] for each in bounds]
            return [
                [piece for term in each for piece in term]
                for each, _ in zip(product(*terms), range(_MOST), strict=False)
            ]
        if (opening := _CONVERSION.match(code)) and source.brackets.partner(
            span.start + opening.end() - 1
        ) == span.end - 1:
            return self._any_of(
                iter(source.brackets.split(Span(span.start + opening.end(), span.end - 1))), depth
            )
        if wrapped := _WRAPPER.fullmatch(code):
            start, end = wrapped.span(wrapped.lastindex or 0)
            return self.texts(Span(span.start + start, span.start + end), depth)
        if name := _NAME.match(code):
            word = Word(span.start + name.start(1), span.start + name.end(), name[1])
            call = source.brackets.call_after(word.end)
            if word.end == span.end or (call and call.close == span.end - 1):
                values = self._values(word) if word.end == span.end else self._results(word)
                return None if values is None else self._any_of(iter(values), depth)
        return None

    def _any_of(self, spans: Iterator[Span], depth: int) -> list[Text]:
        return [text for span in spans for text in self.texts(span, depth)]

    def _declaration(self, word: Word) -> Declaration | None:
        index = index_of(self._source)
        return index.visible(word.name, word.start) or next(iter(index.constants(word.name)), None)

    def _values(self, word: Word) -> list[Span] | None:
        source = self._source
        if macros := source.macros_by_name.get(word.name):
            return [macro.body for macro in macros]
        if not (found := self._declaration(word)):
            return [] if self._is_in_header(word.name) else None
        if found.kind == "parameter":
            return self._arguments_for(found)
        values = _initialiser(source, found)
        for use in source.uses(word.name, found.scope):
            change = _CHANGES.match(source.code, use.end)
            if (
                change
                and use.start != found.offset
                and token_before(source, use.start).name not in (".", "->")
            ):
                if not (added := self._added(change)):
                    return None
                values.append(added)
        is_buffer = (
            found.type == "char"
            and "[" in found.indirection
            and "const" not in found.specifiers
            and any(e.start < e.end for e in found.extents)
        )
        return values if values and not is_buffer else None

    def _added(self, change: re.Match[str]) -> Span | None:
        """A whole value that an assignment or a `push_back` gives."""
        source = self._source
        if change[0].endswith("_back") and (call := source.brackets.call_after(change.end())):
            return Span(call.open + 1, call.close)
        is_plain = change[0].endswith("=") and not change[0].endswith("+=")
        return Span(change.end(), source.code.find(";", change.end())) if is_plain else None

    def _is_in_header(self, name: str) -> bool:
        """A header's kernels are translated when its own turn comes."""
        return any(
            _defines_kernel(header, name)
            for header in self._context.headers
            if name in header.words
        )

    def _arguments_for(self, parameter: Declaration) -> list[Span] | None:
        source = self._source
        function = source.outline.function_at(parameter.offset)
        if not function or not function.parameters.holds(parameter.offset):
            return None
        listed = source.brackets.split(
            Span(function.parameters.start + 1, function.parameters.end - 1)
        )
        position = sum(each.end <= parameter.offset for each in listed)
        uses = source.find((function.name.rpartition("::")[2],))
        calls = (
            source.brackets.call_after(use.end) for use in uses if not index_of(source).at(use)
        )
        return [c.arguments[position] for c in calls if c and position < len(c.arguments)] or None

    def _results(self, called: Word) -> list[Span] | None:
        source = self._source
        functions = (
            f for f in source.outline.functions if f.name.rpartition("::")[2] == called.name
        )
        returns = (word for function in functions for word in source.uses("return", function.body))
        return [Span(word.end, source.code.find(";", word.end)) for word in returns] or None

    def stands_alone(self, string: String) -> bool:
        """Whether it is a whole value, and no term of a sum or of a stream."""
        before = token_before(self._source, string.span.start, string.span.start).name
        after = token_after(self._source, string.span.end).name
        return before not in ("+", "+=", "<") and after in (";", ",", ")", "}", ":", "")


def _initialiser(source: Source, declared: Declaration) -> list[Span]:
    """The index cuts a value short at a raw string."""
    rest = Span(declared.offset + len(declared.name), len(source.code))
    tokens = source.brackets.outer_tokens(source.statements, rest)
    first = next((token for token in tokens if token.text not in "[]"), None)
    if not first or first.text not in "=({":
        return []
    last = next((token for token in tokens if token.text in ",;" or first.text != "="), first)
    return [Span(first.end, last.offset) if first.text == "=" else Span(first.offset, last.end)]


def _defines_kernel(header: Source, name: str) -> bool:
    values = [v for each in index_of(header).named(name) for v in _initialiser(header, each)]
    values += (macro.body for macro in header.macros_by_name.get(name, ()))
    return any(
        "__global__" in value.of(header.text) and "+" not in value.of(header.code)
        for value in values
    )
