"""An explicit `--arch` reaches the compiler, whatever the build files name."""

import pytest

from tests.builds.scripts import translate

CMAKE = "CMakeLists.txt"
ARCH = ("gfx90a", "gfx1100")
DEFAULT = 'set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx1100" CACHE STRING "AMD targets")\n'
FLAGS = "--offload-arch=gfx90a --offload-arch=gfx1100"


@pytest.mark.parametrize(
    ("cuda", "enabling"),
    [
        ("project(x CUDA)", "project(x HIP)"),
        ("project(x)\nenable_language(CUDA)", "enable_language(HIP)"),
        ("project(x)\nfind_package(CUDA REQUIRED)", "enable_language(HIP)"),
        ("project(x)\nfind_package(CUDA)", "if(hip_FOUND)"),
        ("set(L CXX CUDA)\nproject(x ${L})", "project(x ${L})"),
        ("if(A)\nset(CMAKE_CUDA_ARCHITECTURES 80)\nendif()\nproject(x CUDA)", "project(x HIP)"),
    ],
)
def test_cmake_has_targets_before_it_enables_the_language(cuda, enabling):
    output = translate(cuda, CMAKE, arch=ARCH)[0]
    assert DEFAULT + enabling in output
    assert "CUDA" not in output
    assert "AMD targets" not in translate(cuda, CMAKE)[0]


def test_cmake_keeps_the_projects_own_setting():
    output, _ = translate("set(CMAKE_CUDA_ARCHITECTURES 80)\nproject(x CUDA)", CMAKE, arch=ARCH)
    assert output == 'set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx1100")\nproject(x HIP)'


def test_targets_that_are_switched_off_are_named_on_request():
    text = "set_target_properties(x PROPERTIES CUDA_ARCHITECTURES OFF)"
    assert 'HIP_ARCHITECTURES "gfx90a;gfx1100")' in translate(text, CMAKE, arch=ARCH)[0]
    assert "HIP_ARCHITECTURES OFF)" in translate(text, CMAKE)[0]


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("x: a.cu\n\tnvcc $<", f"\thipcc {FLAGS} $<"),
        ("NVCC = nvcc\n%.o: %.cu\n\t@$(NVCC) -c $<", f"\t@$(NVCC) {FLAGS} -c $<"),
        ("define BUILD\n\tnvcc -c $<\nendef", f"\thipcc {FLAGS} -c $<"),
        ("ifdef SM\nF = -arch=sm_$(SM)\nendif\nx: a.cu\n\tnvcc $(F) $<", f"\thipcc {FLAGS} $(F)"),
        ("CXX = nvcc\nCXXFLAGS = -x cu\n", f"\nCXXFLAGS += {FLAGS}\n"),
    ],
)
def test_make_names_targets_where_none_may_be_named(cuda, hip):
    assert hip in translate(cuda, "Makefile", arch=ARCH)[0]
    assert "gfx90a" not in translate(cuda, "Makefile")[0]


def test_make_names_them_once():
    output, _ = translate("F = -arch=sm_70\nx: a.cu\n\tnvcc $(F) $<", "Makefile", arch=ARCH)
    assert output == f"F = {FLAGS}\nx: a.cpp\n\thipcc $(F) $<"
