"""The emulator's MFMA and WMMA multiply matrices that are laid out as AMD's calculator says."""

import json
import random
import re

import pytest

from devtools.matrix_layouts import INSTRUCTIONS, LAYOUTS
from devtools.toolchains.process import CommandFailed

TABLES = {
    operand: table["lanes"]
    for table in json.loads(LAYOUTS.read_text())
    for operand in table["operands"]
}
ELEMENTS = {"f16": "_Float16", "bf16": "__bf16", "f32": "float", "f64": "double", "i8": "int8_t"}
HEAD = """#include <hip/hip_runtime.h>
#include <stdio.h>
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
template <class T, int N> struct Operand {
  T held[N];
  __device__ Operand(const int* all) {
    for (int i = 0; i < N; ++i) held[i] = all[threadIdx.x * N + i];
  }
  template <class To> __device__ operator To() const { return __builtin_bit_cast(To, held); }
};
"""


def held(arch, instruction, matrix):
    """For each lane and place in its registers, the (row, column, block) of the elements there."""
    lines = (line.split(",") for line in TABLES[f"{arch} {instruction} {matrix}"])
    return {
        (int(lane), place): [(*map(int, e.split(".")), 0)[:3] for e in elements.split()]
        for lane, *places in lines
        for place, elements in enumerate(places)
    }


def call(arch, instruction):
    name, *flags = instruction.split()
    builtin = re.sub(r"(x\d+)(?:_16b)?_(?=[bfi])", r"\1", name[2:]) if "mfma" in name else name[2:]
    if "mfma" in name:
        builtin = re.sub(r"bf16$", "bf16_1k", builtin)
        return f"{builtin}(a, b, c, {', '.join(flags[1::2] or '00')}, 0)"
    builtin += "_w32_gfx12" if arch == "gfx1201" else "_w32"
    return builtin + ("(true, a, true, b, c, false)" if "iu8" in name else "(a, b, c)")


def case(arch, instruction, lanes, dice):
    """A kernel that prints D's registers, and what it has to print."""
    layouts = {matrix: held(arch, instruction, matrix) for matrix in "ABD"}
    values = {m: {e: dice.randint(-9, 9) for at in layouts[m].values() for e in at} for m in "ABD"}
    values["A"] = {e: values["A"][at[0]] for at in layouts["A"].values() for e in at}  # Shared.
    result = re.search(r"_([fi]\d\d)_", instruction)[1]
    inputs = re.search(r"(b?f\d\d|iu?8)(?:_1k)?(?: |$)", instruction)[1].replace("iu", "i")
    lines = []
    for name, matrix in zip("abc", "ABD", strict=True):
        count = 1 + max(place for _, place in layouts[matrix])
        places = (layouts[matrix].get((i // count, i % count)) for i in range(lanes * count))
        numbers = ", ".join(str(values[matrix][at[0]] if at else 99) for at in places)
        kind = ELEMENTS.get(result if matrix == "D" else inputs, "int")
        lines.append(f"static const int all_{name}[] = {{{numbers}}};")
        lines.append(f"const Operand<{kind}, {count}> {name}(all_{name});")
    lines.append(f"const auto d = __builtin_amdgcn_{call(arch, instruction)};")
    lines.append(f'for (int i = 0; i < {count}; ++i) printf("%d ", int(d[i]));')
    depth = 1 + max(k for _, k, _ in values["A"])
    expected = [
        values["D"][i, j, block]
        + sum(values["A"][i, k, block] * values["B"][k, j, block] for k in range(depth))
        for place in range(count)
        for lane in range(lanes)
        for i, j, block in layouts["D"][lane, place]
    ]
    return "\n".join(lines), expected


@pytest.mark.parametrize(
    "arch", [pytest.param(a, marks=[pytest.mark.slow] * (a == "gfx90a")) for a in INSTRUCTIONS]
)
def test_layouts_are_the_calculators(arch, wavefront, tmp_path):
    lanes, dice = 64 if arch.startswith("gfx9") else 32, random.Random(0)
    cases = {name: case(arch, name, lanes, dice) for name in INSTRUCTIONS[arch]}
    text, launches = HEAD, ""
    for number, (body, _) in enumerate(cases.values()):
        text += (
            f"__global__ void k{number}() {{\n#ifdef __HIP_DEVICE_COMPILE__\n{body}\n#endif\n}}\n"
        )
        launches += f'k{number}<<<1, {lanes}>>>(); printf("\\n");\n'
    (tmp_path / "a.cpp").write_text(f"{text}int main() {{ {launches} }}\n")
    printed = wavefront.run(tmp_path / "a.cpp", arch=arch).splitlines()
    for (name, (_, expected)), line in zip(cases.items(), printed, strict=True):
        assert list(map(int, line.split())) == expected, name


def test_mfma_with_inactive_lanes_is_a_fault(wavefront, tmp_path):
    (tmp_path / "a.cpp").write_text(f"""{HEAD}
        __device__ Vector<float, 4> sums[64];
        __global__ void k() {{
          if (threadIdx.x < 32)
            sums[threadIdx.x] = __builtin_amdgcn_mfma_f32_4x4x1f32(1, 2, sums[0], 0, 0, 0);
        }}
        int main() {{ k<<<1, 64>>>(); }}""")
    with pytest.raises(CommandFailed, match="registers of inactive lanes"):
        wavefront.run(tmp_path / "a.cpp")
