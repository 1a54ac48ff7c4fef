"""Which names may stand for a type, or hold a value of it. This only narrows down what is worth
asking libclang: it knows no scopes, and errs towards too many."""

from collections.abc import Sequence
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Piece
from hipify_py.source.text import Source, once_per_source

DEVICE_POINTERS = frozenset({"CUdeviceptr", "CUdeviceptr_v2"})
_WORD = regex(r"[A-Za-z_]\w*")
_ALIASING = regex(r"\b(?:typedef|using)\b[^;{}]*\Z")
_ONE_NAME = regex(
    r"[\s*&]*+(?:\)|(\w++)\s*+(?:=\s*\w+\s*|\[\w*\]\s*)?(?:[;)]|,\s*[\w:]++[\s*&]++\w))"
)
_DEDUCING = ("auto", "decltype")
_LOOK_BACK = 200


class Carriers(NamedTuple):
    types: frozenset[str]  # The types asked about, and the project's aliases that mention them.
    declared: frozenset[str]  # Variables, members and functions declared with one of those.
    deduced: frozenset[str]  # Those declared with `auto` from any of these.

    @property
    def values(self) -> frozenset[str]:
        return self.declared | self.deduced


def carriers_of(context: Context, types: frozenset[str]) -> Carriers:
    files = (context.source, *context.headers)
    if all(file.words.isdisjoint(types) for file in files):
        return Carriers(frozenset(), frozenset(), frozenset())
    types = types.union(aliases_of(files, types))
    declared = {name for file in files for name in _declared_with(file, types & file.words)}
    known = {*types, *declared}
    for file in reversed(files):
        for piece, words in _deductions(file) if not file.words.isdisjoint(known) else ():
            if not known.isdisjoint(words):
                found = index_of(file).declared_by(piece)
                known.update(each.name for each in found if each.type.startswith(_DEDUCING))
    return Carriers(types, frozenset(declared) - types, frozenset(known) - types - declared)


def aliases_of(files: Sequence[Source], types: frozenset[str]) -> dict[str, str]:
    """Each typedef or one-word macro that leads to one of the types, with what it stands for."""
    found: dict[str, str] = {}
    wanted = types
    while wanted:
        more = {n: text for f in files for n, text in _aliases_in(f, wanted & f.words).items()}
        wanted = frozenset(more.keys() - found.keys() - types)
        found.update((name, more[name]) for name in sorted(wanted))
    return found


@once_per_source
def _aliases_in(source: Source, types: frozenset[str]) -> dict[str, str]:
    found = {}
    for word in source.find(types) if types else ():
        if (macro := source.macro_at(word.start)) and macro.code == word.name:
            found[macro.name] = word.name
        elif _follows_aliasing(source.code, word.start):
            for each in _with_type(source, source.outline.piece_at(word.start), types):
                if each.kind == "alias":
                    found[each.name] = each.type + each.indirection
    return found


def _follows_aliasing(code: str, offset: int) -> bool:
    floor = max(offset - _LOOK_BACK, 0)
    return bool(_ALIASING.search(code, max(floor, code.rfind(";", floor, offset)), offset))


def _with_type(source: Source, piece: Piece | None, types: frozenset[str]) -> list[Declaration]:
    found = index_of(source).declared_by(piece) if piece else []
    return [each for each in found if not types.isdisjoint(_WORD.findall(each.type))]


@once_per_source
def _declared_with(source: Source, types: frozenset[str]) -> list[str]:
    names: list[str] = []
    pieces = set()
    for word in source.find(types) if types else ():
        if match := _ONE_NAME.match(source.code, word.end):  # Nearly all, and they need no parse.
            names += filter(None, match.groups())
        else:
            pieces.add(source.outline.piece_at(word.start))
    return names + [each.name for piece in pieces for each in _with_type(source, piece, types)]


@once_per_source
def _deductions(source: Source) -> list[tuple[Piece, list[str]]]:
    words = () if source.words.isdisjoint(_DEDUCING) else source.find(_DEDUCING)
    pieces = dict.fromkeys(source.outline.piece_at(word.start) for word in words)
    return [(piece, _WORD.findall(source.code, *piece.span)) for piece in pieces if piece]
