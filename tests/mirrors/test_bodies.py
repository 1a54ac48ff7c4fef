import pytest

from hipify_py.mirrors.matching import match_functions
from hipify_py.source.text import Source
from tests.mirrors.project import MIRROR, SOURCE

SAME = [
    ("k<<<g, b>>>(x);", "hipLaunchKernelGGL(k, dim3(g), dim3(b, 1, 1), 0, nullptr, x);"),
    ("k<A, B><<<g, b, 0, s>>>();", "hipLaunchKernelGGL((k<A, B>), g, b, 0, s);"),
    ("k<A<B>><<<dim3(g, 2), b>>>(x);", "k<A<B> > << < dim3(g, 2), b, 0 >> > (x);"),
    ("cudaFree(p);", "HIP_CHECK(hipFree(p));"),
    ("CUDA_CHECK(cudaFree(p));", "HIP_CHECK(hipFree(p));"),
    ("if (p) cudaFree(p);", "if (p) { (void)hipFree(p); }"),
    ("get_stream(&s);", "checkCUDA(get_stream(&s));"),
    ("float const *p = (float const *)q;", "const float *p = (const float *)q;"),
    ('puts("ab"); int a[] = {1, 2};', 'puts("a" "b");; int a[] = {1, 2,};'),
    ("if (a) if (b) x(); else y();", "if (a) { if (b) { x(); } else { y(); } }"),
    ("x = __shfl_xor_sync(~0u, x, 1);", "x = __shfl_xor(x, 1);"),
    ("x = __shfl_xor_sync(~0u, x, 1);", "x = __shfl_xor_sync(~0u, x, 1);"),
    ("cudaMallocHost(&p, n); cudaFreeHost(p);", "hipHostMalloc(&p, n); hipHostFree(p);"),
    (
        "cudaFuncGetAttributes(&a, k);",
        "hipFuncGetAttributes(&a, reinterpret_cast<const void *>(k));",
    ),
    ("cudaMemcpyToSymbol(table, p, n);", "hipMemcpyToSymbol(HIP_SYMBOL(table), p, n);"),
    (
        'puts("cudaFree"); k<<<1, 1>>>(); cudaMallocHost(&p, 1);',
        'puts("hipFree"); k<<<1, 1>>>(); hipHostMalloc(&p, 1, hipHostMallocDefault);',
    ),
    ("cublasHgemm(h, a, b);", "hipblasHgemm(h, a, b);"),
    ("cudnnActivationForward(h, d, &a, x);", "miopenActivationForward(h, d, &a, x);"),
    (
        "cudnnDropoutForward(h, d, xd, x, yd, y, r, n);",
        "miopenDropoutForward(h,d,xd,xd,x,yd,y,r,n);",
    ),
    ("cudnnSetConvolutionMathType(d, CUDNN_TENSOR_OP_MATH); go();", "go();"),
    ("go();", "\n#ifdef __HIP_PLATFORM_AMD__\ngo();\n#else\nother();\n#endif\n"),
    ("go();", "\n#if 0\nold();\n#endif\ngo(); // note\n"),
    ("\n#ifdef A\ngo();\n#endif\n", "\n#  if defined(A)\ngo();\n#endif // A\n"),
]
DIFFERENT = [
    ("k<<<g, b>>>(x);", "hipLaunchKernelGGL(k, b, g, 0, 0, x);"),
    ("k<<<g, b, 0, s>>>(x);", "hipLaunchKernelGGL(k, g, b, 0, 0, x);"),
    ("k<<<dim3(g, 2), b>>>(x);", "k<<<dim3(g), b>>>(x);"),
    ("k<<<dim3(1, g), b>>>(x);", "k<<<g, b>>>(x);"),
    ("x = a + +b;", "x = a++ + b;"),
    ('puts("a b");', 'puts("a  b");'),
    ('puts("cudaMalloc failed");', 'puts("hipFree failed");'),
    ("cudaMallocHost(&p, n);", "hipMalloc(&p, n);"),
    ("c = 'a';", "c = 'b';"),
    ("float *const p = q;", "const float *p = q;"),
    ("if (a) { x(); y(); }", "if (a) x(); y();"),
    ("if (a) { if (b) x(); } else y();", "if (a) if (b) x(); else y();"),
    ("a(); b();", "b(); a();"),
    ("load(i);", "check_bounds(load(i));"),
    ("cudaFree(p);", "assert(hipFree(p));"),
    ("x = __shfl_xor_sync(~0u, x, 1);", "x = __shfl_xor(x, 2);"),
    ("x = __shfl_xor_sync(~0u, x, 1);", "x = __shfl_down(x, 1);"),
    ("x = __shfl_xor_sync(~0u, x, 1);", "x = __shfl_xor(x, 1, 16);"),
    (
        "cudnnDropoutForward(h, d, xd, x, yd, y, r, n);",
        "miopenDropoutForward(h,d,xd,xd,y,yd,x,r,n);",
    ),
    ("\n#pragma unroll 4\nfor (;;) {}", "\n#pragma unroll 2\nfor (;;) {}"),
    ("\n#if N > 4\ngo();\n#endif\n", "\n#if N > 8\ngo();\n#endif\n"),
]


