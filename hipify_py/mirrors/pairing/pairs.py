"""Which HIP file mirrors which CUDA file. Paths are relative to the project's root."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from hipify_py.mirrors.pairing.file_names import (
    distinctive_name,
    family_of,
    fits,
    is_host_twin,
    is_named_for_hip,
    neutral_folders,
    neutral_name,
    platform_base,
)
from hipify_py.project.templates import Template, fields_of, filled
from hipify_py.source.text import Source

MIRROR_SUFFIXES = (".hip", ".cpp", ".cc", ".cxx", ".cu")
_CUDA_FOLDERS = {"cuda": "hip", "CUDA": "HIP", "Cuda": "Hip"}
_FEW_NAMES = 30
_MENTIONS_HIP = re.compile("hip|rocm|amd", re.IGNORECASE)
_HIP_CODE = re.compile(r"(?:hip|miopen)(?:[A-Z]|blas|fft|rand|sparse|solver|cub)\w*|__global__")


def mirror_path(source: str, templates: Sequence[Template] = (), suffix: str = ".cpp") -> str:
    """Where a new mirror belongs: where the settings say, else with the innermost `cuda/` of
    the path as `hip/`, else beside the source."""
    if configured := _configured(templates, source, "mirror"):
        return configured
    *folders, name = source.split("/")
    inside = [index for index, folder in enumerate(folders) if folder in _CUDA_FOLDERS]
    if inside:
        folders[inside[-1]] = _CUDA_FOLDERS[folders[inside[-1]]]
    elif suffix == ".cu":
        suffix = ".hip.cu"
    return "/".join((*folders, posixpath.splitext(name)[0] + suffix))


def _configured(templates: Sequence[Template], source: str, role: str) -> str | None:
    for template in templates:
        wanted = getattr(template, role)
        if wanted and (fields := fields_of(template.source, source)) is not None:
            return filled(wanted, fields)
    return None


def _grouped(paths: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in paths:
        groups.setdefault(key(path), []).append(path)
    return groups


def wraps(mirror: Source, source: Source) -> bool:
    """A mirror that includes its source cannot drift from it."""
    name = posixpath.basename(source.path)
    included = (posixpath.basename(include.header) for include in mirror.includes)
    return name.endswith(".cu") and name in included


def looks_like_hip(source: Source) -> bool:
    return any(include.header.startswith("hip/") for include in source.includes) or any(
        _HIP_CODE.fullmatch(word) for word in source.words
    )


class Pairing:
    """Pairs by name and place. A file is read only where its name leaves a doubt."""

    def __init__(
        self,
        files: Iterable[str],
        read: Callable[[str], Source | None],
        templates: Sequence[Template] = (),
    ) -> None:
        self._read = read
        self._templates = templates
        self._files = set(files)
        self._groups: dict[str, dict[str, str]] = {}
        self._named: dict[str, list[str]] = {}
        self._orphans: dict[str, list[str]] = {}
        self._mirrored: dict[str, bool] = {}

    @cached_property
    def sources(self) -> list[str]:
        """The CUDA files. A `.cuh` is one only if it has a mirror."""
        cuda = (
            path for path in self._files if path.endswith((".cu", ".cuh")) or self._is_set(path)
        )
        return sorted(path for path in cuda if self.is_source(path))

    def is_source(self, path: str) -> bool:
        if self._is_set(path):
            return True
        if path.endswith(".cuh"):
            return self.mirror_of(path) is not None
        return path.endswith(".cu") and not self._is_mirror_named_cu(path)

    def _is_set(self, path: str) -> bool:
        return bool(self._templates and _configured(self._templates, path, "source"))

    def _is_mirror_named_cu(self, path: str) -> bool:
        if path in self._configured_mirrors:
            return True
        source = self._read(path) if is_named_for_hip(path) else None
        return bool(source and any(i.header.startswith("hip/") for i in source.includes))

    @cached_property
    def _configured_mirrors(self) -> dict[str, str]:
        found = ((_configured(self._templates, path, "mirror"), path) for path in self._files)
        return {mirror: source for mirror, source in found if mirror}

    def header_of(self, source: str) -> str | None:
        """The header that the settings give, if any."""
        header = _configured(self._templates, source, "header")
        # A template may fit sources that have no header. One that is spelled out must exist.
        is_spelled_out = any(template.header == header for template in self._templates)
        return header if is_spelled_out or header in self._files else None

    def mirror_of(self, source: str) -> str | None:
        if configured := _configured(self._templates, source, "mirror"):
            return configured if configured in self._files else None
        if source.endswith(".cuh"):
            twins = (mirror_path(source, (), suffix) for suffix in (".cuh", ".hpp", ".h"))
            in_cuda_folder = mirror_path(source, (), ".cuh") != source
            return next((t for t in twins if in_cuda_folder and t in self._files), None)
        return self._group(neutral_name(source)).get(source)

    def source_of(self, mirror: str) -> str | None:
        if mirror in self._configured_mirrors:
            return self._configured_mirrors[mirror]
        namesakes = self.named(neutral_name(mirror))
        return next(
            (p for p in namesakes if self.is_source(p) and self.mirror_of(p) == mirror), None
        )

    def named(self, name: str) -> list[str]:
        """The files with this neutral name."""
        # For a few names, a search is far quicker than working out every file's neutral name.
        if name not in self._named and len(self._named) < _FEW_NAMES:
            longest = max(name.split("_"), key=len)
            alike = (path for base, path in self._base_names if longest in base)
            self._named[name] = [path for path in alike if neutral_name(path) == name]
        return self._named[name] if name in self._named else self._all_named.get(name, [])

    @cached_property
    def _all_named(self) -> dict[str, list[str]]:
        return _grouped(sorted(self._files), neutral_name)

    @cached_property
    def _base_names(self) -> list[tuple[str, str]]:
        return [(path.rpartition("/")[2].lower(), path) for path in sorted(self._files)]

    def _group(self, name: str) -> dict[str, str]:
        """Pair the files of one name, best fits first, each at most once."""
        if name not in self._groups:
            files = [path for path in self.named(name) if path.endswith(MIRROR_SUFFIXES)]
            sources = [path for path in files if path.endswith(".cu") and self.is_source(path)]
            free = {p for p in files if p not in sources and p not in self._configured_mirrors}
            sources = [path for path in sources if not _configured(self._templates, path, "mirror")]
            pairs = self._groups[name] = {}
            for *_, source, mirror in sorted(fits(sources, free)):
                if source not in pairs and mirror in free and self._is_credible(source, mirror):
                    pairs[source] = mirror
                    free.remove(mirror)
        return self._groups[name]

    def _is_credible(self, source: str, mirror: str) -> bool:
        """`x.cpp` beside `x.cu` is as often the host half, or a CPU version, as a mirror."""
        base = platform_base(source)
        beside = neutral_folders(source) == neutral_folders(mirror)
        if is_named_for_hip(mirror) and (beside or base == platform_base(mirror) is not None):
            return True
        cuda, hip = self._read(source), self._read(mirror)
        if not cuda or not hip:
            return beside and source.endswith("_kernels.cu")
        if beside and cuda.code.split() == hip.code.split():
            return True  # It had nothing to translate.
        if not looks_like_hip(hip) and not is_named_for_hip(mirror):
            return False
        names = {function.name for function in cuda.outline.functions}
        if beside and any(include.header.startswith("hip/") for include in hip.includes):
            return True
        return any(function.name in names for function in hip.outline.functions)

    def expects_mirror(self, source: str) -> bool:
        """Whether the settings give this source a mirror, or its neighbours have mirrors."""
        if _configured(self._templates, source, "mirror"):
            return True
        family = family_of(source)
        if family not in self._mirrored:
            has_pair = any(map(self.mirror_of, self._families.get(family, ())))
            self._mirrored[family] = has_pair or any(self.orphans(self._hip_files.get(family, ())))
        return self._mirrored[family]

    @cached_property
    def _hip_files(self) -> dict[str, list[str]]:
        likely = (path for path in sorted(self._files) if _MENTIONS_HIP.search(path))
        return _grouped(filter(is_named_for_hip, likely), family_of)

    def orphans(self, among: Iterable[str]) -> Iterator[str]:
        """Those of these files that are placed or named as mirrors, and have no source."""
        for path in among:
            if path in self._files and path.endswith(MIRROR_SUFFIXES) and self._is_orphan(path):
                yield path

    def _is_orphan(self, path: str) -> bool:
        if any(t.mirror and fields_of(t.mirror, path) is not None for t in self._templates):
            likely = True
        elif is_named_for_hip(path) or neutral_name(path).endswith("kernels"):
            likely = family_of(path) in self._families or not self.sources
        else:
            likely = posixpath.dirname(path) in self._folders_of_pairs
        if not likely or self.is_source(path) or self.source_of(path):
            return False
        # `hip/x.cc` beside `cuda/x.cc` is host code that each platform has its own copy of.
        twins = (twin for twin in self.named(neutral_name(path)) if twin != path)
        if any(is_host_twin(twin, path) for twin in twins):
            return False
        source = self._read(path)
        return bool(source and looks_like_hip(source))

    @cached_property
    def _families(self) -> dict[str, list[str]]:
        return _grouped(self.sources, family_of)

    @cached_property
    def _folders_of_pairs(self) -> set[str]:
        beside = (s for s in self.sources if s.removesuffix(".cu") + ".cpp" in self._files)
        return {posixpath.dirname(source) for source in beside if self.mirror_of(source)}

    def near_name(self, path: str) -> str | None:
        """The unpaired file of the other platform that was most likely meant to go with this."""
        family = family_of(path)
        if self.is_source(path):
            if family not in self._orphans:
                inside = (name for name in sorted(self._files) if name.startswith(family))
                self._orphans[family] = list(self.orphans(inside))
            others = self._orphans[family]
        else:
            others = [s for s in self._families.get(family, ()) if not self.mirror_of(s)]
        # Every name ends in `_kernels`, which would make any two look alike.
        by_name = {distinctive_name(other): other for other in others}
        near = get_close_matches(distinctive_name(path), by_name, n=1, cutoff=0.75)
        return by_name[near[0]] if near else None
