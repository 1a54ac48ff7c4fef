import json

import pytest

from hipify_py.errors import HipifyError
from tests.commandline import commit_all, findings_of, hipify
from tests.mirrors.project import HEADER, MIRROR, SOURCE

BASELINE = "hipify-baseline.json"
KERNEL = "template <class Real"


@pytest.fixture
def adopted(example):
    example.edit(MIRROR, "+ 0.5f", "+ 0.25f").edit(MIRROR, "float factor) {", "double factor) {")
    assert example.codes() == ["body-drift", "signature-mismatch"]
    assert example.check(update=True) == []
    return example


def test_the_file_is_readable_and_stable(adopted):
    text = adopted.read(BASELINE)
    document = json.loads(text)
    assert document["version"] == 1
    assert {name: list(codes) for name, codes in document["known"][SOURCE].items()} == {
        "demo::scale::gpu_forward": ["signature-mismatch"],
        "demo::scale::scale_kernel": ["body-drift"],
    }
    adopted.run(update=True)
    assert adopted.read(BASELINE) == text


def test_moves_reformatting_and_changes_to_both_sides_stay_known(adopted, monkeypatch):
    adopted.write(
        {
            MIRROR: "\n\n// new\n"
            + adopted.read(MIRROR).replace(" *", "\n*").replace("x\n* ", "x * ")
        }
    )
    adopted.edit(SOURCE, "partial[32]", "partial[64]").edit(MIRROR, "partial[32]", "partial[64]")
    assert (adopted.check(), adopted.run().known) == ([], 2)
    monkeypatch.chdir("src/hip")
    assert adopted.check("ops/scale_kernels.cpp") == []
    assert len(adopted.check(ignore=True)) == 2


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (MIRROR, "0.25f", "0.125f"),
        (SOURCE, "0.5f", "0.75f"),
        (MIRROR, "Unroll != 1", "Unroll != 2"),
        (MIRROR, "double factor", "int factor"),
        (MIRROR, "offset = 16", "offset = 8"),
    ],
)
def test_new_drift_fails_also_in_a_listed_function(adopted, name, old, new):
    (finding,) = adopted.edit(name, old, new).check()
    if name == MIRROR:
        assert finding.line == adopted.line_of(MIRROR, new)


def test_repaired_drift_passes_and_is_counted(adopted):
    run = adopted.edit(MIRROR, "0.25f", "0.5f").run()
    assert (run.findings, run.known, run.repaired) == ([], 1, 1)


def test_updating_one_set_keeps_the_others(adopted):
    adopted.write({"src/cuda/b.cu": "void b() { x(1); }", "src/hip/b.cpp": "void b() { x(2); }"})
    adopted.run("src/cuda/b.cu", update=True)
    assert adopted.check() == []
    assert list(json.loads(adopted.read(BASELINE))["known"]) == ["src/cuda/b.cu", SOURCE]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("<<<<<<< HEAD", "is not valid JSON"),
        ("[]", "is not a hipify-py baseline"),
        ('{"version": 2}', "Upgrade hipify-py"),
    ],
)
def test_a_damaged_baseline_is_an_error_and_is_kept(example, text, complaint):
    example.write({BASELINE: text})
    with pytest.raises(HipifyError, match=f"{BASELINE}: .*{complaint}"):
        example.run(update=True)
    assert example.read(BASELINE) == text


@pytest.mark.parametrize(
    ("name", "before", "marker"),
    [
        (MIRROR, KERNEL, "// hipify-py: fork, tuned for 64 lanes\n"),
        (MIRROR, "  __shared__", "  /* hipify-py: fork */\n"),
        (SOURCE, "template <typename T", "// hipify-py: fork\n"),
        (MIRROR, "#include", "// hipify-py: fork-file\n"),
    ],
)
def test_a_fork_may_differ_but_not_in_its_signature(example, name, before, marker):
    example.edit(MIRROR, "+ 0.5f", "+ 0.25f").edit(name, before, marker + before)
    assert example.check() == []
    assert example.edit(MIRROR, "long long count", "int count").codes() == ["signature-mismatch"]


def test_a_fork_marker_covers_one_function(example):
    example.edit(MIRROR, KERNEL, "// hipify-py: fork\n" + KERNEL)
    example.edit(MIRROR, "offset = 16", "offset = 8").edit(MIRROR, "kThreads - 1", "kThreads")
    assert example.codes() == ["body-drift", "body-drift"]


def test_a_forked_file_must_still_define_what_the_header_declares(project):
    cuda = "void api() {}\nstatic void helper(int) { one(); }"
    hip = "// hipify-py: fork-file\n__global__ void tuned(float *p) { *p = 0; }"
    (finding,) = project.compare(cuda, hip, header="void api();")
    assert (finding.code, finding.symbol) == ("function-missing", "api")


def test_ignore_silences_one_code_on_one_line(example):
    example.edit(MIRROR, "+ 0.5f);", "+ 0.25f); // hipify-py: ignore[syntax-error]")
    assert example.codes() == ["body-drift"]
    assert example.edit(MIRROR, "syntax-error", "body-drift").check() == []
    (finding,) = example.edit(MIRROR, "Unroll != 1", "Unroll != 2").check()
    assert "0.25f" not in finding.message


def test_ignore_before_a_declaration_silences_its_signature(example):
    example.edit(HEADER, "index_t count", "int count")
    marker = "// hipify-py: ignore[signature-mismatch]\n"
    assert example.edit(HEADER, "void gpu_forward", marker + "void gpu_forward").check() == []


def test_the_command(example):
    commit_all(example.root)
    example.edit(MIRROR, "+ 0.5f", "+ 0.25f").write({"src/cuda/bad.cu": b"\x00\x01"})
    done = hipify("check", "--format", "json")
    assert done.returncode == 2
    assert [f["code"] for f in findings_of(done)] == ["unreadable-file", "body-drift"]
    done = hipify("check", MIRROR, HEADER)
    assert (done.returncode, done.out.splitlines()[-1]) == (1, "Checked 1 set of files: 1 error.")
    assert hipify("check", "--update-baseline", "--exclude", "bad.cu").returncode == 0
    assert hipify("check", MIRROR).returncode == 0


def test_many_sets_are_checked_in_parallel(project):
    for n in range(13):
        project.write({f"cuda/k{n}.cu": "void f(int) {}", f"hip/k{n}.cpp": "void f(int) {}"})
    project.write({"hip/k7.cpp": "void f(long) {}"})
    done = hipify("check", "-j2", "--format", "json")
    assert [f["path"] for f in findings_of(done)] == ["hip/k7.cpp"]
