import re

import pytest

from hipify_py import Options, translate_text
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.project.tables import load_tables
from hipify_py.semantics.context import Context
from hipify_py.semantics.index import index_of
from hipify_py.semantics.plain_types import meanings
from hipify_py.source.text import Source

# Each declares `cudaOwn`.
ANYWHERE = [
    "cudaError_t cudaStat1, cudaOwn;",
    "cudaError_t a, cudaOwn, b;",
    "float *a = f(1, 2), **cudaOwn = nullptr, b;",
    "int a[2] = {1, 2}, cudaOwn[3][4];",
    "int a{1}, cudaOwn{2};",
    "Timer a(1), cudaOwn(2, 3);",
    "std::map<int, std::vector<int>> cudaOwn;",
    "void (*cudaOwn)(int, float);",
    "Result (*cudaOwn[4])(Input);",
    "int (&cudaOwn)[4] = table;",
    "auto [a, cudaOwn] = pair();",
    "const auto &[cudaOwn, b] = pair();",
    "auto f = [](int a, const T &cudaOwn) { return 1; };",
    "auto f = [a, cudaOwn = 1] { return 1; };",
    "enum { a, cudaOwn, b };",
    "enum class E : int { a = 1 << 2, cudaOwn };",
    "enum E {\n#if A\n  a,\n#else\n  cudaOwn = 2,\n#endif\n};",
    "struct S { unsigned a : 3, cudaOwn : 5; };",
    "struct S { Q_OBJECT public: T cudaOwn() const; };",
    "struct { int a; } a, cudaOwn;",
    "struct API cudaOwn final : Base { int a; };",
    "struct cudaOwn;",
    "typedef struct { int a; } a_t, *cudaOwn;",
    "typedef void (*cudaOwn)(int);",
    "typedef void (CALL *cudaOwn)(int);",
    "typedef Status (API conv* cudaOwn) (int a, int b);",
    "typedef void (* CALL cudaOwn)(int);",
    "typedef void (CALL cudaOwn)(int);",
    "typedef int (S::*cudaOwn)(int);",
    "typedef int (cudaOwn);",
    "typedef Status a, ((cudaOwn));",
    "void (conv *cudaOwn)(int) = g;",
    "using cudaOwn = std::function<void(int)>;",
    "using other::cudaOwn;",
    "namespace cudaOwn = a::b;",
    "decltype(a) cudaOwn;",
    "static __shared__ __align__(16) float a[4], cudaOwn[4];",
    "ALIGNED(16) Vector cudaOwn;",
    "API Vector cudaOwn ALIGNED(16);",
    "float *RESTRICT cudaOwn;",
    "[[maybe_unused]] int a, cudaOwn __attribute__((unused));",
    "#if 0\nint a, cudaOwn;\n#endif",
    "int a,\n#ifdef A\n  b\n#else\n  cudaOwn\n#endif\n;",
    "#define DECLARE(T) T a, cudaOwn; use(cudaOwn)",
    "#define CHECKED(x) do { cudaError_t a##x, cudaOwn = (x); log(#x); } while (0)",
    "#define PARAMETERS int a, int cudaOwn",
    "DECLARE(float cudaOwn);",
]
OUTSIDE_FUNCTIONS = [
    "template <class T, int cudaOwn> void f() {}",
    "template <typename cudaOwn = int> struct S {};",
    "template <class... cudaOwn> struct S;",
    "template <class... T> void f(T... cudaOwn);",
    "EXPORT Status CALL cudaOwn(int a) NOEXCEPT;",
    "REGISTER(a)\nstatic Status cudaOwn(int a) { return 0; }",
    "__global__ void __launch_bounds__(64) cudaOwn(int a) {}",
    "void f(API const T &a, T *RESTRICT cudaOwn = nullptr) {}",
    "#if A\nvoid f(int a) {\n#else\nvoid f(long cudaOwn) {\n#endif\n}",
    "namespace a::cudaOwn { int b; }",
    "this is ( not C++ at all;\nint a, cudaOwn;",
]
IN_FUNCTIONS = [
    "for (int i = 0, cudaOwn = 1; i < 2; ++i) {}",
    "for (const auto &cudaOwn : list) g();",
    "if (a) {} else if (Status cudaOwn = g()) {}",
    "switch (auto cudaOwn = g(); 1) { default: break; }",
    "switch (a) { case 1: T b, cudaOwn; }",
    "while (T *cudaOwn = next()) {}",
    "try { g(); } catch (const Error &cudaOwn) {}",
    "each(list, [&](T a) { T b, cudaOwn; });",
    "LOOP(i, n) { T a, cudaOwn; }",
    "CHECK(a) T b, cudaOwn;",
    "k<<<1, 2>>>([] __device__ (int cudaOwn) {});",
    "goto cudaOwn; cudaOwn: return;",
]
USES = [
    "cudaOwn(a);",
    "g(a, cudaOwn, b);",
    "a = b * cudaOwn;",
    "g(a * cudaOwn, b & cudaOwn);",
    "g(N * cudaOwn)(1);",
    "typedef decltype(cudaOwn) a;",
    "typedef void (*a)(cudaOwn);",
    "if (a > cudaOwn) g();",
    "if (a) cudaOwn(b); else cudaOwn(c);",
    "int a[] = {b, cudaOwn, c * cudaOwn};",
    "int a = 1, b = cudaOwn;",
    "T a(b, cudaOwn);",
    "const cudaOwn a = (cudaOwn)b;",
    "std::pair<int, cudaOwn> a;",
    "auto f = [a, cudaOwn] {};",
    "CHECK(a) cudaOwn(b);",
    "switch (a) { case cudaOwn: break; }",
    "a = b ? c : cudaOwn;",
    "#define PRODUCT a * cudaOwn",
]


