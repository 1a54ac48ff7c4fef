"""Code for newer GPUs than the one that a tree with a carried library stands in for.

It draws one note for each file. Where it leaves a function empty, or only a trap, a kernel that
reaches that function does not compile.
"""

from collections.abc import Iterator

from hipify_py.semantics.left_out import SKIPPED_PART, left_out
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after
from hipify_py.translate.contract import Excuse, Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert
from hipify_py.translate.rules.language.newer_gpus.gaps import (
    Gap,
    gaps,
    needs_a_newer_gpu,
    skipped_parts,
)

_MACRO = "HIPIFY_UNAVAILABLE"
_CODE = "left-out"
# These fail in the compiler by themselves.
_LOUD = frozenset({"unsupported-api", "unsupported-header", "unsupported-ptx"})


def leave_out_newer_gpus(unit: Unit) -> Iterator[Result]:
    if not (build := left_out(unit)):
        return
    source, target = unit.source, f"sm_{build.architecture // 10}"
    yield from (Excuse(Span(*span), warnings_too=True, silently=True) for span in build.regions)
    newer = [choice for choice in build.choices if needs_a_newer_gpu(source, build, choice)]
    found = list(gaps(unit, build))
    for gap in found:
        if gap.on_device and unit.is_open(gap.offset):
            yield from _stop_the_build(unit, gap, target)
        if not unit.is_in_copy:
            yield _report_gap(gap, target)
    skipped = [] if unit.is_in_copy else list(skipped_parts(source, newer, found))
    yield from (Report(offset, "warning", _CODE, SKIPPED_PART) for offset in skipped)
    lacking: list[Report] = []
    if unit.is_in_copy:
        errors = (report for report in unit.reports() if report.severity == "error")
        lacking = sorted(r for r in errors if r.code in _LOUD and r.offset not in build.regions)
        spared = frozenset(report.code for report in unit.reports()) - _LOUD
        yield Excuse(Span(0, len(source.code) + 1), spared=spared, silently=True)
    places = [*(choice.chain.start for choice in newer), *(gap.offset for gap in found)]
    if lacking or (places and (unit.is_in_copy or not (found or skipped))):
        yield _note(places, lacking, target)


def _stop_the_build(unit: Unit, gap: Gap, target: str) -> Iterator[Result]:
    source = unit.source
    following = source.code[gap.offset : gap.offset + 200].lstrip()
    previous = source.code[max(gap.offset - 200, 0) : gap.offset].rstrip().rpartition("\n")[2]
    if not following.startswith(_MACRO) and _MACRO not in previous:
        first = token_after(source, gap.offset).start
        why = f"This needs a newer GPU than {target}, which AMD stands in for."
        yield insert(gap.offset, f'{source.indentation(first)}{_MACRO}("{why}");\n')
        yield Need(gap.offset, "unavailable.h", support=True)


def _report_gap(gap: Gap, target: str) -> Report:
    effect = "a kernel that reaches it does not compile" if gap.on_device else "nothing runs here"
    message = (
        f"This is only for newer GPUs than {target}, which AMD stands in for in a tree that "
        f"carries this library, so {effect}. Give it a branch for {target}, or leave it out of "
        "the AMD build."
    )
    return Report(gap.offset, "error" if gap.in_kernel else "warning", _CODE, message)


def _note(places: list[int], lacking: list[Report], target: str) -> Report:
    parts = []
    if places:
        parts.append(f"AMD takes the paths for {target}, and leaves out those for newer GPUs.")
    if lacking:
        first = lacking[0].message.partition(". ")[0].rstrip(".")
        more = f", and {len(lacking) - 1} more in this file" if lacking[1:] else ""
        parts.append(f"{first}{more}.")
    parts.append("Nothing needs doing: device code that needs what is missing does not compile.")
    offset = min([*places, *(report.offset for report in lacking)])
    return Report(offset, "note", _CODE, " ".join(parts))
