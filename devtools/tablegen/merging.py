"""The types that CUDA tells apart and ROCm does not."""

from collections import defaultdict

from devtools.tablegen.declarations import Declarations
from devtools.tablegen.releases import Releases
from hipify_py.mapping import Tables

_HEAD = """\
# Written by `python -m devtools.tablegen tables`. Do not edit.
# Types that become one. Each has what it stands for in ROCm, and then in CUDA.
version: 1
library: runtime
merged:
"""


def merged_types(cuda: Declarations, releases: Releases) -> dict[str, list[str]]:
    """Those of any release, with the oldest one's meanings."""
    found = (_merged(cuda, hip, tables) for hip, tables in reversed(releases))
    return {name: pair for each in found for name, pair in each.items()}


def _merged(cuda: Declarations, hip: Declarations, tables: Tables) -> dict[str, list[str]]:
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for name, ours in cuda.items():
        row = tables.row(name)
        # Vectors are left out: a rule chooses what they become.
        if ours.kind == "type" and ours.type and row and row.target.to and row.library != "device":
            theirs = hip.get(row.target.to)
            meaning = str(theirs.type.canonical()) if theirs and theirs.type else row.target.to
            groups[meaning][name] = str(ours.type.canonical())
    return {
        name: [meaning, own]
        for meaning, group in groups.items()
        if len(set(group.values())) > 1 and "(" not in meaning
        for name, own in group.items()
    }


def merged_table(cuda: Declarations, releases: Releases) -> str:
    rows = sorted(merged_types(cuda, releases).items())
    return _HEAD + "".join(f'  {name}: ["{theirs}", "{ours}"]\n' for name, (theirs, ours) in rows)
