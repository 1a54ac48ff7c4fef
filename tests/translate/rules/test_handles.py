"""Handles that are integers in CUDA and pointers in HIP."""

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import read_tree, write_tree
from tests.paths import ROOT

LEAD = """#include <cuda_runtime.h>
typedef cudaTextureObject_t Texture;
struct Set { Texture all[2]; cudaSurfaceObject_t surface; int count; };
void takes_number(int tag, unsigned long long value);
void takes_texture(Texture texture);
Texture make();
"""


def reported(body):
    code = f"{LEAD}void f(Texture t, Set *set, unsigned long long n) {{\n{body}\n}}\n"
    findings = translate_text(code).findings
    return [(f.line - 7, f.code) for f in findings if f.code != "target-limit"]


@pytest.mark.parametrize(
    "body",
    [
        "n = t + 1;",
        "n = 1 + set->all[1];",
        "auto copy = t; n = copy >> 32;",
        "auto copy = make(); copy++;",
        "n = set->surface % 7;",
        "n = t;",
        "size_t bits = set->all[0];",
        "t = n;",
        "Texture other = n;",
        "Texture other{7};",
        "set->all[0] = -1;",
        "t = static_cast<Texture>(n);",
        "n = static_cast<size_t>(t);",
        "int low = (int)t;",
        "switch (t) { case 0: break; }",
        "if (t == 5) return;",
        "takes_number(1, t);",
        "takes_texture(n);",
        "t |= n;",
        "size_t either = n ? t : set->surface;",
        "std::vector<Texture> many; auto next = many[0] + 1;",
        "std::vector<Texture> many; for (auto each : many) n += each;",
        "std::map<size_t, int> uses; uses[t] = 1;",
        "n = std::hash<unsigned long long>()(t);",
        "unsigned long long *raw = &t;",
        "Texture pair[2] = {1, 2};",
        "n = ((cudaTextureObject_t)n) << 32;",
        "cufftHandle plan = -1;",
        "CUmemGenericAllocationHandle block = 0; n ^= block;",
    ],
)
def test_a_handle_that_is_used_as_a_number_is_reported(body):
    assert set(reported(body)) == {(1, "not-rewritten")}


@pytest.mark.parametrize(
    "code",
    [
        "unsigned long long bits(Texture t) { return t; }",
        "struct Held { Texture held; Held(size_t n) : held(n) {} };",
        "struct Held { Texture held; operator size_t() const { return held; } };",
        "Texture from(unsigned long long n) { return n; }",
        "template <typename T> T next(T value, Texture t) { return value + t; }",
        "template <typename T> T next(T v) { return v + 1; } void g(Texture t) { next(t); }",
        "#define HIGH(set) ((set).surface >> 32)",
    ],
)
def test_other_places_are_read_too(code):
    assert [f.line for f in translate_text(LEAD + code).findings] == [7]


@pytest.mark.parametrize(
    "body",
    [
        "Texture other = 0, third{}; other = t; set->all[1] = make();",
        "if (t != 0 && t == set->all[0] && !set->surface) takes_texture(t);",
        "n = (unsigned long long)t + 1; t = (Texture)n; n = reinterpret_cast<size_t>(t);",
        "auto copy = t; takes_texture(copy); takes_texture(0); set->count += 1;",
        "Texture *all = set->all + 1; *all = t; all++;",
        "float x = tex2D<float>(t, 0, 0) * 2; auto y = tex2D<float>(t, 1, 1); x = y + 1;",
        "std::vector<Texture> many; n = many.size() + 1; t = n ? many[0] : t;",
        "std::map<Texture, int> uses; uses[t] += 1; auto bits = (size_t)t; n = bits + 1;",
        "{ int t = 2; n = t + 1; }",
        "cudaCreateTextureObject(&t, nullptr, nullptr, nullptr); n = sizeof(Texture) * 2;",
    ],
)
def test_a_handle_that_is_only_kept_and_passed_is_not(body):
    assert reported(body) == []


def test_device_pointers_serve_c_across_files(tmp_path, rocm):
    files = {
        "pool.h": "#include <cuda.h>\nCUdeviceptr take(CUdeviceptr *pool, size_t bytes);\n",
        "pool.c": """#include "pool.h"
CUresult (*release)(CUdeviceptr) = cuMemFree;
CUdeviceptr take(CUdeviceptr *pool, size_t bytes) {
  CUDA_MEMCPY2D copy = {.srcDevice = *pool + 4};
  if (!*pool) cuMemAlloc(pool, 1024);
  copy.dstDevice = *pool;
  copy.dstDevice += bytes;
  cuMemsetD8(copy.dstDevice - 4, 0, 4);
  return (*pool += bytes) & ~15ull;
}
""",
    }
    assert not translate_tree(write_tree(tmp_path / "in", files), tmp_path / "out").findings
    flags = ["-x", "c", "-fsyntax-only", "-D__HIP_PLATFORM_AMD__", "-Werror=int-conversion"]
    assert rocm.run(rocm.clang, *flags, tmp_path / "out/pool.c").returncode == 0


def test_a_projects_own_port_keeps_compiling(tmp_path, rocm):
    files = {
        "port.h": """#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
typedef hipDeviceptr_t gpuDeviceptr;
#define gpuFree hipFree
#else
#include <cuda.h>
typedef CUdeviceptr gpuDeviceptr;
#define gpuFree cuMemFree
#endif
""",
        "renames.h": """#include <hip/hip_runtime.h>
#define CUdeviceptr hipDeviceptr_t
#define cudaMalloc hipMalloc
#define cudaFree hipFree
#define cudaMemset hipMemset
""",
        "mixed.cu": """#include "port.h"
void f(gpuDeviceptr own, CUdeviceptr shared) {
  cuMemAlloc(&own, 8);
  cuMemcpyDtoD(own, shared + 4, 4);
  gpuFree(own);
  gpuFree(shared);
}
""",
        "ported.cu": """#ifdef __HIP_PLATFORM_AMD__
#include "renames.h"
#endif
void g(CUdeviceptr p) { cuMemAlloc(&p, 8); cudaFree(p); }
""",
    }
    translate_tree(write_tree(tmp_path / "in", files), tmp_path / "out")
    translate_tree(tmp_path / "out", tmp_path / "again")
    assert read_tree(tmp_path / "again") == read_tree(tmp_path / "out")
    write_tree(tmp_path / "out", {"both.cpp": '#include "mixed.cpp"\n#include "ported.cpp"\n'})
    assert rocm.syntax_check(tmp_path / "out/both.cpp", "--cuda-host-only").returncode == 0


def test_device_pointers_build_on_nvidia(tmp_path, hip_on_nvidia):
    files = {"in.cu": (ROOT / "fixtures/translate/device_pointers.cu").read_text()}
    translate_tree(write_tree(tmp_path / "in", files), tmp_path / "out")
    assert ".target" in hip_on_nvidia.ptx(tmp_path / "out/in.cpp")


def test_a_struct_that_is_filled_by_position_is_reported():
    code = "void f(CUdeviceptr p) {\n  CUDA_MEMSET_NODE_PARAMS fill = {p, 0, 7, 4, 16, 1};\n}\n"
    assert [(f.line, f.severity) for f in translate_text(code).findings] == [(2, "error")]
