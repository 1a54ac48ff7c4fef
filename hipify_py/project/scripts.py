"""Telling and reading the files that are translated as build files."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from hipify_py.builds import is_build_file, is_gpu_python
from hipify_py.errors import HipifyError
from hipify_py.project.files import is_backup
from hipify_py.source.encoding import Encoding, decode
from hipify_py.source.text import MAX_BYTES


def read_scripts(paths: Iterable[str]) -> dict[str, tuple[str, Encoding]]:
    """Those among the paths that are build files, or Python that compiles GPU code."""
    texts = {}
    for path in paths:
        if (is_named_so := is_build_file(path) and not is_backup(path)) or path.endswith(".py"):
            # What cannot be read as text is copied, or reported, like any other file.
            with contextlib.suppress(HipifyError, OSError):
                if os.path.isfile(path) and os.path.getsize(path) <= MAX_BYTES:
                    data = Path(path).read_bytes()
                    if is_named_so or is_gpu_python(data):
                        texts[path] = decode(data, path)
    return texts
