"""Names that look like CUDA's, and that neither the tables nor the project know."""

from collections.abc import Iterator

from hipify_py.semantics.declared import is_declared_in
from hipify_py.source.patterns import regex
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

# Only the shapes that users seldom give their own names: CUDA_CHECK, say, is not among them.
_LOOKS_LIKE_CUDA = regex(
    r"(?:cuda|cublas|cudnn|cufft|curand|cusolver|cusparse|nccl|nvrtc)[A-Z]\w*"
    r"|CU(?:BLAS|DNN|FFT|RAND|SOLVER|SPARSE)_(?!CHECK|CALL|ASSERT|SAFE|TRY|ERR)[A-Z]+_\w+"
)
_LOOKS_LIKE_A_WRAPPER = regex(r"Check|Assert|Safe|Try|Errchk|ErrChk")


def report_unknown_names(unit: Unit) -> Iterator[Result]:
    """A name of a newer or older CUDA than the tables know must not pass in silence."""
    source, tables = unit.source, unit.tables
    suspects = {
        name
        for name in source.words
        if name.startswith(("cu", "CU", "nccl", "nvrtc"))
        and name not in tables.names
        and name not in tables.conditions
        and _LOOKS_LIKE_CUDA.fullmatch(name)
        and not _LOOKS_LIKE_A_WRAPPER.search(name)
        and not any(name in header.words for header in unit.all_headers)
        and not unit.macros_named(name)
        and not is_declared_in(source, name)
    }
    for word in unit.find(suspects):
        directive = source.directive_at(word.start)
        neighbours = {token_before(source, word.start).name, token_after(source, word.end).name}
        if (not directive or directive.keyword == "define") and not neighbours & {
            ".",
            "->",
            "::",
            "##",
        }:
            message = (
                f"{word.name} looks like a CUDA name, but is neither in the tables nor declared in "
                "the headers that were found. If it is CUDA's, add a mapping for it."
            )
            yield Report(word.start, "warning", "unknown-name", message)
