"""Signatures and their changes as text and as Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hipify_py.reporting import count, printable


class Listed(NamedTuple):
    path: str
    text: str


class Change(NamedTuple):
    path: str
    name: str
    kind: str
    lines: Sequence[str]  # The signature before and after, as in a diff.
    mirror: bool | None  # Whether it followed; None if there is none.
    header: bool | None


_FOLLOWED = {True: "followed", False: "did not follow", None: "none"}


def listing_text(signatures: Sequence[Listed]) -> Iterator[str]:
    """Without line numbers, so that two listings differ only where signatures do."""
    for path, group in groupby(signatures, lambda signature: signature.path):
        yield printable(path)
        yield from (f"  {printable(signature.text)}" for signature in group)


def changes_text(changes: Sequence[Change], revision: str) -> Iterator[str]:
    for path, group in groupby(changes, lambda change: change.path):
        yield printable(path)
        for change in group:
            followers = f"mirror: {_FOLLOWED[change.mirror]}; header: {_FOLLOWED[change.header]}"
            yield printable(f"  {change.kind} {change.name} ({followers})")
            yield from (f"    {printable(line)}" for line in change.lines)
    yield _summary(changes, printable(revision))


def _summary(changes: Sequence[Change], revision: str) -> str:
    if not changes:
        return f"No signature changed since {revision}."
    behind = sum(False in (change.mirror, change.header) for change in changes)
    return f"{count(len(changes), 'signature change')} since {revision}; {behind} not followed."


def _code(text: str) -> str:
    """A code span that no text can break out of, also in a table."""
    text = printable(text).replace("\\|", "\\ |").replace("|", "\\|")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{text}{padding}{fence}"


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    for row in (titles, ["---"] * len(titles), *rows):
        yield f"| {' | '.join(row)} |"


def listing_markdown(signatures: Sequence[Listed]) -> Iterator[str]:
    yield from ("## Kernel signatures", "")
    rows = [(_code(signature.path), _code(signature.text)) for signature in signatures]
    yield from _table(("File", "Signature"), rows) if rows else ["There are none."]


def changes_markdown(changes: Sequence[Change], revision: str) -> Iterator[str]:
    yield from ("## Kernel signature changes", "", _summary(changes, _code(revision)))
    marks = {**_FOLLOWED, False: "**did not follow**"}
    rows = [
        (
            _code(change.path),
            change.kind,
            "<br>".join(map(_code, change.lines)),
            marks[change.mirror],
            marks[change.header],
        )
        for change in changes
    ]
    if rows:
        yield from ("", *_table(("File", "Change", "Signature", "Mirror", "Header"), rows))
