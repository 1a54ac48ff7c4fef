import shutil

import pytest

from tests.commandline import commit_all
from tests.paths import ROOT

PUBLISHED = (
    "pyproject.toml",
    "hatch_build.py",
    "README.md",
    ".gitignore",
    ".pre-commit-hooks.yaml",
    "action.yml",
)


@pytest.fixture(scope="session")
def published_repository(tmp_path_factory):
    """A git repository of the package as it is in the work tree, committed or not."""
    folder = tmp_path_factory.mktemp("published")
    for name in ("hipify_py", "mappings"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PUBLISHED:
        shutil.copy(ROOT / name, folder)
    commit_all(folder)
    return folder
