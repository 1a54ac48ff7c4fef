"""The mathematics and the C headers that nvcc gives a CUDA file unasked, and hipcc does not."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from hipify_py.semantics.device_code import device_function_at, is_for_nvcc
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Need, Report, Result, Unit

_CLASSIFIERS = frozenset(
    {"isfinite", "isinf", "isnan", "isnormal", "signbit", "fpclassify", "isunordered"}
    | {"isgreater", "isgreaterequal", "isless", "islessequal", "islessgreater"}
)
# Without <math.h> these give a double for a float, which std::min and std::max do not take.
_OVERLOADED = frozenset(
    {"fabs", "floor", "ceil", "round", "fmax", "fmin"}
    | {"sqrt", "pow", "exp", "log", "sin", "cos", "tanh"}
)
_STRINGS = frozenset(
    {"memcpy", "memset", "memcmp", "memmove", "strlen", "strcmp", "strncmp", "strcpy", "strncpy"}
    | {"strcat", "strchr", "strrchr", "strstr", "strtok", "strdup", "strerror"}
)
_IN_STD_EXTREME = regex(r"std::m(?:in|ax)\s*\([^;]*\Z")
_SUPPLIED = frozenset(
    name + suffix
    for name in ("rsqrt", "rcbrt", "sinpi", "cospi", "sincospi", "normcdf")
    for suffix in ("", "f")
)
_DEVICE_ONLY = frozenset(
    name + suffix for name in ("erfinv", "erfcinv", "erfcx", "normcdfinv") for suffix in ("", "f")
)


def supply_host_math(unit: Unit) -> Iterator[Result]:
    """nvcc includes <math.h> by itself, and adds CUDA's own functions for the host."""
    if not is_for_nvcc(unit):
        return
    source = unit.source
    for word in _host_calls(unit, _SUPPLIED | _DEVICE_ONLY):
        if word.name in _SUPPLIED:
            yield Need(word.start, "host_math.h", support=True)
        elif "__device__" not in _head(unit, word):
            message = (
                f"HIP has {word.name} only in device code. Call it in a kernel, or take it from a "
                "host library such as Boost.Math."
            )
            yield Report(word.start, "error", "unsupported-api", message)
    yield from _string_header(unit)
    yield from _assert_header(unit)
    if any(include.header == "math.h" for include in source.includes):
        return
    names = _CLASSIFIERS | _OVERLOADED if "std" in source.words else _CLASSIFIERS
    for word in _host_calls(unit, names):
        before = source.code[max(word.start - 100, 0) : word.start]
        if word.name in _CLASSIFIERS or _IN_STD_EXTREME.search(before):
            yield Need(word.start, "math.h")


def _string_header(unit: Unit) -> Iterator[Need]:
    """nvcc includes <string.h> too. Without it, HIP has `memcpy` for device code only."""
    if unit.source.words.isdisjoint(_STRINGS):
        return
    if not _includes(unit, "string.h", "cstring", "memory.h"):
        yield from (Need(0, "string.h") for _ in islice(_host_calls(unit, _STRINGS), 1))


def _assert_header(unit: Unit) -> Iterator[Need]:
    """Device code has `assert` without an include, under NVRTC and ROCm 6 too, but not ROCm 7."""
    uses = unit.find({"assert"})
    if uses and not _includes(unit, "assert.h", "cassert") and not _is_users(unit, "assert"):
        on_device = (word for word in uses if device_function_at(unit, word.start))
        yield from (Need(word.start, "assert.h") for word in islice(on_device, 1))


def _includes(unit: Unit, *headers: str) -> bool:
    files = (unit.source, *unit.headers)
    return any(include.header in headers for file in files for include in file.includes)


def _head(unit: Unit, word: Word) -> str:
    function = unit.source.outline.function_at(word.start)
    return unit.source.code[function.span.start : function.name_start] if function else ""


def _host_calls(unit: Unit, names: frozenset[str]) -> Iterator[Word]:
    source = unit.source
    for word in unit.find(names):
        function = source.outline.function_at(word.start)
        if (
            function
            and function.body.holds(word.start)
            and token_after(source, word.end).name == "("
            and token_before(source, word.start).name not in (".", "->", "::")
            and not device_function_at(unit, word.start)
            and not _is_users(unit, word.name)
        ):
            yield word


@lru_cache(maxsize=16)
def _is_users(unit: Unit, name: str) -> bool:
    """Stand-ins under an `#if` do not count, since they are for compilers other than nvcc."""
    for file in (unit.source, *unit.headers):
        if name in file.words:
            places = [
                each.offset
                for each in index_of(file).named(name)
                if each.type and each.kind != "using"
            ]
            places += (macro.directive.start for macro in file.macros_by_name.get(name, ()))
            if any(place not in file.conditional for place in places):
                return True
    return False
