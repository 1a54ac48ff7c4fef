"""One kind of change at a time. Each case gives the base, the edited copy, the new version, and
the result, or None for a conflict."""

import pytest

from hipify_py.merge import merge
from hipify_py.merge.markers import leftover_markers


def merged(base, edited, new, **options):
    return merge(base, edited, new, "a.cpp", origin="a.cu", **options)


def in_function(*lines):
    body = "".join(f"  {line}\n" if line[0] != "#" else f"{line}\n" for line in lines)
    return f"void f(float *x, int n) {{\n{body}}}\n"


def check(base, edited, new, expected):
    result = merged(base, edited, new)
    if expected is None:
        assert (result.text, {f.code for f in result.findings}) == (edited, {"merge-conflict"})
        assert leftover_markers(merged(base, edited, new, conflicts="mark").text, "a.cpp")
    else:
        assert (result.text, result.findings) == (expected, [])


# Lines of a function's body, with ` | ` between them.
STATEMENTS = {
    "two parts": ("x[n] = 2 * a;", "x[n + 1] = 2 * a;", "x[n] = 2 * b;", "x[n + 1] = 2 * b;"),
    "one value": ("a = 1;", "a = 2;", "a = 3;", None),
    "a value and its factor": ("a = 256;", "a = 256 * w;", "a = 128;", None),
    "had, and more": ("a = 256;", "a = 128 * w;", "a = 128;", "a = 128 * w;"),
    "renamed inside a wrapper": ("a = b;", "a = fast(b);", "a = c;", "a = fast(c);"),
    "a wrapper's reach is unknown": ("a = b;", "a = fast(b);", "a = b + c;", None),
    "brackets that are gone": ("a = 2 * (b);", "a = 2 * b;", "a = 2 * (b + c);", None),
    "one change in two places": ("a = b + c;", "a = k * b + c;", "a = b + c * k;", None),
    "neighbouring arguments": ("g(a, 1);", "g(a, 2);", "g(a, 1, s);", "g(a, 2, s);"),
    "a moved argument": ("g(a, b, s(1));", "g(a, b, s(2));", "g(s(1), a, b);", "g(s(2), a, b);"),
    "two new last arguments": ("g(a);", "g(a, b);", "g(a, c);", None),
    "no arguments left": ("g(a, b);", "g(b);", "g(a);", "g();"),
    "a comment inside": ("g(a, 1);", "g(a, /*n=*/1);", "g(b, 1);", "g(b, /*n=*/1);"),
    "a check": ("hipFree(a);", "HIP_CHECK(hipFree(a));", "hipFree(b);", "HIP_CHECK(hipFree(b));"),
    "no check": ("HIP_CHECK(hipFree(a));", "hipFree(a);", "HIP_CHECK(hipFree(b));", "hipFree(b);"),
    "a new check": (
        "hipFree(a);",
        "hipFree(b);",
        "HIP_CHECK(hipFree(a));",
        "HIP_CHECK(hipFree(b));",
    ),
    "a checked call goes": ("a(); | hipFree(a);", "a(); | HIP_CHECK(hipFree(a));", "a();", "a();"),
    "checked like its neighbours": (
        "hipFree(a);",
        "HIP_CHECK(hipFree(a));",
        "hipFree(a); | hipFree(b); | log(b);",
        "HIP_CHECK(hipFree(a)); | HIP_CHECK(hipFree(b)); | log(b);",
    ),
    "a launch by macro": (
        "k<int><<<g, 64>>>(x);",
        "hipLaunchKernelGGL(k<int>, dim3(g), dim3(128), 0, 0, x);",
        "k<int, 2><<<g + 1, 64, 0, s>>>(x, n);",
        "hipLaunchKernelGGL(HIP_KERNEL_NAME(k<int, 2>), dim3(g + 1), dim3(128), 0, s, x, n);",
    ),
    "a launch with chevrons": (
        "hipLaunchKernelGGL(k, g, b, 0, 0);",
        "k<<<g, b>>>();",
        "hipLaunchKernelGGL(k, g, b, 0, s, x);",
        "k<<<g, b, 0, s>>>(x);",
    ),
    "two additions at one place": ("a();", "a(); | b();", "a(); | c();", None),
    "the same addition": ("a();", "a(); | b();", "z(); | a(); | b();", "z(); | a(); | b();"),
    "the same, under a condition": ("a();", "a(); | b();", "a(); | if (n) b();", None),
    "removed, and edited": ("a(); | b(1);", "a(); | b(2);", "a();", None),
    "changed, and deleted": ("a(); | b(1);", "a();", "a(); | b(2);", None),
    "added in what is removed": ("a(); | b(); | c();", "a(); | b(); | z(); | c();", "a();", None),
    "moved, and edited": (
        "a(1); | b(); | c();",
        "a(2); | b(); | c();",
        "b(); | c(); | a(1);",
        "b(); | c(); | a(2);",
    ),
    "moved, and removed": ("a(); | b(); | c();", "b(); | c(); | a();", "b(); | c();", None),
    "repeated statements": (
        "s(1); | s(1); | s(1);",
        "s(2); | s(1); | s(1);",
        "s(1); | s(1); | s(3);",
        "s(2); | s(1); | s(3);",
    ),
    "a block gets braces": (
        "if (n) |   a(1);",
        "if (n) { |   a(1); |   b(); | }",
        "if (m) |   a(2);",
        "if (m) { |   a(2); |   b(); | }",
    ),
    "a block needs braces": (
        "if (n) { |   a(); | }",
        "if (n) |   a();",
        "if (n) { |   a(); |   b(); | }",
        "if (n) { |   a(); |   b(); | }",
    ),
    "put into a block": ("a(1);", "a(2);", "if (n) { |   a(1); | }", "if (n) { |   a(2); | }"),
    "blocks that cross": (
        "a(); | b(); | c();",
        "if (p) { | a(); | b(); | } | c();",
        "a(); | if (q) { | b(); | c(); | }",
        None,
    ),
    "an else without its if": (
        "a(); | if (n) { | b(); | }",
        "a(); | b();",
        "a(); | if (n) { | b(); | } else { | c(); | }",
        None,
    ),
    "a pragma stays with its loop": (
        "for (;;) a();",
        "#pragma unroll | for (;;) a();",
        "b(); | for (;;) a();",
        "b(); | #pragma unroll | for (;;) a();",
    ),
    "a pragma without its loop": (
        "for (;;) a(); | b();",
        "#pragma unroll | for (;;) a(); | b();",
        "b();",
        None,
    ),
    "in a lambda": (
        "run(n, [&] { | a(1); | b(); | });",
        "run(n, [&] { | a(2); | b(); | });",
        "run(m, [&] { | a(1); | });",
        "run(m, [&] { | a(2); | });",
    ),
    "in two branches": (
        "#if A | s(1); | #else | s(1); | #endif",
        "#if A | s(2); | #else | s(1); | #endif",
        "#if B | s(1); | #else | s(3); | #endif",
        "#if B | s(2); | #else | s(3); | #endif",
    ),
    "branches that open one block": (
        "#if A | if (a) { | #else | if (b) { | #endif | s(1); | }",
        "#if A | if (c) { | #else | if (b) { | #endif | s(1); | }",
        "#if A | if (a) { | #else | if (b) { | #endif | s(1); | t(); | }",
        "#if A | if (c) { | #else | if (b) { | #endif | s(1); | t(); | }",
    ),
    "a name that is gone": (
        "int a = 1; | g(a);",
        "int a = 1; | g(a); | h(a);",
        "int b = 1; | g(b);",
        None,
    ),
    "a name that the copy lacks": (
        "int a = 1; | g(a);",
        "int b = 1; | g(b);",
        "int a = 1; | g(a); | h(a);",
        None,
    ),
    "a name declared twice": ("g();", "int a = 1; | g();", "g(); | int a = 2;", None),
    "a name that is hidden": ("g();", "g(); | h(lane);", "int lane = 2; | g();", None),
    "a comment of its own": ("a(1);", "a(1);  // Tuned.", "a(2);", "a(2);  // Tuned."),
    "a comment outlives its code": (
        "a(); | b();",
        "a(); | b();  // Slow.",
        "a();",
        "a(); | // Slow.",
    ),
    "a comment that it lacks": ("// One. | a(1);", "a(1);", "// One or two. | a(2);", "a(2);"),
    "a comment that both changed": (
        "// a b | a(1);",
        "// a c | a(1);",
        "// a d | a(2);",
        "// a c | a(2);",
    ),
    "code after a comment": ("a(); b();", "a(); // b();", "a(); b(); c();", "a(); // b(); | c();"),
}


