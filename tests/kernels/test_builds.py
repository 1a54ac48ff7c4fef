"""Both platforms build, without spills, and translation leaves the device code as it was."""

import re

import pytest

from devtools.kernel_harness.build import FLAGS, KERNELS, OPERATORS, compiler_for, source_of
from tests.kernels.cmake import build_with_nvcc, configure_and_build

AMD_TARGETS = ("gfx90a", "gfx942", "gfx950", "gfx1100")
KERNEL_COUNTS = {"gemm": 39, "half_gemm": 38, "half_linear": 6, "layer_norm": 69, "linear": 1}
ALL_KERNELS = sum(KERNEL_COUNTS.values())
NVIDIA_KERNELS = 20 + 32 + 6  # Tuned tiles and clusters, which AMD's build leaves out.
PLAIN_CXX_PROJECT = f"""
cmake_minimum_required(VERSION 3.21)
project(user CXX)
add_subdirectory("{KERNELS}" kernels)
add_executable(program "{KERNELS}/example/main.cpp")
target_link_libraries(program PRIVATE kernels)
"""


@pytest.mark.slow
def test_originals_build_without_spills_in_a_plain_cxx_project(nvcc, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PLAIN_CXX_PROJECT)
    folder = tmp_path / "build"
    output = build_with_nvcc(nvcc, folder, "-DCMAKE_CUDA_ARCHITECTURES=90-real", project=tmp_path)
    usage = re.findall(r"(\d+) bytes stack frame, (\d+) bytes spill stores", output)
    assert usage == [("0", "0")] * ALL_KERNELS, output
    assert "warning" not in output
    assert (folder / "program").is_file()


@pytest.mark.slow
def test_mirrors_build_for_amd_without_spills(rocm, tmp_path):
    output = configure_and_build(
        rocm.run,
        tmp_path,
        "-DKERNELS_PLATFORM=HIP",
        f"-DCMAKE_HIP_COMPILER={rocm.clang}",
        f"-DCMAKE_CXX_COMPILER={rocm.clang}",
        f"-DCMAKE_HIP_ARCHITECTURES={';'.join(AMD_TARGETS)}",
        "-DCMAKE_HIP_FLAGS=-Wall -Wextra -Rpass-analysis=kernel-resource-usage",
    )
    for resource in (r"ScratchSize \[bytes/lane\]", "SGPRs Spill", "VGPRs Spill"):
        amounts = re.findall(rf"{resource}: (\d+)", output)
        assert amounts == ["0"] * (ALL_KERNELS - NVIDIA_KERNELS) * len(AMD_TARGETS), resource
    assert "warning" not in output
    assert (tmp_path / "kernels_example").is_file()


@pytest.mark.slow
@pytest.mark.parametrize("operator", OPERATORS)
def test_mirror_needs_only_the_include_folder(rocm, operator):
    flags = (
        f"-I{KERNELS / 'include'}",
        "--offload-arch=gfx942",
        "--cuda-host-only",
        "-fsyntax-only",
    )
    done = rocm.run("hipcc", "-x", "hip", *flags, source_of(operator, "hip"), check=False)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("operator", OPERATORS)
def test_original_builds_without_tensor_cores(nvcc, operator):
    ptx = nvcc.ptx(source_of(operator, "cuda"), *FLAGS, arch="sm_75")
    assert not re.search(r"cp\.async|mma\.sync|griddepcontrol|cluster\b", ptx)


@pytest.mark.slow
@pytest.mark.parametrize("operator", ["gemm", "half_gemm", "layer_norm"])
def test_kernels_that_start_early_wait_before_they_touch_memory(nvcc, operator):
    entries = nvcc.ptx(source_of(operator, "cuda"), *FLAGS, arch="sm_90").split(".entry ")[1:]
    assert len(entries) == KERNEL_COUNTS[operator]
    for entry in entries:
        name = entry.partition("(")[0]
        if "square_tile_kernel" in name:  # It gets a plain launch.
            continue
        before, wait, _ = entry.partition("griddepcontrol.wait")
        assert wait and ".global" not in before.replace("cvta.to.global", ""), name


@pytest.mark.parametrize(
    "operator",
    [
        pytest.param(name, marks=() if name == "half_gemm" else pytest.mark.slow)
        for name in OPERATORS
    ],
)
def test_original_and_mirror_give_the_same_ptx(hip_on_nvidia, operator):
    def ptx(version):
        text = compiler_for(version, hip_on_nvidia).ptx(source_of(operator, version), *FLAGS)
        # nvcc puts the file name into the names of internal symbols.
        text = re.sub(r"\d+_(?:GLOBAL__N_|INTERNAL)_\w+?_kernels_(?:cu|cpp)_[0-9a-f]{8}", "_", text)
        text = re.sub(r"(?<=\w)\$\d+", "", text)  # It numbers constants through all the headers.
        # warp.h defines this for code that binds a reference to it. A use would still show.
        text = re.sub(r"\.global .*hipify9warp_sizeE = 32;", "", text)
        return list(filter(None, text.splitlines()))

    original, mirror = ptx("cuda"), ptx("hip")
    assert sum(".entry" in line for line in original) == KERNEL_COUNTS[operator]
    for original_line, mirror_line in zip(original, mirror, strict=True):
        assert mirror_line == original_line
