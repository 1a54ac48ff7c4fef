"""A project's macros that would reach into a header of ROCm, where CUDA's did not mind them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hipify_py.mapping.standards import ON_ROCPRIM
from hipify_py.semantics.includes import RUNTIME, header_row
from hipify_py.source.directives import Directive, Include, Macro
from hipify_py.source.text import Source, once_per_source
from hipify_py.support.free_names import is_free, words_of
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert

_RUNTIME_API = "hip/hip_runtime_api.h"


def hide_macros_from_rocm(unit: Unit) -> Iterator[Result]:
    source = unit.source
    files = (source, *unit.headers)
    if source.includes and any(isinstance(s, Macro) for file in files for s in _steps(file)):
        walk = _Walk(unit)
        if source.path.endswith(".cu") and not _includes_runtime(unit):
            walk.read |= {RUNTIME, _RUNTIME_API}  # It goes on top.
        yield from walk.through(source, None)


def _includes_runtime(unit: Unit) -> bool:
    rows = (header_row(unit, unit.source, include) for include in unit.source.includes)
    return any(row and row.target.to == RUNTIME for row in rows)


@once_per_source
def _steps(file: Source) -> list[Macro | Include | Directive]:
    """Its includes, its `#undef`s and its macros that might clash, in order."""
    steps: dict[Directive, Macro | Include | Directive] = {
        **{line: line for line in file.directives if line.keyword == "undef"},
        **{macro.directive: macro for macro in file.macros if is_free(macro.name)},
        **{include.directive: include for include in file.includes},
    }
    return [steps[line] for line in sorted(steps)]


@dataclass
class _Walk:
    """Follows the preprocessor through a file and its headers, taking every branch."""

    unit: Unit
    read: set[str] = field(default_factory=set)  # Headers that another include would skip.
    # Each macro, with the files that were open where it was defined.
    live: dict[str, tuple[Macro, tuple[Source, ...]]] = field(default_factory=dict)
    open_files: tuple[Source, ...] = ()

    def through(self, file: Source, by: Include | None) -> Iterator[Result]:
        """`by` is the include in the translated file that leads here."""
        outer = self.open_files
        self.open_files += (file,)
        self.read.add(file.path)
        for step in _steps(file):
            if isinstance(step, Macro):
                self.live[step.name] = step, self.open_files
            elif isinstance(step, Directive):
                self.live.pop(step.rest.of(file.code).strip(), None)
            elif header := self.unit.project_header(file, step):
                if header.path not in self.read and len(self.open_files) < 100:
                    yield from self.through(header, by or step)
            elif (row := header_row(self.unit, file, step)) and row.target.to:
                yield from self._meet(row.target.to, step, by)
        self.open_files = outer

    def _meet(self, header: str, include: Include, by: Include | None) -> Iterator[Result]:
        if header in self.read:
            return
        names = self._clashes(header, exactly=by is not None) if self.live else []
        if by or include.directive.start not in self.unit.source.conditional:
            self.read |= {header, _RUNTIME_API} if header == RUNTIME else {header}
        if not by:
            if names and self.unit.is_open(include.directive.start):
                yield from _hidden(include.directive, names)
            return
        # A header hides the macros that it can see itself.
        for name in (name for name in names if self.open_files[-1] not in self.live[name][1]):
            message = (
                f"This leads to <{header}>, which uses the name '{name}', and by now that is a "
                f"macro from {self.live[name][1][-1].path}. Define it later, or rename it."
            )
            yield Report(by.directive.start, "warning", "macro-clash", message)

    def _clashes(self, header: str, exactly: bool) -> list[str]:
        tables = [words_of("hipcub/hipcub.hpp" if header.startswith(ON_ROCPRIM) else header)]
        if not exactly and RUNTIME not in self.read and header.startswith(("hip/", *ON_ROCPRIM)):
            tables.append(words_of(RUNTIME))
        clashing = {
            name
            for words in filter(None, tables)
            for name, (macro, _) in self.live.items()
            if (name if macro.parameters is None else f"{name}(") in words
        }
        return sorted(clashing)


def _hidden(line: Directive, names: list[str]) -> Iterator[Result]:
    yield insert(line.start, "".join(f'#pragma push_macro("{n}")\n#undef {n}\n' for n in names))
    yield insert(line.end, "".join(f'\n#pragma pop_macro("{name}")' for name in names))
