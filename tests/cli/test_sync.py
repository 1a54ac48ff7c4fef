import os
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hipify_py.merge.lines import merge
from tests.cli.mirrored import MIRROR, SOURCE, Operator
from tests.commandline import commit_all, findings_of, git, hipify, read_tree, write_tree


@pytest.fixture
def operator(tmp_path):
    return Operator(tmp_path).synced_and_committed()


def codes(operator, *arguments):
    return [f["code"] for f in findings_of(operator.run("sync", "--format", "json", *arguments))]


def test_a_new_mirror_is_the_translation_and_in_step(operator):
    assert operator.read(MIRROR) == operator.run("translate", SOURCE).out
    assert operator.run("check").returncode == 0
    assert operator.run("sync").out == "0 of 1 mirror changed: no findings.\n"


def test_a_mirror_goes_beside_its_source_but_never_over_another_file(tmp_path):
    kernel = "__global__ void k() {}\n"
    write_tree(tmp_path, {"a.cu": kernel, "b.cu": kernel, "b.cpp": "int host_half;\n"})
    done = hipify("sync", "--format", "json", cwd=tmp_path)
    assert [(f["code"], f["path"]) for f in findings_of(done)] == [("name-clash", "b.cpp")]
    assert (tmp_path / "b.cpp").read_text() == "int host_half;\n"
    assert kernel in (tmp_path / "a.cpp").read_text()


@pytest.mark.parametrize("committed", [(), (MIRROR,), (MIRROR, SOURCE), (SOURCE, MIRROR)])
def test_hand_edits_survive_whatever_was_committed(operator, committed):
    edits = {MIRROR: ("threads = 256;", "threads = 512;  // AMD"), SOURCE: ("2.0f", "3.0f")}
    for name in committed:
        operator.edit(name, *edits.pop(name))
        commit_all(operator.root)
    for name, edit in edits.items():
        operator.edit(name, *edit)
    assert codes(operator) == []
    assert "*= 3.0f" in operator.read(MIRROR)
    assert "threads = 512;  // AMD" in operator.read(MIRROR)


def test_one_line_can_change_again_and_again_before_a_commit(operator):
    for old, new in [("2.0f", "3.0f"), ("3.0f", "4.0f"), ("4.0f", "2.0f")]:
        operator.edit(MIRROR, "namespace ops {", f"// {new}\nnamespace ops {{")
        operator.edit(SOURCE, old, new)
        assert codes(operator) == []
        assert f"*= {new}" in operator.read(MIRROR)


def test_the_base_is_found_across_a_rename(operator):
    operator.edit(MIRROR, "256", "512")
    commit_all(operator.root)
    git(operator.root, "mv", SOURCE, "cuda/scale_kernels_cuda.cu")
    commit_all(operator.root)
    operator.edit("cuda/scale_kernels_cuda.cu", "2.0f", "3.0f")
    assert codes(operator) == []
    assert "3.0f" in operator.read(MIRROR)


def test_a_conflict_is_shown_and_changes_nothing_until_resolved(operator):
    operator.edit(MIRROR, "threads = 256;", "threads = 256 * waves;")
    commit_all(operator.root)
    operator.edit(SOURCE, "256", "128")
    operator.edit(SOURCE, "2.0f", "3.0f")
    before = read_tree(operator.root)
    done = operator.run("sync", "--format", "json")
    (finding,) = findings_of(done)
    assert (done.returncode, finding["code"], finding["symbol"]) == (
        1,
        "merge-conflict",
        "ops::scale",
    )
    assert "256 * waves" in operator.read(MIRROR).splitlines()[finding["line"] - 1]
    assert "now:   int threads = 128;" in finding["message"]
    assert read_tree(operator.root) == before

    operator.edit(MIRROR, "256 * waves", "128 * waves")
    assert codes(operator) == []
    assert "128 * waves" in operator.read(MIRROR)
    assert "3.0f" in operator.read(MIRROR)


def test_a_change_left_out_on_purpose_stays_out(operator):
    operator.edit(SOURCE, "256", "1024")
    operator.edit(MIRROR, "namespace ops {", "// 256 threads suit AMD.\nnamespace ops {")
    commit_all(operator.root)
    operator.edit(SOURCE, "2.0f", "3.0f")
    assert codes(operator) == []
    assert "threads = 256" in operator.read(MIRROR)


def test_layout_and_launch_style_of_the_mirror_cause_no_conflict(tmp_path):
    operator = Operator(tmp_path)
    operator.run("sync", "--launch", "chevrons")
    operator.edit(MIRROR, ">>>(values, count)", ">>>(\n      values, count)")
    operator.edit(MIRROR, "\n", "\r\n")
    commit_all(tmp_path)
    operator.edit(SOURCE, "(values, count);", "(values + 1, count);")
    assert codes(operator) == []
    assert "threads>>>(values + 1, count);\r\n" in operator.read(MIRROR)
    assert operator.read(MIRROR).count("\n") == operator.read(MIRROR).count("\r\n")


