"""What nvcc accepts and clang refuses is repaired, or reported."""

import pytest

from hipify_py import translate_text, translate_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/dialect"
PRAGMA = "hipify_support/narrowing.h"


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    out = tmp_path_factory.mktemp("dialect") / "out"
    assert {each.severity for each in translate_tree(FIXTURES, out).findings} == {"note"}
    return out


def translated(tmp_path, code, header=""):
    """The output, and the lines of the errors."""
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.cuh").write_text(header)
    (tmp_path / "in/a.cu").write_text(f'#include "a.cuh"\n{code}\n')
    findings = translate_tree(tmp_path / "in", tmp_path / "out").findings
    errors = [finding.line - 1 for finding in findings if finding.severity == "error"]
    return (tmp_path / "out/a.cpp").read_text(), errors


def test_the_repairs_compute_what_the_source_says(port, wavefront):
    printed = wavefront.run(port / "lenient.cpp")
    assert printed == "36 7 12 18 3 7 3 -6 200 7 15 2147483647 7 6 7 6 6 4 100\n"


@pytest.mark.parametrize("switch", ["-UUSE_HIP", "-DUSE_HIP"])
def test_an_own_port_builds_with_and_without_its_switch(port, rocm7, switch):
    rocm7.syntax_check(port / "own_port.cpp", switch, "--cuda-device-only")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lenient", "own_port"])
def test_the_other_compilers_agree(port, nvcc, rocm6, hip_on_nvidia, name):
    nvcc.compile(FIXTURES / f"{name}.cu", "-w")
    rocm6.syntax_check(port / f"{name}.cpp")
    hip_on_nvidia.compile(port / f"{name}.cpp", "-w")


def test_a_second_run_changes_nothing(port, tmp_path):
    translate_tree(port, tmp_path / "again")
    for name in ("lenient.cpp", "own_port.cpp", "shapes.cuh"):
        assert (tmp_path / "again" / name).read_text() == (port / name).read_text()


