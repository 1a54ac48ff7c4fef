"""The stand-in for a C or C++ compiler. It steps aside unless CUDA is called or linked."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.toolchain.command_lines.host import (
    CommandLine,
    Input,
    Stage,
    flags_in,
    read_host_line,
)
from hipify_py.toolchain.command_lines.words import expanded
from hipify_py.toolchain.stand_in.call import Call
from hipify_py.toolchain.stand_in.job import Job
from hipify_py.toolchain.stand_in.linking import Link
from hipify_py.toolchain.stand_in.recording import record
from hipify_py.toolchain.stand_in.toolkit import HOST_COMPILER, is_stand_in


def run_host_compiler(call: Call, named: str, given: Sequence[str]) -> None:
    name = os.path.basename(named)
    if not HOST_COMPILER.fullmatch(name):  # A wrapper, such as mpicxx, comes back through PATH.
        call.become([named, *given], keeps_stand_in=True)
    is_ours = named == name or is_stand_in(os.path.dirname(named))
    real = shutil.which(name, path=call.search_path) if is_ours else named
    try:
        words = list(expanded(given, Path()))
    except HipifyError:  # The compiler has its own way with such an argument.
        words = list(given)
    line = read_host_line(words, "c++" if "++" in name else "c")
    is_hip_already = ("-x", "hip") in flags_in(words)
    is_plain = is_hip_already or not all(os.path.isfile(each.path) for each in line.sources)
    if not is_plain:
        record(call.variables, [name, *words], line)
    # GCC's objects for link-time optimisation hold no code that another linker could use.
    has_lto = "clang" not in name and any(flag[0].startswith("-flto") for flag in line.flags)
    fat = ["-ffat-lto-objects"] * has_lto
    line.flags += [(flag,) for flag in fat]
    job = Job(call, line, [real] if real else ())
    has_work = not is_plain and any(not each[0].startswith("-") for each in line.linked)
    if not has_work or (real and not _involves_cuda(call, job, line)):
        call.become([real, *given, *fat] if real else [*_clang_of(call, name), *given])
    call.is_verbose = line.has("-v")
    if line.stage < Stage.LINK or any(s.language.endswith("-header") for s in line.sources):
        line.stage = min(line.stage, Stage.OBJECT)
        job.compile()
    else:
        job.link()


def _involves_cuda(call: Call, job: Job, line: CommandLine) -> bool:
    if any(unit.calls_cuda for unit in job.units):
        return True
    others = [each for each in line.linked if not isinstance(each, Input)]
    return line.stage == Stage.LINK and Link(call, others, line.flags).needs_hipcc


def _clang_of(call: Call, name: str) -> list[str]:
    """For questions such as `--version`, on a machine whose only compiler is ROCm's."""
    return [
        *call.hipcc,
        "-Wno-unused-command-line-argument",
        *["--driver-mode=gcc"] * ("++" not in name),
    ]
