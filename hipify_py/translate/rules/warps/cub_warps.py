"""CUB's warp layer keeps its 32 lanes, however its names are reached."""

import re
from collections.abc import Iterator

from hipify_py.semantics.namespaces import CUB_CLASSES, Namespace
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Result, Unit, consequences
from hipify_py.translate.rewriting.edits import replace

_CUB_NAMES = CUB_CLASSES | {
    *("ShuffleUp", "ShuffleDown", "ShuffleIndex", "WarpMask", "LaneId", "WarpId"),
    *("LaneMaskLt", "LaneMaskLe", "LaneMaskGt", "LaneMaskGe"),
    *("WARP_SYNC", "WARP_ANY", "WARP_ALL", "WARP_BALLOT"),
}


def translate_cub_warps(unit: Unit) -> Iterator[Result]:
    uses = unit.find(_CUB_NAMES)
    if not uses or not (cub := Namespace(unit, "cub")).is_used:
        return
    for word in uses:
        start, row = cub.start_of(word), unit.tables.row(f"cub::{word.name}")
        if start is None or not row or not row.target.to:
            continue
        if unit.options.warp == "native":
            if unit.source.code.startswith("cub", start):
                yield replace((start, word.end), f"hipcub::{word.name}")
        elif token_before(unit.source, start).name != "::" or not _follows_scope(unit, start):
            yield replace((start, word.end), row.target.to)
            yield from consequences(row.target, word.name, start, row.library)


def _follows_scope(unit: Unit, start: int) -> bool:
    """True in `other::cub::Name`, and false in `::cub::Name`."""
    colons = token_before(unit.source, start)
    return bool(re.fullmatch(r"[\w>]", unit.source.code[max(colons.start - 1, 0)]))
