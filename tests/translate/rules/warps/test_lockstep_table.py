"""The emulator as the judge: a kernel has a lockstep finding exactly if it goes wrong.

on_h200.txt is what `table NAME` printed for each kernel on an NVIDIA H200."""

import re

import pytest

from devtools.toolchains.process import CommandFailed
from hipify_py import translate_tree
from hipify_py.translate.rules.warps.lockstep import findings
from tests.paths import ROOT

FOLDER = ROOT / "fixtures/warps/lockstep"
TABLE = (FOLDER / "table.cu").read_text()
RECORDED = {line.split()[0]: line for line in (FOLDER / "on_h200.txt").open()}
BETWEEN_WARPS = {
    *("flag_between_warps", "barrier_in_two_warps", "barrier_before_a_return"),
    "lock_by_each_warp",
}


def kernels_marked(mark):
    kernels = re.findall(r"^__global__ void (\w+)(.*?)^\}", TABLE, re.M | re.S)
    own = {name for name, body in kernels if f"// {mark}" in body}
    return own | set(re.findall(rf"// {mark}: (\w+)", TABLE))


def wrong_kernels(wavefront, folder, lanes):
    program = wavefront.build(folder / "table.cpp", output=folder / "table", lanes=lanes)

    def is_right(name):
        try:
            return wavefront.execute(program, name) == RECORDED[name]
        except CommandFailed as error:
            assert re.search(r"wavefront: error: .* \(table.cpp:\d+\)", str(error))
            return False

    return {name for name in re.findall(r"__global__ void (\w+)", TABLE) if not is_right(name)}


@pytest.fixture(scope="module")
def translation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lockstep") / "out"
    return folder, translate_tree(FOLDER, folder)


def test_findings_are_on_the_marked_lines(translation):
    severities = {"warning": "warning", "repaired": "note"}
    found = [f for f in translation[1].findings if f.path.endswith(".cu") or f.severity != "note"]
    assert [(f.line, f.severity) for f in found] == [
        (number, severities[mark[1]])
        for number, line in enumerate(TABLE.splitlines(), 1)
        if (mark := re.search(r"// (warning|repaired)(?:: \w+)?$", line))
    ]


def test_only_kernels_with_a_warning_go_wrong(wavefront, translation):
    assert wrong_kernels(wavefront, translation[0], 64) == kernels_marked("warning")


@pytest.mark.slow
def test_on_32_lanes_warps_do_not_hold_each_other_up(wavefront, translation):
    assert wrong_kernels(wavefront, translation[0], 32) == kernels_marked("warning") - BETWEEN_WARPS


@pytest.mark.slow
def test_each_repair_is_needed(wavefront, tmp_path, monkeypatch):
    monkeypatch.setattr(findings, "repair", lambda hazard: [])
    translate_tree(FOLDER, tmp_path / "out", jobs=1)
    marked = kernels_marked("warning") | kernels_marked("repaired")
    assert wrong_kernels(wavefront, tmp_path / "out", 64) == marked


@pytest.mark.slow
@pytest.mark.parametrize("level", ["-O2", "-O3"])
def test_amds_assembly_releases_inside_the_loop_only_where_repaired(rocm, translation, level):
    """The emulator's model, against the real back end. Its comments say which blocks loop."""
    flags = ("-x", "hip", "--offload-arch=gfx942", "--cuda-device-only", "-w", level, "-S")
    assembly = rocm.run(rocm.clang, *flags, translation[0] / "table.cpp", "-o", "-").stdout

    def releases_in_loop(kernel):
        code = re.search(rf"^_Z\d+{kernel}P5State:.*?\.Lfunc_end", assembly, re.M | re.S)[0]
        blocks = re.split(r"^(?=\.LBB|; %bb)", code, flags=re.M)
        (release,) = [b for b in blocks if re.search(r"global_atomic_(?:swap|and) ", b)]
        return "Loop" in release

    repaired = ("spin_lock", "lock_in_a_header", "release_in_the_loop", "lock_in_ptx")
    hanging = ("release_and_break", "lock_method", "lock_by_goto")
    assert list(filter(releases_in_loop, (*repaired, *hanging))) == list(repaired)


@pytest.mark.slow
def test_the_repairs_build_for_nvidia(hip_on_nvidia, translation):
    assert "atom.global.cas" in hip_on_nvidia.ptx(translation[0] / "table.cpp", "-std=c++17")
