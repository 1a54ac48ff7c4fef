"""The types that rules are told. Where nvcc can say, it is the judge."""

import pytest

from hipify_py import Options
from hipify_py.project.files import read_source
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.project.tables import load_tables
from hipify_py.semantics import clang
from hipify_py.semantics.context import Context
from hipify_py.semantics.types import ValueType, types_of
from hipify_py.source.span import Span
from hipify_py.translate.engine import translate_source
from tests.commandline import write_tree

HEADER = """
#pragma once
#include <cuda.h>
#include <cuda_fp16.h>
using Real = float;
struct Cell { Real weight; __half level; CUdeviceptr base; };
template <class T> struct Box { T item; __device__ auto twice() const { return item + item; } };
inline __device__ Cell *first(Cell *cells) { return cells; }
#define WIDE(x) (2.0 * (x))
"""
FUNCTION = """
#include <vector>
#include <cooperative_groups.h>
#include "cells.h"
__device__ void f(Cell *cells, Box<short> box, const float4 v[2], cudaDeviceProp &device,
                  std::vector<Real> &reals, cudaStream_t stream) {
  auto copy = cells[1];
%s}
"""
EXPRESSIONS = [
    *("copy.weight", "first(cells)->level", "copy.level + copy.level", "cells->base + 8"),
    *("box.item", "box.twice()", "WIDE(copy.weight)", "v[1]", "&v->y", "threadIdx.x - 1"),
    *("sqrt(copy.weight)", "sqrt(2)", "pow(copy.weight, 2.0)", "abs(copy.weight)", "min(1, 2u)"),
    *(
        "__shfl_sync(1, box.item, 0)",
        "__ldg(v)",
        "__half2float(copy.level)",
        "tex2D<uchar4>(0, 1, 1)",
    ),
    *("device.totalGlobalMem", "reals[0]", "stream", "cudaSuccess", "cudaFree(cells)"),
    "cooperative_groups::this_thread_block().thread_rank()",
]


def context_of(root, text, header=HEADER):
    write_tree(root, {"k.cu": text, "cells.h": header})
    return Context(read_source(root / "k.cu"), load_tables(), Options(), ProjectFiles(".cpp"))


def last(context, part):
    start = context.source.text.rindex(part)
    return Span(start, start + len(part))


def type_of(root, text, part):
    context = context_of(root, text)
    return types_of(context, [last(context, part)]).get(last(context, part))


def test_nvcc_agrees_with_every_type(tmp_path, nvcc):
    context = context_of(tmp_path, FUNCTION % "".join(f"  (void)({e});\n" for e in EXPRESSIONS))
    spans = [last(context, f"({expression});") for expression in EXPRESSIONS]
    types = types_of(context, [Span(start + 1, end - 2) for start, end in spans])
    assert sorted(span.of(context.source.text) for span in types) == sorted(EXPRESSIONS)
    checks = "".join(
        f"  static_assert(same<std::decay_t<decltype(({span.of(context.source.text)}))>,"
        f" {type_.name}{'*' * type_.depth}>);\n"
        for span, type_ in types.items()
    )
    same = """#include <type_traits>
    template <class A, class B> constexpr bool same = std::is_same_v<A, B>;
    template <class A> constexpr bool same<const A *, A *> = true;"""
    (tmp_path / "check.cu").write_text(same + FUNCTION % checks)
    assert ".target" in nvcc.ptx(tmp_path / "check.cu", "-std=c++17")


def test_typedefs_are_listed_and_names_have_types(tmp_path):
    text = '#include "cells.h"\nusing Address = CUdeviceptr;\nvoid f(const Address *a[4], Real r);'
    context = context_of(tmp_path, text)
    names = [last(context, "a[")._replace(end=text.rindex("[")), last(context, "Real")]
    assert list(types_of(context, names=names).values()) == [
        ValueType("unsigned long long", 2, ("Address", "CUdeviceptr")),
        ValueType("float", 0, ("Real",)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "template <class T> void f(T x) { g(x + 1); }",
        "void f(Missing x) { g(x + 1); }",
        "typedef lib::real real;\nvoid f(real x) { g(x + 1); }",
        "using real = Missing;\nstruct S { real y; };\nvoid f(S s) { auto x = s.y; g(x + 1); }",
        "void f() { auto x = missing(); g(x + 1); }",
        "void f() { g(x + 1); }",
        "#define G(x) g(x + 1)",
        "#if 0\nvoid f(long x) { g(x + 1); }\n#endif",
        "#ifdef WIDE\ntypedef double R;\n#else\ntypedef int R;\n#endif\nvoid f(R x) { g(x + 1); }",
        "#if WIDE\n#define R double\n#else\n#define R int\n#endif\nvoid f(R x) { g(x + 1); }",
    ],
)
def test_what_cannot_be_known_has_no_type(tmp_path, text):
    assert type_of(tmp_path, text, "x + 1") is None


@pytest.mark.parametrize(
    "text",
    [
        "template <class T> void f(T t, long x) { g(t, x + 1); }",
        "API void f(Missing m, long x) { CHECK(g(m, x + 1)); }",
        "struct S { Missing m; long y; };\nvoid f(S s) { auto x = s.y; g(x + 1); }",
        "#ifdef OPTION\nvoid f(long x) { g(x + 1); }\n#endif",
        "__device__ void f(long x) {\n#if __CUDA_ARCH__ >= 800\ng(x + 1);\n#endif\n}",
        "__device__ void f(long x) {\n#if __CUDA_ARCH__ < 600\ng(x + 1);\n#endif\n}",
        "typedef long half;\nvoid f(half x) { g(x + 1); }",
        "long clock;\nvoid f() { auto x = clock; g(x + 1); }",
        "struct float2 { long x; };\nvoid f(float2 v) { auto x = v.x; g(x + 1); }",
    ],
)
def test_what_is_missing_or_redefined_does_not_hide_the_rest(tmp_path, text):
    assert type_of(tmp_path, text, "x + 1").name == "long"


def test_libclang_runs_only_when_a_rule_asks(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "hipify_py.semantics.clang.child.ask", lambda q: asked.append(q) or clang.Facts()
    )

    def translate(text):
        context = context_of(tmp_path, text)
        translate_source(context.source, context.tables, context.options, context.surroundings)
        return len(asked)

    assert (
        translate("__global__ void k(int *p) { p[threadIdx.x] += 1; }\nvoid f() { cudaFree(0); }")
        == 0
    )
    assert translate("__global__ void k(int *p, float x) { *p = x; }") == 1
