"""Limits on input, far above real use. Within them no file takes long to translate."""

from array import array
from itertools import accumulate

from hipify_py.errors import HipifyError
from hipify_py.source.text import Source

MAX_BRACKET_DEPTH = 1000  # clang itself stops at 256.
MAX_CONDITIONAL_DEPTH = 100
_STEPS = bytes.maketrans(b"([{)]}", b"\1\1\1\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{)]}"))


def check_nesting(source: Source) -> None:
    # Alternative branches can each open a bracket that is closed once, so look again without them.
    if _is_too_deep(source.code) and _is_too_deep(source.brackets.balanced):
        raise _refusal(source, "brackets", MAX_BRACKET_DEPTH)
    steps = (d.keyword.startswith("if") - (d.keyword == "endif") for d in source.directives)
    if max(accumulate(steps), default=0) > MAX_CONDITIONAL_DEPTH:
        raise _refusal(source, "#if directives", MAX_CONDITIONAL_DEPTH)


def _is_too_deep(code: str) -> bool:
    steps = array("b", code.encode("ascii", "ignore").translate(_STEPS, _NOT_BRACKETS))
    return len(steps) > MAX_BRACKET_DEPTH and max(accumulate(steps)) > MAX_BRACKET_DEPTH


def _refusal(source: Source, what: str, limit: int) -> HipifyError:
    return HipifyError(
        f"{source.path}: has {what} nested, or left open, over the limit of {limit} deep"
    )
