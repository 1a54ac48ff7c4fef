import pytest

from hipify_py import translate_tree
from tests.mirrors.project import HEADER, MIRROR, SOURCE


def test_the_hand_written_example_is_in_step(example):
    assert example.run().findings == []


@pytest.mark.parametrize(
    ("odd", "old", "role"),
    [
        (SOURCE, "index_t count, float factor) {", "CUDA source"),
        (MIRROR, "index_t count, float factor) {", "mirror"),
        (HEADER, "index_t count, float factor =", "header"),
    ],
)
def test_the_odd_one_out_and_its_parameter_are_named(example, odd, old, role):
    new = old.replace("index_t", "int")
    (finding,) = example.edit(odd, old, new).check()
    assert (finding.code, finding.symbol) == ("signature-mismatch", "demo::scale::gpu_forward")
    assert (finding.path, finding.line) == (odd, example.line_of(odd, new))
    assert f"the {role} is the odd one out: parameter 5 is" in finding.message


SAME = [
    ("void f(const float *a)", "void f(float const *b)"),
    ("void f(int n)", "void f(const int n)"),
    ("void f(float *const p)", "void f(float *)"),
    ("void f(float p[])", "void f(float *p)"),
    ("void f(unsigned n, long m)", "void f(unsigned int n, int64_t m)"),
    ("void f(void)", "void f()"),
    ("void f(int n = 3)", "void f(int n)"),
    ("void f(struct Generated g)", "void f(Generated g)"),
    ("void f(lib::Generated g)", "void f(Generated g)"),
    ("void f(std::map<int, Key> const &m)", "void f(const std::map<int,Key>& m)"),
    ("void f(void (*call)(int))", "void f(void (*other)(int))"),
    ("void f(cudaStream_t s, __nv_bfloat16 *h)", "void f(hipStream_t s, __hip_bfloat16 *h)"),
    ("void f(CUdeviceptr p)", "void f(hipDeviceptr_t p)"),
    ("void f(half *h)", "void f(__half *h)"),
    ("__host__ int f()", "auto f() -> int"),
    ("template <typename T, int N> T f(T *p)", "template <class U, int M> U f(U *p)"),
]
DIFFERENT = [
    ("void f(const float *a)", "void f(float *a)", "parameter 1 is `float *a`"),
    ("void f(float **a)", "void f(float *const *a)", "parameter 1"),
    ("void f(int a, float b)", "void f(float b, int a)", "parameter 2 is `int a`"),
    ("void f(int a)", "void f(int a, Extra e)", "2 parameters, not 1 (with `Extra e`)"),
    ("void f(Generated a)", "void f(Other a)", "`Other a`, not `Generated a`"),
    ("void f(Generated a)", "void f(int a)", "`int a`, not `Generated a`"),
    ("void f(a::Shape s)", "void f(b::Shape s)", "parameter 1"),
    ("void f(State const &s)", "void f(State s)", "parameter 1"),
    ("void f(std::vector<int> v)", "void f(std::vector<long> v)", "parameter 1"),
    ("void f(std::array<int, 2> v)", "void f(std::array<int, 3> v)", "parameter 1"),
    ("void f(cudaStream_t s)", "void f(hipEvent_t s)", "parameter 1"),
    ("void f(long n)", "void f(long long n)", "parameter 1"),
    ("Result f()", "int f()", "the result is `int`, not `Result`"),
    ("__global__ void f()", "__device__ void f()", "lacks `__global__` and it has `__device__`"),
    ('extern "C" void f()', "void f()", 'lacks `extern "C"`'),
    ("void f() noexcept", "void f()", "lacks `noexcept`"),
    ("template <int N> void f()", "void f()", "not a template"),
    ("template <int N> void f()", "template <bool N> void f()", "template parameter 1"),
    ("template <class A, class B> void f(A)", "template <class B, class A> void f(A)", "place"),
    (
        "__global__ void __launch_bounds__(64) f()",
        "__global__ void __launch_bounds__(128) f()",
        "`__launch_bounds__(128)`",
    ),
]


@pytest.mark.parametrize(("cuda", "hip"), SAME)
def test_no_drift(project, cuda, hip):
    assert project.compare(f"{cuda} {{}}", f"{hip} {{}}") == []


@pytest.mark.parametrize(("cuda", "hip", "said"), DIFFERENT)
def test_drift(project, cuda, hip, said):
    (finding,) = project.compare(f"{cuda} {{}}", f"{hip} {{}}")
    assert (finding.code, finding.symbol) == ("signature-mismatch", "f")
    assert said in finding.message


def test_swapped_parameters_of_one_type_are_a_warning(project):
    body = "{ *to = *from; }"
    (finding,) = project.compare(
        f"void f(int *to, int *from) {body}",
        f"void f(int *from, int *to) {body}",
        header="void f(int *to, int *from);",
    )
    assert (finding.code, finding.severity) == ("parameters-swapped", "warning")
    assert "In the mirror, `from` and `to`" in finding.message