@pytest.mark.parametrize("case", STATEMENTS)
def test_statements(case):
    check(*(each and in_function(*each.split(" | ")) for each in STATEMENTS[case]))


F, G, H = (f"int {name}(int n) {{\n  return {name}_of(n, 1);\n}}\n" for name in "fgh")
F2, G2 = F.replace("1", "2"), G.replace("1", "2")
OVERLOAD = F.replace("int n", "float n")
MACRO = "#define STEP(x) \\\n  a(x, {}); \\\n  b(x, {});\n"
FILES = {
    "reordered by hand": (F + G + H, H + G + F, F2 + G + H, H + G + F2),
    "reordered upstream": (F + G + H, F2 + G + H, G + H + F, G + H + F2),
    "renamed upstream": (
        F + G,
        F2 + G,
        F.replace("f(int", "ff(int") + G,
        F2.replace("f(int", "ff(int") + G,
    ),
    "overloads": (F + OVERLOAD, OVERLOAD + F, F2 + OVERLOAD, OVERLOAD + F2),
    "each adds one": (F, F + G, F + H, F + G + H),
    "both add one": (F, G + F, F + G + H, G + F + H),
    "both add one, differently": (F, F + G, F + G2, None),
    "removed, and edited": (F + G, F + G2, F, None),
    "removed, and still called": (F + G, F + G + "int z = g(1);\n", F, None),
    "a helper comes before its user": (
        G + F,
        F + G,
        G + H + F.replace("f_of", "h"),
        H + F.replace("f_of", "h") + G,
    ),
    "out of its namespace": (
        f"namespace a {{\n{F}}}\n{G}",
        f"namespace a {{\n{F2}}}\n{G}",
        F + G,
        F2 + G,
    ),
    "members": (
        "struct A {\n  int a = 1;\n  int b;\n};\n",
        "struct A {\n  int a = 2;\n  int b;\n};\n",
        "struct A {\n  int a = 1;\n  long b;\n};\n",
        "struct A {\n  int a = 2;\n  long b;\n};\n",
    ),
    "a member of a removed type": (
        f"struct A {{\n  int a;\n}};\n{F}",
        f"struct A {{\n  int a;\n  int b;\n}};\n{F}",
        F,
        None,
    ),
    "a macro": (MACRO.format(1, 1), MACRO.format(2, 1), MACRO.format(1, 3), MACRO.format(2, 3)),
    "an include that it lacks": ('#include "a/x.h"\n' + F, F, '#include "b/x.h"\n' + F2, F2),
    "an include of its own kind": (
        '#include "a/cuda_x.h"\n' + F,
        '#include "a/hip_x.h"\n' + F,
        '#include "b/cuda_x.h"\n' + F,
        '#include "b/hip_x.h"\n' + F,
    ),
    "an include that it has under its new name": (
        '#include "x.h"\n' + F,
        '#include "a/x.h"\n' + F,
        '#include "a/x.h"\n#include "b/x.h"\n' + F,
        '#include "a/x.h"\n#include "b/x.h"\n' + F,
    ),
    "an include in a removed function": (
        in_function('#include "a.inc"') + F,
        in_function('#include "b.inc"') + F,
        F,
        None,
    ),
    "a new first line": (
        F,
        "#include <a.h>\n" + F,
        "// Top.\n" + F,
        "#include <a.h>\n// Top.\n" + F,
    ),
    "no final newline": (F, F2.rstrip(), F + G, F2 + G.rstrip()),
    "mixed line ends": (
        F + G,
        F.replace("\n", "\r\n", 1) + G,
        F + G2,
        F.replace("\n", "\r\n", 1) + G2,
    ),
    "indented like its neighbours": (
        F,
        "int f(int n)\n{\n\treturn f_of(n, 1);\n}\n",
        F + G,
        "int f(int n)\n{\n\treturn f_of(n, 1);\n}\nint g(int n)\n{\n\treturn g_of(n, 1);\n}\n",
    ),
    "emptied": (F, "", F + G, G.rstrip() + "\n"),
}


