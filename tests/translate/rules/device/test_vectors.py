"""CUDA's vectors and built-in indices keep their meaning. The values in fixtures/types/recorded/
were printed by the same programs on an NVIDIA H200."""

import pytest
from click.testing import CliRunner

from hipify_py import translate_text, translate_tree
from hipify_py.cli import main
from tests.commandline import write_tree
from tests.mirrors.project import Project

PROGRAMS = ["generic_operators", "wide_vectors", "aggregates", "built_in_indices"]
PRODUCT = "template <class V> __device__ V operator*(V a, V b) { return a; }\n"


def findings(result):
    return [(f.code, f.severity, f.line) for f in result.findings if f.severity != "note"]


def tree_findings(folder, files):
    write_tree(folder / "in", files)
    found = translate_tree(folder / "in", folder / "out").findings
    return [(f.path.rpartition("/")[2], f.code, f.line) for f in found if f.severity != "note"]


@pytest.mark.parametrize("name", PROGRAMS)
def test_programs_print_what_nvidias_gpu_printed(name, originals, translated, wavefront):
    recorded = (originals / "recorded" / f"{name}.txt").read_text()
    assert wavefront.run(translated / f"{name}.cpp", "-std=c++17") == recorded


def test_the_translations_also_build_for_nvidia(translated, hip_on_nvidia, tmp_path):
    together = tmp_path / "together.cpp"
    together.write_text(
        "".join(
            f"#define main main_{name}\n#define compute compute_{name}\n"
            f'#include "{translated / name}.cpp"\n'
            for name in reversed(PROGRAMS)
        )
    )
    assert ".entry" in hip_on_nvidia.ptx(together, "-std=c++20", "-w")


@pytest.mark.parametrize(
    ("code", "rival"),
    [
        ("template <Planar V> __device__ V operator+(V a, V b) { return a; }", "BINARY(+)"),
        ("__device__ auto operator-(Planar auto a, const auto &b) { return a; }", "BINARY(-)"),
        ("template <class V> requires Same<V, int2> __device__ V operator~(V a);", "UNARY(~)"),
        (
            "template <class V> __device__ V operator/(V &&a, V &&b) requires P<V>;",
            "PRODUCT(/, /=)",
        ),
        (
            "template <class V, class = enable_if_t<(sizeof(V) > 4) && A<V>::b || C<V>>>\n"
            "__device__ void operator+=(V &a, float2 b) noexcept(true) {}",
            "ASSIGNMENT(+=)",
        ),
        ("template <class S> __device__ void operator*=(float2 &a, S s) {}", "ASSIGNMENT(*=)"),
        (f"#if A\n{PRODUCT}#else\n{PRODUCT}#endif", "PRODUCT(*, *=)"),
    ],
)
def test_every_spelling_of_a_generic_operator_is_made_to_win(code, rival):
    result = translate_text(code + "\n")
    assert result.text.count(f"\nHIPIFY_GENERIC_END HIPIFY_GENERIC_{rival}\n") == code.count("oper")
    assert not findings(result)
    assert translate_text(result.text).text == result.text


@pytest.mark.parametrize(
    "code",
    [
        "template <class T> __device__ Vec<T> operator*(Vec<T> a, T b);",
        "template <class T> __device__ Big operator*(Big a, T b);",
        "template <class T> std::ostream &operator<<(std::ostream &o, const T &t); float2 v;",
        "template <class E> __device__ std::enable_if_t<std::is_enum_v<E>, E> operator|(E a, E b);",
        "template <class V> __device__ bool operator<(V a, V b);",
        "struct S { template <class V> __device__ S operator*(V v); }; float2 v;",
        "__global__ void k(int *p) { auto i = blockIdx.x * blockDim.x + threadIdx.x; p[i] = 1; }",
        "__global__ void k() { dim3 d = threadIdx; dim3 e(gridDim); }",
        "__device__ int f(dim3 blockDim) { return g(blockDim); }",
        "void f() { dim3 gridDim(1), blockDim(2); k<<<gridDim, blockDim>>>(); }",
        "#define GO(k) k<<<gridDim, blockDim>>>()",
        "union U { float4 v; float f[4]; }; float f(volatile float4 *p) { return (&p->x)[1]; }",
        "template <class T> T f() { return T{0}; } auto a = f<int2>(); ",
        "struct D : float4 { int k; };",
        "namespace mine { struct double4 { double v[4]; }; double4 v; }",
        "#include <hip/hip_runtime.h>\n__device__ double4 twice(double4 v) { return v + v; }",
    ],
)
def test_what_hip_does_not_disturb_is_left_alone(code):
    result = translate_text(code)
    assert "hipify" not in result.text.lower()
    assert "make_uint3" not in result.text and "dim3(blockDim)" not in result.text
    assert not findings(result)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("#define OP(op) template <class V> __device__ V operator op(V a, V b) { return a; }", 1),
        ("template <class V> requires requires(V v) { v.x; }\n__device__ V operator*(V, V);", 2),
        (f"class C {{ template <class V> friend V operator*(V, V); }};\n{PRODUCT}", 2),
        (
            f"{PRODUCT}__device__ int2 f(int2 a) {{ return a * a; }}\n"
            "template <class V> __device__ V operator*(V a, int b);",
            3,
        ),
    ],
)
def test_a_generic_operator_that_cannot_be_made_to_win_is_reported(code, line):
    assert findings(translate_text(code)) == [("overload-clash", "warning", line)]


