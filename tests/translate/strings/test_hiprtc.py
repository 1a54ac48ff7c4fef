"""The real hipRTC compiles what is translated for it. It needs no GPU for that."""

import ast
import string

import pytest

from hipify_py import support, translate_text
from hipify_py.translate.strings import support_code
from hipify_py.translate.strings.options import for_hiprtc
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/strings"
KERNEL = (FIXTURES / "kernel.cu").read_text()
RELEASES = ["rocm7", pytest.param("rocm6", marks=pytest.mark.slow)]
NO_HEADERS = "-nostdinc"


def built(rocm, source, folder):
    program = folder / "program"
    rocm.run(rocm.clang, "-D__HIP_PLATFORM_AMD__", source, "-o", program, "-lhiprtc")
    return program


def compiles(rocm, folder, texts, *options):
    for name, text in texts.items():
        (folder / name).write_text(text)
    program = built(rocm, FIXTURES / "compile.cpp", folder)
    return rocm.run(program, *options, *(folder / name for name in texts)).returncode == 0


@pytest.mark.parametrize("release", RELEASES)
def test_kernels_compile_without_any_header(release, request, tmp_path):
    python = f'import cupy\ncode = {KERNEL!r}\ncupy.RawKernel(code, "sum", ("-DMask=1",))'
    in_python = ast.parse(translate_text(python, path="a.py").text).body[1].value.value
    finished = KERNEL.replace("float twice", "__device__ float twice")
    texts = {"a": in_python, "b": translate_text(finished, self_contained=True).text}
    rocm = request.getfixturevalue(release)
    assert compiles(
        rocm,
        tmp_path,
        texts,
        NO_HEADERS,
        "-DMask=1",
    )


@pytest.mark.parametrize("release", RELEASES)
def test_a_program_of_nvrtcs_compiles_its_kernels(release, request, tmp_path):
    result = translate_text((FIXTURES / "nvrtc.cpp").read_text(), path="nvrtc.cpp")
    assert [finding for finding in result.findings if finding.severity != "note"] == []
    assert translate_text(result.text, path="nvrtc.cpp").text == result.text
    (tmp_path / "main.cpp").write_text(result.text)
    rocm = request.getfixturevalue(release)
    assert rocm.run(built(rocm, tmp_path / "main.cpp", tmp_path)).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_support_code_that_is_said_to_need_no_library_needs_none(release, request, tmp_path):
    """Headers for host code have no place in a kernel."""
    host = ("device_pointer_calls", "context_", "graph_", "mem", "symbol_", "launch_", "hints")
    host += ("statuses", "idle_", "warp_query", "host_math", "size_into", "blas", "dnn", "cut")
    names = {
        name
        for name in support.header_names()
        if support_code.headers_needed([name]) <= {"hip/hip_bf16.h"} and not name.startswith(host)
    }
    parts = {part for name in names for part in support.with_includes([name]) if part != name}
    assert {"warp.h", "half_math.h", "convert.h", "wmma.h"} <= names
    text = support_code.block(names - parts, None, for_rtc=True)
    rocm = request.getfixturevalue(release)
    assert compiles(rocm, tmp_path, {"all": text}, NO_HEADERS, f"-I{rocm.include_dir}")


def test_self_contained_output_still_computes_the_same_with_hipcc(tmp_path, wavefront):
    case = ROOT / "fixtures/cases/tensor-cores/run-ldmatrix"
    result = translate_text((case / "input.cu").read_text(), self_contained=True)
    assert "hipify_std::" in result.text and not result.support_files
    assert translate_text(result.text, self_contained=True).text == result.text
    (tmp_path / "a.cpp").write_text(result.text)
    assert wavefront.run(tmp_path / "a.cpp") == (case / "expected.txt").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("letter", string.ascii_uppercase)
def test_the_macros_that_are_reported_are_those_that_hiprtc_refuses(letter, rocm7, tmp_path):
    (tmp_path / "k").write_text("__global__ void k() {}")
    program = built(rocm7, FIXTURES / "compile.cpp", tmp_path)
    fails = rocm7.run(program, f"-D{letter}=4", tmp_path / "k", check=False).returncode != 0
    assert any(each.severity == "error" for each in for_hiprtc([f"-D{letter}=4"])) == fails
