import pytest

from hipify_py import translate_text


@pytest.fixture(scope="session")
def translated(tmp_path_factory):
    """Writes the translation of CUDA text, which must give no error and be stable."""

    def write(text):
        result = translate_text(text)
        assert [f"{f.line}: {f.message}" for f in result.findings if f.severity == "error"] == []
        assert translate_text(result.text).text == result.text
        folder = tmp_path_factory.mktemp("translated")
        for name, content in {"input.cpp": result.text, **result.support_files}.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content)
        return folder / "input.cpp"

    return write
