"""One source file, with the cheap analyses that every rule shares. Each is done on first use."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from hipify_py.errors import HipifyError
from hipify_py.source.brackets import Brackets
from hipify_py.source.code import Code
from hipify_py.source.encoding import Encoding, decode
from hipify_py.source.markers import Markers
from hipify_py.source.outline import Outline
from hipify_py.source.platforms import PlatformBranches

MAX_BYTES = 64 << 20


class Source(Code):
    """A file's code, with its encoding and the structure that is read from it."""

    def __init__(self, text: str, path: str, encoding: Encoding | None = None) -> None:
        super().__init__(text, path)
        self.encoding = encoding or Encoding()
        self.answers: dict[tuple[Any, ...], Any] = {}  # See `once_per_source`.

    @classmethod
    def from_bytes(cls, data: bytes, path: str) -> "Source":
        if len(data) > MAX_BYTES:
            raise HipifyError(f"{path}: is over the limit of {MAX_BYTES >> 20} MiB for one file")
        text, encoding = decode(data, path)
        return cls(text, path, encoding)

    @cached_property
    def brackets(self) -> Brackets:
        return Brackets(self)

    @cached_property
    def outline(self) -> Outline:
        return Outline(self, self.brackets)

    @cached_property
    def markers(self) -> Markers:
        return Markers(self)

    @cached_property
    def platform_branches(self) -> PlatformBranches:
        return PlatformBranches(self)


Analysis = TypeVar("Analysis", bound=Callable[..., Any])


def once_per_source(analysis: Analysis) -> Analysis:
    """Remember the answers of a function whose first argument is a source, for as long as that
    source lives. An `lru_cache` would keep every source that it has seen in memory."""

    @wraps(analysis)
    def remembering(source: Source, *arguments: Any) -> Any:
        key = (remembering, *arguments)
        if key not in source.answers:
            source.answers[key] = analysis(source, *arguments)
        return source.answers[key]

    return cast(Analysis, remembering)
