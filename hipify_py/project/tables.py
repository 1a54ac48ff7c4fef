"""The mapping tables of a run."""

from collections.abc import Sequence
from pathlib import Path

from hipify_py import support
from hipify_py.mapping import Tables, read_tables


def load_tables(custom: Sequence[Path] = ()) -> Tables:
    """The shipped tables with the user's own on top, checked against the support headers."""
    return read_tables(custom, support.header_names())
