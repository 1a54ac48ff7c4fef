import pytest


@pytest.fixture(scope="session")
def rocm(rocm6):
    """The tables were generated from these headers."""
    return rocm6
