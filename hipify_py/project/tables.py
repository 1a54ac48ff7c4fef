"""The mapping tables of a run."""

from collections.abc import Sequence
from pathlib import Path

from hipify_py import support
from hipify_py.mapping import Tables, read_tables
from hipify_py.options import ROCM_RELEASES


def load_tables(custom: Sequence[Path] = (), rocm: str = ROCM_RELEASES[0]) -> Tables:
    """The shipped tables with the user's own on top, checked against the support headers."""
    return read_tables(custom, support.header_names(), rocm)
