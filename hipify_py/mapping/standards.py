"""The oldest C++ in which a translation compiles."""

import re

FOR_SUPPORT_HEADERS = 14
FOR_ROCPRIM = 17
ON_ROCPRIM = ("thrust/", "hipcub/")
"""How the names start of the ROCm headers that rest on rocPRIM."""
NEEDS_ROCPRIM = (*ON_ROCPRIM, "cub/")
"""The same, in CUDA source too."""
WITH_NEWER_SUPPORT = (
    *("cudnn", "cublas.h", "cutlass/"),
    *("cuda/std/", "cuda/atomic", "cuda/barrier", "cuda/latch", "cuda/pipeline"),
)
"""How the names start of the headers whose support code is too new for host code in C++11."""

_YEARS = {"98": 0, "0x": 11, "1y": 14, "1z": 17, "2a": 20, "2b": 23, "2c": 26}
_DIALECT = re.compile(r"(c|gnu)\+\+(\d\w)")


def year_of(number: str) -> int | None:
    """Counted from 2000, for what follows `c++`, or for a standard as CMake names it. 98 is 0."""
    return _YEARS.get(number, int(number) if re.fullmatch(r"\d\d", number) else None)


def is_older(number: str, least: int) -> bool:
    year = year_of(number)
    return year is not None and year < least


def raised(dialect: str, least: int) -> str:
    """A value of `-std` that is no older than `least`."""
    match = _DIALECT.fullmatch(dialect)
    return f"{match[1]}++{least}" if match and is_older(match[2], least) else dialect


def needed(on_rocprim: bool) -> int:
    return FOR_ROCPRIM if on_rocprim else FOR_SUPPORT_HEADERS


def raised_note(least: int) -> str:
    why = "ROCm's Thrust and CUB need" if least == FOR_ROCPRIM else "the support headers need"
    return f"The standard was raised to C++{least}, which {why}."
