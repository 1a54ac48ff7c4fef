import pytest

import hipify_py


def translate(body):
    result = hipify_py.translate_text(f"void f() {{\n{body}\n}}\n")
    return result.text, [(f.severity, f.line) for f in result.findings]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("cudaDeviceProp p; g(p.sparseCudaArraySupported);", "g(p.sparseHipArraySupported)"),
        ("const CUmemAllocationProp *p; g(p->requestedHandleTypes);", "p->requestedHandleType)"),
        ("CUDA_KERNEL_NODE_PARAMS k[2]; k[1].gridDimY = 3;", "k[1].gridDim.y = 3"),
        ("CUDA_KERNEL_NODE_PARAMS a, b; b.blockDimX = 3;", "b.blockDim.x = 3"),
        ("const struct cudaExternalMemoryHandleDesc *d;", "const hipExternalMemoryHandleDesc *d"),
    ],
)
def test_members_are_renamed(body, expected):
    text, findings = translate(body)
    assert expected in text
    assert not findings


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("cudaTextureDesc t;\nt.seamlessCubemap = 1;", "error"),
        ("curandState *s;\ng(s[1].v[0]);", "error"),
        ("\ncudaMemsetParams m = {dst, 0, 7, 4, n, 1};", "error"),
        ("\ng(cudaAccessPolicyWindow{base, n, 0.5f});", "error"),
        ("cudaDeviceProp p;\nif (p.major >= 9) g();", "warning"),
        ("cudaDeviceProp p;\nint cc = 100 * p.major + 10 * p.minor;", "warning"),
    ],
)
def test_differences_are_reported_on_their_line(body, severity):
    assert translate(body)[1] == [(severity, 3)]


@pytest.mark.parametrize(
    "body",
    [
        "cudaResourceDesc r; Options o; o.flags = 1;",
        "cudaMemsetParams a = {}, b = {0}; cudaMemsetParams c = {.dst = p};",
        'cudaDeviceProp p; printf("%d.%d", p.major, p.minor); out << p.major << ".";',
        "Launch k; k.gridDimX = 1;",
    ],
)
def test_other_uses_are_left_alone(body):
    text, findings = translate(body)
    assert body.partition(";")[2].replace("cuda", "hip") in text
    assert not findings


def test_a_function_that_returns_a_reordered_struct_is_no_initialiser():
    source = "cudaMemsetParams make() { return build(); }\nauto f() -> cudaMemsetParams { g(); }\n"
    assert not hipify_py.translate_text(source).findings
