"""The generator's decisions, on small headers."""

import io
import zipfile
from collections import Counter

import pytest
import yaml

from devtools.tablegen.coverage import coverage_page
from devtools.tablegen.declarations import read_declarations
from devtools.tablegen.rows import RowMaker
from devtools.tablegen.writer import table_text
from devtools.toolchains.wheel_headers import extract_headers
from tests.paths import ROOT


@pytest.fixture
def rows_for(tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text)
        source = f'#include "{tmp_path / name}"'
        return read_declarations(source, ["-nostdinc"], lambda _: name)

    def make(cuda, rocm):
        tables = RowMaker(read("cufft.h", cuda), read("hipfft.h", rocm)).tables()
        assert yaml.safe_load(table_text("cufft", tables["cufft"]))["names"] == tables["cufft"]
        return tables["cufft"]

    return make


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("(int n, float *x)", "(long count, const float *x)"),
        ("(float *x)", "(void *x, int flags = 0)"),
        ("(cufftPlan plan)", "(hipfftPlan plan)"),
    ],
)
def test_agreeing_parameters_give_a_rename(rows_for, ours, theirs):
    cuda = f"typedef int cufftPlan; int cufftRun{ours};"
    rocm = f"typedef void *hipfftPlan; int hipfftRun{theirs};"
    assert rows_for(cuda, rocm)["cufftRun"] == "hipfftRun"


@pytest.mark.parametrize(
    ("ours", "theirs", "call"),
    [
        ("(const float *x)", "(float *x)", "hipfftRun((float*)$x)"),
        ("(unsigned *n)", "(int *n)", "hipfftRun((int*)$n)"),
        ("(int n, int flags = 4)", "(int n, int flags)", "hipfftRun($n, 4)"),
        ("(const int *edgeData, int n)", "(int n)", "hipfftRun($n)"),
    ],
)
def test_exact_differences_give_a_call_form(rows_for, ours, theirs, call):
    row = rows_for(f"int cufftRun{ours};", f"int hipfftRun{theirs};")["cufftRun"]
    assert row["calls"][0]["to"] == call
    assert "to" not in row


@pytest.mark.parametrize(
    ("ours", "theirs", "reason"),
    [
        ("(int n)", "(int n, int m)", "it takes (n, m)"),
        ("(int rows, int columns)", "(int columns, int rows)", "rows in another position"),
        ("(void *hDst, void *hSrc)", "(void *src, void *dst)", "hDst in another position"),
        ("(int *size)", "(long *size)", "long* size for int* size"),
        ("(struct Module *f)", "(const void *f)", "const void* f for Module* f"),
        ("(double x)", "(float x)", "float x for double x"),
    ],
)
def test_other_differences_are_reported(rows_for, ours, theirs, reason):
    row = rows_for(f"int cufftRun{ours};", f"int hipfftRun{theirs};")["cufftRun"]
    assert reason in row["unsupported"]


def test_a_narrower_integer_gives_a_warning(rows_for):
    row = rows_for("int cufftRun(long n);", "int hipfftRun(int n);")["cufftRun"]
    assert "takes n as int" in row["warning"]


def test_tags_aliases_and_missing_names(rows_for):
    cuda = """
        #define CUFFT_H_ 1
        typedef struct cufftContext *cufftHandle;
        enum cufftKind { CUFFT_OLD = 1, CUFFT_FAST_PATH = 1, CUFFT_SLOW = 2 };
        struct cufftBox { int width; };
        int cufftRun_v2(int);
        #define cufftRun cufftRun_v2
        int helper(int);
    """
    rocm = """
        typedef struct ihipPlan *hipfftHandle;
        enum hipfftKind_t { hipfftFastPath };
        int hipfftRun(int);
    """
    assert rows_for(cuda, rocm) == {
        "CUFFT_FAST_PATH": "hipfftFastPath",
        "CUFFT_OLD": "hipfftFastPath",
        "CUFFT_SLOW": None,
        "cufftBox": None,
        "cufftContext": "ihipPlan",
        "cufftHandle": "hipfftHandle",
        "cufftKind": "hipfftKind_t",
        "cufftRun": "hipfftRun",
        "cufftRun_v2": "hipfftRun",
    }


def test_only_headers_come_out_of_a_wheel(tmp_path):
    with zipfile.ZipFile(io.BytesIO(), "w") as wheel:
        for name in ("include/crt/a.h", "include/__init__.py", "include/../../b.h", "lib/c.so"):
            wheel.writestr(f"nvidia/cu13/{name}", "text")
        assert extract_headers(wheel, tmp_path / "out") == 1
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / "out/crt/a.h"]


def test_no_two_curated_files_define_the_same_thing():
    documents = [yaml.load(p.read_bytes(), yaml.CSafeLoader) for p in ROOT.glob("mappings/*.yaml")]
    keys = Counter(
        (s, key) for d in documents for s in ("names", "headers") for key in d.get(s, ())
    )
    assert keys["headers", "cuda_runtime.h"] == 1
    assert not [key for key, count in keys.items() if count > 1]


def test_the_coverage_page_is_current(rocm7):
    page = (ROOT / "docs/coverage.md").read_text()
    assert page == coverage_page(rocm7), "run `python -m devtools.tablegen coverage`"
