import pytest

from tests.mirrors.project import Project


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.fixture
def example(project):
    """A source, its header and a hand-written mirror, all in step."""
    return project.copy_example()
