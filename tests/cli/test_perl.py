"""`hipify-py perl`, beside the real hipify-perl wherever the two are meant to agree."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from hipify_py import support, translate_text
from hipify_py.cli import main
from hipify_py.cli.perl.flags import read_flags
from hipify_py.errors import HipifyError
from hipify_py.translate.rewriting.embedding import embed
from tests.commandline import hipify, read_tree, write_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures" / "perl"
PLAIN = (FIXTURES / "plain.cu").read_text()
HOST = "#include <cuda_runtime.h>\nvoid release(void* p) { cudaFree(p); }\n"
UNSUPPORTED = "void f() {\n  cudnnCreateAttnDescriptor(0);\n  cudaMadeUp();\n}\n"
FILES = {"a.cu": PLAIN, "sub/b.h": HOST, "sub/deeper/c.h": HOST, "-dash.h": HOST}
WARPS = {
    "total.cu": (FIXTURES / "total.cu").read_text(),
    "lib/warp_sum.cuh": (FIXTURES / "warp_sum.cuh").read_text(),
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def perl(*arguments):
    return CliRunner().invoke(main, ["perl", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "a.cu sub/b.h",
        "a.cu --o out.hip -quiet-w -MIOPEN +exp",
        "-o=first.h -o=out.h -cuda -- -dash.h",
        "-inplace a.cu --print-stats sub/b.h",
        "--examine a.cu",
        "-no-output a.cu -whitelist cudaFoo,cudaBar",
        "-i -exclude-dirs={root}/sub -exclude-files a.cu,x a.cu sub/b.h sub/deeper/c.h",
        "missing.cu",
    ],
)
def test_agrees_with_hipify_perl(rocm, tmp_path, monkeypatch, line):
    theirs, ours = (write_tree(tmp_path / name, FILES) for name in ("theirs", "ours"))
    quiet = ["-quiet-warnings"]  # Its warnings take seconds.
    real = rocm.run(
        "hipify-perl", *quiet, *line.format(root=theirs).split(), cwd=theirs, check=False
    )
    monkeypatch.chdir(ours)
    done = perl(*quiet, *line.format(root=ours).split())

    def comparable(text):  # hipify-perl adds this line even where the runtime is included.
        return text.replace('#include "hip/hip_runtime.h"\n', "")

    assert (done.exit_code, done.stdout) == (real.returncode, comparable(real.stdout))
    assert {name: data.decode() for name, data in read_tree(ours).items()} == {
        name: comparable(data.decode()) for name, data in read_tree(theirs).items()
    }
    if not real.returncode:
        assert done.stderr.replace(str(ours), "") == real.stderr.replace(str(theirs), "")


def test_knows_every_flag_of_hipify_perl(rocm):
    theirs = set(re.findall(r"^ +-([\w-]+)", rocm.run("hipify-perl", "-help").stderr, re.M))
    assert len(theirs) > 10
    assert set(re.findall(r"^ +-([\w-]+)", perl("-help").stderr, re.M)) == theirs


def test_the_hip_syntax_wins_in_either_order(tmp_path):
    write_tree(tmp_path, FILES)
    for flags in (("-hip", "-cuda"), ("-cuda", "-hip")):
        assert "hipLaunchKernelGGL(fill, 1, 32, 0, 0, first, 1);" in perl(*flags, "a.cu").stdout


def test_a_value_may_look_like_a_flag():
    assert read_flags(["-o", "-inplace", "a.cu"]).output == "-inplace"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-roc"], "-roc cannot be honoured"),
        (["-inplce"], "-inplce is not a flag of hipify-perl. Did you mean '-inplace'"),
        (["-h"], "-help or -hip-kernel-execution-syntax"),
        (["-inplace=1"], "-inplace takes no value"),
        (["-o"], "-o needs a value"),
        (["-o="], "-o needs a value"),
    ],
)
def test_bad_flags_are_refused_by_name(arguments, message):
    with pytest.raises(HipifyError, match=message):
        read_flags(["a.cu", *arguments])


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("-inplace -roc a.cu", 2, "-roc"),
        ("-inplace -whitelist=( a.cu", 2, "-whitelist"),
        ("-o out.h a.cu sub/b.h", 2, "-o names one file"),
        ("-o ./a.cu a.cu", 2, "-o names the input itself"),
        ("-inplace sub", 2, "sub: This file cannot be read"),
        ("-inplace -examine a.cu", 0, "CONVERTED"),
        ("-no-output -o sub/b.h a.cu", 0, ""),
        ("-inplace -exclude-dirs=sub/ -exclude-files=./a.cu a.cu sub/b.h", 0, "Skipping"),
    ],
)
def test_these_change_no_file(tmp_path, line, status, said):
    before = read_tree(write_tree(tmp_path, FILES))
    done = perl(*line.split())
    assert (done.exit_code, done.stdout, read_tree(tmp_path)) == (status, "", before)
    assert said in done.stderr


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    write_tree(tmp_path, {"binary.cu": b"\1\0\2", "it's a.h": b"// caf\xe9\r\ncudaError_t e;\r\n"})
    assert perl("-inplace", "binary.cu", "it's a.h").exit_code == 2
    files = read_tree(tmp_path)
    assert set(files) == {"binary.cu", "it's a.h", "it's a.h.prehip"}
    assert files["it's a.h"].startswith(b"// caf\xe9\r\n")
    assert files["it's a.h"].endswith(b"hipError_t e;\r\n")


def test_a_second_run_starts_from_the_prehip_and_keeps_edits(tmp_path):
    write_tree(tmp_path, {"a.cu": PLAIN})
    perl("-inplace", "a.cu")
    first = read_tree(tmp_path)
    assert perl("-inplace", "-hip", "a.cu").stderr == ""
    assert "hipLaunchKernelGGL" in Path("a.cu").read_text()
    assert (perl("-inplace", "a.cu").stderr, read_tree(tmp_path)) == ("", first)
    for number in (1, 2):
        edited = first["a.cu"] + b"// edit %d\n" % number
        Path("a.cu").write_bytes(edited)
        done = perl("-inplace", "-quiet-warnings", "a.cu")
        assert f"a.cu.prehip.{number}" in done.stderr
        first[f"a.cu.prehip.{number}"] = edited
        assert read_tree(tmp_path) == first
    Path("a.cu.prehip").write_text(PLAIN + "cudaEvent_t added;\n")
    perl("-inplace", "a.cu")
    assert Path("a.cu").read_text().endswith("hipEvent_t added;\n")


def test_in_place_reads_the_prehip_of_a_header(tmp_path):
    files = {
        "own.h": "struct cudaExtent { int n; };\n",
        "a.cu": '#include "own.h"\ncudaExtent e;\n',
    }
    write_tree(tmp_path, {**files, "own.h.prehip": files["own.h"], "own.h": "\n"})
    perl("-inplace", "a.cu")
    assert "cudaExtent e;" in Path("a.cu").read_text()


def test_warnings_do_not_fail_and_can_be_silenced(tmp_path):
    write_tree(tmp_path, {"a.cu": UNSUPPORTED})

    def warned(*flags):
        done = perl(*flags, "a.cu")
        assert done.exit_code == 0
        return re.findall(r"^  a\.cu:(\d): warning: (\w+)", done.stderr, re.M)

    assert warned() == [("2", "cudnnCreateAttnDescriptor"), ("3", "cudaMadeUp")]
    assert warned("-whitelist=cudaMade,cudnn\\w+") == [("3", "cudaMadeUp")]
    assert warned("-quiet-warnings") == []
    assert "WARNINGS: 2" in perl("-examine", "a.cu").stderr


def test_reads_and_writes_streams():
    done = hipify("perl", "/dev/stdin", "-o", "/dev/stdout", stdin=HOST.encode())
    assert (done.returncode, done.out.count("hipFree")) == (0, 1)


def test_output_with_support_headers_compiles_however_it_is_written(rocm, tmp_path):
    write_tree(tmp_path, WARPS)
    printed = perl("total.cu").stdout
    assert perl("-inplace", *WARPS).exit_code == 0
    before = read_tree(tmp_path)
    assert {"hipify_support/warp.h", "lib/hipify_support/warp.h"} <= set(before)
    again = perl("-inplace", *WARPS, "hipify_support/warp.h")
    assert (again.stderr, read_tree(tmp_path)) == ("", before)
    # The printed text holds one copy of the headers, and meets the copies of both folders.
    assert '#include "hipify_support' not in printed
    Path("all.cpp").write_text(printed + '#define total again\n#include "total.cu"\n')
    rocm.syntax_check(tmp_path / "all.cpp", "--cuda-device-only")
    assert translate_text(printed).text == printed


def test_a_configured_support_folder_is_shared(tmp_path):
    write_tree(tmp_path, {**WARPS, "hipify.toml": 'support-dir = "shared"\n'})
    perl("-o", "out/sum.h", "lib/warp_sum.cuh")
    assert '#include "../shared/warp.h"' in Path("out/sum.h").read_text()
    assert Path("shared/warp.h").read_bytes() == support.headers_for(["warp.h"])["warp.h"]


def test_a_header_is_embedded_once_in_each_branch_that_needs_it():
    include = '#include "hipify_support/warp.h"\n'
    text = embed(f"#if A\n{include}{include}#else\n{include}#endif\n{include}{include}", ["warp.h"])
    assert text.count("#define HIPIFY_SUPPORT_WARP_H\n") == 3
    assert not re.search(r'#include "|#pragma once', text)
    commented = embed(include.replace("\n", " /* why\n */\n"), ["warp.h"])
    assert commented.endswith("// hipify-py: on\n /* why\n */\n")
