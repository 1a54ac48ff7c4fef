import pytest

from hipify_py import translate_tree
from tests.paths import ROOT


@pytest.fixture(scope="session")
def originals():
    return ROOT / "fixtures/types"


@pytest.fixture(scope="session")
def translated(originals, tmp_path_factory):
    out = tmp_path_factory.mktemp("types") / "out"
    translate_tree(originals, out)
    return out
