"""`fixtures/translate/X.cu` becomes `X.cpp` with the findings in `X.findings`."""

import shutil
from pathlib import Path

import pytest

from hipify_py import translate_text
from tests.paths import ROOT

INPUTS = sorted((ROOT / "fixtures/translate").glob("*.cu"))
each_input = pytest.mark.parametrize("cuda", INPUTS, ids=lambda path: path.stem)


def with_support_headers(cuda, folder):
    (folder / "hipify_support").symlink_to(ROOT / "hipify_py/support/include")
    return Path(shutil.copy(cuda.with_suffix(".cpp"), folder))


@each_input
def test_output_findings_and_second_run(cuda):
    result = translate_text(cuda.read_text())
    assert result.text == cuda.with_suffix(".cpp").read_text()
    listed = "".join(f"{f.line} {f.severity} {f.code}\n" for f in result.findings)
    assert listed == cuda.with_suffix(".findings").read_text()
    assert translate_text(result.text).text == result.text


@each_input
def test_input_compiles_with_nvcc(cuda, nvcc):
    assert ".target" in nvcc.ptx(cuda, "--extended-lambda")


@each_input
def test_output_compiles_with_hipcc(cuda, rocm, tmp_path):
    assert rocm.compile(with_support_headers(cuda, tmp_path), "--cuda-device-only").returncode == 0


@pytest.mark.parametrize("name", ["guards", "launch_layout"])
def test_output_gives_the_same_ptx_on_nvidia(name, hip_on_nvidia):
    cuda = next(path for path in INPUTS if path.stem == name)
    assert hip_on_nvidia.ptx(cuda.with_suffix(".cpp")) == hip_on_nvidia.ptx(cuda)


def test_guards_select_the_meant_branches_on_amd(rocm):
    guards = next(path for path in INPUTS if path.stem == "guards").with_suffix(".cpp")
    flags = ["-x", "hip", "--offload-arch=gfx942", "--cuda-device-only", "-E", "-P", guards]
    text = rocm.run(rocm.clang, *flags).stdout.rpartition("void newest(")[2]
    statements = [line.strip() for line in text.splitlines() if line.rstrip().endswith(";")]
    assert statements == ["*out = 2;", "*out = 3;", "int at = 0;", "out[at] = 4;", "*out = 5;"]
