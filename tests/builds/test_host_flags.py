"""Flags that were meant for the host compiler, and flags that come from another file."""

import pytest

from tests.builds.scripts import translate

CMAKE = "CMakeLists.txt"
ANY_NAME = "-Wno-unknown-warning-option"
STATUSES = "-Wno-error=unused-result -Wno-error=unused-value"
FOR_HOST = '"$<$<COMPILE_LANGUAGE:CXX>:-Wno-error=unused-result;-Wno-error=unused-value>"'
FOR_GPU = f'"$<$<COMPILE_LANGUAGE:HIP>:-Wno-error;{ANY_NAME}>"'
LEGACY = "find_package(CUDA)\ncuda_add_library(x ${S})\n"


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("-Xcompiler -Wall,-Werror,-Wlogical-op", f"-Wall -Wlogical-op {ANY_NAME}"),
        ("--compiler-options '-Werror=all -pedantic-errors'", "-Wall -Wpedantic"),
        ("-Xcompiler=-fno-tree-vrp,-Werror=return-type", "-Werror=return-type"),
        ("-Xcompiler -ffast-math", "-Xarch_host -ffast-math"),
        ('-Xcompiler "$(W)"', f"$(filter-out -fipa-pta,$(W)) -Wno-error {ANY_NAME}"),
        ("$(addprefix -Xcompiler ,$(W))", f"$(filter-out -fipa-pta,$(W)) -Wno-error {ANY_NAME}"),
    ],
)
def test_gccs_flags_do_not_stop_clang(cuda, hip):
    output, _ = translate(f"W = -Werror -Wlogical-op -fipa-pta\nx:\n\tnvcc {cuda} $<", "Makefile")
    assert output.endswith(f"\thipcc {hip} $<")


def test_cmake_reports_a_flag_of_gcc_in_a_variable():
    text = 'set(W -fipa-pta)\nset(CMAKE_CUDA_FLAGS "-Xcompiler=${W}")'
    warnings = [f.message for f in translate(text, CMAKE)[1] if f.severity == "warning"]
    assert warnings == ["${W} holds -fipa-pta, which is GCC's alone. Keep it from GPU sources."]


@pytest.mark.parametrize("suffix", [".cpp", ".cu"])
@pytest.mark.parametrize(
    ("cuda", "added"),
    [
        ('set(CMAKE_CXX_FLAGS "-Wall -Werror")', [f"add_compile_options({FOR_HOST})"]),
        (
            "add_definitions(-Werror)",
            [f"add_compile_options({FOR_HOST})", f"add_compile_options({FOR_GPU})"],
        ),
        (
            "set(W -Werror)\ntarget_compile_options(x PUBLIC $<$<COMPILE_LANGUAGE:CXX>:${W}>)",
            [f"target_compile_options(x PUBLIC {FOR_HOST})"],
        ),
        ("add_compile_options(-Werror=return-type)", []),
        (
            'string(APPEND CMAKE_CXX_FLAGS " -DX ${OpenMP_CXX_FLAGS} -pthread")',
            ['add_link_options("$<$<LINK_LANGUAGE:HIP>:-fopenmp;-pthread>")'],
        ),
        (
            'set(CMAKE_CXX_FLAGS_DEBUG "-g --coverage")',
            ['add_link_options("$<$<AND:$<LINK_LANGUAGE:HIP>,$<CONFIG:DEBUG>>:--coverage>")'],
        ),
    ],
)
def test_cmake_host_flags(cuda, added, suffix):
    assert translate(cuda, CMAKE, suffix=suffix)[0] == "\n".join([cuda, *added])
    assert translate(cuda, CMAKE, files=["main.cpp"]) == (cuda, [])


def test_findcuda_gave_host_flags_to_gpu_sources():
    text = f'set(CMAKE_CXX_FLAGS "-O2 -DREAL=double -mavx2 -std=c++17")\n{LEGACY}'
    shared = 'add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:-DREAL=double;-mavx2>")'
    assert translate(text, CMAKE)[0].splitlines()[1] == shared
    assert shared not in translate(f"{text}set(CUDA_PROPAGATE_HOST_FLAGS OFF)", CMAKE)[0]


def test_openmp_for_gpu_sources():
    assert translate("target_link_libraries(x PRIVATE OpenMP::OpenMP_CUDA)", CMAKE)[0] == (
        "target_link_libraries(x PRIVATE -fopenmp)\n"
        'target_compile_options(x PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:-fopenmp>")'
    )


@pytest.mark.parametrize("suffix", [".cpp", ".cu"])
def test_make_lets_host_files_ignore_a_status(suffix):
    text = "LIBS = -lcudart\nF = -Werror -O2\nG = $(filter-out -Werror,$(F))\n"
    expected = text.replace("cudart", "amdhip64").replace("-O2", f"{STATUSES} -O2")
    assert translate(text, "Makefile", suffix=suffix)[0] == expected
    assert translate("F = -Werror\n", "Makefile") == ("F = -Werror\n", [])


@pytest.mark.parametrize(
    ("path", "text", "user"),
    [
        ("common.mk", "GPU = nvcc\nF = -G -dc\n", "include ../common.mk\n"),
        ("common.mk", "GPU = nvcc\nF = -G -dc\n", "include $(ROOT)/common.mk\n"),
        ("Makefile", "export GPU = nvcc\nexport F = -G -dc\n", ""),
        ("Makefile", "GPU = nvcc\nF = -G -dc\nexport GPU F\n", ""),
        ("Makefile", "GPU = nvcc\nF = -G -dc\nexport\n", ""),
    ],
)
def test_the_compiler_and_its_flags_come_from_another_makefile(path, text, user):
    user += "k.o: k.cu\n\t$(GPU) $(F) -keep $<\n"
    assert "F = -g -fgpu-rdc -c\n" in translate(text, path, others={"src/Makefile": user})[0]
    assert "$(GPU) $(F) -save-temps" in translate(user, "src/Makefile", others={path: text})[0]


def test_a_variable_that_is_not_exported_is_not_another_makefiles():
    text, user = "export NVCC = nvcc\nF = -G 0\n", "k.o: k.cu\n\t$(NVCC) $(F) $<\n"
    assert "F = -G 0\n" in translate(text, "Makefile", others={"src/Makefile": user})[0]


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("-L${CUDA_HOME}/lib${BITS}", "-L$(ROCM_PATH)/lib"),
        ("/usr/local/cuda/lib64/libcudart_static.a", "-L$(ROCM_PATH)/lib -lamdhip64"),
        ("$(CUDA_PATH)/lib64/libcublas.so.12", "-L$(ROCM_PATH)/lib -lhipblas"),
    ],
)
def test_libraries_by_their_paths(cuda, hip):
    output, findings = translate(f"LIBS = {cuda}\n", "Makefile")
    assert (output.splitlines()[1], findings) == (f"LIBS = {hip}", [])


def test_a_variable_that_both_compilers_get_is_still_the_hosts():
    output, _ = translate('F = -Werror\nx:\n\tnvcc -Xcompiler "$(F)" $<', "Makefile")
    assert output.startswith(f"F = -Werror {STATUSES}\n")
