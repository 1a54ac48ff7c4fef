"""PyTorch's warp helpers span a wavefront on ROCm. The tables give them 32 lanes; this finds them
under every name, and keeps the tables from what is not PyTorch's."""

import re
from collections.abc import Iterator

from hipify_py.semantics.declared import is_declared_in
from hipify_py.semantics.namespaces import Namespace
from hipify_py.semantics.ownership import Ownership
from hipify_py.semantics.pytorch import WARP_HELPERS, is_in_extension
from hipify_py.semantics.warps import keeps_hardware_width
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit, consequences
from hipify_py.translate.rewriting.edits import keep, replace

_UTILITIES = "at::native::cuda_utils::"
_WITH_HELPERS = ("DeviceUtils.cuh", "block_reduce.cuh")


def narrow_warp_helpers(unit: Unit) -> Iterator[Result]:
    yield from _plain_helpers(unit)
    for word, name in (*_size_queries(unit), *_reductions(unit)):
        row = unit.tables.row(name)
        if keeps_hardware_width(unit):
            yield keep(word)
        elif row and row.target.to:
            yield replace(word, row.target.to)
            yield from consequences(row.target, name, word.start, row.library)


def _plain_helpers(unit: Unit) -> Iterator[Result]:
    uses = unit.find(WARP_HELPERS - {"C10_WARP_SIZE"})
    if not uses or keeps_hardware_width(unit):
        return
    if (cub := Namespace(unit, "cub")).is_used:  # It has two of the same names.
        uses = [w for w in uses if cub.start_of(w) is None or not unit.tables.row(f"cub::{w.name}")]
    if not is_in_extension(unit):
        yield from map(keep, uses)
        return
    headers = (include.header for file in (unit.source, *unit.headers) for include in file.includes)
    if not any(header.endswith(_WITH_HELPERS) for header in headers):
        return
    ownership = Ownership(unit)
    own = (word for word in uses if ownership.is_users(word) and not unit.macros_named(word.name))
    for word in {word.name: word for word in reversed(list(own))}.values():
        yield Report(
            word.start,
            "warning",
            "warp-size",
            f"The project overloads {word.name}, so its calls stay. Those that reach PyTorch's "
            "span a wavefront, which may have 64 lanes. Pass them a width of 32, or give your "
            "overload another name and translate again.",
        )


def _size_queries(unit: Unit) -> Iterator[tuple[Word, str]]:
    for word in unit.find({"warp_size"}) if "cuda" in unit.source.words else ():
        whole = _qualified(unit.source, word)
        is_call = token_after(unit.source, word.end).name == "("
        if whole.name == "at::cuda::warp_size" or (
            whole.name == "cuda::warp_size" and is_call and is_in_extension(unit)
        ):
            yield whole, "at::cuda::warp_size"


def _reductions(unit: Unit) -> Iterator[tuple[Word, str]]:
    names = {word for word in unit.source.words if word.startswith(("Warp", "Block"))}
    names = {name for name in names if _UTILITIES + name in unit.tables.names}
    files = (unit.source, *unit.headers) if names else ()
    code = "\n".join(file.code for file in files if "cuda_utils" in file.words)
    if not code or not is_in_extension(unit):
        return
    spaces = {"cuda_utils", *re.findall(r"namespace\s+(\w+)\s*=[\w\s:]*\bcuda_utils\s*;", code)}
    is_opened = re.search(r"namespace[\w\s:]*\bcuda_utils\s*[;{]", code)
    own = {name for name in names if any(is_declared_in(file, name) for file in files)}
    for word in unit.find(names):
        whole = _qualified(unit.source, word)
        *qualifiers, _ = whole.name.split("::")
        if qualifiers:
            is_theirs = qualifiers[-1] in spaces and (
                word.name not in own or "native" in qualifiers
            )
        else:
            is_member = token_before(unit.source, word.start).name in (".", "->")
            is_theirs = bool(is_opened) and word.name not in own and not is_member
        if is_theirs:
            yield whole, _UTILITIES + word.name


def _qualified(source: Source, word: Word) -> Word:
    """With the namespaces before it, though not with a leading `::`."""
    while (colons := token_before(source, word.start)).name == "::":
        space = token_before(source, colons.start)
        if not space.name.isidentifier() or space.name in ("return", "using", "else"):
            break
        word = Word(space.start, word.end, f"{space.name}::{word.name}")
    return word
