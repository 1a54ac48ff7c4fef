"""Fixtures for the real toolchains. docs/development.md lists what each one offers."""

import os

import pytest
from hypothesis import HealthCheck, settings

from devtools.toolchains.actionlint import find_actionlint
from devtools.toolchains.cutlass import find_cutlass
from devtools.toolchains.nvidia import find_hip_on_nvidia, find_nvcc, has_gpu
from devtools.toolchains.pytorch import find_pytorch
from devtools.toolchains.rocm import find_rocm
from devtools.wavefront import Wavefront

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=100,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

MISSING = "MISSING TOOLCHAIN"


def require(name, find):
    try:
        return find()
    except OSError as error:
        message = f"{MISSING} {name}: {error}"
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not has_gpu():
        pytest.skip("needs an NVIDIA GPU")


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(MISSING in str(report.longrepr) for report in skipped):
        terminalreporter.write_sep("!", f"{MISSING}: {count} tests did not run", red=True)


@pytest.fixture(scope="session")
def rocm():
    """A `Rocm`: `compile`, `syntax_check`, `run`, `include_dir` and the `hipcc` command line."""
    return require("ROCm", find_rocm)


@pytest.fixture(scope="session")
def rocm6():
    """The same for ROCm 6.4, the oldest that output must compile on."""
    return require("ROCm 6", lambda: find_rocm(6))


@pytest.fixture(scope="session")
def rocm7():
    """The same for ROCm 7.2, whatever `ROCM` says."""
    return require("ROCm 7", lambda: find_rocm(7))


@pytest.fixture(scope="session")
def nvcc():
    """An `Nvcc` for CUDA source: `compile`, `ptx`, `link` and `run`."""
    return require("nvcc", find_nvcc)


@pytest.fixture(scope="session")
def hip_on_nvidia():
    """An `Nvcc` that takes HIP source: CUDA 12 with HIP's NVIDIA headers."""
    return require("HIP on NVIDIA", find_hip_on_nvidia)


@pytest.fixture(scope="session")
def wavefront(rocm):
    """A `Wavefront`: `run(source, *flags, lanes=64, host_sources=())` gives standard output."""
    return Wavefront(rocm)


@pytest.fixture(scope="session")
def cutlass():
    """The folder with CUTLASS's `include`, `tools` and `examples`."""
    return require("CUTLASS", find_cutlass)


@pytest.fixture(scope="session")
def pytorch():
    """A `PyTorch`: `rocm_flags`, `cuda_flags`, and `hipify`, which runs PyTorch's own."""
    return require("PyTorch", find_pytorch)


@pytest.fixture(scope="session")
def actionlint():
    """The path of the actionlint program."""
    return require("actionlint", find_actionlint)


@pytest.fixture(scope="session")
def cuda_headers():
    """The folders that hold CUDA 13's runtime and library headers."""
    from devtools.toolchains.cuda_headers import include_dirs

    return require("CUDA headers", include_dirs)
