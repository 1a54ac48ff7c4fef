"""Code of one side may use a name whose declaration the other side removed, renamed or hid."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hipify_py.merge.arrangement import Hold
from hipify_py.merge.parts import Part
from hipify_py.merge.splitting import in_one_spelling, split_cpp
from hipify_py.merge.units import Unit, Words, flat, lexemes, words_of
from hipify_py.source.token_lists import closing, is_name, split, template_closing, text_at
from hipify_py.source.tokens import Token

_NOT_TYPES = frozenset({"return", "delete", "else", "case", "goto", "throw", "new", "asm", "using"})
_AFTER_NAME = frozenset({"=", ";", ",", "[", "(", "{", ":", ""})
_LONGEST = 2000  # Tokens. Only tables of data are longer.


class _Use(NamedTuple):
    """What the names of one unit mean where it stands."""

    free: frozenset[str]  # Not declared in the file before it.
    local: frozenset[str]  # Declared in its function.
    repeated: frozenset[str]  # Declared by it, and before it in the same block.


class _Scopes:
    def __init__(self) -> None:
        self._file: set[str] = set()
        self._blocks: list[set[str]] = []
        self._local: Counter[str] = Counter()

    def read(self, unit: Unit, words: Words, is_local: bool, also: Words = ()) -> _Use:
        """`also` is the other side of a conflict, whose declarations may be taken instead."""
        if unit.kind == "open" and is_local:
            self._blocks.append(set())
        is_head = len(self._blocks) == 1 and unit.kind == "open"
        if unit.name and "::" not in unit.name and (is_head or not is_local):
            self._file.add(unit.name)
        declared = frozenset[str]()
        repeated = declared
        if self._blocks and unit.kind in ("open", "statement"):
            declared = _declared(words, is_head) | _declared(also, is_head)
            repeated = declared & self._blocks[-1]
            self._local.update(declared - repeated)
            self._blocks[-1] |= declared
        used = _used(words) - {unit.bare_name} if unit.name else _used(words)
        local = frozenset(name for name in used if self._local.get(name))
        if unit.kind == "close" and self._blocks:
            self._local.subtract(self._blocks.pop())
        return _Use(used - local - self._file, local, repeated)

    def read_all(self, unit: Unit) -> Iterator[tuple[Unit, _Use]]:
        if unit.children:
            self.leave_function()
        for each in flat([unit]):
            if not each.is_soft:
                yield each, self.read(each, each.words, bool(unit.children))

    def declare(self, name: str) -> None:
        self._file.add(name)

    def leave_function(self) -> None:
        self._blocks, self._local = [], Counter()


def hold_broken_uses(parts: Sequence[Part], own: Sequence[Unit], new: Sequence[Unit]) -> None:
    uses: dict[Unit, _Use] = {}
    # A name that a version uses without declaring it may have moved to a header.
    outside: list[set[str]] = []
    for version in own, new:
        scopes = _Scopes()
        found = dict(pair for unit in version for pair in scopes.read_all(unit))
        uses |= found
        outside.append({name for use in found.values() for name in use.free})
    removed = {p.unit.name: p.slot for p in parts if p.slot.is_removed and p.slot is p.item}
    for part, sources, use in _merged_uses(parts):
        for name, reason in _faults(use, sources, uses, outside):
            if part.slot.hold:
                break
            culprit = removed.get(name) if name in use.free else None
            if culprit:
                reason = f"`{name}` is gone there, and code of this file still uses it."
            Hold("conflict", reason, name).take([culprit or part.slot])


def _merged_uses(parts: Sequence[Part]) -> Iterator[tuple[Part, list[Unit | None], _Use]]:
    """Each unit of code that is written, with its units in the edited copy and the new version."""
    scopes = _Scopes()
    item = None
    for part in parts:
        slot = part.slot
        if part.item is not item:
            item = part.item
            scopes.leave_function()
        is_conflict = bool(slot.hold and slot.hold.kind == "conflict")
        if part.unit.is_soft or not (part.place.is_written or (is_conflict and slot.is_added)):
            continue
        if part.unit.children:
            for each, use in scopes.read_all(part.unit):
                yield part, [each, None] if slot.own else [None, each], use
            continue
        unit, words = part.unit, part.unit.words
        if slot.is_changed and not slot.hold:
            words = in_one_spelling(words_of(lexemes(part.head)))
            unit = next(flat(split_cpp(part.head + part.brace))) if unit.name else unit
        also = slot.new.words if slot.new and is_conflict else ()
        if slot.new and is_conflict and slot.new.name:
            scopes.declare(slot.new.name)
        yield part, [slot.own, slot.new], scopes.read(unit, words, slot is not item, also)


def _faults(
    use: _Use, sources: Iterable[Unit | None], uses: dict[Unit, _Use], outside: list[set[str]]
) -> Iterator[tuple[str, str]]:
    known = [(unit, uses[unit], side) for side, unit in enumerate(sources) if unit and unit in uses]
    if any(use == each for _, each, _ in known):
        return
    for name in sorted(use.free | use.local):
        earlier = [(each, side) for unit, each, side in known if name in _used(unit.words)]
        if not earlier:
            continue
        if name in use.repeated and not any(name in each.repeated for each, _ in earlier):
            yield name, f"Both sides declare `{name}`."
        elif name in use.local and not any(name in each.local for each, _ in earlier):
            yield name, f"The other side's `{name}` would hide the one that is meant here."
        elif name in use.free and not any(
            name in each.free or name in outside[1 - side] for each, side in earlier
        ):
            yield name, f"After the merge, `{name}` would not be declared here."


@lru_cache(maxsize=1 << 16)
def _used(words: Words) -> frozenset[str]:
    pairs = pairwise(("", *words))
    return frozenset(word for before, word in pairs if is_name(word) and before not in (".", "->"))


@lru_cache(maxsize=1 << 16)
def _declared(words: Words, is_head: bool) -> frozenset[str]:
    """The variables of a statement, a loop's head or a function's parameters."""
    tokens = [Token(word, 2 * at) for at, word in enumerate(words[:_LONGEST])]
    lists = [at for at, word in enumerate(words[:_LONGEST]) if word == "("]
    if is_head:
        inner = (tokens[at + 1 : closing(tokens, at)] for at in lists)
        parameters = (each for listed in inner for each in split(listed, "declarations"))
        return frozenset(filter(None, map(_first_variable, parameters)))
    if words[:2] == ("for", "("):
        tokens = tokens[2 : words.index(";") if ";" in words else -1]
    if not (first := _first_variable(tokens)):
        return frozenset()
    others = (next((t.text for t in each if is_name(t.text)), "") for each in split(tokens)[1:])
    return frozenset((first, *others))


def _first_variable(tokens: Sequence[Token]) -> str:
    names, at = 0, 0
    while text := text_at(tokens, at):
        if text == "<" and (end := template_closing(tokens, at)):
            at = end
        elif is_name(text) and text not in _NOT_TYPES:
            names += text_at(tokens, at - 1) != "::"
        elif text not in ("::", "*", "&", "&&"):
            break
        at += 1
    name = text_at(tokens, at - 1)
    is_declared = names > 1 and is_name(name) and text_at(tokens, at - 2) != "::"
    return name if is_declared and text_at(tokens, at) in _AFTER_NAME else ""
