"""Translate CUDA to HIP. The names below are the public API; every module is private."""

from typing import TYPE_CHECKING, Any

from hipify_py._version import __version__
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.options import Options

if TYPE_CHECKING:
    from hipify_py.api import Translation, TreeTranslation, translate_text, translate_tree

__all__ = [
    "Finding",
    "HipifyError",
    "Options",
    "Translation",
    "TreeTranslation",
    "__version__",
    "translate_text",
    "translate_tree",
]


def __getattr__(name: str) -> Any:
    # The engine loads on first use, so that `--help` and the build hook do not pay for it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hipify_py import api

    return getattr(api, name)
