"""Each file is compiled under a standard that it can be compiled under."""

import pytest

from hipify_py import Options, translate_tree
from hipify_py.support.shipped import FOLDER
from tests.builds.scripts import FILES, translate
from tests.commandline import write_tree

CMAKE = "CMakeLists.txt"
WITH_C = (*FILES, "u.c")
PLATFORM = "-D__HIP_PLATFORM_AMD__"


@pytest.mark.parametrize("suffix", [".cpp", ".cu"])
@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("set(CMAKE_CUDA_STANDARD 14)", "set(CMAKE_HIP_STANDARD 17)"),
        ("set(S 14)\nset(CMAKE_CUDA_STANDARD ${S})", "set(S 14)\nset(CMAKE_HIP_STANDARD 17)"),
        ("set(CMAKE_CXX_STANDARD 14)", "{}\nset(CMAKE_HIP_STANDARD 17)"),
        ('set(CMAKE_CXX_STANDARD 98 CACHE STRING "")', "{}\nset(CMAKE_HIP_STANDARD 17)"),
        (
            "set(CMAKE_CXX_STANDARD 14)\nif(X)\nset(CMAKE_CUDA_STANDARD 20)\nendif()",
            "set(CMAKE_CXX_STANDARD 14)\nset(CMAKE_HIP_STANDARD 17)\n"
            "if(X)\nset(CMAKE_HIP_STANDARD 20)\nendif()",
        ),
        (
            "set_target_properties(x PROPERTIES CXX_STANDARD 14 FOLDER f)",
            "set_target_properties(x PROPERTIES CXX_STANDARD 14 HIP_STANDARD 17 FOLDER f)",
        ),
        (
            "set_property(TARGET x PROPERTY CXX_STANDARD 11)",
            "{}\nset_property(TARGET x PROPERTY HIP_STANDARD 17)",
        ),
        (
            "set_property(TARGET x PROPERTY CUDA_STANDARD 11)",
            "set_property(TARGET x PROPERTY HIP_STANDARD 17)",
        ),
        ('set(CMAKE_CUDA_FLAGS "--std c++14")', 'set(CMAKE_HIP_FLAGS "-std=c++17")'),
        ("list(APPEND CUDA_NVCC_FLAGS -std=c++11)", 'string(APPEND CMAKE_HIP_FLAGS " -std=c++17")'),
        ("add_definitions(--std=gnu++0x)", "add_definitions(--std=gnu++17)"),
        (
            'set_target_properties(x PROPERTIES COMPILE_FLAGS "-O2 --std=c++11")',
            'set_target_properties(x PROPERTIES COMPILE_FLAGS "-O2 --std=c++17")',
        ),
        (
            "set(F -std=c++11)\ntarget_compile_options(x PRIVATE ${F})",
            "set(F -std=c++17)\ntarget_compile_options(x PRIVATE ${F})",
        ),
    ],
)
def test_cmake_raises_the_standard_for_thrust(cuda, hip, suffix):
    output, findings = translate(cuda, CMAKE, on_rocprim=["a.cu"], suffix=suffix)
    assert output == hip.replace("{}", cuda)
    assert ["raised to C++17" in finding.message for finding in findings] == [True]


@pytest.mark.parametrize(
    ("cuda", "flags"),
    [
        ("x: a.cu\n\tnvcc -std=c++14 $<", "hipcc -std=c++17 $<"),
        ("x: a.cu\n\tnvcc --std c++11 $<", "hipcc -std=c++17 $<"),
        ("x: a.cu\n\tnvcc -Xcompiler -std=gnu++11 $<", "hipcc -std=gnu++17 $<"),
        ("CXXFLAGS = -std=c++11\nx: a.cu\n\tnvcc $(CXXFLAGS) $<", "CXXFLAGS = -std=c++17\n"),
        ("S ?= 14\nx: a.cu\n\tnvcc -std=c++$(S) $<", "hipcc -std=c++$(S) $< -std=c++17"),
        ("S ?= 14\nx: a.cu\n\t$(NVCC) -std=c++$(S) $<", "$(NVCC) -std=c++$(S) $< -std=c++17"),
        ("CXX = nvcc\nCXXFLAGS = -x cu -std=c++11", "CXXFLAGS = -x hip -std=c++17"),
    ],
)
def test_make_raises_the_standard_for_thrust(cuda, flags):
    output, findings = translate(cuda, "Makefile", on_rocprim=["a.cu"])
    assert flags in output
    assert ["raised to C++17" in finding.message for finding in findings] == [True]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (CMAKE, 'set(CMAKE_CXX_FLAGS "-std=c++11")'),
        (CMAKE, "add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-std=c++11>)"),
        (CMAKE, "set(CMAKE_CXX_STANDARD 11)\nset(CMAKE_HIP_STANDARD 20)"),
        ("Makefile", "main.o: main.cpp\n\tg++ -std=c++11 -c $<"),
        ("Makefile", "CXXFLAGS += -std=c++11"),
    ],
)
def test_host_code_is_raised_only_if_it_includes_thrust(path, text):
    assert translate(text, path, on_rocprim=["a.cu", "a.h"]) == (text, [])
    assert translate(text, path, on_rocprim=["main.cpp"])[0] == text.replace("11", "17")


