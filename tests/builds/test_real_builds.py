"""Translated projects configure, build and link with the real toolchain.

Each project builds `fixtures/buildfiles/sources`, whose host file refuses the GPU compiler and its
flags, and whose kernel links only with relocatable device code.
"""

import shutil

import pytest

from hipify_py import Options, translate_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/buildfiles"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def port(project, tmp_path):
    source, output = tmp_path / "cuda", tmp_path / "hip"
    shutil.copytree(FIXTURES / "sources", source)
    shutil.copytree(FIXTURES / project, source, dirs_exist_ok=True)
    result = translate_tree(source, output, options=Options(arch=("gfx90a",)))
    assert [finding for finding in result.findings if finding.severity != "note"] == []
    translate_tree(output, tmp_path / "again")
    assert contents(tmp_path / "again") == contents(output)
    return output


@pytest.mark.parametrize("project", ["cmake", pytest.param("findcuda", marks=pytest.mark.slow)])
def test_cmake_project(project, rocm, tmp_path):
    folder = port(project, tmp_path)
    rocm.run("cmake", "-B", "build", f"-DCMAKE_CXX_COMPILER={rocm.clang}", cwd=folder)
    rocm.run("cmake", "--build", "build", cwd=folder)
    assert b"amdgcn-amd-amdhsa--gfx90a" in (folder / "build/app").read_bytes()


@pytest.mark.parametrize("project", ["make", "make_one_step"])
def test_make_project(project, rocm, tmp_path):
    folder = port(project, tmp_path)
    rocm.run("make", f"CXX={rocm.clang}", cwd=folder)
    assert b"amdgcn-amd-amdhsa--gfx90a" in (folder / "app").read_bytes()
