"""What a file means, according to libclang: with no toolkit, no flags and missing headers."""

from collections.abc import Callable, Collection, Iterable, Sequence

from hipify_py.semantics.clang.facts import (
    Facts,
    Function,
    Parameter,
    Platform,
    Question,
    SharedMemory,
    SharedVariable,
    Type,
    ValueType,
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
    "ValueType",
    "functions_ahead",
    "parse",
    "warm_up",
]

SECONDS_PER_FILE = 20.0
MAX_CHARACTERS = 2 << 20  # libclang can take hundreds of times a file's size in memory.
_TOO_LARGE = f"libclang, which reads up to {MAX_CHARACTERS >> 20} MiB, was not run"


def parse(
    source: "Source",
    headers: Sequence["Source"] = (),
    *,
    platform: Platform = "cuda",
    names: Collection[str] = (),
    values: Iterable[Span] = (),
    types: Iterable[Span] = (),
    named: Iterable[Span] = (),
    shared: bool = False,
    functions: bool = True,
    seconds: float = SECONDS_PER_FILE,
) -> Facts:
    """The functions of `source`, and on request more. Each call parses anew: ask all at once.

    `headers` are the project's files that it may include; no other file is read. `platform`
    picks the branches of the project's own CUDA/HIP switches. `names` asks where the file
    declares these; `values` and `types` ask about whole expressions outside macro definitions;
    `shared` asks for each kernel's shared memory. Inactive branches yield nothing. Listing the
    `functions` takes as long as a parse, so a caller that needs none says so.
    """
    if len(source.text) > MAX_CHARACTERS:
        return Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import child, preparing

    def outside_macros(spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(Span(*span) for span in spans if not source.directive_at(span[0]))

    prepared = preparing.prepare(source, headers, platform)
    question = Question(
        *prepared,
        seconds,
        names=frozenset(names),
        values=outside_macros(values),
        types=outside_macros(types),
        named=outside_macros(named),
        shared=shared,
        functions=functions,
    )
    if not (names or shared or functions):
        main, *others = question.files
        main = preparing.without_kernel_bodies(
            main, source, question.values + question.types + question.named
        )
        question = question._replace(files=(main, *others))
    return child.ask(question)


def functions_ahead(
    source: "Source", headers: Sequence["Source"], platform: Platform, wanted: Collection[str]
) -> Callable[[], Facts]:
    """Start to parse the functions of `source`, and of the headers whose paths are `wanted`,
    included or not. The function returned waits for the facts."""
    if len(source.text) > MAX_CHARACTERS:
        return lambda: Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import child, preparing

    prepared = preparing.prepare(source, headers, platform)
    return child.ask_ahead(Question(*prepared, SECONDS_PER_FILE, frozenset(wanted)))


def warm_up() -> None:
    """Start loading libclang in the background, for a caller that will soon parse."""
    from hipify_py.semantics.clang import child

    child.start()
