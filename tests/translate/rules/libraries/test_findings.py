"""What the library rules write, report and leave alone."""

import pytest

from hipify_py import translate_text, translate_tree

BLAS = "#include <cublas_v2.h>\n"
CUB = "#include <cub/cub.cuh>\n"
ATOMIC = "#include <cuda/atomic>\n"
CUTLASS = "#include <cutlass/gemm/device/gemm.h>\nusing L = cutlass::layout::RowMajor;\n"
GEMM = "cutlass::gemm::device::Gemm"
TUNED = f"{GEMM}<float, L, float, L, float, L, float, Op, Arch, Block, Warp, Mma"


def gemm_ex(a, b, c, compute):
    return (
        f"void f() {{ cublasGemmEx(h, s, t, m, n, k, x, A, {a}, 1, B, {b}, 1, y, C, {c}, 1, "
        f"{compute}, algo); }}"
    )


def findings(text, path="input.cu"):
    return translate_text(text, path=path).findings


@pytest.mark.parametrize(
    ("head", "cuda", "hip"),
    [
        (BLAS, "cublasSgemm(h, a)", "hipblasSgemm(h, a)"),
        (BLAS, "cublasZgemm3m(h, a)", "hipblasZgemm(h, a)"),
        ("", "cublasSgemm('n', a)", "hipify::legacy_blas(hipblasSgemm)('n', a)"),
        ("#include <cublas.h>\n" + BLAS, "cublasSdot(h, n)", "hipblasSdot(h, n)"),
        ("#include <cublas.h>\n", "cublasSdot_v2(h, n)", "hipblasSdot(h, n)"),
        (CUB, "::cub::DeviceScan::InclusiveSum(a)", "::hipcub::DeviceScan::InclusiveSum(a)"),
        (CUB + "namespace cub { struct Mine {}; }", "cub::Mine()", "hipcub::Mine()"),
        (CUB + "using namespace cub; namespace detail {}", "detail::f()", "detail::f()"),
        (CUB + "namespace c = cub;", "c::Sum()", "c::Sum()"),
        ("using namespace thrust;", "cuda::par.on(s)", "thrust::hip::par.on(s)"),
        ("namespace t = thrust;", "t::cuda::par", "thrust::hip::par"),
        ("namespace t = thrust::cuda;", "t::par", "t::par"),
        ("namespace s = cuda::std;", "s::is_void_v<T>", "s::is_void_v<T>"),
        ("namespace s = cuda::std;", "s::array<T, 2>()", "hipify::device_std::array<T, 2>()"),
        (ATOMIC + "using namespace cuda;", "atomic_ref<T>(x)", "hipify::atomic_ref<T>(x)"),
        ("using namespace cuda::std;", "min(a, b.array)", "min(a, b.array)"),
        ("using namespace cuda::std; int array;", "array < 2", "array < 2"),
        ("namespace cuda { int sync(); }", "cuda::std::size_t()", "std::size_t()"),
        (CUTLASS + "using namespace cutlass;", "gemm::GemmCoord()", "gemm::GemmCoord()"),
    ],
)
def test_rewrites(head, cuda, hip):
    result = translate_text(f"{head}\nauto f() {{ return {cuda}; }}\n")
    assert f"return {hip};" in result.text
    assert result.findings == ()
    assert translate_text(result.text).text == result.text


@pytest.mark.parametrize(
    "text",
    [
        "int f(int cub, bool cuda) { int cute = cuda ? cub : 0; return cute; }",
        "namespace cub { struct Sum {}; }\ncub::Sum s;\nusing namespace cub;",
        "namespace cuda { struct barrier {}; int atomic; }\ncuda::barrier b; int n = cuda::atomic;",
        "namespace app::cuda { void copy(); }\nnamespace app { void f() { cuda::copy(); } }",
        "struct cute { static int n; };\nint cute::n = 1;",
        "template <class cub> int f() { return cub::Max; }",
        "namespace cuda = my::gpu;\ncuda::pipeline p;",
        "using namespace cv;\ncuda::GpuMat m; cv::cuda::Stream s; at::cuda::cub::Sum t;",
        "namespace cuda { namespace gpu {} }\nusing namespace cuda;\nnamespace g = cuda::gpu;",
        "void f() { thrust::sort(a, b); thrust::system::cpp::tag t; }",
        "int cublasStatus = 0;",
    ],
)
def test_the_users_own_names_stay(text):
    result = translate_text(text, path="input.cpp")
    assert (result.text, result.findings) == (text, ())


