"""`check` and `report` see the whole of a tree, or say so, and nothing beside it."""

import shutil

import pytest

from tests.commandline import commit_all, hipify, write_tree

KERNEL = "__global__ void k(int *p) { *p = 1; }\n"
TREE = {"cuda/ops/k.cu": KERNEL, "hip/ops/k.cpp": "#include <hip/hip_runtime.h>\n" + KERNEL}


@pytest.mark.parametrize(
    ("closed", "mode", "path", "in_git"),
    [
        ("cuda", 0o444, ".", False),
        ("hip", 0, "cuda", True),
        pytest.param("cuda/ops", 0, ".", True, marks=pytest.mark.slow),
        pytest.param("hip", 0, "cuda", False, marks=pytest.mark.slow),
    ],
)
def test_check_fails_on_a_folder_that_it_cannot_list(tmp_path, closed, mode, path, in_git):
    write_tree(tmp_path, TREE)
    if in_git:
        commit_all(tmp_path)
    (tmp_path / closed).chmod(mode)
    done = hipify("check", path, cwd=tmp_path, as_plain_user=True)
    (tmp_path / closed).chmod(0o755)
    assert done.returncode == 2
    assert closed in done.out and "Permission denied" in done.out


@pytest.mark.parametrize("command", ["sync", "signatures"])
def test_so_do_the_other_commands_for_mirrors(tmp_path, command):
    write_tree(tmp_path, TREE | {"more/k.cu": KERNEL})
    (tmp_path / "more").chmod(0)
    done = hipify(command, cwd=tmp_path, as_plain_user=True)
    (tmp_path / "more").chmod(0o755)
    assert done.returncode == 2
    assert "more" in done.out + done.err and "Permission denied" in done.out + done.err


def test_it_passes_over_one_that_is_excluded_or_ignored(tmp_path):
    write_tree(tmp_path, TREE | {"a/x": "", "b/x": "", ".gitignore": "a/\n"})
    for name in "ab":
        (tmp_path / name).chmod(0)
    done = hipify("check", "--exclude", "b/", cwd=tmp_path, as_plain_user=True)
    for name in "ab":
        (tmp_path / name).chmod(0o755)
    assert done.returncode == 0, done.out


def test_a_report_is_the_same_with_a_translation_beside_the_tree(tmp_path):
    def report():
        done = hipify("report", "X", "-o", "page.html", cwd=tmp_path)
        return done.returncode, done.out, (tmp_path / "page.html").read_text()

    write_tree(tmp_path / "X", {"k.cu": '#include "k.h"\n' + KERNEL, "k.h": "void k(long *p);"})
    before = report()
    hipify("translate", "X", "-o", "X-hip", cwd=tmp_path)
    assert report() == before
    shutil.rmtree(tmp_path / "X-hip/.hipify-py", ignore_errors=True)  # As 0.1.0 wrote it.
    assert report() == before
