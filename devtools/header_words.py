"""Write `header_words.txt`: the names on which a project's macros would trip ROCm's headers."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from devtools.toolchains.rocm import Rocm, find_rocm
from hipify_py import support
from hipify_py.mapping.loading import read_tables
from hipify_py.support.free_names import TABLE, free_words
from hipify_py.support.shipped import FOLDER, words_behind_macros

_RUNTIME = "hip/hip_runtime.h"
_LONGEST = 10  # A longer name is seldom a macro, and a library has hundreds of them.
_MOST = 700  # The template libraries have thousands, so of theirs only the shortest are kept.
# A macro for one of these is meant for the headers too.
_TYPES = free_words("char( double( float( int( long( short( signed( unsigned(")
_MARKER = re.compile(r'^# \d+ "(.*)".*\n', re.MULTILINE)
_DEFINED = re.compile(r"^#define (\w+)", re.MULTILINE)


def _preprocessed(rocm: Rocm, text: str) -> str | None:
    """What follows the word START, with the definitions of macros left in."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "words.hip")
        source.write_text(text)
        flags = ("-x", "hip", "-std=c++17", "--offload-arch=gfx942", "--cuda-device-only")
        done = rocm.run(rocm.clang, *flags, "-E", "-dD", source, check=False)
    return None if done.returncode else done.stdout


def _their_words(rocm: Rocm, header: str) -> set[str]:
    ahead = "" if header.startswith("hip/hip_runtime") else f"#include <{_RUNTIME}>\n"
    text = _preprocessed(rocm, f"{ahead}START_HERE\n#include <{header}>\n") or ""
    macros = set(_DEFINED.findall(text))
    code = re.sub(r"(?m)^#.*", "", text.partition("START_HERE")[2])
    words = {w for w in free_words(code) if w[0] != "_" and w.rstrip("(") not in macros}
    for longest in (_LONGEST * (1 if ahead else 2), 6, 4, 2):
        words = {word for word in words if len(word.rstrip("(")) <= longest}
        if len(words) <= _MOST or not ahead:
            break
    return words - _TYPES


def _pasted_words(rocm: Rocm, path: Path) -> set[str]:
    if not re.search(r"##|_TYPE__", path.read_text()):
        return set()
    text = _preprocessed(rocm, f'#include "{path}"\n') or ""
    pieces = _MARKER.split(text)[1:]
    own = "".join(c for file, c in zip(pieces[::2], pieces[1::2], strict=True) if file == str(path))
    words = free_words(re.sub(r"(?m)^#.*", "", own)) - free_words(path.read_text())
    words -= words_behind_macros(path.read_text(), [path.name])
    return {word for word in words if word[-1] != "("} - set(_DEFINED.findall(text))


def _lines(rocm: Rocm) -> Iterator[str]:
    ours = sorted(FOLDER.glob("*.h"))
    theirs = {name for path in ours for name in re.findall(r"#include <(.+)>", path.read_text())}
    tables = read_tables((), support.header_names())
    theirs |= {row.target.to for row in map(tables.header, tables.headers) if row and row.target.to}
    # On AMD the headers of CUDA and CUTLASS are never read.
    theirs = {name for name in theirs if not name.startswith(("cu", "coop", "nvtx", "mma"))}
    found = {name: _their_words(rocm, name) for name in sorted(theirs) if "*" not in name}
    found |= {path.name: _pasted_words(rocm, path) for path in ours}
    yield "# Written by `python -m devtools.header_words`.\n"
    yield from (f"{name}: {' '.join(sorted(words))}\n" for name, words in found.items() if words)


if __name__ == "__main__":
    TABLE.write_text("".join(_lines(find_rocm())))
