"""The C++ support headers that translated code may include."""

import re
from collections.abc import Iterable
from functools import cache

from hipify_py.support.shield import shielded
from hipify_py.support.shipped import FOLDER, text_of, with_includes

DEFAULT_FOLDER = "hipify_support"


@cache
def header_names() -> frozenset[str]:
    return frozenset(path.name for path in FOLDER.glob("*.h"))


def headers_for(names: Iterable[str]) -> dict[str, bytes]:
    """The contents of these headers and of all the support headers that they include."""
    return {name: _guarded(name).encode() for name in with_includes(names)}


@cache
def _guarded(name: str) -> str:
    """One unit may meet several copies of a header, from outputs in different folders. Those are
    different files to `#pragma once`, so copies get an include guard in its place."""
    guard = "HIPIFY_SUPPORT_" + re.sub(r"\W", "_", name).upper()
    heading, _, body = text_of(name).rpartition("#pragma once\n")
    body = shielded(name, body)
    return f"{heading}#ifndef {guard}\n#define {guard}\n{body}\n#endif  // {guard}\n"
