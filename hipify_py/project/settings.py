"""Settings from `hipify.toml` or `[tool.hipify-py]`."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hipify_py.errors import HipifyError, did_you_mean
from hipify_py.mapping import Tables
from hipify_py.options import Options
from hipify_py.project.tables import load_tables
from hipify_py.project.templates import Template, read_template

VERSION = 1
_TEXTS = (list, str)
# Each key's type; a pair is a list and the type of its items.
_KEYS: dict[str, type | tuple[type, type]] = {
    "version": int,
    "launch": str,
    "warp": str,
    "suffix": str,
    "arch": _TEXTS,
    "rocm": str,
    "exclude": _TEXTS,
    "mappings": _TEXTS,
    "support-dir": str,
    "pairs": (list, dict),
}
_KINDS = {int: "a number", str: "a string", dict: "a table", bool: "true or false"}
_OPTIONS = ("launch", "warp", "suffix", "arch", "rocm")


@dataclass(frozen=True)
class Settings:
    folder: Path  # Where the file is; paths in it are relative to this.
    values: dict[str, Any] = field(default_factory=dict)
    extra_mappings: tuple[Path, ...] = ()
    file: Path | None = None

    @property
    def is_from_file(self) -> bool:
        return self.file is not None

    @property
    def options(self) -> Options:
        given = {key: self.values[key] for key in _OPTIONS if key in self.values}
        if isinstance(given.get("arch"), list):  # A tuple may tell that it is the default.
            given["arch"] = tuple(given["arch"])
        return Options(**given)

    @property
    def exclude(self) -> list[str]:
        return list(self.values.get("exclude", ()))

    @property
    def support_dir(self) -> Path | None:
        name = self.values.get("support-dir")
        return None if name is None else Path(os.path.abspath(self.folder / name))

    @property
    def pairs(self) -> list[Template]:
        return [read_template(entry) for entry in self.values.get("pairs", ())]

    @property
    def mapping_files(self) -> tuple[Path, ...]:
        own = (self.folder / name for name in self.values.get("mappings", ()))
        return (*own, *self.extra_mappings)

    def tables(self) -> Tables:
        return load_tables(self.mapping_files, self.options.rocm)

    def overridden(self, flags: dict[str, Any], mappings: tuple[Path, ...] = ()) -> "Settings":
        """With the flags that were given on top. Mappings add to those of the file."""
        given = {key: value for key, value in flags.items() if value not in (None, ())}
        return replace(self, values={**self.values, **given}, extra_mappings=mappings)


def find_settings(start: Path) -> Settings:
    """The nearest settings at or above a path, looking no further than its repository."""
    start = Path(os.path.abspath(start))
    first = start if start.is_dir() else start.parent
    for folder in (first, *first.parents):
        for name in ("hipify.toml", "pyproject.toml"):
            path = folder / name
            if path.is_file() and (name == "hipify.toml" or b"hipify-py" in _read(path)):
                values = _load(path)
                if values is not None:
                    return _checked(path, values)
        if (folder / ".git").exists():
            break
    return Settings(first)


def read_settings(path: Path) -> Settings:
    return _checked(Path(os.path.abspath(path)), _load(path) or {})


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise HipifyError(f"{path}: cannot be read: {error.strerror}") from error


def _load(path: Path) -> Any:
    import tomllib

    from hipify_py.source.encoding import decode

    try:
        document = tomllib.loads(decode(_read(path), str(path))[0])
    except tomllib.TOMLDecodeError as error:
        raise HipifyError(f"{path}: is not valid TOML: {error}") from error
    tools = document.get("tool")
    section = tools.get("hipify-py") if isinstance(tools, dict) else None
    return section if path.name == "pyproject.toml" or section is not None else document


def _checked(path: Path, values: Any) -> Settings:
    if not isinstance(values, dict):
        raise HipifyError(f"{path}: tool.hipify-py must be a table")
    if values.get("version", VERSION) != VERSION:
        raise HipifyError(
            f"{path}: has format version {values['version']!r}, and this hipify-py reads version "
            f"{VERSION}. Upgrade hipify-py."
        )
    checked = {key: _checked_value(path, key, value) for key, value in values.items()}
    settings = Settings(path.parent, checked, file=path)
    try:
        _ = settings.options, settings.pairs
    except HipifyError as error:
        raise HipifyError(f"{path}: {error}") from error
    return settings


def _checked_value(path: Path, key: str, value: Any) -> Any:
    if key not in _KEYS:
        hint = did_you_mean(key, _KEYS) or f" The settings are {', '.join(_KEYS)}."
        raise HipifyError(f"{path}: unknown setting '{key}'.{hint}")
    kind = _KEYS[key]
    if isinstance(kind, tuple):
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, kind[1]) for item in items):
            raise HipifyError(f"{path}: {key} must be a list, each item {_KINDS[kind[1]]}")
        return items
    if key == "warp" and value == 32:
        return "32"
    if key == "rocm" and type(value) in (int, float):
        return str(value)
    if type(value) is not kind:
        raise HipifyError(f"{path}: {key} must be {_KINDS[kind]}")
    return value
