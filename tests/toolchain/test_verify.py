import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from hipify_py.cli import main
from tests.paths import ROOT

PROJECT = ROOT / "fixtures/verify/project"


def verify(*arguments):
    return CliRunner().invoke(main, ["verify", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = shutil.copytree(PROJECT, tmp_path / "it's a $project é")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def recorder(tmp_path):
    """A compiler that only notes its arguments, and the headers that `-I` leads to."""
    log, script = tmp_path / "log", tmp_path / "recorder.py"
    script.write_text(
        "import json, pathlib, sys\n"
        "words = sys.argv[1:]\n"
        "folders = [b for a, b in zip(words, words[1:]) if a == '-I']\n"
        "texts = [p.read_text() for f in folders[:1] for p in pathlib.Path(f).glob('*.cuh')]\n"
        f"print(json.dumps([words, texts]), file=open({str(log)!r}, 'a'))\n"
    )
    command = shlex.join([sys.executable, str(script)])
    return command, lambda: [json.loads(line) for line in log.read_text().splitlines()]


def test_a_tree_reports_errors_at_the_cuda_lines_and_counts(project, rocm):
    before = sorted(project.rglob("*"))
    result = verify(".", "--hipcc", rocm.hipcc, "--format", "json", "--", "-DSIZE=32", "-lineinfo")
    report = json.loads(result.stdout)
    assert [(f["path"], f["line"], f["column"], f["symbol"]) for f in report["findings"]] == [
        ("include/fill.cuh", 10, 32, "finish"),
        ("src/bad.cu", 7, 22, "broken"),
    ]
    assert "missing_size" in report["findings"][1]["message"]
    assert report["units"] == [
        {"path": "src/bad.cu", "passed": False},
        {"path": "src/good.cu", "passed": True},
    ]
    assert (report["passed"], report["total"], result.exit_code) == (1, 2, 1)
    assert sorted(project.rglob("*")) == before


def test_one_file_takes_its_flags_from_compile_commands(project, rocm):
    (project / "build").mkdir()
    (project / "build/includes.rsp").write_text("-I../include\n")
    command = (
        "ccache /usr/local/cuda/bin/nvcc -forward-unknown-to-host-compiler -DSIZE=32 "
        "--options-file includes.rsp --generate-code=arch=compute_80,code=[compute_80,sm_80] "
        "-Xcompiler=-fPIC --use_fast_math -MD -MF good.d -x cu -rdc=true "
        "-c ../src/good.cu -o good.o"
    )
    entry = {"directory": str(project / "build"), "file": "../src/good.cu", "command": command}
    (project / "build/compile_commands.json").write_text(json.dumps([entry]))
    result = verify("src/good.cu", "-p", "build", "--hipcc", rocm.hipcc, "--arch", "gfx1100")
    assert (result.stdout, result.exit_code) == ("1 of 1 unit compiled.\n", 0)
    assert not list(project.rglob("good.[od]"))


def test_errors_in_system_headers_and_the_back_end_land_on_the_users_line(tmp_path, rocm):
    (tmp_path / "template.cu").write_text(
        "#include <memory>\n\nstruct S { S() = delete; };\nauto p = std::make_unique<S>();\n"
    )
    (tmp_path / "shared.cu").write_text(
        "// Too much shared memory.\n\n__global__ void big(int i, char* out) {\n"
        "  volatile __shared__ char tile[70000];\n  *out = tile[i];\n}\n"
    )
    report = json.loads(verify(tmp_path, "--hipcc", rocm.hipcc, "--format", "json").stdout)
    errors = [f for f in report["findings"] if f["code"] == "compile-error"]
    assert [(Path(f["path"]).name, f["line"]) for f in errors] == [
        ("shared.cu", 3),
        ("template.cu", 4),
    ]


def test_include_folders_lead_to_translated_headers(project, recorder, tmp_path):
    hipcc, calls = recorder
    toolkit = tmp_path / "toolkit"
    toolkit.mkdir()
    for name in ("cuda_runtime.h", "driver_types.h"):
        (toolkit / name).touch()
    flags = ["-Iinclude", f"-I{toolkit}", "-arch=sm_80", "-lcublas", "-o", "x"]
    verify("src/good.cu", "--hipcc", hipcc, "--arch", "gfx90a,gfx1100", "--", *flags)
    [(words, [header])] = calls()
    assert "hipDeviceSynchronize" in header
    assert words[:4] == ["-x", "hip", "--offload-arch=gfx90a", "--offload-arch=gfx1100"]
    assert not {str(toolkit), "x", "-lhipblas"} & set(words)


HIPCCS = shlex.split(
    """-O0 -Ofast -O -g -ffast-math -flto -fno-lto -Wall -Werror -Werror=all -pedantic-errors -v
    -ftree-vectorize -fsyntax-only --cuda-device-only -m32 -DT=pair<int,int> -DL={1,2}
    -Xclang -load -Xclang x.so -Xarch_device -DX=1 -mllvm -time -resource-dir /x --config x.cfg"""
)


@pytest.mark.parametrize("is_recorded", [False, True])
def test_flags_that_are_meant_for_hipcc_reach_it_as_they_are(tmp_path, recorder, is_recorded):
    (tmp_path / "a.cu").write_text("int x;\n")
    flags = ["--offload-arch=gfx90a", *HIPCCS]
    if is_recorded:
        entry = {"file": "a.cu", "arguments": ["hipcc", *flags, "-c", "a.cu", "-o", "a.o"]}
        (tmp_path / "compile_commands.json").write_text(json.dumps([entry]))
    verify(tmp_path, "--hipcc", recorder[0], "--arch", "gfx1100", "--", *flags * (not is_recorded))
    [(words, _)] = recorder[1]()
    assert words[:-4] == ["-x", "hip", *flags]


def test_flags_after_the_dashes_follow_the_builds_and_may_be_nvccs(tmp_path, recorder):
    (tmp_path / "a.cu").write_text("int x;\n")
    entry = {"file": "a.cu", "command": "nvcc -O1 -DA,B -Xcompiler -Werror,-flto -c a.cu"}
    (tmp_path / "compile_commands.json").write_text(json.dumps([entry]))
    for_gcc = "-pedantic-errors,-fno-gnu-unique,-ffast-math"
    verify(tmp_path, "--hipcc", recorder[0], "--", "-O", "2", "-G", "-Xcompiler", for_gcc)
    [(words, _)] = recorder[1]()
    assert shlex.join(words[3:-4]) == (
        "-O3 -Xarch_host -O1 -DA -DB -O2 -g -pedantic-errors -Xarch_host -ffast-math"
    )


def test_host_files_count_when_they_use_cuda(tmp_path, recorder):
    (tmp_path / "uses.cpp").write_text("#include <cuda_runtime.h>\n")
    (tmp_path / "plain.cpp").write_text("int x;\n")
    report = json.loads(verify(tmp_path, "--hipcc", recorder[0], "--format", "json").stdout)
    assert [Path(unit["path"]).name for unit in report["units"]] == ["uses.cpp"]


def test_the_builds_host_files_stay_host_files_and_its_own_are_left_out(tmp_path, rocm):
    (tmp_path / "build/CMakeFiles").mkdir(parents=True)
    (tmp_path / "build/CMakeFiles/probe.cu").write_text("#error generated by CMake\n")
    (tmp_path / "main.cpp").write_text(
        "#include <cuda_runtime_api.h>\n#ifdef __HIP__\n#error\n#endif\ncudaStream_t stream;\n"
    )
    entry = {"directory": "..", "file": "main.cpp", "arguments": ["g++", "-c", "main.cpp"]}
    (tmp_path / "build/compile_commands.json").write_text(json.dumps([entry]))
    assert verify(tmp_path, "--hipcc", rocm.hipcc).stdout == "1 of 1 unit compiled.\n"


def test_headers_elsewhere_in_the_repository_are_found(project, recorder):
    (project / ".git").mkdir()
    (project / "include").rename(project / "Common")
    verify("src/good.cu", "--hipcc", recorder[0])
    [(words, _)] = recorder[1]()
    assert words[words.index("-idirafter") + 1].endswith(f"{project}/Common")


def test_a_compiler_that_fails_without_a_diagnostic_fails_the_unit(project):
    result = verify("src/good.cu", "--hipcc", "sh -c 'echo out of licences; exit 7'")
    assert "exited with status 7" in result.stdout
    assert "out of licences" in result.stdout
    assert (result.stdout.splitlines()[-1], result.exit_code) == ("0 of 1 unit compiled.", 1)


def test_an_unreadable_unit_fails_and_the_others_go_on(project, recorder):
    (project / "src/bad.cu").write_bytes(b"\0\1\2")
    result = verify(".", "--hipcc", recorder[0])
    assert "src/bad.cu:1:1: error" in result.stdout
    assert (result.stdout.splitlines()[-1], result.exit_code) == ("2 of 3 units compiled.", 2)


def test_without_hipcc_it_says_how_to_get_one(project, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    result = verify(".")
    assert result.exit_code == 2
    assert "Install ROCm" in result.stderr
    assert "--hipcc" in result.stderr


@pytest.mark.parametrize(
    ("database", "cause"),
    [
        ("{", "is not valid JSON"),
        ("{}", "must hold a list"),
        ('[{"file": "a.cu"}]', "entry 1 needs"),
        ('[{"file": "a.cu", "command": null}]', "entry 1 needs"),
        ('[{"file": "src/good.cu", "command": "nvcc @gone.rsp"}]', "gone.rsp: cannot be read"),
    ],
)
def test_a_bad_database_is_named(project, recorder, database, cause):
    (project / "compile_commands.json").write_text(database)
    result = verify(".", "--hipcc", recorder[0])
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(("path", "cause"), [("include", "no CUDA or HIP"), ("gone", "no such")])
def test_nothing_to_compile_is_misuse(project, recorder, path, cause):
    result = verify(path, "--hipcc", recorder[0])
    assert result.exit_code == 2
    assert cause in result.stderr
