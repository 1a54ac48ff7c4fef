"""Small inputs for the core rules: what each rewrites, reports and leaves alone."""

import pytest

from hipify_py import HipifyError, Options, translate_text

RUNTIME = "#include <hip/hip_runtime.h>\n"


def translate(code, **keywords):
    result = translate_text(RUNTIME + code, **keywords)
    assert translate_text(result.text, **keywords).text == result.text
    found = [(f.line - 1, f.severity, f.code) for f in result.findings]
    return result.text.removeprefix(RUNTIME), found


@pytest.mark.parametrize(
    "code",
    [
        'auto s = R"x(cudaFree(p); k<<<1, 1>>>(); )" )x";\n',
        "// a comment that goes on \\\ncudaFree(p);\n",
        "char quote = '\"'; // cudaFree\n",
        "#error cudaMalloc is needed\n",
        "#define CUBLAS_LOWP_COMPUTE 1\nint a = CUBLAS_LOWP_COMPUTE;\n",
        "#define CAT(a, b) a##b\nint CAT(cuda, Calls);\n",
        "#pragma message cudaMalloc\n",
        "template <class T> S &operator<<<T>(S &, T);\n",
        "<<<<<<< ours\nint a;\n",
        "void f(Api *api) { api->cudaFree(0); api[0].cudaFree(0); mine::cudaFree(0); }\n",
        "enum Mine { first, cudaSuccess };\nint f() { return cudaSuccess; }\n",
        "#define cudaFree(p) release(p)\nvoid f() { cudaFree(0); }\n",
        "#ifdef cudaGraphConditionalHandleCreate\n#endif\n",
        "// hipify-py: off\nvoid f() { cudaFree(0); k<<<1, 1>>>(); }\n",
        "void f() { cudaFree(0); }\n/* hipify-py: skip-file */\n",
        "void f() { checkCUDA(x); checkCUDNN(y); CUDA_KERNEL_LOOP(i, n) {} cudaCheckErrors(); }\n",
    ],
)
def test_left_alone_without_a_finding(code):
    assert translate(code) == (code, [])


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("int n = 1'000; auto e = cudaSuccess; int m = 2'0;", "= hipSuccess;"),
        ("const\N{NO-BREAK SPACE}cudaStream_t\N{IDEOGRAPHIC SPACE}s;", "hipStream_t"),
        ("#define CAT(a, b) a##b\nauto f = CAT(cuda, Free);", "CAT(hip, Free)"),
        ("#define CAT(a, b) a##b\n#define API(n) CAT(cuda, n)\nauto f = API(Free);", "CAT(hip, n)"),
        ("#define HEADER <cuda.h>\n#include HEADER\n", "HEADER <hip/hip_runtime.h>"),
        ("#if __CUDA_ARCH__ ? A : 1\n#endif\n#if __CUDA_ARCH__ ? 1 : 0\n#endif\n", "? 1 : 0) ||"),
        ("#define FREE(p) \\\n  cudaFree(p)\n", "  hipFree(p)"),
        ("// hipify-py: off\nA;\n// hipify-py: on\nauto e = cudaSuccess;", "= hipSuccess;"),
        ("#if defined(__CUDACC__) || defined(__HIPCC__)\ncudaStream_t s;\n#endif\n", "hipStream_t"),
        ("#if defined(USE_CUDA) || defined(USE_ROCM)\ncudaStream_t s;\n#endif\n", "hipStream_t"),
        ("#ifndef __HIP_PLATFORM_HCC__\ncudaStream_t s;\n#endif\n", "hipStream_t"),
        ("#ifdef USE_CUDA\ncudaStream_t s;\n#endif\n", "hipStream_t"),
        ("#ifndef MY_HIP_GRAPHS\ncudaStream_t s;\n#endif\n", "hipStream_t"),
        (
            "#ifndef USE_CUDA\ntypedef void *cudaStream_t;\n#endif\ncudaStream_t s;",
            "\nhipStream_t s",
        ),
        ('extern "C" cudaError_t cudaFree(void *p);', "hipError_t hipFree("),
        ("#if __has_include(<cuda_fp16.h>)\n#endif\n", "hip"),
        ("#define OP(x) CUBLAS_OP_##x\nauto op = OP(T);", "HIPBLAS_OP_##x"),
        (
            "#ifdef __CUDACC__ // nvcc\n#endif\n",
            "#if defined(__CUDACC__) || defined(__HIPCC__) // nvcc",
        ),
        ('#include "parts/more.cu"\n', '"parts/more.cpp"'),
    ],
)
def test_rewritten(code, expected):
    text, found = translate(code)
    assert expected in text
    assert found == []


