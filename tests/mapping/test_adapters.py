"""Reordered and adapted calls, run against recording doubles of ROCm's functions."""

import re

import pytest

import hipify_py
from hipify_py.project.tables import load_tables
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/tables"
SUPPORT = ROOT / "hipify_py/support/include"
PROGRAMS = ("runtime_calls", "sparse_calls")
HOST_FLAGS = ("-std=c++17", "-w", "-D__HIP_PLATFORM_AMD__")


@pytest.fixture(scope="module")
def doubles(rocm, tmp_path_factory):
    output = tmp_path_factory.mktemp("doubles") / "doubles.o"
    source = FIXTURES / "doubles.cpp"
    rocm.run(rocm.clang, *HOST_FLAGS, f"-I{rocm.include_dir}", "-c", source, "-o", output)
    return output


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_argument_arrives_in_its_parameter(program, rocm, doubles, tmp_path):
    translation = hipify_py.translate_text((FIXTURES / f"{program}.cu").read_text())
    assert not [finding for finding in translation.findings if finding.severity == "error"]
    assert hipify_py.translate_text(translation.text).text == translation.text
    for name, text in {"main.cpp": translation.text, **translation.support_files}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    flags = (*HOST_FLAGS, f"-I{rocm.include_dir}")
    rocm.run(rocm.clang, *flags, "main.cpp", doubles, "-o", "main", cwd=tmp_path)
    assert rocm.run(tmp_path / "main").stdout == (FIXTURES / f"{program}.txt").read_text()


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_programs_are_valid_cuda(program, nvcc, cuda_headers):
    assert ".version" in nvcc.ptx(FIXTURES / f"{program}.cu", f"-I{cuda_headers[0]}", "-w")


def test_adapters_compile_on_nvidia(hip_on_nvidia, cuda_headers, tmp_path):
    headers = [
        "context_params",
        "graph_update",
        "hints",
        "launch_config",
        "mem_location",
        "memset_node",
        "size_into_int",
        "statuses",
        "symbol_address",
        "tracing",
    ]
    source = tmp_path / "adapters.cpp"
    source.write_text(
        "".join(f'#include "{header}.h"\n' for header in headers)
        + "__global__ void dependent() { hipify::grid_dependency_synchronize(); }\n"
        + "auto go(hipify::launch_config *c) { return hipify::launch_kernel_ex(c, dependent); }\n"
    )
    (tmp_path / "nvtx3").symlink_to(cuda_headers[0] / "nvtx3")
    assert "griddepcontrol.wait" in hip_on_nvidia.ptx(source, f"-I{SUPPORT}", f"-I{tmp_path}", "-w")


def test_everyday_calls_build_for_both_vendors(rocm, hip_on_nvidia, tmp_path):
    translation = hipify_py.translate_text((FIXTURES / "everyday_calls.cu").read_text())
    assert [finding.severity for finding in translation.findings] == ["note"]
    assert not translation.support_files
    source = tmp_path / "everyday_calls.cpp"
    source.write_text(translation.text)
    rocm.syntax_check(source, "-Werror=deprecated-declarations")
    assert "blur" in hip_on_nvidia.ptx(source, "-w")


def test_each_attribute_that_hip_refuses_on_nvidia_is_reported(hip_on_nvidia, tmp_path):
    source = tmp_path / "attributes.cpp"
    source.write_text("#include <hip/hip_runtime_api.h>\n")
    header = hip_on_nvidia.run("-E", source).stdout
    # Release 6.0 brought this one, with its case. The fixture has 5.7.
    known = {
        *re.findall(r"case (hipDeviceAttribute\w+)", header),
        "hipDeviceAttributeHostRegisterSupported",
    }
    assert "hipDeviceAttributeWarpSize" in known
    tables = load_tables()
    rows = (
        tables.row(n) for n in tables.names if n.startswith(("cudaDevAttr", "CU_DEVICE_ATTRIBUTE_"))
    )
    refused = [row.name for row in rows if row.target.to not in (None, *known)]
    findings = hipify_py.translate_text("".join(f"f({name});\n" for name in refused)).findings
    assert "cudaDevAttrMaxSharedMemoryPerBlockOptin" in refused
    assert {finding.line for finding in findings} == set(range(1, len(refused) + 1))


def test_the_advice_for_a_kept_branch_makes_it_build_on_nvidia(hip_on_nvidia, tmp_path):
    text = (
        "void check(cudaError_t);\nvoid f() {\n#ifndef __HIP_PLATFORM_AMD__\n"
        "  check(cudaDeviceReset());\n#endif\n}\n"
    )
    translation = hipify_py.translate_text(text)
    [finding] = translation.findings
    source = tmp_path / "kept.cpp"
    source.write_text(translation.text)
    assert (
        "hipError_t" in hip_on_nvidia.run("-c", source, "-o", tmp_path / "a.o", check=False).stderr
    )
    assert "hipCUDAErrorTohipError" in finding.message
    source.write_text(
        re.sub(r"cudaDeviceReset\(\)", r"hipCUDAErrorTohipError(\g<0>)", translation.text)
    )
    hip_on_nvidia.run("-c", source, "-o", tmp_path / "a.o")
