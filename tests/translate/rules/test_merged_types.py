"""Two CUDA types that become one HIP type."""

from pathlib import Path

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import write_tree
from tests.mirrors.project import Project

LEAD = "using Tensor = cudnnTensorDescriptor_t; typedef cudnnFilterDescriptor_t Filter;\n"
TENSOR, FILTER = "cudnnTensorDescriptor_t", "cudnnFilterDescriptor_t"


def clashes(findings):
    return [(f.line, f.severity) for f in findings if f.code == "overload-clash"]


def in_text(*lines):
    return clashes(translate_text(LEAD + "\n".join(lines) + "\n").findings)


def in_tree(folder, files):
    findings = translate_tree(write_tree(folder / "in", files), folder / "out").findings
    return [(Path(f.path).name, *found) for f in findings for found in clashes([f])]


@pytest.mark.parametrize(
    "form",
    [
        "int kind(TYPE d) { return N; }",
        "int kind(const TYPE &d, int = 0) { return N; }",
        "int operator<<(Log &log, TYPE d) { return N; }",
        "template <> int kind<TYPE>() { return N; }",
        "template <> int kind(TYPE d) { return N; }",
        "template <> struct Traits<TYPE> { static constexpr int kind = N; };",
        "template <int I> struct Traits<TYPE, I> : Kind<N> {};",
        "template <> constexpr int kind<TYPE> = N;",
        "template <> const int Traits<TYPE>::kind = N;",
        "template <> int Traits<TYPE>::get() const { return N; }",
        "namespace a { int kind(std::vector<TYPE> all) { return N; } }",
        "TRAITS(TYPE, N)",
    ],
)
@pytest.mark.parametrize("types", [(TENSOR, FILTER), ("Tensor", "Filter")])
def test_definitions_that_differ_are_reported(form, types):
    macro = "#define TRAITS(T, n) template <> struct Traits<T> { enum { kind = n }; };"
    pair = (form.replace("TYPE", t).replace("N", str(n), 1) for n, t in enumerate(types))
    assert in_text(macro, *pair) == [(4, "error")]


@pytest.mark.parametrize(
    ("lines", "severity"),
    [
        (
            ["void drop(cublasHandle_t h) { a(); }", "void drop(cusparseHandle_t h) { b(); }"],
            "error",
        ),
        (["void drop(void *p) { a(); }", "void drop(cublasHandle_t h) { b(); }"], "error"),
        (["void drop(cudaArray *a) { a(); }", "void drop(CUarray a) { b(); }"], "error"),
        (["struct S { void set(Tensor);", "void set(Filter); };"], "error"),
        (
            ["struct S { operator Tensor() { return t; }", "operator Filter() { return f; } };"],
            "error",
        ),
        (
            [
                "int count(Tensor) { static int n; return ++n; }",
                "int count(Filter) { static int n; return ++n; }",
            ],
            "error",
        ),
        (["void set(Tensor);", "void set(Filter);"], "warning"),
        (["", "std::variant<int, Tensor, Filter> either;"], "error"),
        (["", "#define KIND(x) _Generic((x), Tensor: 1, Filter: 2)"], "error"),
        (["template <class T> bool f() {", "return std::is_same_v<T, Filter>; }"], "warning"),
        (
            [
                "template <class T> struct K; K<Filter> *k;",
                "template <> struct K<cudnnTensorStruct *> {}; template <> struct K<Tensor> {};",
            ],
            "warning",
        ),
        (["template <class T> int f(T) { return 0; }", "int f(Tensor) { return 1; }"], "warning"),
    ],
)
def test_other_ways_to_tell_them_apart_are_reported(lines, severity):
    assert set(in_text(*lines)) == {(3, severity)}


@pytest.mark.parametrize(
    "lines",
    [
        ["void f(cudaStream_t);", "void f(CUstream s) { g(); }"],
        ["void f(CUresult, cudaError_t);", "void f(CUresult a, cudaError b) { g(); }"],
        ["void f(Tensor, int) { a(); }", "void f(Filter, long) { b(); }"],
        ["void f(Tensor) { a(); }", "void f(Filter *) { b(); }"],
        ["struct A { void f(Tensor); };", "struct B { void f(Filter); };"],
        ["namespace a { void f(Tensor) {} }", "namespace b { void f(Filter) { g(); } }"],
        ["#if A", "void f(Tensor) { a(); }", "#else", "void f(Filter) { b(); }", "#endif"],
        ["Tensor make(int);", "Filter make(long);", "std::variant<int, Tensor> v;"],
    ],
)
def test_what_stays_apart_is_left_alone(lines):
    assert in_text(*lines) == []


def test_clashes_between_files_are_reported(tmp_path):
    files = {
        "tensors.h": f"#pragma once\ntemplate <> struct T<{TENSOR}> {{ int a; }};\n",
        "filters.h": f"#pragma once\ntemplate <> struct T<{FILTER}> {{ int b; }};\n",
        "both.cu": '#include "tensors.h"\n#include "filters.h"\n',
        "own.cu": f'#include "tensors.h"\n\ntemplate <> struct T<{FILTER}> {{ int b; }};\n',
    }
    found = in_tree(tmp_path, files)
    assert [(name, severity) for name, _, severity in found] == [
        ("both.cu", "error"),
        ("own.cu", "error"),
    ]
    assert found[1][1] == 3


def test_repeats_are_left_out_and_the_rest_compiles(tmp_path, rocm):
    files = {
        "owner.h": f"""#pragma once
#include <cudnn.h>
#include <cuda_runtime.h>
template <class T> struct Owner {{ T held; void reset() {{}} }};
template <class T> struct Deleter;
template <> struct Deleter<{TENSOR}> {{
  void operator()({TENSOR} d) {{ cudnnDestroyTensorDescriptor(d); }}
}};
#ifdef __DRIVER_TYPES_H__
static const char *text(cudaError_t e) {{ return cudaGetErrorName(e); }}
#endif
#ifdef WITH_DRIVER
static const char *text(CUresult e) {{
  const char *name = "?";
  cuGetErrorName(e, &name);
  return name;
}}
#endif
""",
        "use.cu": f"""#include <cuda.h>
#define WITH_DRIVER
#include "owner.h"
template <> struct Deleter<{FILTER}> {{
  void operator()({FILTER} d) {{ cudnnDestroyFilterDescriptor(d); }}
}};
template struct Owner<{TENSOR}>;
template struct Owner<{FILTER}>;
const char *f({FILTER} d) {{ Deleter<{FILTER}>()(d); return text(cuInit(0)); }}
""",
    }
    assert in_tree(tmp_path, files) == [
        ("owner.h", 13, "warning"),
        ("use.cu", 4, "note"),
        ("use.cu", 8, "note"),
    ]
    assert rocm.syntax_check(tmp_path / "out/use.cpp", "--cuda-host-only").returncode == 0


def test_a_mirror_is_in_step_with_or_without_the_repeat(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cuda = "int code(cudaError_t e) { return e != 0; }\nint code(CUresult e) { return e != 0; }\n"
    one = "int code(hipError_t e) { return e != 0; }\n"
    for mirror in (translate_text(cuda).text, one, one * 2):
        assert Project(tmp_path).compare(cuda, mirror) == []