@pytest.mark.parametrize("case", FILES)
def test_files(case):
    check(*FILES[case])


def test_a_function_that_the_copy_lacks_is_one_warning():
    result = merged(F + G, F, F2 + G2.replace("int n", "long n"))
    assert result.text == F2
    assert [(f.code, f.severity, f.symbol) for f in result.findings] == [
        ("change-left-out", "warning", "g")
    ]


def test_a_change_in_one_branch_of_the_copys_own_if_is_pointed_out():
    edited = in_function("#if AMD", "fast(x);", "#else", "slow(x, 1);", "#endif")
    result = merged(in_function("slow(x, 1);"), edited, in_function("slow(x, 2);"))
    assert result.text == edited.replace("1", "2")
    assert [(f.code, f.line) for f in result.findings] == [("change-left-out", 5)]


def values(*numbers):
    return in_function(*(f"x[{at}] = {number};" for at, number in enumerate(numbers, 10)))


def test_markers_are_gits_and_hold_only_the_conflict():
    result = merged(values(1, 1, 1), values(1, 2, 1), values(3, 3, 1), conflicts="mark")
    assert result.text.splitlines()[1:-1] == [
        "  x[10] = 3;",
        "<<<<<<< a.cpp",
        "  x[11] = 2;",
        "||||||| a.cu, as it was",
        "  x[11] = 1;",
        "=======",
        "  x[11] = 3;",
        ">>>>>>> a.cu",
        "  x[12] = 1;",
    ]
    assert [(f.code, f.line, f.symbol) for f in result.findings] == [("merge-conflict", 3, "f")]
    again = merged(result.base, result.text, values(4, 3, 1))
    assert (again.text, again.base) == (result.text, result.base)
    assert [(f.code, f.line) for f in again.findings] == [("conflict-marker", 3)]


