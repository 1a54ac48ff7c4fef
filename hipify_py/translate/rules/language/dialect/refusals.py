"""What clang refuses in device code, and only the author can put right."""

import re
from collections.abc import Iterator, Sequence

from hipify_py.semantics.clang import Complaint
from hipify_py.semantics.device_regions import device_regions
from hipify_py.source.scan import words_in
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Report, Unit

_ADVICE = {
    "initialization is not supported for __shared__ variables": (
        "nvcc skips the constructor of a __shared__ variable, and clang refuses a type whose "
        "constructor does anything. Give the type an empty default constructor and no default "
        "member values, or declare aligned bytes and cast them."
    ),
    "cannot jump from switch statement to this case label": (
        "This label skips the initialisation of a variable, which clang refuses. Put braces around "
        "the statements of the case that declares it."
    ),
}
_CLASS = re.compile(r"(?:struct|class)\s+(?:\w+\s*\([^()]*\)\s*)?(\w+)[^;{()]*\{")
_DECLARES_IN_CASE = re.compile(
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
    return found


@once_per_source
def _constructed(source: Source) -> frozenset[str]:
    """The classes that may have a constructor, or values for their members."""
    found = set()
    for match in source.matches(_CLASS, ("struct", "class")):
        body = source.code[match.end() : source.brackets.partner(match.end() - 1) or 0]
        if "=" in body or "{" in body or match[1] in body:
            found.add(match[1])
    return frozenset(found)


def report(complaints: Sequence[Complaint]) -> Iterator[Report]:
    for offset, message in dict.fromkeys((each.offset, each.message) for each in complaints):
        if advice := _ADVICE.get(message.rstrip(".")):
            yield Report(offset, "error", "not-rewritten", advice)
