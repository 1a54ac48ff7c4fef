"""Writes a generated table: sorted, with a row on one line wherever it has no call forms."""

from __future__ import annotations

import json
import re
from typing import Any

from devtools.tablegen.rows import Row

_PLAIN = re.compile(r"[A-Za-z_][\w./]*")
_YAML_WORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))
_HEADING = """\
# Written by `python -m devtools.tablegen tables` from the CUDA and ROCm headers. Do not edit:
# a row of the same name in ../{library}.yaml replaces the row here.
version: 1
library: {library}
names:
"""


def table_text(library: str, rows: dict[str, Row]) -> str:
    lines = []
    for name, row in sorted(rows.items()):
        if isinstance(row, dict) and "calls" in row:
            others = (f"    {key}: {_flow(row[key])}" for key in row if key != "calls")
            lines += [f"  {name}:", *others]
            lines += ["    calls:", *(f"      - {_flow(f)}" for f in row["calls"])]
        else:
            lines.append(f"  {name}: {_flow(row)}")
    return _HEADING.format(library=library) + "\n".join(lines) + "\n"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _YAML_WORDS:
        return value
    return json.dumps(value)
