"""CUDA aligns its 32-byte vectors to 16 bytes and HIP to 32, which would move the members of
structs. They become plain structs: a typedef's alignment would be lost in templates."""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import WIDE
from hipify_py.semantics.declared import declarations
from hipify_py.semantics.free_functions import free_functions
from hipify_py.semantics.warps import is_written_for_hip
from hipify_py.semantics.wide_vectors import why_wide_vectors_stay
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert, replace

_MAKERS = frozenset(f"make_{name}" for name in WIDE)
_NAMES = WIDE | _MAKERS
_RANDOM = frozenset(f"curand_{kind}4_double" for kind in ("uniform", "normal", "log_normal"))
_HEADER = "wide_vectors.h"


def align_wide_vectors(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if source.path.endswith(".c"):
        yield from _report_c(unit)
    words = unit.find(_NAMES | _RANDOM)
    if not words or is_written_for_hip(unit):
        return
    files = (source, *unit.headers)
    own = {found.name for file in files for found in declarations(file, WIDE)}
    words = [w for w in words if w.name.removeprefix("make_") not in own and _is_cudas(unit, w)]
    if words and (reason := why_wide_vectors_stay(unit)):
        message = (
            f"{words[0].name} stays HIP's, because {reason}. HIP aligns it to 32 bytes, not 16. "
            "Check the layout of structs that hold it, and pointers that are cast to it."
        )
        yield Report(words[0].start, "warning", "vector-type", message)
        return
    for word in words:
        yield from _translate(unit, word)


def _report_c(unit: Unit) -> Iterator[Report]:
    for file in (unit.source, *unit.headers):
        if names := sorted(file.words & WIDE):
            message = (
                f"{file.path} names {names[0]}, which becomes a C++ type so as to keep its "
                "alignment. Compile this file as C++."
            )
            yield Report(0, "error", "vector-type", message)
            return


def _is_cudas(unit: Unit, word: Word) -> bool:
    before = token_before(unit.source, word.start)
    if before.name == "::":
        scope = token_before(unit.source, before.start)
        return scope.end != before.start or not re.fullmatch(r"\w+|>", scope.name)
    return before.name not in (".", "#", "##") and token_after(unit.source, word.end).name != "##"


def _translate(unit: Unit, word: Word) -> Iterator[Result]:
    source = unit.source
    call = source.brackets.call_after(word.end)
    if word.name in _RANDOM:
        if not call:
            return
        whole = Span(word.start, call.close + 1)
        yield replace(whole, "hipify::as_double4(", whole, ")")
    elif word.name in _MAKERS and call and len(call.arguments) != 4 and _has_own(unit, word.name):
        return
    else:
        yield insert(word.start, "hipify::")
    yield Need(word.start, _HEADER, support=True)


def _has_own(unit: Unit, maker: str) -> bool:
    """Projects add makers that take one value, or a shorter vector."""
    files = (unit.source, *unit.headers)
    return any(any(free_functions(file, {maker})) for file in files if maker in file.words)