@pytest.mark.parametrize("is_cpp", [True, False])
def test_each_conflict_is_shown_until_its_own_place_is_edited(is_cpp):
    base, new, pending = values(1, 0, 1, 0, 1), values(3, 0, 3, 0, 3), ()
    steps = [(2, 0, 2, 0, 1), (2, 9, 2, 0, 1), (4, 9, 2, 0, 1), (4, 9, 2, 0, 1), (4, 9, 4, 0, 1)]
    lines = []
    for step in steps:
        result = merged(base, values(*step), new, pending=pending, is_cpp=is_cpp)
        pending = result.pending
        lines.append([finding.line for finding in result.findings])
    assert lines == [[2, 4], [2, 4], [4], [4], []]
    assert (result.text, result.base) == (values(4, 9, 4, 0, 3), new)


def test_neither_an_edit_nor_resolved_settles_a_change_that_was_never_shown():
    pending = merged(values(1), values(2), values(3)).pending
    assert merged(values(1), values(5), values(4), pending=pending).pending
    assert merged(values(1), values(2), values(4), pending=pending, resolved=True).pending
    assert merged(values(1), values(2), values(3), pending=pending, resolved=True).findings == []


def test_a_conflict_that_a_merge_by_hand_passed_over_becomes_a_warning():
    pending = merged(values(1, 1), values(2, 1), values(3, 3)).pending
    result = merged(values(1, 1), values(2, 3), values(3, 3), pending=pending)
    assert (result.text, [f.code for f in result.findings]) == (values(2, 3), ["change-left-out"])


def test_taking_one_conflicts_new_side_does_not_settle_another():
    pending = merged(values(1, 1), values(2, 2), values(3, 3)).pending
    result = merged(values(1, 1), values(2, 3), values(3, 3), pending=pending)
    assert [f.code for f in result.findings] == ["merge-conflict"]


def test_a_later_edit_where_a_change_was_clean_stays_with_a_warning():
    pending = merged(values(1, 1), values(2, 1), values(3, 3)).pending
    result = merged(values(1, 1), values(4, 4), values(3, 3), pending=pending)
    assert (result.text, [f.code for f in result.findings]) == (values(4, 4), ["change-left-out"])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a;\r\n<<<<<<< HEAD\r\nb;\r\n=======\r\nc;\r\n>>>>>>> x\r\n", [2]),
        ("b;\n=======\nc;\n", [2]),
        ("b;\n>>>>>>> a.cu\n", [2]),
        ("/*\nTitle\n=======\n>>>>>>> note\n*/\n", []),
        ("/*\n<<<<<<< a\n=======\n>>>>>>> b\n*/\n", [2]),
    ],
)
def test_leftover_markers(text, lines):
    assert [finding.line for finding in leftover_markers(text, "a.cpp")] == lines


CALLERS = {
    "a statement": ("void f() {\n  a();\n}\n", "void f() {\n  a();\n  g(1, 2);\n}\n", 4),
    "a part of one": ("void f() {\n  a(0);\n}\n", "void f() {\n  a(g(1, 2));\n}\n", 3),
    "a function": ("", "void mine() {\n  g(1, 2);\n}\n", 2),
    "a launch": ("", "void mine() { hipLaunchKernelGGL(g, 1, 1, 0, 0, 1, 2); }\n", 2),
    "a macro": ("", "#define MINE g<int>(1, 2)\n", 2),
}


@pytest.mark.parametrize(("base", "edited", "line"), CALLERS.values(), ids=CALLERS)
@pytest.mark.parametrize("end", [" { h(); }\n", ";\n"])
def test_a_call_of_ones_own_is_reported_when_the_parameters_change(base, edited, line, end):
    def warnings(parameters):
        old, new = f"int g(int m, int n){end}", f"int g({parameters}){end}"
        result = merged(old + base, old + edited, new + base)
        assert result.text == new + edited
        return [(f.code, f.severity, f.line) for f in result.findings]

    for parameters in ("int n, int m", "int m", "int m, int n, int k", "int m, float n"):
        assert warnings(parameters) == [("change-left-out", "warning", line)]
    for parameters in ("int rows, int columns", "int m, int n, int k = 0", "int m, int n = 1"):
        assert warnings(parameters) == []


def test_calls_that_follow_the_source_or_a_change_made_by_hand_are_not_reported():
    base = "int g(int m);\nvoid f() {\n  g(1);\n}\n"
    new = base.replace("int m", "int m, int n").replace("g(1)", "g(1, 2)")
    check(base, base.replace("g(1)", "g(7)"), new, new.replace("g(1,", "g(7,"))
    ahead = new + "void mine() { g(3, 4); }\n"
    check(base, ahead, new, ahead)
