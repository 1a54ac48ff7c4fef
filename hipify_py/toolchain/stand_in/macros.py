"""The macros of a command line, whose values are code too."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hipify_py import support
from hipify_py.mapping import Tables
from hipify_py.mapping.switches import HIP_MACROS
from hipify_py.options import Options
from hipify_py.project.surroundings import NoFiles
from hipify_py.source.text import Source
from hipify_py.toolchain.command_lines.host import Flag
from hipify_py.toolchain.stand_in.call import Call, Failed
from hipify_py.toolchain.stand_in.overlay import write_support
from hipify_py.toolchain.stand_in.surroundings import SUPPORT_FOLDER
from hipify_py.translate.engine import translate_source

MACRO_FLAGS = ("-D", "-U")
_OF_NVCC = ("__CUDACC__", "__NVCC__")  # FindCUDA defines one, and ROCm's headers would believe it.


def macro_flags(
    call: Call, flags: Sequence[Flag], tables: Tables, options: Options
) -> Iterator[str]:
    for flag, definition in (each for each in flags if each[0] in MACRO_FLAGS):
        name, _, value = definition.partition("=")
        if name in HIP_MACROS:
            yield f"{flag}{HIP_MACROS[name]}"
        if any(word in tables.names for word in Source(value, "").words):
            yield from _translated(call, name, value, tables, options)
        elif name not in _OF_NVCC:
            yield f"{flag}{definition}"


def _translated(call: Call, name: str, value: str, tables: Tables, options: Options) -> list[str]:
    head = f"#define {name} "
    outcome = translate_source(Source(f"{head}{value}\n", "macro.h"), tables, options, NoFiles())
    findings = [finding for finding in outcome.findings if finding.severity != "note"]
    for finding in findings:
        call.remark(finding.severity, f"-D{name}: {finding.message}", finding.code)
    if any(finding.severity == "error" for finding in findings):
        raise Failed(1)
    includes, _, new_value = outcome.text.rpartition(head)
    words = [f"-D{name}={new_value.strip()}"]
    if includes.strip():
        write_support(outcome.support_headers)
        header = Path(call.scratch_file("macro.h"))
        header.write_text(includes.replace(f'"{support.DEFAULT_FOLDER}/', f'"{SUPPORT_FOLDER}/'))
        words += ("-include", str(header))
    return words
