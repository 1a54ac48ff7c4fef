"""Each limit has a finding where the code shows it, and none beside it."""

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import write_tree

CUDNN, ARRAY, ATOMIC = (f"#include <{h}>\n" for h in ("cudnn.h", "cuda/std/array", "cuda/atomic"))
LIMITS = "#include <cuda/std/limits>\n"
PTX = '__device__ void f(float x, float *p) { asm volatile("%s" : "+f"(x) : "l"(p)); }'
# The code with a gap, what fills it with a finding and without, and words of that finding.
CASES = [
    ("__device__ float f(float x) { return %s(x); }", "__expf", "expf", "of __expf give"),
    ("__device__ half f(half x, half hexp2) { return %s; }", "hexp(x)", "hexp2", "last bits"),
    ("__device__ half2 f(half2 x) { return %s(x); }", "h2rsqrt", "h2floor", "last bits"),
    ("#include <cublas.h>\nvoid f() { %s(); }", "cublasInit", "cublasShutdown", "allows atomics"),
    (PTX % "sqrt.%s.f32 %%0, %%0;", "approx", "rn", "PTX is approximate"),
    (PTX % "red.global.add.%s [%%1], %%0;", "f32", "u32", "subnormal numbers"),
    (PTX % "atom.global.%s %%0, [%%1], %%0;", "add.f32", "exch.b32", "subnormal numbers"),
    (
        "#include <cublas_v2.h>\nvoid f(cublasHandle_t h) { cublasCreate(&h); %s; }",
        "",
        "cublasSetAtomicsMode(h, CUBLAS_ATOMICS_NOT_ALLOWED)",
        "allows atomics",
    ),
    (
        CUDNN + "int a = CUDNN_BATCHNORM_PER_ACTIVATION, b = CUDNN_TENSOR_%s;",
        "NHWC",
        "NCHW",
        "refuses NHWC",
    ),
    (
        CUDNN + "auto a = cudnnReduceTensor, b = cudnnSetTensor%sDescriptor;",
        "Nd",
        "4d",
        "six dimensions",
    ),
    (
        CUDNN + "int a = CUDNN_REDUCE_TENSOR_FLATTENED_INDICES, b = CUDNN_DATA_%s;",
        "DOUBLE",
        "FLOAT",
        "asks for indices",
    ),
    (
        CUDNN + "auto a = cudnnBatchNormalizationBackwardEx;\n"
        "int b = CUDNN_BATCHNORM_OPS_BN_ACTIVATION, c = CUDNN_ACTIVATION_%s;",
        "TANH",
        "RELU",
        "but ReLU",
    ),
    (CUDNN + "auto a = cudnnAddTensor; int b = CUDNN_DATA_%s;", "HALF", "FLOAT", "to half"),
    (
        "#ifdef __HIPCC__\ntypedef %s op;\n#else\ntypedef cudnnOpTensorDescriptor_t op;\n#endif",
        "miopenTensorOp_t",
        "hipify::dnn::op_tensor_descriptor_t",
        "take a descriptor",
    ),
    (ARRAY + "int f(cuda::std::array<int, 2> a) { return *a.%s(); }", "rbegin", "begin", "reverse"),
    ("%svoid f() { try { g(); } catch (std::out_of_range &) {} }", ARRAY, "", "traps"),
    (ATOMIC + "cuda::atomic<%s> *a;", "unsigned __int128", "unsigned long", "at most 8 bytes"),
    (ATOMIC + "struct P { long a, b; };\ncuda::atomic<%s> *a;", "P", "P *", "more than 8 bytes"),
    (
        LIMITS + "constexpr auto a = cuda::std::numeric_limits<%s>::max();",
        "__half",
        "float",
        "no constants",
    ),
    ("__global__ void k(%s *a, double b) { *a = b; }", "__nv_bfloat16", "float", "twice"),
    ("void f(__nv_bfloat16 a[], %s *b) { a[0] = b[1] * 2; }", "double", "float", "twice"),
    ("void f(double b) { __nv_bfloat16 a = %s; }", "b", "(__nv_bfloat16)b", "twice"),
    ("#define TO(x) ((%s)(x))\n__nv_bfloat16 f(double b);", "__nv_bfloat16", "int", "twice"),
    ("__global__ void k(float *p) { if (%s > 0) *p = 1; }", "p", "*p", "is a pointer"),
    (
        "__device__ int f(int *n);\n__device__ bool g(int %sn) { return n >= 0; }",
        "*",
        "",
        "is a pointer",
    ),
    ("__device__ %s f(int a) { if (a) return; }", "int", "void", "must return a value"),
    (
        "__device__ void *f(int a) { %s{ return; }; return 0; }",
        "if (a) ",
        "[] ",
        "must return a value",
    ),
]


@pytest.mark.parametrize(("code", "limited", "fine", "words"), CASES)
def test_a_limit_is_reported(code, limited, fine, words):
    for filling, count in ((limited, 1), (fine, 0)):
        findings = translate_text(code % filling + "\n").findings
        assert sum(words in finding.message for finding in findings) == count


def test_a_shared_variable_of_cutlasss_widest_integer_is_an_error(tmp_path):
    text = "__global__ void k() {\n  __shared__ cute::uint128_t a[4];\n"
    text += "  __shared__ cute::uint128_t *b;\n}\n"
    tree = write_tree(tmp_path / "in", {"a.cu": text, "include/cutlass/cutlass.h": ""})
    findings = translate_tree(tree, tmp_path / "out", jobs=1).findings
    assert [f.line for f in findings if "skips the constructor" in f.message] == [2]


def test_a_lambda_behind_a_macro_may_return_nothing():
    assert not translate_text("int main() { each(ON_GPU(int i) { return; }); }\n").findings


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES[-4:])
def test_nvcc_takes_each_slip_and_clang_does_not(nvcc, rocm, tmp_path, case):
    source = tmp_path / "a.cu"
    source.write_text(case[0] % case[1] + "\n")
    nvcc.run("-c", source, "-o", tmp_path / "a.o")
    source.write_text(translate_text(source.read_text()).text)
    assert rocm.syntax_check(source, check=False).returncode
