"""After a kill or a failed write, the next run gives the tree of an unbroken run."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hipify_py.cli import main
from tests.commandline import COMMAND, commit_all, hipify, read_tree, write_tree

CODE = """#include "common.cuh"
int one() { return 1; }

int two() { return 2; }

void f() { k<<<1, 2>>>(); }
"""
TREE = {
    "CMakeLists.txt": "project(p LANGUAGES CUDA)\nfile(GLOB S *.cu)\nadd_library(p ${S})\n",
    "Makefile": "a.o: a.cu\n\tnvcc -c a.cu\n",
    "common.cuh": "#include <cuda_runtime.h>\n",
    "a.cu": CODE,
    "b.cu": CODE + "// More.\n" * 300,
}
IN_PLACE = ("translate", ".", "--in-place", "--suffix", ".cpp")
CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.symlink"}


def slow(*cases):
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def run(folder, arguments, hindrance=lambda: None):
    """The real command in a fork of this process, which spares its start. Gives the status."""
    if not (child := os.fork()):
        status = 99
        try:
            os.chdir(folder)
            with open(os.devnull, "w") as sys.stdout, open(os.devnull, "w") as sys.stderr:
                hindrance()
                main(arguments)
        except SystemExit as leaving:
            status = leaving.code
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def killed_at(count):
    changes = itertools.count()

    def hook(event, _):
        if event in CHANGES and next(changes) == count:
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: sys.addaudithook(hook)


def with_room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def in_place(folder):
    write_tree(folder, TREE)
    return IN_PLACE


def first_output(folder):
    write_tree(folder / "in", TREE)
    write_tree(folder / "out", {"a.cpp": "mine"})
    return "translate", "in", "-o", "out"


def later_output(folder):
    write_tree(folder / "in", {**TREE, "old/c.cu": CODE})
    run(folder, ("translate", "in", "-o", "out"))
    shutil.rmtree(folder / "in/old")
    for name in "ab":
        replace(folder / f"in/{name}.cu", "void f", "int more;\nvoid f")
    replace(folder / "out/a.cpp", "return 1", "return 11")
    return "translate", "in", "-o", "out"


def mirrors(folder):
    write_tree(folder / "cuda", {name: TREE[name] for name in ("a.cu", "b.cu")})
    run(folder, ("sync", "cuda/a.cu"))
    replace(folder / "hip/a.cpp", "return 1", "return 11")
    commit_all(folder)
    replace(folder / "cuda/a.cu", "void f", "int more;\nvoid f")
    return ("sync",)


@pytest.fixture(scope="module", autouse=True)
def _warm(tmp_path_factory):
    """Forks then have the rules and the tables."""
    from hipify_py import translate_tree

    folder = tmp_path_factory.mktemp("warm")
    translate_tree(write_tree(folder / "in", TREE), folder / "out")


@pytest.mark.parametrize("prepare", [in_place, later_output, *slow(first_output, mirrors)])
def test_wherever_a_run_stops_the_next_one_finishes_it(tmp_path, prepare):
    start = tmp_path / "start"
    arguments = prepare(start)

    def outcome(name, hindrance):
        folder = Path(shutil.copytree(start, tmp_path / name))
        first = run(folder, arguments, hindrance)
        assert first == 0 or run(folder, arguments) == 0
        return first, read_tree(folder, with_record=True)

    _, unbroken = outcome("unbroken", lambda: None)
    for size in (0, 150, 1500):
        assert outcome(f"full{size}", with_room_for(size)) == (2, unbroken)
    for count in itertools.count():
        first, tree = outcome(f"killed{count}", killed_at(count))
        assert tree == unbroken, count
        if first == 0:
            break
    assert count > 1


def half_done(folder):
    """With the build files rewritten, and `b.cu` not yet."""
    for count in itertools.count(8):
        shutil.rmtree(folder, ignore_errors=True)
        run(write_tree(folder, TREE), IN_PLACE, killed_at(count))
        if not (folder / "a.cu").exists():
            break
    return folder


def test_an_edit_after_the_kill_is_kept_and_translated(tmp_path):
    root = half_done(tmp_path / "tree")
    replace(root / "b.cu", "return 1;", "return cudaGetLastError();")
    assert run(root, IN_PLACE) == 0
    assert "return hipGetLastError();" in (root / "b.cpp").read_text()
    assert "FILTER" not in (root / "CMakeLists.txt").read_text()


def test_the_next_run_may_name_files_that_are_renamed_by_now(tmp_path):
    root = half_done(tmp_path / "tree")
    assert run(root, ("translate", "a.cu", "b.cu", *IN_PLACE[2:])) == 0
    assert sorted(path.name for path in root.glob("?.c*") if "prehip" not in path.name) == [
        "a.cpp",
        "b.cpp",
    ]


@pytest.mark.parametrize("names", [lambda _: ["."], os.listdir])
def test_a_second_run_in_place_changes_nothing(tmp_path, names):
    run(write_tree(tmp_path, TREE), IN_PLACE)
    once = read_tree(tmp_path)
    assert run(tmp_path, ("translate", *names(tmp_path), *IN_PLACE[2:])) == 0
    assert read_tree(tmp_path) == once


@pytest.mark.parametrize(
    "arguments", ["translate a.cu", *slow("perl a.cu", "check", "explain cudaFree", "--help")]
)
def test_output_to_a_full_disk_is_one_line_and_a_closed_pipe_is_quiet(tmp_path, arguments):
    def outcome(stream):
        command = [*COMMAND, *arguments.split()]
        done = subprocess.run(command, cwd=tmp_path, stdout=stream, stderr=subprocess.PIPE)
        return done.returncode, done.stderr.decode().splitlines()

    write_tree(tmp_path, {"a.cu": "int a;\n"})
    with open("/dev/full", "wb") as full:
        status, (line,) = outcome(full)
    assert (status, line.endswith("No space left on device")) == (2, True)
    reading, writing = os.pipe()
    os.close(reading)
    assert outcome(writing) == (2, [])
    os.close(writing)


def test_workers_do_not_outlive_a_killed_run(tmp_path):
    """They would keep its lock, and the next run would wait for ever."""
    write_tree(tmp_path / "in", {f"f{n}.cu": "void f() { k<<<1, 2>>>(); }\n" for n in range(60)})
    arguments = ("translate", "in", "-o", "out", "-j", "2")
    process = subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path)
    while not (tmp_path / "out/f0.cpp").exists() and process.poll() is None:
        time.sleep(0.001)
    process.kill()
    process.wait()
    assert hipify(*arguments, cwd=tmp_path).returncode == 0
    assert len(read_tree(tmp_path / "out")) == 60
