"""Findings for what a target cannot do."""

import pytest

from hipify_py import Options, translate_text
from hipify_py.semantics import clang

RAISE = "cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, {})"


def findings(code, arch="gfx942"):
    found = translate_text(code, options=Options(arch=(arch,))).findings
    return [(f.line, f.severity, f.message) for f in found if f.severity != "note"]


def program(declarations="", body="", host=""):
    return (
        f"{declarations}\n__global__ void k(float *p) {{ {body} }}\n"
        f"void run(float *p, int n) {{ {host}; }}\n"
    )


@pytest.mark.parametrize(
    ("code", "line", "size"),
    [
        (program("#define N 128", "__shared__ float t[N][N + 1];"), 2, 66048),
        (program("struct S { double v[9]; };", "__shared__ S t[1 << 10];"), 2, 73728),
        (program("", "__shared__ float a[9000], b[9000];"), 2, 72000),
        (program("template <int N>", "__shared__ float t[N];", "k<20000><<<1, 1>>>(p)"), 2, 80000),
        (
            program("constexpr int K = 1024;", "", "k<<<1, 1, 20 * K * sizeof(float)>>>(p)"),
            3,
            81920,
        ),
        (program("", "", "const int bytes = 96 * 1024; " + RAISE.format("bytes")), 3, 98304),
        (program("", "", "size_t bytes = 96 * 1024; k<<<1, 1, bytes>>>(p)"), 3, 98304),
        (program("", "__shared__ char t[40000];", "k<<<1, 1, 30000>>>(p)"), 3, 30000),
    ],
)
def test_too_much_shared_memory_is_an_error_with_its_size(code, line, size):
    [(found_line, severity, message)] = findings(code)
    assert (found_line, severity) == (line, "error")
    assert f" {size} bytes" in message
    assert findings(code, "gfx950") == []


def test_a_request_of_unknown_size_is_a_warning():
    assert [f[:2] for f in findings(program(host=RAISE.format("n * 4")))] == [(3, "warning")]


def test_the_limit_itself_is_allowed():
    assert findings(program(host=RAISE.format("64 * 1024") + "; k<<<1, 1, 65536>>>(p)")) == []


def test_ordinary_sizes_do_not_start_clang(monkeypatch):
    monkeypatch.setattr(clang, "parse", lambda *_, **__: pytest.fail("clang was asked"))
    body = "__shared__ float a[T][T + 1], b[T * T / 2]; extern __shared__ int rest[];"
    assert findings(program("#define T (1 << 5)", body, "k<<<1, 1, n * sizeof(int)>>>(p)")) == []


@pytest.mark.parametrize(
    "statement",
    [
        "*p = tex2D<float>(0, 0.5f, 0.5f);",
        "*p = tex1Dfetch<float>(0, 1);",
        "surf2Dwrite(*p, 0, 4, 1, cudaBoundaryModeTrap);",
        "*p = float(__nv_fp8_e4m3(*p));",
    ],
)
def test_the_finding_agrees_with_the_compiler(statement, tmp_path, rocm):
    code = program("#include <cuda_fp8.h>" * ("fp8" in statement), statement)
    (tmp_path / "a.cpp").write_text(translate_text(code).text)
    for arch, fails in (("gfx942", True), ("gfx90a", False)):
        done = rocm.syntax_check(
            tmp_path / "a.cpp", "--cuda-device-only", archs=[arch], check=False
        )
        assert bool(done.returncode) == fails, done.stderr
        assert [f[:2] for f in findings(code, arch)] == [(2, "error")] * fails


@pytest.mark.parametrize(
    ("declarations", "statement"),
    [
        ("", "k<<<1, 1>>>(p);"),
        ("#define AGAIN k<<<1, 1>>>(p)", "AGAIN;"),
        ("", "cudaDeviceSynchronize();"),
        ("", "cudaMalloc(&p, 4);"),
        ("", "__cluster_barrier_wait();"),
        ("", "*p = surf2Dread<float>(0, 4, 1);"),
        ("", "surf2Dwrite<float>(*p, 0, 4, 1, cudaBoundaryModeClamp);"),
        ("", "surf2Dwrite(*p, 0, 4, 1, cudaBoundaryModeZero);"),
    ],
)
def test_what_no_target_has(declarations, statement):
    assert [f[:2] for f in findings(program(declarations, statement), "gfx90a")] == [(2, "error")]


def test_host_code_may_launch_and_call_the_runtime():
    host = "k<<<1, 1>>>(p); cudaDeviceSynchronize(); image.tex2D(1)"
    assert findings(program(host=host)) == []


def test_a_size_from_a_macro_that_is_not_in_sight_is_not_taken_for_small():
    code = """
        enum { BYTES = LARGER(98304, 16) + 16 };
        void f() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, BYTES); }
    """
    defined = "#define LARGER(a, b) ((a) > (b) ? (a) : (b))\n"
    assert [f.severity for f in translate_text(code).findings] == ["warning"]
    assert [f.severity for f in translate_text(defined + code).findings] == ["error"]


def test_shared_memory_that_libclang_cannot_measure_is_reported():
    code = "__global__ void k() { __shared__ float tile[32768]; }" + " " * (2 << 20)
    assert [finding.code for finding in translate_text(code).findings] == ["parser-failed"]
