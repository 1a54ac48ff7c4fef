"""The enumerations whose members have other values in ROCm."""

from devtools.tablegen.c_types import CType
from devtools.tablegen.declarations import Declarations
from devtools.tablegen.releases import Releases
from hipify_py.mapping import Tables

_HEAD = """\
# Written by `python -m devtools.tablegen tables`. Do not edit.
# A number of one of these types means something else after translation.
version: 1
library: runtime
renumbered:
"""


def renumbered_types(cuda: Declarations, releases: Releases) -> list[str]:
    return sorted({name for hip, tables in releases for name in _renumbered(cuda, hip, tables)})


def _renumbered(cuda: Declarations, hip: Declarations, tables: Tables) -> list[str]:
    enumerations = set()
    for name, declaration in cuda.items():
        row = tables.row(name)
        other = hip.get(row.target.to or "") if row else None
        if other and declaration.kind == "constant" and declaration.type:
            values = {declaration.value, other.value}
            if len(values) == 2 and None not in values:
                enumerations.add(declaration.type)
    types = (
        name
        for name, each in cuda.items()
        if each.kind == "type" and _meaning(each.type) in enumerations
    )
    return sorted(name for name in types if (row := tables.row(name)) and row.target.to)


def _meaning(type_: CType | None) -> CType | None:
    return _meaning(type_.inner) if type_ and type_.kind == "typedef" else type_


def renumbered_table(cuda: Declarations, releases: Releases) -> str:
    return _HEAD + "".join(f"  - {name}\n" for name in renumbered_types(cuda, releases))
