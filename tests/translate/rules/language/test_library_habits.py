"""Spellings that template libraries have, and that nvcc takes."""

import pytest

from hipify_py import translate_text


@pytest.mark.parametrize(
    "code",
    [
        "each([&](auto i) INLINE { out[i] = 1; });",
        "auto f = [&](int i) mutable { out[i] = 1; };",
        "if constexpr ((not A) and (not B)) out[0] = 1;",
        "if ((A) or (B)) out[0] = 1;",
        "COMPARE(out[0], >);",
        "DEFINE(less, <, >);",
        "Missing<float, 2> pair = {x, x}; use(pair);",
        "float y = math::hexp(x);",
    ],
)
def test_is_left_alone(code):
    head = "template <bool A, bool B> __device__ void f(int* out, float x)"
    assert code in translate_text(f"{head} {{ {code} }}\n").text


def test_floats_for_a_missing_class_do_not_become_integers():
    code = "__device__ Missing<float, 2> f(float2 v) { return {float{v.x}, float{v.y}}; }\n"
    assert code in translate_text(code).text


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("using T = Outer<Inner<int, 2,>,\n>;", "using T = Outer<Inner<int, 2>\n>;"),
        ("__device__ __half f(__half x) { return ::hexp(x); }", "return hexp(x);"),
        ("#define STD(name) <cuda/std/name>\n#include STD(cstdint)\n", "#include <cstdint>"),
        ("#define STD(name) <cuda/std/name>\n#include STD(tuple)\n", 'std_containers.h"'),
    ],
)
def test_is_rewritten(code, expected):
    assert expected in translate_text(code).text


def test_a_macro_cannot_hide_a_header_that_rocm_lacks():
    code = "#define STD(name) <cuda/std/name>\n#include STD(optional)\n"
    assert [(f.line, f.code) for f in translate_text(code).findings] == [(2, "unsupported-header")]
