"""What cuBLAS needs beyond its table rows: headers, the legacy interface, and C files."""

from collections.abc import Iterator

from hipify_py.mapping import Row
from hipify_py.semantics.cuda_names import table_uses
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace
from hipify_py.translate.rules.libraries.blas.checks import check_blas_use

_TAKES_NEWER_TYPES = regex(
    r"cublas(?:(?!Create|Compute)[CZ][a-z]|I[cz]a|Sc(?:asum|nrm2)|Dz|(?:Axpy|Dotc?|Nrm2|Rot|Scal)Ex)"
)
_LEGACY_ROUTINE = regex(r"cublas(?!Create|Destroy)[SDCZI][a-z0-9]+")
_LEGACY_OF_OTHER_SHAPE = regex(r"cublas(?:[SDCZ]trmm|[CZ]rotg)")
_IN_HIPBLASLT_TOO = regex(r"cublas\w+Type_t|cublas(?:Status|Operation)_t|CUBLAS_(?:ST|OP|CO)")
_BRING_HALF = ("cublas.h", "cublas_api.h", "cublas_v2.h", "cublasLt.h")
_HALF_NAMES = frozenset({"half", "half2", "__half", "__half2", "__float2half", "__half2float"})
_PLAIN_IN_C = regex(r"hipify::(hipblas(?:Gemm\w*Ex|SetMathMode))")


def translate_blas(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if "cublas" not in source.code and source.words.isdisjoint(_HALF_NAMES):
        return
    headers = {i.header for each in (source, *unit.headers) for i in each.includes}
    if "cuda_fp16.h" not in headers and not headers.isdisjoint(_BRING_HALF):
        for word in unit.find(_HALF_NAMES)[:1] if not source.path.endswith(".c") else ():
            yield Need(word.start, "hip/hip_fp16.h", False, "cublas")
    if "cublas" not in source.code:
        return
    only_legacy = "cublas.h" in headers and "cublas_v2.h" not in headers
    only_lt = "cublasLt.h" in headers and headers.isdisjoint({"cublas.h", "cublas_v2.h"})
    for word, row in table_uses(unit):
        if row.library not in ("cublas", "cublaslt") or row.target.unsupported:
            continue
        yield from check_blas_use(unit, word)
        if _TAKES_NEWER_TYPES.match(word.name) and not row.target.support:
            header = "blas_v2_64.h" if word.name.endswith("_64") else "blas_v2.h"
            yield Need(word.start, header, True, "cublas")
        if only_lt and row.library == "cublas" and not _IN_HIPBLASLT_TOO.match(word.name):
            yield Need(word.start, "hipblas/hipblas.h", False, "cublaslt")
        if _is_legacy(unit, word, only_legacy):
            yield from _legacy_routine(unit, word)
        elif source.path.endswith(".c") and row.target.support:
            yield from _adapter_in_c(word, row)
    if only_legacy:
        # Elsewhere `cublasStatus` is a popular name for a variable.
        yield from (replace(word, "hipblasStatus_t") for word in unit.find({"cublasStatus"}))


def _is_legacy(unit: Unit, word: Word, only_legacy: bool) -> bool:
    if not _LEGACY_ROUTINE.fullmatch(word.name) or f"{word.name}_v2" not in unit.tables.names:
        return False
    call = unit.source.brackets.call_after(word.end)
    starts_with_letter = (
        call and call.arguments and unit.source.text[call.arguments[0].start] == "'"
    )
    return only_legacy or bool(starts_with_letter)


def _legacy_routine(unit: Unit, word: Word) -> Iterator[Result]:
    routine = "hip" + word.name.removeprefix("cu")
    is_called = unit.source.brackets.call_after(word.end)
    if is_called and not (
        unit.source.path.endswith(".c") or _LEGACY_OF_OTHER_SHAPE.fullmatch(word.name)
    ):
        yield replace(word, f"hipify::legacy_blas({routine})")
        yield Need(word.start, "blas_legacy.h", True, "cublas")
        return
    yield Report(
        word.start,
        "error",
        "unsupported-api",
        f"{word.name} is used with the legacy interface of cublas.h, which cannot be adapted here. "
        f"Call {routine} with a handle, enumerators for letters and pointers to the scalars.",
    )


def _adapter_in_c(word: Word, row: Row) -> Iterator[Result]:
    if plain := _PLAIN_IN_C.fullmatch(row.target.to or ""):
        yield replace(word, plain[1])
        if "Gemm" in word.name:
            yield Need(word.start, "blas_v2.h", True, "cublas")
        message = (
            f"{word.name}: on AMD, hipBLAS refuses every math mode but the default, and the fast "
            "and pedantic compute types. Avoid them, or translate this file as C++."
        )
        yield Report(word.start, "warning", "behaviour-differs", message)
    else:
        message = f"{word.name} needs an adapter that is written in C++. Compile this file as C++."
        yield Report(word.start, "error", "unsupported-api", message)
