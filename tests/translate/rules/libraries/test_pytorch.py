"""PyTorch's names, an extension's own branches for ROCm, and the hipify that runs after ours."""

import pytest

from hipify_py import Options, translate_text, translate_tree
from hipify_py.support import FIRST_LINE
from tests.commandline import hipify

TORCH = "#include <torch/extension.h>\n"
REDUCE = "#include <ATen/native/cuda/block_reduce.cuh>\n"
SETUP = 'from torch.utils.cpp_extension import CUDAExtension\nCUDAExtension("e", ["a.cu"])\n'


def kernel(body):
    return f"__global__ void k(float* p) {{ {body}; }}\n"


def translated(folder, files):
    """The text of `a.cu` in an extension of these files, and the findings."""
    for name, text in {"setup.py": SETUP, "bindings.cpp": TORCH, **files}.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text)
    result = translate_tree(folder / "in", folder / "out")
    return result.outputs[folder / "in/a.cu"].read_text(), result.findings


@pytest.mark.parametrize(
    ("head", "before", "after"),
    [
        ("", "p[0] = C10_WARP_SIZE", "= HIPIFY_WARP_SIZE"),
        ("#if C10_WARP_SIZE == 32\n#endif\n", "", "#if HIPIFY_WARP_SIZE == 32"),
        ("#define SWAP(x) WARP_SHFL_XOR(x, 1)\n", "", "hipify::aten::warp_shfl_xor(x, 1)"),
        ("int n() { return ::at::cuda::warp_size(); }\n", "", "::hipify::aten::warp_size()"),
        ("namespace at { int n = cuda::warp_size(); }\n", "", "= hipify::aten::warp_size()"),
        ("", "at::native::cuda_utils::WarpReduceSum(1)", " hipify::aten::WarpReduceSum(1)"),
        ("using namespace at::native;\n", "cuda_utils::WarpReduceMax(1)", " hipify::aten::WarpR"),
        ("namespace u = at::native::cuda_utils;\n", "u::WarpReduceSum(1)", " hipify::aten::WarpR"),
        ("using namespace at::native::cuda_utils;\n", "BlockReduceSum(1.f, p)", "aten::BlockR"),
        ("using at::native::cuda_utils::WarpReduceSum;\n", "", "using hipify::aten::WarpReduceSum"),
    ],
)
def test_warp_helpers_get_32_lanes(head, before, after):
    text = REDUCE + head + kernel(before)
    output = translate_text(text).text
    assert after in output
    assert translate_text(output).text == output
    assert "hipify" not in translate_text(text, options=Options(warp="native")).text.lower()


@pytest.mark.parametrize(
    "text",
    [
        kernel("p[0] = WARP_SHFL(p[0], 1)"),  # Some other library's.
        TORCH + "#define WARP_SHFL(x, lane) x\n" + kernel("p[0] = WARP_SHFL(p[0], 1)"),
        TORCH + "__device__ int WarpReduceSum(int);\n" + kernel("WarpReduceSum(1)"),
        REDUCE + "using namespace at::native::cuda_utils;\n" + kernel("other::BlockReduce(1)"),
        TORCH + "int n = mine::warp_size() + device.warp_size();\n",
        TORCH + "int f() { at::cuda::CUDAGuard g(0); return c10::cuda::current_device(); }\n",
        TORCH + "using namespace at;\nauto s = cuda::getCurrentCUDAStream();\n",
    ],
)
def test_other_names_stay(text):
    result = translate_text(text)
    assert "hipify" not in result.text
    assert not result.findings


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("#include <ATen/cuda/ScanUtils.cuh>\n", 1),
        (REDUCE + "__device__ S WARP_SHFL(S s, int lane);\n", 2),
        (
            TORCH + "#ifdef USE_ROCM\n#define W C10_WARP_SIZE\n#endif\nint n = C10_WARP_SIZE;\n",
            5,
        ),
        (
            TORCH + "#ifdef USE_ROCM\n#define WARP 64\n#endif\n" + kernel("WARP_SHFL(1, WARP - 1)"),
            5,
        ),
        (
            TORCH
            + "#if USE_ROCM\n#define N HIPCUB_WARP_THREADS\n#endif\n"
            + kernel("__syncwarp()"),
            5,
        ),
    ],
)
def test_two_widths_are_reported(text, line):
    findings = translate_text(text).findings
    assert [(f.code, f.line) for f in findings if f.severity != "note"] == [("warp-size", line)]


