"""Links that lead nowhere, and files with thousands of faults."""

import json
import os
from collections import Counter

import pytest

from hipify_py import translate_text
from hipify_py.findings import Finding, capped, exit_status
from tests.commandline import findings_of, hipify, write_tree
from tests.mirrors.project import Project

LINKS = {
    "gone.cu": "nowhere.cu",
    "loop.h": "loop.h",
    "data": "../build/data",
    "sub/CMakeLists.txt": "missing",
    "cuda/lost.cu": "missing",
    "hip/lost.cpp": "missing",
}
UNCLOSED = "k<<<1, 1(a);\n"


@pytest.fixture
def linked(tmp_path):
    root = write_tree(tmp_path / "in", {"cuda/k.cu": "int f();\n", "hip/k.cpp": "int f();\n"})
    for name, target in LINKS.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).symlink_to(target)
    return root


def test_dangling_links_are_copied_as_links(linked, tmp_path):
    for _ in range(2):
        done = hipify("translate", "in", "-o", "out", "--format", "json", cwd=tmp_path)
        assert (done.returncode, findings_of(done)) == (0, [])
        assert {name: os.readlink(tmp_path / "out" / name) for name in LINKS} == LINKS


@pytest.mark.parametrize(
    "command",
    [
        ("translate", ".", "--in-place"),
        ("translate", "gone.cu", "cuda/k.cu", "-o", "../out"),
        ("report", ".", "-o", "../report.html"),
        ("check", "."),
        ("check", "cuda/lost.cu", "cuda/k.cu"),
        ("verify", ".", "--hipcc", "true"),
    ],
    ids=" ".join,
)
def test_dangling_links_are_no_error(linked, command):
    done = hipify(*command, cwd=linked)
    assert done.returncode == 0, done.out + done.err
    assert {name: os.readlink(linked / name) for name in LINKS} == LINKS


def test_a_dangling_link_named_alone_is_an_error(linked):
    assert hipify("translate", "gone.cu", cwd=linked).returncode == 2


def test_a_flood_is_capped_and_hides_no_other_fault():
    ignored = UNCLOSED.replace("\n", " // hipify-py: ignore\n")
    text = f"void f() {{\n{ignored * 5}{UNCLOSED * 3000}cudaGraphSetConditional(h, 1);\n}}\n"
    findings = translate_text(text).findings
    codes = Counter(finding.code for finding in findings)
    assert codes == {"malformed-launch": 100, "findings-left-out": 1, "unsupported-api": 1}
    assert (findings[100].line, findings[100].severity) == (107, "error")
    assert "2900 more" in findings[100].message


def test_the_cap_goes_by_file_and_severity():
    def many(path, severity, lines):
        return [Finding(code="c", severity=severity, path=path, line=n, message="") for n in lines]

    flood = many("a", "note", range(1, 2000)) + many("a", "error", [2000])
    kept = capped(flood + many("b", "note", range(1, 1001)))
    counts = Counter((finding.path, finding.severity) for finding in kept)
    assert counts == {("a", "note"): 101, ("a", "error"): 1, ("b", "note"): 1000}
    assert capped(kept) == kept
    assert (exit_status(kept), exit_status(capped(flood[:-1]))) == (1, 0)


def test_sarif_describes_what_was_left_out(tmp_path):
    write_tree(tmp_path, {"in/x.cu": UNCLOSED * 1500})
    done = hipify("translate", "in", "-o", "out", "--format", "sarif", cwd=tmp_path)
    rules = [result["ruleId"] for result in json.loads(done.out)["runs"][0]["results"]]
    assert (done.returncode, rules) == (1, ["malformed-launch"] * 100 + ["findings-left-out"])


@pytest.mark.slow
def test_a_baseline_sees_the_drift_that_the_cap_leaves_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    functions = "".join(f"int f{n}() {{ return 1; }}\n" for n in range(1010))
    project = Project(tmp_path)
    assert len(project.compare(functions, functions.replace("return 1", "return 2"))) == 101
    assert project.run(update=True).known == 1010
    project.edit("hip/k.cpp", "f1009() { return 2", "f1009() { return 3")
    assert [finding.symbol for finding in project.check()] == ["f1009"]
