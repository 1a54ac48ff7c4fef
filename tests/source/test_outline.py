import pytest

from hipify_py.source.text import Source


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("namespace a::b { namespace { void f() {} } } void g() {}", ["a::b::f", "g"]),
        ('extern "C" { int f(int a[]) { return 0; } }', ["f"]),
        ("template <class T, int N = 2> __global__ void __launch_bounds__(64) k(T) {}", ["k"]),
        ("template <> void k<float, 2>(float) {}", ["k"]),
        ("template <class T> A<T, B<T>>::A() : x{1}, y(2), z{3} {} A::~A() {}", ["A::A", "A::~A"]),
        ("struct __align__(8) S : Base<int> { public: int f() const { return 0; } };", ["S::f"]),
        (
            "class API S final { S &operator=(S) {} int operator()(int) {} };",
            ["S::operator=", "S::operator()"],
        ),
        ("struct S make() { return {}; }", ["make"]),
        ("auto f(int a) noexcept(true) -> decltype(g(a)) { return g(a); }", ["f"]),
        ("REGISTER(x)\nvoid f() { LOOP(i, n) { g(); } }", ["f"]),
        ("int a[] = {f(1)}; auto l = [](int) { }; enum class E { x };", []),
        ("#if A\nvoid f(int) {\n#else\nvoid f(long) {\n#endif\n}\nvoid g() {}", ["f", "g"]),
        ("#if 0\nprose ( {\n#endif\nvoid f() {}", ["f"]),
        ("int a(int) {}; static API T *CALL b(T *RESTRICT p) NOEXCEPT {};", ["a", "b"]),
        (
            "BEGIN_NAMESPACE namespace a { TEST(A, b) {} } END_NAMESPACE void f() {}",
            ["a::TEST", "f"],
        ),
        (
            "struct S { API explicit S(int) : a{1} {} API operator T *() const {} };",
            ["S::S", "S::operator T*"],
        ),
        (
            "tempate <class T> struct S { void f() {} } void g() try {} catch (...) {}",
            ["S::f", "g"],
        ),
        ("template <class T, If<(A<T>::n > 1) || !B<T>, int> = 0> T f(T) {}", ["f"]),
        ("#if A\nvoid f(int)\n#else\nint f(long)\n#endif\n{}", ["f"]),
        ("void (*f(int))(long) {} void g(int a b c,, 1) {}", ["f", "g"]),
        ("void f(int a { int b) {} } void g(&a) {} <T> struct S { void h() {} };", ["g", "S::h"]),
        ("const char *shader = STRINGIFY(void main() {});", []),
        ("#define M void m() {\nvoid f() {}", ["f"]),
    ],
)
def test_function_names(code, names):
    assert [function.name for function in Source(code, "x.cu").outline.functions] == names


def test_operators_as_arguments_of_macros_are_each_read_once():
    """If each doubled the work, this would never end."""
    listed = "DEFINE(operator+, T, a[i] + b) DEFINE(operator[, f(a)) " * 60
    outline = Source(f"{listed} void f() {{}}", "a.h").outline
    assert [function.name for function in outline.functions][-1:] == ["f"]
