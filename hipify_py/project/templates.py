"""The `pairs` setting: path templates, of which an explicit pair is the simplest."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hipify_py.errors import HipifyError, did_you_mean

_KEYS = ("source", "mirror", "header")
_FIELD = re.compile(r"\{(\w*)\}")
_PATTERNS = {
    "{dir}/": ("(?:(?P<dir>.+)/)?", "(?:(?P=dir)/)?"),
    "{name}": ("(?P<name>[^/]+)", "(?P=name)"),
}


class Template(NamedTuple):
    source: str
    mirror: str | None = None
    header: str | None = None

    def under(self, folder: str) -> "Template":
        source, mirror, header = (p and posixpath.normpath(posixpath.join(folder, p)) for p in self)
        return Template(source or "", mirror, header)


def read_template(entry: Mapping[str, Any]) -> Template:
    for key, value in entry.items():
        if key not in _KEYS:
            raise HipifyError(f"pairs: unknown key '{key}'.{did_you_mean(key, _KEYS)}")
        if not isinstance(value, str) or not value:
            raise HipifyError(f"pairs: {key} must be a path")
    if "source" not in entry or len(entry) < 2:
        raise HipifyError("pairs: each entry needs a source, and a mirror or a header")
    for path in entry.values():
        fields = _FIELD.findall(path)
        if _FIELD.search(path.replace("{dir}/", "").replace("{name}", "")):
            raise HipifyError(f"pairs: {path}: the placeholders are {{dir}}/ and {{name}}")
        if unknown := [field for field in fields if f"{{{field}}}" not in entry["source"]]:
            raise HipifyError(f"pairs: {path}: {{{unknown[0]}}} is not in the source's path")
    return Template(**entry)


def fields_of(template: str, path: str) -> dict[str, str] | None:
    """What the placeholders stand for, if the path fits the template."""
    pattern = re.escape(template)
    for placeholder, (first_use, later_use) in _PATTERNS.items():
        escaped = re.escape(placeholder)
        pattern = pattern.replace(escaped, first_use, 1).replace(escaped, later_use)
    match = re.fullmatch(pattern, path)
    return match.groupdict("") if match else None


def filled(template: str, fields: Mapping[str, str]) -> str:
    if not fields.get("dir"):
        template = template.replace("{dir}/", "")
    return _FIELD.sub(lambda match: fields[match[1]], template)
