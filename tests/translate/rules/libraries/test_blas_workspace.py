"""On an H200, cuBLAS wrote to the caller's workspace until any call of cublasSetStream."""

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import write_tree

HEADER = "#include <cublas_v2.h>\n"
SWITCH = HEADER + "void change(cublasHandle_t h) { cublasSetStream(h, 0); }\n"
MAIN = """#include <stdio.h>
void change(cublasHandle_t);
extern void *held;
int main() {
  char buffer[8];
  cublasSetWorkspace(0, buffer, sizeof buffer);
  printf("%d", held == buffer);
  change(0);
  printf("%d", held == buffer);
}
"""
DOUBLE = """#include <hipblas/hipblas.h>
void *held;
hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t, void *p, size_t) { return held = p, hipblasStatus_t(); }
hipblasStatus_t hipblasSetStream(hipblasHandle_t, hipStream_t) { return {}; }
"""  # noqa: E501


def test_a_stream_set_in_another_file_drops_the_workspace(rocm7, tmp_path):
    write_tree(tmp_path, {"in/a.cpp": SWITCH, "in/b.cpp": HEADER + MAIN, "double.cpp": DOUBLE})
    translate_tree(tmp_path / "in", tmp_path / "out", jobs=1)
    sources = ("out/a.cpp", "out/b.cpp", "double.cpp")
    rocm7.run(rocm7.clang, "-D__HIP_PLATFORM_AMD__", *sources, "-o", "run", cwd=tmp_path)
    assert rocm7.run(tmp_path / "run").stdout == "10"


@pytest.mark.parametrize("other", ["", "// cublasSetWorkspace\n"])
def test_without_a_workspace_the_call_is_only_renamed(tmp_path, other):
    write_tree(tmp_path, {"in/a.cpp": SWITCH, "in/b.cpp": other})
    translate_tree(tmp_path / "in", tmp_path / "out", jobs=1)
    assert "{ hipblasSetStream(h, 0); }" in (tmp_path / "out/a.cpp").read_text()
    assert not (tmp_path / "out/hipify_support").exists()


def test_a_c_file_gets_a_warning():
    findings = translate_text(SWITCH + MAIN, path="a.c").findings
    assert [f.severity for f in findings if f.line == 2] == ["warning"]
