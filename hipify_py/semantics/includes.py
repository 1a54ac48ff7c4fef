"""Which of a file's includes name CUDA's headers, or HIP's."""

from hipify_py.mapping import Row
from hipify_py.semantics.context import Context
from hipify_py.source.directives import Include
from hipify_py.source.text import Source

RUNTIME = "hip/hip_runtime.h"
_CUDA_RUNTIMES = frozenset({"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h"})


def header_row(context: Context, includer: Source, include: Include) -> Row | None:
    row = context.tables.header(include.header)
    return row if row and not context.project_header(includer, include) else None


def is_hip_already(source: Source) -> bool:
    """Such a file has HIP's meaning. libclang is given CUDA's names, and would misread it."""
    always = {e.header for e in source.includes if e.directive.start not in source.conditional}
    return RUNTIME in always and always.isdisjoint(_CUDA_RUNTIMES)
