"""`warpSize` is a plain word, and projects declare it in ways that the tables cannot see."""

from collections.abc import Iterator

from hipify_py.semantics.index import index_of
from hipify_py.semantics.ownership import Ownership
from hipify_py.semantics.warps import has_warp_size_member, keeps_hardware_width
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Unit
from hipify_py.translate.rewriting.edits import Edit, keep, replace

_RUNS_ON_DEVICE = regex(r"__device__|__global__|DEVICE|\bthreadIdx\b")


def guard_own_warp_size(unit: Unit) -> Iterator[Edit]:
    """What this leaves open becomes `hipify::warp_size`, unless `Ownership` claims it."""
    source = unit.source
    uses = unit.find({"warpSize"})
    if not uses or keeps_hardware_width(unit):
        return
    scopes = Regions(scope for word in uses if (scope := _declared_scope(source, word)))
    inherited = has_warp_size_member(unit)
    ownership = Ownership(unit) if unit.macros_named("warp_size") else None
    for word in uses:
        if (
            token_before(source, word.start).name in (".", "->")
            or word.start in scopes
            or (inherited and _is_in_host_method(source, word))
        ):
            yield keep(word)
        elif ownership and not ownership.is_users(word):
            yield replace(word, "32")  # The project's macro would rewrite `hipify::warp_size`.


def _declared_scope(source: Source, word: Word) -> Span | None:
    """How far a declaration in a macro or a template's head reaches. Any other keeps its name."""
    found = index_of(source).at(word)
    if not found or found.kind == "using":
        return None
    if macro := source.macro_at(word.start):
        return Span(word.start, macro.body.end)
    return found.scope if found.kind == "template parameter" else Span(word.start, word.end)


def _is_in_host_method(source: Source, word: Word) -> bool:
    function = source.outline.function_at(word.start)
    return bool(
        function
        and "::" in function.name
        and not _RUNS_ON_DEVICE.search(source.code, *function.span)
    )
