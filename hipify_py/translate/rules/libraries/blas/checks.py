"""cuBLAS code that translates name for name, and then fails or differs on AMD."""

import re
from collections.abc import Iterator

from hipify_py.findings import Severity
from hipify_py.semantics.arguments import cast_operand
from hipify_py.semantics.constants import spelled_out
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Unit

# Where the types of A, B and C and the compute type stand among the arguments, counted from 0.
_TYPE_POSITIONS = {
    "cublasGemmEx": (8, 11, 15, 17),
    "cublasGemmBatchedEx": (8, 11, 15, 18),
    "cublasGemmStridedBatchedEx": (8, 12, 17, 21),
    "cublasSgemmEx": (8, 11, 15),
    "cublasCgemmEx": (8, 11, 15),
    "cublasCgemm3mEx": (8, 11, 15),
}
# The inputs' type, the output's type and the compute type that hipblasGemmEx accepts on AMD.
_ACCEPTED = frozenset(
    {
        ("R_16F", "R_16F", "16F"),
        ("R_16F", "R_16F", "32F"),
        ("R_16F", "R_32F", "32F"),
        ("R_16BF", "R_16BF", "32F"),
        ("R_16BF", "R_32F", "32F"),
        ("R_32F", "R_32F", "32F"),
        ("R_64F", "R_64F", "64F"),
        ("R_8I", "R_32I", "32I"),
        ("C_32F", "C_32F", "32F"),
        ("C_64F", "C_64F", "64F"),
    }
)
_DATA_TYPE = regex(r"CUDA_([RC]_\w+)")
_COMPUTE_TYPE = regex(r"(?:CUBLAS_COMPUTE|CUDA_[RC])_(\d+[FI])\w*")


def check_blas_use(unit: Unit, word: Word) -> Iterator[Report]:
    source = unit.source
    if word.name.removesuffix("_64") in _TYPE_POSITIONS:
        yield from _check_types(source, word)
    elif word.name == "cublasLtMatrixLayoutCreate" and _describes_fp8(source, word):
        yield _warning(
            word.start,
            "On gfx942, hipBLASLt takes only the FNUZ encodings of FP8, which read the same bytes "
            "as other numbers. Convert the data there, and pass the type that ends in _FNUZ.",
        )
    elif word.name in ("cublasCreate", "cublasCreate_v2") and _keeps_atomics_mode(source):
        message = (
            "On ROCm 6 this handle allows atomics, and cuBLAS's does not. For the same bits from "
            "run to run, call cublasSetAtomicsMode with CUBLAS_ATOMICS_NOT_ALLOWED."
        )
        yield Report(word.start, "note", "behaviour-differs", message)
    elif word.name == "cublasInit":
        message = (
            "On ROCm 6 the hidden handle allows atomics, and cuBLAS's does not. For the same bits "
            "from run to run, move to cublas_v2.h and call cublasSetAtomicsMode."
        )
        yield Report(word.start, "note", "behaviour-differs", message)
    elif word.name == "cublasLtHandle_t" and cast_operand(source, word):
        yield _warning(
            word.start,
            "A hipBLAS handle is not a hipBLASLt handle, although the cast compiles. Make one with "
            "hipblasLtCreate.",
        )


def _warning(offset: int, message: str) -> Report:
    return Report(offset, "warning", "behaviour-differs", message)


def _keeps_atomics_mode(source: Source) -> bool:
    return source.words.isdisjoint(("cublasSetAtomicsMode", "hipblasSetAtomicsMode"))


def _describes_fp8(source: Source, word: Word) -> bool:
    call = source.brackets.call_after(word.end)
    types = call.arguments[1:2] if call else ()
    return any("CUDA_R_8F" in spelled_out(source, each.of(source.code)) for each in types)


def _check_types(source: Source, word: Word) -> Iterator[Report]:
    positions = _TYPE_POSITIONS[word.name.removesuffix("_64")]
    call = source.brackets.call_after(word.end)
    if not call or len(call.arguments) <= positions[-1]:
        return
    given = [spelled_out(source, call.arguments[at].of(source.code)) for at in positions]
    a, b, c = (_known(_DATA_TYPE, code) for code in given[:3])
    compute = _known(_COMPUTE_TYPE, given[3]) if given[3:] else "32F"
    if compute == "16F" and {a, b, c} <= {"R_32F", None}:
        severity: Severity = "warning" if a or b or c else "note"
        message = (
            f"{word.name}: AMD has no 16-bit compute on float matrices. They are computed in "
            "float, with float alpha and beta. Pass HIPBLAS_COMPUTE_32F for them."
        )
        yield Report(word.start, severity, "behaviour-differs", message)
    elif not any(
        a in (inputs, None)
        and b in (inputs, None)
        and c in (output, None)
        and compute in (by, None)
        for inputs, output, by in _ACCEPTED
    ):
        yield Report(
            word.start,
            "error",
            "unsupported-api",
            f"{word.name} with the types {', '.join(given)} compiles, and hipBLAS refuses it on "
            "AMD. Convert the matrices to one floating-point type, multiply 8-bit integers into "
            "32-bit integers, or use hipBLASLt.",
        )


def _known(pattern: re.Pattern[str], code: str) -> str | None:
    return match[1] if (match := pattern.fullmatch(code)) else None
