"""Count the main loop's instructions in a translated GEMM, and in the same tile in MFMA builtins.

    python -m benchmarks.matrix_cores --check

Nothing is timed. The counts are for one wavefront and one step of 32 along the depth.
"""

import re
import shutil
import tempfile
from pathlib import Path

import click

from benchmarks.matrix_cores.main_loop import main_loop
from devtools.toolchains.rocm import find_rocm
from devtools.wavefront import Wavefront
from hipify_py import translate_tree

# How many MFMA instructions a step takes, and how each is built.
KERNELS = {
    "Translated PTX": (128, "ptx.cpp", ()),
    "MFMA 16 x 16 x 16": (32, "mfma.cpp", ("-DSIZE=16",)),
    "MFMA 32 x 32 x 8": (16, "mfma.cpp", ("-DSIZE=32",)),
}
_COLUMNS = "Kernel | Instructions | MFMA | For each MFMA | With cold code | Registers | Spills"


@click.command(help=__doc__)
@click.option("--arch", default="gfx942", show_default=True)
@click.option("--check", is_flag=True, help="Also run each kernel on the emulator.")
@click.option("--keep", type=click.Path(path_type=Path), help="Leave the assembly in this folder.")
def main(arch: str, check: bool, keep: Path | None) -> None:
    rocm = find_rocm()
    click.echo(f"| {_COLUMNS} |\n|---{'|--:' * _COLUMNS.count('|')}|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "hip")
        translate_tree(Path(__file__).parent, folder)
        for number, (name, (products, file, flags)) in enumerate(KERNELS.items()):
            output = folder / f"{number}.s"
            rocm.compile(
                folder / file, *flags, "--cuda-device-only", "-S", archs=[arch], output=output
            )
            click.echo(f"| {name} | {' | '.join(_cells(output.read_text(), products))} |")
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                shutil.copy(output, keep)
            if check:
                printed = Wavefront(rocm).run(folder / file, *flags, arch=arch)
                if not printed.startswith("0 of "):
                    raise click.ClickException(f"{name}: {printed}")


def _cells(assembly: str, products: int) -> list[str]:
    loop = main_loop(assembly, products)
    stated = {name: int(n) for name, n in re.findall(r"\.(\w+_count): +(\d+)", assembly)}
    spills = stated["vgpr_spill_count"] + stated["sgpr_spill_count"]
    figures = (loop.taken.total(), products, f"{loop.taken.total() / products:.2f}", loop.whole)
    return [*map(str, figures), str(stated["vgpr_count"]), str(spills)]


if __name__ == "__main__":
    main()
