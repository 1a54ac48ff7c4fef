"""The merged tables. Rows stay plain data until they are asked for, which keeps start-up short."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from hipify_py.findings import Severity
from hipify_py.options import ROCM_RELEASES

Document = dict[str, Any]  # One validated YAML file.

_GENERAL_ADVICE = "Remove it, or keep it for NVIDIA under `#ifndef __HIP_PLATFORM_AMD__`."


class Remark(NamedTuple):
    severity: Severity
    code: str
    text: str


class Target(NamedTuple):
    """What a name, a call or a header becomes, what that needs, and what to say about it."""

    to: str | None = None
    include: str | None = None
    support: str | None = None
    remark: Remark | None = None

    @property
    def unsupported(self) -> bool:
        return self.remark is not None and self.remark.severity == "error"


class CallForm(NamedTuple):
    params: tuple[str, ...]
    when: Mapping[str, Sequence[str]]
    target: Target


class Row(NamedTuple):
    name: str
    library: str
    target: Target
    calls: tuple[CallForm, ...] = ()
    namespace: bool = False


class Condition(NamedTuple):
    """A macro that CUDA defines and HIP does not, as `#if` sees it."""

    amd: str  # A preprocessor test that holds on AMD wherever the macro would be defined.
    newest: int | None = None  # For a version number, the value that AMD stands in for.
    device_only: bool = False


class OwnCopy(NamedTuple):
    """A library of headers that a tree may carry. It is then translated as the tree's own code."""

    library: str
    known_by: str  # A header that every copy has.
    folders: Sequence[str] = ()
    versions: Mapping[str, int] = {}  # What CUDA's macros stand for in the whole tree,
    versions_inside: Mapping[str, int] = {}  # and besides in the copy itself.
    names: Mapping[str, Any] = {}  # Rows for their uses outside an `#if`.
    names_inside: Mapping[str, Any] = {}
    misspellings: Mapping[str, str] = {}  # In some of its releases, each with what was meant.