def drift(project, cuda, hip):
    findings = project.compare(f"void f() {{ {cuda} }}", f"void f() {{ {hip} }}")
    return [(f.code, f.symbol) for f in findings if f.code != "miopen-trap"]


@pytest.mark.parametrize(("cuda", "hip"), SAME)
def test_no_drift(project, cuda, hip):
    assert drift(project, cuda, hip) == []


@pytest.mark.parametrize(("cuda", "hip"), DIFFERENT)
def test_drift(project, cuda, hip):
    assert drift(project, cuda, hip) == [("body-drift", "f")]


def test_the_finding_is_at_the_line_that_differs_with_a_diff(example):
    (finding,) = example.edit(SOURCE, "factor + 0.5f", "factor - 0.5f").check()
    assert (finding.path, finding.line) == (MIRROR, example.line_of(MIRROR, "factor + 0.5f"))
    assert finding.message.splitlines()[1:] == [
        "- output[i] = range.clamp(input[i] * factor - 0.5f);",
        "+ output[i] = range.clamp(input[i] * factor + 0.5f);",
    ]


def test_initialisers_belong_to_the_body(project):
    text = "struct S {{ int n; S(int {0}) : n({0} + {1}) {{}} }};"
    assert project.compare(text.format("n", 1), text.format("size", 1)) == []
    (finding,) = project.compare(text.format("n", 1), text.format("n", 2))
    assert finding.symbol == "S::S"


def test_missing_and_extra_functions(project):
    findings = project.compare("void a() { one(); }", "__global__ void b(int *p) { *p = 2; }")
    assert [(f.code, f.path, f.symbol) for f in findings] == [
        ("function-missing", "cuda/k.cu", "a"),
        ("function-only-in-mirror", "hip/k.cpp", "b"),
    ]


def test_a_rename_is_one_finding_although_it_has_callers(example):
    example.edit(MIRROR, "float warp_sum", "float lane_total")
    (finding,) = example.edit(MIRROR, "= warp_sum", "= lane_total").check()
    assert (finding.code, finding.symbol) == ("function-renamed", "demo::scale::warp_sum")
    assert "lane_total" in finding.message


def test_specialisations_match_in_any_order():
    parts = [
        "template <> void f<int, float>() { a(); }",
        "template <> void f<float, int>() { a(); }",
        "template <> struct S<1> { void operator()() { a(); } };",
        "template <> struct S<2> { void operator()() { a(); } };",
    ]
    left, right = (Source("\n".join(p), "x") for p in (parts, parts[::-1]))
    right = Source(right.text.replace("a()", "b()"), "y")
    lines = [
        (left.position(a.name_start)[0], right.position(b.name_start)[0])
        for a, b in match_functions(left, right)
    ]
    assert lines == [(1, 4), (2, 3), (3, 2), (4, 1)]


