"""Regenerates the tables, or the page that counts them."""

from __future__ import annotations

import argparse
from pathlib import Path

from devtools.tablegen.coverage import coverage_page
from devtools.tablegen.headers import read_cuda, read_rocm
from devtools.tablegen.merging import merged_table
from devtools.tablegen.numbering import renumbered_table
from devtools.tablegen.prelude import prelude_text
from devtools.tablegen.releases import NEWEST, OLDEST, tables_for_both
from devtools.tablegen.rows import merge_generations
from devtools.tablegen.writer import table_text
from devtools.toolchains.cuda_headers import MAJORS, include_dirs
from devtools.toolchains.rocm import find_rocm
from hipify_py.project.tables import load_tables

_ROOT = Path(__file__).resolve().parents[2]


def _write_tables() -> None:
    rocm_include = find_rocm(7).include_dir
    newest_first = sorted(MAJORS, reverse=True)
    cuda = merge_generations([read_cuda(include_dirs(m), rocm_include) for m in newest_first])
    oldest, newest = read_rocm(find_rocm(6).include_dir), read_rocm(rocm_include)
    folder = _ROOT / "mappings/generated"
    for library, rows in tables_for_both(cuda, oldest, newest).items():
        (folder / f"{library}.yaml").write_text(table_text(library, rows))
    (_ROOT / "hipify_py/semantics/clang/cuda_api.txt").write_text(prelude_text(cuda))
    releases = [(oldest, load_tables(rocm=OLDEST)), (newest, load_tables(rocm=NEWEST))]
    (folder / "renumbered.yaml").write_text(renumbered_table(cuda, releases))
    (folder / "merged.yaml").write_text(merged_table(cuda, releases))


def _write_coverage() -> None:
    (_ROOT / "docs/coverage.md").write_text(coverage_page(find_rocm(7)))


def main() -> None:
    commands = {"tables": _write_tables, "coverage": _write_coverage}
    parser = argparse.ArgumentParser(prog="python -m devtools.tablegen", description=__doc__)
    parser.add_argument("what", choices=commands)
    commands[parser.parse_args().what]()


if __name__ == "__main__":
    main()
