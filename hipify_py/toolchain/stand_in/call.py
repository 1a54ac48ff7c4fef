"""One run of a stand-in program: what it was asked, and how it acts through its client."""

import os
import shlex
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from hipify_py.findings import Finding, Severity
from hipify_py.options import ROCM_RELEASES
from hipify_py.project.cache import cache_folder
from hipify_py.project.settings import Settings, find_settings, read_settings
from hipify_py.toolchain.command_lines.host import Search
from hipify_py.toolchain.command_lines.words import as_file_of_flags
from hipify_py.toolchain.hipcc import rocm_root
from hipify_py.toolchain.stand_in.environment import TOOLKIT, without_stand_in
from hipify_py.toolchain.stand_in.heard import Heard
from hipify_py.toolchain.stand_in.server import Obey
from hipify_py.toolchain.stand_in.toolkit import read_toolkit

Render = Callable[[Sequence[Finding]], str]


class Failed(Exception):
    """A step failed, and has said why."""

    def __init__(self, status: int) -> None:
        self.status = status


class Call(ExitStack):
    def __init__(self, toolkit: str, variables: dict[str, str], obey: Obey, render: Render) -> None:
        super().__init__()
        self.toolkit = read_toolkit(toolkit)
        # What this run of `exec` was given wins over what the build folder was made with.
        running = variables.get(TOOLKIT, toolkit)
        self._running = self.toolkit if running == toolkit else read_toolkit(running)
        self.hipcc = self._running.choices.hipcc
        self.variables = variables
        self.is_verbose = False
        self.is_dry = False
        self._obey = obey
        self._render = render
        self._files = 0

    def settings_for(self, path: str) -> Settings:
        earlier, now = self.toolkit.choices, self._running.choices
        config = now.config or earlier.config
        found = read_settings(Path(config)) if config else find_settings(Path(path))
        if not found.is_from_file:  # A generated source lies outside its project.
            found = find_settings(Path.cwd())
        installed = ".".join(map(str, self._running.rocm))
        known = [each for each in ROCM_RELEASES if _version(each) <= _version(installed)]
        found = replace(found, values={"rocm": (known or ROCM_RELEASES[:1])[-1], **found.values})
        mappings = tuple(map(Path, now.mappings or earlier.mappings))
        return found.overridden({**earlier.overrides, **now.overrides, "suffix": ".cu"}, mappings)

    def scratch_file(self, name: str) -> str:
        self._files += 1
        return os.path.join(self._scratch, f"{self._files}-{name}")

    def write(self, text: str, descriptor: int = 2) -> None:
        if text:
            self._obey(("write", descriptor, os.fsencode(text)))

    def give_up(self, source: str, error: Finding) -> NoReturn:
        """An earlier compile may have printed the error, far up in the build's output."""
        place = f"{error.path}:{error.line}"
        self.remark(
            "note", f"{source} was not compiled, because of the error at {place}.", error.code
        )
        raise Failed(1)

    def write_output(self, path: str, text: str) -> None:
        if path in ("-", "/dev/stdout"):
            self.write(text, 1)
        else:
            Path(path).write_bytes(os.fsencode(text))

    def search_from_variables(self, language: str) -> list[Search]:
        own = "C_INCLUDE_PATH" if language == "c" else "CPLUS_INCLUDE_PATH"
        lists = (("-I", self._for_tools.get("CPATH")), ("-isystem", self._for_tools.get(own)))
        return [
            Search(flag, each) for flag, text in lists if text for each in text.split(os.pathsep)
        ]

    def is_own_file(self, path: str) -> bool:
        return path.startswith(self._own_folders)

    @cached_property
    def _own_folders(self) -> tuple[str, ...]:
        return f"{cache_folder()}/", f"{self._scratch}/"

    @cached_property
    def rocm_folder(self) -> str | None:
        """Where ROCm is installed, unless that is among the system's files."""
        root = rocm_root(self.hipcc)
        return None if root == "/usr" else root

    def report(self, findings: Iterable[Finding]) -> None:
        """Each is printed once in a build."""
        self.write(self._render([each for each in findings if self._heard.is_new(each)]))

    def remark(self, severity: Severity, message: str, code: str = "") -> None:
        """About the command line, and so at no place in a file."""
        code = code or ("build-not-translated" if severity == "error" else "build-changed")
        finding = Finding(code=code, severity=severity, path="hipify-py", message=message)
        if severity == "error" or self._heard.is_new(finding):
            self.write(self._render([finding]).replace(":1:1", "", 1))

    def run(self, words: Sequence[str]) -> None:
        self._show(words)
        if not self.is_dry and (status := self._obey(("run", [*words], self._for_tools, False))[0]):
            raise Failed(status)

    def run_hipcc(self, words: Sequence[str], *, links: bool = False) -> None:
        self._show([*self.hipcc, *words])
        if not self.is_dry:
            order = ("run", self._hipcc_command(words, links), self._for_tools, False)
            if status := self._obey(order)[0]:
                raise Failed(status)

    def output_of(self, words: Sequence[str]) -> str:
        return os.fsdecode(self._obey(("run", [*words], self._for_tools, True))[1])

    def output_of_hipcc(self, words: Sequence[str]) -> str:
        return self.output_of(self._hipcc_command(words, links=False))

    def become(self, words: Sequence[str], *, keeps_stand_in: bool = False) -> NoReturn:
        self.close()
        self._obey(("become", [*words], self.variables if keeps_stand_in else self._for_tools))
        raise Failed(126)

    @cached_property
    def _for_tools(self) -> dict[str, str]:
        # clang makes paths absolute with PWD, and the overlay has them from the working folder.
        return without_stand_in(self.variables) | {"PWD": os.getcwd(), "HIP_PLATFORM": "amd"}

    @cached_property
    def search_path(self) -> str:
        return os.pathsep.join(os.get_exec_path(self._for_tools))

    @cached_property
    def _scratch(self) -> str:
        return self.enter_context(tempfile.TemporaryDirectory(prefix="hipify-exec-"))

    @cached_property
    def _heard(self) -> Heard:
        return Heard(self.variables)

    def _hipcc_command(self, words: Sequence[str], links: bool) -> list[str]:
        """hipcc hands its own arguments to a shell, and adds to them by the names of files."""
        flags = self.scratch_file("flags")
        Path(flags).write_bytes(as_file_of_flags(words))
        targets = [word for word in words if word.startswith("--offload-arch=")]
        stage = ["-E"] if "-E" in words else ["-S"] if "-S" in words else ["-c"] * (not links)
        return [*self.hipcc, *targets, *stage, f"@{flags}"]

    def _show(self, words: Sequence[str]) -> None:
        if self.is_verbose or self.is_dry:
            self.write(f"#$ {shlex.join(words)}\n")


def _version(text: str) -> list[int]:
    return [int(part) for part in text.split(".") if part]
