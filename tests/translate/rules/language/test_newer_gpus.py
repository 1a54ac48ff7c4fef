"""A tree that carries a library takes the paths for sm_80. The library here is a small stand-in
with CUTLASS's habits; tests/translate/test_cutlass_copy.py has the real one."""

import pytest

from tests.commandline import findings_of, hipify, read_tree, write_tree

LIBRARY = {
    "lib/cutlass/cutlass.h": """\
#pragma once
#define LIB_DEVICE __forceinline__ __device__
#define LIB_KERNEL __global__ static
#define LIB_STD(header) <cuda/std/header>
#define LIB_NOT_IMPLEMENTED() __trap()
#define LIB_HAS_TOOLKIT_11 (__CUDACC_VER_MAJOR__ >= 11)
#if LIB_HAS_TOOLKIT_11 && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define LIB_AMPERE 1
#else
#define LIB_AMPERE 0
#endif
#if !defined(LIB_HOPPER) && __CUDACC_VER_MAJOR__ >= 12 && defined(__CUDA_ARCH_FEAT_SM90_ALL)
#define LIB_HOPPER
#endif
""",
    "lib/cute/arch.hpp": """\
#pragma once
#include <cutlass/cutlass.h>
#include LIB_STD(utility)
#include <cudaTypedefs.h>
namespace cute {
template <class T> struct Matrix {
  void set_slice_3x3() {}
  void rotate() { Matrix m; m.set_slice3x3(); }
};
#if __CUDACC_VER_MAJOR__ >= 12
using Descriptor = CUtensorMap;
#endif
LIB_DEVICE int generation() {
#if defined(LIB_HOPPER)
  asm volatile("wgmma.fence.sync.aligned;");
  return 90;
#elif LIB_AMPERE && defined(__CUDA_ARCH__)
  return 80;
#else
  return 0;
#endif
}
LIB_DEVICE void traps() {
#if defined(LIB_HOPPER)
  asm volatile("wgmma.fence.sync.aligned;");
#else
  LIB_NOT_IMPLEMENTED();
#endif
}
LIB_DEVICE void is_empty(int* out) {
#if __CUDA_ARCH__ >= 900
  *out = 1;
#endif
}
LIB_DEVICE void gives_up(int* out) {
#if !defined(LIB_HOPPER)
  printf("needs sm_90a");
  return;
#endif
  *out = 1;
}
LIB_DEVICE void only_hints() {
#if defined(LIB_HOPPER)
  asm volatile("griddepcontrol.wait;");
#endif
}
LIB_DEVICE void has_no_translation() { asm volatile("pmevent 1;"); }
LIB_DEVICE void copy(unsigned to, const void* from) {
  asm volatile(
#if LIB_PREFETCH
      "cp.async.ca.shared.global.L2::128B [%0], [%1], 4;" ::"r"(to),
#else
      "cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to),
#endif
      "l"(from));
}
}
""",
}
PROGRAM = """\
#include <cstdio>
#include <cute/arch.hpp>
__global__ void run(int* out) {
  __shared__ int staged;
  cute::only_hints();
  cute::copy(__cvta_generic_to_shared(&staged), out);
  asm volatile("cp.async.wait_all;");
#if __CUDA_ARCH__ >= 900
  cute::traps();
#endif
#ifdef __CUDA_ARCH__
  int a = cute::generation(), b = __CUDA_ARCH__;
  cuda::std::swap(a, b);
  printf("%d %d %d\\n", a, b, staged);
#endif
}
int main() {
  int* out;
  cudaMallocManaged(&out, 4);
  *out = 7;
  run<<<1, 1>>>(out);
}
"""
MISUSES = ("traps()", "is_empty(out)", "gives_up(out)", "has_no_translation()")
HOPPER = 'asm volatile("wgmma.fence.sync.aligned;");'
OWN_KERNELS = {
    "direct": f"__global__ void k() {{\n#if __CUDA_ARCH__ >= 900\n{HOPPER}\n#endif\n}}\n",
    "with_a_prologue": "__global__ void k(int* p) {\nint i = threadIdx.x;\n"
    f"#if __CUDA_ARCH__ >= 900\n{HOPPER}\np[i] = 1;\n#endif\n}}\n",
    "own_macro": "#if __CUDA_ARCH__ >= 900\n#define NEW\n#endif\n"
    f"__global__ void k() {{\n#ifdef NEW\n{HOPPER}\n#endif\n}}\n",
    "feature": "__global__ void k() {\n#if __CUDA_ARCH__ >= 900 && "
    f"defined(__CUDA_ARCH_FEAT_SM90_ALL)\n{HOPPER}\n#endif\n}}\n",
    "traps": f"__global__ void k() {{\n#if __CUDA_ARCH__ >= 900\n{HOPPER}\n#else\n__trap();\n"
    "#endif\n}\n",
}


def translated(folder, files):
    write_tree(folder / "cuda", files)
    done = hipify("translate", "cuda", "-o", "hip", "--format=json", cwd=folder)
    return folder / "hip", findings_of(done)


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    calls = "".join(
        f"__global__ void k{i}(int* out) {{ cute::{call}; }}\n" for i, call in enumerate(MISUSES)
    )
    files = {**LIBRARY, "run.cu": PROGRAM, "misuse.cu": f"#include <cute/arch.hpp>\n{calls}"}
    return translated(tmp_path_factory.mktemp("carried"), files)


def test_a_file_of_the_library_draws_one_note(tree):
    found = [(f["path"], f["severity"], f["code"]) for f in tree[1] if "lib/" in f["path"]]
    assert found == [("cuda/lib/cute/arch.hpp", "note", "left-out")]


def test_own_code_that_is_skipped_draws_a_warning(tree):
    found = [(f["line"], f["severity"], f["code"]) for f in tree[1] if "run.cu" in f["path"]]
    assert found == [(8, "warning", "left-out")]


def test_every_file_takes_the_paths_for_sm_80(tree, wavefront):
    assert wavefront.run(tree[0] / "run.cpp", f"-I{tree[0]}/lib") == "800 80 7\n"


def test_a_kernel_that_reaches_what_is_left_out_does_not_compile(tree, rocm):
    flags = (f"-I{tree[0]}/lib", "--cuda-device-only")
    done = rocm.compile(tree[0] / "misuse.cpp", *flags, archs=["gfx942"], check=False)
    assert done.stderr.count("attribute: This needs a newer GPU than sm_80") == 3
    assert done.stderr.count("attribute: PTX `pmevent` cannot be translated") == 1


def test_translating_again_changes_nothing(tree, tmp_path):
    assert read_tree(translated(tmp_path, read_tree(tree[0]))[0]) == read_tree(tree[0])


@pytest.mark.parametrize("library", [LIBRARY, {}], ids=["carried", "alone"])
def test_a_kernel_for_hopper_is_an_error_and_never_empty(library, tmp_path):
    kernels = {f"{name}.cu": text for name, text in OWN_KERNELS.items()}
    _, findings = translated(tmp_path, library | kernels)
    failed = {f["path"].removeprefix("cuda/") for f in findings if f["severity"] == "error"}
    assert failed == set(kernels)


def test_a_library_that_is_not_translated_gets_the_wrapper(tmp_path):
    write_tree(
        tmp_path, {"include/cutlass/cutlass.h": "", "a.cu": "#include <cutlass/cutlass.h>\n"}
    )
    hipify("translate", "a.cu", "-o", "hip", cwd=tmp_path)
    assert "cutlass_types.h" in (tmp_path / "hip/a.cpp").read_text()
