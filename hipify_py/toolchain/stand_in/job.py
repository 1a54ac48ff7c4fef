"""All that one command line asks for: compiling its sources, its dependency rules, and a link."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.mapping.nvcc_flags import DEVICE_ONLY
from hipify_py.toolchain.command_lines.host import GPU, CommandLine, Flag, Input, Stage
from hipify_py.toolchain.command_lines.to_clang import HOST_ONLY
from hipify_py.toolchain.stand_in import dependencies
from hipify_py.toolchain.stand_in.call import Call
from hipify_py.toolchain.stand_in.linking import Link
from hipify_py.toolchain.stand_in.unit import Unit

_STAGE_FLAGS = {
    Stage.DEPENDENCIES: ["-E"],
    Stage.PREPROCESS: ["-E"],
    Stage.CHECK: ["-fsyntax-only"],
    Stage.ASSEMBLY: ["-S"],
    Stage.DEVICE_CODE: [DEVICE_ONLY, "-c"],
    Stage.OBJECT: ["-c"],
    Stage.LINK: ["-c"],
}


class Job:
    def __init__(self, call: Call, line: CommandLine, host: Sequence[str] = ()) -> None:
        """`host` is the compiler for the files that call no CUDA. Without one, hipcc has all."""
        self.folder = ""  # For outputs that the command does not name.
        self.module_suffix = ""
        self._call = call
        self._line = line
        self._host = host
        self._read: list[str] = []

    @cached_property
    def units(self) -> list[Unit]:
        return [Unit(self._call, self._line, source) for source in self._line.sources]

    def compile(self) -> None:
        """For a command that stops before the link."""
        line = self._line
        if line.output and len(self.units) > 1:
            raise HipifyError(f"-o {line.output}: names one output for several sources")
        for unit in self.units:
            output = line.output or self._default_output(unit.source)
            is_rule = line.stage == Stage.DEPENDENCIES
            self._compile(unit, os.devnull if is_rule else output)
            target = self._named_after(unit.source, ".o")
            self._write_rule(output if line.stage > Stage.CHECK else target, output)

    def objects(self) -> list[Flag]:
        """The inputs of the link, with an object in the place of each source."""
        units = iter(self.units)
        return [
            (self._temporary_object(next(units)),) if isinstance(each, Input) else each
            for each in self._line.linked
        ]

    def link(self) -> str:
        output = self._line.output or os.path.join(self.folder, "a.out")
        Link(self._call, self.objects(), self._line.flags).link(output)
        self._write_rule(output, output)
        return output

    def _temporary_object(self, unit: Unit) -> str:
        output = self._call.scratch_file(f"{Path(unit.source.path).stem}.o")
        self._compile(unit, output)
        return output

    def _compile(self, unit: Unit, output: str) -> None:
        line, wanted = self._line, self._line.dependencies
        words = [*_STAGE_FLAGS[line.stage], "-o", output]
        if wanted.wanted:
            listing = self._call.scratch_file("rule.d")
            kind = "-MD" if wanted.with_system else "-MMD"
            words += (kind, "-MF", listing, "-MT", dependencies.TARGET)
        if line.has("-MG"):  # It is taken only where nothing but a rule is made.
            words = [each.removesuffix("D") if each in ("-MD", "-MMD") else each for each in words]
        if unit.source.language == GPU and line.stage <= Stage.PREPROCESS:
            words.append(HOST_ONLY)
        if self._host and not unit.calls_cuda:
            flags = (word for flag in (*line.flags, *line.search) for word in flag)
            self._call.run([*self._host, *flags, *words, "-x", *reversed(unit.source)])
        else:
            # A pass for the rules alone is often silenced, and a compile follows it.
            self._call.run_hipcc([*unit.words(is_quiet=line.stage <= Stage.PREPROCESS), *words])
            self._read += unit.inputs
        # For device code alone clang writes no rule, and the unit's own files have to do.
        if wanted.wanted and os.path.exists(listing):
            self._read += dependencies.prerequisites(os.fsdecode(Path(listing).read_bytes()))
            self._read = [name for name in self._read if not self._call.is_own_file(name)]

    def _write_rule(self, target: str, output: str) -> None:
        wanted, (read, self._read) = self._line.dependencies, (self._read, [])
        if not wanted.wanted or not read or self._call.is_dry:
            return
        sources = [source.path for source in self._line.sources]
        text = dependencies.rule_text(wanted, target, read, sources)
        beside = os.path.splitext(target if output == "-" else output)[0] + ".d"
        path = wanted.file or (output if self._line.stage == Stage.DEPENDENCIES else beside)
        self._call.write_output(path, text)

    def _default_output(self, source: Input) -> str:
        stage = self._line.stage
        if stage <= Stage.CHECK:
            return "-"
        if source.language.endswith("-header"):
            return f"{source.path}.gch"
        suffixes = {Stage.ASSEMBLY: ".s", Stage.DEVICE_CODE: self.module_suffix}
        return self._named_after(source, suffixes.get(stage) or ".o")

    def _named_after(self, source: Input, suffix: str) -> str:
        return os.path.join(self.folder, Path(source.path).stem + suffix)
