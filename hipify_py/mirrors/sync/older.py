"""Merging into a mirror that an earlier release wrote, and so words some lines otherwise."""

import re
from collections.abc import Collection, Sequence

from hipify_py import support
from hipify_py.project.output import lines_of
from hipify_py.source.text import Source
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import token_after, tokenize_text

_SUPPORT_NAME = re.compile(r"\bhipify::(\w+)|\b((?:hipify|HIPIFY)_\w+)")
_CAST_END = re.compile(r"\s*\*\s*\)")
_PLAIN_PARAMETER = re.compile(r"\b(?!hipDeviceptr_t)\w+\s*\*[\w\s]*?(\w+)\s*[,)]")
_PASSED_WHOLE = re.compile(r"\((?:hipDeviceptr_t|(?:const )?void)\**\)&?[\w.>-]+(?=\s*[,)])")


def headers_used_by(lines: Sequence[str], headers: Collection[str]) -> set[str]:
    """Those of these support headers that have a name which the lines use."""
    names = {match[1] or match[2] for line in lines for match in _SUPPORT_NAME.finditer(line)}
    return {
        header
        for header in (headers if names else ())
        for data in support.headers_for([header]).values()
        if not names.isdisjoint(re.findall(r"\w+", data.decode()))
    }


def lines_with_integer_addresses(
    merged: Source, mirror: Source, addresses: frozenset[str]
) -> list[str]:
    """The new lines that do more with a device pointer than pass it to HIP, if the mirror declares
    its own as pointers."""
    declares_pointers = "hipify_deviceptr_t" not in mirror.words and any(
        token_after(mirror, word.end).name != ")" and not _CAST_END.match(mirror.code, word.end)
        for word in mirror.find({"hipDeviceptr_t"})
    )
    added = set(added_lines(mirror, merged.text)) if declares_pointers else set()
    found = []
    for start, line in zip(merged.line_starts, lines_of(merged.text), strict=False):
        if line in added:
            words = set(texts(tokenize_text(_PASSED_WHOLE.sub("", line))))
            function = merged.outline.function_at(start + len(line.rstrip()) - 1)
            head = function.parameters.of(merged.code) if function else ""
            others = set(_PLAIN_PARAMETER.findall(head))  # These only share a name with one.
            if "hipify_deviceptr_t" in words or words & addresses - others:
                found.append(line.strip())
    return found


def added_lines(mirror: Source, text: str) -> list[str]:
    present = {line.strip() for line in lines_of(mirror.text)}
    return [line for line in lines_of(text) if line.strip() not in present]
