"""Unchanged projects build and link through `exec`, with the real tools.

Those from `fixtures/buildfiles` have a host file that calls CUDA and refuses to be compiled as
GPU code, and a kernel that links only with separate compilation.
"""

import re
import shutil

import pytest

from tests.commandline import read_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/buildfiles"
KERNEL = "__global__ void fill(int* out) { *out = 1; }\nint main() { fill<<<1, 1>>>(0); }\n"
slow = pytest.mark.slow


def lay_out(project, name):
    for part in ("sources", name):
        shutil.copytree(FIXTURES / part, project.folder, dirs_exist_ok=True)
    return read_tree(project.folder)


def test_make(project):
    before = lay_out(project, "make")
    project.exec("make", "-j2", "app")
    assert project.holds_code_for("app")
    after = read_tree(project.folder)
    assert {name for name in after if after[name] != before.get(name)} == {
        *("app", "obj/factor.o", "obj/scale.o", "obj/main.o")
    }


def test_cmake_and_then_its_folder_without_exec(project):
    before = lay_out(project, "cmake")
    project.exec("cmake", "-B", "../build", options=["--arch", "gfx90a"])
    [learnt] = project.folder.parent.glob("build/CMakeFiles/*/CMakeCUDACompiler.cmake")
    assert re.search(r'CUDA_IMPLICIT_LINK_DIRECTORIES "[^"]*/exec/\w+/lib64', learnt.read_text())
    project.run("make", "-C", "../build")
    assert project.holds_code_for("../build/app", "gfx90a")
    assert read_tree(project.folder) == before
    assert "Building" not in project.exec("cmake", "--build", "../build").stdout


def test_meson(project):
    lay_out(project, "meson")
    project.sh("meson setup build && meson compile -C build")
    assert project.holds_code_for("build/app")
    (project.folder / "build/app").unlink()
    project.run("ninja", "-C", "build")
    assert project.holds_code_for("build/app")


@slow
@pytest.mark.parametrize("name", ["cmake", "findcuda"])
def test_cmake_with_ninja_and_a_compiler_named_by_its_path(project, name):
    lay_out(project, name)
    project.exec("cmake", "-GNinja", "-B", "build", f"-DCMAKE_CXX_COMPILER={shutil.which('g++')}")
    project.exec("ninja", "-C", "build")
    assert project.holds_code_for("build/app")
    with (project.folder / "include/scale.h").open("a") as header:
        header.write("\n")
    rebuilt = project.exec("ninja", "-C", "build").stdout
    assert "main.cpp.o" in rebuilt
    assert "scale.cu.o" in rebuilt


@slow
def test_the_shipped_kernels(project):
    project.exec("cmake", "-S", ROOT / "kernels", "-B", "build")
    project.exec("cmake", "--build", "build", "-j2")
    assert project.holds_code_for("build/kernels_example")


@slow
def test_a_shared_library_an_archive_and_a_separate_device_link(project):
    lay_out(project, "make")
    project.sh(
        "nvcc -dc -Xcompiler -fPIC -Iinclude -DFACTOR=2 -DGPU_FLAGS src/scale.cu src/factor.cu\n"
        "nvcc -dlink scale.o factor.o -o link.o\n"
        "g++ -shared scale.o factor.o link.o -lcudart -o libscale.so\n"
        "g++ -Iinclude src/main.cpp -L. -lscale -lcudart -o dynamic\n"
        "nvcc -lib scale.o factor.o -o libwhole.a && ar rcT libthin.a scale.o factor.o\n"
        "nvcc -Iinclude src/main.cpp -L. -lwhole -o whole\n"
        "nvcc -Iinclude src/main.cpp libthin.a -o thin\n"
    )
    assert all(map(project.holds_code_for, ("libscale.so", "whole", "thin")))
    assert not project.holds_code_for("dynamic")


