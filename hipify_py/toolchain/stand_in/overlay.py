"""The translations of a compile's files, kept in the cache and laid over the originals."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path

from hipify_py import support
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.mapping import Tables
from hipify_py.project.cache import cache_folder, digest, own_version
from hipify_py.project.files import failure, write_file
from hipify_py.project.settings import Settings
from hipify_py.project.tables import load_tables
from hipify_py.project.tree import internal_error
from hipify_py.toolchain.command_lines.host import Input
from hipify_py.toolchain.stand_in.numbering import numbered
from hipify_py.toolchain.stand_in.reach import File, Reach
from hipify_py.toolchain.stand_in.surroundings import SUPPORT_FOLDER, CompileFiles
from hipify_py.translate.engine import translate_source

HIDDEN_IN_CONTAINERS = "/usr/share/"  # CMake's tests are there, and hipcc may have another /usr.
_TRIP = "hipify-py found an error here: "
_NOT_KEPT = ("internal-error", "unreadable-file")


def translations_folder() -> Path:
    return cache_folder() / "translations"


def support_folder() -> Path:
    """The include folder that holds the support headers."""
    return translations_folder() / own_version()


@dataclass(frozen=True)
class Entry:
    findings: list[Finding]
    text: str | None  # The digest that names the translation. None where the original serves.
    support_headers: list[str]


def tables_of(settings: Settings) -> tuple[Tables, str]:
    """With a digest of all else in the settings that a translation depends on."""
    contents: list[bytes] = []
    for path in settings.mapping_files:
        with suppress(OSError):  # Loading it says what is wrong.
            contents.append(path.read_bytes())
    tables = _tables(settings.mapping_files, settings.options.rocm, digest(contents))
    return tables, digest(own_version(), settings.options, contents, settings.exclude)


@lru_cache(8)
def _tables(custom: tuple[Path, ...], rocm: str, _contents: str) -> Tables:
    return load_tables(custom, rocm)


class Overlay:
    def __init__(self, reach: Reach, source: Input, settings: Settings) -> None:
        self._reach = reach
        self._options = settings.options
        self._tables, settings_digest = tables_of(settings)
        self._files = CompileFiles(reach, source, settings)
        self._entries = {
            key: (file, self._entry(file, key))
            for file, state in _with_states(reach)
            if self._files.is_wanted(file.path)
            for key in [digest(settings_digest, self._files.known_as(file.path), state)]
        }
        write_support({name for _, e in self._entries.values() for name in e.support_headers})

    @property
    def is_empty(self) -> bool:
        return all(entry.text is None for _, entry in self._entries.values())

    def findings(self, severity: str, keys: str | None = None) -> list[Finding]:
        """`keys` is compiler output, which selects the files whose errors it tripped over."""
        return [
            replace(finding, path=os.path.normpath(file.spelled))
            for key, (file, entry) in self._entries.items()
            if keys is None or f"{_TRIP}{key}" in keys
            for finding in entry.findings
            if finding.severity == severity
        ]

    def as_clang_reads_it(self) -> bytes:
        """The compiler then goes by the user's names, in messages and in debug lines alike."""
        files = [
            {"type": "file", "name": name, "external-contents": str(_folder(key) / entry.text)}
            for key, (file, entry) in self._entries.items()
            if entry.text
            for name in sorted(file.names)
        ]
        overlay = {"version": 0, "use-external-names": False, "roots": files}
        return os.fsencode(json.dumps(overlay, ensure_ascii=False))

    def _entry(self, file: File, key: str) -> Entry:
        record = _folder(key) / "entry.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads(record.read_bytes())
            findings = [Finding(**each) for each in stored["entry"]["findings"]]
            entry = Entry(**{**stored["entry"], "findings": findings})
            is_whole = (
                not entry.text or digest((_folder(key) / entry.text).read_bytes()) == entry.text
            )
            if is_whole and all(self._files.answer(tuple(q)) == a for q, a in stored["asked"]):
                os.utime(record.parent)
                return entry
        entry = self._translate(file, key)
        if not self._files.has_changed and not any(f.code in _NOT_KEPT for f in entry.findings):
            stored = {"entry": asdict(entry), "asked": list(self._files.asked.items())}
            write_file(record, json.dumps(stored).encode())
        return entry

    def _translate(self, file: File, key: str) -> Entry:
        trip = f"#error {_TRIP}{key}"
        try:
            source = self._files.read(file.path)
            outcome = translate_source(source, self._tables, self._options, self._files)
        except Exception as error:  # It counts only if the file is really included.
            if isinstance(error, HipifyError):
                finding = failure(file.path, error)
            else:
                finding = internal_error(file.path, error)
            return Entry([finding], _store(key, f"{trip}\n".encode()), [])
        findings = [finding for finding in outcome.findings if finding.severity != "note"]
        errors = [finding.line for finding in findings if finding.severity == "error"]
        is_wide = source.encoding.codec.startswith(("utf_16", "utf_32"))
        is_usable = not is_wide and not file.path.startswith(HIDDEN_IN_CONTAINERS)
        if outcome.text == source.text and not errors and is_usable:
            return Entry(findings, None, [])
        text = numbered(outcome.text, outcome.rewrite.input_lines(), errors, trip)
        data = text.encode("utf-8" if is_wide else source.encoding.codec, "surrogateescape")
        return Entry(findings, _store(key, data), sorted(outcome.support_headers))


def _folder(key: str) -> Path:
    return translations_folder() / key


def _store(key: str, data: bytes) -> str:
    write_file(_folder(key) / digest(data), data)
    return digest(data)


def write_support(names: Iterable[str]) -> None:
    folder = support_folder() / SUPPORT_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder.parent)
    for name, data in support.headers_for(names).items():
        write_file(folder / name, data)


def _with_states(reach: Reach) -> Iterator[tuple[File, int]]:
    """Each file with a digest of itself and of all that it includes, at any remove."""
    files = list(reach.files.values())
    own = [int(digest(f.path, f.summary.digest, sorted(f.headers.items())), 16) for f in files]
    included = {file.path: 1 << index for index, file in enumerate(files)}
    before: dict[str, int] = {}
    while included != before:
        before = dict(included)
        for file in reversed(files):
            for header in file.headers.values():
                included[file.path] |= included[header]
    for file in files:
        bits = bin(included[file.path])[:1:-1]
        yield file, sum(value for value, bit in zip(own, bits, strict=False) if bit == "1")
