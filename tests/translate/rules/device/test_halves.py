"""Comparisons of halves give CUDA's results, however their operands are spelled."""

import pytest

from hipify_py import translate_text, translate_tree
from tests.paths import ROOT

FP16 = "#include <cuda_fp16.h>\n"
COMPARE = '#include "hipify_support/half_compare.h"\n'


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    out = tmp_path_factory.mktemp("halves") / "out"
    assert not translate_tree(ROOT / "fixtures/halves", out).findings
    return out


def test_no_spelling_holds_for_a_nan(programs, wavefront):
    """fixtures/recorded/intrinsics has these results of the operators from an NVIDIA GPU."""
    assert wavefront.run(programs / "spellings.cpp").split() == ["0000000001", "1111111110", "00"]


def test_own_operators_win(programs, wavefront):
    assert wavefront.run(programs / "own_operators.cpp") == "7 8 0 1\n"


def test_casts_agree_with_the_recorded_conversions(programs, wavefront):
    """On an NVIDIA GPU too, each of these casts gives what the function beside it gives."""
    assert wavefront.run(programs / "casts.cpp") == "1" * 11 + "\n"


@pytest.mark.parametrize(
    "expression",
    ["(int)f", "(float)h", "(bool)h", "(half)d", "(nv_bfloat16)f", "nv_bfloat16(0.5)", "(int)&h"],
)
def test_casts_that_rocm_gets_right_stay(expression):
    code = f"{FP16}void k(half h, float f, double d) {{ g({expression}); }}"
    assert "half_cast" not in translate_text(code).text


def test_programs_are_valid_cuda(nvcc):
    for name in ("spellings", "own_operators", "casts"):
        nvcc.run(
            "-std=c++17",
            "--expt-relaxed-constexpr",
            "-arch=sm_80",
            "-ptx",
            "-o",
            "/dev/null",
            ROOT / f"fixtures/halves/{name}.cu",
        )


@pytest.mark.parametrize(
    "code",
    [
        FP16 + "bool f(Cell c) { return c.low <= c.high; }",
        FP16 + "__device__ bool f(REAL a, REAL b) { return a not_eq b; }",
        FP16 + "void f(half *a, half *b) { thrust::sort(a, b, thrust::greater_equal<half>()); }",
        FP16 + "void f(half2 *a, half2 *b) { std::sort(a, b); }",
        FP16 + '#include "elsewhere.h"\nbool f(half a) { return in_range(a); }',
        FP16 + "#define AT_MOST(a, b) ((a) <= (b))",
        FP16 + "bool f(half a) { return a <= 1.0_h; }",
        "#include <cublas_v2.h>\nbool f(half *p) { return p[0] >= p[1]; }",
        "bool f(float x, float y) { return __float2half(x) >= __float2half(y); }",
        "#if A\n" + FP16 + "#endif\nbool f(T a, T b) { return a >= b; }",
    ],
)
def test_header_comes_wherever_halves_may_be_compared(code):
    text = translate_text(code).text
    assert text.count(COMPARE) == 1
    assert translate_text(text).text == text


@pytest.mark.parametrize(
    "code",
    [
        FP16 + "__global__ void k(half *p, int n) { if (threadIdx.x < n) p[0] = p[1]; }",
        FP16 + "void f(half *p, int n) { if (n >= 0 && p != nullptr) n >>= 1; }",
        FP16 + "struct Cell { half2 both; };",
        "__global__ void k(int n, int *p) { int half = n / 2; *p = half * n + (n >= half); }",
        "typedef unsigned short half;\n__device__ bool f(half a, half b) { return a <= b; }",
        "#include <half.hpp>\nbool f(half a, half b) { return a <= b; }",
    ],
)
def test_header_stays_out_elsewhere(code):
    assert COMPARE not in translate_text(code).text


def test_header_follows_the_projects_switches():
    code = f"#include <vector>\n#define __CUDA_NO_HALF2_OPERATORS__\n{FP16}bool b = x <= y;\n"
    assert f"OPERATORS__\n#include <hip/hip_fp16.h>\n{COMPARE}" in translate_text(code).text


def test_one_include_serves_a_header_and_its_includers(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.h").write_text(f"#pragma once\n{FP16}bool f(half a) {{ return a >= a; }}\n")
    (tmp_path / "in/a.cu").write_text('#include "a.h"\nbool g(half a) { return a <= a; }\n')
    translate_tree(tmp_path / "in", tmp_path / "out")
    assert COMPARE in (tmp_path / "out/a.h").read_text()
    assert COMPARE not in (tmp_path / "out/a.cpp").read_text()


def test_other_headers_follow_the_projects_switches_too():
    code = f"#include <vector>\n#define __CUDA_NO_HALF_OPERATORS__\n{FP16}auto c = __hmax(a, b);\n"
    assert '<hip/hip_fp16.h>\n#include "hipify_support/half_math.h"' in translate_text(code).text
