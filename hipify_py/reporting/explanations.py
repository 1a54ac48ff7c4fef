"""A table row or a finding code, in words."""

import difflib
from collections.abc import Iterator

from hipify_py.codes import all_codes
from hipify_py.errors import HipifyError
from hipify_py.mapping import Row, Tables, Target


def explain(name: str, tables: Tables) -> str:
    name = name.strip().strip('<>"[]').removesuffix("()")
    lines = list(_entries(name, tables))
    if not lines:
        known = {each.lower(): each for each in (*tables.names, *tables.headers, *all_codes())}
        near = [known[each] for each in difflib.get_close_matches(name.lower(), known, 5, 0.7)]
        hint = f" Did you mean {', '.join(near)}?" if near else ""
        raise HipifyError(
            f"'{name}' is not a finding code, nor a name or header that the tables change.{hint}"
        )
    return "".join(f"{line}\n" for line in lines)


def _entries(name: str, tables: Tables) -> Iterator[str]:
    if code := all_codes().get(name):
        yield from (f"{name}: {code.meaning}", f"  Next step: {code.next_step}")
    if row := tables.row(name) or tables.header(name):
        yield from _row(row)
    if condition := tables.conditions.get(name):
        value = f", with the value {condition.newest} or lower" if condition.newest else ""
        yield f"In #if, {name} counts as defined on AMD{value}, when: {condition.amd}"
    if not row and (sources := [r.name for r in tables.rows() if r.target.to == name]):
        yield f"{name} is the HIP form of {', '.join(sources)}"


def _row(row: Row) -> Iterator[str]:
    target = row.target
    if target.unsupported:
        becomes = "has no general counterpart" if row.calls else "has no counterpart in ROCm"
    elif target.to:
        becomes = f"becomes {target.to}"
    else:
        becomes = "is rewritten call by call" if row.calls else "is provided as below"
    yield f"{row.name} ({row.library}) {becomes}"
    yield from _details(target, "  ")
    for form in row.calls:
        tests = [f"{p} is {' or '.join(map(str, values))}" for p, values in form.when.items()]
        when = f", when {' and '.join(tests)}" if tests else ""
        yield f"  {row.name}({', '.join(form.params)}){when}"
        if form.target.to:
            yield f"    -> {form.target.to.replace('$', '')}"
        yield from _details(form.target, "    ")


def _details(target: Target, indent: str) -> Iterator[str]:
    if target.include:
        yield f"{indent}Needs <{target.include}>"
    if target.support:
        yield f"{indent}Needs the support header {target.support}"
    if remark := target.remark:
        yield f"{indent}{remark.severity} [{remark.code}]: {remark.text.strip()}"
