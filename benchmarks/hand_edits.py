"""Whether a merged mirror still has its hand edits. This shares no code with the merge."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

_TOKEN = re.compile(r"\w+|[^\w\s{}\\]")  # Braces come and go with the layout.
_OTHER_SIDES = re.compile(r"(?ms)^<{7} [^\n]*\n|^\|{7} .*?^>{7} [^\n]*\n")
_SHORTEST_DELETION = 4  # Tokens. Fewer come back by chance.


def _count(tokens: list[str], text: str) -> int:
    return len(re.findall(f"(?= {re.escape(' '.join(tokens))} )", text))


def lost_edits(old: str, new: str, mirror: str, merged: str, maintained: str) -> Iterator[str]:
    """A hand edit is a run of tokens in which `mirror` differs from the `old` translation. One that
    the maintainers dropped in their own next version, `maintained`, is no loss.

    An added run must be in `merged` as often as in both of those, with the token before it or the
    one after it. A deleted run must not be there more often, unless the `new` translation adds it.
    At conflict markers, only the mirror's side counts.
    """
    before, edited = _TOKEN.findall(old), _TOKEN.findall(mirror)
    texts = old, new, mirror, _OTHER_SIDES.sub("", merged), maintained
    old, new, mirror, merged, maintained = (f" {' '.join(_TOKEN.findall(t))} " for t in texts)

    def is_short_of(run: list[str]) -> bool:
        return _count(run, merged) < min(_count(run, mirror), _count(run, maintained))

    for tag, i, j, k, m in SequenceMatcher(None, before, edited, autojunk=False).get_opcodes():
        if tag in ("insert", "replace"):
            if is_short_of(edited[max(k - 1, 0) : m]) and is_short_of(edited[k : m + 1]):
                yield f"lost: {' '.join(edited[k:m])}"
        elif tag == "delete" and j - i >= _SHORTEST_DELETION:
            run = before[i:j]
            added = max(_count(run, new) - _count(run, old), 0)
            if _count(run, merged) > max(_count(run, mirror) + added, _count(run, maintained)):
                yield f"back: {' '.join(run)}"
