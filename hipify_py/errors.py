"""The one exception that bad input raises."""

from collections.abc import Iterable


class HipifyError(Exception):
    """Input that cannot be processed. The message names the file and the cause."""


def other_version(path: object, found: object, known: int, remedy: str = "") -> HipifyError:
    """For a stored file in a format that this release does not read."""
    return HipifyError(
        f"{path}: has format version {found!r}, and this hipify-py reads version {known}. "
        f"Upgrade hipify-py{remedy}."
    )


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, to append to a message; or nothing."""
    import difflib

    near = difflib.get_close_matches(word, list(known), n=1, cutoff=0.4)
    return f" Did you mean '{near[0]}'?" if near else ""
