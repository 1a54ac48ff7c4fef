"""The mirrors on 64-lane wavefronts, without a GPU."""

from functools import partial

import pytest

from devtools.kernel_harness.build import FLAGS, HARNESS
from devtools.kernel_harness.calls import make_calls
from tests.kernels import gemm_cases, layer_norm_cases, linear_cases
from tests.kernels.cases import INVALID_CONFIGURATION

RECIPES = [
    *gemm_cases.SMALL,
    gemm_cases.DEEP_TILING.refused("more shared memory", INVALID_CONFIGURATION),
    *linear_cases.SMALL,
    *layer_norm_cases.SMALL,
]


@pytest.fixture(scope="module")
def outcomes(wavefront, tmp_path_factory):
    runner = tmp_path_factory.mktemp("emulated") / "runner"
    wavefront.build(HARNESS / "emulated_runner.cpp", *FLAGS, output=runner, lanes=64)
    cases = [recipe.case() for recipe in RECIPES]
    results = make_calls([case.call for case in cases], partial(wavefront.execute, runner))
    return dict(zip(map(str, RECIPES), zip(cases, results, strict=True), strict=True))


@pytest.mark.parametrize("name", [str(recipe) for recipe in RECIPES])
def test_mirror_matches_float64(outcomes, name):
    case, result = outcomes[name]
    case.check(result)
