"""Starting hipify-py and its peers on equal terms."""

import os
from pathlib import Path

from devtools.toolchains.rocm import find_rocm


def hipify_perl(scratch: Path) -> list[str]:
    """A copy runs without the toolchain's wrapper, whose start-up would flatter a ratio."""
    script = scratch / "hipify-perl"
    script.write_text(find_rocm().run("sh", "-c", 'cat "$(command -v hipify-perl)"').stdout)
    return ["perl", str(script), "-quiet-warnings"]


def as_installed(scratch: Path) -> dict[str, str]:
    """An environment in which, as in an installed package, bytecode is compiled only once."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment
