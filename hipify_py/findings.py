"""What every command reports."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, Protocol, TypeVar

Severity = Literal["error", "warning", "note"]

# These mean that a file was not processed at all, which is worse than a fault inside it.
FAILURE_CODES = frozenset({"unreadable-file", "unwritable-file", "git-failed", "internal-error"})

_LISTED_WHOLE = 1000  # Findings in one file, above which its list is capped.
_LISTED_OF_A_KIND = 100


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing to look at. Lines and columns count from 1 and refer to the input."""

    code: str
    severity: Severity
    path: str
    line: int = 1
    column: int = 1
    message: str
    symbol: str | None = None


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(set(findings), key=lambda f: (f.path, f.line, f.column, f.code, f.message))


def exit_status(findings: Iterable[Finding]) -> int:
    errors = {finding.code for finding in findings if finding.severity == "error"}
    return 2 if errors & FAILURE_CODES else int(bool(errors))


class _OfAKind(Protocol):
    @property
    def code(self) -> str: ...
    @property
    def severity(self) -> Severity: ...


_Item = TypeVar("_Item", bound=_OfAKind)


def capped_in_file(items: Sequence[_Item], as_finding: Callable[[_Item], Finding]) -> list[Finding]:
    """The findings for one file's items, which come in reading order. Each code and severity is
    capped apart, so that no kind hides another and the exit status stays."""
    if len(items) <= _LISTED_WHOLE:
        return in_reading_order(map(as_finding, items))
    kinds: dict[tuple[str, Severity], list[_Item]] = {}
    for item in items:
        kinds.setdefault((item.code, item.severity), []).append(item)
    findings: list[Finding] = []
    for kind in kinds.values():
        findings += map(as_finding, kind[:_LISTED_OF_A_KIND])
        if len(kind) > _LISTED_OF_A_KIND:
            first = as_finding(kind[_LISTED_OF_A_KIND])
            message = (
                f"From here on, {len(kind) - _LISTED_OF_A_KIND} more of this file's {first.code} "
                "findings are left out. Deal with those above, and run again."
            )
            findings.append(replace(first, code="findings-left-out", message=message))
    return in_reading_order(findings)


def capped(findings: Iterable[Finding]) -> list[Finding]:
    """In reading order, with each file's list capped."""
    files = groupby(in_reading_order(findings), key=lambda finding: finding.path)
    return [kept for _, each in files for kept in capped_in_file(list(each), lambda f: f)]
