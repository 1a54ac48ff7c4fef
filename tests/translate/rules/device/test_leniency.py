"""What nvcc accepts, and clang for HIP rejects or reads in another way."""

import pytest

from hipify_py import translate_text


def in_kernel(code):
    return f"__global__ void k(float *f, int n, size_t z, float4 v) {{\n{code}\n}}\n"


def test_the_program_is_valid_cuda(originals, nvcc):
    assert ".entry" in nvcc.ptx(originals / "leniency.cu", "-std=c++17")


def test_the_program_computes_what_cuda_defines(translated, wavefront):
    assert wavefront.run(translated / "leniency.cpp") == "60 7 0 0 0 0 2 "


@pytest.mark.parametrize(
    "code",
    [
        'register int x asm("v0");',
        "#define register",
        "#pragma unroll 4\nfor (;;) {}",
        "#pragma unroll\n#ifdef A\nwhile (n) {}\n#endif",
        "#pragma unroll\nfor_each_lane(i) {}",
        "#pragma unroll\nEACH_LANE {}",
        "float4 a{v}, b = {}; float2 c = {1, 2}; float4 d[2] = {v, v}; float4 e{d[n]};",
        "#define XY 1, 2\nfloat3 a = {XY, 3};",
        "auto g = [=]() -> float4 { return v; };",
        "dim3 a{1, 2}, b = {blockDim.x, unsigned(n)}; int c[3] = {n}; box.v = {1};",
        "extern __shared__ float tile[][4];",
        "n = min(n, 4) + max(n / 2, 1); f[0] = max(f[1], 0.f); z = min(z, z + 1);",
        "n = std::min(n, z) + box.max(n, z);",
        "atomicAdd(f + n, 1.f); atomicAdd(&f[n], v.x); atomicCAS((int *)f, 0, 1);",
        "n += __popc(n);",
    ],
)
def test_what_hip_reads_alike_is_left_alone(code):
    result = translate_text(in_kernel(code))
    assert result.text == f"#include <hip/hip_runtime.h>\n\n{in_kernel(code)}"
    assert not result.findings


@pytest.mark.parametrize(
    ("code", "header"),
    [
        (in_kernel("z = min(z, n);"), "min_max.h"),
        (in_kernel("f[0] = max(f[0], 0.5);"), "min_max.h"),
        (in_kernel("n = min(threadIdx.x, n);"), "min_max.h"),
        (in_kernel("") + "float host(float a, float b) { return min(a, b); }", "min_max.h"),
        (in_kernel("f[0] = __popc(n) - 16;"), "intrinsics.h"),
        (in_kernel("atomicAdd((float4 *)f, v);"), "atomics.h"),
        ("__global__ void k(unsigned short *p) { atomicCAS(p, 0, 1); }", "atomics.h"),
        ("typedef __half T; __global__ void k(T *p) { atomicAdd(&p[1], *p); }", "half_atomics.h"),
        (
            "template <class T> __global__ void k(T *p) { atomicAdd(p, *p); }\n"
            "template __global__ void k(half *);",
            "half_atomics.h",
        ),
        ("__global__ void k(nv_bfloat16 *p) { *p = __ldg(p + 1); }", "half_math.h"),
        ("__device__ bool f(half2 a, half2 b) { return a <= b; }", "half_compare.h"),
        ("#include <cuda_bf16.h>\n__device__ half h;", "hip_fp16.h"),
    ],
)
def test_overloads_that_hip_lacks_bring_their_header(code, header):
    assert f"/{header}" in translate_text(code).text


@pytest.mark.parametrize(
    ("code", "severities"),
    [
        ("__global__ void __launch_bounds__(256) k() {}", []),
        ("__global__ void __launch_bounds__(256, 1) k() {}", []),
        ("__global__ void __launch_bounds__(128, 12) k() {}", ["warning"]),
        ("__global__ void __launch_bounds__(128, 2, 4) k() {}", ["error"]),
        (in_kernel("extern __shared__ float tile[4];"), ["error"]),
    ],
)
def test_what_cannot_be_rewritten_is_reported(code, severities):
    assert [finding.severity for finding in translate_text(code).findings] == severities
