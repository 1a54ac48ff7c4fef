"""`hipify-py translate` on files and trees: what is written, and that nothing is lost."""

import os
import pty
import signal
import stat
import subprocess
import time

import pytest

from tests.commandline import COMMAND, commit_all, findings_of, hipify, read_tree, write_tree

CUDA = "#include <cuda_runtime.h>\nvoid f() { k<<<1, 2>>>(); }\n"
HIP = b"#include <hip/hip_runtime.h>\nvoid f() { hipLaunchKernelGGL(k, 1, 2, 0, 0); }\n"
UNSUPPORTED = "void g() {\n  cudaGraphConditionalHandleCreate();\n}\n"
SHUFFLE = "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\n"


def test_a_file_and_standard_input_are_printed(tmp_path):
    write_tree(tmp_path, {"x.cu": CUDA})
    assert hipify("translate", "x.cu", cwd=tmp_path).stdout == HIP
    done = hipify("translate", "-", stdin=CUDA.encode(), cwd=tmp_path)
    assert (done.stdout, done.err, done.returncode) == (HIP, "", 0)


def test_a_build_file_alone_is_printed_translated(tmp_path):
    write_tree(tmp_path, {"CMakeLists.txt": "project(p LANGUAGES CUDA)\n"})
    assert "LANGUAGES HIP" in hipify("translate", "CMakeLists.txt", cwd=tmp_path).out


def test_a_tree_is_renamed_copied_and_filtered(tmp_path):
    files = {
        "a/x.cu": CUDA,
        "a/all.cuh": '#include "x.cu"\n',
        "data.bin": b"\0\1cudaFree",
        ".gitignore": "*.o\n/build/\n",
        "a/.gitignore": "!kept.o\n",
        "a/kept.o": "",
        "b/lost.o": "",
        "build/y.cu": CUDA,
        "vendor/z.cu": CUDA,
    }
    write_tree(tmp_path, files)
    for _ in range(2):  # The output lies inside the input, and must not be read as part of it.
        done = hipify("translate", ".", "-o", "out", "--exclude", "vendor", cwd=tmp_path)
    assert done.out == "Translated 2 files into out (2 changed, 4 more copied): no findings.\n"
    written = read_tree(tmp_path / "out")
    assert set(written) == {
        "a/x.cpp",
        "a/all.cuh",
        "data.bin",
        ".gitignore",
        "a/.gitignore",
        "a/kept.o",
    }
    assert written["a/x.cpp"] == HIP
    assert written["a/all.cuh"] == b'#include "x.cpp"\n'
    assert written["data.bin"] == files["data.bin"]


def test_many_files_give_the_same_result_in_parallel(tmp_path):
    write_tree(
        tmp_path / "in", {f"d{n % 3}/f{n}.cu": CUDA + UNSUPPORTED + SHUFFLE for n in range(30)}
    )
    one, two = (
        hipify("translate", "in", "-o", f"out{n}", "-j", n, "--format", "json", cwd=tmp_path)
        for n in (1, 2)
    )
    assert findings_of(one) == findings_of(two)
    assert len(findings_of(one)) == 30
    assert read_tree(tmp_path / "out1") == read_tree(tmp_path / "out2")


def test_errors_give_status_1_and_json_with_the_output_still_written(tmp_path):
    write_tree(tmp_path, {"in/x.cu": UNSUPPORTED})
    done = hipify("translate", "in", "-o", "out", "--format", "json", cwd=tmp_path)
    (finding,) = findings_of(done)
    assert "cudaGraphConditionalHandleCreate" in finding.pop("message")
    assert finding == {
        "code": "unsupported-api",
        "severity": "error",
        "path": "in/x.cu",
        "line": 2,
        "column": 3,
        "symbol": "g",
    }
    assert done.returncode == 1
    assert (tmp_path / "out/x.cpp").exists()


def test_names_declared_in_the_projects_headers_are_left_alone(tmp_path):
    files = {
        "include/lib/mine.h": '#include "cycle.h"\nint cuInit(const char *name);\n',
        "include/lib/cycle.h": '#include "mine.h"\n#define SHAPE 1, 2\n',
        "src/x.cu": '#include <lib/mine.h>\nvoid f() { cuInit("a"); k<<<SHAPE>>>(); }\n',
    }
    write_tree(tmp_path / "in", files)
    expected = 'cuInit("a"); hipLaunchKernelGGL(k, SHAPE, 0, 0);'
    hipify("translate", "in", "-o", "out", cwd=tmp_path)
    assert expected in (tmp_path / "out/src/x.cpp").read_text()
    assert expected in hipify("translate", "in/src/x.cu", cwd=tmp_path).out