UNSUPPORTED = "cudaGraphConditionalHandleCreate"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"\nauto f = {UNSUPPORTED};", [(2, "error", "unsupported-api")]),
        (f"auto f = {UNSUPPORTED}; // hipify-py: ignore[unsupported-api]", []),
        (f"// hipify-py: ignore\n\nauto f = {UNSUPPORTED};", []),
        (
            f"auto f = {UNSUPPORTED}; // hipify-py: ignore[launch-kept]",
            [(1, "error", "unsupported-api")],
        ),
        (f"#if 0\nauto f = {UNSUPPORTED};\n#endif\n", [(2, "note", "unsupported-api")]),
        ("auto t = static_cast<cudnnDataType_t>(0);", [(1, "warning", "behaviour-differs")]),
        ("auto a = (cudaDeviceAttr)number;", [(1, "warning", "behaviour-differs")]),
        ("void f(cudnnStatus_t s) {\nif (s == 3) g(); }", [(2, "warning", "behaviour-differs")]),
        ("void f(cudnnStatus_t s) { if (!s || s != 0) g((cudnnStatus_t)n, x == 3); }", []),
        ("auto k = (cudaMemcpyKind)1;", []),
        ("// hipify-py: of\n", [(1, "warning", "unknown-marker")]),
        ("// hipify-py: ignore[unsuported-api]\n", [(1, "warning", "unknown-marker")]),
        ("void f() { cudaFromTheFuture(); }", [(1, "warning", "unknown-name")]),
        ('void *f() { return dlsym(h, "cuInit"); }', [(1, "warning", "name-in-string")]),
        ("void f() { k<<<1, 2(x); }", [(1, "error", "malformed-launch")]),
        ("int a;\n/* never closed\ncudaFree(0);", [(2, "error", "unclosed-comment")]),
        ("#define R(n) cuda##n\nauto f = R(HostAllocMapped);", [(2, "error", "pasted-name")]),
        ("#define R(n) cuda##n\n", [(1, "warning", "pasted-name")]),
        ("#ifdef __HIPCC__\ncudaStream_t s;\n#endif\n", [(2, "warning", "cuda-in-hip-branch")]),
        ("#ifndef __HIPCC__\ncudaStream_t s;\n#endif\n", [(2, "note", "cuda-branch-kept")]),
        ("#define FAST (__CUDA_ARCH__ >= 700)\n", [(1, "warning", "behaviour-differs")]),
        (
            f"#if CUDART_VERSION >= 12030\nauto f = {UNSUPPORTED};\n#else\nint f;\n#endif\n",
            [(1, "note", "guard-choice"), (2, "note", "unsupported-api")],
        ),
        (
            f"#if CUDART_VERSION >= 12030\nauto f = {UNSUPPORTED};\n#endif\n",
            [(1, "note", "guard-choice"), (2, "error", "unsupported-api")],
        ),
        (
            "__global__ void k() {\n#if __CUDA_ARCH__ >= 900\n"
            'asm("wgmma.fence.sync.aligned;");\n#else\nassert(false);\n#endif\n}',
            [(3, "error", "unsupported-ptx")],
        ),
    ],
)
def test_reported(code, expected):
    result = translate_text(RUNTIME + code)
    lines_added = RUNTIME.count("\n")
    assert [(f.line - lines_added, f.severity, f.code) for f in result.findings] == expected


def test_a_finding_names_its_function():
    code = f"namespace a {{ struct B {{ void run() const {{\n  {UNSUPPORTED}(); }} }}; }}"
    (finding,) = translate_text(code, path="src/x.cu").findings
    assert (finding.path, finding.line, finding.column) == ("src/x.cu", 2, 3)
    assert finding.symbol == "a::B::run"


