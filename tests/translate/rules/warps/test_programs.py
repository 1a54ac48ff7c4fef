"""Translated programs that check themselves, and the support headers on each platform.

tests/support/test_recorded.py compares the programs in fixtures/recorded/warp with a real GPU.
"""

import pytest

from hipify_py import Options, support, translate_text
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/warps"


def translated(name, folder, **options):
    result = translate_text((FIXTURES / name).read_text(), options=Options(**options))
    assert not [finding for finding in result.findings if finding.severity == "error"]
    for path, text in {"program.cpp": result.text, **result.support_files}.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    return folder / "program.cpp"


def test_overloads_legacy_forms_and_host_queries(wavefront, tmp_path):
    output = wavefront.run(translated("idioms.cu", tmp_path))
    assert output == "warp size 32, failed at line 0\n"


@pytest.mark.parametrize("lanes", [64, 32])
def test_native_warps_span_the_wavefront(wavefront, tmp_path, lanes):
    output = wavefront.run(translated("either_width.cu", tmp_path, warp="native"), lanes=lanes)
    assert output == f"warp size {lanes}, failed at line 0\n"


def test_wide_tiles_synchronise_on_their_own(wavefront, tmp_path):
    program = translated("wide_tiles.cu", tmp_path)
    output = wavefront.run(program)
    assert output == "0 wrong of 3328\n"


def test_everything_builds_for_amd_as_cpp14_without_warnings(rocm, tmp_path):
    program = translated("one_of_each.cu", tmp_path)
    rocm.compile(program, "-std=c++14", "-Wall", "-Wextra", "-Werror", archs=["gfx942", "gfx1100"])


def test_nvidia_gets_the_ptx_of_the_original(hip_on_nvidia, tmp_path):
    def instructions(source):
        ptx = hip_on_nvidia.ptx(source, "-std=c++14")
        return [line for line in ptx[ptx.index(".entry") :].splitlines() if "//" not in line]

    original = instructions(FIXTURES / "one_of_each.cu")
    assert any("wmma.mma.sync" in line for line in original)
    assert instructions(translated("one_of_each.cu", tmp_path)) == original


def test_nvidia_builds_overloads_and_legacy_forms(hip_on_nvidia, tmp_path):
    assert "shfl.sync.up" in hip_on_nvidia.ptx(translated("idioms.cu", tmp_path))


def test_nvidia_builds_native_warps_and_cubs_classes(hip_on_nvidia, tmp_path):
    program = translated("either_width.cu", tmp_path, warp="native")
    for name, data in support.headers_for(["cub_warp.h", "cub_lanes.h"]).items():
        (tmp_path / support.DEFAULT_FOLDER / name).write_bytes(data)
    program.write_text(program.read_text() + (FIXTURES / "cub_on_nvidia.h").read_text())
    assert "%laneid" in hip_on_nvidia.ptx(program)


def test_a_host_compiler_can_read_the_headers(rocm, tmp_path):
    names = ["warp_query.h", "warp_native.h", "groups_reduce.h", "groups_copy.h", "wmma.h"]
    names += ["cub_lanes.h", "cub_warp.h"]
    for name, data in support.headers_for(names).items():
        (tmp_path / name).write_bytes(data)
    includes = "".join(f'#include "{name}"\n' for name in names)
    (tmp_path / "host.cpp").write_text(f"{includes}namespace cg = hipify::cooperative_groups;\n")
    rocm.run(rocm.clang, "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", tmp_path / "host.cpp")
