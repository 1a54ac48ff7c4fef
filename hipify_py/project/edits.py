"""Carrying a change into a file that was edited by hand, whatever its kind."""

from collections.abc import Collection
from hashlib import sha256
from typing import Literal, NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project.discovery import is_source
from hipify_py.project.files import WriteError
from hipify_py.source.encoding import Encoding, decode


class Choices(NamedTuple):
    """What the user has said about conflicts."""

    conflicts: Literal["leave", "mark"] = "leave"
    resolved: bool = False


class Carried(NamedTuple):
    data: bytes
    findings: list[Finding]
    has_change: bool  # False if the file is left as it is over a conflict.
    pending: tuple[str, ...] = ()


def carry(
    base: bytes | None,
    edited: bytes,
    new: bytes,
    path: str,
    origin: str,
    choices: Choices,
    pending: Collection[str] = (),
) -> Carried:
    """Make the changes from `base` to `new` in `edited`. Without a base, or for binary data, the
    whole file is one conflict."""
    # Imported here, because most runs meet no edit.
    from hipify_py.merge import merge
    from hipify_py.merge.markers import leftover_markers

    try:
        if base is None:
            return _whole(edited, path, origin, choices, pending)
        own, encoding = decode(edited, path)
        old, fresh = (_read_like(own, encoding, data, path) for data in (base, new))
    except HipifyError:
        if base == new:
            return Carried(edited, [], True)
        return _whole(edited, path, origin, choices, pending)
    if own == old:
        return Carried(_encoded(fresh, encoding, path), [], True)
    if old == fresh:
        return Carried(
            edited, [] if leftover_markers(old, path) else leftover_markers(own, path), True
        )
    merged = merge(
        old,
        own,
        fresh,
        path,
        origin=origin,
        conflicts=choices.conflicts,
        pending=pending,
        resolved=choices.resolved,
        is_cpp=is_source(path) or is_source(origin),
    )
    data = _encoded(merged.text, encoding, path)
    return Carried(data, merged.findings, merged.base != old, merged.pending)


def _whole(
    edited: bytes, path: str, origin: str, choices: Choices, pending: Collection[str]
) -> Carried:
    shown_as = f"whole:{sha256(edited).hexdigest()[:16]}"
    if choices.resolved or (pending and shown_as not in pending):
        return Carried(edited, [], True)
    message = (
        f"{origin} changed, and so did this file, which is of a kind that cannot be merged. It is "
        "left as it is. Delete it to get the new one, or keep it with --resolved."
    )
    conflict = Finding(code="merge-conflict", severity="error", path=path, message=message)
    return Carried(edited, [conflict], False, (shown_as,))


def _read_like(own: str, encoding: Encoding, data: bytes, path: str) -> str:
    """With the edited file's line ends, which an editor or git may have changed."""
    text, found = decode(data, path)
    if not any(each.codec.startswith("utf") for each in (found, encoding)):
        # Telling one of the older encodings from another is a guess, and must be the same guess.
        text = data.decode(encoding.codec, "surrogateescape")
    returns = own.count("\r\n")
    if 0 < returns < own.count("\n") or "\n" not in own:
        return text
    return text.replace("\r\n", "\n").replace("\n", "\r\n" if returns else "\n")


def _encoded(text: str, encoding: Encoding, path: str) -> bytes:
    try:
        return encoding.encode(text)
    except UnicodeError as error:
        raise WriteError(
            f"{path}: is saved as {encoding.codec}, which cannot hold all the characters of the "
            "change. Save it as UTF-8"
        ) from error
