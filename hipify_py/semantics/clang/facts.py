"""What is asked of libclang and what it answers, as plain data that crosses between processes."""

from typing import Literal, NamedTuple

from hipify_py.source.span import Span

Platform = Literal["cuda", "hip"]


class Type(NamedTuple):
    spelling: str  # With the typedef names that were written.
    canonical: str  # Typedefs resolved; template parameters by position; unknown types by name.


class ValueType(NamedTuple):
    """A type without its qualifiers and references. `const Real *a[4]` is `float`, two deep."""

    name: str  # What is left under all typedefs, such as `unsigned`, `float4` or `ns::Pair<int>`.
    depth: int = 0  # Of pointers and arrays.
    aliases: tuple[str, ...] = ()  # The typedefs on the way, such as `CUdeviceptr`.


class Parameter(NamedTuple):
    name: str
    type: Type | None  # None if it could not be read. Never a guess.
    offset: int


class Function(NamedTuple):
    name: str  # Qualified, without template arguments.
    path: str
    offset: int  # Of its name.
    is_definition: bool
    is_kernel: bool
    result: Type | None
    parameters: tuple[Parameter, ...]


class SharedVariable(NamedTuple):
    name: str
    offset: int | None  # None for one in a header.
    size: int | None  # In bytes; None if it is dynamic or cannot be known.


class SharedMemory(NamedTuple):
    """The `__shared__` variables that a kernel uses, itself or through what it calls."""

    kernel: str
    offset: int
    template_arguments: str  # Such as `<float, 32>`; empty unless this is an instantiation.
    variables: tuple[SharedVariable, ...]

    @property
    def known_bytes(self) -> int:
        return sum(variable.size or 0 for variable in self.variables)


class Facts(NamedTuple):
    """Whatever libclang could not tell is left out. If it told nothing, `failure` says why."""

    functions: tuple[Function, ...]
    declared: dict[int, str]  # The offset of each declaration of the names asked for.
    values: dict[Span, int | float]
    types: dict[Span, ValueType]
    shared: tuple[SharedMemory, ...]
    failure: str | None = None

    @classmethod
    def failed(cls, reason: str) -> "Facts":
        return cls((), {}, {}, {}, (), reason)


class File(NamedTuple):
    path: str
    text: str  # ASCII with the source's offsets. It includes other files by their `short_name`.


class Question(NamedTuple):
    files: tuple[File, ...]  # The main file comes first.
    defines: tuple[str, ...]
    words: frozenset[str]  # Those of the prelude's names that the files use and do not declare.
    seconds: float
    header_functions: frozenset[str] = frozenset()  # Paths of headers whose functions are wanted.
    names: frozenset[str] = frozenset()
    values: tuple[Span, ...] = ()
    types: tuple[Span, ...] = ()
    named: tuple[Span, ...] = ()
    shared: bool = False
    functions: bool = True

    @property
    def needs_expressions(self) -> bool:
        return bool(self.values or self.types or self.named or self.shared)

    @property
    def needs_bodies(self) -> bool:
        return bool(self.names) or self.needs_expressions


def short_name(index: int) -> str:
    """A file's name for libclang, short enough to be written over any `#include`."""
    return f"{index:x}"
