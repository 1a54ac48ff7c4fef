"""What is written for conversions and shifts. fixtures/recorded/scalars has their values."""

import pytest

from hipify_py import translate_text, translate_tree
from hipify_py.translate.rules.device.float_to_integer.suspects import Suspects
from tests.commandline import read_tree, write_tree
from tests.paths import ROOT

KERNEL = "__global__ void k(float x, int n, int *out) {{\n  {}\n}}\n"


def translated(text, path="k.cu"):
    result = translate_text(text, path=path)
    assert translate_text(result.text, path=path).text == result.text
    return result


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("*out = (int)x * n;", "*out = hipify::convert<int>(x) * n;"),
        ("*out = (unsigned char) /* c */ -x;", "*out = hipify::convert<unsigned char>(-x);"),
        ("*out = std::int64_t(x + n);", "hipify::convert<std::int64_t>(x + n);"),
        ("*out = (int)Missing::scale(x);", "hipify::convert<int>(Missing::scale(x));"),
        (
            "int q = roundf(missing.scale * x);",
            "q = hipify::convert<int>(roundf(missing.scale * x));",
        ),
        ("int q = missing.scale * x;", "q = hipify::convert<int>(missing.scale * x);"),
        ("out[n] *= x + 1;", "out[n] = hipify::convert<int>(out[n] * (x + 1));"),
        ("*out = min(max((fabs(abs((float)n)) * x), 0.f), x);", "= hipify::convert<int>(min("),
        ("*out = ((((((((x))))))));", "hipify::convert<int>("),
        ("*out = n > 0 ? x : 1;", "hipify::convert<int>(x)"),
        ("\n#ifdef ROUND\n  *out = x;\n#endif", "*out = hipify::convert<int>(x);"),
        ("\n#if __CUDA_ARCH__ < 700\n  *out = x;\n#endif", "*out = hipify::convert<int>(x);"),
        ("*out = 1 << n + 1 | 2;", "*out = 1 << hipify::clamped(n + 1) | 2;"),
        ("*out >>= (n);", "*out >>= hipify::clamped(n);"),
        ("*out = n < *out >> (int)out[1];", "*out >> hipify::clamped((int)out[1]);"),
        ("*out = (1u << 32) - 1;", "(1u << hipify::clamped(32)) - 1;"),
        ("*out = (1u << warpSize) - 1;", "1u << hipify::clamped(hipify::warp_size)"),
        ("for (int i = 0; i <= 32; ++i) *out |= 1 << i;", "1 << hipify::clamped(i);"),
    ],
)
def test_what_may_be_out_of_range_is_wrapped(statement, expected):
    result = translated(KERNEL.format(statement))
    assert expected in result.text
    assert all(finding.severity == "note" for finding in result.findings)


@pytest.mark.parametrize(
    "statement",
    [
        "*out = (int)threadIdx.x + int(n) + static_cast<short>(out[1]) + (int)0.5f;",
        "bool any = x; float wide = n; *out = any + (x > 0) + __float_as_int((float)n);",
        "int (*call)(float) = nullptr; auto *made = new int(n); if (n) *out = sizeof(int) * n;",
        "*out = n << 3 | n >> (n & 31) | 1 << threadIdx.x % 32 | (1ull << (n & 63)) >> 32;",
        "constexpr int bits = 4; for (int i = 0; i < 8; ++i) *out |= n >> bits * i;",
        "Box<Box<int>> box; Pair<int, Box<float>> pair;",
        'Log() << "n is " << n;',
        "int rows = missing.rows * n, any = x > 0;",
    ],
)
def test_what_is_in_range_stays(statement):
    result = translated(KERNEL.format(statement))
    assert statement in result.text
    assert "convert" not in result.text and "shifts.h" not in result.text


def test_halves_saturate_in_templates_macros_and_assignments(tmp_path, wavefront):
    """Against the intrinsics, whose values were recorded."""
    text = """#include <cuda_fp16.h>
    #include <cstdio>
    #define WHOLE(x) ((int)(x))
    template <class To, class From> __device__ To cast(From x) { return (To)x; }
    __global__ void k(int *same, unsigned short bits) {
      const __half h = __ushort_as_half(bits);
      const int assigned = h;
      *same += (assigned == __half2int_rz(h)) + (WHOLE(h) == __half2int_rz(h)) +
               (cast<short>(h) == __half2short_rz(h));
    }
    int main() {
      int *same;
      cudaMallocManaged(&same, sizeof(int)), *same = 0;
      for (unsigned short bits : {0x7c00, 0xfc00, 0x7e00, 0x7bff}) k<<<1, 1>>>(same, bits);
      cudaDeviceSynchronize();
      printf("%d", *same);
    }"""
    assert not translate_tree(
        write_tree(tmp_path / "in", {"a.cu": text}), tmp_path / "out"
    ).findings
    assert wavefront.run(tmp_path / "out/a.cpp") == "12"


