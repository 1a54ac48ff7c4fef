"""What the warp rules write and report. A comment in the input names each line's finding."""

import re

import pytest

from hipify_py import Options, translate_text, translate_tree
from tests.paths import ROOT

CASES = sorted((ROOT / "fixtures/warps/text").glob("*.cu"))


def options_for(case):
    return Options(warp="native" if case.stem == "native" else "32")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_output_and_findings(case):
    result = translate_text(case.read_text(), options=options_for(case))
    assert result.text == case.with_suffix(".cpp").read_text()
    assert [(f.line, f.severity, f.code) for f in result.findings] == [
        (number, *marked.groups())
        for number, line in enumerate(case.read_text().splitlines(), 1)
        if (marked := re.search(r"// (note|warning|error): (\S+)$", line))
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_second_run_changes_nothing(case):
    output = case.with_suffix(".cpp").read_text()
    assert translate_text(output, options=options_for(case)).text == output


def test_c_gets_the_warning_and_no_template():
    text = "int width(struct cudaDeviceProp* device) { return device->warpSize; }\n"
    result = translate_text(text, path="width.c")
    assert "device->warpSize" in result.text
    assert [finding.code for finding in result.findings] == ["warp-size"]
    assert not result.support_files


def test_declarations_in_headers_count(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/common.h").write_text(
        "#include <cub/cub.cuh>\n#include <cooperative_groups.h>\n"
        "namespace cg = cooperative_groups;\nusing namespace cub;\n"
        "__device__ int __shfl(int2 pair, int lane);\n"
    )
    (tmp_path / "in/kernel.cu").write_text(
        '#include "common.h"\n'
        "__device__ int f(WarpScan<int>& scan) { return __shfl(1, 0) + "
        "cg::this_cluster().size(); }\n"
    )
    result = translate_tree(tmp_path / "in", tmp_path / "out")
    assert "f(hipify::WarpScan<int>& scan) { return hipify::shfl(1, 0)" in (
        (tmp_path / "out/kernel.cpp").read_text()
    )
    assert [(f.line, f.code) for f in result.findings] == [(2, "unsupported-api")]