def test_a_users_namespace_stands_beside_the_librarys():
    own = "namespace cuda { void wait(); }\nvoid f() { cuda::wait(); cuda::atomic<int> n; }"
    result = translate_text(ATOMIC + own)
    assert result.text.endswith(own.replace("cuda::atomic", "hipify::atomic"))
    assert result.findings == ()


def test_aliases_and_namespaces_of_a_header_count(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/own.h").write_text("namespace s = cuda::std;\nnamespace cub { int Sum; }\n")
    (tmp_path / "in/a.cu").write_text('#include "own.h"\ns::pair<int, int> p = {cub::Sum, 0};\n')
    assert translate_tree(tmp_path / "in", tmp_path / "out").findings == ()
    assert "device_std::pair<int, int> p = {cub::Sum, 0};" in (tmp_path / "out/a.cpp").read_text()


@pytest.mark.parametrize(
    ("text", "severity", "words"),
    [
        (gemm_ex("CUDA_R_8I", "CUDA_R_8I", "CUDA_R_32F", "CUBLAS_COMPUTE_32F"), "error", "refuses"),
        (gemm_ex("CUDA_R_16F", "CUDA_R_32F", "c", "how"), "error", "refuses"),
        ("#define T CUDA_C_8I\n" + gemm_ex("T", "T", "c", "how"), "error", "CUDA_C_8I"),
        (gemm_ex("CUDA_R_32F", "b", "c", "CUBLAS_COMPUTE_16F"), "warning", "float alpha"),
        (gemm_ex("a", "b", "c", "CUDA_R_16F"), "note", "float alpha"),
        ("auto op = (cublasOperation_t)flag;", "warning", "numbers its members differently"),
        (
            "auto op = static_cast<cublasFillMode_t>(1);",
            "warning",
            "numbers its members differently",
        ),
        ("int f(cublasOperation_t op) { int n = op ? 1 : 2; return n; }", "warning", "truth"),
        ("void f(cublasSideMode_t side) { if (!side) g(); }", "warning", "truth"),
        ("auto lt = (cublasLtHandle_t)blas;", "warning", "hipblasLtCreate"),
        ("int n = cublasLtMatrixLayoutCreate(&a, CUDA_R_8F_E4M3, m, n, m);", "warning", "FNUZ"),
        ("auto order = CUBLASLT_ORDER_ROW;", "warning", "column-major"),
        ("auto last = CUBLASLT_EPILOGUE_RELU_AUX;", "error", "one bit"),
        ("int n = cublasLtMatmulDescCreate(&d, c, CUDA_R_16F);", "error", "scale types"),
        ("#include <cublas.h>\nauto f = cublasSgemm;", "error", "with a handle"),
        ("int e = cub::DeviceReduce::ArgMax(w, b, in, v, i, n, s);", "error", "KeyValuePair"),
        ("cub::NewInSomeRelease x;", "error", "rocPRIM"),
        (CUB + "namespace c = cub;\nint n = c::DeviceReduce::Newer(a);", "error", "Newer"),
        (CUB + "using namespace cub;\nint n = DeviceMerge::MergeKeys(a);", "error", "merge"),
        ("cuda::binary_semaphore<cuda::thread_scope_block> s;", "error", "in step"),
        ("#include <cuda/annotated_ptr>", "error", "plain pointer"),
        (ATOMIC + "cuda::newer x;", "error", "no libcu++"),
        ("cuda::std::variant<int> x;", "error", "no libcu++"),
        ("namespace cuda::std { struct X {}; }", "error", "adds to namespace"),
        ("cuda::std::span<int> x;", "warning", "c++20"),
        (
            "int f(thrust::tuple<int> t) { return cuda::std::get<0>(t); }",
            "warning",
            "thrust::get",
        ),
        ("int n = thrust::cuda::errc::success;", "error", "rocThrust"),
        ("thrust::tabulate_output_iterator<F> x;", "error", "thrust::transform"),
        (CUTLASS + f"{TUNED}> gemm;", "note", "ignored"),
        (CUTLASS + f"struct Mine {{}};\n{TUNED}, Mine> gemm;", "error", "DeviceGemmMultipleD"),
        (CUTLASS + f"{TUNED}, E, S, 2, 1, 1, false, M, true> gemm;", "error", "gathers"),
        (CUTLASS + f"using T = int8_t;\n{GEMM}<T, L, T, L, T, L, int> gemm;", "error", "types"),
        (CUTLASS + f"using G = {GEMM}<T, L, T, L, T, L>;\nG::GemmKernel k;", "error", "Gridwise"),
        (CUTLASS + "cutlass::epilogue::thread::LinearCombinationRelu<T> e;", "error", "MultipleD"),
        (CUTLASS + "cutlass::layout::TensorNHWC x;", "error", "Composable Kernel"),
        (CUTLASS + "namespace cutlass { struct X {}; }", "error", "adds to namespace"),
        ("cute::Layout<cute::Shape<cute::_4>, cute::Stride<cute::_1>> x;", "error", "ck_tile"),
        ("using namespace cute;", "error", "ck_tile"),
        (
            "cutlass::gemm::warp::Mma<cutlass::arch::Mma<T>, cutlass::layout::Tiled> x;",
            "error",
            "XdlopsGemm",
        ),
    ],
)
def test_one_finding_on_the_last_line(text, severity, words):
    (finding,) = findings(text)
    assert (finding.line, finding.severity) == (text.count("\n") + 1, severity)
    assert words in finding.message


@pytest.mark.parametrize(
    "text",
    [
        gemm_ex("CUDA_R_16F", "CUDA_R_16F", "CUDA_R_32F", "CUDA_R_32F"),
        gemm_ex("CUDA_R_16F", "b", "c", "CUBLAS_COMPUTE_16F"),
        gemm_ex("CUDA_C_32F", "CUDA_C_32F", "CUDA_C_32F", "CUBLAS_COMPUTE_32F_FAST_TF32"),
        gemm_ex("a", "b", "c", "how"),
        "int f(cublasOperation_t op) { return CUBLAS_OP_N == op ? 1 : sizeof(cublasOperation_t); }",
        "int f(cublasOperation_t op) { return g(op == CUBLAS_OP_N ? 1 : 2, op != other); }",
        "void g(cublasLtHandle_t) noexcept; cublasOperation_t (*pick)(bool);",
        CUTLASS + f"{GEMM}<cutlass::half_t, L, cutlass::half_t, L, float, L> gemm;",
    ],
)
def test_no_finding(text):
    assert findings(text) == ()


def test_an_adapter_in_a_c_file_is_reported():
    (finding,) = findings("int f(void) { return cublasSgemmEx(h, a); }", "a.c")
    assert (finding.severity, "as C++" in finding.message) == ("error", True)


def test_plain_calls_need_no_support_header():
    result = translate_text(BLAS + "void f() { cublasSetMathMode(h, CUBLAS_DEFAULT_MATH); }")
    assert result.support_files == {}


def test_cublaslt_brings_the_rest_of_cublas():
    text = "#include <cublasLt.h>\ncublasStatus_t status;\n"
    assert "hipblas/hipblas.h" not in translate_text(text).text
    assert "#include <hipblas/hipblas.h>" in translate_text(text + "cublasHandle_t h;\n").text


def test_cublas_brings_the_half_type():
    assert "#include <hip/hip_fp16.h>" in translate_text(BLAS + "half one;\n").text
    assert "fp16" not in translate_text("int half;\n").text
