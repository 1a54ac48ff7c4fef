"""python -m devtools.wavefront [--lanes 32] FILE... [compiler flags]"""

import argparse
import sys
from itertools import takewhile
from pathlib import Path

from devtools.toolchains.cache import ToolchainUnavailable
from devtools.toolchains.process import CommandFailed
from devtools.toolchains.rocm import find_rocm
from devtools.wavefront import Wavefront

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m devtools.wavefront")
    parser.add_argument("--lanes", type=int, choices=(32, 64), default=64)
    parser.add_argument("source", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="more files, then compiler flags")
    options = parser.parse_args()
    more = list(takewhile(lambda word: not word.startswith("-"), options.flags))
    sources, flags = [options.source, *map(Path, more)], options.flags[len(more) :]
    try:
        output = Wavefront(find_rocm()).run(sources, *flags, lanes=options.lanes)
    except (CommandFailed, ToolchainUnavailable) as error:
        sys.exit(str(error))
    print(output, end="")
