from pathlib import Path

import pytest

from hipify_py import translate_tree


@pytest.fixture(scope="session")
def originals():
    return Path(__file__).parents[2] / "fixtures/types"


@pytest.fixture(scope="session")
def translated(originals, tmp_path_factory):
    out = tmp_path_factory.mktemp("types") / "out"
    translate_tree(originals, out)
    return out
