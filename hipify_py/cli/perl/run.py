"""One run over the files of a hipify-perl command line."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from hipify_py import support
from hipify_py.cli.perl.flags import Flags
from hipify_py.cli.perl.job import Translated, Translator, is_stream, output_file, whitelist
from hipify_py.cli.perl.statistics import Statistics
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project.files import (
    BACKUP_SUFFIX,
    WriteError,
    back_up,
    failure,
    holds,
    shown,
    write_file,
)
from hipify_py.project.output import replace_safely
from hipify_py.project.parallel import map_in_parallel
from hipify_py.project.settings import Settings, find_settings
from hipify_py.reporting import printable

Say = Callable[[str], None]
Write = Callable[[bytes], None]


def run(flags: Flags, standard_output: Write, say: Say) -> int:
    """Gives the exit status, which as in hipify-perl only tells whether the files were done."""
    whitelist(flags)  # Reject a bad pattern before any work is done.
    names = list(_not_excluded(flags, say))
    _check_output(flags, names, say)
    total, failed = Statistics(), False
    if names:
        settings = find_settings(Path(names[0]))
        writer = _Writer(flags, settings, standard_output, say)
        translator = partial(Translator, flags, settings, settings.tables())
        jobs = None if all(map(os.path.isfile, names)) else 1  # Workers lack this process's pipes.
        for result in map_in_parallel(translator, names, jobs):
            say("".join(map(_warning, result.warnings)))
            if problem := result.failure or writer.put(result):
                say(printable(f"error: {problem.path}: {problem.message}") + "\n")
                failed = True
            if result.statistics.conversions or result.statistics.warnings:
                say(result.statistics.text(result.name))
            total.add(result.statistics)
    if "print-stats" in flags and len(flags.files) > 1:
        say(total.text("GLOBAL") + "\n")
    return 2 if failed else 0


def _not_excluded(flags: Flags, say: Say) -> Iterator[str]:
    folders = {os.path.realpath(name) for name in flags.items("exclude-dirs")}
    files = {os.path.abspath(name) for name in flags.items("exclude-files")}
    for name in flags.files:
        folder = os.path.dirname(os.path.realpath(name))
        reasons = {
            f"Skipping the file: {name} in the excluded directory: {folder} ": folder in folders,
            f"Skipping the excluded file: {name} ": os.path.abspath(name) in files,
        }
        say("".join(f"{printable(line)}\n" for line, applies in reasons.items() if applies))
        if not any(reasons.values()):
            yield name


def _check_output(flags: Flags, names: list[str], say: Say) -> None:
    if "o" in flags and "inplace" in flags:
        say("warning: -o has no effect beside -inplace.\n")
    if not flags.output or "no-output" in flags or is_stream(flags.output):
        return
    if len(names) > 1:
        raise HipifyError(
            f"-o names one file, and each of the {len(names)} inputs would overwrite it. Run the "
            "command once for each, or use -inplace."
        )
    if names and os.path.realpath(names[0]) == os.path.realpath(flags.output):
        raise HipifyError(f"-o names the input itself, {flags.output}. Use -inplace for that.")


def _warning(finding: Finding) -> str:
    message = " ".join(finding.message.splitlines())
    return printable(f"  {finding.path}:{finding.line}: warning: {message} [{finding.code}]") + "\n"


class _Writer:
    def __init__(self, flags: Flags, settings: Settings, standard_output: Write, say: Say) -> None:
        self._flags = flags
        self._support_dir = settings.support_dir
        self._standard_output = standard_output
        self._say = say

    def put(self, result: Translated) -> Finding | None:
        """Write a translation, or tell why that failed."""
        if "no-output" in self._flags:
            return None
        target = output_file(self._flags, result.name)
        if not target and not self._flags.output:
            self._standard_output(result.data)
            return None
        name = target or Path(self._flags.output or "")
        try:
            if target:
                self._write(result, target)
            else:
                with open(name, "ab") as stream:
                    stream.write(result.data)
        except HipifyError as error:
            return failure(name, error)
        except OSError as error:
            return failure(name, WriteError(f"{shown(name)}: cannot be written: {error.strerror}"))
        return None

    def _write(self, result: Translated, target: Path) -> None:
        if result.is_support_header and "inplace" in self._flags:
            return
        self._write_support_headers(result, target)
        if "inplace" in self._flags:
            self._keep_what_is_there(result, target)
        write_file(Path(os.path.realpath(target)) if target.is_symlink() else target, result.data)

    def _keep_what_is_there(self, result: Translated, target: Path) -> None:
        original = result.name + BACKUP_SUFFIX
        if not os.path.exists(original):
            if not target.is_file():
                raise WriteError(f"{shown(target)}: is not a regular file")
            back_up(target)
        elif result.replaces_edits and not holds(target, result.data):
            message = (
                f"warning: {result.name} was not the translation of {original}, and now is. What "
                f"it held is in {shown(back_up(target))}. Make lasting edits in {original}, or "
                "remove that to translate the file as it stands."
            )
            self._say(printable(message) + "\n")

    def _write_support_headers(self, result: Translated, target: Path) -> None:
        folder = self._support_dir or target.parent / support.DEFAULT_FOLDER
        headers = support.headers_for(result.support_headers)
        missing = {name: data for name, data in headers.items() if not holds(folder / name, data)}
        for name, data in missing.items():
            replace_safely(folder / name, data)
        if missing and "quiet-warnings" not in self._flags:
            message = (
                f"info: {shown(target)} needs the headers in {shown(folder)}. Keep them with it."
            )
            self._say(printable(message) + "\n")
