"""Findings as text for people, JSON and SARIF for programs, and annotations for GitHub."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from hipify_py.findings import Finding

FORMATS = ("text", "json", "sarif", "github")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


def render(findings: Sequence[Finding], format: str, extra: Mapping[str, Any] | None = None) -> str:
    """`extra` holds a command's own JSON fields."""
    if format == "json":
        return (
            json.dumps({"findings": [vars(f) for f in findings], **(extra or {})}, indent=2) + "\n"
        )
    if format == "sarif":
        from hipify_py.reporting.sarif import sarif_log

        return json.dumps(sarif_log(findings), indent=2) + "\n"
    as_line = _annotation if format == "github" else _text
    return "".join(f"{as_line(finding)}\n" for finding in findings)


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]) & 0xFF:02x}", text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tally(findings: Sequence[Finding]) -> str:
    counts: Counter[str] = Counter(finding.severity for finding in findings)
    parts = [count(counts[name], name) for name in ("error", "warning", "note") if counts[name]]
    return ", ".join(parts) or "no findings"


def _text(finding: Finding) -> str:
    first, *rest = finding.message.splitlines() or [""]
    place = f"{finding.path}:{finding.line}:{finding.column}"
    head = f"{place}: {finding.severity}: {first} [{finding.code}]"
    return "\n".join(map(printable, (head, *(f"  | {line}" for line in rest))))


def _annotation(finding: Finding) -> str:
    def data(text: str) -> str:
        return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))

    path = data(finding.path).replace(":", "%3A").replace(",", "%2C")
    level = "notice" if finding.severity == "note" else finding.severity
    place = f"file={path},line={finding.line},col={finding.column},title={finding.code}"
    return f"::{level} {place}::{data(finding.message)}"
