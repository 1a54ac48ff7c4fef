"""What a file means, according to libclang: with no toolkit, no flags and missing headers."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from hipify_py.semantics.clang.facts import (
    Cast,
    Complaint,
    Complaints,
    Conversion,
    Facts,
    Function,
    Parameter,
    Platform,
    Question,
    SharedMemory,
    SharedVariable,
    Type,
    ValueType,
    VectorQuestion,
)
from hipify_py.semantics.cuda_types import VECTOR_NAMES
from hipify_py.source.span import Span

TYPE_CHECKING = False  # The child process imports this package, and must start quickly.
if TYPE_CHECKING:
    from hipify_py.source.text import Source

__all__ = [
    "Cast",
    "Complaint",
    "Conversion",
    "Facts",
    "Function",
    "Parameter",
    "Platform",
    "SharedMemory",
    "SharedVariable",
    "Type",
    "ValueType",
    "complaints",
    "conversions",
    "functions_ahead",
    "parse",
    "types",
    "vectors",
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
    shared: bool = False,
    functions: bool = True,
    seconds: float = SECONDS_PER_FILE,
) -> Facts:
    """The functions of `source`, and on request more. Each call parses anew: ask all at once.

    `headers` are the project's files that it may include; no other file is read. `platform`
    picks the branches of the project's own CUDA/HIP switches. `names` asks where the file
    declares these; `values` asks about whole expressions outside macro definitions; `shared`
    asks for each kernel's shared memory. Inactive branches yield nothing. Listing the
    `functions` takes as long as a parse, so a caller that needs none says so.
    """
    if len(source.text) > MAX_CHARACTERS:
        return Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import child, focus, preparing

    asked = _outside_macros(source, values)

    def idle(file: "Source") -> tuple[Span, ...]:
        if names or shared or functions:
            return ()
        return focus.bodies_without(file, asked) if file is source else focus.all_bodies(file)

    prepared = preparing.prepare(source, headers, platform, idle)
    wanted = frozenset(names)
    return child.ask(
        Question(*prepared, seconds, names=wanted, values=asked, shared=shared, functions=functions)
    )


def types(
    source: "Source",
    headers: Sequence["Source"],
    expressions: Iterable[Span],
    names: Iterable[Span],
    platform: Platform = "cuda",
) -> Facts:
    """The types of expressions and of single names, outside macro definitions."""
    if len(source.text) > MAX_CHARACTERS:
        return Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import branches, child, focus, preparing

    typed, named = _outside_macros(source, expressions), _outside_macros(source, names)

    def idle(file: "Source") -> tuple[Span, ...]:
        return (
            focus.bodies_without(file, typed + named) if file is source else focus.all_bodies(file)
        )

    prepared = preparing.prepare(source, headers, platform, idle)
    switches = branches.build_switches([source, *headers], typed + named)
    question = Question(*prepared, SECONDS_PER_FILE, types=typed, named=named, switches=switches)
    return child.ask(question) if question.is_about_types else Facts()


def conversions(
    source: "Source",
    headers: Sequence["Source"],
    asked: Mapping[str, Sequence[Span]],
    casts: Sequence[Cast],
) -> Facts:
    """The implicit conversions to integers in the functions that are `asked` about, by the path of
    their file, and what each of the `casts` turns out to be. Templates count with each instance
    that `source` makes."""
    if len(source.text) > MAX_CHARACTERS:
        return Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import child

    question, users = _about_instances(source, headers, asked)
    if not question:
        return Facts()
    starts = sorted(span.start for span in asked.get(source.path, ()))
    others = (b for b in users if bisect_left(starts, b.start) == bisect_left(starts, b.end))
    return child.ask(question._replace(casts=tuple(casts), bystanders=tuple(others)))


def vectors(
    source: "Source", headers: Sequence["Source"], within: Sequence[Span], asked: VectorQuestion
) -> Facts:
    """Where the functions `within` these parts rely on CUDA's vectors being plain structs."""
    if len(source.text) > MAX_CHARACTERS:
        return Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import branches, child, focus, preparing

    whole = Span(0, len(source.code))
    is_whole = whole in within  # Then the headers' templates count too.

    def idle(file: "Source") -> tuple[Span, ...]:
        if file is source:
            return focus.bodies_without(file, within)
        return () if is_whole and "template" in file.words else focus.all_bodies(file)

    prepared = preparing.prepare(source, headers, "cuda", idle)
    vectors = (Span(word.start, word.end) for word in source.find(VECTOR_NAMES) if is_whole)
    parts = [*(span for span in within if span != whole), *vectors]
    switches = branches.build_switches([source, *headers], parts)
    return child.ask(Question(*prepared, SECONDS_PER_FILE, switches=switches, vectors=asked))


def complaints(
    source: "Source",
    headers: Sequence["Source"],
    asked: Mapping[str, Sequence[Span]],
    kind: Complaints = "as written",
) -> frozenset[Complaint]:
    """The errors in the functions that are `asked` about, by the path of their file, and in the
    instances that `source` makes of them. Many are only due to missing headers."""
    if len(source.text) > MAX_CHARACTERS:
        return frozenset()
    from hipify_py.semantics.clang import child

    question, _ = _about_instances(source, headers, asked)
    return child.ask(question._replace(complaints=kind)).complaints if question else frozenset()


def _about_instances(
    source: "Source", headers: Sequence["Source"], asked: Mapping[str, Sequence[Span]]
) -> tuple[Question | None, list[Span]]:
    """The start of a question, unless `source` has no part in what is asked; and the bodies in
    `source` that make instances of it."""
    from hipify_py.semantics.clang import branches, focus, preparing

    own = asked.get(source.path, ())
    users = focus.users_of_templates([source, *headers], asked)
    if not own and not users[source.path]:
        return None, []

    def idle(file: "Source") -> tuple[Span, ...]:
        wanted = (*asked.get(file.path, ()), *users[file.path])
        return focus.bodies_without(file, wanted) if wanted else focus.all_bodies(file)

    prepared = preparing.prepare(source, headers, "cuda", idle)
    switches = branches.build_switches([source, *headers], own)
    return Question(*prepared, SECONDS_PER_FILE, switches=switches), users[source.path]


def _outside_macros(source: "Source", spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple(Span(*span[:2]) for span in spans if not source.directive_at(span[0]))


def functions_ahead(
    source: "Source", headers: Sequence["Source"], platform: Platform, wanted: Collection[str]
) -> Callable[[], Facts]:
    """Start to parse the functions of `source`, and of the headers whose paths are `wanted`,
    included or not. The function returned waits for the facts."""
    if len(source.text) > MAX_CHARACTERS:
        return lambda: Facts.failed(_TOO_LARGE)
    from hipify_py.semantics.clang import child, preparing

    prepared = preparing.prepare(source, headers, platform)
    return child.ask_ahead(Question(*prepared, SECONDS_PER_FILE, frozenset(wanted), functions=True))


def warm_up() -> None:
    """Start loading libclang in the background, for a caller that will soon parse."""
    from hipify_py.semantics.clang import child

    child.start()
