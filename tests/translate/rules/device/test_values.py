"""On an emulated AMD GPU, intrinsics give what NVIDIA's host code and exact references give."""

import shutil
import subprocess

import pytest

from devtools.recording.compare import differences
from hipify_py import translate_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures"


@pytest.mark.parametrize("name", ["halves", "scalars"])
def test_intrinsics_match_the_reference(name, tmp_path, nvcc, wavefront):
    program = f"intrinsics/{name}.cu"
    reference = ("-DON_HOST", "-include", FIXTURES / "intrinsics/reference.h", "-std=c++17", "-w")
    nvcc.run("-x", "c++", *reference, FIXTURES / program, "-o", tmp_path / "reference")
    expected = subprocess.check_output([tmp_path / "reference"], text=True)
    assert len(expected.splitlines()) > 80

    for path in (program, "intrinsics/apply.h", "recorded/recording.h"):
        (tmp_path / "cuda" / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FIXTURES / path, tmp_path / "cuda" / path)
    assert not translate_tree(tmp_path / "cuda", tmp_path / "hip").findings
    actual = wavefront.run((tmp_path / "hip" / program).with_suffix(".cpp"))
    assert list(differences(expected, actual)) == []


def test_atomics_add_up(translated, wavefront):
    sums = [sum(i % m for i in range(slot, 96, 3)) for slot in range(3) for m in (5, 4)]
    assert wavefront.run(translated / "atomics.cpp").splitlines() == [
        f"96 {sum(range(96))} -192 48 1000100010001",
        f"{sum(range(96))} 95 {96 % 7} {96 % 11} {-96 % 13} 9 ",
        "48 -192 96 -24",
        "".join(f"{total} " for total in sums),
        "0 7",
        f"1.5 {1 << 40} 2",
    ]
