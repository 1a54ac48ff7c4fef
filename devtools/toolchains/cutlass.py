"""CUTLASS's headers, utilities and examples, from NVIDIA's wheel."""

import sys
from pathlib import Path

from devtools.toolchains.cache import cache_folder, fetch_once, run_installer

VERSION = "4.2.0.0"


def find_cutlass() -> Path:
    """The folder that holds `include`, `tools` and `examples`."""

    def install(folder: Path) -> None:
        options = ("--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", "--target")
        pin = f"nvidia-cutlass=={VERSION}"
        run_installer(sys.executable, "-m", "pip", "install", *options, folder, pin)

    return fetch_once(cache_folder(f"cutlass-{VERSION}"), install) / "cutlass_library/source"
