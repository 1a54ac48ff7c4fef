"""Reading a plan's build files, and telling them about its other files."""

import os
from dataclasses import replace
from functools import cached_property

from hipify_py.builds import BuildContext, translate_build_file
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project.discovery import is_source
from hipify_py.project.files import may_hold, read_source, shown
from hipify_py.project.plan import Plan
from hipify_py.project.scripts import read_scripts
from hipify_py.project.surroundings import NoFiles
from hipify_py.translate.contract import Translator
from hipify_py.translate.engine import translator


class BuildFiles:
    """Reads them all at once, since each looks at the others, which a run in place rewrites."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._prefix = shown(plan.root / "_")[:-1]
        self._texts = read_scripts(plan.outputs)

    def __contains__(self, path: str) -> bool:
        return path in self._texts

    def translate(self, path: str) -> tuple[bytes | None, list[Finding]]:
        """The new contents, or None if there is nothing to change."""
        original, encoding = self._texts[path]
        text, findings = translate_build_file(original, self._relative(path), self._context)
        data = encoding.encode(text) if text != original else None
        return data, [replace(finding, path=path) for finding in findings]

    @cached_property
    def _context(self) -> BuildContext:
        plan = self._plan
        units = {
            self._relative(path): shown(os.path.relpath(output, plan.destination))
            for path, output in plan.outputs.items()
            if path.endswith(".cu")
        }
        scripts = {self._relative(path): text for path, (text, _) in self._texts.items()}
        files = [self._relative(path) for path in plan.outputs]
        options, destination = plan.settings.options, os.path.abspath(plan.destination)
        translator = self._translator()
        return BuildContext(
            options, files, units, scripts, translator, destination, self._includers
        )

    def _includers(self, starts: tuple[str, ...]) -> list[str]:
        sources = [path for path in self._plan.outputs if is_source(path)]
        found = [
            path
            for path in sources
            if may_hold(path, *starts)
            and any(header.startswith(starts) for header in _headers_of(path))
        ]
        return found if all(p.endswith(".cu") for p in found) else _with_includers(found, sources)

    def _translator(self) -> Translator | None:
        settings = self._plan.settings
        has_python = any(path.endswith(".py") for path in self._texts)
        return translator(settings.tables(), settings.options, NoFiles()) if has_python else None

    def _relative(self, path: str) -> str:
        return path.removeprefix(self._prefix)


def _with_includers(files: list[str], sources: list[str]) -> list[str]:
    """By name alone, since only the build knows the search path."""
    includers: dict[str, list[str]] = {}
    for path in sources:
        for header in _headers_of(path):
            includers.setdefault(os.path.basename(header), []).append(path)
    reached = list(files)
    for path in reached:
        reached += includers.pop(os.path.basename(path), ())
    return reached


def _headers_of(path: str) -> list[str]:
    try:
        return [each.header for each in read_source(path).includes]
    except HipifyError:  # Reported when the file is translated.
        return []