@pytest.mark.parametrize(
    ("header", "code", "expected"),
    [
        ("", "void f(int n) { size_t a[] = {n}; }", "{static_cast<size_t>(n)}"),
        ("", "void f(double d) { const int a{d}; }", "{static_cast<int>(d)}"),
        ("", "__constant__ char t[] = {1, 0x80};", "{1, static_cast<char>(0x80)}"),
        ("", "__constant__ int t[] = {0xdeadbeef};", "{static_cast<int>(0xdeadbeef)}"),
        ("typedef float real;", "void f(int n) { real a[] = {n}; }", PRAGMA),
        ("#define REAL float\n", "void f(double d) { REAL a[] = {d}; }", PRAGMA),
        ("#define TWO(n) n, n\n", "void f(int n) { float a[] = {TWO(n)}; }", PRAGMA),
        ("struct S { unsigned u; };", "__device__ S s = {-1};", PRAGMA),
        ("struct S { float x; };", "void g(S); void f(long n) { auto m = n; g({m}); }", PRAGMA),
        ("", "void f(int n) { std::vector<float> v{n, 1}; }", PRAGMA),
        ("", "void f(int n) { std::array<float, 2> v = {n, 1}; }", PRAGMA),
        ("", "struct S { short x; S(int n) : x{n} {} };", PRAGMA),
        ("", "void f(int n) {\n#ifdef FAST\nfloat a[] = {n};\n#endif\n}", "static_cast<float>"),
        ("", "template <class T> T f(T t) { return t.get<0>(); }", "t.template get<0>()"),
        ("", "template <class T> T f(T *p) { return p->as<T>(1); }", "p->template as<T>(1)"),
        ("", "template <class T> int f() { return T::make<int>(1); }", "T::template make<int>"),
        ("", "template <class T> void f() { T::value_type v = 0; }", "{ typename T::value_type v"),
        (
            "template <class T> struct S { typedef T V; };",
            "template <class T> void f() { S<T>::V v; }",
            "{ typename S<T>::V v",
        ),
        ("", "__device__ int f();\nstatic __device__ int f() {}", "static __device__ int f();"),
        ("__device__ int f();", "static __device__ int f() {}", "\ninline __device__ int f() {}"),
        ("__global__ void k();", "static __global__ void k() {}", "\n__global__ void k() {}"),
        (
            "#define HD __host__ __device__\nstruct S { HD ~S(); };",
            "S::~S() {}",
            "__host__ __device__ S::~S()",
        ),
        (
            "template <class T> struct S { __device__ T f(T); };",
            "template <class T>\nT S<T>::f(T t) { return t; }",
            "\n__device__ T S<T>::f",
        ),
        (
            'extern "C" __device__ int f(unsigned int);',
            'extern "C" int f(unsigned n) {}',
            'extern "C" __device__ int f',
        ),
        (
            "",
            "#if __CUDA_ARCH__ >= 300\n#define FN __device__  // Why.\n#else\n#define FN __host__\n"
            "#endif",
            "#define FN __device__ HIPIFY_HOST_DEVICE  // Why.",
        ),
        ("", "#ifndef USE_ROCM\ncudaStream_t s;\n#endif", "hipStream_t s"),
        ("", "#if MY_USE_HIP\nint s;\n#elif MY_USE_CUDA\ncudaStream_t s;\n#endif", "hipStream_t s"),
        (
            "",
            "#if defined(USE_HIP) && defined(__HIPCC__)\nint s;\n#else\ncudaStream_t s;\n#endif",
            "hipStream_t s",
        ),
        (
            "#ifdef USE_HIP\n#define cudaFree hipFree\n#endif\n",
            "void f() { cudaFree(0); }",
            "hipFree(0)",
        ),
        (
            "#define OPEN_LIB namespace lib {\n",
            "OPEN_LIB\nint n;\n#ifdef FAST\n__device__ void f() { __syncwarp(); }\n#endif\n}",
            'warp.h"\n#include "a.cuh"',
        ),
        ("", "BEGIN_LIB\ntemplate <class T> T f(T t) { return t.get<0>(); }", "t.template get"),
        ("", "typedef __device_builtin__ struct wide wide;", "typedef struct wide"),
        ("", "extern const uint3 threadIdx, blockIdx;", "/* extern const uint3 threadIdx, b"),
        ("", "#define UNROLL #pragma unroll 4  // Why.", 'UNROLL _Pragma("unroll 4")  // Why.'),
        (
            "",
            "#ifdef __CUDA_ARCH__\n__device__ int f(int x) { return x; }\n"
            "#else\n#define f(x) x\n#endif",
            "HIPIFY_HOST_DEVICE __device__ int f",
        ),
        (
            "template <class T> struct B { T twice(T); };",
            "template <class T> struct D : public B<T> { T f(T t) { return twice(t); } };",
            "return this->twice(t)",
        ),
        ("", "void f(char *s) { s[strlen(s)] = 0; }", "#include <string.h>"),
    ],
)
def test_repaired(tmp_path, header, code, expected):
    text, errors = translated(tmp_path, code, header)
    assert expected in text
    assert errors == []


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "void f(float x, short n) { float a[] = {x, 1, 0.5}; int b[] = {n, -1}; }"),
        ("", "constexpr int N = 4; float a[] = {N};"),
        ("", "void f(unknown n) { float a[] = {n}; other b{1.5, n}; }"),
        ("", "template <class T> bool f(T t, int n) { return t.a < n && n > (t.b); }"),
        ("struct S { template <int> int get(); };", "template <int N> void f(S s) { s.get<N>(); }"),
        (
            "template <class T> struct B { __device__ B(T); };",
            "template <class T> struct D : B<T> { typedef B<T> base;\n"
            "__device__ D(T t) : base(t) {} };",
        ),
        ("__device__ int f(float);", "int f(int) { return 1; }"),
        ("namespace gpu { __device__ int f(int); }", "int f(int) { return 1; }"),
        ("struct S { __device__ int f() const; int f(); };", "int S::f() { return 1; }"),
        ("struct S { static __device__ int f(); };", "__device__ int S::f() { return 1; }"),
        ("struct S { __device__ int f(); };", "LIB_DEVICE int S::f() { return 1; }"),
        ("", "#ifdef GPU\n__device__ int f();\n#else\nint f() { return 1; }\n#endif"),
        ("", "struct S { int x; __device__ S() {} };\n__global__ void k() { __shared__ S s; }"),
        ("", "int g(); __device__ int g(int);\n__host__ __device__ int f() { return g(1); }"),
        (
            "#ifdef __HIPCC__\n#define USE_ROCM\n#endif\n",
            "#ifndef USE_ROCM\ncudaStream_t s;\n#endif",
        ),
        ("", "#include <torch/extension.h>\n#ifndef USE_ROCM\ncudaStream_t s;\n#endif"),
        ("", "#if defined(USE_HIP) || defined(__HIPCC__)\nint s;\n#else\ncudaStream_t s;\n#endif"),
        ("", "#if __HIPCC__ && HIP_VERSION_MAJOR < 7\n__device__ void __syncwarp() {}\n#endif"),
        (
            "",
            "#ifdef __HIPCC__\n"
            "__device__ void __syncwarp(int mask) { __syncwarp(0ull | mask); }\n#endif",
        ),
    ],
)
def test_left_alone(tmp_path, header, code):
    text, errors = translated(tmp_path, code, header)
    assert text.endswith(f'#include "a.cuh"\n{code}\n')
    assert "hipify_support" not in text
    assert errors == []


def test_a_qualifier_of_variables_is_left_alone():
    code = "#ifdef __CUDA_ARCH__\n#define AT __device__\n#else\n#define AT\n#endif\nAT int t[2];\n"
    assert "HIPIFY" not in translate_text(code).text


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("struct S { int f(); };", "\n__device__ int S::f() { return 1; }"),
        ("int f(int);", "\n__host__ __device__ int f(int x) { return x; }"),
        ("struct S { int x = 0; };", "__global__ void k() {\n__shared__ S s[2]; }"),
        (
            "struct S { cudaSurfaceObject_t tex; };\n__global__ void k(cudaTextureObject_t);",
            "void f(S s) {\nk<<<1, 1>>>(s.tex); }",
        ),
        ("void log_it(int);", "__host__ __device__ void f() {\nlog_it(1); }"),
        ("", "__device__ void f(int n) { switch (n) { case 0: float x = n; break;\ndefault:; } }"),
        ("", '#ifndef USE_ROCM\n__device__ void f() { asm("wgmma.fence.sync.aligned;"); }\n#endif'),
    ],
)
def test_reported(tmp_path, header, code):
    assert translated(tmp_path, code, header)[1] == [2]
