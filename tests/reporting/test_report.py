"""`hipify-py report`, read back as a browser's parser would see it."""

import html
import os
import re
import shutil
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from hipify_py.cli import main
from hipify_py.options import Options
from hipify_py.project.alignment import side_by_side
from hipify_py.project.surroundings import NoFiles
from hipify_py.project.tables import load_tables
from hipify_py.reporting.page import summary
from hipify_py.reporting.page.causes import split_message
from hipify_py.source.text import Source
from hipify_py.translate.engine import translate_source
from tests.commandline import hipify, read_tree, write_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures"
PROJECT = FIXTURES / "report" / "project"


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.markup, self.tags = markup, []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]

    def text(self, section):
        inside = re.search(rf'<(\w+) id="{section}">(.*?)</\1>', self.markup, re.S)[2]
        spaced = re.sub(r"<[^>]*>", " ", re.sub(r"</?(?:b|code)>", "", inside))
        return " ".join(html.unescape(spaced).split())


@pytest.fixture
def report(tmp_path):
    def run(project, *flags):
        if isinstance(project, dict):
            project = write_tree(tmp_path / "tree", project)
        output = tmp_path / "report.html"
        arguments = ["report", str(project), "-o", str(output), "-j1", *flags]
        done = CliRunner().invoke(main, arguments, catch_exceptions=False)
        page = Page(output.read_text("utf-8"))
        page.status = done.exit_code
        return page

    return run


def test_a_project(report, tmp_path):
    project = shutil.copytree(PROJECT, tmp_path / "project")
    before = read_tree(tmp_path)
    page = report(project)
    assert page.status == 1
    assert read_tree(tmp_path) == {**before, "report.html": page.markup.encode()}
    assert "70% of 10 uses" in page.text("summary")
    assert "Automatic 7 in 2 files To review 1 in 1 file By hand 2 in" in page.text("summary")
    assert "nothing left to do: 1 of the 2" in page.text("summary")
    work = page.text("work")
    assert "unsupported-api 2 places in 1 file" in work
    assert "2 cudnnAttnDescriptor_t, cudnnCreateAttnDescriptor MIOpen has no attention" in work
    assert "cuda/attention.cu: 10 11" in work
    assert work.index("unsupported-api") < work.index("behaviour-differs")
    assert re.search(r"cuDNN 3 names .*? 1 3 0 2 33\.3%", page.text("libraries"))
    assert "Kernel launches 1 1 0 0 100%" in page.text("libraries")
    assert re.search(r"body-drift .* hip/scale\.cpp:5", page.text("drift"))
    line = "16 cudaRuntimeGetVersion(&version); \\d+ hipRuntimeGetVersion(&version); To review:"
    assert re.search(line.replace("(", r"\(").replace(")", r"\)"), page.text("files"))
    assert str(tmp_path) not in page.markup


def test_a_message_names_files_from_the_project_folder(report, tmp_path):
    kernel = "__global__ void k(%s n) {}\n"
    page = report({"cuda/k.cu": kernel % "int", "hip/k.cpp": kernel % "float"})
    assert "hip/k.cpp:1: " in page.text("drift")
    assert str(tmp_path) not in page.markup


def test_the_same_bytes_from_anywhere(report, tmp_path, monkeypatch):
    project = shutil.copytree(PROJECT, tmp_path / "one" / "project")
    elsewhere = shutil.copytree(PROJECT, tmp_path / "two" / "project")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    hipify("report", ".", "-o", "again.html", cwd=elsewhere)
    assert (elsewhere / "again.html").read_text("utf-8") == report(project).markup


def test_no_findings_and_no_cuda(report):
    page = report({"notes.txt": "cudaFree", "host.cpp": "int main() {}\n"})
    assert page.status == 0
    assert "No use of CUDA" in page.text("summary")
    page = report({"a.cu": "void f(void* p) { cudaFree(p); }\n"})
    assert page.status == 0
    assert "100% of 1 use" in page.text("summary")
    assert "No errors and no warnings" in page.text("work")
    assert "drift" not in page.values("id")
    assert "host.cpp" not in page.markup


def test_counts_only_what_the_amd_build_meets(report):
    source = """// cudaFree in a comment
    struct cudaExtent {};
    #if 0
    cudnnAttnDescriptor_t never;
    #endif
    __device__ void f(unsigned x) {
      asm("mov.u32 %0, %%laneid;" : "=r"(x));
      asm("wgmma.fence.sync.aligned;");
    }
    """
    libraries = report({"a.cu": source}).text("libraries")
    assert libraries.endswith("Automatic Inline PTX 1 2 0 1 50%")


