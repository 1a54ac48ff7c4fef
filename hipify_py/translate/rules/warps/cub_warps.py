"""What the tables cannot say about cooperative groups, WMMA and CUB's warp layer: their names are
mostly reached through an alias or a using-directive."""

import re
from collections.abc import Iterator

from hipify_py.semantics.declared import declarations
from hipify_py.source.scan import Word
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit, consequences
from hipify_py.translate.rewriting.edits import replace

_NO_CLUSTERS = (
    "AMD GPUs have no thread block clusters. Exchange the data through global memory, and "
    "synchronise the grid or split the kernel in two."
)
_NO_MULTI_GRID = (
    "Groups that span devices are gone from CUDA 13 too. Launch a kernel on each device, and order "
    "them with events."
)
_MISSING_FROM_GROUPS = {
    **dict.fromkeys(("this_cluster", "cluster_group"), _NO_CLUSTERS),
    **dict.fromkeys(("this_multi_grid", "multi_grid_group"), _NO_MULTI_GRID),
    "details": "It is private to CUDA. Use only the documented interface of cooperative groups.",
}
_CLUSTER_MEMBERS = frozenset({"cluster_index", "cluster_rank", "dim_clusters", "num_clusters"})
_CUB_CLASSES = frozenset(
    {"WarpReduce", "WarpScan", "WarpLoad", "WarpStore", "WarpExchange", "WarpMergeSort"}
)
_CUB_NAMES = _CUB_CLASSES | {
    *("ShuffleUp", "ShuffleDown", "ShuffleIndex", "WarpMask", "LaneId", "WarpId"),
    *("LaneMaskLt", "LaneMaskLe", "LaneMaskGt", "LaneMaskGe"),
    *("WARP_SYNC", "WARP_ANY", "WARP_ALL", "WARP_BALLOT"),
}


@once_per_source
def _declares(source: Source, name: str) -> bool:
    return bool(declarations(source, {name}))


class _Namespace:
    """The ways in which a file and its headers reach one of CUDA's namespaces."""

    def __init__(self, unit: Unit, name: str) -> None:
        self._unit = unit
        self._sources = (unit.source, *unit.headers)
        code = "\n".join(source.code for source in self._sources if name in source.words)
        self.is_used = bool(code)
        self._spellings = {
            name,
            *re.findall(rf"namespace(?<!\wnamespace)\s+(\w+)\s*=\s*(?:::)?{name}\s*;", code),
        }
        opened = re.findall(
            r"using(?<!\wusing)\s+namespace\s+(?:::)?(\w+)\s*;", code + unit.source.code
        )
        self._is_open = not self._spellings.isdisjoint(opened)

    def start_of(self, word: Word) -> int | None:
        """Where the name starts, with its qualifier, if it belongs to this namespace."""
        source = self._unit.source
        before = token_before(source, word.start)
        if before.name == "::":
            qualifier = token_before(source, before.start)
            return qualifier.start if qualifier.name in self._spellings else None
        if not self._is_open or before.name in (".", "->") or self._is_projects(word):
            return None
        return word.start

    def _is_projects(self, word: Word) -> bool:
        if word.name in _CUB_CLASSES:
            # `typedef WarpScan<int> WarpScan` is usual, so only a definition counts.
            own = re.compile(rf"\b(?:class|struct)\s+{word.name}\b")
            return token_after(self._unit.source, word.end).name != "<" or any(
                own.search(source.code)
                or any(f.name.split("::")[-1] == word.name for f in source.outline.functions)
                for source in self._sources
                if word.name in source.words
            )
        return word.name == "details" or any(_declares(s, word.name) for s in self._sources)


def report_missing_groups(unit: Unit) -> Iterator[Report]:
    source = unit.source
    uses = unit.find(_MISSING_FROM_GROUPS.keys() | _CLUSTER_MEMBERS)
    if not uses or not (groups := _Namespace(unit, "cooperative_groups")).is_used:
        return
    lines = set()
    for word in uses:
        if word.name in _CLUSTER_MEMBERS:
            called = token_after(source, word.end).name == "("
            member = called and token_before(source, word.start).name == "."
            wanted = member and not any(_declares(s, word.name) for s in (source, *unit.headers))
        else:
            wanted = groups.start_of(word) is not None
        if wanted and (line := source.line_start(word.start)) not in lines:
            lines.add(line)
            reason = _MISSING_FROM_GROUPS.get(word.name, _NO_CLUSTERS)
            message = f"{word.name} cannot be translated. {reason}"
            yield Report(word.start, "error", "unsupported-api", message)


def report_portable_wmma(unit: Unit) -> Iterator[Report]:
    uses = unit.find({"mma_sync", "bmma_sync"})
    if uses and any("nvcuda" in source.words for source in (unit.source, *unit.headers)):
        yield Report(
            uses[0].start,
            "warning",
            "behaviour-differs",
            "On AMD, WMMA runs as ordinary arithmetic and does not use the matrix cores, so it is "
            "far slower, and sums may round differently. For speed, call hipBLASLt or port the "
            "kernel to rocWMMA.",
        )


def translate_cub_warps(unit: Unit) -> Iterator[Result]:
    uses = unit.find(_CUB_NAMES)
    if not uses or not (cub := _Namespace(unit, "cub")).is_used:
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
