"""Joins the rows that each release of ROCm gives into rows that hold for both."""

from __future__ import annotations

import re
from collections.abc import Sequence

from devtools.tablegen.declarations import Declarations
from devtools.tablegen.rows import Row, RowMaker
from hipify_py.mapping import Tables
from hipify_py.options import ROCM_RELEASES

OLDEST, NEWEST = ROCM_RELEASES
Releases = Sequence[tuple[Declarations, Tables]]  # Each one's names and tables, oldest first.


def tables_for_both(
    cuda: Declarations, oldest: Declarations, newest: Declarations
) -> dict[str, dict[str, Row]]:
    old_tables, new_tables = RowMaker(cuda, oldest).tables(), RowMaker(cuda, newest).tables()
    return {
        library: {
            # A name that has no row is the same in ROCm.
            name: _joined(old.get(name, name), new_tables[library].get(name, name), newest)
            for name in sorted(old.keys() | new_tables[library].keys())
        }
        for library, old in old_tables.items()
    }


def _joined(old: Row, new: Row, newest: Declarations) -> Row:
    if old == new:
        return old
    if not _targets(old):
        if new is None or not _targets(new):
            return new or old
        return ({"to": new} if isinstance(new, str) else new) | {"since": NEWEST}
    if _targets(new) and all(name in newest for name in _targets(old)):
        return old  # Its casts are only needless in the newer one.
    return {
        "unsupported": f"ROCm {OLDEST} has {_targets(old)[0]}, which {NEWEST} has changed or "
        "removed. Write the code for each under a test of HIP_VERSION_MAJOR."
    }


def _targets(row: Row) -> list[str]:
    """The ROCm names that a row leads to."""
    if not isinstance(row, dict):
        return [row] if row else []
    texts = [form["to"] for form in row.get("calls", [row]) if "to" in form]
    return [re.split(r"\W", text)[0] for text in texts]
