"""The names in C++ headers that a project is free to define as macros."""

import re
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("header_words.txt")

_WORD = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*"""
    r"""|\#[ \t]*(?:include|pragma|line|error|\d).*|\#[ \t]*(?:define|undef|if\w*|el\w+|endif)\b"""
    r"|([A-Za-z_]\w*\(?)"
)
# What belongs to the compiler or a vendor, and what is spelled like a switch or a constant.
_TAKEN = re.compile(
    r"__?[A-Z]\w*|__\w*__|__(?:builtin|has_|is_|hip|ockl|ocml|atomic|restrict|int128|cplusplus)\w*"
    r"|(?:hip(?!ify$)|cuda\w|cublas|cudnn|miopen|nvtx|roctx|rocblas|make_hip)\w*"
    r"|[A-Z][A-Z\d]*_[A-Z\d_]*|[A-Z][A-Z\d]{2,}"
)
# Some C library, or some release of HIP, has these as macros.
_STANDARD = frozenset(
    """alignas alignof and and_eq assert bitand bitor bool compl complex defined errno false
    not not_eq offsetof or or_eq signbit static_assert stderr stdin stdout thread_local true
    va_arg va_end va_start xor xor_eq blockDim blockIdx gridDim threadIdx warpSize""".split()  # noqa: SIM905
)
# The names of the arithmetic types are not among these, for there are projects that redefine them.
_KEYWORDS = frozenset(
    """auto break case catch class const const_cast constexpr continue decltype default delete do
    else enum explicit extern for friend goto if inline mutable namespace new noexcept nullptr
    operator private protected public reinterpret_cast return sizeof static static_cast struct
    switch template this throw try typedef typeid typename union using virtual void volatile
    while""".split()  # noqa: SIM905
)


def is_free(name: str) -> bool:
    return name not in _STANDARD and name not in _KEYWORDS and not _TAKEN.fullmatch(name)


def free_words(text: str) -> set[str]:
    """A name that is called is there twice, the second time with its `(`."""
    words = set(_WORD.findall(text)) - {""}
    words |= {word.rstrip("(") for word in words}
    return {word for word in words if is_free(word.rstrip("("))}


@cache
def words_of(header: str) -> frozenset[str]:
    """For a header of ROCm or the C++ library, its free words beyond those of HIP's runtime. For
    one of ours, those that its macros paste together."""
    return frozenset(_table().get(header, "").split())


@cache
def _table() -> dict[str, str]:
    lines = TABLE.read_text("ascii").splitlines()
    return dict(line.split(": ") for line in lines if not line.startswith("#"))