def in_function(code):
    return f"void outer() {{\n{code}\n}}\n"


def unknown_names(code):
    return [each for each in translate_text(code).findings if each.code == "unknown-name"]


def only(code, name):
    source = Source(code, "x.cu")
    (found,) = index_of(source).named(name)
    return found


@pytest.mark.parametrize(
    "code", [*ANYWHERE, *OUTSIDE_FUNCTIONS, *map(in_function, ANYWHERE + IN_FUNCTIONS)]
)
def test_every_spelling_of_a_declaration_is_found(code):
    assert code.startswith("cudaOwn", only(code, "cudaOwn").offset)
    assert not unknown_names(f"{code}\nint use() {{ return g(cudaOwn); }}")


@pytest.mark.parametrize("code", [*map(in_function, USES)])
def test_a_use_is_no_declaration(code):
    assert index_of(Source(code, "x.cu")).named("cudaOwn") == []
    assert len(unknown_names(code)) == code.count("cudaOwn")


@pytest.mark.parametrize(
    ("code", "kind", "reach", "owner", "type_", "indirection", "value"),
    [
        ("const unsigned  long a, *x = &a;", "variable", "file", "", "unsigned long", "*", "&a"),
        ("namespace a::b { V<int> x{1}; }", "variable", "namespace", "a::b", "V<int>", "", "{1}"),
        ('extern "C" { struct S *x[2]; }', "variable", "file", "", "S", "[]*", None),
        ("struct S { int a = 1, x = 2; };", "variable", "member", "S", "int", "", "2"),
        ("void f() { std::string x(a); }", "variable", "block", "", "std::string", "", "(a)"),
        ("void f(float3 const &x = {});", "parameter", "block", "", "float3", "&", "{}"),
        ("void (*x)(int);", "variable", "file", "", "void", "*()", None),
        ("Status (CUDAAPI *x)(int);", "variable", "file", "", "Status", "*()", None),
        ("typedef int (x);", "alias", "file", "", "int", "", None),
        ("API __device__ T *x(int);", "function", "file", "", "T", "*", None),
        ("typedef const float3 *x;", "alias", "file", "", "float3", "*", None),
        ("struct S { using x = typename T::U &; };", "alias", "member", "S", "T::U", "&", None),
        ("namespace x = ::a::b;", "namespace alias", "file", "", "::a::b", "", None),
        ("using namespace a::x;", "using namespace", "file", "", "a::x", "", None),
        ("enum { x = 1 + 2 };", "enumerator", "file", "", "", "", "1 + 2"),
        ("enum class E { x };", "enumerator", "member", "", "", "", None),
        ("template <int x = 4> void f();", "template parameter", "block", "", "int", "", "4"),
        ("#define M int x", "variable", "macro", "", "int", "", None),
    ],
)
def test_what_the_index_says(code, kind, reach, owner, type_, indirection, value):
    found = only(code, "x")
    assert (found.kind, found.reach, found.owner) == (kind, reach, owner)
    assert (found.type, found.indirection) == (type_, indirection)
    assert (found.value and found.value.of(code)) == value