def test_chevrons_are_kept_on_request_but_made_valid():
    text, found = translate(
        "void f() { k << <{1, 2}, 3>> >(x); }", options=Options(launch="chevrons")
    )
    assert (text, found) == ("void f() { k <<<dim3(1, 2), 3>>>(x); }", [])


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        (
            "x.cuh",
            "#pragma once\n__device__ int f();\n",
            f"#pragma once\n{RUNTIME}\n__device__ int f();\n",
        ),
        (
            "x.h",
            "#ifndef X_H\n#define X_H\n\n// Waits.\nvoid f(cudaStream_t);\n#endif\n",
            f"#ifndef X_H\n#define X_H\n\n{RUNTIME}\n// Waits.\nvoid f(hipStream_t);\n#endif\n",
        ),
        ("x.h", "int plain();\n", "int plain();\n"),
        (
            "x.h",
            "#ifdef GPU\n__device__ int f();\n#endif\n",
            "#ifdef GPU\n__device__ int f();\n#endif\n",
        ),
        (
            "x.cu",
            '#include "stdafx.h"\n#include <a.h>\n',
            f'#include "stdafx.h"\n{RUNTIME}#include <a.h>\n',
        ),
        (
            "x.cu",
            "#ifdef A\n#include <cuda.h>\n#endif\nint a;",
            f"{RUNTIME}\n#ifdef A\n#endif\nint a;".replace("#endif", f"{RUNTIME}#endif"),
        ),
        (
            "x.cu",
            'extern "C" {\n#include <a.h>\n}\n',
            f'{RUNTIME}\nextern "C" {{\n#include <a.h>\n}}\n',
        ),
        ("x.cu", "#pragma once", "#pragma once"),
        ("x.cu", "", ""),
    ],
)
def test_runtime_header(path, code, expected):
    assert translate_text(code, path=path).text == expected
    assert translate_text(expected, path=path).text == expected


def test_libclang_finds_names_that_a_kernels_file_declares_through_macros():
    code = "#define COUNTER(name) int name = 0\nint f() { COUNTER(cudaError); return cudaError; }\n"
    assert translate(code, path="x_kernels.cu") == (code, [])


def test_a_crash_of_libclang_costs_a_warning_and_not_the_translation():
    deep = "#define MAKE(name) int name\nMAKE(cudaError) = " + "!" * 200_000 + "1;\n"
    text, found = translate(f"cudaStream_t s;\n{deep}", path="x_kernels.cu")
    assert text.startswith("hipStream_t s;")
    assert found == [(0, "warning", "parser-failed")]


@pytest.mark.parametrize(
    ("code", "cause"),
    [("(" * 1001, "brackets nested"), ("#if A\n" * 101, "#if directives nested")],
    ids=["brackets", "conditionals"],
)
def test_nesting_past_the_limit_is_refused(code, cause):
    with pytest.raises(HipifyError, match=f"deep.cu: has {cause}"):
        translate_text(code, path="deep.cu")


def test_nesting_just_within_the_limit_is_translated():
    code = "#if A\n" * 100 + "(" * 1000 + "cudaSuccess" + ")" * 1000 + "\n" + "#endif\n" * 100
    assert translate(code) == (code.replace("cuda", "hip"), [])


def test_a_switch_for_cudas_headers_is_set_for_hips_too():
    code = "#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n#include <cuda_runtime.h>\n"
    once = translate_text(code, path="host.cpp").text
    assert once.startswith("#define HIP_API_PER_THREAD_DEFAULT_STREAM 1\n#define CUDA_API_")
    assert translate_text(once, path="host.cpp").text == once
    assert "HIP_API" not in translate_text(code, path="x.cu").text


@pytest.mark.parametrize("macro", ["CHECK\n", "check_it\n\n", "CHECK ", "STOP(t) CHECK "])
@pytest.mark.parametrize(
    "call",
    ["cudaFree(p)", "cudaGetLastError()", "cudaMemset(p, 0, n * size)", "cudaMallocHost(&p, 4)"],
)
def test_a_call_after_a_macro_with_no_semicolon_is_no_declaration(macro, call):
    alone, _ = translate(f"void f() {{ {call}; }}\n")
    hip = alone.removeprefix("void f() { ").removesuffix("; }\n")
    code = "void f() {{ {0}{1}; {0}{1}; }}\n"
    assert hip.startswith("hip")
    assert translate(code.format(macro, call)) == (code.format(macro, hip), [])


def test_after_such_a_macro_an_unknown_name_is_reported_and_a_variable_stays():
    assert translate("void f() { CHECK cudaNewCall(p); }\n")[1] == [(1, "warning", "unknown-name")]
    code = "void f() { TIMER cudaFree(1); cudaFree.stop(); }\n"
    assert translate(code) == (code, [])


def test_twins_that_are_for_the_device_in_both_passes_stay_as_they_are():
    """Made for the host too, a specialisation would no longer match its template."""
    twin = "template <> __device__ int f(int) { return 0; }\n"
    code = "template <class T> __device__ T f(T);\n"
    code += f"#if __CUDA_ARCH__ >= 530\n{twin}#else\n{twin}#endif\n"
    assert translate(code)[0].count(f"\n{twin}") == 2
