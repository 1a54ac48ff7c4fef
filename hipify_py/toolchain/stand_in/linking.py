"""Linking with ROCm's libraries in the place of CUDA's, and linking device code."""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from hipify_py.mapping import gcc_flags
from hipify_py.mapping.link_libraries import is_nvidia_only, no_counterpart, rocm_library
from hipify_py.mapping.nvcc_flags import RELOCATABLE
from hipify_py.toolchain.command_lines.host import Flag
from hipify_py.toolchain.cuda_folders import is_toolkit_folder
from hipify_py.toolchain.stand_in.call import Call, Failed
from hipify_py.toolchain.stand_in.objects import Contents, members, read_contents
from hipify_py.toolchain.stand_in.toolkit import is_stand_in

_LIBRARY_FILE = re.compile(r"lib([\w-]+)\.(?:a|so(?:\.\d+)*)")
_ALSO_FOR_LINKING = re.compile(
    r"-(pthread|v|pg|-?coverage|m\w.*|no(stdlib|defaultlibs|startfiles).*|B|-sysroot.*|stdlib=.*"
    r"|f(sanitize.*|profile-(arcs|generate).*|openmp.*|PI[CE]|pi[ce]))"
)
_QUIET = ("-Wno-unused-command-line-argument", gcc_flags.ANY_WARNING_NAME)


class Link:
    def __init__(self, call: Call, inputs: Sequence[Flag], flags: Sequence[Flag]) -> None:
        self._call = call
        self._flags = [flag for flag in flags if _ALSO_FOR_LINKING.fullmatch(flag[0])]
        self._folders = [flag[1] for flag in inputs if flag[0] == "-L"]
        self._libraries: dict[str, Flag] = {}  # CUDA's, each with the flag that names it.
        self._inputs: list[Flag] = []
        for flag in inputs:
            if name := self._cuda_library(flag):
                self._libraries[name] = flag
            elif flag[0] != "-L" or not is_toolkit_folder(flag[1]):
                self._inputs.append(flag)

    @property
    def needs_hipcc(self) -> bool:
        return bool(self._libraries) or self._contents.needs_hipcc

    def link(self, output: str) -> None:
        # GCC's objects run on LLVM's OpenMP library too, and a program must have only one.
        inputs = [flag for flag in self._inputs if not _is_gccs_openmp(flag)]
        flags = [*self._flags, *[("-fopenmp",)] * (inputs != self._inputs)]
        device = [(self._device_link(),)] if self._contents.unlinked else []
        words = (_joined(flag) for flag in (*flags, *device, *inputs))
        command = [*_QUIET, *(word for each in words for word in each), *self._rocm_libraries()]
        self._call.run_hipcc([*command, "-o", output], links=True)

    def link_device_code(self, output: str) -> None:
        """As with nvcc, the result is an object that any linker takes beside the others."""
        if self._contents.unlinked:
            data = Path(self._device_link()).read_bytes()
            if not self._call.is_dry:
                Path(output).write_bytes(data)
        else:
            self._call.run_hipcc(
                ["-x", "assembler", "-Wa,--noexecstack", "-c", os.devnull, "-o", output]
            )

    @cached_property
    def _contents(self) -> Contents:
        return read_contents(self._inputs)

    def _device_link(self) -> str:
        """clang makes that object only on its way to a program or an archive, of which it is the
        last member."""
        objects = [self._scratch("part.o", data) for data in dict.fromkeys(self._contents.unlinked)]
        targets = [f"--offload-arch={target}" for target in self._contents.targets]
        archive = self._call.scratch_file("device.a")
        flags = [*_QUIET, *targets, "-O3", RELOCATABLE, "--hip-link", "--emit-static-lib"]
        self._call.run_hipcc([*flags, *objects, "-o", archive], links=True)
        last = list(members(archive))[-1:]
        return self._scratch("device.o", b"".join(data[start:end] for data, start, end in last))

    def _scratch(self, name: str, data: bytes) -> str:
        path = self._call.scratch_file(name)
        Path(path).write_bytes(data)
        return path

    def _cuda_library(self, flag: Flag) -> str | None:
        """A project may well build a library of its own under such a name."""
        file = _LIBRARY_FILE.fullmatch(os.path.basename(flag[-1]).removeprefix(":"))
        name = file[1] if file else flag[1] if flag[0] == "-l" else ""
        if flag[0] not in ("-l", flag[-1]) or not (rocm_library(name) or is_nvidia_only(name)):
            return None
        folders = self._folders if flag[0] == "-l" else [os.path.dirname(flag[0]) or os.curdir]
        own = (each for each in folders if not os.path.isabs(each) and not is_toolkit_folder(each))
        is_own = any(
            os.path.exists(f"{each}/lib{name}{end}") for each in own for end in (".a", ".so")
        )
        return None if is_own else name

    def _rocm_libraries(self) -> list[str]:
        """They come last, behind every object that needs them."""
        names = ["roctx64"] * self._contents.marks_ranges
        for name, flag in self._libraries.items():
            if library := rocm_library(name):
                names.append(library.name)
            elif not is_stand_in(os.path.dirname(flag[0])):  # CMake adds some for others' sake.
                self._call.remark("error", no_counterpart("".join(flag)))
                raise Failed(1)
        root = self._call.rocm_folder
        # CMake learns the toolkit's folder of libraries from what a link is seen to search.
        folders = [*([f"-L{root}/lib"] if root else []), f"-L{self._call.toolkit.folder}/lib64"]
        return [*folders, *(f"-l{name}" for name in dict.fromkeys(names) if name)]


def _joined(flag: Flag) -> Flag:
    return ("".join(flag),) if flag[0] in ("-l", "-L") else flag


def _is_gccs_openmp(flag: Flag) -> bool:
    return flag == ("-l", "gomp") or os.path.basename(flag[0]).startswith("libgomp.")
