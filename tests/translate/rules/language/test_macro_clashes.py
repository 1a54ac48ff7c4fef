"""A project's macros break neither ROCm's headers nor the names that translation writes."""

import pytest

from hipify_py import translate_text, translate_tree

SHUFFLE = "__device__ int f(int v) { return __shfl_down_sync(~0u, v, warpSize / 2); }\n"


def tree(tmp_path, files):
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    findings = translate_tree(tmp_path / "in", tmp_path / "out").findings
    return [(finding.code, finding.severity, finding.line) for finding in findings]


def test_macros_ahead_of_cudas_headers_keep_working(tmp_path, rocm):
    code = (
        '#define width 3\n#include <cuda_runtime.h>\n#include "config.h"\n#define r 5\n'
        "#include <cuda_fp16.h>  // Why.\r\n#include <cuda_bf16.h>\n#include <cublas_v2.h>\n"
        "__global__ void k(T *p, half a) { *p = a <= a; }\n"
        "static_assert(width + r + sizeof(T) + ldc == 19);\n"
    )
    assert tree(tmp_path, {"a.cu": code, "config.h": "#define T float\n#define ldc 7\n"}) == []
    rocm.syntax_check(tmp_path / "out/a.cpp", "--cuda-device-only", "-std=c++17")


def test_only_macros_that_clash_are_hidden():
    code = "#define T float\n#define other 1\n#define cond(a) a\n#include <cuda_fp16.h>\n"
    text = translate_text(code).text
    assert text.endswith(
        '#pragma push_macro("T")\n#undef T\n#include <hip/hip_fp16.h>\n#pragma pop_macro("T")\n'
    )
    assert text.count("push_macro") == 1
    assert translate_text(text).text == text


@pytest.mark.parametrize(
    "code",
    [
        "#include <cuda_fp16.h>\n#define T float\n",
        "#define T float\n#undef T\n#include <cuda_fp16.h>\n",
        "#define N 1024\n#define BLOCK 32\n#include <cuda_fp16.h>\n",
        "#define warp_size warpSize\n__device__ int f() { return warp_size; }\n",
        SHUFFLE + "#define warp_size 32\n",
        "#define warp_size(x) x\n" + SHUFFLE,
    ],
)
def test_other_macros_change_nothing(code):
    translation = translate_text(code)
    assert "push_macro" not in translation.text
    assert not translation.findings


def test_macro_that_a_header_cannot_see_is_reported(tmp_path):
    files = {"a.cu": '#define T float\n#include "a.h"\n', "a.h": "#include <cuda_fp16.h>\n"}
    assert tree(tmp_path, files) == [("macro-clash", "warning", 2)]


@pytest.mark.parametrize("macro", ["hipify 1", "shfl_down_sync(v) own(v)"])
@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"a.cu": "#define MACRO\n" + SHUFFLE}, 2),
        ({"a.cu": '#include "a.h"\n' + SHUFFLE, "a.h": "#define MACRO\n"}, 2),
        ({"a.cu": '#define MACRO\n#include "a.h"\n', "a.h": SHUFFLE}, 1),
    ],
)
def test_macro_on_a_written_name_is_reported(tmp_path, macro, files, line):
    files = {name: text.replace("MACRO", macro) for name, text in files.items()}
    assert tree(tmp_path, files) == [("macro-clash", "error", line)]


def test_includers_macro_on_the_warp_size_is_reported(tmp_path):
    files = {"a.cu": '#define warp_size 32\n#include "a.h"\n', "a.h": SHUFFLE}
    assert tree(tmp_path, files) == [("macro-clash", "error", 1)]


def test_macro_on_a_name_inside_a_written_macro_is_reported(tmp_path):
    code = "#define enable_if 1\n__device__ float atomicAdd(float *p, float x) { return x; }\n"
    assert tree(tmp_path, {"a.cu": code}) == [("macro-clash", "error", 2)]
