"""Finding the shipped tables and loading them quickly.

Parsing the YAML takes about a hundred times as long as reading it back from JSON. So the wheel
carries `index.json`, which is to the tables what bytecode is to a module: it is used only while
it matches them, and written again when it does not.
"""

import contextlib
import json
import os
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from hipify_py.mapping.tables import Document, Tables
from hipify_py.options import ROCM_RELEASES

INDEX = "index.json"


def shipped_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "mappings" if (package / "mappings").is_dir() else package.parent / "mappings"


def read_tables(
    custom: Sequence[Path], support_headers: frozenset[str], rocm: str = ROCM_RELEASES[0]
) -> Tables:
    """The shipped tables, with the user's own on top."""
    return Tables([*_shipped_documents(support_headers), *_parse(custom, support_headers)], rocm)


@cache
def _shipped_documents(support_headers: frozenset[str]) -> list[Document]:
    return indexed_documents(shipped_folder(), support_headers)


def indexed_documents(folder: Path, support_headers: frozenset[str]) -> list[Document]:
    paths = [*sorted(folder.glob("generated/*.yaml")), *sorted(folder.glob("*.yaml"))]
    stamp = [[path.name, zlib.crc32(path.read_bytes())] for path in paths]
    with contextlib.suppress(OSError, ValueError, KeyError):
        index = json.loads((folder / INDEX).read_bytes())
        if index["stamp"] == stamp:
            return list(index["documents"])
    documents = _parse(paths, support_headers)
    with contextlib.suppress(OSError):  # A read-only installation is slower, and still right.
        draft = folder / f"{INDEX}.{os.getpid()}"
        draft.write_text(json.dumps({"stamp": stamp, "documents": documents}), encoding="ascii")
        draft.replace(folder / INDEX)
    return documents


def _parse(paths: Sequence[Path], support_headers: frozenset[str]) -> list[Document]:
    if not paths:
        return []
    from hipify_py.mapping.schema import read_table

    return [read_table(path, support_headers) for path in paths]
