"""Writes docs/coverage.md from the tables as the translator loads them."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal

from hipify_py.mapping import Row, Tables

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
}


def outcome(row: Row) -> Outcome:
    if any(not form.target.unsupported for form in row.calls):
        return "rewritten"
    if row.target.unsupported or (row.calls and row.target.to is None):
        return "reported"
    return "rewritten" if row.target.support else "renamed"


def coverage_page(tables: Tables) -> str:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in tables.rows():
        counts[row.library][outcome(row)] += 1
    libraries = [*filter(counts.__contains__, _TITLES), *sorted(counts.keys() - _TITLES.keys())]
    lines = [_line(_TITLES.get(library, library), counts[library]) for library in libraries]
    lines.append(_line("**All**", sum(counts.values(), Counter())))
    template = Path(__file__).with_name("coverage.md.in").read_text()
    return template.replace("{rows}", "\n".join(lines))


def _line(title: str, count: Counter[str]) -> str:
    figures = (count["renamed"], count["rewritten"], count["reported"])
    return f"| {title} | " + " | ".join(f"{figure:,}" for figure in figures) + " |"
