"""Code that is to keep the hardware's own width: under `--warp native`, or already HIP."""

import re
from collections.abc import Iterator

from hipify_py.semantics.context import Context
from hipify_py.semantics.ownership import Ownership
from hipify_py.semantics.pytorch import WARP_HELPERS
from hipify_py.semantics.warps import (
    GIVE_MASKS,
    INTRINSICS,
    LEGACY,
    keeps_hardware_width,
)
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import keep, replace

_SAME_IN_HIP = LEGACY | WARP_HELPERS | {"warpSize"}
_COUNT_LANES = INTRINSICS | _SAME_IN_HIP
_SPAN_A_WAVEFRONT = LEGACY | {name for name in WARP_HELPERS if "SHFL" in name}
_NARROW_USE = regex(
    r"(?:\b(?:unsigned|int|u?int32_t)\s+(?:const\s+)?\w+\s*=|\b__(?:popc|ffs|clz|brev)\s*\()\s*\Z"
)
# `WARP_SIZE 64`, `kWaveSize = 64`, or `warp_size() { ... return 64`.
_WIDE_WARP = regex(
    r"\bwarpSize\b|\b__AMDGCN_WAVEFRONT_SIZE|\b(?:C10_WARP_SIZE|WARP_BALLOT|HIPCUB_\w*WARP_THREADS)\b"
    r"|\b(?:cuda|rocprim)::\w*(?:warp|wavefront)_size\b"
    r"|(?i:warp|wave)\w*(?:\s*[=\s]\s*\(?|\(\)\s*\{[^{}]{0,400}?\breturn\s+)64[uU]?\b"
)


def choose_warp_width(unit: Unit) -> Iterator[Result]:
    uses = unit.find(_COUNT_LANES)
    if not uses and _wide_place(unit.source) is None:
        return
    if not keeps_hardware_width(unit):
        yield from _two_widths(unit, uses) if uses else _two_widths_through_headers(unit)
        return
    ownership = Ownership(unit)
    for word in uses:
        if word.name in _SAME_IN_HIP:
            yield keep(word)
        elif not ownership.is_users(word):
            yield replace(word, f"hipify::native::{word.name[2:]}")
            yield Need(word.start, "warp_native.h", support=True)
            yield from _narrowed_mask(unit.source, word)


def _narrowed_mask(source: Source, word: Word) -> Iterator[Report]:
    before = source.code[max(word.start - 200, 0) : word.start]
    use = _NARROW_USE.search(before) if word.name in GIVE_MASKS else None
    if use and not re.search(r"\blong\s+(?:unsigned\s+)?\Z", before[: use.start()]):
        yield Report(
            word.start,
            "warning",
            "warp-size",
            f"With `--warp native`, {word.name} gives 64 bits on AMD, and this use keeps 32. "
            "Use a 64-bit type, with __popcll or __ffsll, or translate without `--warp native`.",
        )


def _two_widths(unit: Unit, uses: list[Word]) -> Iterator[Report]:
    """The project's own AMD branch is left as it is, so it may disagree with the translation."""
    place = _wide_branch(unit)
    if not place:
        return
    ownership = Ownership(unit)
    if first := next((word for word in uses if not ownership.is_users(word)), None):
        yield Report(
            first.start,
            "warning",
            "warp-size",
            f"{first.name} now means 32 lanes, but the branch for AMD at {place} counts in "
            "wavefronts, which may have 64. If the code handles both widths, translate with "
            "`--warp native`.",
        )


def _two_widths_through_headers(unit: Unit) -> Iterator[Report]:
    """A header is translated without a look at the file that includes it."""
    for header in (h for h in unit.headers if not h.words.isdisjoint(_COUNT_LANES)):
        context = unit.of_header(header)
        if keeps_hardware_width(context) or _wide_branch(context):
            continue
        if uses := context.find(_COUNT_LANES):
            yield Report(
                _wide_place(unit.source) or 0,
                "warning",
                "warp-size",
                f"This branch for AMD counts in wavefronts, which may have 64 lanes, but "
                f"{uses[0].name} at {header.path}:{header.position(uses[0].start)[0]} now means "
                "32. If the code handles both widths, translate with `--warp native`.",
            )
            return


def _wide_branch(unit: Context) -> str | None:
    for source in (unit.source, *unit.headers):
        if (offset := _wide_place(source)) is not None:
            return f"{source.path}:{source.position(offset)[0]}"
    return None


@once_per_source
def _wide_place(source: Source) -> int | None:
    amd_only = source.platform_branches.amd_only
    if not amd_only:
        return None
    places = [match.end() - 1 for match in _WIDE_WARP.finditer(source.code)]
    for word in source.find(_SPAN_A_WAVEFRONT & source.words):
        call = source.brackets.call_after(word.end)
        if call and len(call.arguments) < 3:  # Without a width, HIP's forms span the wavefront.
            places.append(word.start)
    return min((offset for offset in places if offset in amd_only), default=None)
