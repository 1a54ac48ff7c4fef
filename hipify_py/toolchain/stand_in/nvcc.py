"""The stand-in for nvcc."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.project.files import write_file
from hipify_py.toolchain.command_lines.host import CommandLine, Stage
from hipify_py.toolchain.command_lines.nvcc import NvccLine, read_nvcc_line
from hipify_py.toolchain.command_lines.words import expanded, list_items, shell_words
from hipify_py.toolchain.stand_in import probes
from hipify_py.toolchain.stand_in.call import Call, Failed
from hipify_py.toolchain.stand_in.environment import appended_flags
from hipify_py.toolchain.stand_in.job import Job
from hipify_py.toolchain.stand_in.linking import Link
from hipify_py.toolchain.stand_in.recording import record


def run_nvcc(call: Call, given: Sequence[str]) -> None:
    first = shell_words(call.variables.get("NVCC_PREPEND_FLAGS", ""))
    words = list(expanded([*first, *given, *shell_words(appended_flags(call.variables))], Path()))
    read = read_nvcc_line(words)
    if answer := _answer(read):
        call.write(answer, 1)
        return
    call.is_verbose, call.is_dry = "verbose" in read.own, "dryrun" in read.own
    if call.is_verbose or call.is_dry:
        call.write(probes.verbose_head(call.toolkit.folder, call.variables.get("PATH", "")))
    if _answers_probe(call, read.line):
        return
    advice = "Remove it. If it is meant for hipcc, pass it with -Xcompiler."
    read.remarks += (
        ("error", f"{flag} is no flag that is known. {advice}") for flag in read.unknown
    )
    for severity, message in read.remarks:
        call.remark(severity, message)
    if any(severity == "error" for severity, _ in read.remarks):
        raise Failed(1)
    if of_mpi := _flags_of_mpi(call, read.own.get("host compiler", "")):
        read = read_nvcc_line([*words, *of_mpi])
    _check_inputs(read)
    if not call.is_dry:
        record(call.variables, ["nvcc", *words, *of_mpi], read.line)
    _build(call, read)


def _answer(read: NvccLine) -> str:
    if "version" in read.own:
        return probes.version_text()
    if "help" in read.own:
        targets = probes.architectures("compute") + probes.architectures("sm")
        return f"{probes.version_text()}It takes nvcc's options, and these targets:\n{targets}"
    asked = (
        prefix for key, prefix in (("architectures", "compute"), ("codes", "sm")) if key in read.own
    )
    return "".join(map(probes.architectures, asked))


def _answers_probe(call: Call, line: CommandLine) -> bool:
    source = os.path.abspath(line.sources[0].path) if line.sources else ""
    if os.path.basename(source) == probes.CMAKE_IDENTIFICATION:
        _identify(call, source)
    elif probes.MESON_SANITY_CHECK.search(source) and line.output and line.stage == Stage.LINK:
        write_file(Path(line.output), probes.NO_NVIDIA_GPU, like=Path(sys.executable))
    else:
        return False
    return True


def _identify(call: Call, source: str) -> None:
    """CMake takes the compiler's name and version from the strings in this program."""
    macros = [f"-D{name}={value}" for name, value in probes.version_macros().items()]
    call.is_verbose = False
    words = ["-x", "c++", "-w", "-D__CUDACC__", "-D__NVCC__", *macros, source, "-o", "a.out"]
    call.run_hipcc(words, links=True)


def _flags_of_mpi(call: Call, compiler: str) -> list[str]:
    """As the host compiler, MPI's wrapper supplies its headers and libraries."""
    if not os.path.basename(compiler).startswith("mpi"):
        return []
    shown = shell_words(call.output_of([compiler, "-show"]))[1:]
    return [f"-Xcompiler={shlex.quote(word).replace(',', chr(92) + ',')}" for word in shown]


def _check_inputs(read: NvccLine) -> None:
    files = [each[0] for each in read.line.linked if not each[0].startswith("-")]
    if not files:
        raise HipifyError("nvcc: no input files")
    if missing := next((name for name in files if not os.path.exists(name)), None):
        raise HipifyError(f"{missing}: no such file")
    if read.line.stage < Stage.LINK and "dlink" not in read.own and not read.line.sources:
        raise HipifyError(f"{files[0]}: is no source by its suffix. If it is CUDA, pass -x cu.")


def _build(call: Call, read: NvccLine) -> None:
    line, own = read.line, read.own
    job = Job(call, line)
    job.folder, job.module_suffix = own.get("folder", ""), f".{own.get('module', 'o')}"
    if "device debug" in own:  # Unoptimised, the support headers' constants would not be constant.
        line.flags += [("-Xarch_device", "-O1")]
    if "dlink" in own:
        line.stage = Stage.LINK
        output = line.output or os.path.join(job.folder, "a_dlink.o")
        Link(call, job.objects(), line.flags).link_device_code(output)
    elif line.stage < Stage.LINK:
        job.compile()
    elif "lib" in own:
        output = line.output or os.path.join(job.folder, "a.a")
        objects = [flag[0] for flag in job.objects() if not flag[0].startswith("-")]
        if not call.is_dry and os.path.isfile(output):  # ar would add to it.
            os.unlink(output)
        call.run(["ar", "qcs", output, *objects])
    else:
        program = job.link()
        if "run" in own:
            call.run([os.path.abspath(program), *list_items(own.get("run arguments", ""))])
