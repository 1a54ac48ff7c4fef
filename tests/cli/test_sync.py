import os
import shutil
import sys
from pathlib import Path

import pytest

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
    assert "threads>>>(\r\n      values + 1, count);\r\n" in operator.read(MIRROR)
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


@pytest.fixture
def conflicting(operator):
    """One conflict, over the number of threads, and one clean change."""
    operator.edit(MIRROR, "256", "512")
    commit_all(operator.root)
    operator.edit(SOURCE, "256", "128")
    operator.edit(SOURCE, "2.0f", "3.0f")
    return operator


def test_markers_fail_check_until_they_are_gone(conflicting):
    assert "--conflicts mark" in conflicting.run("sync").err
    assert codes(conflicting, "--conflicts", "mark") == ["merge-conflict"]
    marked = conflicting.read(MIRROR)
    assert "3.0f" in marked
    assert codes(conflicting) == ["conflict-marker"]
    done = conflicting.run("check", "--update-baseline")
    assert (done.returncode, "conflict-marker" in done.out + done.err) == (1, True)

    conflicting.edit(
        MIRROR,
        marked[marked.index("<" * 7) : marked.index("  hipLaunch")],
        "  int threads = 512;\n",
    )
    assert codes(conflicting) == []
    assert "threads = 512" in conflicting.read(MIRROR)


@pytest.mark.parametrize("way", ["edit", pytest.param("flag", marks=pytest.mark.slow)])
def test_a_settled_conflict_stays_quiet(conflicting, way):
    assert codes(conflicting) == ["merge-conflict"]
    if way == "edit":
        conflicting.edit(MIRROR, "512", "64")
    assert codes(conflicting, *["--resolved"] * (way == "flag")) == []
    settled = conflicting.read(MIRROR)
    assert "3.0f" in settled
    assert "128" not in settled
    for name in SOURCE, MIRROR:
        git(conflicting.root, "commit", "-m", "Change one file", name)
        assert codes(conflicting) == []
    assert conflicting.read(MIRROR) == settled


@pytest.mark.parametrize("damage", [b"", b'{"version": 99}', b"[1]"])
@pytest.mark.slow
def test_a_lost_record_costs_nothing_but_a_conflict_shown_again(conflicting, damage):
    assert codes(conflicting, "--resolved") == []
    settled = conflicting.read(MIRROR)
    (record,) = (conflicting.root / ".git/hipify-py/mirrors").iterdir()
    record.write_bytes(damage)
    assert codes(conflicting) == ["merge-conflict"]
    assert conflicting.read(MIRROR) == settled


@pytest.mark.slow
def test_each_work_tree_has_its_own_record(conflicting, tmp_path_factory):
    git(conflicting.root, "commit", "-m", "Change the source", SOURCE)
    other = tmp_path_factory.mktemp("other")
    git(conflicting.root, "worktree", "add", "--detach", str(other))
    assert [hipify("sync", *flag, cwd=other).returncode for flag in (["--resolved"], [])] == [0, 0]
    assert codes(conflicting) == ["merge-conflict"]


@pytest.mark.slow
def test_a_sync_that_was_undone_is_made_again(operator):
    operator.edit(SOURCE, "2.0f", "3.0f")
    assert codes(operator) == []
    git(operator.root, "checkout", MIRROR)
    operator.edit(MIRROR, "256", "512")
    assert codes(operator) == []
    assert "3.0f" in operator.read(MIRROR)


@pytest.mark.slow
def test_changes_made_by_hand_do_not_hide_the_rest(operator):
    for old, new in ("256", "128"), ("2.0f", "3.0f"), ("values, 0,", "values, 1,"):
        operator.edit(SOURCE, old, new)
    commit_all(operator.root)
    operator.edit(MIRROR, "256", "128")
    operator.edit(MIRROR, "2.0f", "3.0f")
    assert codes(operator) == []
    assert "values, 1," in operator.read(MIRROR)


@pytest.mark.parametrize(
    ("ever_had_it", "code"), [(False, "change-left-out"), (True, "merge-conflict")]
)
@pytest.mark.slow
def test_code_that_the_mirror_lacks(tmp_path, ever_had_it, code):
    operator = Operator(tmp_path)
    operator.run("sync")
    if ever_had_it:
        commit_all(tmp_path)
    operator.edit(MIRROR, "  if (at < count) values[at] *= 2.0f;\n", "")
    commit_all(tmp_path)
    shutil.rmtree(tmp_path / ".git/hipify-py", ignore_errors=True)
    operator.edit(SOURCE, "(at < count) values[at] *= 2.0f", "(at <= count) values[at] *= 3.0f")
    (finding,) = findings_of(operator.run("sync", "--format", "json"))
    assert (finding["code"], finding["symbol"]) == (code, "ops::scale_kernel")


