"""CUDA's vectors and built-in indices keep their meaning. The values in fixtures/types/recorded/
were printed by the same programs on an NVIDIA H200."""

import pytest
from click.testing import CliRunner

from hipify_py import translate_text, translate_tree
from hipify_py.cli import main
from tests.commandline import write_tree
from tests.mirrors.project import Project

PROGRAMS = ["generic_operators", "wide_vectors"]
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
        "namespace mine { struct double4 { double v[4]; }; double4 v; }",
        "#include <hip/hip_runtime.h>\n__device__ double4 twice(double4 v) { return v + v; }",
    ],
)
def test_what_hip_does_not_disturb_is_left_alone(code):
    result = translate_text(code)
    assert "hipify" not in result.text.lower()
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
    )
    plain = "#include <hip/hip_runtime.h>\n" + cuda.replace("_16a", "")
    hip = translate_text(cuda).text if translated_today else plain
    assert Project(tmp_path).compare(cuda, hip) == []
