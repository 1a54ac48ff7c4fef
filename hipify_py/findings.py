"""What every command reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note"]

# These mean that a file was not processed at all, which is worse than a fault inside it.
FAILURE_CODES = frozenset({"unreadable-file", "unwritable-file", "internal-error"})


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
