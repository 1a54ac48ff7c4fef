"""What clang refuses in device code, and only the author can put right."""

from collections.abc import Iterator, Sequence

from hipify_py.semantics.clang import Complaint
from hipify_py.semantics.device_regions import device_regions
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Report, Unit

_NO_CONSTRUCTOR = "initialization is not supported for __shared__ variables"
_SHARED_WITH_CONSTRUCTOR = regex(
    r"[^;<*]{0,80}\b(?:cute|cutlass)::uint128_t\s+\w+\s*(?:;|\[\s*[^\]\s])"
)
_ADVICE = {
    _NO_CONSTRUCTOR: (
        "nvcc skips the constructor of a __shared__ variable, and clang refuses a type whose "
        "constructor does anything. Give the type an empty default constructor and no default "
        "member values, or declare aligned bytes and cast them."
    ),
    "cannot jump from switch statement to this case label": (
        "This label skips the initialisation of a variable, which clang refuses. Put braces around "
        "the statements of the case that declares it."
    ),
}
_TEXTURE, _SURFACE = "cudaTextureObject_t", "cudaSurfaceObject_t"
_NAMES_SURFACE = regex(rf"{_SURFACE}[\s*&]+(\w+)")
_MIXED = (
    "This takes a surface object for a texture object, or the reverse. CUDA has one integer type "
    "for both, and HIP has two types. Declare the handle as the kind that it is created as."
)
_CLASS = regex(r"(?:struct|class)\s+(?:\w+\s*\([^()]*\)\s*)?(\w+)[^;{()]*\{")
_DECLARES_IN_CASE = regex(
    r"case\b[^;{}]*?:(?:[^;{}]*;)*?\s*(?!else\b|case\b|default\b)(?:\w+[\s*&]+)+\w+\s*=[^{}]*?"
    r"\b(?:case|default)\b"
)


def doubtful_places(unit: Unit) -> list[Span]:
    source, found = unit.source, []
    for word in unit.find({"__shared__"}):
        declared = words_in(source.code[word.end : source.code.find(";", word.end)])
        if any(declared & _constructed(file) for file in (source, *unit.headers)):
            found.append(Span(word.start, word.end))
    if "case" in source.words and (device := Regions(device_regions(unit).bodies)):
        labels = (word.start for word in source.find(("case",)) if word.start in device)
        found += (Span(at, at + 1) for at in labels if _DECLARES_IN_CASE.match(source.code, at))
    return found + _mixed_handles(unit)


def _mixed_handles(unit: Unit) -> list[Span]:
    """Where surfaces are used in sight of textures. CUDA has one type for both."""
    files = (unit.source, *unit.headers)
    if not any(_SURFACE in f.words for f in files) or not any(_TEXTURE in f.words for f in files):
        return []
    names = {match[1] for file in files for match in file.matches(_NAMES_SURFACE, (_SURFACE,))}
    return [Span(*word[:2]) for word in unit.find(names)]


@once_per_source
def _constructed(source: Source) -> frozenset[str]:
    """The classes that may have a constructor, or values for their members."""
    found = set()
    for match in source.matches(_CLASS, ("struct", "class")):
        body = source.code[match.end() : source.brackets.partner(match.end() - 1) or 0]
        if "=" in body or "{" in body or match[1] in body:
            found.add(match[1])
    return frozenset(found)


def of_carried_types(unit: Unit) -> Iterator[Report]:
    """clang is not shown the headers of a carried CUTLASS."""
    for word in unit.find({"__shared__"}) if unit.copy else ():
        if _SHARED_WITH_CONSTRUCTOR.match(unit.source.code, word.end):
            yield Report(word.start, "error", "not-rewritten", _ADVICE[_NO_CONSTRUCTOR])


def report(complaints: Sequence[Complaint]) -> Iterator[Report]:
    yield from dict.fromkeys(
        Report(each.offset, "error", "not-rewritten", advice)
        for each in complaints
        if (advice := _advice(each))
    )


def _advice(complaint: Complaint) -> str | None:
    if any(
        "__Texture *" in m and "__Surface *" in m for m in (complaint.message, *complaint.notes)
    ):
        return _MIXED
    return _ADVICE.get(complaint.message.rstrip("."))
