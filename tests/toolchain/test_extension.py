"""examples/torch_extension through `translate`, `verify` and `report`, and in PyTorch's build."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from devtools.toolchains.pytorch import install_pytorch
from hipify_py import translate_tree
from tests.commandline import hipify
from tests.conftest import require
from tests.paths import ROOT

EXAMPLE = ROOT / "examples/torch_extension"
FIXTURES = ROOT / "fixtures/pytorch"


@pytest.fixture
def extension(tmp_path):
    return Path(shutil.copytree(EXAMPLE, tmp_path / "extension"))


@pytest.mark.parametrize(
    ("lanes", "then_pytorch"),
    [(64, True), *(pytest.param(n, False, marks=pytest.mark.slow) for n in (64, 32))],
)
def test_the_kernels_give_what_they_give_on_nvidia(
    lanes, then_pytorch, extension, pytorch, wavefront, tmp_path
):
    shutil.copy(FIXTURES / "run_kernels.cu", extension / "csrc")
    result = translate_tree(extension, tmp_path / "hip")
    assert [f for f in result.findings if f.severity != "note"] == []
    program = result.outputs[extension / "csrc/run_kernels.cu"]
    if then_pytorch:
        [program] = pytorch.hipify(tmp_path / "hip", [program])
    output = wavefront.run(program, *pytorch.rocm_flags, lanes=lanes)
    assert output == (FIXTURES / "run_kernels.txt").read_text()


@pytest.mark.slow
def test_pytorch_builds_the_objects_through_the_translated_setup(
    extension, pytorch, rocm, tmp_path
):
    installed = require("PyTorch's package", install_pytorch)
    translate_tree(extension, tmp_path / "hip")
    home = tmp_path / "rocm"
    (home / "bin").mkdir(parents=True)
    for name, command in (("hipcc", rocm.hipcc), ("c++", shlex.join([*rocm.prefix, rocm.clang]))):
        (home / "bin" / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (home / "bin" / name).chmod(0o755)
    environment = {
        "PYTHONPATH": str(installed),
        "PATH": f"{installed / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "ROCM_HOME": str(home),
        "CXX": str(home / "bin/c++"),
        "PYTORCH_ROCM_ARCH": "gfx942",
        "MAX_JOBS": "1",
    }
    done = subprocess.run(
        [sys.executable, FIXTURES / "build_as_rocm.py", pytorch.for_rocm / "torch"],
        cwd=tmp_path / "hip",
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    objects = {path.stem: path.read_bytes() for path in (tmp_path / "hip/build").rglob("*.o")}
    assert sorted(objects) == ["bindings", "rows"]
    assert b"amdgcn-amd-amdhsa--gfx942" in objects["rows"]
    assert b"center_rows" in objects["rows"]
    assert "-gline-tables-only" in done.stdout


@pytest.mark.slow
def test_verify_finds_a_pytorch_for_cuda_and_converts_its_headers(
    extension, pytorch, rocm, tmp_path, monkeypatch
):
    installed = require("PyTorch's package", install_pytorch)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    bad = "#include <c10/cuda/CUDAMacros.h>\n\nint n = missing;\n"
    (extension / "csrc/bad.cu").write_text(bad)
    result = hipify(
        "verify", extension, "--hipcc", rocm.hipcc, "--format", "json", "-j1", seconds=900
    )
    report = json.loads(result.out)
    assert {Path(u["path"]).name: u["passed"] for u in report["units"]} == {
        "bad.cu": False,
        "rows.cu": True,
    }
    assert [(Path(f["path"]).name, f["line"]) for f in report["findings"]] == [("bad.cu", 3)]


@pytest.fixture
def compiled(tmp_path):
    """Runs `verify` with a compiler that only notes its arguments, and gives those by unit."""
    log, script = tmp_path / "log", tmp_path / "hipcc"
    script.write_text(f'#!/bin/sh\necho "$@" >> {shlex.quote(str(log))}\n')
    script.chmod(0o755)

    def verify(*arguments):
        result = hipify("verify", "--hipcc", script, *arguments)
        assert result.returncode == 0, result.err
        commands = (line.split() for line in log.read_text().splitlines())
        return {Path(words[words.index("-c") + 1]).stem: words for words in commands}

    return verify


@pytest.fixture
def rocm_build(tmp_path, monkeypatch):
    """The outline of a ROCm build of PyTorch, which the Python in use finds."""
    package = tmp_path / "site/torch"
    for name in ("__init__.py", "include/ATen/ATen.h", "include/c10/hip/HIPStream.h"):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text("raise SystemExit('never to be imported')\n")
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    return package


SETUP = """
import sys, torch
from torch.utils.cpp_extension import CUDAExtension
macros = [("BOTH", None), ("SIZE", 4)]
if sys.platform == "win32":
    macros += [("WINDOWS", None)]
device = ["-U__CUDA_NO_HALF_OPERATORS__", "-DDEVICE"]
device.append("-DAMD" if torch.version.hip else "-DNVIDIA")
CUDAExtension("e", ["csrc/rows.cu", "csrc/host.cpp"], define_macros=macros,
              extra_compile_args={"cxx": ["-DHOST"], "nvcc": device})
"""


@pytest.mark.parametrize("part", [".", "csrc"])
def test_verify_passes_the_flags_of_pytorch_and_of_setup(part, extension, rocm_build, compiled):
    (extension / "setup.py").write_text(SETUP)
    (extension / "csrc/host.cpp").write_text("#include <c10/cuda/CUDAStream.h>\n")
    commands = compiled(extension / part)
    device, host = commands["rows"], commands["host"]
    both = {"-DUSE_ROCM=1", "-DBOTH", "-DSIZE=4", str(rocm_build / "include")}
    assert both | {"hip", "-DDEVICE", "-DAMD"} <= set(device)
    assert both | {"c++", "-DHOST"} <= set(host)
    assert not {"-DWINDOWS", "-DNVIDIA", "-DHOST"} & set(device)
    assert not {"-DDEVICE", "-D__HIP_NO_HALF_OPERATORS__=1"} & set(host)
    switch = "__HIP_NO_HALF_OPERATORS__"
    assert device.index(f"-D{switch}=1") < device.index(f"-U{switch}")


@pytest.mark.parametrize(
    "how", [("--pytorch", "{}"), ("--pytorch", "{}/.."), ("--", "-I{}/include")]
)
def test_verify_takes_the_pytorch_that_it_is_shown(
    how, extension, rocm_build, compiled, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH")
    words = compiled(extension, how[0], how[1].format(rocm_build))["rows"]
    folders = [Path(word).resolve() for word in words if word.endswith("torch/include")]
    assert folders == [rocm_build / "include"]


def test_verify_says_when_a_folder_holds_no_pytorch(extension, tmp_path):
    result = hipify("verify", extension, "--hipcc", "true", "--pytorch", tmp_path)
    assert result.returncode == 2
    assert "holds no PyTorch" in result.err


def test_report_counts_pytorch_and_the_build(extension, tmp_path):
    assert hipify("report", extension, "-o", tmp_path / "report.html").returncode == 0
    page = (tmp_path / "report.html").read_text()
    for text in ('"row">PyTorch', "C10_WARP_SIZE", "c10/cuda/CUDAGuard.h", "setup.py"):
        assert text in page
