"""`exec` itself, and the command line of its nvcc."""

import os
import re
import shlex
import signal
import subprocess

import pytest
from click.testing import CliRunner

from hipify_py.cli import main
from hipify_py.toolchain.command_lines.host import Input, Stage
from hipify_py.toolchain.command_lines.nvcc import read_nvcc_line
from hipify_py.toolchain.command_lines.to_clang import compile_flags
from tests.commandline import COMMAND


def test_arguments_and_status_pass_through(recorded):
    words = ["a b", "'\"", "--help", "$HOME", "", "--"]
    done = recorded.exec("sh", "-c", 'printf "%s|" "$@"; exit 37', "sh", *words, check=False)
    assert (done.stdout, done.returncode) == ("|".join([*words, ""]), 37)
    assert recorded.exec("no-such-program", check=False).returncode == 127


@pytest.mark.parametrize("flag", ["--suffix=.hip", "--support-dir=x"])
def test_flags_about_written_files_are_refused(flag):
    done = CliRunner().invoke(main, ["exec", flag, "--hipcc", "/bin/false", "--", "true"])
    assert (done.exit_code, "No such option" in done.output) == (2, True)


def test_libraries_that_turn_optional_code_on_are_not_there(recorded):
    names = recorded.sh('ls "$CUDA_HOME/lib64" "$CUDA_HOME/include"').stdout
    assert "libcudart.so" in names and not re.search("nvidia-ml|nvml|cupti|cufile", names)


