"""A second `translate -o` keeps hand edits, whatever has happened to either tree."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hipify_py import HipifyError, Options, translate_tree
from tests.commandline import COMMAND, commit_all, git, hipify, read_tree, write_tree

CODE = """#include <cuda_runtime.h>
int first() {
  return 1;
}

int middle() { return 0; }

void last(float *p) {
  cudaFree(p);
  k<<<1, 2>>>(p);
}
"""
NOTES = "one\ntwo\nthree\nfour\nfive\nsix\n"
CMAKE = "project(p LANGUAGES CUDA)\n\nset(A 1)\n\nset(B 2)\n\nadd_library(p a.cu)\n"
SHUFFLE = "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\n"


@pytest.fixture(autouse=True)
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a.cu": CODE, "sub/b.cuh": CODE, "notes.txt": NOTES, "CMakeLists.txt": CMAKE}
    write_tree(tmp_path / "in", {**files, "data.bin": b"\0\1"})
    assert again() == []


def again(source="in", output="out", **flags):
    findings = translate_tree(source, output, jobs=1, **flags).findings
    return [(f.code, f.path) for f in findings if not f.code.startswith("build-")]


def edit(name, old, new):
    data = Path(name).read_bytes()
    assert old.encode() in data
    Path(name).write_bytes(data.replace(old.encode(), new.encode(), 1))


def text(name):
    return Path(name).read_bytes().decode()


def out(name="out"):
    return read_tree(Path(name))


def edit_both_sides():
    edit("out/a.cpp", "return 1", "return 11")
    edit("in/a.cu", "<<<1, 2>>>", "<<<1, 64>>>")


def has_both_edits(name="out/a.cpp"):
    return "return 11" in text(name) and "1, 64" in text(name)


def entry_of(name):
    files = filter(Path.is_file, Path("out/.hipify-py").iterdir())
    return next(path for path in files if json.loads(path.read_bytes()).get("output") == name)


@pytest.mark.parametrize(
    ("source", "output", "by_hand", "upstream"),
    [
        ("a.cu", "a.cpp", "return 1", "<<<1, 2"),
        ("sub/b.cuh", "sub/b.cuh", "return 1", "<<<1, 2"),
        ("CMakeLists.txt", "CMakeLists.txt", "A 1", "B 2"),
        ("notes.txt", "notes.txt", "one", "six"),
    ],
)
def test_an_edit_survives_and_changes_are_merged(source, output, by_hand, upstream):
    edit(f"out/{output}", by_hand, by_hand + "77")
    edited = out()
    assert (again(), out()) == ([], edited)
    for step in ("88", "99"):
        edit(f"in/{source}", upstream, upstream + step)
        assert again() == []
    again(output="fresh")
    assert text(f"out/{output}") == text(f"fresh/{output}").replace(by_hand, by_hand + "77", 1)


def test_a_conflict_leaves_the_file_until_it_is_settled():
    edit("out/a.cpp", "return 1", "return 11")
    edit("in/a.cu", "return 1", "return 22")
    before = out()
    assert again() == [("merge-conflict", "out/a.cpp")]
    done = hipify("translate", "in", "-o", "out")
    assert (done.returncode, out()) == (1, before)
    assert "out/a.cpp:3" in done.err and "[merge-conflict]" in done.err
    edit("out/a.cpp", "return 11", "return 33")
    assert again() == again() == []
    assert "return 33" in text("out/a.cpp")


def test_conflicts_can_be_marked_or_declared_resolved():
    edit_both_sides()
    edit("in/a.cu", "return 1", "return 22")
    shutil.copytree("out", "kept")
    assert hipify("translate", "in", "-o", "kept", "--resolved").returncode == 0
    assert has_both_edits("kept/a.cpp") and again(output="kept") == []
    assert again(conflicts="mark") == [("merge-conflict", "out/a.cpp")]
    assert has_both_edits() and "<<<<<<<" in text("out/a.cpp")
    assert again() == [("conflict-marker", "out/a.cpp")]
    shutil.copy("kept/a.cpp", "out/a.cpp")
    assert again() == []


def test_a_binary_file_that_both_sides_changed_is_a_conflict():
    write_tree(Path(), {"out/data.bin": b"\0mine"})
    assert again() == []
    write_tree(Path(), {"in/data.bin": b"\0theirs"})
    assert again() == again() == [("merge-conflict", "out/data.bin")]
    assert (again(resolved=True), again(), out()["data.bin"]) == ([], [], b"\0mine")


def test_other_settings_are_merged_like_any_change():
    edit("out/a.cpp", "return 1", "return 11")
    assert again(options=Options(launch="chevrons")) == []
    assert "return 11" in text("out/a.cpp") and "k<<<1, 2>>>" in text("out/a.cpp")


def test_a_deleted_output_is_written_again():
    before = out()
    os.remove("out/a.cpp")
    assert (again(), out()) == ([], before)


def test_the_output_of_a_deleted_source_goes_unless_it_was_edited():
    write_tree(Path("out"), {"mine.cpp": ""})
    edit("out/a.cpp", "return 1", "return 11")
    shutil.rmtree("in/sub")
    os.rename("in/a.cu", "in/c.cu")
    assert again() == again() == [("stale-output", "out/a.cpp")]
    assert not os.path.exists("out/sub")
    assert {"a.cpp", "c.cpp", "mine.cpp"} <= out().keys()
    assert (again(resolved=True), again()) == ([], [])
    assert "return 11" in text("out/a.cpp")


def test_an_updated_tree_and_its_record_are_those_of_a_fresh_run():
    write_tree(Path("in"), {"w.cu": SHUFFLE, "thing": "a file"})
    os.symlink("sub", "in/link")
    os.symlink("nowhere", "in/loose")
    again()
    for name in ("w.cu", "thing", "link", "loose"):
        os.remove(f"in/{name}")
    write_tree(Path("in"), {"thing/x.h": "", "link/y.h": "", "loose": "here"})
    shutil.copytree("in", "far/away/renamed")
    options = Options(suffix=".hip")
    assert again(options=options) == again("far/away/renamed", "far/fresh", options=options) == []
    assert read_tree(Path("out"), True) == read_tree(Path("far/fresh"), True)
    assert not os.path.exists("out/hipify_support") and not os.path.islink("out/link")


def test_support_headers_keep_edits_and_stay_while_any_file_includes_them():
    write_tree(Path("in"), {"w.cu": SHUFFLE})
    again()
    edit("out/hipify_support/warp.h", "#ifndef", "// Mine.\n#ifndef")
    before = out()
    assert (again(), out()) == ([], before)
    os.remove("in/w.cu")
    os.rename("out/w.cpp", "out/mine.cpp")
    assert again() == []
    assert out().keys() ^ before.keys() == {"w.cpp", "mine.cpp"}


def test_a_link_that_the_user_changed_stays():
    os.symlink("nowhere", "in/loose")
    again()
    os.remove("out/loose")
    os.symlink("notes.txt", "out/loose")
    assert (again(), os.readlink("out/loose")) == ([], "notes.txt")


@pytest.mark.parametrize(
    "arguments",
    [
        ["in/a.cu", "-o", "out/a.cpp"],
        pytest.param(["in/a.cu", "-o", "out"], marks=pytest.mark.slow),
        ["in", "-o", "out", "--exclude", "sub", "--exclude", "*.txt"],
    ],
)
def test_a_run_on_a_part_merges_and_removes_nothing(arguments):
    edit_both_sides()
    names = out().keys()
    assert hipify("translate", *arguments).returncode == 0
    assert (has_both_edits(), out().keys()) == (True, names)
    assert again() == [] and has_both_edits()


def test_a_run_on_a_subfolder_shares_the_record_whichever_came_first():
    for outer_first in (True, False):
        again("in/sub", "out/sub")
        edit("out/sub/b.cuh", "return 1", "return 11")
        edit("in/sub/b.cuh", "<<<1, 2", "<<<1, 64")
        assert (again("in/sub", "out/sub") if outer_first else again()) == []
        assert has_both_edits("out/sub/b.cuh")
        shutil.rmtree("out")
        write_tree(Path("in"), {"sub/b.cuh": CODE})


def test_two_trees_can_share_a_folder_and_a_lone_file_can_be_renamed():
    write_tree(Path("other"), {"x.cu": "int x;\n"})
    assert [code for code, _ in again("other")] == ["stale-output"]
    both = out()
    assert (again(), again("other"), out()) == ([], [], both)
    os.rename("other/x.cu", "other/y.cu")
    assert again("other") == []
    assert out().keys() ^ both.keys() == {"x.cpp", "y.cpp"}


@pytest.mark.parametrize("other", ["other", "elsewhere/in"])
def test_trees_with_names_in_common_remove_only_their_own_outputs(other):
    write_tree(Path(other), {"x.cu": CODE, "y.cu": "", "notes.txt": NOTES, "sub/b.cuh": "int b;"})
    names = {*out(), "x.cpp", "y.cpp"}
    assert ([code for code, _ in again(other)], out().keys()) == (["stale-output"], names)
    assert (again(), again(other), again(), out().keys()) == ([], [], [], names)
    os.remove(f"{other}/y.cu")
    os.remove("in/a.cu")
    assert (again(other), out().keys()) == ([], names - {"y.cpp"})
    assert (again(), out().keys()) == ([], names - {"y.cpp", "a.cpp"})


def test_a_clone_of_a_shared_folder_still_tells_its_trees_apart():
    write_tree(Path("other"), {"x.cu": CODE, "y.cu": "", "z.cu": "", "notes.txt": NOTES})
    again("other")
    commit_all(Path("out"))
    git(".", "clone", "-q", "out", "clone")
    os.remove("in/data.bin")
    assert again(output="clone") == again("other", "clone") == []
    assert [name for name in out().keys() - out("clone").keys() if name[0] != "."] == ["data.bin"]


def test_a_run_on_a_subfolder_removes_only_for_the_same_source():
    write_tree(Path(), {"in/sub/c.cuh": "", "other/sub/b.cuh": CODE})
    again()
    assert [code for code, _ in again("other/sub", "out/sub")] == ["stale-output"]
    assert "sub/c.cuh" in out() and again() == []
    os.remove("in/sub/c.cuh")
    assert again("in/sub", "out/sub") == [] and "sub/c.cuh" not in out()


def test_a_tree_that_has_moved_merges_and_takes_its_outputs_along():
    edit_both_sides()
    os.rename("in", "moved")
    assert again("moved") == [] and has_both_edits()
    os.remove("moved/notes.txt")
    assert again("moved") == [] and "notes.txt" not in out()


def test_trees_that_had_one_path_in_turn_keep_their_outputs():
    names = {*out(), "x.cpp"}
    shutil.rmtree("in")
    write_tree(Path("in"), {"x.cu": "int x;\n"})
    assert [code for code, _ in again()] == ["stale-output"]
    assert (again(), out().keys()) == ([], names)


def test_without_a_record_differing_files_are_copied_aside_and_no_copy_is_lost():
    write_tree(Path("in"), {"a.cpp.prehip": "the source's own"})
    for mine in ("first", "second"):
        shutil.rmtree("out/.hipify-py")
        write_tree(Path("out"), {"a.cpp": mine})
        assert again() == [("output-replaced", "out/a.cpp")]
    copies = [out()[f"a.cpp.prehip{n}"] for n in ("", ".1", ".2")]
    assert (copies, again()) == ([b"the source's own", b"first", b"second"], [])


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"output": 1}', b"\xff\0", None])
def test_a_damaged_record_costs_one_merge_and_no_edit(damage):
    edit_both_sides()
    path = entry_of("a.cpp")
    stored = json.loads(path.read_bytes())
    path.write_bytes(json.dumps(stored | {"text": "AAAA"}).encode() if damage is None else damage)
    assert again() == [("output-replaced", "out/a.cpp")]
    assert "return 11" in text("out/a.cpp.prehip") and again() == []


def test_a_newer_record_is_refused_before_anything_is_written():
    edit_both_sides()
    write_tree(Path("out"), {".hipify-py/record.json": '{"version": 2}'})
    before = read_tree(Path("out"), True)
    with pytest.raises(HipifyError, match="has format version 2"):
        again()
    assert read_tree(Path("out"), True) == before


def test_nothing_outside_the_output_is_removed():
    os.rename("out/sub", "elsewhere")
    os.symlink("../elsewhere", "out/sub")
    shutil.rmtree("in/sub")
    shutil.copy("out/notes.txt", "notes.txt")
    path = entry_of("notes.txt")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"output": "../notes.txt"}))
    os.remove("in/notes.txt")
    again()
    assert os.path.exists("elsewhere/b.cuh") and os.path.exists("notes.txt")


def test_a_clone_with_other_line_ends_still_merges():
    edit_both_sides()
    commit_all(Path("out"))
    git(".", "-c", "core.autocrlf=true", "clone", "-q", "out", "clone")
    edit("in/notes.txt", "six", "seven")
    shutil.rmtree("in/sub")
    assert again(output="clone") == []
    assert has_both_edits("clone/a.cpp") and "sub/b.cuh" not in out("clone")
    assert text("clone/a.cpp").count("\n") == text("clone/a.cpp").count("\r\n")
    assert text("clone/notes.txt").endswith("five\r\nseven\r\n")


def test_an_edit_keeps_the_encoding_that_it_was_saved_in():
    edit_both_sides()
    Path("out/a.cpp").write_bytes(text("out/a.cpp").encode("utf-16"))
    assert again() == []
    assert "1, 64" in Path("out/a.cpp").read_text("utf-16")


def test_a_dry_run_shows_the_merge_and_writes_nothing():
    edit_both_sides()
    os.remove("in/notes.txt")
    before = read_tree(Path(), True)
    done = hipify("translate", "in", "-o", "out", "--diff")
    assert "+++ out/a.cpp" in done.out and "1, 64" in done.out and "-six" in done.out
    assert "-  return 11" not in done.out
    assert read_tree(Path(), True) == before


def test_the_record_is_no_input_of_a_translation():
    assert again("out", "twice") == []
    assert read_tree(Path("twice"), True) == read_tree(Path("out"), True)


@pytest.mark.slow
def test_runs_at_once_take_turns():
    edit_both_sides()
    runs = [subprocess.Popen([*COMMAND, "translate", "in", "-o", "out"]) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert has_both_edits() and not any("prehip" in name for name in out())


def test_another_users_record_in_a_shared_folder_counts_as_none():
    edit_both_sides()
    os.chmod("out/.hipify-py", 0o555)
    done = hipify("translate", "in/a.cu", "-o", "out/a.cpp", as_plain_user=True)
    os.chmod("out/.hipify-py", 0o755)
    assert (done.returncode, "return 11" in text("out/a.cpp.prehip")) == (0, True)
