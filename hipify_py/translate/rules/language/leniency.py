"""What nvcc accepts, and clang for HIP rejects or reads in another way."""

import re
from collections.abc import Iterator

from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after, token_before, trimmed
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert, replace

_REGISTER = regex(r"register\b(?=\s*\w)(?![^;=]*\b(?:asm|__asm__|__asm)\b)")
_UNSIZED = regex(r"[^;,=]*\[\s*\][^;,]*;")  # The usual form, which needs no parse.
# With these the toolkit marks its own declarations, which projects copy.
_NVCC_MARKS = frozenset({"__device_builtin__", "__cudart_builtin__"})
_BUILT_IN_INDEX = regex(
    r"extern\s+(?:(?:const|__device__)\s+)*(?:dim3|uint3)\s+(?:const\s+)?"
    r"(?:(?:threadIdx|blockIdx|blockDim|gridDim)[\s,]*)+;"
)
_PRAGMA = regex(r"#\s*pragma\s+([\w ()]+)")
_COMMA_AT_THE_END = regex(r",\s*+>")
_NEAR = 100
_POINTER_AHEAD = regex(r"[\w\s:]{0,200}+(?:\(\s*)?[*&\[]")
_UNROLL = regex(r"#\s*pragma\s+(?:no)?unroll\b(?P<count>.*)")
_NO_LOOP = regex(r"\s*(?:[{}]|(?!for\b|while\b|do\b)[a-z_]\w*\b(?!\s*\()|(?:if|switch)\b)")


def tighten_for_clang(unit: Unit) -> Iterator[Result]:
    for word in unit.find(_NVCC_MARKS):
        if _is_code(unit, word.start):
            yield replace((word.start, word.end + unit.source.text.startswith(" ", word.end)), "")
    yield from _pragmas_in_macros(unit)
    if unit.copy and unit.is_in_copy:
        meant = unit.copy.of.misspellings
        yield from (replace(word, meant[word.name]) for word in unit.find(meant))
    if "template" in unit.source.words or "using" in unit.source.words:
        yield from _trailing_commas(unit)
    if not is_for_nvcc(unit):
        return
    for word in unit.find({"register"}):
        match = _REGISTER.match(unit.source.code, word.start)
        if match and _is_code(unit, word.start):
            yield replace((word.start, word.end + (unit.source.text[word.end] == " ")), "")
    if "unroll" in unit.source.words or "nounroll" in unit.source.words:
        yield from _unroll_pragmas(unit)
    if "extern" in unit.source.words:
        yield from _sized_extern_shared(unit)
        yield from _redeclared_indices(unit)
    yield from _launch_bounds(unit)
    yield from _shared_and_device(unit)
    yield from _misplaced_restrict(unit)


def _is_code(unit: Unit, offset: int) -> bool:
    """False in directives, other than in the body of a macro."""
    macro = unit.source.macro_at(offset)
    return macro.body.holds(offset) if macro else not unit.source.directive_at(offset)


def _trailing_commas(unit: Unit) -> Iterator[Result]:
    """`Pair<int, int,>`. In `COMPARE(a, >)` no name opens a list."""
    source = unit.source
    for match in _COMMA_AT_THE_END.finditer(source.statements):
        opening = source.brackets.template_start(match.end() - 1)
        is_list = opening and token_before(source, opening).name.isidentifier()
        if is_list and "#" not in source.code[slice(*match.span())] and unit.is_open(match.start()):
            yield replace((match.start(), match.start() + 1), "")


def _unroll_pragmas(unit: Unit) -> Iterator[Result]:
    source = unit.source
    for directive in source.directives:
        pragma = _UNROLL.match(source.code, directive.start, directive.end)
        if pragma and unit.is_open(directive.start):
            is_idle = re.fullmatch(r"[\s(]*-\s*\d+[\s)]*", pragma["count"])
            if is_idle or _NO_LOOP.match(source.statements, directive.end):
                yield insert(directive.start, "// ")
                message = (
                    "nvcc ignores this pragma and clang rejects it, so it is now a comment. To "
                    "unroll a loop, put it directly above, with no count or a positive one."
                )
                yield Report(directive.start, "note", "behaviour-differs", message)


