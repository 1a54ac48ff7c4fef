"""The statements of device code in which a float may become an integer with no cast."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from hipify_py.semantics.context import Context
from hipify_py.source.masks import blanked
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.rules.device.float_to_integer.hints import (
    ANY,
    FLOAT,
    FRACTION,
    INTEGER,
    Hints,
    Names,
    shows_a_float,
    written_types,
)

_DEEPEST = 6  # A statement with deeper parentheses is asked about unread.
_GROUP = r"\((?:[^()]++|" * (_DEEPEST - 1) + r"\([^()]*+\)" + r")*+\)" * (_DEEPEST - 1)
_SUBSCRIPT = regex(r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]")
# What is an integer whatever it holds; and a group, whose type says nothing of its shuffle's.
_OPAQUE = regex(
    rf"\b(?:sizeof\s*{_GROUP}|__\w+(?:2u?(?:int|ll)|_as_u?(?:int|longlong))\w*{_GROUP}"
    r"|\w++\.(?:(?:size|thread_rank|meta_group_\w+)\(\)|shfl\w*)|(?:thread|block|grid)(?:Idx|Dim)\.[xyz])"
)
_SINK = regex(rf"(=(?<![=!<>&|^%]=)(?!=)|return\b)(?=((?:[^;(),]++|{_GROUP}|,(?=[^=;()]*>))*+))")
_CALL = regex(rf"\b(\w++)\s*(?:<[^<>();]*>\s*)?(?=({_GROUP}))")
_TERM = regex(rf"(\.|->)?\b([A-Za-z_]\w*+)({_GROUP})?|(?<![\w\])])(?:\d+\.|\.\d|\d+[eE])")
_FIRST_NAME = regex(r"[\s{}*]*(?:const\s+)?(\w+)(?:\s+\w+|\s*\.[xyzw])?\s*[-+*/]?=[^=]*\Z")
_DECLARES_NO_NUMBER = regex(r"auto\b|[\w>]\s*\*\s*(?:const\s+|__restrict__\s+)?\w+\s*\Z")
_PARAMETERS = regex(r"template\s*<[^{};]*?>\s|\(.*\)", re.DOTALL)
_RESULT = regex(r"\)\s*->([\w\s:]+)\{")
_OVERLOADED = frozenset({"min", "max", "abs"})  # CUDA has these beside any of the project's.


class Suspects:
    """For one function, lambda or macro, of which `whole` includes the head."""

    def __init__(self, context: Context, names: Names, source: Source, whole: Span) -> None:
        self._context = context
        self._names = names
        self._source = source
        self._start = whole.start
        self._code = whole.of(source.context(whole.start)[0])

    @cached_property
    def _local(self) -> Hints:
        types = written_types(self._code).items()
        return {name: kinds for name, each in types if (kinds := self._names.of_types(each))}

    def is_plainly_integer(self, code: str) -> bool:
        return all(
            name and (kinds == {INTEGER} or (member and name in "xyzw" and not kinds))
            for member, name, _ in _TERM.findall(_OPAQUE.sub("", _SUBSCRIPT.sub("", code)))
            for kinds in [self._kinds_of(member, name)]
        )

    def has_float(self, code: str) -> bool:
        values = _OPAQUE.sub("", _SUBSCRIPT.sub("", code))
        return shows_a_float(code) or FLOAT in self._kinds_in(values)

    def statements(self, body: Span, casts: Sequence[Span]) -> Iterator[Span]:
        at = first = body.start - self._start
        outer = self._names.among(words_in(self._code[first:]))
        floating = {name for name, kinds in (*self._local.items(), *outer) if kinds != {INTEGER}}
        if not floating and not FRACTION.search(self._code, first):
            return
        callees = self._names.that_may_take_integers(self._local, self._code[first:])
        code = _SUBSCRIPT.sub(_blank, self._code)
        code = blanked(code, [(a - self._start, b - self._start) for a, b in casts])
        for text in code[first:].split(";"):
            start, at = at, at + len(text) + 1
            words = words_in(text)
            if floating.isdisjoint(words) and not FRACTION.search(text):
                continue
            called = words & callees
            if called or not self._only_sets_a_float(text):
                text = _OPAQUE.sub(_blank, text)
                if (
                    _is_too_deep(text)
                    or self._assigns(text, first)
                    or any(self._passes(name, text, start) for name in called)
                ):
                    yield Span(self._start + start, self._start + at - 1)

    def _kinds_of(self, member: str, name: str) -> frozenset[str]:
        return (not member and self._local.get(name)) or self._names.outer(name)

    def _kinds_in(self, code: str) -> set[str]:
        """The hints of the values in an expression. A function's result hides its arguments."""
        kinds: set[str] = set()
        for member, name, arguments in _TERM.findall(code):
            own = self._kinds_of(member, name) if name else {FLOAT}
            kinds |= own
            if arguments and (
                own != {INTEGER} or name in _OVERLOADED or self._context.macros_named(name)
            ):
                kinds |= self._kinds_in(arguments[1:])
        return kinds

    def _only_sets_a_float(self, text: str) -> bool:
        """Most statements that have a float."""
        found = _FIRST_NAME.match(text)
        return bool(found) and self._kinds_of("", found[1] if found else "") == {FLOAT}

    def _may_convert(self, value: str, sink: set[str] | frozenset[str]) -> bool:
        sink = sink - {FLOAT}
        sources = self._kinds_in(value) - {INTEGER} if sink else None
        return bool(sources and (len(sink | sources) > 1 or ANY in sink))

    def _assigns(self, text: str, first: int) -> bool:
        return any(
            self._may_convert(
                sink[2],
                self._result(first) if sink[1] != "=" else self._place(text[: sink.start()]),
            )
            for sink in _SINK.finditer(text)
        )

    def _result(self, first: int) -> frozenset[str]:
        """It stands before the parameters, or after an arrow."""
        written = _PARAMETERS.sub(" ", self._code[:first]) + " ".join(_RESULT.findall(self._code))
        return self._names.of_types(words_in(written))

    def _place(self, before: str) -> set[str] | frozenset[str]:
        place = before[max(map(before.rfind, "{}=")) + 1 :].rstrip("+-*/ \n")
        if place.endswith(")"):
            return self._kinds_in(place)
        for member, name, _ in reversed(_TERM.findall(place.rpartition("(")[2])):
            if name and (kinds := self._kinds_of(member, name)):
                return kinds if not _DECLARES_NO_NUMBER.search(place) else set()
        return set()

    def _passes(self, name: str, text: str, start: int) -> bool:
        for call in _CALL.finditer(text):
            if call[1] != name:
                continue
            shift = self._start + start
            inside = Span(shift + call.start(2) + 1, shift + call.end(2) - 1)
            values = [text[a - shift : b - shift] for a, b in self._source.brackets.split(inside)]
            if name.startswith("atomic"):
                wanted = [[frozenset(), frozenset(self._kinds_in(values[0]))]] if values else []
            else:
                wanted = self._names.parameters(name, self._local)
            for kinds in wanted:
                if any(
                    self._may_convert(v, kinds[min(i, len(kinds) - 1)])
                    for i, v in enumerate(values)
                ):
                    return True
        return False


def _is_too_deep(text: str) -> bool:
    steps = (1 if each == "(" else -1 for each in re.findall(r"[()]", text))
    return text.count("(") > _DEEPEST and max(accumulate(steps)) > _DEEPEST


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
