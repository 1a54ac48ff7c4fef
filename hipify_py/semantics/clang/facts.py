"""What is asked of libclang and what it answers, as plain data that crosses between processes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hipify_py.source.span import Span

Platform = Literal["cuda", "hip"]
Complaints = Literal["as written", "of the device side"]
ARCHITECTURE = "__CUDA_ARCH__"  # For types it is defined, unless it is among the switches.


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


class Cast(NamedTuple):
    """A place where a value may be converted to an integer."""

    path: str
    operand: Span
    target: str  # The type, as it is written there.


class CastSeen(NamedTuple):
    """One expansion or instance of a cast."""

    number: int  # Among the casts that were asked about.
    converts: bool  # From a floating-point type to an integer.
    from_half: bool  # Or from a bfloat16.
    offset: int | None  # Where in the main file it stands, or the macro that holds it.
    in_instance: bool  # Of a template.


class Conversion(NamedTuple):
    """An implicit conversion from a floating-point type to an integer."""

    path: str
    value: Span  # For `n += x`, all of it.
    cause: int  # Where the `=`, the declared name or the call stands.
    target: str  # With the typedef names that were written.
    canonical: str
    instantiated_at: int | None  # In the main file, if this is in a template's instance.


class Elision(NamedTuple):
    """Items of a braced list that fill a vector, with no braces of their own."""

    vector: str
    first: int
    length: int
    is_direct: bool  # False if the braces of a struct or an array around it are left out too.


class BracedList(NamedTuple):
    type: str  # Empty for a copy of a vector.
    length: int  # Once macros are expanded.
    elisions: tuple[Elision, ...]


class Refusal(NamedTuple):
    """What compiles with CUDA's vectors, and not with HIP's."""

    offset: int
    message: str  # clang's. Empty for a struct that compiles, with another layout.
    path: str  # Where the error itself is: it may be in a header's template.
    offset_in_path: int


class VectorQuestion(NamedTuple):
    lists: tuple[int, ...]  # Opening braces.
    shapes: bool  # Look at every `dim3`, `uint3` and built-in index.
    refusals: bool  # Parse again with HIP's vectors.
    structs: tuple[int, ...]  # The names of those whose layout is then compared.


class VectorFacts(NamedTuple):
    lists: dict[int, BracedList]
    conversions: dict[Span, str]  # Expressions that become a `dim3` or a `uint3` from the other.
    settled: set[int]  # Uses of built-in indices for which `conversions` is sure to be complete.
    refusals: list[Refusal]


class Complaint(NamedTuple):
    """An error of clang's."""

    path: str
    offset: int
    message: str
    notes: tuple[str, ...]


class Facts(NamedTuple):
    """Whatever libclang could not tell is left out. If it told nothing, `failure` says why."""

    functions: tuple[Function, ...] = ()
    declared: Mapping[int, str] = {}  # The offset of each declaration of the names asked for.
    values: Mapping[Span, int | float] = {}
    shared: tuple[SharedMemory, ...] = ()
    types: Mapping[Span, ValueType] = {}
    casts: frozenset[CastSeen] = frozenset()
    conversions: frozenset[Conversion] = frozenset()
    vectors: VectorFacts | None = None
    complaints: frozenset[Complaint] = frozenset()
    failure: str | None = None

    @classmethod
    def failed(cls, reason: str) -> "Facts":
        return cls(failure=reason)


class File(NamedTuple):
    path: str
    text: str  # ASCII with the source's offsets. It includes other files by their `short_name`.


class Question(NamedTuple):
    files: tuple[File, ...]  # The main file comes first.
    defines: tuple[str, ...]
    words: frozenset[str]  # Those that the files use.
    seconds: float
    header_functions: frozenset[str] = frozenset()  # Paths of headers whose functions are wanted.
    names: frozenset[str] = frozenset()
    values: tuple[Span, ...] = ()
    shared: bool = False
    functions: bool = False
    types: tuple[Span, ...] = ()
    named: tuple[Span, ...] = ()
    casts: tuple[Cast, ...] | None = None  # If given, implicit conversions are wanted too.
    switches: tuple[str, ...] = ()  # Macros that a build may set, and so change a type.
    vectors: VectorQuestion | None = None
    bystanders: tuple[Span, ...] = ()  # Parts of the main file whose errors do not matter.
    complaints: Complaints | None = None

    @property
    def is_about_types(self) -> bool:
        return (
            bool(self.types or self.named or self.vectors or self.complaints)
            or self.casts is not None
        )

    @property
    def is_about_sizes(self) -> bool:
        return bool(self.values or self.shared)

    @property
    def needs_bodies(self) -> bool:
        return bool(self.names) or self.is_about_sizes or self.is_about_types


def short_name(index: int) -> str:
    """A file's name for libclang, short enough to be written over any `#include`."""
    return f"{index:x}"
