"""Each folder under fixtures/cases stands for one kind of fault; see its expect.json, which
lists every finding that the case draws."""

import json
import re
from pathlib import Path

import pytest

from hipify_py import translate_tree
from tests.commandline import read_tree
from tests.paths import ROOT

CASES = sorted(path.parent for path in (ROOT / "fixtures/cases").rglob("expect.json"))


def expectation(case):
    return json.loads((case / "expect.json").read_text(encoding="utf-8"))


def cases(*outcomes):
    chosen = [case for case in CASES if expectation(case)["outcome"] in outcomes]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case.name)


@cases("compiles", "runs", "finding")
def test_output_and_findings(case, tmp_path):
    expect = expectation(case)
    findings = translate_tree(case, tmp_path / "once").findings
    text = (tmp_path / "once/input.cpp").read_bytes().decode()
    assert [pattern for pattern in expect["must_match"] if not re.search(pattern, text)] == []
    assert [pattern for pattern in expect["must_not_match"] if re.search(pattern, text)] == []
    listed = [f"{Path(f.path).name}:{f.line} {f.severity} {f.code}" for f in findings]
    assert listed == expect["findings"]
    severities = {finding.severity for finding in findings}
    assert severities - {"note"} if expect["outcome"] == "finding" else "error" not in severities
    translate_tree(tmp_path / "once", tmp_path / "twice")
    assert read_tree(tmp_path / "twice") == read_tree(tmp_path / "once")


@cases("compiles")
def test_output_compiles_with_hipcc(case, tmp_path, rocm):
    """The device's pass checks host code too. A slow test compiles both, for every target."""
    translate_tree(case, tmp_path)
    assert rocm.compile(tmp_path / "input.cpp", "-std=c++17", "--cuda-device-only").returncode == 0


@cases("runs")
@pytest.mark.parametrize("lanes", [64, pytest.param(32, marks=pytest.mark.slow)])
def test_output_prints_what_cuda_printed(case, lanes, tmp_path, wavefront):
    translate_tree(case, tmp_path)
    assert wavefront.run(tmp_path / "input.cpp", lanes=lanes) == (case / "expected.txt").read_text()


@pytest.mark.parametrize(
    "case", [case for case in CASES if case.parent.name == "core"], ids=lambda case: case.name
)
def test_input_is_valid_cuda(case, nvcc):
    assert ".target" in nvcc.ptx(case / "input.cu")