@slow
def test_thrust_under_cpp14_beside_c_and_gccs_flags(project):
    project.write(
        {
            "sum.cu": "#include <thrust/device_vector.h>\n"
            'extern "C" int count(void);\n'
            "int main() { cudaFree(0); return thrust::device_vector<int>(count()).size(); }\n",
            "host.cpp": "#include <thrust/host_vector.h>\nthrust::host_vector<int> all(3);\n",
            "count.c": "#include <cuda_runtime_api.h>\n"
            "int count(void) { int class = 0; cudaGetDeviceCount(&class); return class; }\n",
        }
    )
    sources = ["sum.cu", "count.c", "host.cpp"]
    host = "-Wall,-Werror,-Wlogical-op,-Wno-maybe-uninitialized,-fno-gnu-unique,-fcf-protection"
    project.exec("nvcc", "-std=c++14", "-Xcompiler", host, *sources, "-o", "app")
    assert project.holds_code_for("app")


def test_a_makefile_that_names_the_toolkit_and_the_compiler_outright(recorded):
    recorded.write(
        {
            "Makefile": "TOOLKIT := /usr/local/cuda-12.4\n"
            f"CXX = {shutil.which('g++')}\n"
            "NVCC ?= $(TOOLKIT)/bin/nvcc -DOWN\n"
            "FLAGS := -I/usr/local/cuda/include '-DCOST=\"$$1 \\#2\"' -I/opt/cuda-tools\n"
            "OTHER = -I/home/opt/cuda/include\n"
            "all: FLAGS += -DALL $(OTHER)\n"
            "a%: FLAGS += -DPATTERN\n"
            "all: ; $(NVCC) $(FLAGS) -c a.cu && $(CXX) -c b.cpp && echo $(MAKEFILE_LIST)\n",
            "a.cu": KERNEL,
            "b.cpp": "#include <cuda_runtime.h>\n",
        }
    )
    assert recorded.exec("make", "-s").stdout == "Makefile\n"
    (gpu, _), (_, host) = recorded.calls()
    assert {'-DCOST="$1 #2"', "-DOWN", "-DALL", "-DPATTERN"} <= set(gpu)
    assert {"/opt/cuda-tools", "/home/opt/cuda/include"} <= set(gpu)
    assert not [word for word in gpu if "/usr/local/cuda" in word]
    assert host == {"b.cpp": "#include <hip/hip_runtime.h>\n"}


def test_nvidias_nvcc_stops_if_a_build_reaches_it(recorded, nvcc):
    recorded.write({"a.cu": KERNEL})
    done = recorded.exec(*nvcc.command, "-c", "a.cu", check=False)
    assert done.returncode
    assert "this build runs NVIDIA's nvcc by its path" in done.stderr
    assert not (recorded.folder / "a.o").exists()


def test_a_compiler_that_is_not_reached_is_told_why(recorded):
    recorded.write({"a.cpp": "#include <cuda_runtime.h>\n"})
    done = recorded.sh(f'{shutil.which("g++")} -I"$CUDA_HOME/include" -c a.cpp', check=False)
    assert "hipify-py exec did not translate the file" in done.stderr


def test_cmake_finds_the_toolkits_libraries_and_packages(recorded):
    recorded.write(
        {
            "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(x C)\n"
            "find_package(CUDAToolkit 12 REQUIRED)\nfind_package(Thrust 2 REQUIRED CONFIG)\n"
            "thrust_create_target(Thrust)\nfind_package(CCCL REQUIRED)\nadd_executable(x x.c)\n"
            "find_library(RANDOM curand PATHS /usr/local/cuda/lib64 REQUIRED)\n"
            "target_link_libraries(x ${RANDOM} Thrust CCCL::CCCL)\n"
            "target_link_libraries(x CUDA::cusolver CUDA::cufft_static)\n",
            "x.c": "int main(void) { return 0; }\n",
        }
    )
    recorded.sh("cmake -B build && cmake --build build")
    libraries = {word for word in recorded.calls()[-1][0] if word.startswith("-lhip")}
    assert libraries >= {"-lhipsolver", "-lhipblas", "-lhipsparse", "-lhipfft", "-lhiprand"}


def test_a_test_for_a_library_finds_its_function(project):
    project.write(
        {"conftest.c": "char cudaMalloc ();\nint main (void) { return cudaMalloc (); }\n"}
    )
    project.exec("gcc", "conftest.c", "-lcudart", "-o", "conftest")
    assert b"hipMalloc" in (project.folder / "conftest").read_bytes()
