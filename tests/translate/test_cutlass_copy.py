"""NVIDIA's own CUTLASS, translated as part of a tree, then compiled and run."""

import re
import shutil
from collections import Counter

import pytest

from tests.commandline import findings_of, hipify, read_tree
from tests.paths import ROOT

PROGRAMS = ROOT / "fixtures/cutlass_copy"
TUTORIALS = ("tiled_copy", "sgemm_1", "sgemm_2", "sgemm_sm70", "sgemm_sm80")
RIGHT = "NT: 0 wrong\nTN: 0 wrong\n"


def translated(tree):
    done = hipify("translate", tree, "-o", tree.with_name("hip"), "--format=json", seconds=900)
    assert done.returncode == 0, done.out[:2000]
    return tree.with_name("hip"), findings_of(done)


def flags_for(tree):
    return "-std=c++17", f"-I{tree}/include", f"-I{tree}/tools/util/include"


def test_one_tile_with_the_headers_that_it_needs(cutlass, wavefront, tmp_path):
    tree = shutil.copytree(PROGRAMS, tmp_path / "cuda", ignore=shutil.ignore_patterns("[cdh]*"))
    pending = [tree / "one_tile.cu"]
    while pending:
        for name in re.findall(r'include\s*["<](cut\w+/[^">]+)', pending.pop().read_text()):
            if not (copy := tree / "include" / name).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                pending.append(shutil.copy(cutlass / "include" / name, copy))
    output, _ = translated(tree)
    assert wavefront.run(output / "one_tile.cpp", *flags_for(output)) == "tile: 0 wrong\n"


@pytest.fixture(scope="module")
def whole(cutlass, tmp_path_factory):
    tree = shutil.copytree(PROGRAMS, tmp_path_factory.mktemp("cutlass") / "cuda")
    for folder in ("include", "tools/util/include"):
        shutil.copytree(cutlass / folder, tree / folder)
    for name in TUTORIALS:
        shutil.copy(cutlass / f"examples/cute/tutorial/{name}.cu", tree)
    return translated(tree)


@pytest.mark.slow
class TestTheWholeLibrary:
    def test_what_is_left_out_draws_one_note_for_each_file(self, whole):
        notes = Counter(f["path"] for f in whole[1] if f["code"] == "left-out")
        assert set(notes.values()) == {1}
        assert any(path.endswith("cute/arch/copy_sm90_tma.hpp") for path in notes)

    def test_translating_again_changes_nothing(self, whole, tmp_path):
        again, _ = translated(shutil.copytree(whole[0], tmp_path / "once"))
        before, after = read_tree(whole[0]), read_tree(again)
        assert [name for name in before if before[name] != after[name]] == []

    @pytest.mark.parametrize("name", [*TUTORIALS, "device_gemm"])
    def test_compiles_for_both_families(self, whole, rocm, name):
        rocm.compile(whole[0] / f"{name}.cpp", *flags_for(whole[0]), archs=("gfx942", "gfx1100"))

    @pytest.mark.parametrize("lanes", [64, 32])
    @pytest.mark.parametrize(
        ("name", "expected"),
        [
            ("tiled_copy", "Success.\n"),
            ("check_sgemm_1", RIGHT),
            ("check_sgemm_2", RIGHT),
            ("check_sgemm_sm70", RIGHT),
            # That kernel asks for 96 KiB of shared memory, and these targets have 64.
            ("check_sgemm_sm80", RIGHT + "half TN: not launched\n"),
            ("device_gemm", RIGHT),
            ("one_tile", "tile: 0 wrong\n"),
        ],
    )
    def test_gives_right_products(self, whole, wavefront, name, expected, lanes):
        source = whole[0] / f"{name}.cpp"
        assert wavefront.run(source, *flags_for(whole[0]), lanes=lanes) == expected

    def test_the_tensor_core_tutorial_runs_where_its_tiles_fit(self, whole, wavefront):
        source = whole[0] / "check_sgemm_sm80.cpp"
        output = wavefront.run(source, *flags_for(whole[0]), arch="gfx950")
        assert output == RIGHT + "half TN: 0 wrong\n"

    def test_hopper_does_not_compile(self, whole, rocm):
        done = rocm.compile(whole[0] / "hopper.cpp", *flags_for(whole[0]), check=False)
        assert done.returncode and "needs a newer GPU than sm_80" in done.stderr

    @pytest.mark.parametrize("name", ["one_tile", "device_gemm"])
    def test_nvidia_keeps_its_instructions(self, whole, hip_on_nvidia, name):
        fp8_types = f"-I{ROOT}/fixtures/cutlass_on_nvidia"
        flags = (*flags_for(whole[0]), fp8_types, "--expt-relaxed-constexpr")
        ptx = hip_on_nvidia.ptx(whole[0] / f"{name}.cpp", *flags, arch="sm_80")
        assert all(each in ptx for each in ("mma.sync", "ldmatrix", "cp.async"))
