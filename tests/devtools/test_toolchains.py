import threading
from pathlib import Path

import pytest

from devtools.toolchains.cache import ToolchainUnavailable, fetch_once, run_installer
from devtools.toolchains.process import CommandFailed
from devtools.toolchains.rocm import find_rocm
from devtools.toolchains.rocm_sysroot import RELEASES, check_version
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/devtools"


def test_parallel_callers_fetch_once(tmp_path):
    fills = []

    def fill(folder):
        fills.append(folder)
        run_installer("mkdir", folder)

    callers = [threading.Thread(target=fetch_once, args=(tmp_path / "x", fill)) for _ in range(4)]
    for caller in callers:
        caller.start()
    for caller in callers:
        caller.join()
    assert fills == [tmp_path / "x"]


def test_a_failed_fetch_says_why_and_starts_afresh_next_time(tmp_path):
    def fail_halfway(folder):
        (folder / "half").mkdir(parents=True)
        run_installer("sh", "-c", "echo no such package; exit 3")

    with pytest.raises(ToolchainUnavailable, match="exited with 3:\nno such package"):
        fetch_once(tmp_path / "x", fail_halfway)
    assert [path.name for path in fetch_once(tmp_path / "x", Path.mkdir).iterdir()] == [".complete"]


def test_a_sysroot_of_another_version_is_refused_with_a_next_step(tmp_path):
    header = tmp_path / "usr/include/hip/hip_version.h"
    header.parent.mkdir(parents=True)
    header.write_text("#define HIP_VERSION_MAJOR 7\n#define HIP_VERSION_MINOR 2\n")
    check_version(RELEASES[7], tmp_path)
    with pytest.raises(ToolchainUnavailable, match=r"got ROCm 7\.2\. ROCm 6\.4 is .* RELEASES"):
        check_version(RELEASES[6], tmp_path)


def test_the_environment_chooses_the_default_rocm(rocm6, rocm7, monkeypatch):
    monkeypatch.delenv("ROCM_SYSROOT", raising=False)
    monkeypatch.setenv("ROCM", "")
    assert find_rocm().version == rocm7.version == (7, 2)
    monkeypatch.setenv("ROCM", "6")
    assert find_rocm().version == rocm6.version == (6, 4)
    monkeypatch.setenv("ROCM", "5")
    with pytest.raises(ToolchainUnavailable, match="ROCM is 6 or 7"):
        find_rocm()


def test_a_compile_error_raises_with_the_diagnostics(rocm, tmp_path):
    source = tmp_path / "it's odd.cpp"
    source.write_text("int x = undeclared;\n")
    with pytest.raises(CommandFailed, match="undeclared identifier"):
        rocm.syntax_check(source, "-nogpuinc")


def test_hip_on_nvidia_gives_ptx(hip_on_nvidia, tmp_path):
    source = tmp_path / "k.cpp"
    source.write_text('#include <hip/hip_runtime.h>\nextern "C" __global__ void k(hipError_t) {}\n')
    assert ".entry k(" in hip_on_nvidia.ptx(source)


@pytest.mark.parametrize("lanes", [64, 32])
def test_wavefront(wavefront, lanes):
    doubles = [FIXTURES / "double.cpp"]
    output = wavefront.run(FIXTURES / "emulated.cpp", lanes=lanes, host_sources=doubles)
    assert output.splitlines() == [
        f"lanes {lanes} {2 * sum(range(128 - lanes, 128))} {lanes // 2}",
        "math 0 0 0 0",
        "bits ff00f104 f1080706 1 -21",
        "error hipErrorInvalidConfiguration",
        "double 42",
    ]
