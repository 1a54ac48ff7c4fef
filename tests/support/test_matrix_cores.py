"""What translated matrix code becomes in AMD's assembly. test_recorded.py checks the values."""

import re

import pytest
from click.testing import CliRunner

from benchmarks.matrix_cores.__main__ import main
from hipify_py import translate_tree

FORMS = {
    "halves": "m16n8k16.row.col.f32.f16.f16.f32",
    "bfloats": "m16n8k16.row.col.f32.bf16.bf16.f32",
    "tf32": "m16n8k8.row.col.f32.tf32.tf32.f32",
    "fp8": "m16n8k32.row.col.f32.e4m3.e5m2.f32",
    "s8": "m16n8k32.row.col.s32.s8.s8.s32",
    "u8": "m16n8k32.row.col.s32.u8.s8.s32",
    "s4": "m16n8k64.row.col.s32.s4.u4.s32",
}
PTX = """__global__ void {name}(unsigned* in, uint4* out) {{
  uint4 d = out[threadIdx.x];
  const unsigned* own = in + threadIdx.x * 6;
  asm("mma.sync.aligned.{form} {{%0, %1, %2, %3}}, {{%4, %5, %6, %7}}, "
      "{{%8, %9}}, {{%0, %1, %2, %3}};"
      : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w)
      : "r"(own[0]), "r"(own[1]), "r"(own[2]), "r"(own[3]), "r"(own[4]), "r"(own[5]));
  out[threadIdx.x] = d;
}}
"""
WMMA = """__global__ void {name}(const {type}* in, {sum}* out) {{
  using namespace nvcuda::wmma;
  fragment<matrix_a, {shape}, {type}, row_major> a;
  fragment<matrix_b, {shape}, {type}, col_major> b;
  fragment<accumulator, {shape}, {sum}> sums;
  fill_fragment(sums, 0);
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in + 256, 16);
  mma_sync(sums, a, b, sums);
  store_matrix_sync(out, sums, 16, mem_row_major);
}}
"""
KERNELS = {name: PTX.format(name=name, form=form) for name, form in FORMS.items()} | {
    "wmma_halves": WMMA.format(name="wmma_halves", type="half", sum="float", shape="16, 16, 16"),
    "doubles": WMMA.format(name="doubles", type="double", sum="double", shape="8, 8, 4"),
}


@pytest.mark.parametrize(
    "arch",
    [
        "gfx90a",
        "gfx1201",
        *(pytest.param(a, marks=pytest.mark.slow) for a in ("gfx942", "gfx950", "gfx1100")),
    ],
)
def test_every_type_that_the_target_has_uses_its_matrix_cores(arch, rocm, tmp_path):
    (tmp_path / "in").mkdir()
    text = '#include <mma.h>\nextern "C" {\n' + "".join(KERNELS.values()) + "}\n"
    (tmp_path / "in/a.cu").write_text(text)
    translate_tree(tmp_path / "in", tmp_path / "out")
    flags = (
        "--cuda-device-only",
        "-S",
        "-std=c++14",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Qunused-arguments",
    )
    rocm.compile(tmp_path / "out/a.cpp", *flags, archs=[arch], output=tmp_path / "a.s")
    assembly = (tmp_path / "a.s").read_text()
    bodies = dict(re.findall(r"(?ms)^(\w+): +; @\w+$(.*?)^\.Lfunc_end", assembly))
    is_cdna = arch.startswith("gfx9")
    using = {name for name, body in bodies.items() if ("v_mfma" if is_cdna else "v_wmma") in body}
    assert using == KERNELS.keys() - (set() if is_cdna else {"tf32", "doubles"})
    assert set(re.findall(r"ScratchSize: (\d+)", assembly)) == {"0"}
    if arch == "gfx90a":  # It would flush the subnormal numbers that the plain path is there for.
        assert "v_dot2" not in assembly


@pytest.mark.slow
def test_the_benchmarks_gemm_is_right_and_stays_cheap():
    result = CliRunner().invoke(main, ["--check"])
    assert result.exit_code == 0, result.output
    ours, direct, _ = (line.split(" | ") for line in result.output.splitlines()[2:])
    assert float(ours[3]) <= 3 * float(direct[3])
    assert ours[-1] == "0 |"