def test_unchanged_output_is_not_rewritten_and_modes_are_kept(tmp_path):
    write_tree(tmp_path, {"in/x.cu": CUDA, "in/run.sh": ""})
    (tmp_path / "in/run.sh").chmod(0o755)
    (tmp_path / "in/x.cu").chmod(0o444)
    hipify("translate", "in", "-o", "out", cwd=tmp_path)
    os.utime(tmp_path / "out/x.cpp", (1, 1))
    hipify("translate", "in", "-o", "out", cwd=tmp_path)
    assert (tmp_path / "out/x.cpp").stat().st_mtime == 1
    assert stat.S_IMODE((tmp_path / "out/run.sh").stat().st_mode) == 0o755


@pytest.mark.parametrize("mode", [("-o", "../out"), ("--in-place", "--suffix", ".cpp")])
def test_both_files_of_a_clash_survive(tmp_path, mode):
    root = write_tree(
        tmp_path / "in", {"x.cu": CUDA, "x.cpp": "int host;\n", "y.h": '#include "x.cu"\n'}
    )
    done = hipify("translate", ".", *mode, "--format", "json", cwd=root)
    assert [finding["code"] for finding in findings_of(done)] == ["name-clash"]
    written = read_tree(tmp_path / "out" if "-o" in mode else root)
    assert (written["x.cpp"], written["x.cu.cpp"]) == (b"int host;\n", HIP)
    assert written["y.h"] == b'#include "x.cu.cpp"\n'


def test_in_place_backs_up_exactly_what_git_does_not_have(tmp_path):
    write_tree(tmp_path, {"clean.cu": CUDA, "edited.cu": "", "plain.h": "int a;\n"})
    commit_all(tmp_path)
    write_tree(tmp_path, {"edited.cu": CUDA, "new.cu": CUDA, "new.cu.prehip": "older"})
    assert hipify("translate", ".", "--in-place", cwd=tmp_path).returncode == 0
    assert read_tree(tmp_path) == {
        **dict.fromkeys(["clean.cu", "edited.cu", "new.cu"], HIP),
        **dict.fromkeys(["edited.cu.prehip", "new.cu.prehip.1"], CUDA.encode()),
        "new.cu.prehip": b"older",
        "plain.h": b"int a;\n",
    }


def test_diff_writes_nothing(tmp_path):
    write_tree(tmp_path, {"x.cu": CUDA + SHUFFLE})
    before = read_tree(tmp_path)
    done = hipify("translate", ".", "--diff", cwd=tmp_path)
    assert done.out.startswith("--- x.cu\n+++ x.cpp\n")
    assert "+void f() { hipLaunchKernelGGL(" in done.out
    assert read_tree(tmp_path) == before


def test_a_bad_file_gives_status_2_and_the_run_goes_on(tmp_path):
    root = write_tree(tmp_path / "in", {"binary.cu": b"\x7fELF\0\0", "good.cu": CUDA})
    (root / "again").symlink_to(".")
    os.mkfifo(root / "pipe.cu")
    done = hipify("translate", "in", "-o", "out", "--format", "json", cwd=tmp_path)
    assert done.returncode == 2
    found = {finding["path"]: finding["code"] for finding in findings_of(done)}
    assert found == {f"in/{n}.cu": "unreadable-file" for n in ("binary", "pipe")}
    assert (tmp_path / "out/good.cpp").read_bytes() == HIP
    assert os.readlink(tmp_path / "out/again") == "."