def test_generic_operators_that_only_an_includer_can_judge_are_reported(tmp_path):
    files = {
        "plain.h": PRODUCT.replace("__device__ ", ""),
        "a.cuh": PRODUCT,
        "b.cuh": PRODUCT.replace("V b", "int b"),
        "one.cu": '#include "plain.h"\nfloat2 v;\n',
        "two.cu": '#include "a.cuh"\n#include "b.cuh"\nfloat2 v;\n',
        "three.cu": '#include "plain.h"\nfloat v;\n',
    }
    assert tree_findings(tmp_path, files) == [
        ("one.cu", "overload-clash", 2),
        ("two.cu", "overload-clash", 3),
    ]


@pytest.mark.parametrize(
    "template",
    [
        "template <class T> __device__ T f() { T v{1}; return v; }",
        "template <class T> __device__ T f() { return {1}; }",
        "template <class T> __device__ T f() { return T{1}; }",
        "template <class T> __device__ void f() { T v; v = {1, 2}; }",
        "template <class T> __device__ void f() { T v[2] = {{1}, {2}}; }",
        "template <class T> __device__ void f() { [] () -> T { return {1}; }(); }",
        "template <class T> __device__ void f() { Box<T>().put({1}); }",
        "template <class T> struct f { T v{1}; };",
        "template <class T> struct f { T v; __device__ f() : v{1} {} };",
    ],
)
def test_a_list_for_a_templates_type_is_reported_where_it_meets_a_vector(template, tmp_path):
    template = "template <class T> struct Box { __device__ void put(T); }; " + template
    use = "__device__ void k() { f<int4>(); }\n"
    result = translate_text(f"{template}\n{use}")
    assert template in result.text
    assert [f[:2] for f in findings(result)] == [("vector-type", "error")]
    files = {"f.cuh": template + "\n", "k.cu": f'#include "f.cuh"\n{use}'}
    assert tree_findings(tmp_path, files) == [("k.cu", "vector-type", 2)]


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (
            "template <class T> float4 f() { float4 v; v = {1}; return {2}; }",
            "{1, 0, 0, 0}; return {2, 0",
        ),
        ("template <class T> struct S { float2 v; S() : v{1} {} }; S<int> s;", "v{1, 0}"),
        ("template <class T> T f() { T v = {0}; return v; } auto a = f<int2>();", "T v = {};"),
        ("#include <vector>\nstd::vector<float3> v = {{1}, {2, 3}};", "{{1, 0, 0}, {2, 3, 0}}"),
        (
            "#if 0\nfloat2 a[] = {1, 2, 3}; float2 b[] = {{4}};\n#endif",
            "{{1, 2}, {3, 0}}; float2 b[] = {{4, 0}}",
        ),
        ("#define XY 1, 2\nfloat4 a = {XY, 3};", "{XY, 3, 0}"),
        ("#include <cuComplex.h>\ncuComplex one = {1};", "{1, 0}"),
        ("#ifdef WIDE\nvoid f(float2 v) { v = {1}; }\n#endif", "{1, 0}"),
        ("dim3 shape(int n) { dim3 d; d = {n, 1}; return d; }", "{unsigned(n), 1}"),
    ],
)
def test_short_lists_are_written_out(code, wanted):
    result = translate_text(code + "\n")
    assert wanted in result.text
    assert not findings(result)
    assert translate_text(result.text).text == result.text