def test_without_a_base_nothing_is_overwritten(tmp_path):
    operator = Operator(tmp_path)
    operator.run("sync")
    operator.edit(MIRROR, "256", "512")
    before = read_tree(tmp_path)
    assert codes(operator) == ["no-merge-base"]
    assert read_tree(tmp_path) == before


def test_a_forked_function_is_left_alone(operator):
    operator.edit(MIRROR, "void scale(", "// hipify-py: fork\nvoid scale(")
    operator.edit(SOURCE, "256", "128")
    operator.edit(SOURCE, "2.0f", "3.0f")
    assert codes(operator) == []
    assert "threads = 256" in operator.read(MIRROR)
    assert "3.0f" in operator.read(MIRROR)


def test_diff_previews(operator):
    operator.edit(SOURCE, "2.0f", "3.0f")
    before = read_tree(operator.root)
    assert "+  if (at < count) values[at] *= 3.0f;" in operator.run("sync", "--diff").out
    assert read_tree(operator.root) == before


def test_function_replaces_a_rotten_one_and_adds_a_missing_one(operator):
    fresh = operator.read(MIRROR)
    operator.edit(
        MIRROR, "void scale(float *values, int count)", "void old_scale(void *values; int count)"
    )
    operator.edit(MIRROR, fresh[fresh.index("void clear") : fresh.index("}  // namespace")], "")
    operator.edit(MIRROR, "2.0f", "5.0f")
    rotten = operator.read(MIRROR)
    assert codes(operator, "--function", "scale", "--function", "ops::clear") == []
    assert operator.read(MIRROR) == fresh.replace("2.0f", "5.0f")
    assert operator.read(f"{MIRROR}.prehip") == rotten


def test_function_suggests_a_near_name(operator):
    done = operator.run("sync", "--function", "ops::scal")
    assert (done.returncode, "Did you mean 'ops::scale'" in done.err) == (2, True)


def test_a_mirror_finds_its_includes_and_support_headers(tmp_path, rocm):
    files = {
        "cuda/local.h": "constexpr int kLane = 3;\n",
        "cuda/x.cu": '#include "local.h"\n'
        "__global__ void k(int *v) { *v = __shfl_sync(~0u, *v, kLane); }\n",
    }
    write_tree(tmp_path, files)
    assert hipify("sync", cwd=tmp_path).returncode == 0
    assert rocm.syntax_check(tmp_path / "hip/x.cpp").returncode == 0


def test_mirrors_in_two_folders_can_share_a_unit(tmp_path, rocm):
    files = {
        f"{n}/cuda/{n}.cu": f"__device__ int {n}() {{ return __activemask(); }}\n" for n in "ab"
    }
    write_tree(tmp_path, {**files, "both.hip": '#include "a/hip/a.cpp"\n#include "b/hip/b.cpp"\n'})
    assert hipify("sync", cwd=tmp_path).returncode == 0
    assert rocm.syntax_check(tmp_path / "both.hip", "--cuda-device-only").returncode == 0


def test_a_header_that_only_cuda_can_compile_is_reported(tmp_path):
    write_tree(
        tmp_path,
        {"cuda/util.cuh": "cudaStream_t stream();\n", "cuda/x.cu": '#include "util.cuh"\n'},
    )
    done = hipify("sync", "--format", "json", cwd=tmp_path)
    assert [finding["code"] for finding in findings_of(done)] == ["cuda-only-header"]


def test_the_projects_clang_format_is_applied(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    style = {".clang-format": "{BasedOnStyle: LLVM, IndentWidth: 8, ColumnLimit: 50}"}
    operator = Operator(tmp_path, style).synced_and_committed()
    operator.edit(SOURCE, "2.0f", "3.0f")
    assert codes(operator) == []
    assert "\n                values[at] *= 3.0f;" in operator.read(MIRROR)
    assert operator.run("check").returncode == 0


EDITS = st.dictionaries(
    st.integers(0, 11), st.sampled_from(["drop", "change", "append"]), max_size=4
)


def edited(edits, side):
    choices = {"drop": [], "change": ["{side} {n}\n"], "append": ["line {n}\n", "{side} {n}\n"]}
    return [
        t.format(side=side.get(n), n=n)
        for n in range(12)
        for t in choices.get(edits.get(n), ["line {n}\n"])
    ]


@given(EDITS, EDITS)
def test_a_merge_keeps_every_hand_edit_and_makes_or_reports_every_change(ours, theirs):
    mirror = edited(ours, dict.fromkeys(ours, "hand"))
    new = edited(theirs, dict.fromkeys(theirs, "cuda"))
    merged = merge(edited({}, {}), new, mirror, lambda _: False)
    assert [x for x in merged.lines if "hand" in x] == [x for x in mirror if "hand" in x]
    shown = [line for conflict in merged.conflicts for line in conflict.new]
    assert sorted(x for x in merged.lines + shown if "cuda" in x) == sorted(
        x for x in new if "cuda" in x
    )
    if all(abs(a - b) > 1 for a in ours for b in theirs):
        sides = dict.fromkeys(ours, "hand") | dict.fromkeys(theirs, "cuda")
        assert merged == (edited(ours | theirs, sides), [])