def test_two_widths_are_reported_across_files(tmp_path):
    _, findings = translated(
        tmp_path,
        {
            "a.cu": '#ifdef USE_ROCM\n#define WARP_SIZE 64\n#endif\n#include "sum.cuh"\n',
            "sum.cuh": kernel("__shfl_xor_sync(~0u, *p, WARP_SIZE / 2)"),
        },
    )
    [found] = (f for f in findings if f.code == "warp-size")
    assert (found.path.endswith("a.cu"), found.line) == (True, 2)
    assert "sum.cuh:1" in found.message


ROCM_BRANCH = """
#ifdef USE_ROCM
#include <ATen/cuda/Exceptions.h>
void f(cudaStream_t s) { AT_CUDA_CHECK(cudaStreamSynchronize(s)); }
__device__ int g(int x) { return __shfl(x, 0, 64); }
#else
void f(cudaStream_t s) {}
#endif
"""


def test_cuda_in_an_extensions_branch_for_rocm_is_renamed():
    result = translate_text(TORCH + ROCM_BRANCH)
    assert (
        "<ATen/hip/Exceptions.h>\nvoid f(hipStream_t s) { AT_CUDA_CHECK(hipStreamS" in result.text
    )
    assert "return __shfl(x, 0, 64)" in result.text
    assert "#else\nvoid f(cudaStream_t s)" in result.text
    assert all(finding.severity == "note" for finding in result.findings)


def test_elsewhere_such_a_branch_is_kept_and_reported():
    result = translate_text(ROCM_BRANCH.replace("#include <ATen/cuda/Exceptions.h>", ""))
    assert "cudaStreamSynchronize" in result.text
    assert "cuda-in-hip-branch" in [finding.code for finding in result.findings]


def test_an_overload_that_the_branch_for_rocm_calls_stays():
    overload = (
        "__device__ at::Half __shfl_up(at::Half x, unsigned d) { return __shfl_up(x.x, d); }\n"
    )
    branch = "#ifdef USE_ROCM\n#define UP(x, d) __shfl_up(x, d)\n#endif\n"
    assert overload in translate_text(TORCH + overload + branch).text
    assert overload not in translate_text(TORCH + overload).text


@pytest.mark.parametrize(
    ("body", "header"),
    [
        ("template <class T> __device__ T f(T* p) { return __ldg(p); }\nc10::Half h;", "ldg"),
        ("__device__ c10::BFloat16 f(float x) { return __float2bfloat16(x); }", "bfloat16"),
        ("__device__ float f(float* p) { return __ldg(p); }", None),
        ("__device__ c10::BFloat16 f(float x) { return x; }", None),
    ],
)
def test_support_for_halves_goes_ahead_of_pytorch(body, header):
    result = translate_text(f"{TORCH}{body}\n")
    assert any("Before ROCm 7.2" in f.message for f in result.findings) == (header == "bfloat16")
    ahead, _, behind = result.text.partition(TORCH)
    assert (f"torch_{header}.h" in ahead) if header else ("torch_" not in ahead + behind)


MIXED = """#include <cuda_bf16.h>
#include <c10/util/BFloat16.h>
template <class T> __device__ c10::BFloat16 same(T x) {
  static_assert(std::is_same_v<T, c10::BFloat16>);
  return x;
}
__device__ c10::BFloat16 f(c10::BFloat16 a, __nv_bfloat16 b) {
  return same(a + b) + same(b - a) + same(a * b) + same(b / a) + same(a + a);
}
__device__ __nv_bfloat16 g(__nv_bfloat16 b) { return b + b; }
"""


