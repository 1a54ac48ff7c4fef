"""The parts of cooperative groups that AMD GPUs lack."""

from collections.abc import Iterator

from hipify_py.semantics.namespaces import Namespace, declares
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Unit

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


def report_missing_groups(unit: Unit) -> Iterator[Report]:
    source = unit.source
    uses = unit.find(_MISSING_FROM_GROUPS.keys() | _CLUSTER_MEMBERS)
    if not uses or not (groups := Namespace(unit, "cooperative_groups")).is_used:
        return
    lines = set()
    for word in uses:
        if word.name in _CLUSTER_MEMBERS:
            called = token_after(source, word.end).name == "("
            member = called and token_before(source, word.start).name == "."
            wanted = member and not any(declares(s, word.name) for s in (source, *unit.headers))
        else:
            wanted = groups.start_of(word) is not None
        if wanted and (line := source.line_start(word.start)) not in lines:
            lines.add(line)
            reason = _MISSING_FROM_GROUPS.get(word.name, _NO_CLUSTERS)
            message = f"{word.name} cannot be translated. {reason}"
            yield Report(word.start, "error", "unsupported-api", message)
