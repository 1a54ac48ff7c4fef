"""Functions that are for the device in the device pass alone.

nvcc checks the calls of each side in that side's pass. clang checks all calls in both.
"""

from collections.abc import Iterator

from hipify_py.semantics.function_heads import BOTH_PASSES, DEVICE, HOST, heads_of, spaces_in
from hipify_py.source.conditions import possible_branches
from hipify_py.source.directives import Chain, Macro
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.tokens import trimmed
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import insert

_ARCHITECTURE = "__CUDA_ARCH__"
_ONLY_WORDS = regex(r"[\w\s]+")
_REST_OF_HEAD = regex(r"[^;={}(\[]*(?:\(|\boperator\b)")
_FOR_VARIABLES = regex(r"\b(?:const|__constant__|__shared__)\b|[{;]")


def agree_between_passes(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if _ARCHITECTURE not in source.words:
        return
    device: list[Span] = []
    host: list[Span] = []
    for chain in source.chains:
        if unit.is_open(chain.start) and (sides := _sides(unit, chain)):
            device += sides[0]
            host += sides[1]
            yield from _bare_qualifiers(unit, chain, sides[0])
    if device and host:
        yield from _macros(unit, Regions(device), Regions(host))
        yield from _twin_functions(unit, Regions(device), Regions(host))


def _sides(unit: Unit, chain: Chain) -> tuple[list[Span], list[Span]] | None:
    """The branches that only the device pass compiles, and those that only the host pass does."""
    source = unit.source
    if not any(_ARCHITECTURE in b.directive.rest.of(source.code) for b in chain.branches):
        return None
    newest = unit.tables.conditions[_ARCHITECTURE].newest
    device, host = (
        possible_branches(source.code, chain, {_ARCHITECTURE: value}.get) for value in (newest, 0)
    )
    return [b.body for b in device if b not in host], [b.body for b in host if b not in device]


def _bare_qualifiers(unit: Unit, chain: Chain, device: list[Span]) -> Iterator[Result]:
    """A chain that holds only the first words of a function's head."""
    source = unit.source
    code = source.statements
    if not any(
        _ONLY_WORDS.fullmatch(code, *body) and DEVICE in spaces_in(unit, body.of(code))
        for body in device
    ):
        return
    rest = _REST_OF_HEAD.match(code, chain.end)
    if rest and BOTH_PASSES not in rest[0]:
        yield from _marked(trimmed(code, Span(*rest.span())).start, f"{BOTH_PASSES} ")


def _macros(unit: Unit, device: Regions, host: Regions) -> Iterator[Result]:
    for name, macros in unit.source.macros_by_name.items():
        on_device = [m for m in macros if m.directive.start in device]
        on_host = [m for m in macros if m.directive.start in host]
        is_qualifier = any(
            DEVICE in spaces_in(unit, m.code) and not _FOR_VARIABLES.search(m.code)
            for m in on_device
        )
        if is_qualifier and on_host and not _qualifies_variables(unit, name):
            for macro in (*on_device, *on_host):
                if not spaces_in(unit, macro.code) >= {HOST, DEVICE}:
                    yield from _marked(_end_of(unit, macro), f" {BOTH_PASSES}")


def _end_of(unit: Unit, macro: Macro) -> int:
    return trimmed(unit.source.code, macro.body).end


def _qualifies_variables(unit: Unit, name: str) -> bool:
    source = unit.source
    uses = (word for word in source.find((name,)) if not source.directive_at(word.start))
    return any(not _REST_OF_HEAD.match(source.statements, word.end) for word in uses)


def _twin_functions(unit: Unit, device: Regions, host: Regions) -> Iterator[Result]:
    """One definition for each pass. The host's may be a macro."""
    for name, heads in heads_of(unit.source).items():
        macros = unit.source.macros_by_name.get(name, ())
        has_macro = any(macro.directive.start in host for macro in macros)
        on_device = [h for h in heads if h.name.start in device]
        on_host = [h for h in heads if h.name.start in host]
        is_for_device = any(DEVICE in spaces_in(unit, head.lead) for head in on_device)
        # Twins that are for the device in both passes agree already.
        is_for_host = any(
            spaces_in(unit, head.lead) & {HOST, DEVICE} != {DEVICE} for head in on_host
        )
        if is_for_device and (is_for_host or has_macro):
            for head in (*on_device, *on_host):
                if not spaces_in(unit, head.lead) >= {HOST, DEVICE}:
                    yield from _marked(head.specifiers_start(), f"{BOTH_PASSES} ")


def _marked(offset: int, text: str) -> Iterator[Result]:
    yield insert(offset, text)
    yield Need(offset, "both_passes.h", support=True)
