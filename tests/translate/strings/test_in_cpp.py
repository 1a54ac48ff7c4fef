"""Which strings of a C++ file are translated, and what is said of the rest."""

import pytest

from hipify_py import translate_text, translate_tree

KERNEL = '"__global__ void k(__nv_half* p) { p[0] = p[1]; }"'
CREATE = "nvrtcCreateProgram(&p, {}, 0, 0, 0, 0);"


def translated(text):
    result = translate_text(text, path="a.cpp")
    assert translate_text(result.text, path="a.cpp").text == result.text
    return result.text, [(f.line, f.severity) for f in result.findings if f.severity != "note"]


@pytest.mark.parametrize(
    ("before", "argument"),
    [
        ("", KERNEL),
        (f"const char s[] = {KERNEL};", "s"),
        (f"constexpr auto s = u8{KERNEL};", "(const char*)s"),
        (f"std::string s({KERNEL});", "s.c_str()"),
        (f"static const char* s = {KERNEL}; const char* t = s;", "static_cast<const char*>(t)"),
        (f"const char* s() {{ return {KERNEL}; }}", "s()"),
        (f"namespace n {{ const char* const s = {KERNEL}; }}", "n::s"),
        (f'const char* s[] = {{"", {KERNEL}}};', "s[i]"),
        (f"#define S {KERNEL}", 'fast ? S : ""'),
    ],
)
def test_a_kernel_is_followed(before, argument):
    other = KERNEL.replace("void k", "void other")
    text, problems = translated(
        f"{before}\nvoid f() {{ puts({other}); {CREATE.format(argument)} }}"
    )
    assert ("void k(__half* p)" in text, other in text, problems) == (True, True, [])


def test_findings_are_on_the_lines_of_the_file():
    source = 'auto s = R"(\n__global__ void k() {\n  cudaGetParameterBuffer(1, 1);\n})";\n'
    assert translated(f"{source}void f() {{ {CREATE.format('s')} }}")[1] == [(3, "error")]


@pytest.mark.parametrize(
    "code",
    [
        "std::string s = read(path);",
        'std::string s = "#define N " + std::to_string(n);',
        'std::string s = "a"; s += more;',
        'char s[99]; sprintf(s, "%d", n);',
        'std::ostringstream out; out << "a"; auto s = out.str();',
    ],
)
def test_source_that_is_made_at_run_time_is_reported(code):
    assert translated(f"void f() {{ {code}\n{CREATE.format('&s[0]')} }}")[1] == [(2, "warning")]


def test_a_kernel_in_a_header(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/k.h").write_text(f"const char* s = {KERNEL};\n")
    (tmp_path / "in/a.cpp").write_text(f'#include "k.h"\nvoid f() {{ {CREATE.format("s")} }}\n')
    assert translate_tree(tmp_path / "in", tmp_path / "out").findings == ()
    assert "void k(__half* p)" in (tmp_path / "out/k.h").read_text()


def test_a_kernel_that_no_compiler_is_seen_to_get_is_only_reported():
    assert translated(f"auto s = {KERNEL};") == (f"auto s = {KERNEL};", [(1, "warning")])


def test_a_header_that_hiprtc_lacks_is_reported():
    kernel = r'"#include <cuda_bf16.h>\n__global__ void k(__nv_bfloat16*) {}"'
    text, problems = translated(f"void f() {{ {CREATE.format(kernel)} }}")
    assert ("<hip/hip_bf16.h>" in text, problems) == (True, [(1, "warning")])


FAST = (
    '"-fgpu-flush-denormals-to-zero", "-fgpu-approx-transcendentals", '
    '"-fno-hip-fp32-correctly-rounded-divide-sqrt"'
)


@pytest.mark.parametrize(
    ("given", "count", "expected", "new_count", "problems"),
    [
        ('[2] = {"--restrict", "-DA"}', "2", '[1] = {"-DA"}', "1", []),
        ('[] = {"-DA", "--restrict", "-dlto"}', "3", '[] = {"-DA"}', "1", []),
        ('[] = {"--use_fast_math"}', "sizeof o / 8", f"[] = {{{FAST}}}", "sizeof o / 8", []),
        ('[] = {"-arch sm_80", "--restrict"}', "n", '[] = {"--offload-arch=gfx942", ""}', "n", []),
        ('[] = {"-I/usr/local/cuda/include"}', "1", '[] = {"-I/opt/rocm/include"}', "1", []),
        ('[] = {"--use_fast_math"}', "n", '[] = {"--use_fast_math"}', "n", [(1, "error")]),
        ("[] = {arch.c_str()}", "1", "[] = {arch.c_str()}", "1", [(2, "warning")]),
    ],
)
def test_options_and_their_count(given, count, expected, new_count, problems):
    text, found = translated(
        f"void f() {{ const char* o{given};\nnvrtcCompileProgram(p, {count}, o); }}"
    )
    assert (f"o{expected};\nhiprtcCompileProgram(p, {new_count}, " in text, found) == (
        True,
        problems,
    )
