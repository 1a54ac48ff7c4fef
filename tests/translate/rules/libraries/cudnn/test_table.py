"""The cuDNN rows: what they become, what they report, and what they leave alone."""

import re

import pytest

from hipify_py import support, translate_text
from hipify_py.project.tables import load_tables
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/cudnn"
ROWS = [row for row in load_tables().rows() if row.library == "cudnn"]
TRANSLATED = [row for row in ROWS if not row.target.unsupported]


def translate(statement):
    return translate_text(f"#include <cudnn.h>\nvoid f() {{\n  {statement};\n}}\n", path="a.cpp")


def compile_translation(rocm, tmp_path, lines):
    result = translate_text("\n".join(lines), path="a.cpp")
    assert [finding for finding in result.findings if finding.severity == "error"] == []
    for name, text in {"a.cpp": result.text, **result.support_files}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    rocm.run(rocm.clang, "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", tmp_path / "a.cpp")


def prototypes(folders):
    text = "".join(path.read_text() for folder in folders for path in folder.glob("cudnn*.h"))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    return dict(re.findall(r"cudnnStatus_t\s+CUDNNWINAPI\s+(\w+)\(([^)]*)\);", text))


@pytest.mark.parametrize(
    ("call", "rewritten"),
    [
        (
            "cudnnSetTensor4dDescriptor(d, CUDNN_TENSOR_NCHW, CUDNN_DATA_HALF, n, c, h, next())",
            "miopenSet4dTensorDescriptor(d, miopenHalf, n, c, h, next())",
        ),
        (
            "cudnnSetActivationDescriptor(d, CUDNN_ACTIVATION_TANH, CUDNN_PROPAGATE_NAN, 0.0)",
            "miopenSetActivationDescriptor(d, miopenActivationTANH, 1.0, 1.0, 0.0)",
        ),
        (
            "cudnnSetPooling2dDescriptor(d, mode, CUDNN_NOT_PROPAGATE_NAN, 1, 2, 3, 4, 5, 6)",
            "miopenSet2dPoolingDescriptor(d, mode, 1, 2, 3, 4, 5, 6)",
        ),
    ],
)
def test_an_exact_rewrite_needs_no_support_header(call, rewritten):
    result = translate(call)
    assert result.text == f"#include <miopen/miopen.h>\nvoid f() {{\n  {rewritten};\n}}\n"
    assert (result.findings, result.support_files) == ((), {})


def test_an_argument_with_side_effects_is_never_dropped():
    result = translate("cudnnSetActivationDescriptor(d, CUDNN_ACTIVATION_TANH, nan, next())")
    assert "hipify::dnn::set_activation(d, miopenActivationTANH, nan, next());" in result.text


@pytest.mark.parametrize(
    ("statement", "severity", "words"),
    [
        ("mode = CUDNN_CONVOLUTION", "error", "flips the filter"),
        ("op = CUDNN_OP_TENSOR_SQRT", "error", "kernel"),
        ("cudnnMultiHeadAttnForward(h)", "error", "Composable Kernel"),
        ("cudnnRNNForwardTraining(h)", "error", "miopenSetRNNLayerParam"),
        ("cudnnCTCLoss(h)", "error", "probabilities"),
        ("cudnnBackendExecute(h, plan, pack)", "warning", "classic calls"),
        ("cudnn_frontend::graph::Graph graph", "error", "frontend"),
        ("cudnnGetConvolutionForwardAlgorithm(h)", "error", "_v7"),
        ("type = CUDNN_DATA_DOUBLE", "warning", "use float"),
        ("algo = CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1", "warning", "ATTRIB_DETERMINISTIC"),
        ("cudnnSetDropoutDescriptor(d, h, p, states, size, seed)", "warning", "other masks"),
        ("cudnnSetPooling2dDescriptor(d, mode, nan, 1, 2, 3, 4, 5, 6)", "warning", "NaN"),
    ],
)
def test_what_differs_is_reported_with_a_next_step(statement, severity, words):
    [finding] = translate(statement).findings
    assert (finding.line, finding.severity) == (3, severity)
    assert words in finding.message


def test_the_users_own_names_are_left_alone():
    text = (
        '#include "cudnn_helpers.h"\n'
        "int cudnn_frontend;\n"
        "void cudnnSetTensorDescriptorFromShape(int);\n"
        "void f() { cudnnSetTensorDescriptorFromShape(cudnn_frontend); }\n"
    )
    assert translate_text(text, path="a.cpp").text == text


def test_every_adapter_and_rewrite_is_in_a_recorded_scenario():
    used = set(re.findall(r"\w+", "".join(path.read_text() for path in FIXTURES.glob("*.cu"))))
    used |= set(re.findall(r"\w+", (FIXTURES / "scenario.h").read_text()))
    adapted = {row.name for row in TRANSLATED if row.target.support or row.calls}
    elsewhere = "^CUDNN|_t$|Struct$|^cudnnBackend"  # The graph API is in tests/mapping.
    assert {name for name in adapted - used if not re.search(elsewhere, name)} == set()


def test_every_function_takes_cudnns_own_parameters(rocm, cuda_headers, tmp_path):
    """Each prototype of the real cuDNN headers becomes a function that forwards its arguments."""
    declared = prototypes(cuda_headers)
    functions = [row.name for row in TRANSLATED if row.name in declared]
    assert len(functions) > 100
    lines = ["#include <cudnn.h>"]
    for index, name in enumerate(functions):
        names = re.findall(r"(\w+)(?:\[\])?\s*(?:,|\Z)", declared[name])
        lines.append(f"auto f{index}({declared[name]}) {{ return {name}({', '.join(names)}); }}")
    lines += (f"auto v{i} = {r.name};" for i, r in enumerate(TRANSLATED) if r.name[:6] == "CUDNN_")
    lines += (f"{r.name} *t{i};" for i, r in enumerate(TRANSLATED) if r.name.endswith("_t"))
    compile_translation(rocm, tmp_path, lines)


def test_algorithms_stay_distinct_and_below_their_count(rocm, tmp_path):
    lines = ["#include <cudnn.h>"]
    for direction in ("FWD", "BWD_DATA", "BWD_FILTER"):
        prefix = f"CUDNN_CONVOLUTION_{direction}_ALGO_"
        names = [row.name for row in ROWS if re.match(f"{prefix}(?!COUNT)", row.name)]
        bits = " | ".join(f"1 << {name}" for name in names)
        lines.append(f"static_assert(({bits}) == (1 << {prefix}COUNT) - 1);")
    compile_translation(rocm, tmp_path, lines)


def test_each_header_that_a_row_names_declares_its_target():
    for row in TRANSLATED:
        if row.target.support:
            text = support.headers_for([row.target.support])[row.target.support].decode()
            assert re.search(rf"\b{row.target.to.rpartition('::')[2]}\b", text), row.name
