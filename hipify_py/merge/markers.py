"""Conflict markers, as git writes them."""

import re
from typing import NamedTuple

from hipify_py.findings import Finding
from hipify_py.source.scan import scan

_MARKER = r"(?m)^(<{7}|\|{7}|={7}|>{7})(?: [^\r\n]*)?\r?$"
_ALL_BUT_OWN = r"(?ms)^<{7} [^\n]*\n|^\|{7} .*?^>{7} [^\n]*\n"


class Sides(NamedTuple):
    """Each is whole lines."""

    own: str
    old: str
    new: str


def with_markers(sides: Sides, path: str, origin: str, newline: str) -> str:
    heads = f"<<<<<<< {path}", f"||||||| {origin}, as it was", "======="
    ended = (text + newline * (text[-1:] not in ("", "\n")) for text in sides)
    listed = (head + newline + text for head, text in zip(heads, ended, strict=True))
    return f"{''.join(listed)}>>>>>>> {origin}{newline}"


def own_sides(text: str) -> str:
    """The text with each conflict that `with_markers` wrote decided for the edited copy."""
    return re.sub(_ALL_BUT_OWN, "", text)


def leftover_markers(text: str, path: str, is_cpp: bool = True) -> list[Finding]:
    """One finding for each conflict that is still marked, wholly or in part."""
    if not any(sign * 7 in text for sign in "<|=>"):
        return []
    message = (
        "A conflict marker is left here. Keep the lines that you want, and delete the rest "
        "with the markers."
    )
    markers = list(re.finditer(_MARKER, text))
    is_whole = re.search(r"<\|?=>", "".join(match[1][0] for match in markers))
    # Single such lines also adorn comments and the texts in scripts.
    code = text if is_whole or not markers or not is_cpp else scan(text).code
    findings = []
    line, done, previous = 1, 0, ">"
    for match in markers:
        sign = code[match.start()]
        if sign == " " or (sign == "=" and (is_whole or not is_cpp)):
            continue
        line, done = line + text.count("\n", done, match.start()), match.start()
        if previous == ">" or sign == "<":
            findings.append(
                Finding(
                    code="conflict-marker", severity="error", path=path, line=line, message=message
                )
            )
        previous = sign
    return findings
