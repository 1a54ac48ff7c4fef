"""Translating one file as hipify-perl's flags ask. Nothing is written here."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from hipify_py import support
from hipify_py.cli.perl.flags import Flags
from hipify_py.cli.perl.statistics import Statistics
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.mapping import Tables
from hipify_py.project.files import BACKUP_SUFFIX, failure, holds, shown
from hipify_py.project.settings import Settings
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.project.tree import internal_error
from hipify_py.semantics.context import Context
from hipify_py.source.directives import Include
from hipify_py.source.text import MAX_BYTES, Source
from hipify_py.translate.contract import Need
from hipify_py.translate.engine import Outcome, translate_source
from hipify_py.translate.rewriting.embedding import embed
from hipify_py.translate.usage import find_uses

_IDENTIFIER = re.compile(r"\w+")


@dataclass
class Translated:
    name: str  # As it was given.
    data: bytes = b""
    warnings: list[Finding] = field(default_factory=list)
    statistics: Statistics = field(default_factory=Statistics)
    support_headers: frozenset[str] = frozenset()  # Those that must be written.
    replaces_edits: bool = False  # In place: the file holds something that its .prehip does not.
    is_support_header: bool = False  # A script's `find` meets those of an earlier run.
    failure: Finding | None = None


def is_stream(name: str) -> bool:
    """Whether an output is something like /dev/stdout, which has no folder of its own."""
    is_special = os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name)
    return is_special or bool(re.match(r"/dev/(?:stdout|stderr|fd/)|/proc/", os.path.abspath(name)))


def output_file(flags: Flags, name: str) -> Path | None:
    """The file that a translation goes to; None for a stream."""
    if "inplace" in flags:
        return Path(name)
    return Path(flags.output) if flags.output and not is_stream(flags.output) else None


def whitelist(flags: Flags) -> list[re.Pattern[str]]:
    """hipify-perl reads each entry as a regular expression."""
    try:
        return [re.compile(entry) for entry in flags.items("whitelist")]
    except re.error as error:
        raise HipifyError(f"-whitelist: {error.pattern!r} is not a name or a pattern") from error


class _SameNames(ProjectFiles):
    def output_name(self, source: Source) -> str:
        return os.path.basename(source.path)


class _CudaOriginals(_SameNames):
    """Reads a header's .prehip, so that the result is the same in any order and on every run."""

    def header(self, includer: Source, include: Include) -> Source | None:
        header = super().header(includer, include)
        original = header and self._read(header.path + BACKUP_SUFFIX)
        if header and original:
            original.path = header.path
        return original or header


class Translator:
    def __init__(self, flags: Flags, settings: Settings, tables: Tables) -> None:
        self._flags = flags
        self._tables = tables
        self._whitelist = whitelist(flags)
        self._options = replace(
            settings.options,
            suffix=".cu",
            launch="ggl" if "hip-kernel-execution-syntax" in flags else "chevrons",
        )
        outputs = {shown(name): path for name in flags.files if (path := output_file(flags, name))}
        finder = _CudaOriginals if "inplace" in flags else _SameNames
        support_dir = settings.support_dir if outputs else None
        self._surroundings = finder(".cu", support_dir, (), outputs)

    def __call__(self, name: str) -> Translated:
        try:
            return self._translate(name)
        except HipifyError as error:
            return Translated(name, failure=failure(name, error))
        except Exception as error:  # A fault of ours must cost one file, not the run.
            return Translated(name, failure=internal_error(shown(name), error))

    def _translate(self, name: str) -> Translated:
        has_original = "inplace" in self._flags and os.path.exists(name + BACKUP_SUFFIX)
        original = _read(name + BACKUP_SUFFIX * has_original)
        source = Source.from_bytes(original, shown(name))
        if self._surroundings.is_support_header(source.path):
            return Translated(name, original, is_support_header=True)
        outcome = translate_source(source, self._tables, self._options, self._surroundings)
        result = Translated(name, warnings=self._warnings(source, outcome))
        if "print-stats" in self._flags:
            result.statistics = self._statistics(source, outcome, len(result.warnings))
        text = outcome.text
        if output_file(self._flags, name):
            result.support_headers = outcome.support_headers
        elif outcome.support_headers and "no-output" not in self._flags:
            text = embed(text, outcome.support_headers)
            result.warnings += _probes(source, outcome)
        result.data = source.encoding.encode(text)
        if has_original and os.path.isfile(name):
            is_known = holds(Path(name), result.data) or holds(Path(name), original)
            result.replaces_edits = not (is_known or self._is_other_syntax(source))
        return result

    def _is_other_syntax(self, source: Source) -> bool:
        is_ggl = self._options.launch == "ggl"
        options = replace(self._options, launch="chevrons" if is_ggl else "ggl")
        text = translate_source(source, self._tables, options, self._surroundings).text
        return holds(Path(source.path), source.encoding.encode(text))

    def _warnings(self, source: Source, outcome: Outcome) -> list[Finding]:
        def is_whitelisted(finding: Finding) -> bool:
            offset = source.line_starts[finding.line - 1] + finding.column - 1
            word = _IDENTIFIER.match(source.text, offset)
            return bool(word and any(entry.fullmatch(word[0]) for entry in self._whitelist))

        findings = () if "quiet-warnings" in self._flags else outcome.findings
        return [each for each in findings if each.severity != "note" and not is_whitelisted(each)]

    def _statistics(self, source: Source, outcome: Outcome, warnings: int) -> Statistics:
        uses = find_uses(Context(source, self._tables, self._options, self._surroundings), outcome)
        conversions = Counter((use.name, use.becomes) for use in uses if use.becomes)
        return Statistics(conversions, source.text.count("\n"), warnings)


def _read(name: str) -> bytes:
    """Unlike a file of a tree, one that is named may be a pipe, such as /dev/stdin."""
    try:
        with open(name, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HipifyError(f"{shown(name)}: cannot be read: {error.strerror}") from error


def _probes(source: Source, outcome: Outcome) -> list[Finding]:
    """`__has_include` finds only a header that is on disk."""
    needs = (result for result in outcome.results if isinstance(result, Need))
    return [
        Finding(
            code="support-headers-needed",
            severity="warning",
            path=source.path,
            line=source.position(need.offset)[0],
            message=f"The output looks for the support header {need.header} on disk. Run "
            f"`hipify-py support {support.DEFAULT_FOLDER}` beside the output, or use -o.",
        )
        for need in needs
        if need.support and not need.included
    ]
