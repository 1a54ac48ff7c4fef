"""Which of a file's includes name CUDA's headers."""

from hipify_py.mapping import Row
from hipify_py.semantics.context import Context
from hipify_py.source.directives import Include
from hipify_py.source.text import Source


def header_row(context: Context, includer: Source, include: Include) -> Row | None:
    row = context.tables.header(include.header)
    return row if row and not context.project_header(includer, include) else None


RUNTIME = "hip/hip_runtime.h"
