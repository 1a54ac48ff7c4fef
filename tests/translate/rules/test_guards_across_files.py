"""A fallback to an older architecture in one file, and the files around it."""

from pathlib import Path

from hipify_py import translate_tree
from tests.commandline import read_tree, write_tree

FALLS_BACK = """#pragma once
#if __CUDA_ARCH__ >= 900
__device__ inline int fast() { int r; asm("wgmma.fence.sync.aligned;"); return r; }
#else
__device__ inline int slow() { return 1; }
#endif
"""
CHOOSES = """__device__ inline int pick() {
#if __CUDA_ARCH__ >= 900
  return fast();
#else
  return slow();
#endif
}
"""


def translated(folder, files):
    result = translate_tree(write_tree(folder / "in", files), folder / "out")
    found = [f for f in result.findings if f.severity != "note"]
    return [(Path(f.path).name, f.line, f.code) for f in found]


def test_a_file_follows_its_headers_headers(tmp_path, rocm):
    kernel = "__global__ void k(int *out) { *out = pick(); }\n"
    files = {
        "base.cuh": FALLS_BACK,
        "all.cuh": '#include "base.cuh"\n',
        "main.cu": f'#include "all.cuh"\n{CHOOSES}{kernel}',
    }
    assert translated(tmp_path, files) == []
    assert rocm.syntax_check(tmp_path / "out/main.cpp").returncode == 0
    translate_tree(tmp_path / "out", tmp_path / "again")
    assert read_tree(tmp_path / "again") == read_tree(tmp_path / "out")


def test_a_header_does_not_follow_its_includer_which_says_so(tmp_path):
    main = FALLS_BACK.replace("#pragma once\n", "") + '#include "pick.cuh"\n'
    found = translated(tmp_path / "with", {"pick.cuh": CHOOSES, "main.cu": main})
    assert found == [("main.cu", 1, "guard-choice")]
    translated(tmp_path / "alone", {"pick.cuh": CHOOSES})
    assert len({(tmp_path / each / "out/pick.cuh").read_text() for each in ("with", "alone")}) == 1


def test_two_headers_are_reported_once_where_they_meet(tmp_path):
    files = {
        "base.cuh": FALLS_BACK,
        "pick.cuh": CHOOSES,
        "both.cuh": '#include "base.cuh"\n#include "pick.cuh"\n',
        "main.cu": '#include "both.cuh"\n',
    }
    assert translated(tmp_path, files) == [("both.cuh", 2, "guard-choice")]


def test_a_chain_with_nothing_to_fall_back_to_is_reported(tmp_path):
    kernel = (
        "__global__ void k(int *out) {\n#if __CUDA_ARCH__ >= 900\n  *out = fast();\n#endif\n}\n"
    )
    files = {"base.cuh": FALLS_BACK, "main.cu": f'#include "base.cuh"\n{kernel}'}
    assert translated(tmp_path, files) == [("main.cu", 3, "guard-choice")]


def test_headers_that_include_each_other_agree(tmp_path):
    files = {
        "base.cuh": FALLS_BACK + '#include "pick.cuh"\n',
        "pick.cuh": f'#pragma once\n#include "base.cuh"\n{CHOOSES}',
    }
    assert translated(tmp_path, files) == []
    assert "900 && !" in (tmp_path / "out/pick.cuh").read_text()
