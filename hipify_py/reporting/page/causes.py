"""Findings grouped by code, and within a code by the advice that they share."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from hipify_py.codes import all_codes
from hipify_py.findings import Finding

SEVERITIES = ("error", "warning", "note")
# A message that opens with the name or the header that it is about.
_SUBJECT = re.compile(
    r"(?:PTX `(?=[^`]+`))?(?P<name>(?<=`)[^`]+|\S+?)`?(?: cannot be translated\.|:) (?P<advice>.+)"
    r"|(?P<word>(?![A-Z][a-z]*\s)\w[\w:]*) (?P<predicate>(?:is CUDA's|has no|looks|stays)\b.+)",
    re.DOTALL,
)


@dataclass
class Cause:
    """Findings that one decision settles."""

    advice: str
    findings: list[Finding] = field(default_factory=list)
    subjects: Counter[str] = field(default_factory=Counter)

    @property
    def by_file(self) -> dict[str, list[int]]:
        lines: dict[str, set[int]] = {}
        for finding in self.findings:
            lines.setdefault(finding.path, set()).add(finding.line)
        return {path: sorted(numbers) for path, numbers in lines.items()}


@dataclass
class Group:
    severity: str
    code: str
    meaning: str
    next_step: str
    causes: list[Cause]

    @property
    def findings(self) -> list[Finding]:
        return [finding for cause in self.causes for finding in cause.findings]


def group_findings(findings: Iterable[Finding]) -> list[Group]:
    """The gravest first, and then the most frequent."""
    by_code: dict[tuple[str, str], dict[str, Cause]] = {}
    for finding in findings:
        subject, advice = split_message(finding.message)
        causes = by_code.setdefault((finding.severity, finding.code), {})
        cause = causes.setdefault(advice, Cause(advice))
        cause.findings.append(finding)
        cause.subjects.update(filter(None, [subject]))
    groups = []
    for (severity, code), causes in by_code.items():
        meaning, next_step = all_codes().get(code, ("", ""))  # A user's table may add codes.
        ordered = sorted(causes.values(), key=lambda cause: (-len(cause.findings), cause.advice))
        groups.append(Group(severity, code, meaning, next_step, ordered))
    return sorted(groups, key=lambda g: (SEVERITIES.index(g.severity), -len(g.findings), g.code))


def split_message(message: str) -> tuple[str, str]:
    """The name that a message is about, if it opens with one, and the rest."""
    match = _SUBJECT.fullmatch(message)
    if not match:
        return "", message
    if match["name"]:
        return match["name"], match["advice"]
    return match["word"], f"It {match['predicate']}"