@pytest.mark.parametrize(
    ("old", "new", "symbol"),
    [
        ("kThreads = 256", "kThreads = 128", "demo::scale::kThreads"),
        ("k < (n)", "k <= (n)", "GRID_LOOP"),
        ("float low;\n  float high;", "float high;\n  float low;", "demo::scale::Range"),
        ("struct Range", "enum Mode { A };\nstruct Range", "demo::scale::Mode"),
        ("constexpr int kThreads = 256;", "", "demo::scale::kThreads"),
        ("constexpr int kThreads = 256;", "#ifdef X\nconstexpr int kThreads = 256;\n#endif", None),
    ],
)
def test_changes_outside_functions(example, old, new, symbol):
    (finding,) = example.edit(MIRROR, old, new).check()
    assert (finding.code, finding.symbol) == (
        "declaration-drift",
        symbol or "demo::scale::kThreads",
    )


def test_instantiations_match_in_any_order(project):
    lines = ["template void f<int>(int *);\n", "template void f<float>(float *);\n", "MAKE(1)\n"]
    lead = "template <class T> void f(T *) {}\n"
    assert (
        project.compare(lead + "".join(lines), "".join(lines[::-1]).replace("*)", "*p)") + lead)
        == []
    )
    (finding,) = project.compare(lead + "".join(lines), lead + "".join(lines[1:]))
    assert "template void f<int>(int *)" in finding.message


def test_what_a_mirror_needs_of_its_own_is_no_drift(project):
    own = "#define HIP_CHECK(e) if (e) abort()\nusing std::min;\nvoid later();\n"
    hip = f"#ifdef USE_HIP\n{own}void f() {{ HIP_CHECK(hipFree(0)); }}\n#endif\n"
    assert project.compare("#ifdef USE_CUDA\nvoid f() { cudaFree(0); }\n#endif\n", hip) == []


def test_an_include_guard_is_no_drift(project):
    guarded = "#ifndef K_CU\n#define K_CU\nvoid f() {}\n#endif\n"
    assert project.compare(guarded, "#include <hip/hip_runtime.h>\n" + guarded) == []


def test_macros_that_no_grammar_can_read_are_no_syntax_error(project):
    text = "void f() {{\n  LOCALS(int64_t, a, b)\n  LOCALS(size_t, c, d)\n  {} n = 1;\n}}"
    assert project.compare(text.format("const int"), text.format("int const")) == []


def test_cuda_names_left_in_a_mirror(example):
    example.edit(MIRROR, "hipMemsetAsync", "cudaMemsetAsync")
    example.edit(MIRROR, "<hip/hip_runtime.h>", "<cuda_runtime.h> // cudaMalloc")
    header, name = example.check()
    assert header.code == name.code == "cuda-name-in-mirror"
    assert "Write hipMemsetAsync" in name.message
    assert name.symbol == "demo::scale::gpu_forward"


def test_miopen_traps_are_reported(project):
    call = "void f() {{ {}SetActivationDescriptor(d, {}, 0.0); }}"
    cuda = call.format("cudnn", "CUDNN_ACTIVATION_TANH, CUDNN_PROPAGATE_NAN")
    (finding,) = project.compare(cuda, call.format("miopen", "miopenActivationTANH, 0.0, 0.0"))
    assert finding.code == "miopen-trap"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  return value;\n}", "  return value;\n"),
        ("  return value;\n}", "  return value;\n}\n}"),
        ("  return value;", "  return value"),
        ("high); }\n};", "high); }\n}"),
        ("kThreads = 256;", "kThreads = 256"),
        ("offset /= 2)", "offset /= 2"),
        ("warp_sum(float value)", "warp_sum(float value"),
        ("handle, dnnTensor_t", "handle; dnnTensor_t"),
        ("[threadIdx.x] = warp_sum(output[i]);\n  }", "[threadIdx.x] = warp_sum(output[i]);\n"),
    ],
)
def test_a_syntax_error_is_reported_once_and_the_rest_is_checked(example, old, new):
    example.edit(MIRROR, old, new).edit(MIRROR, "kThreads - 1", "kThreads - 2")
    syntax, body = example.check()
    assert (syntax.code, syntax.path) == ("syntax-error", MIRROR)
    assert (body.code, body.symbol) == ("body-drift", "demo::scale::gpu_forward")
