"""Writing the casts between the integer and the pointer."""

from hipify_py.semantics.arguments import binds_tightly
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit, replace

INTEGER = "hipify_deviceptr_t"
POINTER = "hipDeviceptr_t"
HEADER = "device_pointer.h"


def cast(source: Source, value: Span, to: str) -> list[Edit]:
    """Nothing for a zero, which suits both, or for a value that has the cast."""
    code = value.of(source.code)
    if code in ("", "0", "{}") or code.startswith(f"({to})"):
        return []
    if code.startswith("{"):
        return [replace(value, f"({to}){INTEGER}", value)]
    if binds_tightly(code.removeprefix("&")) and not source.macro_at(value.start):
        return [replace(value, f"({to})", value)]
    return [replace(value, f"({to})(", value, ")")]
