"""The C++ support headers that translated code may include."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

DEFAULT_FOLDER = "hipify_support"
_SHIPPED = Path(__file__).parent / "include"
_SIBLING_INCLUDE = re.compile(r'^\s*#\s*include "([^"/]+)"', re.MULTILINE)


@cache
def header_names() -> frozenset[str]:
    return frozenset(path.name for path in _SHIPPED.glob("*.h"))


def headers_for(names: Iterable[str]) -> dict[str, bytes]:
    """The contents of these headers and of all the support headers that they include."""
    found: dict[str, bytes] = {}
    pending = list(names)
    while pending:
        name = pending.pop()
        if name not in found:
            found[name] = _guarded(name).encode()
            pending += _SIBLING_INCLUDE.findall(found[name].decode())
    return dict(sorted(found.items()))


def _guarded(name: str) -> str:
    """One unit may meet several copies of a header, from outputs in different folders. Those are
    different files to `#pragma once`, so copies get an include guard in its place."""
    guard = "HIPIFY_SUPPORT_" + re.sub(r"\W", "_", name).upper()
    heading, _, body = (_SHIPPED / name).read_text("utf-8").rpartition("#pragma once\n")
    return f"{heading}#ifndef {guard}\n#define {guard}\n{body}\n#endif  // {guard}\n"
