"""Constant shuffles, in AMD's assembly. fixtures/recorded/warp/patterns.cu has their values."""

import re

import pytest

from hipify_py import translate_tree
from tests.commandline import write_tree
from tests.paths import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    files = {"k.cu": (ROOT / "fixtures/warps/cheap_shuffles.cu").read_text()}
    out = tmp_path_factory.mktemp("hip") / "out"
    translate_tree(write_tree(tmp_path_factory.mktemp("cuda"), files), out)
    return out / "k.cpp"


@pytest.mark.parametrize(
    ("release", "target"),
    [
        *(("rocm7", target) for target in ("gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201")),
        *(("rocm6", target) for target in ("gfx90a", "gfx1100")),
    ],
)
def test_only_a_pattern_that_varies_needs_addresses(translated, release, target, request):
    rocm = request.getfixturevalue(release)
    flags = ("-x", "hip", "-std=c++17", f"--offload-arch={target}", "--cuda-device-only", "-O3")
    assembly = rocm.run(rocm.clang, *flags, "-S", translated, "-o", "-").stdout
    kernels = dict(re.findall(r"^([a-z]\w+):(.*?)s_endpgm", assembly, re.M | re.S))

    def counts(instruction):
        return {
            name: code.count(instruction) for name, code in kernels.items() if instruction in code
        }

    assert len(kernels) == 10
    assert counts("ds_bpermute") == {"dynamic_lane": 1, "dynamic_choice": 1}
    assert counts("v_add_f32_dpp")["quads"] == 2
    assert counts("row_shr")["up_in_rows"] == 4
    is_cdna = target.startswith("gfx9")
    assert counts("v_readlane")["first_lane"] == (2 if is_cdna else 1)
    assert counts("swizzle(SWAP,16)" if is_cdna else "v_permlanex16")["butterfly"] == 1
    assert counts("ds_swizzle").get("butterfly", 0) == is_cdna
