"""One source file on its way to hipcc: its translation, its findings and its flags."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.mapping import standards
from hipify_py.mapping.nvcc_flags import DEVICE_ONLY
from hipify_py.project.cache import digest
from hipify_py.project.settings import Settings
from hipify_py.toolchain.command_lines.host import FILE_FLAGS, GPU, CommandLine, Input
from hipify_py.toolchain.command_lines.to_clang import (
    HOST_ONLY,
    compile_flags,
    lenient_flags,
    with_targets,
)
from hipify_py.toolchain.cuda_folders import is_installed, is_toolkit_folder
from hipify_py.toolchain.hipcc import host_flags
from hipify_py.toolchain.stand_in.call import Call
from hipify_py.toolchain.stand_in.macros import MACRO_FLAGS, macro_flags
from hipify_py.toolchain.stand_in.overlay import (
    HIDDEN_IN_CONTAINERS,
    Overlay,
    support_folder,
    tables_of,
)
from hipify_py.toolchain.stand_in.probes import renamed_functions
from hipify_py.toolchain.stand_in.reach import Reach

# Thrust's host containers are for any compiler, but rocPRIM 7.2 names this in a function for GPUs.
_HOST_ROCPRIM = "-D__builtin_amdgcn_wavefrontsize()=64"
_HEADER_AS_VALUE = re.compile(r'\w+=(?:"(.+)"|<(.+)>)')


class Unit:
    def __init__(self, call: Call, line: CommandLine, source: Input) -> None:
        if not os.path.isfile(source.path):
            raise HipifyError(f"{source.path}: no such file")
        self.source = source
        self._call = call
        self._line = line
        self._settings = _with_named_targets(call.settings_for(source.path), line)
        self._tables = tables_of(self._settings)[0]
        self._search = [
            each
            for each in line.search
            if each.flag in FILE_FLAGS or not is_toolkit_folder(each.path)
        ]
        from_variables = call.search_from_variables(source.language)
        self._reach = Reach(source.path, [*self._search, *from_variables], self._tables)
        # A header in the system's folders may include one that a macro names.
        named = (_HEADER_AS_VALUE.fullmatch(flag[1]) for flag in line.flags if flag[0] == "-D")
        self._reach.add_headers(each[1] or each[2] for each in named if each)

    @cached_property
    def calls_cuda(self) -> bool:
        if self.source.language == GPU or self._reach.speaks_cuda() or self._renamed:
            return True
        return self._finds_more(None) and self._reach.speaks_cuda()

    @property
    def inputs(self) -> list[str]:
        """All that the translation depends on, of which the compiler may read only some."""
        files = [file.spelled for file in self._reach.files.values()]
        settings = [self._settings.file, *self._settings.mapping_files]
        return [*files, *(str(path) for path in settings if path)]

    def words(self, *, is_quiet: bool = False) -> list[str]:
        """hipcc's arguments, but for the stage and the output. An error finding fails here."""
        overlay = self._overlay()
        words = self._words(overlay)
        errors = overlay.findings("error")
        if errors:
            probe = [*words, "-E", "-w", "-ferror-limit=0", "-o", self._call.scratch_file("probe")]
            errors = overlay.findings("error", self._call.output_of_hipcc(probe))
        warnings = [] if is_quiet else overlay.findings("warning")
        self._call.report([*warnings, *errors])
        if errors:
            self._call.give_up(self.source.path, errors[0])
        return words

    def _overlay(self) -> Overlay:
        while True:
            overlay = Overlay(self._reach, self.source, self._settings)
            if not self._finds_more(overlay):
                return overlay

    def _finds_more(self, overlay: Overlay | None) -> bool:
        """What a macro makes an `#include` name, only the preprocessor can tell."""
        return self._reach.has_computed_include() and self._reach.add(self._read(overlay))

    def _read(self, overlay: Overlay | None) -> Iterator[str]:
        sides = [[HOST_ONLY], [DEVICE_ONLY]] if self.source.language == GPU else [[]]
        for side in sides:
            # The list of includes is complete even where an untranslated one ends in an error.
            listing = [*self._words(overlay), *side, "-E", "-H", "-w", "-o", os.devnull]
            output = self._call.output_of_hipcc([*listing, "-ferror-limit=0"])
            for name in re.findall(r"(?m)^\.+ (.+)", output):
                if os.path.isfile(name) and not is_installed(name) and not self._is_tools(name):
                    yield name

    def _is_tools(self, name: str) -> bool:
        rocm = self._call.rocm_folder
        return self._call.is_own_file(name) or (rocm is not None and name.startswith(f"{rocm}/"))

    def _words(self, overlay: Overlay | None) -> list[str]:
        source, is_gpu = self.source, self.source.language == GPU
        least = standards.needed(self._reach.includes_any(standards.NEEDS_ROCPRIM))
        others = [flag for flag in self._line.flags if flag[0] not in MACRO_FLAGS]
        flags = lenient_flags(source.language) + compile_flags(others, source.language, least)
        if is_gpu:
            flags, targets = with_targets(flags, self._settings.options)
            # clang would derive this from its arguments, which name temporary files.
            unique = digest(os.path.abspath(source.path), self._line.output, flags)
            flags += (*targets, "-x", GPU, f"-cuid={unique}")
        else:
            flags += host_flags(self._call.hipcc, source.language)
            flags += [_HOST_ROCPRIM] * (least == standards.FOR_ROCPRIM)
        if is_gpu and any(each.flag in FILE_FLAGS for each in self._search):
            flags += ("-include", "hip/hip_runtime.h")  # nvcc reads CUDA's first of all.
        flags += macro_flags(self._call, self._line.flags, self._tables, self._settings.options)
        flags += (word for each in self._search for word in each)
        flags += ("-isystem", str(support_folder()))
        flags += ("-isystem", f"{self._call.toolkit.folder}/include")
        if overlay and not overlay.is_empty:
            overlay_file = self._call.scratch_file("overlay.json")
            Path(overlay_file).write_bytes(overlay.as_clang_reads_it())
            flags += ("-ivfsoverlay", overlay_file)
        return [*flags, *self._renamed, self._visible_source()]

    def _visible_source(self) -> str:
        """clang looks for its input before it has read the overlay."""
        path = self.source.path
        if not path.startswith(HIDDEN_IN_CONTAINERS):
            return path
        stub = self._call.scratch_file(os.path.basename(path))
        Path(stub).write_bytes(os.fsencode(f'#include "{path}"\n'))
        return stub

    @cached_property
    def _renamed(self) -> list[str]:
        return renamed_functions(self.source.path, self._line, self._tables)


def _with_named_targets(settings: Settings, line: CommandLine) -> Settings:
    """Findings are for the targets that are compiled for, as with `make ARCH=gfx90a`."""
    targets = with_targets([flag[0] for flag in line.flags], settings.options)[1]
    names = tuple(name for flag in targets for name in flag.partition("=")[2].split(","))
    return settings.overridden({"arch": names}, settings.extra_mappings)
