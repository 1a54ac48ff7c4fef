"""CUDA's `dim3` and `uint3` convert to each other, and its built-in indices have those types.

HIP's `threadIdx.x` is an unsigned value as CUDA's is, so only uses of a whole index change.
"""

import re
from collections.abc import Iterator, Sequence

from hipify_py.semantics.clang.facts import VectorFacts
from hipify_py.semantics.cuda_types import BUILT_IN_SHAPES
from hipify_py.semantics.declared import declarations
from hipify_py.semantics.device_code import specifiers
from hipify_py.semantics.index import index_of
from hipify_py.semantics.launches import find_launches
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, insert, replace
from hipify_py.translate.rules.device.aggregates.braces import is_large

_ELEMENT = regex(r"[\s)]*\.\s*[xyz]\b|\s*(?:\.|##)")
_ALREADY_CONVERTED = regex(r"(?:\bdim3\b\s*(?:\w*\s*[({]|&?\s*\w+\s*=)|::as_\w+\()\s*\Z")
_REFERENCE = regex(
    r"auto\s*&\s*(?:\w+|\[[\w\s,]*\])\s*=\s*(?:threadIdx|block(?:Idx|Dim)|gridDim)(?:\.[xyz])?\s*;"
)
_DECLARED = regex(r"\b([A-Za-z_]\w*)\s*[;,(=\[]")
_COPY = regex(r"\b(?:dim3|uint3)\s+\w+\s*=\s*\w+\s*;")
_PLAIN = regex(r"[A-Za-z_]\w*(?:(?:\.|->)\w+)*")
_ON_DEVICE = frozenset({"__device__", "__global__"})


def possible_conversions(unit: Unit) -> list[Span]:
    """Where a `uint3` is named, or something that has that type, in a file that has a `dim3`."""
    source = unit.source
    if is_large(unit) and not (_has_plain_copy(source) or _launches_with_index(source)):
        return []
    names = {name for file in (source, *unit.headers) for name in _names_of_indices(file)}
    if source.words.isdisjoint(names):
        return []
    shapes = {name for file in (source, *unit.headers) for name in _names_of_shapes(file)}
    if source.words.isdisjoint(shapes) and not find_launches(source):
        return []
    return [Span(word.start, word.end) for word in source.find(names)]


def _has_plain_copy(source: Source) -> bool:
    return "uint3" in source.words and bool(_COPY.search(source.code))


def _launches_with_index(source: Source) -> bool:
    if "uint3" not in source.words:
        return False
    shapes = (span for launch in find_launches(source) for span in launch.config[:2])
    declared = (index_of(source).visible(span.of(source.code), span.start) for span in shapes)
    return any(each and each.type == "uint3" for each in declared)


@once_per_source
def _names_of_indices(source: Source) -> set[str]:
    return _names_of(source, "uint3")


@once_per_source
def _names_of_shapes(source: Source) -> set[str]:
    return _names_of(source, "dim3")


def _names_of(source: Source, type_: str) -> set[str]:
    """The type, and a generous list of the functions, members and aliases declared with it."""
    names = set()
    for word in source.find({type_}):
        names.add(type_)
        function = source.outline.function_at(word.start)
        if function and not function.body.holds(word.start):
            names.add(function.name.rpartition("::")[2])
        elif not function:
            start = max(source.code.rfind(mark, 0, word.start) for mark in ";{}") + 1
            names.update(_DECLARED.findall(source.code, start, source.code.find(";", start) + 1))
    return names


def whole_built_ins(unit: Unit) -> list[Word]:
    """Uses such as `f(threadIdx)`. Host code often has a `blockDim` of its own."""
    source = unit.source
    words = [w for w in source.find(BUILT_IN_SHAPES) if not _ELEMENT.match(source.code, w.end)]
    words = [word for word in words if _may_be_built_in(unit, word)]
    own = declarations(source, {word.name for word in words}) if words else []
    return [
        word
        for word in words
        if not any(
            found.name == word.name
            and (found.scope.holds(word.start) or source.macro_at(word.start))
            for found in own
        )
    ]


