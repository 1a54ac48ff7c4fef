"""Differences behind a name that both sides declare."""

from __future__ import annotations

import re

from devtools.tablegen.declarations import Declaration

_NOT_ON_AMD = re.compile(
    r"cuda.only|This (?:API|attribute) is (?:currently )?not (?:supported|implemented)"
    r"|Currently (?:it is )?not supported(?: on AMD|\W*$)",
    re.I,
)
_PADDING = re.compile(r"reserved|pad|unused|^_", re.I)


def caveat(cuda: Declaration, rocm: Declaration) -> str:
    """A warning for the row that renames `cuda` to `rocm`, or nothing."""
    if _NOT_ON_AMD.search(re.sub(r"[\s*]+", " ", rocm.comment)):
        return f"ROCm's header says that {rocm.name} does not work on AMD GPUs. Do not rely on it."
    return ""
