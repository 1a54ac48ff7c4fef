"""actionlint, which checks the GitHub workflows that the project ships."""

import shutil
from pathlib import Path

from devtools.toolchains.cache import conda_environment


def find_actionlint() -> Path:
    installed = shutil.which("actionlint")
    return Path(installed or conda_environment("actionlint", "actionlint") / "bin/actionlint")