def test_c_linkage_may_come_from_a_block_or_the_header(project):
    assert project.compare('extern "C" void f() {}', 'extern "C" { void f() {} }') == []
    assert project.compare('extern "C" void f() {}', "void f() {}", 'extern "C" void f();') == []


def test_a_header_whose_functions_were_all_renamed_is_still_found(example):
    example.write({HEADER: example.read(HEADER).replace("gpu_", "run_")})
    assert example.codes(HEADER) == ["declared-not-defined"] * 2


def test_overloads_are_told_apart(project):
    header = "void f(int); void f(float); void f(char *, int);"
    ours = "void f(int) { a(); } void f(float) { b(); } void f(char *, int) { c(); }"
    theirs = "void f(char *, long) { c(); } void f(float) { b(); } void f(int) { a(); }"
    (finding,) = project.compare(ours, theirs, header)
    assert "parameter 2 is `long`, not `int`" in finding.message


def test_members_of_classes(project):
    header = """namespace n { template <class T> struct Box {
      Box(int size); ~Box(); T get(int i) const; virtual void pure() = 0;
      int inlined() { return 1; } static Box make(); bool operator<(Box const &o) const; }; }"""
    members = """using namespace n;
      template <class U> Box<U>::Box(int size) : size(size) {}
      template <class U> Box<U>::~Box() {}
      template <class U> U Box<U>::get(int i) const { return data[i]; }
      template <class U> Box<U> Box<U>::make() { return {1}; }
      template <class U> bool Box<U>::operator<(Box const &o) const { return true; }"""
    assert project.compare(members, members, header) == []
    (finding,) = project.compare(members, members.replace("i) const", "i)"), header)
    assert finding.symbol == "Box::get"
    assert "lacks `const`" in finding.message


def test_typedefs_resolve_in_a_branch_that_is_off_by_default(project):
    guarded = "#ifdef WITH_MPI\nvoid f({} n) {{}}\n#endif\n"
    header = "using count_t = long;\n#ifdef WITH_MPI\nvoid f(count_t n);\n#endif\n"
    assert project.compare(guarded.format("long"), guarded.format("count_t"), header) == []
    (finding,) = project.compare(guarded.format("long"), guarded.format("int"), header)
    assert "the mirror is the odd one out" in finding.message


def test_each_platform_may_have_its_own_type_behind_a_typedef(project):
    header = "#ifdef USE_HIP\nusing mask = uint64_t;\n#else\nusing mask = uint32_t;\n#endif\n"
    header += "void f(mask m);"
    assert project.compare("void f(uint32_t m) {}", "void f(uint64_t m) {}", header) == []


def test_declared_but_not_defined(example):
    example.edit(HEADER, "} // namespace", "void gpu_backward(float *g);\n} // namespace")
    (finding,) = example.check()
    assert (finding.code, finding.path) == ("declared-not-defined", HEADER)
    example.write({"src/back.cc": "namespace demo::scale { void gpu_backward(float *) {} }"})
    assert example.check() == []


def test_an_overload_that_another_file_defines_is_no_mismatch(example):
    for name in (SOURCE, MIRROR):
        example.edit(name, "constexpr int", "void forward(float *x) {}\nconstexpr int")
    assert example.check() == []


def test_the_header_is_found_even_if_it_is_not_included(example):
    example.edit(SOURCE, "scale_kernels_gpu.h", "device.h").edit(HEADER, "float *output);", "int);")
    assert [finding.path for finding in example.check()] == [HEADER]


def test_a_project_without_mirrors_has_its_headers_checked(example):
    (example.root / MIRROR).unlink()
    assert example.check() == []
    (finding,) = example.edit(HEADER, "float *output);", "double *output);").check()
    assert (finding.code, finding.path) == ("signature-mismatch", SOURCE)


def test_translate_warns_of_a_source_that_disagrees_with_its_header(example, tmp_path_factory):
    def mismatches():
        findings = translate_tree(example.root, tmp_path_factory.mktemp("out")).findings
        return [f for f in findings if f.code == "signature-mismatch"]

    assert mismatches() == []
    example.edit(HEADER, "float *output);", "double *output);")
    (finding,) = mismatches()
    assert (finding.severity, finding.symbol) == ("warning", "demo::scale::gpu_normalise")
    assert "parameter 4 is `float *output`, not `double *output`" in finding.message


def test_a_parser_crash_is_reported_and_the_check_goes_on(project):
    deep = "int x = " + "!" * 200_000 + "1;\n"
    project.write({"k.h": "void f(int);", "k.cu": f'#include "k.h"\n{deep}void f(long) {{}}'})
    assert project.codes() == ["parser-failed", "signature-mismatch"]