class Tables:
    """Later documents replace the rows of earlier ones. `rocm` is the oldest release wanted."""

    def __init__(self, documents: Sequence[Document], rocm: str = ROCM_RELEASES[0]) -> None:
        self._rocm = rocm
        self._later_releases = ROCM_RELEASES[ROCM_RELEASES.index(rocm) + 1 :]
        self._documents = documents
        self.names: dict[str, Any] = {}
        self.headers: dict[str, Any] = {}
        self.conditions: dict[str, Condition] = {}
        self.renumbered = frozenset(n for d in documents for n in d.get("renumbered", ()))
        # For each type that has a twin in ROCm, what it stands for there and in CUDA.
        self.merged = {n: pair for d in documents for n, pair in d.get("merged", {}).items()}
        self._advice: dict[str, str] = {}
        self._advice_before = {
            d["library"]: d["advice_before"] for d in documents if "advice_before" in d
        }
        self.own_copies = [
            OwnCopy(d["library"], **d["own_copy"]) for d in documents if "own_copy" in d
        ]
        self.base = self  # See `with_copy`.
        self._with_copies: dict[tuple[str, bool], Tables] = {}
        self._rows: dict[str, Row] = {}
        self._header_rows: dict[str, Row | None] = {}
        for document in documents:
            self.names.update(document.get("names", {}))
            self.headers.update(document.get("headers", {}))
            for name, entry in document.get("conditions", {}).items():
                self.conditions[name] = Condition(**entry)
            if "advice" in document:
                self._advice[document["library"]] = document["advice"]

    def with_copy(self, copy: OwnCopy, inside: bool) -> "Tables":
        """The tables for a tree that carries a library, and `inside` for that copy's files."""
        if (copy.library, inside) not in self._with_copies:
            others = [d for d in self._documents if d["library"] != copy.library]
            names = {**copy.names, **(copy.names_inside if inside else {})}
            tables = Tables([*others, {"library": "device", "names": names}], self._rocm)
            versions = {**copy.versions, **(copy.versions_inside if inside else {})}
            tables.conditions = {
                name: condition._replace(newest=versions.get(name, condition.newest))
                for name, condition in tables.conditions.items()
                if not (condition.device_only and condition.newest == 1)  # Hopper's and later.
            }
            tables.base = self
            self._with_copies[copy.library, inside] = tables
        return self._with_copies[copy.library, inside]

    @cached_property
    def qualified_roots(self) -> frozenset[str]:
        """The first words of qualified names, such as `cuda` in `cuda::std::array`."""
        return frozenset(name.partition("::")[0] for name in self.names if "::" in name)

    def row(self, name: str) -> Row | None:
        if name not in self._rows and name in self.names:
            self._rows[name] = self._build("names", name)
        return self._rows.get(name)

    def rows(self) -> Iterator[Row]:
        return (self._build("names", name) for name in self.names)

    def header(self, spelled: str) -> Row | None:
        """The row for an included header: an exact one, else the longest pattern that fits."""
        if spelled not in self._header_rows:
            self._header_rows[spelled] = self._match_header(spelled)
        return self._header_rows[spelled]

    def _match_header(self, spelled: str) -> Row | None:
        if spelled in self.headers:
            return self._build("headers", spelled)
        for pattern, prefix, suffix in self._header_patterns:
            if spelled.startswith(prefix) and spelled[len(prefix) :].endswith(suffix):
                row = self._build("headers", pattern)
                middle = spelled[len(prefix) : len(spelled) - len(suffix)]
                to = row.target.to and row.target.to.replace("*", middle)
                return row._replace(name=spelled, target=row.target._replace(to=to))
        return None

    @cached_property
    def _header_patterns(self) -> list[tuple[str, str, str]]:
        patterns = sorted((key for key in self.headers if "*" in key), key=len, reverse=True)
        return [(key, key.partition("*")[0], key.partition("*")[2]) for key in patterns]

    def _entry(self, section: str, name: str) -> tuple[str, Any]:
        """The library and the text of the last row that holds for the oldest release wanted."""
        library = ""
        for document in reversed(self._documents):
            if name not in document.get(section, ()):
                continue
            library, entry = document["library"], document[section][name]
            if not isinstance(entry, dict):
                return library, entry
            if entry.get("since") in self._later_releases:
                advice = self._only_in(entry["since"], entry.get("otherwise", _GENERAL_ADVICE))
                return library, {"unsupported": self._advice_before.get(library, advice)}
            if "before" not in entry:
                return library, entry
            if entry["before"] in self._later_releases:
                if "unsupported" in entry:
                    advice = self._only_in(entry["before"], entry["unsupported"])
                    return library, {**entry, "unsupported": advice}
                return library, entry
        return library, {}  # Its only rows are for older releases, so the name stays.

    def _only_in(self, release: str, otherwise: str) -> str:
        return (
            f"ROCm {self._rocm} has no counterpart, and {release} has. If you need no older "
            f"release, translate with `--rocm {release}`. Otherwise: {otherwise}"
        )

    def _build(self, section: str, name: str) -> Row:
        library, entry = self._entry(section, name)
        if entry is None:
            entry = {"unsupported": self._advice.get(library, _GENERAL_ADVICE)}
        if isinstance(entry, str):
            return Row(name, library, Target(entry))
        default_code = "unsupported-header" if section == "headers" else "unsupported-api"
        calls = tuple(
            CallForm(tuple(form["params"]), form.get("when", {}), _target(form, default_code))
            for form in entry.get("calls", ())
        )
        return Row(
            name, library, _target(entry, default_code), calls, entry.get("namespace", False)
        )


def _target(entry: Mapping[str, Any], unsupported_code: str) -> Target:
    remark = None
    if "unsupported" in entry:
        remark = Remark("error", entry.get("code", unsupported_code), entry["unsupported"])
    elif "warning" in entry:
        remark = Remark("warning", entry.get("code", "behaviour-differs"), entry["warning"])
    elif "note" in entry:
        remark = Remark("note", entry.get("code", "behaviour-differs"), entry["note"])
    return Target(entry.get("to"), entry.get("include"), entry.get("support"), remark)
