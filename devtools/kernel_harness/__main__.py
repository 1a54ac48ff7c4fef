"""Build the kernels for a GPU machine that cannot fetch the compiler itself."""

import argparse
from pathlib import Path

from devtools.kernel_harness.build import build
from devtools.toolchains.nvidia import DEFAULT_ARCH, find_hip_on_nvidia

parser = argparse.ArgumentParser(prog="python -m devtools.kernel_harness", description=__doc__)
parser.add_argument("folder", type=Path, help="where the libraries and programs go")
parser.add_argument("--arch", default=DEFAULT_ARCH, help="the GPU (default: %(default)s)")
options = parser.parse_args()
build(options.folder, find_hip_on_nvidia(), options.arch)
