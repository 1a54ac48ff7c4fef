"""How many of a tree's .cu files compile for AMD after one `translate`, with no hand edit.

    python -m benchmarks.compile_rate TREE -I Common -- -std=c++17 -DUSE_FOO

Only files that nvcc accepts count. The exit status is 1 if one of them fails in silence.
"""

import json
import os
import re
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click

from devtools.toolchains import cuda_headers
from devtools.toolchains.nvidia import Nvcc, find_nvcc
from devtools.toolchains.rocm import Rocm, find_rocm
from hipify_py import Finding, Options, translate_tree
from hipify_py.project.tables import load_tables
from hipify_py.toolchain.verify.diagnostics import read_errors
from hipify_py.toolchain.verify.flags import read_flags

COMPILES = "compiles"
COMPILES_WITH_ERROR = "compiles, though translate gave an error"
REPORTED = "fails, and translate gave an error"
THIRD_PARTY = "lacks a third-party header"
SILENT = "fails in silence"
OUTCOMES = (COMPILES, COMPILES_WITH_ERROR, REPORTED, THIRD_PARTY, SILENT)


@dataclass(frozen=True)
class Build:
    tree: Path
    folders: Sequence[str]
    flags: Sequence[str]

    def includes(self, root: Path, name: str) -> list[str]:
        """A relative folder is looked for both in the tree's root and beside the file."""
        bases = (root, (root / name).parent)
        return [f"-I{base / folder}" for folder in self.folders for base in bases]


def files_read_by_nvcc(nvcc: Nvcc, build: Build, name: str) -> list[str] | None:
    """The tree's own files that make up the unit, or None if nvcc rejects it."""
    flags = [*build.includes(build.tree, name), *build.flags, "-arch=sm_90"]
    # The toolkit's own headers come first; these only supply libraries that it lacks.
    flags += (f"-Xcompiler=-idirafter,{folder}" for folder in cuda_headers.include_dirs())
    with tempfile.NamedTemporaryFile("r") as rule:
        outputs = ("-ptx", "-o", os.devnull, "-MD", "-MF", rule.name)
        if nvcc.run(*flags, *outputs, build.tree / name, check=False).returncode:
            return None
        words = shlex.split(Path(rule.name).read_text().replace("\\\n", " "))
    paths = (Path(os.path.normpath(word)) for word in words)
    return sorted({str(p.relative_to(build.tree)) for p in paths if p.is_relative_to(build.tree)})


def outcome_of(failed: bool, messages: Sequence[str], errors: Sequence[Finding]) -> str:
    if not failed:
        return COMPILES_WITH_ERROR if errors else COMPILES
    missing = re.match(r"'(.*)' file not found", messages[0]) if messages else None
    if (
        missing
        and not re.search(r"^(?:cu|nv|thrust)|hip|roc", missing[1])
        and not load_tables().header(missing[1])
    ):
        return THIRD_PARTY
    return REPORTED if errors else SILENT


@dataclass(frozen=True)
class Port:
    build: Build
    root: Path
    outputs: Mapping[Path, Path]
    findings: Sequence[Finding]
    rocm: Rocm
    arch: str
    own_flags: Sequence[str]

    def judge(self, name: str, reads: Sequence[str]) -> tuple[str, str]:
        """The outcome, and the first words on it from the compiler and from `translate`."""
        build = self.build
        flags = read_flags(build.flags, build.tree).words(lambda path: path)
        flags += (*self.own_flags, *build.includes(self.root, name))
        output = self.outputs[build.tree / name]
        done = self.rocm.compile(output, *flags, archs=[self.arch], check=False)
        messages = [error.message for error in read_errors(done.stderr)]
        paths = {str(build.tree / read) for read in reads}
        errors = [f for f in self.findings if f.severity == "error" and f.path in paths]
        details = [f"compiler: {message}" for message in messages[:1]]
        details += (f"{Path(f.path).name}:{f.line}: {f.message[:100]}" for f in errors[:1])
        return outcome_of(done.returncode != 0, messages, errors), "\n    ".join(["", *details])


def accepted_units(
    build: Build, names: Sequence[str], memory: Path | None, pool: ThreadPoolExecutor
) -> dict[str, list[str]]:
    known = json.loads(memory.read_text()) if memory and memory.exists() else {}
    new = [name for name in names if name not in known]
    nvcc = find_nvcc()
    for name, reads in zip(
        new, pool.map(partial(files_read_by_nvcc, nvcc, build), new), strict=True
    ):
        known[name] = reads
        if memory:
            memory.write_text(json.dumps(known, indent=1))
    return {name: known[name] for name in names if known[name] is not None}


@click.command(help=__doc__)
@click.argument("tree", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.argument("flags", nargs=-1)
@click.option("-I", "folders", multiple=True, help="An include folder within the tree.")
@click.option("--files", default="**/*.cu", show_default=True, help="A pattern for the units.")
@click.option("--every", default=1, type=click.IntRange(1), help="Take every Nth, in name order.")
@click.option("--arch", default="gfx90a", show_default=True)
@click.option("--amd-flag", multiple=True, help="Such as the project's own switch for HIP.")
@click.option("--nvcc-flag", multiple=True, help="One that only nvcc gets, such as -rdc=true.")
@click.option("--accepted", type=click.Path(path_type=Path), help="Keep nvcc's verdicts here.")
@click.option("-j", "--jobs", default=os.cpu_count(), type=click.IntRange(1))
def main(
    tree: str,
    flags: tuple[str, ...],
    folders: tuple[str, ...],
    files: str,
    every: int,
    arch: str,
    amd_flag: tuple[str, ...],
    nvcc_flag: tuple[str, ...],
    accepted: Path | None,
    jobs: int,
) -> None:
    build = Build(Path(tree), folders, flags)
    names = sorted(str(path.relative_to(tree)) for path in build.tree.glob(files))[::every]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(jobs) as pool, tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "hip")
        translation = translate_tree(build.tree, root, options=Options(arch=(arch,)), jobs=jobs)
        port = Port(
            build, root, translation.outputs, translation.findings, find_rocm(), arch, amd_flag
        )
        units = accepted_units(replace(build, flags=flags + nvcc_flag), names, accepted, pool)
        verdicts = pool.map(port.judge, units, units.values())
        for name, (outcome, details) in zip(units, verdicts, strict=True):
            counts[outcome] += 1
            click.echo(f"{name}: {outcome}{details}")
    click.echo(f"\nnvcc accepts {len(units)} of {len(names)} files. For {arch}:")
    for outcome in OUTCOMES:
        click.echo(f"{counts[outcome]:5} {outcome}")
    sys.exit(1 if counts[SILENT] else 0)


if __name__ == "__main__":
    main()
