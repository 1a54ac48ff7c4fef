"""How one signature differs from another."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hipify_py.semantics.signatures.reading import Parameter, Signature, Type, Words
from hipify_py.source.patterns import regex
from hipify_py.source.token_lists import spelled

Spellings = Callable[[str], Iterable[str]]  # What a name may be called on the other side.

_NAME_OR_SYMBOL = regex(r"(?:[\w$-]*::)*[\w$-]+|\S")
_GLOBAL_SCOPE = regex(r"(?<![\w>])::|(?<=\bconst)::")
_PLATFORM = regex(r"CUDA|HIP|ROCM")
# A header that must not include the toolkit's spells out what its handles point to.
_HANDLES = {
    "CUstream_st *": "cudaStream_t",
    "CUstream": "cudaStream_t",
    "CUevent_st *": "cudaEvent_t",
    "CUevent": "cudaEvent_t",
    "cublasContext *": "cublasHandle_t",
    "cudnnContext *": "cudnnHandle_t",
    "ihipStream_t *": "hipStream_t",
    "ihipEvent_t *": "hipEvent_t",
}
_HANDLE = regex(
    rf"\b(?:struct )?(?:\w+::)*(?P<name>{'|'.join(map(re.escape, _HANDLES))})"
    r"(?P<const>const)?(?!\w)"
)


class Difference(NamedTuple):
    text: str  # About the odd one.
    offset: int
    is_about_types: bool = False


def _as_written(name: str) -> Iterable[str]:
    return (name,)


def _joined(words: Words) -> str:
    return " ".join(words).replace(" :: ", "::").replace(":: ", "::")


def _with_handles(canonical: str) -> str:
    def handle(match: re.Match[str]) -> str:
        return f"{match['const'] or ''} {_HANDLES[match['name']]} "

    return _HANDLE.sub(handle, canonical)


class Comparison:
    """Between two platforms, give `spellings`. With `declaration`, one side is a prototype, which
    may leave out what only a definition needs."""

    def __init__(self, spellings: Spellings = _as_written, declaration: bool = False) -> None:
        self._spellings = spellings
        self._declaration = declaration

    def same_type(self, a: Type, b: Type) -> bool:
        if a.words == b.words or self._same_text(_joined(a.words), _joined(b.words)):
            return True
        if not a.canonical or not b.canonical:
            return False
        return self._same_text(_with_handles(a.canonical), _with_handles(b.canonical))

    def _same_text(self, a: str, b: str) -> bool:
        if a == b:
            return True
        ours, theirs = (
            _NAME_OR_SYMBOL.findall(
                _GLOBAL_SCOPE.sub(" ", text.replace("(anonymous namespace)::", ""))
            )
            for text in (a, b)
        )
        return len(ours) == len(theirs) and all(map(self._same_name, ours, theirs))

    def _same_name(self, a: str, b: str) -> bool:
        """One may be more fully qualified: what a missing header declares has no known scope."""
        return a == b or any(
            f"::{longer}".endswith(f"::{shorter}")
            for x, y in ((a, b), (b, a))
            for spelling in self._names(x)
            for longer, shorter in ((spelling, y), (y, spelling))
        )

    def _names(self, qualified: str) -> Iterator[str]:
        yield from self._spellings(qualified)
        first, colons, rest = qualified.partition("::")
        if colons:
            yield from (f"{spelling}::{rest}" for spelling in self._spellings(first))
            last = rest.rpartition("::")[2]
            yield from (spelling for spelling in self._spellings(last) if spelling != last)

    def differences(self, reference: Signature, odd: Signature) -> list[Difference]:
        at = odd.item.name_start
        found = list(self._parameters(reference.parameters, odd.parameters, "parameter", at))
        if not self.same_type(reference.result, odd.result):
            ours, theirs = spelled(reference.result.words), spelled(odd.result.words)
            found.append(Difference(f"the result is `{theirs}`, not `{ours}`", at, True))
        if reference.template is not None and odd.template is not None:
            found += self._parameters(reference.template, odd.template, "template parameter", at)
        elif reference.template != odd.template:
            found.append(Difference(f"it is {'not ' * (odd.template is None)}a template", at))
        if not self._same_text(spelled(reference.specialisation), spelled(odd.specialisation)):
            ours, theirs = spelled(reference.specialisation), spelled(odd.specialisation)
            found.append(Difference(f"it is specialised for `{theirs}`, not `{ours}`", at, True))
        for ours_, theirs_ in self._keywords(reference, odd):
            if text := keyword_change(ours_, theirs_):
                found.append(Difference(text, at))
        return found

    def _keywords(self, a: Signature, b: Signature) -> Iterator[tuple[Words, Words]]:
        yield tuple(a.qualifiers), tuple(b.qualifiers)
        macros = [tuple(_PLATFORM.sub("GPU", word) for word in each.macros) for each in (a, b)]
        if sorted(macros[0]) != sorted(macros[1]) and a.spaces != b.spaces:
            return  # One side spells out what the other has a macro for.
        if self._declaration:
            yield tuple(a.spaces & {"__global__"}), tuple(b.spaces & {"__global__"})
            return
        yield tuple(a.spaces), tuple(b.spaces)
        yield macros[0], macros[1]
        yield ('extern "C"',) * a.has_c_linkage, ('extern "C"',) * b.has_c_linkage
        if not self._same_text(spelled(a.attributes), spelled(b.attributes)):
            yield (spelled(a.attributes),), (spelled(b.attributes),)

    def _parameters(
        self, ours: Sequence[Parameter], theirs: Sequence[Parameter], noun: str, at: int
    ) -> Iterator[Difference]:
        if len(ours) != len(theirs):
            yield self._count(ours, theirs, noun, at)
            return
        for number, (a, b) in enumerate(zip(ours, theirs, strict=True), 1):
            if self.same_type(a.type, b.type):
                continue
            if a.text == b.text:
                text = f"in {noun} {number}, `{b.text}`, the template parameter has another place"
                yield Difference(text, b.offset, True)
            else:
                yield Difference(f"{noun} {number} is `{b.text}`, not `{a.text}`", b.offset, True)

    def _count(
        self, ours: Sequence[Parameter], theirs: Sequence[Parameter], noun: str, at: int
    ) -> Difference:
        def key(parameter: Parameter) -> object:
            same = [p for p in ours if self.same_type(p.type, parameter.type)]
            named = [p for p in same if p.name == parameter.name]
            is_unique = len(same) == 1
            return ours.index((named or same)[0]) if named or is_unique else parameter.text

        matcher = SequenceMatcher(None, list(map(key, ours)), list(map(key, theirs)), False)
        changes = [change[1:] for change in matcher.get_opcodes() if change[0] != "equal"]
        lacking = [p for i1, i2, _, _ in changes for p in ours[i1:i2]]
        extra = [p for _, _, j1, j2 in changes for p in theirs[j1:j2]]
        verb = "is" if len(theirs) == 1 else "are"
        text = f"there {verb} {len(theirs)} {noun}{'s' * (len(theirs) != 1)}, not {len(ours)}"
        details = [
            f"{label} {', '.join(f'`{p.text}`' for p in group)}"
            for label, group in (("without", lacking), ("with", extra))
            if group
        ]
        return Difference(f"{text} ({'; '.join(details)})", extra[0].offset if extra else at)


def keyword_change(ours: Iterable[str], theirs: Iterable[str]) -> str:
    lacking, extra = {*ours} - {*theirs, ""}, {*theirs} - {*ours, ""}
    parts = [
        f"it {verb} `{' '.join(sorted(words))}`"
        for verb, words in (("lacks", lacking), ("has", extra))
        if words
    ]
    return " and ".join(parts)


def listed_names(parameters: Sequence[Parameter]) -> str:
    *others, last = (f"`{parameter.name}`" for parameter in parameters)
    return f"{', '.join(others)} and {last}"


def swapped(reference: Signature, odd: Signature) -> list[Parameter]:
    """The parameters of `odd` that have traded places, going by their names."""
    if len(reference.parameters) != len(odd.parameters):
        return []
    pairs = [
        (a, b)
        for a, b in zip(reference.parameters, odd.parameters, strict=True)
        if a.name != b.name
    ]
    ours, theirs = {a.name for a, _ in pairs} - {""}, {b.name for _, b in pairs} - {""}
    moved = [b for a, b in pairs if b.name in ours and a.name in theirs]
    return moved if len(moved) > 1 else []
