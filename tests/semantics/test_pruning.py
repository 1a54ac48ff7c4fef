"""libclang is given only what a file reaches in its headers, and must miss nothing by that."""

import pytest

from hipify_py import Options, translate_tree
from hipify_py.project.files import read_source
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.project.tables import load_tables
from hipify_py.semantics.clang import focus, preparing
from hipify_py.semantics.context import Context
from hipify_py.semantics.types import types_of
from hipify_py.source.span import Span
from tests.commandline import write_tree

# Headers in which `unused` is never reached, and a statement that makes `x` a short.
WAYS_TO_REACH = {
    "overloads": ("char f(int); void unused(); short f(float);", "auto x = f(1.f);"),
    "chain": ("typedef short A; using B = A; struct C { B b; }; int unused;", "auto x = C().b;"),
    "declarators": ("const short a = 1 << 2, b = 3; int unused = 1;", "auto x = b;"),
    "pointer": ("typedef short (*F)(int); typedef int (*unused)();", "auto x = F()(1);"),
    "enumerator": ("enum E : short { A, B }; short f(E); enum { unused };", "auto x = f(B);"),
    "operator": (
        "struct V {}; short operator+(V, V); void unused();",
        "auto x = V() + V();",
    ),
    "generic operator": (
        "template <int> struct V {}; template <int N> short operator-(V<N>, int);"
        "template <int> struct unused {}; template <int N> int operator-(unused<N>, int);",
        "auto x = V<1>() - 1;",
    ),
    "literal": ('short operator""_s(const char *, unsigned long); int unused;', 'auto x = ""_s;'),
    "specialisation": (
        "template <class> struct T { using type = int; using unused = int; };"
        "template <class U> struct T<U *> { using type = short; };",
        "T<int *>::type x = 0;",
    ),
    "method": (
        "struct S { S(int); short get_it() const; void unused() {} operator char() const; };",
        "auto x = S(1).get_it();",
    ),
    "friend": (
        "struct S { friend short f(S) { return 0; } friend class unused; };",
        "auto x = f(S());",
    ),
    "range": (
        "struct R { short *begin(); short *end(); int unused(); };",
        "for (auto x : R())",
    ),
    "using": (
        "namespace a { short f(); int unused(); } namespace b { using a::f; } using namespace b;",
        "auto x = f();",
    ),
    "layout": (
        "struct S { virtual void never(); char a, b[7]; alignas(16) char c; void unused(); };"
        "template <int> struct T; template <> struct T<32> { using type = short; };",
        "T<sizeof(S)>::type x = 0;",
    ),
    "constant": (
        "constexpr int two() { return 2; } constexpr int four() { return two() * 2; } int unused;"
        "template <int> struct T; template <> struct T<4> { using type = short; };",
        "T<four()>::type x = 0;",
    ),
    "macro that names": ("short f(); int unused;\n#define CALL \\\r\n f()\n", "auto x = CALL;"),
    "macro that declares": (
        "#define DECLARE(name) short name\nDECLARE(f)(); int unused;",
        "auto x = f();",
    ),
    "macro for a name": ("#define f f_v2\nshort f(); int unused;", "auto x = f_v2();"),
    "macro that opens": (
        "#define OPEN namespace n {\n#define BEGIN OPEN\n#define END }\n"
        "BEGIN void first(); short f(); int unused; END void last();",
        "auto x = n::f();",
    ),
    "pasted": (
        "#define JOIN(a, b) a##b\n#define OF(T) JOIN(blas, T##gemm)\n"
        "short blasSgemm(); int unused;",
        "auto x = OF(S)();",
    ),
    "fragment": (
        'struct S {\n#include "members.inc"\n}; int unused;'
        "template <int> struct T; template <> struct T<8> { using type = short; };",
        "T<sizeof(S)>::type x = 0;",
    ),
    "branches": (
        "#if A\ninline int g(int) {\n#else\ninline short f(long) {\n#endif\nreturn 0; }\n"
        "int unused;",
        "auto x = f(1);",
    ),
    "directive after a comment": (
        "short f();\n/* a\nb */ #define CALL f()\nint unused;",
        "auto x = CALL;",
    ),
}


def context_of(root, header, statement):
    text = f'#include "a.h"\nvoid user() {{ {statement} (void)x; }}\n'
    write_tree(root, {"k.cu": text, "a.h": header + "\n", "members.inc": "int a; int b;\n"})
    return Context(read_source(root / "k.cu"), load_tables(), Options(), ProjectFiles(".cpp"))


@pytest.mark.parametrize(("header", "statement"), WAYS_TO_REACH.values(), ids=WAYS_TO_REACH)
def test_what_is_reached_stays_and_the_rest_goes(tmp_path, header, statement):
    context = context_of(tmp_path, header, statement)
    source = context.source
    x = Span(source.text.rindex("x"), source.text.rindex("x") + 1)
    assert types_of(context, [x])[x].name == "short"

    def idle(file):
        return () if file is source else focus.all_bodies(file)

    given = preparing.prepare(source, context.headers, "cuda", idle).files[1].text
    assert "unused" not in given
    assert len(given) == len(context.headers[0].text)


def test_a_header_that_is_included_later_still_makes_its_instances(tmp_path):
    kernel = "template <class T> __global__ void k(int *n, T x) { *n = (int)x; }\n"
    write_tree(
        tmp_path / "in",
        {
            "k.cu": kernel + 'void own(int *n) { k<<<1, 1>>>(n, 1); }\n#include "launch.cuh"\n',
            "launch.cuh": "struct Op { void run(int *n) { k<<<1, 1>>>(n, 1e20f); } };\n",
        },
    )
    translate_tree(tmp_path / "in", tmp_path / "out")
    assert "hipify::convert<int>(x)" in (tmp_path / "out" / "k.cpp").read_text()


@pytest.mark.parametrize(("qualifier", "is_known"), [("", False), ("BOTH", True)])
def test_a_huge_class_is_read_only_if_device_code_can_use_it(tmp_path, qualifier, is_known):
    methods = "".join(f"{qualifier} short method_{n}(T first, T second);\n" for n in range(4000))
    header = f"#define BOTH __host__ __device__\ntemplate <class T> struct S {{ {methods} }};"
    context = context_of(tmp_path, header, "auto x = S<int>().method_7(1, 2);")
    x = Span(context.source.text.rindex("x"), context.source.text.rindex("x") + 1)
    assert [each.name for each in types_of(context, [x]).values()] == ["short"] * is_known
