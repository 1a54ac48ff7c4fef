"""Conflict markers, as git writes them."""

import re

from hipify_py.findings import Finding

# A row of `=` alone is also how people underline a heading in a comment, so it does not count.
_MARKER = r"(?m)^(<{7}|\|{7}|>{7})(?: [^\r\n]*)?\r?$"


def marked(own: str, old: str, new: str, *, path: str, origin: str, newline: str) -> str:
    """Each of the three texts is whole lines."""
    heads = f"<<<<<<< {path}", f"||||||| {origin}, as it was", "======="
    ended = (text + newline * (text[-1:] not in ("", "\n")) for text in (own, old, new))
    sides = (head + newline + text for head, text in zip(heads, ended, strict=True))
    return f"{''.join(sides)}>>>>>>> {origin}{newline}"


def leftover_markers(text: str, path: str) -> list[Finding]:
    """One finding for each conflict that is still marked, wholly or in part."""
    if not any(sign * 7 in text for sign in "<|>"):
        return []
    message = (
        "A conflict marker is left here. Keep the lines that you want, and delete the rest "
        "with the markers."
    )
    findings = []
    line, done, previous = 1, 0, ">"
    for match in re.finditer(_MARKER, text):
        line, done = line + text.count("\n", done, match.start()), match.start()
        if previous == ">" or match[1][0] == "<":
            findings.append(
                Finding(
                    code="conflict-marker", severity="error", path=path, line=line, message=message
                )
            )
        previous = match[1][0]
    return findings
