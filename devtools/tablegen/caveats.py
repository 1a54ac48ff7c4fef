"""ROCm names that compile but do not do what their CUDA namesakes do."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

import yaml

from devtools.tablegen.declarations import Declaration

_NOT_ON_AMD = re.compile(
    r"cuda.only|This (?:API|attribute) is (?:currently )?not (?:supported|implemented)"
    r"|Currently (?:it is )?not supported(?: on AMD|\W*$)",
    re.IGNORECASE,
)


@cache
def _listed() -> dict[str, str]:
    groups = yaml.safe_load(Path(__file__).with_name("caveats.yaml").read_text())
    return {name: group["warning"] for group in groups for name in group["names"].split()}


def caveat(rocm: Declaration) -> str:
    """A warning for the rows that lead to this name, or nothing."""
    if rocm.name in _listed():
        return _listed()[rocm.name].format(name=rocm.name)
    if _NOT_ON_AMD.search(re.sub(r"[\s*]+", " ", rocm.comment)):
        return f"ROCm's header says that {rocm.name} does not work on AMD GPUs. Do not rely on it."
    return ""