@pytest.mark.parametrize(
    "code",
    [
        "typedef int a, x, b;",
        "typedef void (*f)(int a, int b), x;",
        "typedef void (*x)(int a, int b);",
        "void f() { for (typedef int a, x; ;) {} }",
    ],
)
def test_an_alias_is_found_beside_any_list(code):
    assert index_of(Source(code, "x.cu")).aliases("x") == [only(code, "x")]


@pytest.mark.parametrize(
    "code",
    [
        "const int x{1}, a = 2;",
        "const auto [x, a] = pair;",
        "enum { a, x = 1, b };",
        "const int x\n#if A\n= 1\n#endif\n;",
    ],
)
def test_a_constant_is_found_whatever_stands_before_its_value(code):
    assert index_of(Source(code, "x.cu")).constants("x") == [only(code, "x")]


def test_the_parts_of_a_function():
    code = "template <class T> API __device__ T S<T>::operator+(const T &a, int[4]) { return a; }"
    index = index_of(Source(code, "x.cu"))
    (found,) = index.named("operator")
    assert (found.name, found.qualifier, found.is_template) == ("operator+", "S", True)
    assert found.head.of(code) == "API __device__ T S<T>::"
    assert found.body.of(code) == "{ return a; }"
    parameters = [(each.type, each.indirection, each.name) for each in index.parameters(found)]
    assert parameters == [("T", "&", "a"), ("int", "[]", "")]


def test_a_name_means_the_nearest_declaration_in_scope():
    code = """char x; void f(short x) { is(x, short); { int x; is(x, int); } is(x, short);
        if (long x = 1) { is(x, long); } else { is(x, long); } is(x, short);
        for (float x : a) is(x, float); } void g() { is(x, char); }"""
    index = index_of(Source(code, "x.cu"))
    uses = list(re.finditer(r"is\(x, (\w+)", code))
    assert [index.visible("x", use.start()).type for use in uses] == [use[1] for use in uses]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("using R = float3; using R = R;", {"float3"}),
        ("typedef float3 Q, R; namespace a { typedef R R; }", {"float3"}),
        ("using A = R; using R = A;", {"R"}),
        ("using A = R; using R = A; typedef const uint A;", {"unsigned"}),
        ("#if A\ntypedef float R;\n#else\n#define R double\n#endif", {"float", "double"}),
        ("typedef float *R;", {"R"}),
    ],
)
def test_what_an_alias_stands_for(code, expected):
    context = Context(Source(code, "x.cu"), load_tables(), Options(), ProjectFiles(".cpp"))
    assert meanings(context, "R") == expected


@pytest.mark.parametrize(
    "declaration", ["int a, cudaFree, b;", "auto [a, cudaFree] = g();", "T a(1), cudaFree(2);"]
)
def test_a_local_with_a_name_of_cudas_keeps_it_only_in_its_scope(declaration):
    own = f"void f() {{ {declaration} use(cudaFree); }}\n"
    assert translate_text(own + "void h() { cudaFree(p); }").text.endswith(
        own + "void h() { hipFree(p); }"
    )


@pytest.mark.parametrize(
    ("declaration", "cleared"),
    [
        ("float a = 1, v[n] = {0};", "float a = 1, v[n];"),
        ("float v[n][4] = {};", "float v[n][4];"),
        ("int i, m = n; float v[2 * m]{};", "int i, m = n; float v[2 * m];"),
        ("{ int k; } float v[k] = {0};", None),
        ("const int i = 1, m = 2; float v[m] = {0};", None),
    ],
)
def test_arrays_of_variable_length_are_told_by_their_declarations(declaration, cleared):
    text = translate_text(f"const int k = 1; void f(int n) {{ {declaration} }}").text
    assert (f"{cleared} __builtin_memset(v, 0, sizeof(v));" if cleared else declaration) in text


def test_a_template_parameter_without_a_name_declares_nothing():
    source = Source("template <typename, typename, bool> struct Layout;\n", "a.cu")
    assert index_of(source).named("typename") == []