def test_signals_reach_the_command_as_they_would_without_it(recorded):
    script = "trap 'exit 9' TERM; (yes | true) 2>&1; echo ready; while :; do sleep 0.05; done"
    command = recorded.command("sh", "-c", script)
    with subprocess.Popen(command, env=recorded.variables, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"  # With SIGPIPE ignored, yes would complain.
        process.send_signal(signal.SIGTERM)
        assert (process.stdout.read(), process.wait()) == (b"", 9)
    assert recorded.sh("kill -USR1 $$", check=False).returncode == -signal.SIGUSR1


@pytest.mark.parametrize(
    ("options", "cause"), [([], "exec needs hipcc"), (["--hipcc", "/bin/false"], "does not work")]
)
def test_without_a_working_hipcc_nothing_runs(recorded, options, cause):
    if os.path.exists("/opt/rocm/bin/hipcc"):
        pytest.skip("this machine has a hipcc that is always found")
    command = [*COMMAND, "exec", *options, "--", "/bin/sh", "-c", "echo ran"]
    done = recorded.run(*command, check=False, PATH="", ROCM_PATH="", HIP_PATH="")
    assert (done.stdout, done.returncode) == ("", 2)
    assert cause in done.stderr


def test_another_toolkit_is_out_of_reach(recorded):
    names = ("bin/nvcc", "include/cuda_runtime.h", "include/driver_types.h", "lib/libcudadevrt.a")
    recorded.write({**{f"real/{name}": "" for name in names}, "a.cu": "\n"})
    real = recorded.folder / "real"
    done = recorded.sh(
        f'echo "$CUDA_HOME $CUDACXX $CPATH"; nvcc -I{real}/include -L{real}/lib a.cu -lcublas',
        CUDA_HOME=str(real),
        CUDACXX=f"{real}/bin/nvcc",
        CPATH=f"{real}/include:/kept",
    )
    assert done.stdout.endswith(" /kept\n")
    assert str(real) not in done.stdout + str(recorded.calls())
    assert "-lhipblas" in recorded.calls()[-1][0]


def test_what_has_no_counterpart_is_an_error_that_names_it(recorded):
    recorded.write({"a.cu": "\n", "flags": "--optix-ir"})
    flags = ["-m32", "--no-such-flag", "-lnppc", "-ftz=maybe", "--options-file flags", "b.cu"]
    script = "".join(f"! nvcc a.cu {flag} 2>&1\n" for flag in flags)
    said = recorded.sh(script).stdout.splitlines()
    names = ["-m32", "--no-such-flag", "-lnppc", "-ftz maybe", "--optix-ir", "b.cu"]
    assert [name in line for name, line in zip(names, said, strict=True)] == [True] * len(names)


def test_the_option_wins_over_the_build_folders_and_the_builds_own_target(recorded):
    recorded.write({"a.cu": "\n"})

    def targets():
        return [word for word in recorded.calls()[-1][0] if word.startswith("--offload-arch")]

    recorded.exec("nvcc", "-arch=gfx1201", "-c", "a.cu")
    assert targets() == ["--offload-arch=gfx1201"]
    kept = recorded.sh("command -v nvcc", options=["--arch", "gfx90a"]).stdout.strip()
    recorded.exec(kept, "-arch=gfx1201", "-c", "a.cu")
    assert targets() == ["--offload-arch=gfx90a"]
    recorded.exec(kept, "-c", "a.cu", options=["--arch", "gfx950,gfx1100"])
    assert targets() == ["--offload-arch=gfx950", "--offload-arch=gfx1100"]


def test_a_file_that_is_no_compile_database_is_not_overwritten(recorded):
    recorded.write({"notes.json": '{"mine": 1}'})
    done = recorded.exec("true", options=["-p", "notes.json"], check=False)
    assert done.returncode == 2
    assert (recorded.folder / "notes.json").read_text() == '{"mine": 1}'


def test_every_option_of_the_real_nvcc_is_known_with_its_value(nvcc):
    listed = re.findall(r"(?m)^(--\S+) *(.*?) *\((-\S+)\) *$", nvcc.run("--help").stdout)
    assert len(listed) > 100
    for long, takes, short in listed:
        value = {"--gpu-architecture": "sm_80", "--Werror": "reorder"}.get(long, "1")
        value = "-g" if long == "--compiler-options" else value
        choices = re.match(r"\{([\w+]+)", takes)
        value = [choices[1] if choices else value] * bool(takes or long == "--dependency-output")
        if long != "--options-file":
            for name in (long, short):
                read = read_nvcc_line([name, *value, "a.cu"])
                is_refused = any(severity == "error" for severity, _ in read.remarks)
                files = [each[0] for each in read.line.linked if each[0][0] != "-"]
                assert not read.unknown, name
                assert is_refused or files == ["a.cu"], name


@pytest.mark.parametrize(
    "flags",
    [
        ["-DA=a,b", '-DB="x,y z"', "-DC=p\\,q", '-DF=\\"s\\"', "-D", "G=a b", "-DH=$HOME"],
        ["-Xcompiler", ',"-DA","-DB=1"', "-Xcompiler", "-DC -DD", "--compiler-options=-DJ='a b'"],
        ["--define-macro", "A,B=2", "-D=C"],
    ],
)
def test_lists_are_split_as_the_real_nvcc_splits_them(nvcc, tmp_path, flags):
    (tmp_path / "a.cpp").touch()
    command = nvcc.run("--dryrun", "-c", tmp_path / "a.cpp", *flags).stderr.splitlines()[-1]
    words = " ".join(map(shlex.quote, shlex.split(command))).replace(" -D ", " -D")
    theirs = [word[2:] for word in shlex.split(words) if re.match(r"-D[A-Za-z](=|$)", word)]
    assert [flag[1] for flag in read_nvcc_line(flags).line.flags] == theirs


def test_stages_inputs_and_libraries():
    line = read_nvcc_line(shlex.split("-dc -lineinfo a.cu b.c -lfoo,bar c.o -o out -lto")).line
    assert (line.stage, line.output) == (Stage.OBJECT, "out")
    libraries = [("-l", "foo"), ("-l", "bar")]
    assert line.linked == [Input("a.cu", "hip"), Input("b.c", "c"), *libraries, ("c.o",)]


def test_host_flags_stay_out_of_device_code(rocm, tmp_path):
    (tmp_path / "a.cu").touch()
    line = read_nvcc_line(["-O0", "-Xcompiler", "-ffast-math"]).line
    flags = ["--offload-arch=gfx942", *compile_flags(line.flags, "hip", 14)]
    passes = rocm.run(rocm.clang, "-###", "-x", "hip", *flags, "-c", tmp_path / "a.cu").stderr
    device, host = (text for text in passes.splitlines() if '"-cc1"' in text)
    assert ['"-O3"' in device, '"-ffast-math"' in device] == [True, False]
    assert ['"-O0"' in host, '"-ffast-math"' in host] == [True, True]
