"""Which function or declaration of one file is which of another, wherever it stands."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from hipify_py.merge.alignment import Pair, Pairs, overlap, pair_up, unique_twins, unpaired
from hipify_py.merge.units import Unit

_LONG_BODY = 30  # Tokens. Shorter bodies are equal by chance.
_RENAMED = 0.65  # From this likeness on, a function of another name is the same one.
_OTHER_OVERLOAD = 0.5  # Below this, a namesake that is left over is another function.
_RIVALS = 20  # How many functions around its place one is compared with.
_PLATFORM = re.compile(r"cuda|hip|rocm|gpu|(?<=\.)cu(?=h)", re.IGNORECASE)


def pair_declarations(left: Sequence[Unit], right: Sequence[Unit]) -> Pairs:
    pairs: Pairs = {}
    for key in _as_written, _long_body:
        pairs.update(unique_twins(*unpaired(left, right, pairs), key))
    for key in _full_name, _bare_name:
        pairs.update(namesakes(*unpaired(left, right, pairs), key))
    pairs.update(unique_twins(*unpaired(left, right, pairs), _header))
    ours, theirs = ([u for u in side if u.children] for side in unpaired(left, right, pairs))
    pairs.update(_likest(ours, theirs, _RENAMED))
    return pair_up(left, right, known=pairs)


def pair_additions(left: Sequence[Unit], right: Sequence[Unit]) -> Pairs:
    """Of what each of two files added, that which is one thing."""
    pairs = dict(namesakes(left, right, _signature))
    pairs.update(unique_twins(*unpaired(left, right, pairs), _header))
    return pairs


def _conditions(unit: Unit) -> Hashable:
    return unit.branch and unit.branch.key


def _as_written(unit: Unit) -> Hashable:
    is_named = unit.name or unit.kind == "include"
    return (unit.key, unit.path, _conditions(unit)) if is_named else None


def _long_body(unit: Unit) -> Hashable:
    body = unit.words[len(unit.children[0].words) :] if unit.children else ()
    return body if len(body) >= _LONG_BODY else None


def _full_name(unit: Unit) -> Hashable:
    return (unit.kind, unit.qualified_name) if unit.name else None


def _bare_name(unit: Unit) -> Hashable:
    return unit.bare_name if unit.children and unit.name else None


def _signature(unit: Unit) -> Hashable:
    """Two overloads are two things, and so are two uses of a macro; two values of a name not."""
    head = unit.children[0].words if unit.children else unit.words
    is_call_like = unit.kind != "directive" and "(" in head and "=" not in head
    if not unit.name or unit.kind == "open":
        return None
    return unit.kind, unit.qualified_name, head * is_call_like


def _header(unit: Unit) -> Hashable:
    """`a/cuda_helper.h` and `b/hip_helper.h` are one include."""
    if unit.kind != "include":
        return None
    return _PLATFORM.sub("*", re.split(r'[/<"]', "".join(unit.words)[:-1])[-1])


def namesakes(
    left: Sequence[Unit], right: Sequence[Unit], key: Callable[[Unit], Hashable]
) -> Iterator[Pair]:
    groups: dict[Hashable, tuple[list[Unit], list[Unit]]] = defaultdict(lambda: ([], []))
    for side, units in enumerate((left, right)):
        for unit in units:
            groups[key(unit)][side].append(unit)
    groups.pop(None, None)
    for ours, theirs in groups.values():
        if len(ours) == len(theirs) == 1:
            yield ours[0], theirs[0]
        elif ours and theirs and ours[0].kind != "open":  # A namespace may be opened many times.
            yield from _likest(ours, theirs, _OTHER_OVERLOAD)


def _likest(left: Sequence[Unit], right: Sequence[Unit], least: float) -> Iterator[Pair]:
    """The best scores pair first, and among equals those that come in the same order."""
    ranked = []
    for i, unit in enumerate(left):
        place = i * len(right) // len(left)
        for j in range(max(place - _RIVALS, 0), min(place + _RIVALS + 1, len(right))):
            if (score := _score(unit, right[j])) >= least:
                same_branch = _conditions(unit) == _conditions(right[j])
                ranked.append((-score - same_branch / 2, abs(i - j), i, j))
    taken: set[Unit] = set()
    for *_, i, j in sorted(ranked):
        if left[i] not in taken and right[j] not in taken:
            taken |= {left[i], right[j]}
            yield left[i], right[j]


def _score(first: Unit, second: Unit) -> float:
    if not first.children or not second.children:
        return overlap(first.terms, second.terms)
    heads = first.children[0], second.children[0]
    is_same_head = heads[0].words == heads[1].words
    return is_same_head + (overlap(heads[0].terms, heads[1].terms) + 2 * _bodies(first, second)) / 3


def _bodies(first: Unit, second: Unit) -> float:
    return overlap(first.body_terms, second.body_terms)
