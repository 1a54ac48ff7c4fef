"""The statements of device code in which a float may become an integer with no cast."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from hipify_py.semantics.context import Context
from hipify_py.semantics.index import index_of
from hipify_py.source.masks import blanked
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.rules.device.float_to_integer.hints import (
    ANY,
    FLOAT,
    INTEGER,
    Hints,
    Names,
    written_types,
)

_GROUP = r"\((?:[^()]++|\((?:[^()]++|\((?:[^()]++|\([^;]*\))*+\))*+\))*+\)"
# What is an integer whatever it holds.
_OPAQUE = re.compile(
    rf"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]|sizeof\s*{_GROUP}"
    rf"|__\w+(?:2u?(?:int|ll)|_as_u?(?:int|longlong))\w*{_GROUP}"
    r"|\b(?:thread|block|grid)(?:Idx|Dim)\.[xyz]|\w+\.(?:size|thread_rank|meta_group_\w+)\(\)"
)
_SINK = re.compile(
    rf"(=(?<![=!<>&|^%]=)(?!=)|return\b)(?=((?:[^;(),]++|{_GROUP}|,(?=[^=;()]*>))*+))"
)
_CALL = re.compile(rf"\b([A-Za-z_]\w*+)\s*(?:<[^<>();]*>\s*)?(?=({_GROUP}))")
_TERM = re.compile(rf"(\.|->)?\b([A-Za-z_]\w*+)({_GROUP})?|(?<![\w\])])(?:\d+\.|\.\d|\d+[eE])")
_DECLARES_NO_NUMBER = re.compile(r"auto\b|[\w>]\s*\*\s*(?:const\s+|__restrict__\s+)?\w+\s*\Z")
_TAKES_INTEGERS = re.compile(r"make_u?(?:char|short|int|long)\w+|dim3|curand_init|__u?mul(?:24|hi)")
_PARAMETERS = re.compile(r"template\s*<[^{};]*?>\s|\(.*\)", re.DOTALL)
_RESULT = re.compile(r"\)\s*->([\w\s:]+)\{")
_OVERLOADED = frozenset({"min", "max", "abs"})  # CUDA has these beside any of the project's.
_STATEMENT_WORDS = frozenset({"if", "for", "while", "switch", "return", "sizeof"})


class Suspects:
    """For one function, lambda or macro, of which `whole` includes the head."""

    def __init__(self, context: Context, names: Names, source: Source, whole: Span) -> None:
        self._context = context
        self._names = names
        self._source = source
        self._start = whole.start
        self._code = whole.of(source.context(whole.start)[0])
        self._known: dict[tuple[str, str], frozenset[str]] = {}

    @cached_property
    def _local(self) -> Hints:
        return written_types(self._code)

    def is_plainly_integer(self, code: str) -> bool:
        terms = _TERM.findall(_OPAQUE.sub("", code))
        return all(
            name and (kinds == {INTEGER} or (member and name in "xyzw" and not kinds))
            for member, name, _ in terms
            for kinds in [self._kinds_of(member, name)]
        )

    def statements(self, body: Span, casts: Sequence[Span]) -> Iterator[Span]:
        start, first = self._start, body.start - self._start
        plain = _OPAQUE.sub(lambda match: " " * len(match[0]), self._code)
        code = blanked(plain, [(a - start, b - start) for a, b in casts]) if casts else plain
        for sink in _SINK.finditer(code, first):
            if sink[2].strip(" 0123456789") and self._may_convert(
                sink[2], self._sink(code, sink, first)
            ):
                yield Span(start + sink.start(), start + sink.end(2))
        for call in _CALL.finditer(plain, first):
            if call[1] not in _STATEMENT_WORDS and self._passes_a_float(call, code):
                yield Span(start + call.start(), start + call.end(2))

    def _kinds_of(self, member: str, name: str) -> frozenset[str]:
        if (member, name) not in self._known:
            local = not member and name in self._local and self._names.of_types(self._local[name])
            self._known[member, name] = local or self._names.outer(name)
        return self._known[member, name]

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

    def _may_convert(self, value: str, sink: set[str]) -> bool:
        sink = sink - {FLOAT}
        sources = self._kinds_in(value) - {INTEGER} if sink else None
        return bool(sources and (len(sink | sources) > 1 or ANY in sink))

    def _sink(self, code: str, sink: re.Match[str], first: int) -> set[str]:
        if sink[1] == "return":
            # The result stands before the parameters, or after an arrow.
            written = _PARAMETERS.sub(" ", code[:first]) + " ".join(_RESULT.findall(code))
            return set(self._names.of_types(re.findall(r"\w+", written)))
        end = sink.start()
        floor = code.rfind(";", 0, end) + 1
        place = code[max(floor, *(code.rfind(mark, floor, end) + 1 for mark in "{}=")) : end]
        place = place.rstrip("+-*/ \n")
        if place.endswith(")"):
            return self._kinds_in(place)
        for member, name, _ in reversed(_TERM.findall(place.rpartition("(")[2])):
            if name and (kinds := self._kinds_of(member, name)):
                is_number = kinds == {FLOAT} or not _DECLARES_NO_NUMBER.search(place)
                return set(kinds) if is_number else set()
        return set()

    def _passes_a_float(self, match: re.Match[str], code: str) -> bool:
        name = match[1]
        if not (
            self._names.is_declared(name, self._local)
            or name.startswith("atomic")
            or _TAKES_INTEGERS.fullmatch(name)
        ):
            return False
        if code[match.start()] == " " or not self._kinds_in(code[slice(*match.span(2))]) - {
            INTEGER
        }:
            return False
        inside = Span(self._start + match.start(2) + 1, self._start + match.end(2) - 1)
        values = [
            code[a - self._start : b - self._start] for a, b in self._source.brackets.split(inside)
        ]
        if name.startswith("atomic"):
            return len(values) > 1 and self._may_convert(values[-1], self._kinds_in(values[0]))
        return any(
            self._may_convert(value, kinds[min(index, len(kinds) - 1)])
            for kinds in self._parameters(name)
            for index, value in enumerate(values)
        )

    def _parameters(self, name: str) -> list[list[set[str]]]:
        """For each thing of this name that can be called, the hints of what it takes by value."""
        if _TAKES_INTEGERS.fullmatch(name):
            return [[{INTEGER}]]
        if macros := self._context.macros_named(name):
            return [[{ANY}] for m in macros if _SINK.search(m.code) or _CALL.search(m.code)]
        if name not in self._names.parameters:
            self._names.parameters[name] = list(self._declared_parameters(name))
        return self._names.parameters[name]

    def _declared_parameters(self, name: str) -> Iterator[list[set[str]]]:
        files = (file for file in (self._source, *self._context.headers) if name in file.words)
        for index in map(index_of, files):
            for declared in index.named(name):
                if declared.kind == "function":
                    listed = index.parameters(declared)
                    yield [self._by_value(p.type, p.indirection) for p in listed] or [set()]
                elif declared.kind in ("variable", "parameter"):  # `n(x)` initialises, or calls.
                    yield [set(self._names.of_types(declared.type.split())) or {ANY}]

    def _by_value(self, type_: str, indirection: str) -> set[str]:
        is_scalar = not indirection.strip("&") and not type_[-1:].isdigit()
        return set(self._names.of_types(type_.split())) if is_scalar else set()
