"""Seeded properties of the scanner, the launch parser and the engine as a whole."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hipify_py import translate_text
from hipify_py.semantics.launches import find_launches
from hipify_py.source.scan import scan
from hipify_py.source.text import Source

HIDDEN = st.lists(
    st.sampled_from(["cudaFree(p)", "k<<<1, 2>>>()", " ", "é", "(", "{", "//", "#if"]), max_size=5
).map("".join)
NOT_CODE = st.one_of(
    HIDDEN.map(lambda text: f"// {text} \" '\n"),
    HIDDEN.map(lambda text: f'/* {text}\n" */'),
    HIDDEN.map(lambda text: f' "{text}\\" /*" '),
    HIDDEN.map(lambda text: f' R"x({text}\n)" )x" '),
    st.sampled_from([" '\"' ", " '\\'' ", " 1'000 ", "\\\n", "\r\n"]),
)


@given(st.lists(st.one_of(NOT_CODE, st.just(" cudaMalloc "))))
def test_the_scan_finds_exactly_the_names_in_code(pieces):
    source = Source("".join(pieces), "x.cu")
    assert len(source.find({"cudaMalloc", "cudaFree"})) == pieces.count(" cudaMalloc ")
    assert list(find_launches(source)) == []


@given(st.text(alphabet="/*\"'\\\nRu8x() #\r"))
def test_the_scan_keeps_every_offset(text):
    code = scan(text).code
    assert len(code) == len(text)
    assert all(new in (old, " ", '"', "'") for old, new in zip(text, code, strict=True))


EXPRESSIONS = st.recursive(
    st.sampled_from(["n", "64", "p->x[1]", "T<1, U<int>>::value", "sizeof(V<V<V<int>>>)", '","']),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", ">>", "<<", "*"]), inner).map(" ".join),
        st.tuples(inner, inner).map(lambda pair: "min({}, {})".format(*pair)),
        st.tuples(inner, inner).map(lambda pair: "({} < {} ? 1 : 2)".format(*pair)),
    ),
    max_leaves=4,
)
CALLEES = st.sampled_from(
    ["k", "a::k", "::k", "k<int, 2>", "k<V<int>>", "(*fn)", "t.f[i]", "get(1)"]
)
GAPS = st.sampled_from(["", " ", "\n  ", "/* c */"])


@given(
    CALLEES, st.lists(EXPRESSIONS, min_size=2, max_size=4), st.lists(EXPRESSIONS, max_size=3), GAPS
)
def test_a_launch_is_split_into_the_parts_it_was_made_of(callee, config, arguments, gap):
    comma = f",{gap}"
    launch_text = f"{callee}{gap}<<<{comma.join(config)}>>>{gap}({comma.join(arguments)})"
    code = f"void f() {{ if (x) {launch_text}; }}"
    (launch,) = find_launches(Source(code, "x.cu"))
    assert launch.callee.of(code) == callee
    assert [span.of(code) for span in launch.config] == config
    assert [span.of(code) for span in launch.call.arguments] == arguments

    output = Source(translate_text(code).text, "x.cpp")
    (macro,) = output.find({"hipLaunchKernelGGL"})
    parts = [span.of(output.text) for span in output.brackets.call_after(macro.end).arguments]
    assert parts[0].replace("/* c */", "") in (callee, f"HIP_KERNEL_NAME({callee})")
    for part, value in zip(parts[1:5], [*config, "0", "0"], strict=False):
        assert part in (value, f"({value})")
    assert parts[5:] == arguments


SOUP = st.sampled_from(
    [
        *"(){}[]<>,;:=*&'\"\\#\n ",
        *("<<<", ">>>", "::", "->", "##", "/*", "*/", "//", "k", "p + 1", "template", "operator"),
        *("\n#if ", "\n#ifdef ", "\n#else\n", "\n#endif\n", "\n#define M", "\n#include <cuda.h>"),
        *(" cudaMalloc", " cudaEventCreate(", " __CUDA_ARCH__ ", " CUdeviceptr p", " cuda##"),
        *(" switch (x) {", " case cudaSuccess:", " __global__ void ", " struct ", " asm("),
        *(
            " __shfl_sync(",
            " cub",
            " cutlass::",
            " cudnnAddTensor(",
            " __has_include(",
            " warpSize",
        ),
    ]
)


@settings(max_examples=400)
@given(st.lists(SOUP, max_size=25).map("".join))
def test_any_text_is_translated_without_an_exception(text):
    lines = text.count("\n") + 1
    assert all(1 <= finding.line <= lines for finding in translate_text(text).findings)
