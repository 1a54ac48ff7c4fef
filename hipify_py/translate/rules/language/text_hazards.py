"""Faults in the text itself, which hide code from the translator or from the compiler."""

import re
from collections.abc import Iterator

from hipify_py.codes import all_codes
from hipify_py.errors import did_you_mean
from hipify_py.source.encoding import DOUBLE_BYTE
from hipify_py.source.markers import VERBS
from hipify_py.translate.contract import Report, Result, Unit


def report_text_hazards(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if source.comments:
        last = source.comments[-1].of(source.text)
        if last.startswith("/*") and not last[2:].endswith("*/"):
            message = "This comment is never closed, so nothing after it is translated. Close it."
            yield Report(source.comments[-1].start, "error", "unclosed-comment", message)
    if source.encoding.codec in DOUBLE_BYTE:
        yield from _hidden_backslashes(unit)
    if unit.facts and unit.facts.failure:
        message = (
            f"{unit.facts.failure} on this file, so names that it declares through macros may be "
            "taken for CUDA's. Look for very deep nesting, or a macro that expands without end."
        )
        yield Report(0, "warning", "parser-failed", message)
    yield from _marker_faults(unit)


def _hidden_backslashes(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for match in re.finditer(r"[^\0-\x7f](?=\r?\n|\")", source.text):
        if match[0].encode(source.encoding.codec).endswith(b"\\"):
            message = (
                f"In this file's encoding, {match[0]} ends in the byte of a backslash, and hipcc "
                "reads it as one. Save the file as UTF-8."
            )
            yield Report(match.start(), "warning", "encoding-hazard", message)


def _marker_faults(unit: Unit) -> Iterator[Report]:
    for marker in unit.source.markers.all:
        if marker.verb not in VERBS:
            hint = did_you_mean(marker.verb, VERBS) or f" The markers are {', '.join(VERBS)}."
            message = f"'{marker.verb}' is not a marker, so this comment has no effect.{hint}"
            yield Report(marker.comment.start, "warning", "unknown-marker", message)
        for code in marker.codes:
            if code not in all_codes() and not any(_has_code(r, code) for r in unit.earlier):
                message = f"'{code}' is not a finding code.{did_you_mean(code, all_codes())}"
                yield Report(marker.comment.start, "warning", "unknown-marker", message)


def _has_code(result: Result, code: str) -> bool:
    return isinstance(result, Report) and result.code == code
