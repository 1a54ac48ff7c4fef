"""The cuDNN fixtures are real CUDA, and their translations are real HIP."""

import pytest

from hipify_py import translate_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures"
OPERATORS = sorted(FIXTURES.glob("operators/*.cu"))


def one_unit(path, sources):
    path.write_text("".join(f'#include "{source}"\n' for source in sources))
    return path


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def translation(tmp_path_factory):
    output = tmp_path_factory.mktemp("operators")
    return output, translate_tree(FIXTURES / "operators", output, jobs=1)


def test_the_originals_compile_with_nvcc(nvcc, cuda_headers, tmp_path):
    unit = one_unit(tmp_path / "all.cu", [*OPERATORS, *sorted(FIXTURES.glob("cudnn/*.cu"))])
    nvcc.compile(unit, *(f"-I{folder}" for folder in cuda_headers))


def test_the_operators_translate_without_findings(translation):
    assert len(OPERATORS) == 5
    assert [f for f in translation[1].findings if f.severity != "note"] == []


def test_the_translations_compile_with_hipcc(rocm, translation, tmp_path):
    sources = sorted(translation[0].glob("*.cpp"))
    rocm.compile(one_unit(tmp_path / "all.cpp", sources), "-O0", "-Wall", "-Werror")


def test_translating_again_changes_nothing(translation, translated_scenarios, tmp_path):
    for first in (translation[0], translated_scenarios):
        translate_tree(first, tmp_path / first.name, jobs=1)
        once, twice = contents(first), contents(tmp_path / first.name)
        assert {name: twice[name] for name in once if name.suffix in (".h", ".cpp")} == {
            name: text for name, text in once.items() if name.suffix in (".h", ".cpp")
        }
