"""Regenerates the tables, or the page that counts them."""

from __future__ import annotations

import argparse
from pathlib import Path

from devtools.tablegen.coverage import coverage_page
from devtools.tablegen.headers import read_cuda, read_rocm
from devtools.tablegen.merging import merged_table
from devtools.tablegen.numbering import renumbered_table
from devtools.tablegen.prelude import prelude_text
from devtools.tablegen.rows import RowMaker, merge_generations
from devtools.tablegen.writer import table_text
from devtools.toolchains.cuda_headers import MAJORS, include_dirs
from devtools.toolchains.rocm import find_rocm
from hipify_py.project.tables import load_tables

_ROOT = Path(__file__).resolve().parents[2]


def _write_tables() -> None:
    rocm_include = find_rocm().include_dir
    newest_first = sorted(MAJORS, reverse=True)
    cuda = merge_generations([read_cuda(include_dirs(m), rocm_include) for m in newest_first])
    hip, folder = read_rocm(rocm_include), _ROOT / "mappings/generated"
    for library, rows in RowMaker(cuda, hip).tables().items():
        (folder / f"{library}.yaml").write_text(table_text(library, rows))
    (_ROOT / "hipify_py/semantics/clang/cuda_api.txt").write_text(prelude_text(cuda))
    (folder / "renumbered.yaml").write_text(renumbered_table(cuda, hip, load_tables()))
    (folder / "merged.yaml").write_text(merged_table(cuda, hip, load_tables()))


def _write_coverage() -> None:
    (_ROOT / "docs/coverage.md").write_text(coverage_page(load_tables()))


def main() -> None:
    commands = {"tables": _write_tables, "coverage": _write_coverage}
    parser = argparse.ArgumentParser(prog="python -m devtools.tablegen", description=__doc__)
    parser.add_argument("what", choices=commands)
    commands[parser.parse_args().what]()


if __name__ == "__main__":
    main()
