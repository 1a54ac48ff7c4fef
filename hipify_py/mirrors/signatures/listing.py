"""Signatures and their changes as text, Markdown, JSON fields and findings."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from hipify_py.findings import Finding
from hipify_py.mirrors.results import place_of
from hipify_py.mirrors.signatures.history import Change
from hipify_py.reporting import count, printable
from hipify_py.semantics.signatures.reading import Signature

_FOLLOWED = {True: "followed", False: "did not follow", None: "none"}


def _path(signature: Signature) -> str:
    return signature.inventory.source.path


def _line(signature: Signature) -> int:
    return place_of(signature.inventory, signature.item).line


def signature_fields(signature: Signature) -> dict[str, object]:
    return {
        "path": _path(signature),
        "line": _line(signature),
        "symbol": signature.item.name,
        "kernel": signature.item.is_kernel,
        "signature": signature.text,
    }


def change_fields(change: Change) -> dict[str, object]:
    return {
        "path": _path(change.signature),
        "symbol": change.signature.item.name,
        "change": change.kind,
        "old": change.old and change.old.text,
        "new": change.new and change.new.text,
        "mirror_followed": change.mirror,
        "header_followed": change.header,
    }


def _before_and_after(change: Change) -> list[str]:
    return [f"{sign} {each.text}" for sign, each in (("-", change.old), ("+", change.new)) if each]


def change_finding(change: Change) -> Finding:
    signature = change.signature
    behind = [name for name in ("mirror", "header") if getattr(change, name) is False]
    message = f"{signature.item.label} was {change.kind}"
    message += (
        f", and the {' and the '.join(behind)} did not follow. Make the same change there."
        if behind
        else "."
    )
    return Finding(
        code="signature-not-followed" if behind else "signature-changed",
        severity="error" if behind else "note",
        path=_path(signature),
        line=_line(signature) if change.new else 1,
        message="\n".join((message, *_before_and_after(change))),
        symbol=signature.item.name,
    )


def listing_text(signatures: Sequence[Signature]) -> Iterator[str]:
    """Without line numbers, so that two listings differ only where signatures do."""
    for path, group in groupby(signatures, _path):
        yield printable(path)
        yield from (f"  {printable(signature.text)}" for signature in group)


def changes_text(changes: Sequence[Change], revision: str) -> Iterator[str]:
    for path, group in groupby(changes, lambda change: _path(change.signature)):
        yield printable(path)
        for change in group:
            followers = f"mirror: {_FOLLOWED[change.mirror]}; header: {_FOLLOWED[change.header]}"
            yield printable(f"  {change.kind} {change.signature.item.name} ({followers})")
            yield from (f"    {printable(line)}" for line in _before_and_after(change))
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


def listing_markdown(signatures: Sequence[Signature]) -> Iterator[str]:
    yield from ("## Kernel signatures", "")
    rows = [(_code(_path(signature)), _code(signature.text)) for signature in signatures]
    yield from _table(("File", "Signature"), rows) if rows else ["There are none."]


def changes_markdown(changes: Sequence[Change], revision: str) -> Iterator[str]:
    yield from ("## Kernel signature changes", "", _summary(changes, _code(revision)))
    marks = {**_FOLLOWED, False: "**did not follow**"}
    rows = [
        (
            _code(_path(change.signature)),
            change.kind,
            "<br>".join(map(_code, _before_and_after(change))),
            marks[change.mirror],
            marks[change.header],
        )
        for change in changes
    ]
    if rows:
        yield from ("", *_table(("File", "Change", "Signature", "Mirror", "Header"), rows))
