"""How many .cu files of six public PyTorch extensions compile for AMD, with no hand edit.

    python -m benchmarks.extensions CLONES [--alone]

CLONES holds a recursive clone of each, under the repository's name. Each is translated once. Then,
as in a real build, PyTorch's hipify runs, and the files are compiled to objects with PyTorch's
flags. Only files that nvcc accepts count. The exit status is 1 if one of them fails in silence.
"""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import click

from benchmarks.compile_rate import OUTCOMES, SILENT, Build, Port, accepted_units
from devtools.toolchains.pytorch import find_pytorch
from devtools.toolchains.rocm import find_rocm
from hipify_py import Finding, Options, translate_tree


@dataclass(frozen=True)
class Extension:
    repository: str
    commit: str  # The one that docs/pytorch.md reports on.
    home: str = "."  # The folder of its setup.py.
    folders: Sequence[str] = ()
    flags: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


EXTENSIONS = (
    Extension("pytorch/extension-cpp", "0ec4969", flags=["-DPy_LIMITED_API=0x03090000"]),
    # It counts on an include that newer C++ libraries no longer bring along.
    Extension(
        "graphdeco-inria/diff-gaussian-rasterization",
        "59f5f77",
        folders=["third_party/glm"],
        flags=["-include", "cstdint"],
    ),
    Extension("NVlabs/nvdiffrast", "253ac4f", flags=["-DNVDR_TORCH"]),
    Extension("rahul-goel/fused-ssim", "0ac916a", flags=["-DFUSED_SSIM_CUDA"]),
    Extension("erikwijmans/Pointnet2_PyTorch", "b5ceb6d", "pointnet2_ops_lib", ["../include"]),
    Extension("rusty1s/pytorch_scatter", "648dda3", folders=["csrc"], flags=["-DWITH_PYTHON"]),
)


_QUICK = ("--cuda-device-only", "-fsyntax-only")


def verdicts(
    extension: Extension,
    clones: Path,
    arch: str,
    alone: bool,
    quick: bool,
    pool: ThreadPoolExecutor,
) -> Iterator[tuple[str, tuple[str, str]]]:
    pytorch = find_pytorch()
    build = Build(clones / extension.name, extension.folders, extension.flags)
    names = sorted(str(path.relative_to(build.tree)) for path in build.tree.rglob("*.cu"))
    for_nvcc = replace(build, flags=[*build.flags, *pytorch.cuda_flags])
    units = accepted_units(for_nvcc, names, clones / f"{extension.name}.accepted.json", pool)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "tree")
        findings: Sequence[Finding] = ()
        if alone:
            shutil.copytree(build.tree, root)
        else:
            findings = translate_tree(build.tree, root, options=Options(arch=(arch,))).findings
        sources = [root / name for name in units]
        folders = {
            Path(flag[2:]).resolve() for name in units for flag in build.includes(root, name)
        }
        hipified = pytorch.hipify(root / extension.home, sources, sorted(folders))
        outputs = {build.tree / name: path for name, path in zip(units, hipified, strict=True)}
        flags = [*pytorch.rocm_flags, *(_QUICK if quick else ())]
        port = Port(build, root, outputs, findings, find_rocm(), arch, flags)
        yield from zip(units, pool.map(port.judge, units, units.values()), strict=True)


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.option("--alone", is_flag=True, help="Run only PyTorch's hipify, for comparison.")
@click.option("--quick", is_flag=True, help="Only parse, and only for the device.")
@click.option("--only", multiple=True, type=click.Choice([each.name for each in EXTENSIONS]))
@click.option("--arch", default="gfx942", show_default=True)
@click.option("-j", "--jobs", default=os.cpu_count(), type=click.IntRange(1))
def main(
    clones: str, alone: bool, quick: bool, only: tuple[str, ...], arch: str, jobs: int
) -> None:
    chosen = [each for each in EXTENSIONS if each.name in only or not only]
    if missing := [each for each in chosen if not Path(clones, each.name).is_dir()]:
        wanted = "".join(f"\n  github.com/{each.repository} at {each.commit}" for each in missing)
        raise click.UsageError(f"{clones} lacks clones of:{wanted}")
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        for extension in chosen:
            judged = verdicts(extension, Path(clones), arch, alone, quick, pool)
            for name, (outcome, details) in judged:
                counts[outcome] += 1
                click.echo(f"{extension.name}/{name}: {outcome}{details}")
    click.echo(f"\nnvcc accepts {counts.total()} files. For {arch}:")
    for outcome in OUTCOMES:
        click.echo(f"{counts[outcome]:5} {outcome}")
    sys.exit(1 if counts[SILENT] else 0)


if __name__ == "__main__":
    main()