def test_arithmetic_on_both_bfloat16_types_gives_pytorchs(pytorch, rocm7, tmp_path):
    translated(tmp_path, {"a.cu": MIXED})
    flags = [*pytorch.rocm_flags, "-w", "--cuda-device-only"]
    rocm7.syntax_check(tmp_path / "out/a.cu", *flags, archs=["gfx942"])


@pytest.mark.slow
def test_nvcc_gives_that_type_too(pytorch, nvcc, tmp_path):
    (tmp_path / "a.cu").write_text(MIXED)
    assert ".version" in nvcc.ptx(tmp_path / "a.cu", *pytorch.cuda_flags, "-w")


BY_COMPILER = "#if defined(__CUDACC__)\n#error NVIDIA\n#elif defined(__HIP__)\n#endif\n"


@pytest.mark.parametrize(
    ("name", "header", "is_harmed"),
    [
        ("b.h", BY_COMPILER, True),
        ("cuda/b.inl", "", True),
        ("b.h", "#if defined(__CUDACC__) || defined(__HIPCC__)\n#endif\n", False),
        ("b.h", "#if defined(__CUDACC__) && !defined(USE_ROCM)\n#error NVIDIA\n#endif\n", False),
    ],
)
def test_pytorchs_hipify_is_turned_off_where_it_does_harm(name, header, is_harmed, tmp_path):
    files = {"a.cu": f'#include "{name}"\n{kernel("__syncwarp()")}', name: header}
    text, findings = translated(tmp_path, files)
    assert text.startswith(FIRST_LINE) == is_harmed
    assert ("pytorch-hipify" in [finding.code for finding in findings]) == is_harmed
    assert translated(tmp_path / "again", {**files, "a.cu": text})[0] == text


def test_outside_an_extension_nothing_is_fended_off(tmp_path):
    text = '#include "b.h"\nlong n = std::max(1L, 2L);\n'
    files = {"a.cu": text, "b.h": BY_COMPILER, "bindings.cpp": "", "setup.py": ""}
    assert translated(tmp_path, files)[0].endswith(text)
    assert not translated(tmp_path / "again", files)[0].startswith(FIRST_LINE)


def test_the_standard_extremes_survive_pytorchs_hipify(pytorch, tmp_path):
    text, _ = translated(tmp_path, {"a.cu": "long n = std::max(1L << 40, ::std::min({1L, 2L}));\n"})
    [hipified] = pytorch.hipify(tmp_path / "out", [tmp_path / "out/a.cu"])
    assert "(std::max)(1L << 40, (::std::min)({1L, 2L}))" in hipified.read_text()
    assert translated(tmp_path / "again", {"a.cu": text})[0] == text


def test_a_mirror_that_keeps_pytorchs_names_is_in_step(tmp_path):
    body = "p[C10_WARP_SIZE] = at::native::cuda_utils::WarpReduceSum(WARP_SHFL(*p, 1))"
    host = "void go(float* p) { k<<<std::max(1, 2), at::cuda::warp_size()>>>(p); }\n"
    for name in ("a_kernels.cu", "a_kernels.cpp"):
        (tmp_path / name).write_text(REDUCE + kernel(body) + host)
    assert hipify("check", ".", cwd=tmp_path).returncode == 0
    (tmp_path / "a_kernels.cpp").write_text(REDUCE + kernel(body.replace("1", "2")) + host)
    assert hipify("check", ".", cwd=tmp_path).returncode == 1


@pytest.mark.slow
def test_an_overload_may_take_the_wide_mask_of_the_branch_for_rocm(rocm, tmp_path):
    text = """
#include <cuda_fp16.h>
#ifdef USE_ROCM
using Mask = unsigned long long;
#else
using Mask = unsigned;
#endif
struct Half { __half x; __device__ Half(__half x) : x(x) {} };
__device__ Half __shfl_up_sync(Mask m, Half h, unsigned d) { return __shfl_up_sync(m, h.x, d); }
__device__ Half f(Half h) { return __shfl_up_sync(Mask(-1), h, 1u); }
"""
    translated(tmp_path, {"a.cu": text})
    rocm.syntax_check(tmp_path / "out/a.cu", "-DUSE_ROCM", "--cuda-device-only")
