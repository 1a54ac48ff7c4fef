"""Translate into a scratch folder that mirrors the file system, and compile each unit there."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.findings import FAILURE_CODES, Finding, in_reading_order
from hipify_py.mapping import standards
from hipify_py.project.discovery import is_source, repository_root
from hipify_py.project.files import shown
from hipify_py.project.output import FolderOutput
from hipify_py.project.parallel import available_cores
from hipify_py.project.plan import Plan, plan_translation
from hipify_py.project.settings import Settings
from hipify_py.project.tree import TreeRun, run_plan
from hipify_py.toolchain.command_lines.host import GPU, flags_in
from hipify_py.toolchain.command_lines.to_clang import compile_flags, for_language, with_targets
from hipify_py.toolchain.hipcc import host_flags, run_hipcc
from hipify_py.toolchain.verify.database import Entry
from hipify_py.toolchain.verify.extension import Extension
from hipify_py.toolchain.verify.flags import Flags
from hipify_py.toolchain.verify.headers import HeaderFinder, Reach
from hipify_py.toolchain.verify.locating import Locator

_GPU_SUFFIXES = (".cu", ".hip")
_HOST_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")


@dataclass(frozen=True, kw_only=True)
class Request:
    paths: Sequence[Path]
    settings: Settings
    exclude: Sequence[str]
    hipcc: Sequence[str]
    flags: Flags
    database: Mapping[Path, Entry]
    jobs: int | None
    pytorch: Path | None = None


@dataclass(frozen=True)
class Unit:
    path: Path
    flags: Flags
    reach: Reach
    named: bool
    """The user or the build asks for it by name."""
    for_host: bool
    has_command: bool


@dataclass(frozen=True)
class Verdict:
    passed: dict[str, bool]
    findings: list[Finding]


@contextmanager
def translated(request: Request) -> Iterator["Verification"]:
    with tempfile.TemporaryDirectory(prefix="hipify-verify-") as scratch:
        yield Verification(request, Path(scratch).resolve())


class Verification:
    def __init__(self, request: Request, scratch: Path) -> None:
        self._request = request
        self._scratch = scratch
        # CMake leaves CUDA files of its own there, beside the compile commands.
        self._exclude = [*request.exclude, "CMakeFiles/"]
        listing = plan_translation(request.paths, scratch, request.settings, self._exclude)
        self._names = {_absolute(name): name for name in listing.outputs}
        self._extension = Extension(self._names, request.pytorch, scratch)
        candidates = self._candidates(listing)
        self._run = self._translate(candidates)
        self._files = {_absolute(file.path): file for file in self._run.files}
        self.units = [unit for unit in candidates if self._is_wanted(unit)]
        self.units = self.units or [unit for unit in candidates if self._is_hip_already(unit)]
        if not self.units:
            names = ", ".join(map(shown, request.paths))
            raise HipifyError(f"{names}: holds no CUDA or HIP source to compile")
        self.units = list(map(self._as_pytorch_builds, self.units))
        self.unbuilt = self._leave_out_unbuilt()

    @property
    def guessed(self) -> list[str]:
        """The units whose flags no build has told."""
        units = (
            u for u in self.units if not u.has_command and not self._extension.is_built(u.path)
        )
        return [self._files[unit.path].path for unit in units]

    def compile(self, on_progress: Callable[[], None]) -> Verdict:
        locator = Locator(self._run.files, self._scratch)
        included = {path for unit in self.units for path in unit.reach.files if path != unit.path}
        passed, findings = {}, [*self._translation_findings(), *self._extension.findings]
        pool = ThreadPoolExecutor(self._request.jobs or available_cores())
        try:
            runs = pool.map(self._compile, range(len(self.units)), self.units)
            for unit, (status, output) in zip(self.units, runs, strict=True):
                on_progress()
                file = self._files[unit.path]
                if status and unit.path in included and not unit.named:
                    continue  # Only a part of the unit that includes it.
                passed[file.path] = status == 0
                findings += (_flag_finding(file.path, text) for text in unit.flags.problems)
                if status and file.output:
                    findings += locator.findings(file.path, status, output)
        finally:
            pool.shutdown(cancel_futures=True)
        return Verdict(passed, in_reading_order(findings))

    def _leave_out_unbuilt(self) -> list[str]:
        """Commands for none of the units are about some other part of the project."""
        if not any(unit.has_command for unit in self.units):
            return []
        built = [
            u for u in self.units if u.has_command or u.named or self._extension.is_built(u.path)
        ]
        reached = {path for unit in built for path in unit.reach.files}
        unbuilt = [self._files[unit.path].path for unit in self.units if unit.path not in reached]
        self.units = built
        return unbuilt

    def _candidates(self, listing: Plan) -> list[Unit]:
        finder = HeaderFinder(self._names, repository_root(listing.root))
        units = []
        for path, name in self._names.items():
            if name in listing.named or name.endswith(_GPU_SUFFIXES + _HOST_SUFFIXES):
                entry = self._request.database.get(Path(os.path.realpath(path)))
                flags = (entry.flags() if entry else Flags()) + self._request.flags
                flags = self._extension.without_headers(flags)
                reach = finder.reach([path, *flags.forced_headers], flags.folders, guess=not entry)
                named = name in listing.named or (entry is not None and name.endswith(".cu"))
                for_host = name.endswith(".c") or (entry is not None and entry.is_for_host)
                units.append(Unit(path, flags, reach, named, for_host, entry is not None))
        return units

    def _as_pytorch_builds(self, unit: Unit) -> Unit:
        is_kernel = unit.path.suffix in _GPU_SUFFIXES
        with_headers = unit.reach.needs_pytorch
        if not with_headers and not self._extension.is_built(unit.path):
            return unit
        for_host = unit.for_host or (not is_kernel and self._extension.is_built(unit.path))
        flags = self._extension.flags(
            unit.path, unit.flags, for_host=for_host, with_headers=with_headers
        )
        return replace(unit, flags=flags, for_host=for_host)

    def _translate(self, units: list[Unit]) -> TreeRun:
        request = self._request
        reached = {path for unit in units for path in unit.reach.files}
        headers = [_like(request.paths[0], path) for path in sorted(reached - set(self._names))]
        paths = [*request.paths, *headers]
        plan = plan_translation(paths, self._scratch, request.settings, self._exclude)
        destination = self._mirror(_absolute(plan.root))
        outputs = {
            name: destination / output.relative_to(plan.destination)
            for name, output in plan.outputs.items()
            if _absolute(name) in reached or is_source(name)
        }
        plan = replace(plan, destination=destination, outputs=outputs)
        plan.named.update(outputs)
        return run_plan(plan, FolderOutput(plan), jobs=request.jobs, map_lines=True)

    def _is_wanted(self, unit: Unit) -> bool:
        file = self._files[unit.path]
        return unit.named or unit.path.suffix in _GPU_SUFFIXES or file.changed

    def _is_hip_already(self, unit: Unit) -> bool:
        outputs = (self._files[path].output for path in unit.reach.files)
        return any(b"<hip/" in output.read_bytes() for output in outputs if output)

    def _translation_findings(self) -> list[Finding]:
        """Those that concern the units, since they often name the cause of a compile error."""
        reached = {self._files[path].path for unit in self.units for path in unit.reach.files}
        return [
            finding
            for finding in self._run.findings
            if finding.severity != "note" and finding.code != "name-clash"
            if finding.path in reached or finding.code in FAILURE_CODES
        ]

    def _compile(self, number: int, unit: Unit) -> tuple[int, str]:
        output = self._files[unit.path].output
        if output is None:
            return 1, ""
        kind = GPU if not unit.for_host else "c" if unit.path.suffix == ".c" else "c++"
        least = standards.needed(unit.reach.needs_rocprim)
        of_build = list(flags_in(unit.flags.plain))
        plain = compile_flags(of_build, kind, least) if of_build else []
        own = for_language(unit.flags.own, kind, least)
        flags = replace(unit.flags, plain=plain, own=own).words(self._translated_path)
        for folder in unit.reach.guessed_folders:
            flags += ("-idirafter", str(self._mirror(folder)))
        if unit.for_host:
            language = host_flags(self._request.hipcc, kind)
        else:
            flags, targets = with_targets(flags, self._request.settings.options)
            named = [flag for flag in own if flag.startswith("--offload-arch=")]
            language = ["-x", GPU, *(named or targets)]
        compiled = self._scratch / f"unit-{number}.o"
        arguments = [*language, *flags, "-c", str(output), "-o", str(compiled)]
        try:
            return run_hipcc(self._request.hipcc, arguments)
        finally:
            compiled.unlink(missing_ok=True)

    def _translated_path(self, path: Path) -> Path:
        if (file := self._files.get(path)) and file.output:
            return file.output
        if os.path.isdir(path):
            # An include may leave its folder again, as in "../common.h".
            self._mirror(path).mkdir(parents=True, exist_ok=True)
        return self._mirror(path)

    def _mirror(self, path: Path) -> Path:
        return self._scratch / path.relative_to(path.anchor)


def _absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(path))


def _like(given: Path, path: Path) -> Path:
    """Findings show paths the way in which the user gave them: absolute or relative."""
    return path if given.is_absolute() else Path(os.path.relpath(path))


def _flag_finding(path: str, message: str) -> Finding:
    return Finding(code="build-not-translated", severity="warning", path=path, message=message)
