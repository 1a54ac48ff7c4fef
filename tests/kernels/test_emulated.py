"""The mirrors on 64-lane wavefronts, without a GPU."""

from functools import partial

import pytest

from devtools.kernel_harness.build import FLAGS, HARNESS
from devtools.kernel_harness.calls import make_calls
from tests.kernels import gemm_cases, layer_norm_cases, linear_cases
from tests.kernels.cases import INVALID_CONFIGURATION

OPERATORS = (gemm_cases, linear_cases, layer_norm_cases)
QUICK = [recipe for cases in OPERATORS for recipe in cases.QUICK]
EDGES = [
    gemm_cases.DEEP_TILING.refused("more shared memory", INVALID_CONFIGURATION),
    *(recipe for cases in OPERATORS for recipe in cases.SMALL if recipe not in QUICK),
]


@pytest.fixture(scope="module")
def check(wavefront, tmp_path_factory):
    runner = tmp_path_factory.mktemp("emulated") / "runner"
    wavefront.build(HARNESS / "emulated_runner.cpp", *FLAGS, output=runner, lanes=64)

    def run(recipes):
        cases = [recipe.case() for recipe in recipes]
        results = make_calls([case.call for case in cases], partial(wavefront.execute, runner))
        failures = []
        for recipe, case, result in zip(recipes, cases, results, strict=True):
            try:
                case.check(result)
            except AssertionError as failure:
                failures.append(f"{recipe}: {failure}")
        assert not failures, "\n".join(failures)

    return run


def test_each_kernel_matches_float64(check):
    check(QUICK)


@pytest.mark.slow
def test_edge_shapes_match_float64(check):
    check(EDGES)