@pytest.mark.parametrize(
    ("code", "severity"),
    [
        (
            "struct W { W(W *, int); }; void f(float2), f(W);\nvoid g(W *w) { f({w, 1}); }",
            "error",
        ),
        ("template <float float4::*M> void f(); void g() { f<&float4::x>(); }", "error"),
        ("signed char *f(char4 &v) { return &v.x; }", "error"),
        ("float4 v = {{1}, {2}, {3}, {4}};", "error"),
        ("#define XY 1, 2\nfloat2 v[2] = {XY, XY};", "error"),
        ("template <class T> void f(T t) { dim3 d = t; } void g(uint3 u) { f(u); }", "error"),
        ("constexpr int2 size{1, 2}; int cells[size.x];", "warning"),
        ("static_assert(std::is_aggregate_v<float4>);", "warning"),
        ("struct __attribute__((packed)) P { char c; float4 v; };", "warning"),
        ("struct A { float4 v; int i; }; struct B : A { int j; };", "warning"),
        ("#define V(...) float4{__VA_ARGS__}", "warning"),
    ],
)
def test_what_only_a_plain_struct_allows_is_reported(code, severity):
    assert findings(translate_text(code)) == [("vector-type", severity, code.count("\n") + 1)]


def test_a_launch_of_a_kernel_from_a_missing_header_converts_its_shapes():
    code = "void f() {\n  uint3 grid = make_uint3(N, 1, 1);\n  k<<<grid, 1>>>(missing(M));\n}\n"
    assert "dim3(grid.x, grid.y, grid.z), 1" in translate_text(code).text


def test_a_wide_vector_stays_hips_where_a_macro_builds_its_name():
    result = translate_text("#define QUAD(T) T##4\nQUAD(double) a;\ndouble4 b = a;\n")
    assert "hipify::" not in result.text
    assert findings(result) == [("vector-type", "warning", 3)]


def test_a_random_wide_vector_changes_its_type():
    text = translate_text(
        "__device__ double4 f(curandState *s) { return curand_uniform4_double(s); }"
    ).text
    assert "return hipify::as_double4(hiprand_uniform4_double(s));" in text


def test_a_mirror_shares_hips_wide_vectors_with_an_untranslated_header(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "cuda/k.cu": '#include "k.h"\nvoid f(double4 *p) {}\n',
        "include/k.h": "void f(double4 *p);\n",
    }
    project = Project(tmp_path).write(files)
    assert "[vector-type]" in CliRunner().invoke(main, ["sync", "cuda/k.cu"]).output
    assert "void f(double4 *p)" in project.read("hip/k.cpp")


@pytest.mark.parametrize("translated_today", [False, True])
def test_neither_a_plain_mirror_nor_todays_has_drifted(translated_today, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cuda = (
        f"{PRODUCT}struct Body {{ int id; double4 place; }};\n"
        "__device__ double4 moved(const double4 *p, double4_16a by) {\n"
        "  double4 v = *p;\n  return make_double4(v.x + by.x, 0, 0, 0);\n}\n"
        "__device__ int n() {\n  auto shape = blockDim;\n  return shape.x + f(threadIdx);\n}\n"
    )
    plain = "#include <hip/hip_runtime.h>\n" + cuda.replace("_16a", "")
    hip = translate_text(cuda).text if translated_today else plain
    assert Project(tmp_path).compare(cuda, hip) == []


def test_a_launch_with_a_uint3_is_converted_in_a_large_file():
    source = (
        "__global__ void k();\n"
        + "// OpenGL's headers are this long.\n" * 5000
        + "void f() { uint3 grid = make_uint3(1, 2, 3); k<<<grid, 1>>>(); }\n"
    )
    assert "(k, dim3(grid.x, grid.y, grid.z), 1," in translate_text(source).text


def test_errors_from_missing_headers_are_not_blamed_on_vectors():
    text = """#include <tensors/all.h>
template <class T> T twice(T x) { return T{x + x}; }
lib::Tensor f(lib::Tensor in, int n) {
  auto words = reinterpret_cast<const uint4*>(in.data_ptr<int>());
  other::Tensor out = lib::empty({n, n}, lib::Options().type(in.type()));
  return out;
}
"""
    assert findings(translate_text(text)) == []
