"""Builds that ask about CUDA run on ROCm, or say where they do not."""

import pytest

HEAD = """import os, subprocess
import torch
from torch.utils.cpp_extension import CUDA_HOME, CUDAExtension
"""
BUILD = 'CUDAExtension("x", ["a.cu"])\n'


@pytest.mark.parametrize(
    "code",
    [
        f"if CUDA_HOME is not None:\n    {BUILD}",
        f"if CUDA_HOME is None:\n    raise RuntimeError\n{BUILD}",
        f"ok = __file__ and torch.utils.cpp_extension.CUDA_HOME\nif ok:\n    {BUILD}",
        f"assert torch.version.cuda\n{BUILD}",
        f"if int(torch.version.cuda.split('.')[0]) < 12:\n    raise RuntimeError\n{BUILD}",
    ],
)
def test_a_test_for_cuda_passes_on_rocm(port, code):
    ported = port(HEAD + code)
    assert ported.on_rocm() and ported.keeps_nvidia() and not ported.findings


def test_the_toolkits_folders(port):
    ported = port(
        HEAD + 'CUDAExtension("x", [], include_dirs=[os.path.join(CUDA_HOME, "include")])'
    )
    assert ported.on_rocm()[0]["include_dirs"] == ["/rocm/include"]
    assert ported.keeps_nvidia()


ASKS_NVCC = """
def version_in(folder):
    said = subprocess.check_output([folder + "/bin/nvcc", "-V"], universal_newlines=True)
    return said, float(said.split("release ")[1].split(",")[0])

def with_threads(flags):
    _, version = version_in(CUDA_HOME)
    if version >= 11.2:
        return flags + ["--threads", "4"]
    return flags

targets = []
if CUDA_HOME is not None:
    _, release = version_in(CUDA_HOME)
    if release < 11.6:
        raise RuntimeError('''too
  old''')
targets.append("-gencode")
targets.append("arch=compute_80,code=sm_80")
if release >= 11.8:
    targets += ["-gencode", "arch=compute_90,code=sm_90"]
"""
USES_FLAGS = 'CUDAExtension("x", [], extra_compile_args={"nvcc": with_threads(["-O3"] + targets)})'


def test_rocm_passes_over_what_only_picks_nvidias_flags(port):
    ported = port(HEAD + ASKS_NVCC + USES_FLAGS)
    assert ported.on_rocm()[0]["extra_compile_args"] == {"nvcc": ["-O3"]}
    assert ported.keeps_nvidia() and not ported.problems
    assert "'''too\n  old'''" in ported.text


def test_a_version_that_rocm_needs_is_reported(port):
    ported = port(f'{HEAD}{ASKS_NVCC}if release >= 12:\n    targets.append("-DFP8")\n{USES_FLAGS}')
    assert ported.problems == [(6, "warning"), (17, "error")]


@pytest.mark.parametrize(
    ("code", "severity"),
    [
        ('done = subprocess.run(["nvcc", "-c", "a.cu"])', "error"),
        ('os.system(f"{os.getcwd()}/nvcc -c a.cu")', "error"),
        ('open(f"{torch.cuda.get_device_capability()[0]}.txt")', "warning"),
        ('os.chdir(os.environ["CUDA_HOME"])', "warning"),
        ("os.chdir(torch.version.cuda)", "error"),
    ],
)
def test_other_uses_of_the_toolkit_are_reported(port, code, severity):
    ported = port(f"{HEAD}{code}\n{BUILD}")
    assert (ported.text, ported.problems) == (ported.original, [(4, severity)])


def test_a_file_that_knows_rocm_keeps_its_tests(port):
    ported = port(f"{HEAD}if torch.version.cuda:\n    {BUILD}elif torch.version.hip:\n    pass\n")
    assert (ported.text, ported.problems) == (ported.original, [(5, "warning")])
