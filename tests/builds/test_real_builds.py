"""Translated projects configure, build and link with the real toolchain.

Each project builds `fixtures/buildfiles/sources`, whose host file refuses the GPU compiler and its
flags, and whose kernel links only with relocatable device code. Those in `older` ask for C++14 with
Thrust, have a C file and GCC's warnings as errors, and name no target.
"""

import re
import shutil

import pytest

from hipify_py import Options, translate_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/buildfiles"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def port(project, tmp_path):
    source, output = tmp_path / "cuda", tmp_path / "hip"
    shutil.copytree((FIXTURES / project).parent / "sources", source)
    shutil.copytree(FIXTURES / project, source, dirs_exist_ok=True)
    result = translate_tree(source, output, options=Options(arch=("gfx90a",)))
    assert [finding for finding in result.findings if finding.severity != "note"] == []
    translate_tree(output, tmp_path / "again")
    assert contents(tmp_path / "again") == contents(output)
    return output


def slow(*projects):
    return [pytest.param(project, marks=pytest.mark.slow) for project in projects]


def targets_in(program):
    return set(re.findall(rb"amdgcn-amd-amdhsa--(gfx\w+)", program.read_bytes()))


@pytest.mark.parametrize("project", ["cmake", *slow("findcuda", "older/cmake", "older/findcuda")])
def test_cmake_project(project, rocm, tmp_path):
    folder = port(project, tmp_path)
    for_c = str(rocm.clang).removesuffix("++")
    compilers = [f"-DCMAKE_CXX_COMPILER={rocm.clang}", f"-DCMAKE_C_COMPILER={for_c}"]
    rocm.run("cmake", "-B", "build", *compilers, cwd=folder)
    rocm.run("cmake", "--build", "build", cwd=folder)
    assert targets_in(folder / "build/app") == {b"gfx90a"}


@pytest.mark.parametrize("project", ["make", "make_one_step", "older/make"])
def test_make_project(project, rocm, tmp_path):
    folder = port(project, tmp_path)
    rocm.run("make", f"CXX={rocm.clang}", cwd=folder)
    assert targets_in(folder / "app") == {b"gfx90a"}
