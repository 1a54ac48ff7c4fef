"""The emulator judges the warnings about waits at numbered barriers, barrier objects and pipelines.

on_h200.txt is what `table NAME` printed for each kernel on an NVIDIA H200."""

import re

import pytest

from devtools.toolchains.process import CommandFailed
from hipify_py import translate_tree
from tests.paths import ROOT

FOLDER = ROOT / "fixtures/warps/waits"
TABLE = (FOLDER / "table.cu").read_text()
RECORDED = {line.split()[0]: line for line in (FOLDER / "on_h200.txt").open()}
WITHIN_A_WARP = {"drop_inside_a_loop", "drop_after_a_loop"}


def hanging_kernels(wavefront, folder, lanes):
    program = wavefront.build(folder / "table.cpp", output=folder / "table", lanes=lanes)
    hanging = set()
    for name in re.findall(r"__global__ void (\w+)", TABLE):
        try:
            assert wavefront.execute(program, name) == RECORDED[name]
        except CommandFailed as error:
            assert "wait for ever" in str(error)
            hanging.add(name)
    return hanging


@pytest.fixture(scope="module")
def translation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("waits") / "out"
    return folder, translate_tree(FOLDER, folder)


def test_findings_are_on_the_marked_lines(translation):
    assert [(f.line, f.severity) for f in translation[1].findings] == [
        (number, "warning")
        for number, line in enumerate(TABLE.splitlines(), 1)
        if re.search(r"// warning(?:: \w+)?$", line)
    ]


@pytest.mark.slow
def test_only_kernels_with_a_warning_hang(wavefront, translation):
    kernels = re.findall(r"^__global__ void (\w+)(.*?)^\}", TABLE, re.M | re.S)
    marked = {name for name, body in kernels if "// warning" in body}
    marked |= set(re.findall(r"// warning: (\w+)", TABLE))
    assert hanging_kernels(wavefront, translation[0], 64) == marked


@pytest.mark.slow
def test_on_32_lanes_warps_do_not_hold_each_other_up(wavefront, translation):
    assert hanging_kernels(wavefront, translation[0], 32) == WITHIN_A_WARP