def _may_be_built_in(unit: Unit, word: Word) -> bool:
    source = unit.source
    before = token_before(source, word.start)
    if not unit.is_open(word.start) or before.name in (".", "->", "::", "#", "##"):
        return False
    if re.fullmatch(r"\w+", before.name) and before.name != "return":
        return False
    if _ALREADY_CONVERTED.search(source.code, max(word.start - 80, 0), word.start):
        return False
    if source.directive_at(word.start):
        macro = source.macro_at(word.start)
        is_free = macro and word.name not in (macro.parameters or ())
        return bool(is_free and macro and "<<<" not in macro.code)
    function = source.outline.function_at(word.start)
    if not function:
        return before.name == "(" and token_before(source, before.start).name == "decltype"
    return not _ON_DEVICE.isdisjoint(
        specifiers(unit, Span(function.span.start, function.name_start))
    ) or ("__device__" in source.code[function.body.start : word.start])


def convert_shapes(unit: Unit, built_ins: Sequence[Word], facts: VectorFacts) -> Iterator[Result]:
    source = unit.source
    conversions = {**facts.conversions, **_launch_shapes(unit)}
    for word in built_ins:
        span, own = Span(word.start, word.end), BUILT_IN_SHAPES[word.name]
        wanted = conversions.get(span)
        if wanted == "uint3" or (word.start in facts.settled and not wanted and own == "uint3"):
            yield _by_element(span, word.name, "uint3")
        elif word.start in facts.settled and not wanted:
            yield replace(span, f"dim3({word.name})")
        elif not wanted:
            yield from _wrapped(span, own)
    for span, wanted in _outside_macros(unit, conversions).items():
        code = span.of(source.code)
        is_built_in = code in BUILT_IN_SHAPES and (
            span.start in facts.settled or any(word.start == span.start for word in built_ins)
        )
        if unit.is_open(span.start) and code and not is_built_in:
            if _PLAIN.fullmatch(code) and not unit.macros_named(code):
                yield _by_element(span, code, wanted)
            else:
                yield from _wrapped(span, wanted)


def _outside_macros(unit: Unit, conversions: dict[Span, str]) -> dict[Span, str]:
    """clang places what happens inside a macro at the macro's use, which may be something else."""
    names = {span: re.findall(r"\w+", span.of(unit.source.code))[:1] for span in conversions}
    doubtful = {span for span, first in names.items() if any(map(unit.macros_named, first))}
    types = types_of(unit, doubtful)
    confirmed = {
        span for span in types if {types[span].name, conversions[span]} == {"dim3", "uint3"}
    }
    return {span: to for span, to in conversions.items() if span not in doubtful - confirmed}


def _launch_shapes(unit: Unit) -> dict[Span, str]:
    if not possible_conversions(unit):
        return {}
    shapes = [span for launch in find_launches(unit.source) for span in launch.config[:2]]
    shapes = [span for span in shapes if not span.of(unit.source.code).isdigit()]
    # clang drops a launch whose kernel it cannot read, but not the declarations of its shapes.
    declared = {span: name for span in shapes if (name := _local_declaration(unit.source, span))}
    types = types_of(unit, shapes, set(declared.values()))
    known = {span: types.get(span) or types.get(declared.get(span, span)) for span in shapes}
    return {span: "dim3" for span, type_ in known.items() if type_ and type_[:2] == ("uint3", 0)}


def _local_declaration(source: Source, use: Span) -> Span | None:
    name = use.of(source.code)
    found = index_of(source).visible(name, use.start) if name.isidentifier() else None
    return Span(found.offset, found.offset + len(name)) if found else None


def _by_element(span: Span, name: str, wanted: str) -> Edit:
    maker = "dim3" if wanted == "dim3" else "make_uint3"
    return replace(span, f"{maker}({', '.join(f'{name}.{axis}' for axis in 'xyz')})")


def _wrapped(span: Span, wanted: str) -> Iterator[Result]:
    """These evaluate their argument once, and the result converts as CUDA's type does."""
    yield replace(span, f"hipify::as_{wanted}(", span, ")")
    yield Need(span.start, "vectors.h", support=True)


def fix_references(unit: Unit) -> Iterator[Edit]:
    """An index is a constant in CUDA and a temporary in HIP."""
    source = unit.source
    for match in _REFERENCE.finditer(source.code) if "auto" in source.words else ():
        opens_statement = token_before(source, match.start()).name in (";", "{", "}", "")
        if opens_statement and unit.is_open(match.start()):
            yield insert(match.start(), "const ")
