"""Writes docs/coverage.md from the tables as the translator loads them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal

from devtools.tablegen.releases import NEWEST, OLDEST
from devtools.toolchains.rocm import Rocm
from hipify_py.mapping import Row, Tables
from hipify_py.project.tables import load_tables

Outcome = Literal["renamed", "rewritten", "reported"]

_TITLES = {
    "runtime": "Runtime API",
    "driver": "Driver API",
    "device": "Device code",
    "nvrtc": "NVRTC",
    "cublas": "cuBLAS",
    "cublaslt": "cuBLASLt",
    "cudnn": "cuDNN",
    "curand": "cuRAND",
    "cufft": "cuFFT",
    "cusparse": "cuSPARSE",
    "cusolver": "cuSOLVER",
    "nccl": "NCCL",
    "nvtx": "NVTX",
    "cub": "CUB",
    "thrust": "Thrust",
    "libcudacxx": "libcu++",
    "cutlass": "CUTLASS",
    "pytorch": "PyTorch",
}
_STANDINGS = {
    "translated": "Translated, or the same in HIP",
    "newer": f"Translated with `--rocm {NEWEST}`",
    "graph": "Reported: what MIOpen's graph API names and does not implement",
    "header": "Reported at the `#include`: cuTENSOR, and cuFFT's FFTW interface",
    "reported": "Reported: others, whose counterpart differs or is missing",
    "unknown": "Left alone: Caffe2's names, and macros inside CUB",
}


def outcome(row: Row) -> Outcome:
    if any(not form.target.unsupported for form in row.calls):
        return "rewritten"
    if row.target.unsupported or (row.calls and row.target.to is None):
        return "reported"
    return "rewritten" if row.target.support else "renamed"


def coverage_page(rocm: Rocm) -> str:
    tables, newer = load_tables(rocm=OLDEST), load_tables(rocm=NEWEST)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in tables.rows():
        is_new = outcome(row) == "reported" and not _is_reported(newer, row.name)
        counts[row.library]["new" if is_new else outcome(row)] += 1
    libraries = [*filter(counts.__contains__, _TITLES), *sorted(counts.keys() - _TITLES.keys())]
    lines = [_line(_TITLES.get(library, library), counts[library]) for library in libraries]
    lines.append(_line("**All**", sum(counts.values(), Counter())))
    template = Path(__file__).with_name("coverage.md.in").read_text()
    return template.format(rows="\n".join(lines), yardstick=_yardstick(rocm, tables, newer))


def _is_reported(tables: Tables, name: str) -> bool:
    row = tables.row(name)
    return row is not None and outcome(row) == "reported"


def perl_names(rocm: Rocm) -> dict[str, str]:
    """What hipify-perl renames, also with --miopen. Its --roc has other targets for the same."""
    script = rocm.run("sh", "-c", 'cat "$(command -v hipify-perl)"').stdout
    script = re.sub(r"(?ms)^sub rocSubstitutions \{.*?^\}", "", script)
    return dict(reversed(re.findall(r'subst\("(\w+)", "(\w+)"', script)))  # The first one wins.


def _yardstick(rocm: Rocm, tables: Tables, newer: Tables) -> str:
    counts = Counter(standing(*pair, tables, newer) for pair in perl_names(rocm).items())
    lines = [f"| {title} | {counts[key]:,} |" for key, title in _STANDINGS.items()]
    return "\n".join([*lines, f"| **All** | {counts.total():,} |"])


def standing(name: str, perls: str, tables: Tables, newer: Tables) -> str:
    """What becomes of a name that hipify-perl turns into `perls`."""
    row = newer.row(name)
    if not row:
        if re.match("(?i)cutensor|fftw", name):
            return "header"
        return "translated" if name == perls or name in tables.conditions else "unknown"
    if not _is_reported(tables, name):
        return "translated"
    if not _is_reported(newer, name):
        return "newer"
    if row.library == "cudnn" and "graph API" in str(row.target.remark):
        return "graph"
    return "reported"


def _line(title: str, count: Counter[str]) -> str:
    figures = (count["renamed"], count["rewritten"], count["new"], count["reported"])
    return f"| {title} | " + " | ".join(f"{figure:,}" for figure in figures) + " |"
