"""Originals and mirrors on an NVIDIA GPU. KERNELS_PREBUILT may name an earlier build."""

import os
import shutil
from pathlib import Path

import pytest

from devtools.kernel_harness.arguments import DTYPES
from devtools.kernel_harness.build import VERSIONS, build, prebuilt
from devtools.kernel_harness.calls import make_calls
from devtools.toolchains import process
from tests.kernels import gemm_cases, layer_norm_cases, linear_cases
from tests.kernels.cmake import build_with_nvcc

pytestmark = pytest.mark.gpu

OPERATORS = (gemm_cases, linear_cases, layer_norm_cases)
SMALL = [gemm_cases.DEEP_TILING, *(recipe for cases in OPERATORS for recipe in cases.SMALL)]
RECIPES = [*SMALL, *gemm_cases.TUNED, *(recipe for cases in OPERATORS for recipe in cases.LARGE)]
SANITIZED = {
    # Refusals are left out, as the sanitizer counts each failed runtime call.
    "small": [recipe for recipe in SMALL if not recipe.error],
    # racecheck is too slow for every layout of these.
    "tuned": [recipe for recipe in gemm_cases.TUNED if recipe.options["layout"] == "NN"],
}


@pytest.fixture(scope="module")
def built(request, tmp_path_factory):
    if folder := os.environ.get("KERNELS_PREBUILT"):
        return prebuilt(Path(folder))
    return build(tmp_path_factory.mktemp("kernels"), request.getfixturevalue("hip_on_nvidia"))


@pytest.fixture(scope="module")
def cases():
    return {str(recipe): recipe.case() for recipe in RECIPES}


@pytest.fixture(scope="module")
def results(built, cases):
    def run(version):
        calls = [case.call for case in cases.values()]
        found = make_calls(calls, lambda *files: process.run([built.runner(version), *files]))
        return dict(zip(cases, found, strict=True))

    return {version: run(version) for version in VERSIONS}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", [str(recipe) for recipe in RECIPES])
def test_matches_float64(cases, results, name, version):
    cases[name].check(results[version][name])


def test_original_and_mirror_give_the_same_bits(results):
    """As they are two runs, this also fails if a sum's order depends on timing."""
    differing = [
        (name, field)
        for name, result in results["cuda"].items()
        for field, array in result.arrays.items()
        if array.tobytes() != results["hip"][name].arrays[field].tobytes()
    ]
    assert not differing


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("tool", ["memcheck", "racecheck", "synccheck"])
@pytest.mark.parametrize("shapes", SANITIZED)
def test_sanitizer_is_clean(built, shapes, tool, version):
    if not shutil.which("compute-sanitizer"):
        pytest.skip("needs compute-sanitizer, from the CUDA toolkit")
    chosen = [recipe.case() for recipe in SANITIZED[shapes]]
    command = ["compute-sanitizer", f"--tool={tool}", "--error-exitcode=1"]
    # Left to itself, it makes too little room for the barriers of a cluster's blocks.
    command += ["--num-cuda-barriers=1024", built.runner(version)]

    def run(*files):
        summary = process.run([*command, *files]).stdout.splitlines()[-1]
        assert "SUMMARY: 0 errors" in summary or "SUMMARY: 0 hazards" in summary

    results = make_calls([case.call for case in chosen], run, guard_bytes=0)
    for case, result in zip(chosen, results, strict=True):
        case.check(result)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("cols", [1032, 1027])
def test_matrices_of_more_than_2_to_the_31_elements(built, version, dtype, cols):
    torch = pytest.importorskip("torch")
    from devtools.kernel_harness.library import Library

    if torch.cuda.mem_get_info()[0] + torch.cuda.memory_reserved() < 20 * 2**30:
        pytest.skip("needs 20 GiB of GPU memory")
    library = Library(built.library(version))
    rows = 2**21 + 3
    x = torch.randn(rows, cols, device="cuda", dtype=getattr(torch, dtype))
    y, weight = torch.empty_like(x), x[:cols] / 32
    mean, rstd = torch.empty(2, rows, device="cuda")

    def run(launcher, expected, **fields):
        library.prepare(f"{launcher}_{dtype}", rows=rows, **fields)()
        torch.testing.assert_close(
            y[-3:].double(), expected, rtol=1e-5 + torch.finfo(x.dtype).eps, atol=2e-5
        )

    last = x[-3:].double().requires_grad_()
    layer = {"in_features": cols, "out_features": cols, "weight": weight}
    run("linear_forward", last @ weight.double().T, **layer, input=x, output=y)
    norm = {"cols": cols, "input": x, "mean": mean, "rstd": rstd}
    normalised = torch.layer_norm(last, [cols])
    run("layer_norm_forward", normalised, **norm, epsilon=1e-5, output=y)
    outer = y.normal_()[-3:].double()
    (expected,) = torch.autograd.grad(normalised, last, outer)
    run("layer_norm_backward", expected, **norm, grad_output=y, grad_input=y)


def test_example_prints_what_it_says(nvcc, tmp_path):
    build_with_nvcc(nvcc, tmp_path, "-DCMAKE_CUDA_ARCHITECTURES=native")
    assert process.run([tmp_path / "kernels_example"]).stdout == "-0.816 -0.816 0.000 1.633\n"
