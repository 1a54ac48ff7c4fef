"""C++ that nvcc lets pass and clang refuses, where it takes types to tell.

The text shows where that may be, and only then is clang asked, once for all of it. Its verdict
counts only for errors that no missing header can cause.
"""

from collections.abc import Iterator

from hipify_py.semantics import clang
from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rules.language.dialect import (
    base_members,
    keywords,
    narrowing,
    refusals,
    slips,
    wrong_side,
)


def repair_dialect(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not is_for_nvcc(unit) and not keywords.may_hold_device_templates(unit):
        return
    lists = narrowing.doubtful_lists(unit)
    names = keywords.doubtful_names(unit)
    # Only a list whose type is spelt out gets a cast. The others may need a header.
    headers = unit.headers if unit.wants_includes else ()
    spans = [each.span for each in lists if each.element or unit.wants_includes]
    asked = {header.path: narrowing.lists_in_templates(header) for header in headers}
    asked[source.path] = [*spans, *names, *refusals.doubtful_places(unit)]
    if any(asked.values()):
        complaints = sorted(clang.complaints(source, unit.headers, asked))
        own = [c for c in complaints if c.path == source.path and c.offset not in unit.protected]
        yield from narrowing.allow(unit, lists, complaints)
        yield from keywords.supply(source, names, own)
        yield from refusals.report(own)
    yield from base_members.qualify_calls(unit)
    yield from refusals.of_carried_types(unit)
    yield from slips.report(unit)
    yield from wrong_side.report_calls(unit)
