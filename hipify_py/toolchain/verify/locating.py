"""From a compile error in the translation to a finding in the CUDA source."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from hipify_py.findings import Finding
from hipify_py.project.files import read_source
from hipify_py.project.tree import FileResult
from hipify_py.toolchain.verify.diagnostics import CompileError, Place, read_errors

_HINTS = {
    "file not found": "If it is the project's own, pass its folder: `-- -I FOLDER`.",
    "undefined (hidden|protected) symbol": "If another unit defines it, pass `-- -rdc=true`.",
}
_LINES_OF_OUTPUT = 10


class Locator:
    def __init__(self, files: Iterable[FileResult], scratch: Path) -> None:
        self._files = {str(file.output): file for file in files if file.output}
        self._scratch = str(scratch)
        self._read = cache(read_source)

    def findings(self, unit: str, status: int, output: str) -> list[Finding]:
        """For a compiler run that failed."""
        if errors := read_errors(output):
            return [self._finding(unit, error) for error in errors]
        tail = output.splitlines()[-_LINES_OF_OUTPUT:]
        message = "\n".join([f"The compiler exited with status {status}.", *tail])
        return [self._finding(unit, CompileError(message))]

    def _finding(self, unit: str, error: CompileError) -> Finding:
        own = next((p for p in error.places if os.path.normpath(p.path) in self._files), None)
        message = error.message
        if error.places and own != error.places[0]:
            message += f" (in {os.path.basename(error.places[0].path)}:{error.places[0].line})"
        hints = (hint for pattern, hint in _HINTS.items() if re.search(pattern, message))
        message = ". ".join([message.replace(self._scratch, ""), *hints])
        path, offset = self._origin(own) if own else (unit, self._named_function(unit, message))
        source = self._read(path)
        line, column = source.position(offset)
        function = source.outline.function_at(offset)
        return Finding(
            code="compile-error",
            severity="error",
            path=path,
            line=line,
            column=column,
            message=message,
            symbol=function.name if function else None,
        )

    def _origin(self, place: Place) -> tuple[str, int]:
        output = os.path.normpath(place.path)
        file = self._files[output]
        source, lines = self._read(file.path), file.input_lines or [1]
        index = min(max(place.line, 1), len(lines)) - 1
        start = source.line_starts[lines[index] - 1]
        before = source.text[start:].partition("\n")[0]
        translation = self._read(output)
        after = translation.text[translation.line_starts[index] :].partition("\n")[0]
        return file.path, start + _column_in(before, after, place.column)

    def _named_function(self, unit: str, message: str) -> int:
        """The back end names a kernel, mangled or not, and gives no line."""
        named = " ".join(re.findall(r"(?: in '| function '?|symbol: )([^']*)", message))
        mangled = [rest[: int(length)] for length, rest in re.findall(r"(\d+)(?=(\w+))", named)]
        uses = self._read(unit).find({*mangled, *re.findall(r"(\w+)(?:[(<]|$)", named)})
        return uses[0].start if uses else 0


def _column_in(before: str, after: str, byte_column: int) -> int:
    """The index in the original line of what stands at that column of the translated line."""
    index = len(after.encode(errors="replace")[: byte_column - 1].decode(errors="ignore"))
    if before[: index + 1] == after[: index + 1]:
        return min(index, len(before))
    if before.endswith(after[index:]):
        return len(before) - len(after[index:])
    word = re.match(r"\w+", after[index:])
    same = word and re.search(rf"\b{word[0]}\b", before)
    return same.start() if same else len(before) - len(before.lstrip())
