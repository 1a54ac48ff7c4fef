"""The manual's examples work, its generated pages are current, and its links lead somewhere."""

import re

import pytest

from devtools import code_docs
from hipify_py import translate_text
from tests.commandline import hipify, write_tree
from tests.paths import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_page_of_codes_is_current():
    assert code_docs.PAGE.read_text() == code_docs.current_page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)\s]*\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_readmes_before_gives_its_after():
    before, after = blocks("README.md", "cpp")
    assert translate_text(before).text == after


def test_the_example_settings_and_mappings_work(tmp_path):
    code = "#if MYLIB_CUDA_VERSION > 300\nvoid f() { myCudaCopy(a, b, SYNC); }\n#endif\n"
    files = {
        "hipify.toml": blocks("docs/settings.md", "toml")[0],
        "tools/hipify.yaml": "".join(blocks("docs/settings.md", "yaml")),
        "x.cu": code,
    }
    text = hipify("translate", "x.cu", cwd=write_tree(tmp_path, files)).out
    assert "> 300 || defined(MYLIB_HIP_VERSION)\nvoid f() { myHipCopy(b, a); }" in text
