"""What a file means, according to libclang: with no toolkit, no flags and missing headers."""

from collections.abc import Collection, Iterable, Sequence

from hipify_py.source.clang.facts import (
    Facts,
    Function,
    Parameter,
    Platform,
    Question,
    SharedMemory,
    SharedVariable,
    Type,
)
from hipify_py.source.span import Span

TYPE_CHECKING = False  # The child process imports this package, and must start quickly.
if TYPE_CHECKING:
    from hipify_py.source.text import Source

__all__ = [
    "Facts",
    "Function",
    "Parameter",
    "Platform",
    "SharedMemory",
    "SharedVariable",
    "Type",
    "parse",
    "warm_up",
]

SECONDS_PER_FILE = 20.0


def parse(
    source: "Source",
    headers: Sequence["Source"] = (),
    *,
    platform: Platform = "cuda",
    names: Collection[str] = (),
    values: Iterable[Span] = (),
    types: Iterable[Span] = (),
    shared: bool = False,
    header_functions: Collection[str] = (),
    seconds: float = SECONDS_PER_FILE,
) -> Facts:
    """The functions of `source`, and on request more. Each call parses anew: ask all at once.

    `headers` are the project's files that it may include; no other file is read. `platform`
    picks the branches of the project's own CUDA/HIP switches. `names` asks where the file
    declares these; `values` and `types` ask about whole expressions outside macro definitions;
    `shared` asks for each kernel's shared memory; `header_functions` holds the paths of headers
    whose functions are wanted as well. Inactive branches yield nothing.
    """
    from hipify_py.source.clang import child, preparing

    def outside_macros(spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(Span(*span) for span in spans if not source.directive_at(span[0]))

    prepared = preparing.prepare(source, headers, platform)
    question = Question(
        *prepared,
        frozenset(names),
        outside_macros(values),
        outside_macros(types),
        shared,
        frozenset(header_functions),
        seconds,
    )
    return child.ask(question)


def warm_up() -> None:
    """Start loading libclang in the background, for a caller that will soon parse."""
    from hipify_py.source.clang import child

    child.start()
