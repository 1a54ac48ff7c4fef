"""Finding the header of a CUDA source: the one that declares its functions."""

import posixpath
import re
from collections.abc import Iterator

from hipify_py.mirrors.pairing.file_names import neutral_name
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.semantics.inventory import Inventory, inventory_of
from hipify_py.semantics.signatures.prototypes import (
    WITH_HEADER,
    declared_in,
    names_one,
    searchable,
)
from hipify_py.semantics.signatures.reading import Signature, read_signature
from hipify_py.source.text import Source

_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".cuh")
_ENDINGS = ("gpu", "cuda", "device", "kernels", "kernel", "api", "impl", "internal")


def candidate_names(workspace: Workspace, source: str) -> list[str]:
    """Headers that may be a source's although it does not include them."""
    if configured := workspace.pairing.header_of(source):
        return [configured]
    stem = posixpath.basename(source).rpartition(".")[0]
    # For `x_kernels.cu`: `x_kernels.h`, `x_kernels_gpu.h` and `x.h`.
    shorter = stem.rpartition("_")[0]
    stems = (stem, shorter, *(f"{each}_{end}" for each in (stem, shorter) for end in _ENDINGS))
    names = (name for each in dict.fromkeys(stems) for name in workspace.files_named(each))
    return [name for name in names if name.endswith(_HEADER_SUFFIXES) and name != source]


def own_headers(workspace: Workspace, source: Source) -> list[Source]:
    """The headers that declare any of the file's functions. The likeliest comes first."""
    name = workspace.name_of(source.path)
    if configured := workspace.pairing.header_of(name):
        return [workspace.read(configured)]
    inventory = inventory_of(source)
    included = [h for h in workspace.headers(source) if not h.path.endswith(".cu")]
    counts = {header: len(declared_in(header, inventory)) for header in included}
    others = {h: len(declared_in(h, inventory)) for h in _beside(workspace, name)}
    best = max(others, key=others.__getitem__, default=None)
    if best and others[best] > max(counts.values(), default=0):
        counts[best] = others[best]
    found = [header for header, count in counts.items() if count]
    found.sort(key=lambda header: (-counts[header], not _is_named_after(header, source)))
    # If all of its functions were renamed, only its name still tells which header it is.
    return found or [header for header in included if _is_named_after(header, source)]


def _is_named_after(header: Source, source: Source) -> bool:
    own = neutral_name(source.path)
    return neutral_name(header.path) in (own, *(f"{own}_{ending}" for ending in _ENDINGS))


def is_main_header(header: Inventory, source: Inventory) -> bool:
    """Whether the source is the place to look for the definitions of all that it declares."""
    if _is_named_after(header.source, source.source):
        return True
    return 2 * len(declared_in(header.original, source)) >= len(header.prototypes)


def _beside(workspace: Workspace, source: str) -> Iterator[Source]:
    """Headers named after the source, in its folder or in an `include` folder above it."""
    for name in candidate_names(workspace, source):
        top = re.sub(r"(?:^|(?<=/))(?:include|inc)/.*|[^/]*$", "", name, count=1)
        is_near = source.startswith(top) and not re.search(
            r"(?:^|/)(?:hip|rocm)/", name[len(top) :]
        )
        if is_near and (header := workspace.read_if_possible(name)):
            yield header


def is_defined_elsewhere(
    workspace: Workspace, prototype: Signature, cuda: Source, exactly: bool = False
) -> bool:
    """Whether a file other than `cuda`, and other than any mirror, defines it. Unless `exactly`,
    a definition may differ in what only types or macros could tell."""
    item = prototype.item
    plain = read_signature(prototype.inventory, item, None)
    word = searchable(item)
    for name in workspace.files_mentioning(
        word, near=workspace.name_of(prototype.inventory.source.path)
    ):
        source = None if name == workspace.name_of(cuda.path) else workspace.read_if_possible(name)
        if not source or word not in source.words or workspace.pairing.source_of(name):
            continue
        inventory = inventory_of(source)
        if not exactly and any(word in re.findall(r"\w+", macro.code) for macro in source.macros):
            return True  # A macro may define it.
        namesakes = [each for each in inventory.functions if names_one(item, each)]
        overloads = [p for p in prototype.inventory.prototypes if p.name == item.name]
        for each in namesakes:
            other = read_signature(inventory, each, None)
            is_only = len(overloads) == 1 and len(other.parameters) == len(plain.parameters)
            is_close = not exactly and (is_only or other.template == ())
            if is_close or not WITH_HEADER.differences(plain, other):
                return True
    return False
