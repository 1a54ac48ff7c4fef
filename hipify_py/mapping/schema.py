"""Reading one YAML table and checking it against the schema."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from hipify_py.errors import HipifyError, did_you_mean
from hipify_py.mapping.tables import Document
from hipify_py.options import ROCM_RELEASES

VERSION = 1
_TARGET: dict[str, type] = dict.fromkeys(
    ("to", "include", "support", "unsupported", "warning", "note", "code"), str
)
_DOCUMENT = {
    "version": int,
    "library": str,
    "advice": str,
    "advice_before": str,
    "headers": dict,
    "names": dict,
    "conditions": dict,
    "renumbered": list,
    "merged": dict,
    "own_copy": dict,
}
_OWN_COPY = {
    "known_by": str,
    "folders": list,
    "versions": dict,
    "versions_inside": dict,
    "names": dict,
    "names_inside": dict,
    "misspellings": dict,
}
_RELEASES: dict[str, type] = {"since": str, "before": str}
_HEADER_ROW = {**_TARGET, **_RELEASES, "otherwise": str}
_NAME_ROW = {**_HEADER_ROW, "calls": list, "namespace": bool}
_CALL_FORM = {**_TARGET, "params": list, "when": dict}
_CONDITION = {"amd": str, "newest": int, "device_only": bool}
_KINDS = {str: "text", int: "a number", bool: "true or false", list: "a list", dict: "a mapping"}
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*")


def read_table(path: Path, support_headers: frozenset[str]) -> Document:
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        document = yaml.load(path.read_bytes(), Loader=loader)
    except OSError as error:
        raise HipifyError(f"{path}: cannot be read: {error.strerror}") from error
    except yaml.YAMLError as error:
        problem = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise HipifyError(f"{path}: is not valid YAML: {problem}") from error
    _check_keys(document, _DOCUMENT, str(path))
    if document.get("version", VERSION) != VERSION:
        raise HipifyError(
            f"{path}: has format version {document['version']}, and this hipify-py reads "
            f"version {VERSION}. Upgrade hipify-py."
        )
    for name, entry in document.get("names", {}).items():
        if not isinstance(name, str) or not _IDENTIFIER.fullmatch(name):
            raise HipifyError(f"{path}: names: {name!r} is not a C++ name")
        _check_row(entry, _NAME_ROW, f"{path}: {name}", support_headers)
    for name, entry in document.get("headers", {}).items():
        if not isinstance(name, str) or name.count("*") > 1:
            raise HipifyError(f"{path}: headers: {name!r} is not a header name with at most one *")
        _check_row(entry, _HEADER_ROW, f"{path}: {name}", support_headers)
    for name, entry in document.get("conditions", {}).items():
        _check_keys(entry, _CONDITION, f"{path}: {name}", required="amd")
    if "own_copy" in document:
        _check_keys(document["own_copy"], _OWN_COPY, f"{path}: own_copy", required="known_by")
    if not all(isinstance(name, str) for name in document.get("renumbered", ())):
        raise HipifyError(f"{path}: renumbered must be a list of type names")
    for name, pair in document.get("merged", {}).items():
        if not isinstance(pair, list) or list(map(type, pair)) != [str, str]:
            raise HipifyError(f"{path}: merged: {name} needs its meanings in ROCm and in CUDA")
    return {"library": path.stem, **document}


def _check_keys(entry: Any, known: Mapping[str, type], where: str, required: str = "") -> None:
    if not isinstance(entry, dict):
        raise HipifyError(f"{where}: expected a mapping with keys among {', '.join(known)}")
    for key, value in entry.items():
        if key not in known:
            raise HipifyError(f"{where}: unknown key {key!r}.{did_you_mean(str(key), known)}")
        if type(value) is not known[key]:
            raise HipifyError(f"{where}: {key} must be {_KINDS[known[key]]}")
    if required and required not in entry:
        raise HipifyError(f"{where}: {required} is missing")


def _check_row(entry: Any, known: Mapping[str, type], where: str, support: frozenset[str]) -> None:
    if entry is None or isinstance(entry, str):
        return
    _check_keys(entry, known, where)
    if "support" in entry and entry["support"] not in support:
        name = entry["support"]
        raise HipifyError(f"{where}: no support header {name!r}.{did_you_mean(name, support)}")
    for key in _RELEASES:
        if key in entry and entry[key] not in ROCM_RELEASES:
            raise HipifyError(f"{where}: {key} must be one of {', '.join(ROCM_RELEASES)}")
    for form in entry.get("calls", ()):
        _check_keys(form, _CALL_FORM, f"{where}: calls", required="params")
        _check_row(form, _CALL_FORM, f"{where}: calls", support)
        _check_form(form, where)


def _check_form(form: Mapping[str, Any], where: str) -> None:
    params = form["params"]
    if not all(isinstance(name, str) for name in params) or len(set(params)) < len(params):
        raise HipifyError(f"{where}: params must be distinct names; quote y, n, on and the like")
    if "to" not in form and "unsupported" not in form:
        raise HipifyError(f"{where}: a call form needs `to` or `unsupported`")
    for name in (*re.findall(r"\$(\w+)", form.get("to", "")), *form.get("when", ())):
        if name not in params:
            raise HipifyError(
                f"{where}: {name!r} is not in params.{did_you_mean(str(name), params)}"
            )
    for name, values in form.get("when", {}).items():
        if not isinstance(values, list) or not all(type(v) in (str, int, float) for v in values):
            raise HipifyError(f"{where}: when: {name} must be a list of spellings")
