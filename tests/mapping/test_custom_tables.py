"""Users' own tables, and through them the rewriting of calls."""

import pytest

from hipify_py import HipifyError, translate_text

TABLE = """
version: 1
names:
  cudaMalloc: myMalloc
  oldName: {to: newName, include: new/name.h, warning: Check it.}
  gone: null
  swap:
    calls:
      - {params: [a, b, mode], when: {mode: [FAST, 0]}, to: "fastSwap($b, $a)"}
      - {params: [a, b, mode], to: "anySwap($b, $a, $mode)"}
  twice:
    calls:
      - {params: [a], to: "both($a, $a * 2)"}
  drop:
    calls:
      - {params: [a, b, c], to: "kept($a, $c, true)"}
headers:
  old/*.cuh: new/*.hpp
"""


@pytest.fixture
def translate(tmp_path):
    (tmp_path / "mine.yaml").write_text(TABLE)
    return lambda code: translate_text(code, path="x.h", mappings=[tmp_path / "mine.yaml"])


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("cudaMalloc(p)", "myMalloc(p)"),
        ("swap(x, y, FAST)", "fastSwap(y, x)"),
        ("swap(f<1, 2>(x), g(y, z), 0)", "fastSwap(g(y, z), f<1, 2>(x))"),
        ("swap(swap(a, b, 0), cudaSuccess, next())", "anySwap(hipSuccess, fastSwap(b, a), next())"),
        ("swap(/*a=*/x,\n     /*b=*/y, m)", "anySwap(/*b=*/y,\n     /*a=*/x, m)"),
        (f"swap(x,\n{' ' * 16}y, 0)", f"fastSwap(y,\n{' ' * 20}x)"),
        ("twice(n + 1)", "both(n + 1, (n + 1) * 2)"),
        ("twice(p->n[0])", "both(p->n[0], p->n[0] * 2)"),
        ("drop(a, gone, c)", "kept(a, c, true)"),
        ("drop(a,  // first\n     b,\n     c)", "kept(a,  // first\n     c, true)"),
        ("drop(a, sizeof(int), c /* last */)", "kept(a, c, true /* last */)"),
    ],
)
def test_call_is_rewritten(translate, code, expected):
    result = translate(f"#include <cuda.h>\nvoid f() {{ {code}; }}")
    assert result.text.partition("\n")[2] == f"void f() {{ {expected}; }}"
    assert result.findings == ()


@pytest.mark.parametrize(
    "code",
    [
        "void f() { twice(i++); }",
        "void f() { twice(next()); }",
        "void f() { drop(a, b = 1, c); }",
        "void f() { drop(a, b); }",
        "void f() { call(drop); }",
        "#define PAIR a, b\nvoid f() { twice(PAIR); }",
        "#define TWICE(x) twice(x)\n",
        "#define DROP(...) drop(__VA_ARGS__)\n",
    ],
)
def test_call_that_fits_no_form_is_an_error_and_stays(translate, code):
    result = translate(code)
    assert result.text == code
    assert [(f.severity, f.code) for f in result.findings] == [("error", "call-not-rewritten")]


def test_rows_bring_headers_and_findings(translate):
    result = translate("#include <old/a/b.cuh>\nint x = oldName + gone;\n")
    assert result.text == "#include <new/a/b.hpp>\n#include <new/name.h>\nint x = newName + gone;\n"
    assert [f.code for f in result.findings] == ["behaviour-differs", "unsupported-api"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name: {}", "unknown key 'name'. Did you mean 'names'"),
        ("version: 2", "format version 2"),
        ("names: [a]", "names must be a mapping"),
        ("names: {a: [b]}", "a: expected a mapping"),
        ("names: {a b: c}", "not a C\\+\\+ name"),
        ("names: {a: {support: wrap.h}}", "Did you mean 'warp.h'"),
        ("names: {a: {calls: [{params: [first], to: $frist}]}}", "Did you mean 'first'"),
        ("names: {a: {calls: [{to: b}]}}", "params is missing"),
        ("names: {a: b", "not valid YAML.*line 2"),
        ("", "expected a mapping"),
    ],
)
def test_bad_table_names_the_file_and_the_cause(tmp_path, table, cause):
    (tmp_path / "bad.yaml").write_text(table)
    with pytest.raises(HipifyError, match=f"bad.yaml.*{cause}"):
        translate_text("", mappings=[tmp_path / "bad.yaml"])
