"""Which function of one file is which of another: by name, then overload, then likeness."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hipify_py.semantics.inventory import Inventory, Item, inventory_of
from hipify_py.source.span import Span
from hipify_py.source.text import Source

_TERM = re.compile(r"\w+|[^\s\w(){};,]")
_PLATFORM_PREFIX = re.compile(r"^(?:cuda|cudnn|cu|hip|miopen)(?=[A-Zbfrs])")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_PLATFORM_PARTS = frozenset({"cuda", "hip", "rocm", "gpu"})
_SAME_BODY = 0.8  # From this likeness on, any other name is a rename.
_CLOSE_BODY = 0.6  # From this on it is, if the heads are as alike.
_SIMILAR_BODY = 0.45  # From this on, a name with most of the same words is.
_SHORT_BODY = 6  # Terms. Bodies that are shorter are alike by chance.


class Match(NamedTuple):
    """Two definitions of one function. One of them is None if only one file has it."""

    left: Item | None
    right: Item | None

    @property
    def is_rename(self) -> bool:
        return bool(self.left and self.right and self.left.name != self.right.name)


class _Profile(NamedTuple):
    item: Item
    owners: Counter[str]
    head: Counter[str]
    body: Counter[str]
    name: frozenset[str]
    role: tuple[bool, bool, bool]
    text: str


def match_functions(left: Source, right: Source) -> list[Match]:
    """Every function of both, in the order of `left`, and then those only in `right`."""
    first, second = inventory_of(left), inventory_of(right)
    return match_items(first, first.functions, second, second.functions)


def match_items(
    first: Inventory,
    left: Sequence[Item],
    second: Inventory,
    right: Sequence[Item],
    renames: bool = True,
) -> list[Match]:
    partners: dict[Item, Item] = {}
    by_name: dict[str, tuple[list[Item], list[Item]]] = {}
    for side, items in enumerate((left, right)):
        for item in items:
            by_name.setdefault(item.name, ([], []))[side].append(item)
    for ours, theirs in by_name.values():
        if len(ours) == len(theirs) == 1:
            partners[ours[0]] = theirs[0]
        elif ours and theirs:
            partners.update(_best(_profiles(first, ours), _profiles(second, theirs), _as_overloads))
    taken = set(partners.values())
    ours = [item for item in left if item not in partners]
    theirs = [item for item in right if item not in taken]
    if renames and ours and theirs:
        partners.update(_best(_profiles(first, ours), _profiles(second, theirs), _as_renamed))
    taken = set(partners.values())
    return [
        *(Match(item, partners.get(item)) for item in left),
        *(Match(None, item) for item in right if item not in taken),
    ]


def _profiles(inventory: Inventory, items: Iterable[Item]) -> list[_Profile]:
    source = inventory.source

    def terms(*spans: Span) -> Counter[str]:
        found = (term for span in spans for term in _TERM.findall(source.code, *span))
        plain = [_PLATFORM_PREFIX.sub("", term) for term in found]
        # Neighbours are counted too, so that `<int, float>` differs from `<float, int>`.
        return Counter([*plain, *map(" ".join, pairwise(plain))])

    profiles = []
    for item in items:
        head = Span(item.span.start, item.body.start or item.span.end)
        is_static = bool(re.search(r"\bstatic\b", head.of(source.code)))
        role = item.is_kernel, is_static, item.span.start in source.platform_branches.cuda_sides
        name = frozenset(part.lower() for part in _NAME_PART.findall(item.bare_name))
        text = "".join("".join(s.of(source.code) for s in (*item.owners, item.span)).split())
        profiles.append(
            _Profile(item, terms(*item.owners), terms(head), terms(item.body), name, role, text)
        )
    return profiles


def _best(
    left: list[_Profile], right: list[_Profile], score: Callable[[_Profile, _Profile], float]
) -> Iterator[tuple[Item, Item]]:
    """Identical texts pair at once, which keeps long runs of overloads cheap; then the best
    scores pair first, and among equals the earliest."""
    twins: dict[str, list[int]] = {}
    for j, profile in enumerate(right):
        twins.setdefault(profile.text, []).append(j)
    pairs = {i: twins[a.text].pop(0) for i, a in enumerate(left) if twins.get(a.text)}
    taken = set(pairs.values())
    ranked = sorted(
        (-score(a, b), i, j)
        for i, a in enumerate(left)
        if i not in pairs
        for j, b in enumerate(right)
        if j not in taken
    )
    for negated, i, j in ranked:
        if negated < 0 and i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return ((left[i].item, right[j].item) for i, j in pairs.items())


def _likeness(a: Counter[str], b: Counter[str]) -> float:
    total = a.total() + b.total()
    return 2 * (a & b).total() / total if total else 1.0


def _as_overloads(a: _Profile, b: _Profile) -> float:
    head = 8 * _likeness(a.owners, b.owners) + 4 * _likeness(a.head, b.head)
    return 1 + head + _likeness(a.body, b.body) + 4 * (a.role[2] == b.role[2])


def _as_renamed(a: _Profile, b: _Profile) -> float:
    if a.item.is_kernel != b.item.is_kernel or a.role[2] or b.role[2]:
        return 0
    body, head = _likeness(a.body, b.body), _likeness(a.head, b.head)
    ours, theirs = a.name - _PLATFORM_PARTS, b.name - _PLATFORM_PARTS
    shared = len(ours & theirs) / max(len(ours | theirs), 1)
    same_scope = a.item.name.rpartition("::")[0] == b.item.name.rpartition("::")[0]
    is_long = a.body.total() >= 2 * _SHORT_BODY
    is_rename = (
        (shared == 1 and (same_scope or not (a.item.owners or b.item.owners)))
        or (shared >= 0.5 and body >= _SIMILAR_BODY)
        or (body >= _CLOSE_BODY and head >= _CLOSE_BODY and same_scope and is_long)
        or (body >= _SAME_BODY and (is_long or head >= 0.5))
    )
    return (2 * shared + body + head + same_scope + 2 * (a.role == b.role)) * is_rename