def test_build_files_and_unreadable_files(report):
    files = {"CMakeLists.txt": "project(p LANGUAGES CUDA)\n", "binary.cu": b"\1\0\2"}
    page = report(files)
    assert page.status == 2
    assert "LANGUAGES HIP" in page.text("files")
    assert "holds binary data" in page.text("files")
    assert report(files, "--exclude", "binary.cu").status == 0


def test_text_stays_text_and_links_stay_inside(report):
    odd = "</script></td><img src=x onerror='f(\"1\")'> &lt; {{ 7*7 }} <!--"
    source = f"// {odd}\ncudaError_t e; // \x1b[1m \u202e\ncudnnAttnDescriptor_t d; // {odd}\n"
    files = {
        '<i id="x">\'&.cu': source,
        os.fsdecode(b"caf\xe9.cu"): b"\xef\xbb\xbfcudaError_t e; // \xff\n",
        "latin.cu": b"cudaError_t e; // d\xe9j\xe0 vu\n",
        "message.cu": '#include <cuda/<i>`<u>.h>\nvoid* p = dlopen("<i>`<u>`/libcuda.so", 0);\n',
    }
    page = report(files)
    text = page.text("files")
    assert text.count(odd) == 4
    for expected in ('<i id="x">\'&.cu', "caf\\xe9.cu", "\\xff", "déjà vu", "\\x1b[1m \\u202e"):
        assert expected in text
    assert "<i><u>/libcuda.so" in page.text("work")
    tags = [tag for tag, _ in page.tags]
    assert tags.count("script") == 1
    assert not {"img", "i", "u"} & set(tags)
    assert not page.values("src")
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) <= {"data:,", *(f"#{name}" for name in ids)}
    assert not re.search(r"https?:|url\(|@import", page.markup)


def test_a_large_project_keeps_its_findings_and_says_what_it_left_out(report, monkeypatch):
    monkeypatch.setattr(summary, "MOST_ROWS", 20)
    text = report({"a.h": "cudaError_t e;\n" * 50 + "cudnnAttnDescriptor_t d;\n"}).text("files")
    assert "49 lines not shown, 49 of them changed" in text
    assert re.search(r"51 cudnnAttnDescriptor_t d; \d+ cudnnAttnDescriptor_t d; By hand:", text)


@pytest.mark.parametrize("output", ["a.cu", "Makefile", "."])
def test_never_writes_over_an_input(tmp_path, monkeypatch, output):
    before = read_tree(write_tree(tmp_path, {"a.cu": "cudaError_t e;\n", "Makefile": "all:\n"}))
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(main, ["report", ".", "-o", output], catch_exceptions=False)
    assert (done.exit_code, read_tree(tmp_path)) == (2, before)
    assert "such as report.html" in done.stderr


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("cuda::pipeline cannot be translated. Copy.", ("cuda::pipeline", "Copy.")),
        ("<npp.h>: Port it.", ("<npp.h>", "Port it.")),
        ("PTX `ld.a b` cannot be translated. Use `x`.", ("ld.a b", "Use `x`.")),
        ("CUDA::nppc has no counterpart.", ("CUDA::nppc", "It has no counterpart.")),
        ("This has no end.", ("", "This has no end.")),
        ("f disagrees with a.h:3: it is static.", ("", "f disagrees with a.h:3: it is static.")),
    ],
)
def test_messages_that_differ_only_in_a_name_share_a_cause(message, expected):
    assert split_message(message) == expected


def rows_of(text):
    outcome = translate_source(Source(text, "a.cu"), load_tables([]), Options(), NoFiles())
    return outcome.text, side_by_side(text, outcome.text, outcome.rewrite.input_lines())


@pytest.mark.parametrize(
    "path", sorted((FIXTURES / "translate").glob("*.cu")), ids=lambda p: p.stem
)
def test_rows_hold_both_texts_whole_and_in_order(path):
    old = path.read_text()
    new, rows = rows_of(old)
    left = [(row.old_number, "".join(row.old)) for row in rows if row.old_number]
    right = [(row.new_number, "".join(row.new)) for row in rows if row.new_number]
    assert left == list(enumerate(old.splitlines(), 1))
    assert right == list(enumerate(new.splitlines(), 1))


def test_a_line_stands_beside_its_translation():
    _, rows = rows_of("cudaError_t e;\r\nint kept;")
    assert [(row.old_number, row.new_number, row.changed) for row in rows] == [
        (0, 1, True),
        (0, 2, True),
        (1, 3, True),
        (2, 4, False),
    ]
    assert (rows[2].old, rows[2].new) == (("", "cudaError_t", " e;"), ("", "hipError_t", " e;"))