def _sized_extern_shared(unit: Unit) -> Iterator[Result]:
    source = unit.source
    for word in unit.find({"__shared__"}):
        start = source.statements.rfind(";", 0, word.start) + 1
        if source.directive_at(word.start) or not source.uses(
            "extern", Span(start, word.end + _NEAR)
        ):
            continue
        if _UNSIZED.match(source.statements, word.end) or not (
            piece := source.outline.piece_at(word.start)
        ):
            continue
        is_extern = re.search(r"\bextern\b(?!\s*\")", piece.span.of(source.statements))
        variables = (
            each for each in index_of(source).declared_by(piece) if each.kind == "variable"
        )
        if is_extern and any(
            not each.extents or each.extents[0].of(source.code) for each in variables
        ):
            message = (
                "clang takes `extern __shared__` only for an array without a size. Write "
                "`name[]` for memory that the launch provides, or else remove `extern`."
            )
            yield Report(word.start, "error", "not-rewritten", message)


def _pragmas_in_macros(unit: Unit) -> Iterator[Result]:
    """nvcc preprocesses first and compiles the result, so a macro can expand to a directive."""
    source = unit.source
    for macro in source.macros if "pragma" in source.words else ():
        pragma = macro.parameters is None and _PRAGMA.fullmatch(macro.code)
        if pragma and unit.is_open(macro.body.start):
            yield replace(trimmed(source.code, macro.body), f'_Pragma("{pragma[1]}")')


def _redeclared_indices(unit: Unit) -> Iterator[Result]:
    """Projects declare these for their editors. HIP's have other types."""
    for match in unit.source.matches(_BUILT_IN_INDEX, ("extern",)):
        if unit.is_open(match.start()):
            yield replace(match.span(), f"/* {' '.join(match[0].split())} */")


def _shared_and_device(unit: Unit) -> Iterator[Result]:
    """clang refuses the `__device__` on a local variable, where it adds nothing."""
    source = unit.source
    for word in unit.find({"__shared__"}) if "__device__" in source.words else ():
        for other in (token_before(source, word.start), token_after(source, word.end)):
            if other.name == "__device__" and not source.outline.at_file_scope(word.start):
                yield replace((other.start, other.end + (source.text[other.end] == " ")), "")


def _misplaced_restrict(unit: Unit) -> Iterator[Result]:
    """In `float __restrict__ *p` it qualifies no pointer, which clang refuses."""
    source = unit.source
    for word in unit.find({"__restrict__", "__restrict"}):
        before = token_before(source, word.start)
        while before.name in ("const", "volatile"):
            before = token_before(source, before.start)
        is_on_pointer = before.name in ("*", "&", "&&", "[", ")")
        is_ahead_of_one = _POINTER_AHEAD.match(source.code, word.end)
        if not is_on_pointer and is_ahead_of_one and not source.directive_at(word.start):
            yield replace((word.start, word.end + (source.text[word.end] == " ")), "")


def _launch_bounds(unit: Unit) -> Iterator[Result]:
    for word in unit.find({"__launch_bounds__"}):
        call = unit.source.brackets.call_after(word.end)
        if not call or len(call.arguments) < 2 or not _is_code(unit, word.start):
            continue
        if len(call.arguments) > 2:
            message = (
                "The third argument of __launch_bounds__ concerns thread block clusters, which "
                "AMD GPUs do not have. Remove it."
            )
            yield Report(word.start, "error", "unsupported-api", message)
        elif call.arguments[1].of(unit.source.code) not in ("0", "1"):
            message = (
                "The second argument of __launch_bounds__ counts blocks on a multiprocessor in "
                "CUDA, and wavefronts on each of a compute unit's 4 SIMDs in HIP. Results are the "
                "same, but registers may spill. With 64 lanes, use threads * blocks / 256."
            )
            yield Report(word.start, "warning", "behaviour-differs", message)
