import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hipify_py import support, translate_text
from hipify_py.mirrors.bodies.traps import mirror_traps
from hipify_py.mirrors.bodies.traps_calls import PARAMETERS
from hipify_py.source.text import Source
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures"
WRONG = (FIXTURES / "cudnn/mirror_wrong.cpp").read_text()


def traps(text):
    source = Source(text, "mirror.cpp")
    return [(source.position(report.offset)[0], report.message) for report in mirror_traps(source)]


def test_each_mistake_is_reported_on_its_line():
    lines = enumerate(WRONG.splitlines(), 1)
    expected = [(number, line.split("// trap: ")[1]) for number, line in lines if "// trap" in line]
    found = traps(WRONG)
    assert [line for line, _ in found] == [line for line, _ in expected]
    for (_, message), (_, words) in zip(found, expected, strict=True):
        assert words in message


def test_correct_code_is_quiet():
    assert traps((FIXTURES / "cudnn/mirror_right.cpp").read_text()) == []


def test_both_mirrors_compile(rocm):
    for name in ("mirror_wrong.cpp", "mirror_right.cpp"):
        path = FIXTURES / "cudnn" / name
        rocm.run(rocm.clang, "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", path)


@pytest.mark.parametrize(
    "path",
    [*sorted(FIXTURES.glob("operators/*.cu")), *sorted(FIXTURES.glob("cudnn/*.cu"))],
    ids=lambda path: path.name,
)
def test_translations_are_quiet(path):
    assert traps(translate_text(path.read_text()).text) == []


def test_the_adapters_are_quiet():
    headers = support.headers_for(name for name in support.header_names() if "dnn" in name)
    assert [trap for text in headers.values() for trap in traps(text.decode())] == []


def test_parameter_counts_are_those_of_the_real_header(rocm):
    header = (rocm.include_dir / "miopen/miopen.h").read_text()
    for name, parameters in PARAMETERS.items():
        declared = re.search(rf"miopenStatus_t\s+{name}\(([^)]*)\)", header)[1]
        assert declared.count(",") + 1 == len(parameters.split()), name


def test_positions_that_the_forward_call_never_recorded():
    [(line, message)] = traps("""void pool() {
      miopenSet2dPoolingDescriptor(p, miopenPoolingMax, 2, 2, 0, 0, 2, 2);
      miopenPoolingForward(h, p, a, xd, x, b, yd, y, false, own, size);
      miopenPoolingBackward(h, p, a, yd, y, yd, dy, xd, x, b, xd, dx, own);
    }""")
    assert line == 4
    assert "do_backward" in message


def test_softmax_in_cudnn_order():
    call = "miopenSoftmaxForward_V2(h, MIOPEN_SOFTMAX_LOG, mode, &a, xd, x, &b, yd, y)"
    [(_, message)] = traps(f"void f() {{ {call}; }}")
    assert "cuDNN's order" in message


def test_a_branch_for_nvidia_is_skipped():
    assert traps(f"#ifndef __HIP_PLATFORM_AMD__\n{WRONG}#endif\n") == []


@given(st.integers(0, len(WRONG)), st.integers(0, 400))
def test_a_damaged_file_gets_only_warnings_inside_it(start, length):
    text = WRONG[:start] + WRONG[start + length :]
    for report in mirror_traps(Source(text, "mirror.cpp")):
        assert report.severity == "warning"
        assert text[report.offset :].lower().startswith(("miopen", "bn_min"))


@pytest.mark.parametrize(
    ("ahead", "inside", "is_trap"),
    [
        ("", "float one = 1, beta = 1;", True),
        ("", "float one{1}, beta{1.f};", True),
        ("", "Scale one = 1, beta = 1;", True),
        ("", "float one = 1, beta = 0; other.beta = 1;", False),
        ("", "float one = 1, beta = 1; if (first) beta = 0;", False),
        ("", "float one = 1, beta = 0; { float beta = 1; }", False),
        ("constexpr float one = 1, beta = 1;", "", True),
        ("float one = 1, beta = 1;", "", False),
    ],
)
def test_a_factor_is_read_from_the_declaration_in_scope(ahead, inside, is_trap):
    call = "miopenActivationForward(h, d, &one, xd, x, &beta, yd, y);"
    assert bool(traps(f"{ahead}\nvoid f() {{\n  {inside}\n  {call}\n}}\n")) == is_trap