@pytest.fixture
def behind(operator):
    """The last commit changed the source, and an earlier one the mirror."""
    for name, old, new in (MIRROR, "256", "512"), (SOURCE, "2.0f", "3.0f"):
        operator.edit(name, old, new)
        commit_all(operator.root)
    return operator


def only_finding(folder):
    done = hipify("sync", "--format", "json", cwd=folder)
    (finding,) = findings_of(done)
    return done.returncode, finding["code"], finding["message"]


def test_a_shallow_clone_is_named_with_a_remedy_that_works(behind, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    git(clone, "clone", "--depth=1", behind.root.as_uri(), ".")
    status, code, message = only_finding(clone)
    assert (status, code, "git fetch --unshallow" in message) == (1, "incomplete-clone", True)
    git(clone, "fetch", "--unshallow")
    assert hipify("sync", cwd=clone).returncode == 0
    assert "3.0f" in (clone / MIRROR).read_text()


@pytest.mark.slow
def test_a_partial_clone_is_named_with_a_remedy_that_works(behind, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    git(behind.root, "config", "uploadpack.allowFilter", "true")
    git(clone, "clone", "--filter=blob:none", behind.root.as_uri(), ".")
    git(clone, "remote", "set-url", "origin", str(clone / "gone"))
    status, code, message = only_finding(clone)
    assert (status, code, "--refetch --no-filter" in message) == (1, "incomplete-clone", True)
    git(clone, "remote", "set-url", "origin", behind.root.as_uri())
    git(clone, "fetch", "--refetch", "--no-filter")
    git(clone, "remote", "set-url", "origin", str(clone / "gone"))
    assert hipify("sync", cwd=clone).returncode == 0
    assert "3.0f" in (clone / MIRROR).read_text()


@pytest.mark.parametrize(
    "fault",
    [
        "not installed",
        *(pytest.param(each, marks=pytest.mark.slow) for each in ("bad settings", "lost objects")),
    ],
)
def test_a_failure_of_git_is_reported_in_its_words(behind, monkeypatch, fault):
    if fault == "not installed":
        monkeypatch.setenv("PATH", str(behind.root))
    elif fault == "bad settings":
        (behind.root / ".git/config").write_text("[broken")
    else:
        for folder in (behind.root / ".git/objects").glob("??"):
            shutil.rmtree(folder)
    status, code, message = only_finding(behind.root)
    assert (status, code) == (2, "git-failed")
    assert ("cannot be run" if fault == "not installed" else "fatal:") in message


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
@pytest.mark.slow
def test_markers_keep_the_mirrors_encoding_and_line_ends(conflicting, codec):
    path = conflicting.root / MIRROR
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(codec))
    assert codes(conflicting, "--conflicts", "mark") == ["merge-conflict"]
    text = path.read_bytes().decode(codec)
    assert path.read_bytes() == text.encode(codec)
    assert text.count("\n") == text.count("\r\n")
    assert "\r\n=======\r\n  int threads = 128;\r\n" in text


@pytest.mark.slow
def test_a_change_where_the_mirror_fell_behind_is_left_out(operator):
    operator.edit(SOURCE, "256", "1024")
    operator.edit(MIRROR, "namespace ops {", "// Not yet.\nnamespace ops {")
    commit_all(operator.root)
    operator.edit(SOURCE, "1024", "128")
    operator.edit(SOURCE, "2.0f", "3.0f")
    assert codes(operator) == ["change-left-out"]
    assert "threads = 256" in operator.read(MIRROR)
    assert "3.0f" in operator.read(MIRROR)


@pytest.mark.slow
def test_a_change_that_was_followed_by_hand_can_change_again(operator):
    operator.edit(SOURCE, "2.0f", "3.0f")
    operator.edit(SOURCE, "256", "128")
    commit_all(operator.root)
    operator.edit(MIRROR, "2.0f", "3.0f")
    operator.edit(SOURCE, "3.0f", "4.0f")
    assert codes(operator) == []
    assert operator.read(MIRROR) == operator.run("translate", SOURCE).out


@pytest.mark.slow
def test_a_commit_of_both_files_counts_on_a_merged_branch(operator):
    operator.edit(SOURCE, "256", "1024")
    commit_all(operator.root)
    git(operator.root, "checkout", "-b", "side")
    operator.edit(SOURCE, "2.0f", "3.0f")
    operator.edit(MIRROR, "2.0f", "3.0f")
    commit_all(operator.root)
    git(operator.root, "checkout", "main")
    operator.edit(SOURCE, "2.0f", "3.0f")
    commit_all(operator.root)
    git(operator.root, "merge", "side", "-m", "Merge")
    assert codes(operator) == []
    assert "threads = 256" in operator.read(MIRROR)
