"""Whether a merged mirror still has its hand edits. This shares no code with the merge."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|[^\w\s{}\\]")  # Braces come and go with the layout.
_OTHER_SIDES = re.compile(r"(?ms)^<{7} [^\n]*\n|^\|{7} .*?^>{7} [^\n]*\n")


def _count(run: list[str], tokens: list[str]) -> int:
    return sum(tokens[at : at + len(run)] == run for at, t in enumerate(tokens) if t == run[0])


def _differences(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(i, j, k, m) for tag, i, j, k, m in opcodes if tag != "equal"]


class Texts(NamedTuple):
    source: str  # The CUDA file that the mirror was at,
    old: str  # its translation,
    new: str  # and that of the next version.
    mirror: str
    merged: str
    maintained: str  # The maintainers' own next mirror.


def lost_edits(texts: Texts) -> Iterator[str]:
    """A hand edit is a run of tokens in which the mirror differs from the old translation. It is
    none to lack an include or a repair of the translator's,
    and no loss if the maintainers dropped it too.

    An added run is lost if the merged file has it less often than both mirrors, and is short of one
    of its tokens by more than the source removed. A deleted run is back if the reverse holds. At
    conflict markers, only the mirror's side counts.
    """
    texts = texts._replace(merged=_OTHER_SIDES.sub("", texts.merged))
    source, before, after, edited, result, theirs = map(_TOKEN.findall, texts)
    written, was, own, got, kept = map(Counter, (source, before, edited, result, theirs))
    upstream = _differences(before, after)
    removed = Counter(token for i, j, _, _ in upstream for token in before[i:j])
    brought = Counter(token for _, _, k, m in upstream for token in after[k:m])
    too_few, too_many = ((own - removed) & kept) - got, got - ((own + brought) | kept)
    for i, j, k, m in _differences(before, edited) if too_few or too_many else ():
        added, deleted = edited[k:m], before[i:j]
        if any("hipify" in token for token in deleted) or (not added and "include" in deleted):
            continue
        if any(too_few[token] and own[token] > was[token] for token in added):
            around = edited[max(k - 1, 0) : m], edited[k : m + 1]
            if all(_count(r, result) < min(_count(r, edited), _count(r, theirs)) for r in around):
                yield f"lost: {' '.join(added)}"
        elif not added and any(too_many[t] and own[t] < min(was[t], written[t]) for t in deleted):
            around = before[max(i - 1, 0) : j], before[i : j + 1]
            if all(_count(r, result) > max(_count(r, edited), _count(r, theirs)) for r in around):
                yield f"back: {' '.join(deleted)}"
