"""What nvcc accepts, and clang for HIP rejects or reads in another way."""

import re
from collections.abc import Iterator

from hipify_py.edits import insert, replace
from hipify_py.rules.contract import Report, Result, Unit
from hipify_py.rules.device_code import is_for_nvcc
from hipify_py.rules.plain_types import COMPLEX, SCALARS, VECTORS, meanings, variable
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_before

_REGISTER = re.compile(r"register\b(?=\s*\w)(?![^;=]*\b(?:asm|__asm__|__asm)\b)")
_UNROLL = re.compile(r"#\s*pragma\s+(?:no)?unroll\b(?P<count>.*)")
_NO_LOOP = re.compile(r"\s*(?:[{}]|(?!for\b|while\b|do\b)[a-z_]\w*\b(?!\s*\()|(?:if|switch)\b)")
_BRACED = re.compile(r"\s*(?P<name>\w+)?\s*(?P<array>(?:\[[^\]]*\]\s*)+)?(?:=\s*)?\{")
_NUMBER = re.compile(r"[-+]?\s*\.?\d[\w.+-]*")
_ZERO = re.compile(r"(?:0+\.?0*|\.0+)[fFuUlL]*")
_BEFORE_OTHER_BRACES = frozenset({"struct", "class", "union", "->", "public", ":", "namespace"})
_VECTOR_NAMES = frozenset({*VECTORS, *COMPLEX})


def tighten_for_clang(unit: Unit) -> Iterator[Result]:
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
    yield from _launch_bounds(unit)
    yield from _short_initialisers(unit)


def _is_code(unit: Unit, offset: int) -> bool:
    """False in directives, other than in the body of a macro."""
    macro = unit.source.macro_at(offset)
    return macro.body.holds(offset) if macro else not unit.source.directive_at(offset)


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
    code = unit.source.statements
    for word in unit.find({"__shared__"}):
        start = max(code.rfind(mark, 0, word.start) for mark in ";{}") + 1
        declaration = code[start : code.find(";", word.start)]
        is_extern = re.search(r"\bextern\b(?!\s*\")", declaration)
        is_unsized = re.search(r"\[\s*\]", declaration)
        if is_extern and not is_unsized and not unit.source.directive_at(word.start):
            message = (
                "clang takes `extern __shared__` only for an array without a size. Write "
                "`name[]` for memory that the launch provides, or else remove `extern`."
            )
            yield Report(word.start, "error", "not-rewritten", message)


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


def _short_initialisers(unit: Unit) -> Iterator[Result]:
    """CUDA's vectors are aggregates, so missing elements are zero. HIP's have constructors, which
    want every element, or copy a single one to all."""
    source = unit.source
    for word in unit.find(source.words & _VECTOR_NAMES):
        braced = _BRACED.match(source.code, word.end)
        if not braced or token_before(source, word.start).name in _BEFORE_OTHER_BRACES:
            continue
        inside = Span(braced.end(), source.brackets.partner(braced.end() - 1) or braced.end())
        items = [span for span in source.brackets.split(inside) if span.start < span.end]
        if not items or ";" in inside.of(source.code):
            continue
        codes = [span.of(source.code) for span in items]
        missing = VECTORS[COMPLEX.get(word.name, word.name)].length - len(items)
        if braced["array"]:
            if "[]" not in braced["array"] and all(map(_ZERO.fullmatch, codes)):
                yield replace(inside, "")
        elif missing > 0 and _are_elements(unit, codes, word.start):
            yield insert(items[-1].end, ", 0" * missing)


def _are_elements(unit: Unit, codes: list[str], offset: int) -> bool:
    """False where one item may be a whole vector, or stand for several."""
    names = (name for code in codes for name in re.findall(r"\w+|\.\.\.|^\.\w", code))
    for name in names:
        is_list = any("," in macro.code for macro in unit.macros_named(name))
        if is_list or name in ("...", "__VA_ARGS__") or re.fullmatch(r"\.[xyzw]", name):
            return False
    if (
        len(codes) > 1
        or _NUMBER.fullmatch(codes[0])
        or re.fullmatch(r"[\w\[\]]+\.[xyzw]", codes[0])
    ):
        return True
    if codes[0].lstrip("-") in ("INFINITY", "NAN", "FLT_MAX", "DBL_MAX", "INT_MAX", "INT_MIN"):
        return True
    named = re.fullmatch(r"-?(\w+)(?:\[.*\])?", codes[0])
    declared = variable(unit.source, named[1], offset) if named else None
    return declared is not None and meanings(unit, declared.type) <= SCALARS
