"""A project's own operators and overloads keep their meaning beside HIP's."""

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import read_tree


def test_own_overloads_win_on_host_and_device(translated, wavefront):
    values = "1.5 3.5 6.5 24 4 18 3 4 "
    assert wavefront.run(translated / "own_overloads.cpp") == f"{values}\n{values}-5 "


def test_nvidia_compiles_the_same_code(originals, translated, hip_on_nvidia):
    original = hip_on_nvidia.ptx(originals / "own_overloads.cu")
    assert hip_on_nvidia.ptx(translated / "own_overloads.cpp") == original


def test_a_second_run_changes_nothing(translated, tmp_path):
    translate_tree(translated, tmp_path / "twice")
    assert read_tree(tmp_path / "twice") == read_tree(translated)


def test_a_declaration_and_its_definition_agree(translated):
    for name in ("own_overloads.cuh", "own_overloads.cpp"):
        assert "\nHIPIFY_PREFERRED __device__ float atomicMax(" in (translated / name).read_text()


@pytest.mark.parametrize(
    ("body", "steps_aside"),
    [
        ("a.x -= b.x; a.y -= b.y;", True),
        ("a.x = a.x - b.x; a.y = a.y - b.y;", True),
        ("a = make_int2(a.x - b.x, a.y - b.y);", True),
        ("a.x = b.x - a.x; a.y = b.y - a.y;", False),
        ("a.x -= b.x; a.y -= b.x;", False),
        ("a.x -= b.x;", False),
        ("a.x -= b.x; a.y -= b.y; ++count;", False),
    ],
)
def test_only_a_provably_equal_operator_steps_aside(body, steps_aside):
    result = translate_text(f"inline __device__ void operator-=(int2 &a, int2 b) {{ {body} }}\n")
    assert ("#ifndef __HIP_PLATFORM_AMD__" in result.text) == steps_aside
    assert ("HIPIFY_PREFERRED" in result.text) != steps_aside
    assert [f.code for f in result.findings if f.severity != "note"] == (
        [] if steps_aside else ["overload-clash"]
    )


@pytest.mark.parametrize(
    "code",
    [
        "__device__ float2 operator+(float2 a, float2 b) { return a; }",
        "__device__ float2 operator*(const Matrix &m, float2 b) { return b; }",
        "__device__ float2 min(float2 a, float2 b) { return a; }",
        "struct S { __device__ float max(float a, float b); };",
        "__device__ float S::max(float a, float b) { return a; }",
        "__device__ void atomicAdd(Pixel *to, Pixel value);",
        "inline int max(int a, int b) { return a; }",
        "__device__ void f(int *p) { atomicMax(p, 1); }",
    ],
)
def test_what_does_not_clash_is_left_alone(code):
    assert "hipify" not in translate_text(code).text.lower()
