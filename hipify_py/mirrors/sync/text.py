"""The text that a mirror would have with no hand edits."""

import os
import posixpath
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import replace as replace_fields
from pathlib import Path
from typing import NamedTuple

from hipify_py import support
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.options import Options
from hipify_py.project.files import shown
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.semantics.context import Context
from hipify_py.source.directives import Include
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report
from hipify_py.translate.engine import locate, translate_source
from hipify_py.translate.phases import PHASES, PLAIN
from hipify_py.translate.rewriting.edits import Edit, Rewrite, replace

_STYLE_FILES = (".clang-format", "_clang-format")


class Fresh(NamedTuple):
    text: str
    findings: list[Finding]
    support_headers: frozenset[str]


class MirrorText:
    """Translates versions of one source for the place where its mirror is."""

    def __init__(self, workspace: Workspace, source: str, mirror: str) -> None:
        self._workspace = workspace
        self._mirror = Path(workspace.shown(mirror))
        self.support_dir = workspace.settings.support_dir or (
            self._mirror.parent / support.DEFAULT_FOLDER
        )
        known = (workspace.shown(name) for name in workspace.files)
        outputs = {workspace.shown(source): self._mirror}
        self._files = ProjectFiles(
            ".cu", self.support_dir, known, outputs, lambda header: bool(self._mirror_of(header))
        )
        self.options = workspace.options

    def follow_launch_style(self, mirror: Source) -> None:
        """New launches are written as the mirror's own are, unless the settings say how."""
        if "launch" not in self._workspace.settings.values:
            uses_chevrons = "<<<" in mirror.code and "hipLaunchKernelGGL" not in mirror.words
            self.options = replace_fields(
                self.options, launch="chevrons" if uses_chevrons else "ggl"
            )

    def of(self, source: Source, plain: bool = False) -> Fresh:
        tables, phases = self._workspace.tables, PLAIN if plain else PHASES
        outcome = translate_source(source, tables, self.options, self._files, phases)
        text = Source(outcome.text, source.path)
        moved = Rewrite(text, self._moved_includes(text)).text()
        findings = locate(source, outcome.reports)  # All, since a caller may pick some functions.
        return Fresh(self._formatted(moved), findings, outcome.support_headers)

    def untranslated_headers(self, source: Source) -> list[Finding]:
        reports = []
        for include, header in self._project_includes(source):
            if not self._mirror_of(header) and self._needs_translating(header):
                message = (
                    f"{include.header} holds CUDA code and has no mirror, so the HIP build will "
                    "stop there. Make it serve both platforms, or give it a mirror."
                )
                reports.append(Report(include.span.start, "warning", "cuda-only-header", message))
        return locate(source, reports)

    def _needs_translating(self, header: Source) -> bool:
        tables, kept = self._workspace.tables, header.platform_branches.kept
        names = {name for name in header.words if name.startswith("cu") and name in tables.names}
        places = [word.start for word in header.find(names)]
        places += (
            i.span.start
            for i in header.includes
            if i.header.startswith("cu") and tables.header(i.header)
        )
        return any(at not in kept and at not in header.conditional for at in places)

    def _project_includes(self, source: Source) -> Iterator[tuple[Include, Source]]:
        context = Context(source, self._workspace.tables, Options(), self._files)
        for include in source.includes:
            if context.is_open(include.span.start) and (
                header := context.project_header(source, include)
            ):
                yield include, header

    def _mirror_of(self, header: Source) -> str | None:
        pairing, name = self._workspace.pairing, self._workspace.name_of(header.path)
        if not pairing.is_source(name):
            return None
        return self._workspace.shown(pairing.mirror_of(name) or self._workspace.new_mirror(name))

    def _moved_includes(self, text: Source) -> Iterator[Edit]:
        """An include that was relative to the source is made relative to the mirror, and one of
        a file that has a mirror goes to that mirror."""
        folder = posixpath.dirname(text.path)
        for include, header in self._project_includes(text):
            twin = self._mirror_of(header)
            is_relative = shown(posixpath.join(folder, include.header)) == header.path
            if twin or (is_relative and include.quoted):
                path = shown(os.path.relpath(twin or header.path, self._mirror.parent))
                if path != shown(include.header):
                    yield replace(include.span, f'"{path}"')

    def _formatted(self, text: str) -> str:
        folders = self._mirror.absolute().parents
        inside = (each for each in folders if each.is_relative_to(self._workspace.root))
        styles = (folder / name for folder in inside for name in _STYLE_FILES)
        style = next(filter(Path.is_file, styles), None)
        program = shutil.which("clang-format")
        if not style or not program:
            return text
        # The name decides the language and where the style is looked for; neither need exist.
        name = self._mirror.absolute().with_suffix(".cpp")
        done = subprocess.run(
            [program, "--style=file", f"--assume-filename={name}"],
            input=text.encode("utf-8", "surrogateescape"),
            capture_output=True,
        )
        if done.returncode:
            problem = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise HipifyError(f"clang-format cannot use {shown(style)}: {problem}")
        return done.stdout.decode("utf-8", "surrogateescape")