@pytest.mark.parametrize("kernels", [{}, {"a.cu": "int a;\n"}])
@pytest.mark.parametrize(
    ("header", "standard"),
    [("cudnn.h", 14), ("cublas.h", 14), ("cuda/std/atomic", 14), ("cublas_v2.h", 11)],
)
def test_host_code_is_raised_if_its_support_headers_need_it(tmp_path, kernels, header, standard):
    scripts = {"Makefile": "CXXFLAGS += -std=c++11\n", CMAKE: "set(CMAKE_CXX_STANDARD 11)\n"}
    sources = {"main.cpp": '#include "own.h"\n', "own.h": f"#include <{header}>\n", **kernels}
    findings = translate_tree(
        write_tree(tmp_path / "in", scripts | sources), tmp_path / "out", jobs=1
    ).findings
    for name, text in scripts.items():
        assert (tmp_path / "out" / name).read_text().startswith(text.replace("11", str(standard)))
    assert any(f.path.endswith("Makefile") for f in findings) == (standard == 14)


@pytest.mark.slow
def test_the_other_support_headers_of_host_code_compile_as_cpp11(rocm):
    names = (
        "vectors blas_gemm blas_v2 blas_lt symbol_address warp_query hints launch_config host_math"
    )
    headers = [f"-include{FOLDER / name}.h" for name in names.split()]
    flags = ["-std=c++11", "-fsyntax-only", "-D__HIP_PLATFORM_AMD__", f"-I{rocm.include_dir}"]
    rocm.run(rocm.clang, *flags, *headers, "-x", "c++", "/dev/null")


def test_without_thrust_only_the_support_headers_count():
    assert translate("set(CMAKE_CUDA_STANDARD 11)", CMAKE)[0] == "set(CMAKE_HIP_STANDARD 14)"
    assert translate("set(CMAKE_CXX_STANDARD 14)", CMAKE) == ("set(CMAKE_CXX_STANDARD 14)", [])


def test_a_newer_standard_from_above_is_not_lowered():
    text, above = "set(CMAKE_CXX_STANDARD 14)", {CMAKE: "set(CMAKE_CUDA_STANDARD 20)"}
    assert translate(text, f"src/{CMAKE}", others=above, on_rocprim=["a.cu"]) == (text, [])


@pytest.mark.parametrize("text", ["set(CMAKE_CUDA_STANDARD ${S})", "add_definitions(-std=c++${S})"])
def test_a_standard_that_cannot_be_told_is_reported(text):
    _, [finding] = translate(text, CMAKE, on_rocprim=["a.cu"])
    assert (finding.severity, "17 or later" in finding.message) == ("warning", True)


@pytest.mark.parametrize(("includer", "host"), [("a.cu", "14"), ("main.cpp", "17")])
def test_thrust_is_followed_through_headers(includer, host, tmp_path):
    files = {"a.cu": "", "main.cpp": "", includer: '#include "outer.h"\n'}
    files |= {"outer.h": '#include "lib/inner.h"\n', "inner.h": "#include <cub/cub.cuh>\n"}
    (tmp_path / "in").mkdir()
    for name, text in {**files, CMAKE: "set(CMAKE_CXX_STANDARD 14)\n"}.items():
        (tmp_path / "in" / name).write_text(text)
    translate_tree(tmp_path / "in", tmp_path / "out")
    output = (tmp_path / "out" / CMAKE).read_text()
    assert output.startswith(f"set(CMAKE_CXX_STANDARD {host})")
    assert "STANDARD 17" in output


@pytest.mark.parametrize(
    ("cuda", "recipe"),
    [
        ("u.o: u.c\n\tnvcc -std=c++17 -c $<", f"hipcc {PLATFORM} -c $<"),
        ("u.o: u.c\n\tnvcc --std c++17 -c u.c", f"hipcc {PLATFORM} -c u.c"),
        ("u.o: u.c\n\tnvcc -Xcompiler -std=c99 -c $<", f"hipcc {PLATFORM} -std=c99 -c $<"),
        ("x: a.cu u.c\n\tnvcc -std=c++17 $^", f"hipcc {PLATFORM} $^"),
        (
            "F = -O2 --std c++17\n%.o: %.c\n\tnvcc $(F) -c $<",
            f"hipcc {PLATFORM} $(filter-out -std=c++%,$(F)) -c $<",
        ),
        (
            "F = -Xcompiler -std=gnu++17\n.c.o:\n\tnvcc $(F) -c $<",
            f"hipcc {PLATFORM} $(filter-out -std=c++% -std=gnu++%,$(F)) -c $<",
        ),
        (
            "NVCC = nvcc -std=c++17\nu.o: u.c\n\t@$(NVCC) -c $<",
            f"@$(filter-out -std=c++%,$(NVCC)) {PLATFORM} -c $<",
        ),
        (
            "CC = nvcc\nCFLAGS = -std=c++17\n",
            f"$(filter-out -std=c++%,$(COMPILE.c)) {PLATFORM} $< -o $@\n",
        ),
        ("x: u.c\n\tnvcc -x cu -std=c++17 $<", "hipcc -x hip -std=c++17 $<"),
    ],
)
def test_c_files_get_no_standard_of_cpp(cuda, recipe):
    output, findings = translate(cuda, "Makefile", WITH_C)
    assert (output.rpartition("\t")[2], findings) == (recipe, [])


def test_a_newer_standard_that_a_mixed_command_loses_is_reported():
    _, [finding] = translate("x:\n\tnvcc -std=c++20 a.cu u.c", "Makefile", WITH_C)
    assert (finding.severity, finding.message[:18]) == ("warning", "C++20 is no longer")


@pytest.mark.parametrize(("given", "named"), [({}, False), ({"arch": ("gfx942",)}, True)])
def test_options_name_a_target_only_if_it_was_chosen(given, named, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / CMAKE).write_text("project(x CUDA)\n")
    translate_tree(tmp_path / "in", tmp_path / "out", options=Options(launch="chevrons", **given))
    assert ("gfx942" in (tmp_path / "out" / CMAKE).read_text()) == named
