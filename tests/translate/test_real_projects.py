"""Faults that whole projects showed. Those that need a compiler are in fixtures/cases/projects."""

import pytest

from benchmarks import compile_rate
from hipify_py import Finding, support, translate_text, translate_tree
from tests.paths import ROOT

PORTED = ROOT / "fixtures/cases/projects/own-porting-header"


def translate_files(tmp_path, files):
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    return translate_tree(tmp_path / "in", tmp_path / "out").findings


def test_porting_header_is_kept_and_its_switch_is_named(tmp_path):
    files = {path.name: path.read_text() for path in PORTED.iterdir()}
    files["platform.h"] = files["platform.h"].replace("__HIPCC__", "APP_USE_HIP")
    findings = [f for f in translate_files(tmp_path, files) if f.severity != "note"]
    assert [(f.severity, f.line) for f in findings] == [("warning", 4)]
    assert "-DAPP_USE_HIP" in findings[0].message
    assert (tmp_path / "out/on_amd.h").read_text() == files["on_amd.h"]


def test_feature_that_amd_has_too_is_still_reported(tmp_path):
    files = {path.name: path.read_text() for path in PORTED.iterdir()}
    files["on_amd.h"] += "#define HAS_TENSOR_CORES\n"
    errors = [f.code for f in translate_files(tmp_path, files) if f.severity == "error"]
    assert errors == ["unsupported-ptx"]


def test_header_for_another_vendor_does_not_claim_cudas_names(tmp_path):
    main = '#ifdef OTHER\n#include "other.h"\n#else\n#include <cuda_runtime.h>\n#endif\n'
    main += "void f(void** p) { cudaMalloc(p, 4); }\n"
    translate_files(tmp_path, {"a.cu": main, "other.h": "#define cudaMalloc otherMalloc\n"})
    assert "hipMalloc(p, 4)" in (tmp_path / "out/a.cpp").read_text()


@pytest.mark.parametrize(
    "code",
    [
        "void f(int n) { float a[n] = {1, 2}; }",
        "double f(double p) { return erfinv(p); }",
        "void f(cudaSurfaceObject_t s) { unsigned long long bits = s; }",
        "auto f(uint2 v) { return (cudaTextureObject_t)v.x << 32; }",
    ],
)
def test_is_reported(code):
    assert [f.severity for f in translate_text(code).findings] == ["error"]


@pytest.mark.parametrize(
    "code",
    [
        "template <int n> void f() { float a[n] = {0}; }",
        "void f() { const int n = 4; float a[n] = {0}; }",
        "void f(int n) { float* a = new float[n]{0}; }",
        "void f(uint3 a, dim3 d) { uint3 b = a; dim3 c = d; dim3 e = threadIdx; }",
        "__device__ bool f(float x) { return isnan(x) || rsqrtf(x) > erfinvf(x); }",
        "bool f(float x) { return std::isnan(x); }",
        "double erfinv(double p);\ndouble f(double p) { return erfinv(p); }",
        "#define CUBLAS_GEMM_REPEATS 3\nint n = CUBLAS_GEMM_REPEATS;",
    ],
)
def test_is_left_alone(code):
    result = translate_text(code)
    assert result.text.removeprefix("#include <hip/hip_runtime.h>\n").strip() == code
    assert result.findings == ()


def test_ordinary_uses_of_a_texture_object_are_not_reported():
    code = """
        void f(cudaTextureObject_t one, cudaTextureObject_t* many, int n) {
          size_t bytes = sizeof(cudaTextureObject_t) * n + 1, low = (size_t)one & 15;
          if (one && n) use(many + 1, &one, one);
        }"""
    assert translate_text(code).findings == ()


def test_address_of_a_device_pointer_is_no_arithmetic():
    text = translate_text("void f(CUdeviceptr p) { void* all[] = {(void *)&p}; }").text
    assert "{(void *)&p}" in text


def test_header_behind_its_own_probe_is_only_a_note():
    findings = translate_text("#if __has_include(<nvml.h>)\n#include <nvml.h>\n#endif\n").findings
    assert [f.severity for f in findings] == ["note"]


def test_library_guard_is_extended_once():
    once = translate_text("#ifdef CUBLAS_API_H_\nint a;\n#endif\n", path="a.h").text
    assert once.count("HIPBLAS_H") == 1
    assert translate_text(once, path="a.h").text == once


def test_host_math_gives_the_right_values(tmp_path, wavefront):
    source = tmp_path / "host.cpp"
    translation = translate_text(
        "#include <cstdio>\nint main() { float s, c; sincospif(2.5f, &s, &c);"
        "double ours = cospi<>(-3.0) + sinpi<>(-1.0 / 6) + rsqrtf<>(4);"
        'printf("%g %g %g %.4f %g", s, c, rcbrt(8.0), normcdf(1.0), ours); }'
    )
    (tmp_path / support.DEFAULT_FOLDER).mkdir()
    for name, text in {source.name: translation.text, **translation.support_files}.items():
        (tmp_path / name).write_text(text)
    assert wavefront.run(source) == "1 0 0.5 0.8413 -1"


@pytest.mark.parametrize(
    ("messages", "reported", "outcome"),
    [
        ([], False, compile_rate.COMPILES),
        ([], True, compile_rate.COMPILES_WITH_ERROR),
        (["'mpi.h' file not found"], False, compile_rate.THIRD_PARTY),
        (["'cuda_fp16.h' file not found"], False, compile_rate.SILENT),
        (["'cuda_newer.h' file not found"], False, compile_rate.SILENT),
        (["'cuda/barrier' file not found"], True, compile_rate.REPORTED),
    ],
)
def test_benchmark_classifies_a_unit(messages, reported, outcome):
    errors = [Finding(code="unsupported-api", severity="error", path="a.cu", message="")] * reported
    assert compile_rate.outcome_of(bool(messages), messages, errors) == outcome
