"""`cublasSetStream` also drops the caller's workspace, which hipBLAS would go on using."""

from collections.abc import Iterator

from hipify_py.semantics.cuda_names import table_uses
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_SET_STREAM = frozenset({"cublasSetStream", "cublasSetStream_v2"})
_SET_WORKSPACE = "cublasSetWorkspace"
_IN_C = (
    "cublasSetStream drops the workspace that cublasSetWorkspace gave, and hipBLAS goes on using "
    "it. On ROCm 7, call hipblasSetWorkspace(handle, NULL, 0) first."
)


def reset_blas_workspace(unit: Unit) -> Iterator[Result]:
    if unit.source.words.isdisjoint(_SET_STREAM):
        return
    # A handle may come from any file.
    in_sight = any(_SET_WORKSPACE in file.code for file in (unit.source, *unit.headers))
    if not in_sight and not unit.surroundings.mentions(_SET_WORKSPACE):
        return
    for word, row in table_uses(unit):
        if word.name not in _SET_STREAM or row.target.to != "hipblasSetStream":
            continue
        if unit.source.path.endswith(".c"):
            yield Report(word.start, "warning", "behaviour-differs", _IN_C)
        else:
            yield replace(word, "hipify::hipblasSetStream")
            yield Need(word.start, "blas_handle.h", True, "cublas")
