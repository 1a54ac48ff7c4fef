"""Whether the CUTLASS wrapper can honour the template arguments of a Gemm."""

import re
from collections.abc import Iterator

from hipify_py.semantics.constants import spelled_out
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after
from hipify_py.translate.contract import Report, Unit

_GEMMS = ("cutlass::gemm::device::Gemm", "cutlass::gemm::device::GemmBatched")
_ACCUMULATOR, _FIRST_TUNING, _EPILOGUE, _GATHER_AND_SCATTER = 6, 7, 12, slice(19, 22)
# The inputs' type, the output's type and the accumulator's type.
_ACCEPTED = frozenset(
    {
        ("half_t", "half_t", "half_t"),
        ("half_t", "half_t", "float"),
        ("half_t", "float", "float"),
        ("bfloat16_t", "bfloat16_t", "bfloat16_t"),
        ("bfloat16_t", "bfloat16_t", "float"),
        ("bfloat16_t", "float", "float"),
        ("float", "float", "float"),
        ("double", "double", "double"),
        ("int8_t", "int32_t", "int32_t"),
    }
)
_ELEMENT = regex(r"(?:\w*::)*(half_t|bfloat16_t|float|double|u?int(?:\d+_t)?)")
_KERNEL_MEMBER = regex(r"\s*::\s*(?:Default)?GemmKernel\b")


def check_cutlass_gemm(unit: Unit, name: str, span: Span) -> Iterator[Report]:
    source = unit.source
    if name not in _GEMMS or (opening := token_after(source, span.end)).name != "<":
        return
    end = source.brackets.template_end(opening.start, len(source.code))
    spans = source.brackets.split(Span(opening.end, end - 1), "declarations") if end else []
    arguments = [spelled_out(source, each.of(source.code)) for each in spans]
    if len(arguments) < _ACCUMULATOR or not end:
        return
    if problem := _problem(unit, arguments):
        yield Report(span.start, "error", "unsupported-api", f"{name} {problem}")
    elif len(arguments) > _FIRST_TUNING:
        message = (
            f"{name} runs on hipBLAS, which chooses its own kernel. The operator class, tile "
            "shapes, stages and alignments are ignored, so measure the speed again."
        )
        yield Report(span.start, "note", "behaviour-differs", message)
    for offset in _kernel_members(unit, span.start, end):
        message = (
            "GemmKernel is CUTLASS's kernel layer, which the wrapper lacks. Its counterpart in "
            "Composable Kernel is ck::GridwiseGemm_xdl_cshuffle_v3."
        )
        yield Report(offset, "error", "unsupported-api", message)


def _element(code: str) -> str | None:
    match = _ELEMENT.fullmatch(code)
    return ("int32_t" if match[1] == "int" else match[1]) if match else None


def _problem(unit: Unit, arguments: list[str]) -> str | None:
    a, b, c = map(_element, arguments[0:_ACCUMULATOR:2])
    sums = _element(arguments[_ACCUMULATOR]) if arguments[_ACCUMULATOR:] else c
    epilogue = "".join(arguments[_EPILOGUE : _EPILOGUE + 1])
    if not any(
        a in (inputs, None) and b in (inputs, None) and c in (output, None) and sums in (by, None)
        for inputs, output, by in _ACCEPTED
    ) or (c == "int32_t" and re.search(r"\bfloat\b", _with_aliases_spelled_out(unit, epilogue))):
        return (
            "has element types that hipBLAS cannot multiply. Convert the matrices, or use "
            "Composable Kernel's DeviceGemm_Xdl_CShuffle."
        )
    if _is_projects_class(unit, epilogue.partition("<")[0].rpartition("::")[2]):
        return (
            "has an epilogue of your own, and the wrapper has only LinearCombination. Apply it in "
            "a second kernel, or as the element-wise operation of Composable Kernel's "
            "DeviceGemmMultipleD."
        )
    if "true" in arguments[_GATHER_AND_SCATTER]:
        return (
            "gathers or scatters, which hipBLAS cannot. Do that in a kernel of your own, or in "
            "Composable Kernel with a tensor descriptor's transforms."
        )
    return None


def _with_aliases_spelled_out(unit: Unit, code: str) -> str:
    return re.sub(r"\w+", lambda name: spelled_out(unit.source, name[0]), code)


def _is_projects_class(unit: Unit, name: str) -> bool:
    files = (unit.source, *unit.headers)
    return any(each.kind == "class" for file in files for each in index_of(file).named(name))


def _kernel_members(unit: Unit, start: int, end: int) -> Iterator[int]:
    code = unit.source.code
    if _KERNEL_MEMBER.match(code, end):
        yield start
    else:
        around = index_of(unit.source).declared_around([Word(start, end, "")])
        uses = unit.find({each.name for each in around if each.kind == "alias"})
        yield from (use.start for use in uses if _KERNEL_MEMBER.match(code, use.end))