def test_nothing_is_written_through_a_link_out_of_the_output(tmp_path):
    write_tree(tmp_path, {"in/a/x.cu": CUDA, "in/y.cu": CUDA, "elsewhere/y.cpp": "mine"})
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a").symlink_to("../elsewhere")
    (tmp_path / "out/y.cpp").symlink_to("../elsewhere/y.cpp")
    assert hipify("translate", "in", "-o", "out", cwd=tmp_path).returncode == 2
    assert read_tree(tmp_path / "elsewhere") == {"y.cpp": b"mine"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_only_whole_files(tmp_path, number):
    write_tree(tmp_path / "in", {f"f{n}.cu": CUDA * 100 for n in range(400)})
    process = subprocess.Popen(
        [*COMMAND, "translate", "in", "-o", "out"],
        cwd=tmp_path,
        # A shell's background job ignores SIGINT, and passes that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not list(tmp_path.glob("out/*.cpp")) and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(number)
    assert process.wait() == 128 + number
    written = read_tree(tmp_path / "out")
    assert all(name.endswith(".cpp") for name in written)
    assert {data.count(b"hipLaunchKernelGGL") for data in written.values()} == {100}


@pytest.mark.parametrize(
    ("codec", "comment", "newline"),
    [
        ("utf-8-sig", "Größe", "\r\n"),
        ("latin-1", "Größe", "\n"),
        ("shift_jis", "表示可能", "\n"),
        ("gbk", "缓冲区乗", "\r\n"),
        ("utf-16", "缓冲区", "\r\n"),
        ("utf-16-be", "é", "\n"),
        ("utf-32", "é", "\n"),
        ("ascii", "old Mac", "\r"),
    ],
)
def test_encodings_and_line_ends_are_kept(tmp_path, codec, comment, newline):
    def saved(text):
        return text.replace("\n", newline).encode(codec)

    write_tree(tmp_path, {"a b/é.cu": saved(f"int a;  // {comment}\ncudaStream_t s;")})
    hipify("translate", "a b", "-o", "out", cwd=tmp_path)
    expected = f"#include <hip/hip_runtime.h>\n\nint a;  // {comment}\nhipStream_t s;"
    assert (tmp_path / "out/é.cpp").read_bytes() == saved(expected)


def test_support_headers_are_found_from_any_depth_and_only_when_used(tmp_path):
    write_tree(tmp_path, {"in/a/b/x.cu": SHUFFLE, "plain/x.cu": CUDA})
    for name in ("in", "plain"):
        hipify("translate", name, "-o", f"{name}-out", cwd=tmp_path)
    assert '"../../hipify_support/warp.h"' in (tmp_path / "in-out/a/b/x.cpp").read_text()
    assert (tmp_path / "in-out/hipify_support/warp.h").exists()
    assert set(read_tree(tmp_path / "plain-out")) == {"x.cpp"}


def test_printed_output_says_how_to_get_its_support_headers(tmp_path):
    write_tree(tmp_path, {"src/x.cu": SHUFFLE, "hipify.toml": 'support-dir = "compat"'})
    done = hipify("translate", "src/x.cu", cwd=tmp_path)
    assert '#include "../compat/warp.h"' in done.out
    assert "hipify-py support" in done.err
    hipify("support", cwd=tmp_path)
    assert hipify("translate", "src/x.cu", cwd=tmp_path).err == ""


def test_a_terminal_gets_a_progress_bar(tmp_path):
    write_tree(tmp_path / "in", {"x.cu": CUDA, "y.cu": CUDA})
    ours, theirs = pty.openpty()
    subprocess.run(
        [*COMMAND, "translate", "in", "-o", "out"], cwd=tmp_path, stderr=theirs, check=True
    )
    assert b"2/2" in os.read(ours, 10000)
    assert hipify("translate", "in", "-o", "out", cwd=tmp_path).err == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.cu"], "missing.cu: cannot be read"),
        (["missing", "-o", "out"], "missing: no such file"),
        (["."], "needs -o"),
        ([".", "-o", "."], "--in-place"),
        (["x.cu", "-o", "x.cu"], "--in-place"),
        ([".", "-o", "x.cu"], "x.cu: is a file"),
        (["x.cu", "--arch", "sm_90"], "sm_90"),
        (["x.cu", "--mappings", "none.yaml"], "none.yaml: cannot be read"),
    ],
)
def test_misuse_gives_status_2(tmp_path, arguments, cause):
    write_tree(tmp_path, {"x.cu": CUDA})
    done = hipify("translate", *arguments, cwd=tmp_path)
    assert (done.returncode, cause in done.err) == (2, True), done.err
    assert read_tree(tmp_path) == {"x.cu": CUDA.encode()}


def test_an_overload_clash_in_a_header_is_an_error_where_it_is_switched_on(tmp_path):
    header = (
        "void show(cudaError_t e) {}\n#ifdef DRIVER\nvoid show(CUresult e) { log(e); }\n#endif\n"
    )
    use = '#include "show.h"\n'
    write_tree(
        tmp_path / "in", {"show.h": header, "off.cu": use, "on.cu": f"#define DRIVER\n{use}"}
    )
    found = findings_of(hipify("translate", "in", "-o", "out", "--format", "json", cwd=tmp_path))
    assert [(f["path"], f["severity"], f["code"]) for f in found] == [
        ("in/on.cu", "error", "overload-clash"),
        ("in/show.h", "warning", "overload-clash"),
    ]


def test_a_trees_text_shows_every_error_and_folds_repeated_warnings(tmp_path):
    write_tree(
        tmp_path / "in", {f"{n}.cu": f"{UNSUPPORTED}auto f = cudaNovelty;" for n in range(5)}
    )
    brief = hipify("translate", "in", "-o", "out", cwd=tmp_path)
    assert (brief.err.count(": error: "), brief.err.count(": warning: ")) == (5, 3)
    assert "5 errors, 5 warnings (--verbose shows 2 more)" in brief.out
    assert hipify("translate", "in", "-o", "out", "-v", cwd=tmp_path).err.count(": warning: ") == 5