def test_the_choice_of_statements_to_ask_about_loses_nothing(tmp_path, monkeypatch):
    cuda = ROOT / "fixtures/recorded/scalars"
    translate_tree(cuda, tmp_path / "chosen")
    monkeypatch.setattr(Suspects, "statements", lambda self, body, casts: iter([body]))
    monkeypatch.setattr(Suspects, "is_plainly_integer", lambda self, code: False)
    translate_tree(cuda, tmp_path / "all")
    assert read_tree(tmp_path / "chosen") == read_tree(tmp_path / "all")


def test_host_code_stays_and_device_lambdas_do_not():
    lambda_ = "each([=] __device__ (int i) { out[i] = %s; });"
    text = "void f(float x, int n, int *out) { *out = (int)x << n; %s }\n"
    assert text % lambda_ % "hipify::convert<int>(x)" in translated(text % lambda_ % "x").text


def test_a_second_run_over_a_header_adds_no_conversion():
    header = "__device__ int f(long n) { auto v = n; return (int)__shfl_sync(~0u, v, 0); }\n"
    assert "convert" not in translated(header, "a.cuh").text


def test_a_template_keeps_its_cast_only_where_every_instance_is_in_sight():
    template = "template <class T> __global__ void k(T *out, float x) { *out = (T)x; }\n"
    launch = "void f() { k<%s><<<1, 1>>>(0, 1); }\n"
    assert "(T)x" in translated(template + launch % "double").text
    assert "convert<T>(x)" in translated(template + launch % "short").text
    assert "convert<T>(x)" in translated(template).text
    assert "convert<T>(x)" in translated(template + launch % "double", "k.cuh").text


@pytest.mark.parametrize(
    "text",
    [
        "#define STORE(to, v) to = 2 * v\n" + KERNEL.format("STORE(*out, x);"),
        "\n" + KERNEL.format("out[n++] += x;"),
        "#define B(n) (1 << n)\n__device__ int f(int n) {\n  return B(n); }\n#if B(2)\n#endif\n",
    ],
)
def test_what_no_edit_can_reach_is_reported(text):
    findings = translated(text).findings
    assert [(f.line, f.severity, f.code) for f in findings] == [(3, "warning", "behaviour-differs")]


def test_what_only_an_includer_can_see_is_reported_there(tmp_path):
    header = """\
#define WHOLE(x) ((int)(x))
#define LOW(n) ((1u << (n)) - 1)
template <class T, class U> __device__ void put(T *to, U from) { *to = from; }
template <class T> __device__ int half_up(T x) { int n = x + 0.5f; return n; }
"""
    source = """\
#include "a.h"
__global__ void k(float x, int n, int *out) {
  *out = WHOLE(n) + LOW(5) + half_up(x), put(out, n);
  *out = WHOLE(x);
  *out = LOW(n);
  put(out, x);
}
"""
    run = translate_tree(
        write_tree(tmp_path / "in", {"a.h": header, "a.cu": source}), tmp_path / "out"
    )
    assert [(f.path[-4:], f.line, f.severity) for f in run.findings] == [
        ("a.cu", line, "warning") for line in (4, 5, 6)
    ]
    assert "a.h:3" in run.findings[-1].message


def test_the_wrappers_take_every_operand_and_cost_nothing_on_nvidia(tmp_path, rocm, hip_on_nvidia):
    cuda = write_tree(tmp_path / "in", {"a.cu": (ROOT / "fixtures/types/operands.cu").read_bytes()})
    translate_tree(cuda, tmp_path / "out")
    text = read_tree(tmp_path / "out")["a.cpp"].decode()
    assert (text.count("hipify::convert"), text.count("hipify::clamped")) == (5, 8)
    assert rocm.syntax_check(tmp_path / "out/a.cpp", "-std=c++14").returncode == 0
    assert hip_on_nvidia.ptx(tmp_path / "out/a.cpp") == hip_on_nvidia.ptx(cuda / "a.cu")


def test_a_file_that_includes_both_runtimes_is_still_cuda():
    text = "#include <hip/hip_runtime.h>\n#include <cuda_runtime.h>\n"
    once = translate_text(text + "__global__ void k(int* n, float x) { *n = (int)x; }\n").text
    assert "hipify::convert<int>(x)" in once
    assert translate_text(once).text == once
