"""Known drift, recorded by function and content so that it survives moves and reformatting."""

import json
import os
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

from hipify_py.errors import HipifyError, other_version
from hipify_py.findings import FAILURE_CODES, Finding
from hipify_py.mirrors.results import Drift
from hipify_py.project.files import is_gone, shown, write_file

FILE_NAME = "hipify-baseline.json"
VERSION = 1
# With one of these, a set of files was not compared at all.
UNCHECKED = FAILURE_CODES | {"conflict-marker"}
_WHOLE_FILE = "(file)"

Entries = dict[str, dict[str, list[str]]]  # Function, then finding code, then fingerprints.


def can_record(finding: Finding) -> bool:
    return finding.severity != "note" and finding.code not in UNCHECKED


def _fingerprints(drift: Drift, known: Container[str] = ()) -> list[str]:
    """One for each part: today's, unless the part is `known` under a former one."""
    from hashlib import sha256

    marks = []
    for text, former in zip_longest(drift.evidence, drift.former_evidence, fillvalue=()):
        data = (str(each).encode("utf-8", "surrogatepass") for each in (text, *former))
        choices = [sha256(each).hexdigest()[:12] for each in data]
        marks.append(next((mark for mark in choices if mark in known), choices[0]))
    return marks


class Baseline:
    """Files are named by their paths from the baseline's own folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._files: dict[str, Entries] = _load(path) if os.path.lexists(path) else {}

    def _key(self, file: Path) -> str:
        return shown(os.path.relpath(file, self.path.parent))

    def sift(self, file: Path, drifts: Sequence[Drift]) -> tuple[list[Drift], int, int]:
        """The drift that is new, how much is known, and how many records are no longer needed."""
        entries = self._files.get(self._key(file), {})
        left = {
            (s, code): Counter(marks)
            for s, codes in entries.items()
            for code, marks in codes.items()
        }
        if not entries:
            return list(drifts), 0, 0
        new = []
        for drift in drifts:
            known = left.get((drift.finding.symbol or _WHOLE_FILE, drift.finding.code), Counter())
            marks = Counter(_fingerprints(drift, known))
            if can_record(drift.finding) and marks <= known:
                known -= marks
            else:
                new.append(_at_first_new_part(drift, known))
        present = {(d.finding.symbol or _WHOLE_FILE, d.finding.code) for d in drifts}
        return new, len(drifts) - len(new), len(left.keys() - present)

    def record(self, file: Path, drifts: Iterable[Drift]) -> None:
        entries: Entries = {}
        for drift in drifts:
            if can_record(drift.finding):
                codes = entries.setdefault(drift.finding.symbol or _WHOLE_FILE, {})
                codes.setdefault(drift.finding.code, []).extend(_fingerprints(drift))
        self._files[self._key(file)] = entries

    def forget_missing_files(self) -> None:
        self._files = {k: v for k, v in self._files.items() if not is_gone(self.path.parent / k)}

    def save(self) -> None:
        files = {
            file: {
                s: {c: " ".join(sorted(m)) for c, m in codes.items()}
                for s, codes in entries.items()
            }
            for file, entries in self._files.items()
            if entries
        }
        body = json.loads(json.dumps(files, sort_keys=True))
        text = json.dumps({"version": VERSION, "known": body}, indent=2) + "\n"
        write_file(self.path, text.encode("ascii"))


def _at_first_new_part(drift: Drift, known: Counter[str]) -> Drift:
    """In a function with known drift, show the line that is new and not the old ones."""
    left = Counter(known)
    for mark, part in zip(_fingerprints(drift, known), drift.parts if known else (), strict=False):
        left[mark] -= 1
        if left[mark] < 0:
            return drift._replace(finding=part)
    return drift


def nearest_baseline(file: Path, root: Path, default_folder: Path) -> Path:
    """The baseline at or above a file; if there is none, where a new one belongs."""
    for folder in file.parents:
        if os.path.lexists(folder / FILE_NAME):
            return folder / FILE_NAME
        if folder == root and (root / ".git").exists():
            break
    return default_folder / FILE_NAME


def _load(path: Path) -> dict[str, Entries]:
    remedy = "Restore it, or delete it and run `hipify-py check --update-baseline`."
    try:
        document = json.loads(path.read_bytes())
        if document["version"] != VERSION:
            raise other_version(shown(path), document["version"], VERSION)
        return {
            file: {
                s: {c: marks.split() for c, marks in codes.items()} for s, codes in entries.items()
            }
            for file, entries in document["known"].items()
        }
    except OSError as error:
        raise HipifyError(f"{shown(path)}: cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise HipifyError(f"{shown(path)}: is not valid JSON: {error}. {remedy}") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise HipifyError(f"{shown(path)}: is not a hipify-py baseline. {remedy}") from error
