"""Finds the ROCm names that may stand for a CUDA name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from devtools.tablegen.c_types import CType
from devtools.tablegen.declarations import Declaration, Declarations

_PREFIXES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^cudnn|^CUDNN(?=_)", "miopen"),
        (r"^CUDNN", "MIOPEN"),
        (r"^nvrtc", "hiprtc"),
        (r"^NVRTC", "HIPRTC"),
        (r"^nvtx", "roctx"),
        (r"^(?:__)?nv_", "__hip_"),
        (r"^__NV_", "__HIP_"),
        (r"^cu(?=[A-Z])", "hipDrv"),
        (r"^cu(?=[A-Z])", "hipModule"),
        (r"^(make_)?cu(?:da)?", r"\1hip"),
        (r"^CU(?:DART|DA)?", "HIP"),
    )
]
_VERSION_SUFFIX = re.compile(r"_v\d(?=(?:_64)?$)")


def _loosely(name: str) -> str:
    """The name without what differs between the two vendors' styles."""
    return name.removesuffix("_t").replace("_", "").lower()


def _shape(meaning: CType) -> tuple[int, CType]:
    """How many pointers deep a type is, and what lies at the bottom."""
    depth, meaning = 0, meaning.canonical()
    while meaning.kind == "pointer":
        depth, meaning = depth + 1, meaning.inner
    return depth, meaning


class Namer:
    """Proposes counterparts by the naming rules, and by the list in `irregular.yaml`."""

    def __init__(self, rocm: Declarations) -> None:
        irregular = yaml.safe_load(Path(__file__).with_name("irregular.yaml").read_text())
        self._listed: dict[str, str] = irregular["names"]
        self._rewrites = [(re.compile(a), b) for a, b in irregular["patterns"].items()]
        self.extra_rows: dict[str, dict[str, Any]] = irregular["extra_rows"]
        self._rocm = rocm
        self._by_loose_name: dict[str, list[Declaration]] = defaultdict(list)
        for name in sorted(name for name in rocm if not name.startswith("_")):
            self._by_loose_name[_loosely(name)].append(rocm[name])

    def candidates(self, cuda: Declaration) -> list[Declaration]:
        """Possible counterparts of the same kind, the likeliest first."""
        if cuda.name in self._listed:
            return [self._rocm[self._listed[cuda.name]]]
        spellings = list(self._spellings(cuda))
        found = [self._rocm[name] for name in spellings if name in self._rocm]
        if cuda.kind != "function":
            found += [d for name in spellings for d in self._by_loose_name[_loosely(name)]]
        fitting = {d.name: d for d in found if _may_replace(d, cuda)}
        return sorted(fitting.values(), key=lambda d: cuda.is_tag and not d.is_tag)

    def _spellings(self, cuda: Declaration) -> Iterator[str]:
        names = [cuda.name]
        if cuda.kind == "function":
            names.insert(0, _VERSION_SUFFIX.sub("", cuda.name))
            names.append(f"{cuda.name}_v2")
        for name in names:
            for pattern, replacement in (*self._rewrites, *_PREFIXES):
                if pattern.search(name):
                    yield pattern.sub(replacement, name)

    def constants_and_types(self, cuda: Declarations) -> dict[str, Declaration]:
        """The counterpart of each name that is not a function, where it has one."""
        chosen = {}
        for name, declaration in cuda.items():
            if name in self._rocm:
                chosen[name] = self._rocm[name]
            elif declaration.kind == "type" and (found := self.candidates(declaration)):
                chosen[name] = found[0]
        chosen |= self._other_spellings_of_types(cuda, chosen)
        for name, declaration in cuda.items():
            if declaration.kind == "constant" and (found := self.candidates(declaration)):
                enum = chosen.get(declaration.type.name) if declaration.type else None
                wanted = enum.type.canonical() if enum and enum.type else None
                chosen.setdefault(name, next((d for d in found if d.type == wanted), found[0]))
        chosen = _synonyms(cuda, chosen) | chosen
        return {name: d for name, d in chosen.items() if cuda[name].kind != "function"}

    def _other_spellings_of_types(
        self, cuda: Declarations, chosen: dict[str, Declaration]
    ) -> dict[str, Declaration]:
        """Tags and versioned typedefs follow the typedef that names the same type."""
        by_meaning: dict[CType, Declaration] = {}
        for name, other in sorted(chosen.items()):
            ours = cuda[name].type
            if cuda[name].kind != "type" or ours is None or other.type is None:
                continue
            (depth, bottom), (other_depth, other_bottom) = _shape(ours), _shape(other.type)
            if bottom.kind in ("record", "enum"):
                by_meaning.setdefault(ours.canonical(), other)
                if depth == other_depth and other_bottom.name in self._rocm:
                    by_meaning.setdefault(bottom.unqualified(), self._rocm[other_bottom.name])
        more = {}
        for name, ours_declared in cuda.items():
            if ours_declared.kind != "type" or name in chosen or name in self._listed:
                continue
            meaning = ours_declared.type.canonical() if ours_declared.type else None
            plain = cuda.get(_VERSION_SUFFIX.sub("", name))
            if plain and plain.name in chosen and plain.type and plain.type.canonical() == meaning:
                more[name] = chosen[plain.name]
            elif meaning in by_meaning:
                more[name] = self._as_tag(by_meaning[meaning], ours_declared.is_tag)
        return more

    def _as_tag(self, rocm: Declaration, wanted: bool) -> Declaration:
        """`struct X` stays valid only if X becomes a tag, not a typedef."""
        tag = self._rocm.get(rocm.type.canonical().name) if wanted and rocm.type else None
        return tag or rocm


def _synonyms(cuda: Declarations, chosen: dict[str, Declaration]) -> dict[str, Declaration]:
    """An enumerator that its header defines as another, or as the same number, follows it."""
    enumerators = [d for d in cuda.values() if d.value is not None and d.type and d.type.name]
    known = {(d.type, d.value): chosen[d.name] for d in enumerators if d.name in chosen}
    return {d.name: known[d.type, d.value] for d in enumerators if (d.type, d.value) in known}


def _may_replace(rocm: Declaration, cuda: Declaration) -> bool:
    if rocm.kind != cuda.kind:
        return False
    if cuda.kind != "type" or cuda.type is None or rocm.type is None:
        return True
    (depth, bottom), (other_depth, other_bottom) = _shape(cuda.type), _shape(rocm.type)
    is_value = bottom.kind == "builtin" and depth == 0
    return is_value or (depth == other_depth and (depth > 0 or bottom.kind == other_bottom.kind))
