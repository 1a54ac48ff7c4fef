"""Store what AMD's matrix instruction calculator says of the instructions that the emulator has.

    python -m devtools.matrix_layouts path/to/matrix_calculator.py

Each table is kept once, with the operands that have it. Its lines are the calculator's: a lane, and
the elements in its registers. `0.1.2` stands for row 0 and column 1 of block 2.
"""

import json
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

LAYOUTS = Path(__file__).resolve().parents[1] / "fixtures" / "devtools" / "matrix_layouts.json"
_SHARING = ("", " --cbsz 1 --abid 0", " --cbsz 1 --abid 1")
_WMMA = ("f32_16x16x16_f16", "f32_16x16x16_bf16", "i32_16x16x16_iu8")
_SQUARES = ("f32_16x16x16{}f16", "f32_32x32x8{}f16", "f64_16x16x4{}f64")


def _mfma(small: tuple[str, ...], joint: str) -> list[str]:
    shared = [f"v_mfma_{name}{flags}" for name in small for flags in _SHARING]
    return shared + [f"v_mfma_{name.format(joint)}" for name in _SQUARES]


INSTRUCTIONS = {
    "gfx90a": _mfma(("f32_4x4x4f16", "f32_4x4x4bf16_1k", "f32_4x4x1f32", "i32_4x4x4i8"), ""),
    "gfx942": _mfma(
        ("f32_4x4x4_16b_f16", "f32_4x4x4_16b_bf16", "f32_4x4x1_16b_f32", "i32_4x4x4_16b_i8"), "_"
    ),
    "gfx1100": [f"v_wmma_{name}" for name in _WMMA],
    "gfx1201": [f"v_wmma_{name}" for name in _WMMA],
}


def _layout(calculator: str, arch: str, instruction: str, matrix: str) -> tuple[str, ...]:
    name, *flags = instruction.split()
    command = [sys.executable, calculator, "-a", arch, "-i", name, "-M", f"-{matrix}", "--csv"]
    command += flags if matrix == "A" else []
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    short = re.sub(r"[ABD]\[(\d+)\]\[(\d+)\]", r"\1.\2", printed).replace(".B", ".")
    return tuple(re.findall(r"^\d+,.*", short, re.M))


def main() -> None:
    users: dict[tuple[str, ...], list[str]] = {}
    for arch, instructions in INSTRUCTIONS.items():
        for instruction, matrix in product(instructions, "ABD"):
            table = _layout(sys.argv[1], arch, instruction, matrix)
            users.setdefault(table, []).append(f"{arch} {instruction} {matrix}")
    tables = [{"operands": operands, "lanes": table} for table, operands in users.items()]
    LAYOUTS.write_text(json.dumps(tables, indent=1) + "\n")


if __name__ == "__main__":
    main()
