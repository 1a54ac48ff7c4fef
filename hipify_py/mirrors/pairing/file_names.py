"""What the names of files and folders say about platforms and about belonging together."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_HIP_WORDS = frozenset({"hip", "rocm", "amd"})
_PLATFORM_WORDS = _HIP_WORDS | {"cuda", "cu", "nvidia"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W_]")
_MAX_DISTANCE = 2  # In folders that only one of the two paths has.


def _words(path: str) -> list[str]:
    stem = path.rpartition("/")[2].rpartition(".")[0]
    return [word.lower() for word in _WORD.findall(stem)]


def neutral_name(path: str) -> str:
    """A file's name without suffix or platform: `cuda_helper.cu` and `hip_helper.cpp` agree."""
    return "_".join(word for word in _words(path) if word not in _PLATFORM_WORDS)


def neutral_folders(path: str) -> tuple[str, ...]:
    """`a/cuda/b`, `a/hip/b` and `a/b` agree, and so do `x-cuda` and `x-hip`."""
    parts = (re.split(r"[-_.]", folder.lower()) for folder in path.split("/")[:-1])
    names = ("_".join(word for word in words if word not in _PLATFORM_WORDS) for words in parts)
    return tuple(filter(None, names))


def platform_base(path: str) -> str | None:
    """The folder that holds the innermost `cuda/` or `hip/` of a path."""
    match = re.fullmatch(r"(.*/)?(?:cuda|nvidia|hip|rocm|amd)/.*", path, re.IGNORECASE)
    return (match[1] or "") if match else None


def is_named_for_hip(path: str) -> bool:
    """The innermost platform word decides, so that `hip_port/cuda/x.cu` is CUDA."""
    if path.endswith(".hip"):
        return True
    folders = re.split(r"[-_./]", posixpath.dirname(path).lower())
    named = [word for word in (*folders, *_words(path)) if word in _PLATFORM_WORDS]
    return bool(named) and named[-1] in _HIP_WORDS


def distinctive_name(path: str) -> str:
    return re.sub(r"_kernels?$", "", neutral_name(path))


def family_of(path: str) -> str:
    """The folder within which sources are mirrored alike."""
    base = platform_base(path)
    return path[: path.rfind("/") + 1] if base is None else base


def is_host_twin(twin: str, path: str) -> bool:
    same_place = neutral_folders(twin) == neutral_folders(path)
    return same_place and twin.endswith((".cpp", ".cc", ".cxx")) and "cuda" in twin.lower()


class Fit(NamedTuple):
    """The smaller, the better."""

    distance: int
    is_plain: bool
    name_differs: bool
    path_difference: int
    source: str
    mirror: str


def fits(sources: Iterable[str], mirrors: Iterable[str]) -> Iterator[Fit]:
    places = {mirror: neutral_folders(mirror) for mirror in mirrors}
    for source in sources:
        here, base = neutral_folders(source), platform_base(source)
        for mirror, there in places.items():
            apart = len(set(here).symmetric_difference(there))
            if apart <= _MAX_DISTANCE or (base is not None and base == platform_base(mirror)):
                differing = len(set(source.split("/")[:-1]) ^ set(mirror.split("/")[:-1]))
                plain, renamed = not is_named_for_hip(mirror), _words(source) != _words(mirror)
                if not plain or not apart:
                    yield Fit(apart, plain, renamed, differing, source, mirror)
