"""Reading a plan's build files, and telling them about its other files."""

import os
from dataclasses import replace
from functools import cached_property

from hipify_py.builds import BuildContext, translate_build_file
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.mapping.standards import NEEDS_ROCPRIM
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
            options, files, units, scripts, translator, destination, self._on_rocprim
        )

    def _on_rocprim(self) -> list[str]:
        sources = (p for p in self._plan.outputs if is_source(p) and may_hold(p, *NEEDS_ROCPRIM))
        return [path for path in sources if _includes_rocprim(path)]

    def _translator(self) -> Translator | None:
        settings = self._plan.settings
        has_python = any(path.endswith(".py") for path in self._texts)
        return translator(settings.tables(), settings.options, NoFiles()) if has_python else None

    def _relative(self, path: str) -> str:
        return path.removeprefix(self._prefix)


def _includes_rocprim(path: str) -> bool:
    try:
        return any(each.header.startswith(NEEDS_ROCPRIM) for each in read_source(path).includes)
    except HipifyError:  # Reported when the file is translated.
        return False
