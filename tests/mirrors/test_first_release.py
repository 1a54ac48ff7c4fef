"""fixtures/release_0_1 has a mirror, support headers and a baseline that release 0.1.0 wrote.
Never regenerate them: they stand for the files in users' projects."""

import json
import re
import shutil

import pytest

from hipify_py import support
from hipify_py.options import Options
from hipify_py.project.surroundings import NoFiles
from hipify_py.project.tables import load_tables
from hipify_py.source.text import Source
from hipify_py.translate.engine import translate_source
from hipify_py.translate.phases import PHASES, PLAIN
from hipify_py.translate.rewriting.edits import Edit, Rewrite
from tests.commandline import commit_all, hipify, read_tree
from tests.paths import ROOT

FROZEN = ROOT / "fixtures/release_0_1"
SOURCE, MIRROR = "src/field.cu", "hip/field.cpp"


@pytest.fixture
def old(project):
    shutil.copytree(FROZEN, project.root, dirs_exist_ok=True)
    return project


def test_the_source_is_valid_cuda(nvcc):
    assert ".target" in nvcc.ptx(FROZEN / SOURCE)


def test_the_mirror_compiles_with_its_own_support_headers(rocm):
    assert rocm.syntax_check(FROZEN / MIRROR, "--cuda-device-only").returncode == 0


def test_the_mirror_compiles_with_todays_support_headers(old, rocm):
    names = [path.name for path in (FROZEN / "hip/hipify_support").iterdir()]
    old.write({f"hip/hipify_support/{n}": data for n, data in support.headers_for(names).items()})
    assert rocm.syntax_check(old.root / MIRROR, "--cuda-device-only").returncode == 0


def test_todays_headers_have_every_name_of_the_release():
    """Each header, with those that it includes, must still have the names that it declared."""
    declared = json.loads((FROZEN / "support_names.json").read_text())
    assert declared.keys() <= support.header_names()
    for header, names in declared.items():
        text = b"\n".join(support.headers_for([header]).values()).decode()
        code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", text)
        assert set(names.split()) <= set(re.findall(r"\w+", code)), header


def test_the_baseline_hides_what_it_hid_and_nothing_is_new(old):
    assert old.check() == []
    assert sorted((f.symbol, f.code) for f in old.check(ignore=True)) == [
        ("clear_tail", "body-drift"),
        ("origin", "signature-mismatch"),
        ("tuned", "body-drift"),
    ]


@pytest.mark.parametrize(
    ("before", "after", "symbol"),
    [
        ("in + 2 * bytes", "in + 3 * bytes", "upload"),
        ("out += bytes / 2", "out -= bytes / 2", "upload"),
        ("cuMemcpyHtoD(in + 16", "cuMemcpyHtoD(out + 16", "upload"),
        ("copy.dstDevice = out + 64", "copy.dstDevice = out", "upload"),
        ("(arena->base + arena->used + 255) &", "arena->base + arena->used + 255 &", "carve"),
        ("(int)(share * 8), 1 << bits", "(int)(share * 8), 2 << bits", "upload"),
        ("whole += (int)in[1]", "whole += in[1]", "bin"),
        ("(unsigned char)(in[4]", "(signed char)(in[4]", "bin"),
        ("mask = (1u << bits) - 1", "mask = (1u >> bits) - 1", "bin"),
        ("{1.0f, 2.0f}", "{1.0f, 2.0f, 3.0f}", "bin"),
        ('"r"(1 << bits)', '"r"(3 << bits)', "bin"),
        ("__CUDA_ARCH__ >= 800", "__CUDA_ARCH__ >= 900", "bin"),
        ("__hmax(", "__hmin(", "clip"),
        ("auto at = threadIdx", "auto at = blockIdx", "clip"),
        ("double4 sum", "float4 sum", "Cell"),
        ("block + bytes - 64", "block + bytes - 32", "clear_tail"),
        ("in[0] * 2.0f", "in[0] * 3.0f", "tuned"),
    ],
)
def test_an_edit_of_the_source_is_found(old, before, after, symbol):
    assert [f.symbol for f in old.edit(SOURCE, before, after).check()] == [symbol]


def test_a_mirror_may_have_any_of_todays_repairs(old):
    commit_all(old.root)
    hipify("sync", SOURCE, "--function", "bin", "--function", "clip", cwd=old.root)
    assert old.read(MIRROR) != (FROZEN / MIRROR).read_text()
    assert old.check() == []


def stands_alone(edit):
    """Some repairs are two edits, one for each bracket."""
    text = "".join(part for part in edit.parts if isinstance(part, str))
    return all(text.count(opening) == text.count(closing) for opening, closing in ("()", "{}"))


@pytest.mark.parametrize("kept", [slice(0, None, 2), slice(1, None, 2), slice(0, None, 3)])
def test_a_mirror_may_have_some_repairs_of_a_statement(project, kept):
    text = (FROZEN / "src/field.cuh").read_text() + (FROZEN / SOURCE).read_text().partition("\n")[2]
    source = Source(text.replace("#pragma once", ""), "cuda/k.cu")
    full, plain = (
        [
            result
            for result in translate_source(
                source, load_tables(), Options(), NoFiles(), phases
            ).results
            if isinstance(result, Edit)
        ]
        for phases in (PHASES, PLAIN)
    )
    repairs = [edit for edit in full if edit not in plain and stands_alone(edit)]
    assert len(repairs) > 3
    edits = [edit for edit in full if edit not in repairs or edit in repairs[kept]]
    assert project.compare(source.text, Rewrite(source, edits).text()) == []


def test_sync_leaves_it_alone_while_the_source_stays(old):
    commit_all(old.root)
    before = read_tree(old.root)
    assert hipify("sync", cwd=old.root).returncode == 0
    after = read_tree(old.root)
    assert [n for n in before if before[n] != after[n] and "hipify_support" not in n] == []


def test_sync_carries_changes_into_it(old, rocm):
    commit_all(old.root)
    old.edit(SOURCE, "  pairs[0] =", "  out[9] = (int)in[9] + (1u << bits);\n  pairs[0] =")
    old.edit(SOURCE, "level = (unsigned char)(in[4] * 255.0f)", "level = (unsigned char)in[4]")
    old.edit(SOURCE, "  cuMemFree(arena->base);", "  cuMemFree(out);")
    done = hipify("sync", cwd=old.root)
    assert done.returncode == 0, done.out + done.err
    assert "in[0] * 4.0f" in old.read(MIRROR)
    assert old.check() == []
    assert rocm.syntax_check(old.root / MIRROR, "--cuda-device-only").returncode == 0


def test_sync_does_not_mix_integer_and_pointer_addresses(old):
    commit_all(old.root)
    old.edit(SOURCE, "in + 2 * bytes", "in + 3 * bytes")
    done = hipify("sync", cwd=old.root)
    assert (done.returncode, old.read(MIRROR)) == (1, (FROZEN / MIRROR).read_text())
    assert "hipify_deviceptr_t" in done.out + done.err
    old.edit(MIRROR, "in + 2 * bytes", "in + 3 * bytes")
    assert hipify("sync", cwd=old.root).returncode == 0
    assert old.check() == []


def test_an_include_ahead_of_an_include_guards_macro_is_no_drift(project):
    guarded = "#ifndef K\n{}#define K\nint k() {{ return 1; }}\n#endif\n"
    assert project.compare(guarded.format(""), guarded.format('#include "more.h"\n')) == []


def test_a_shape_that_is_converted_member_by_member_is_no_drift(project):
    code = "void f(dim3 a, dim3 b) {{ g({}); }}\n"
    assert project.compare(code.format("a"), code.format("dim3(a.x, a.y, a.z)")) == []
    assert project.compare(code.format("a"), code.format("dim3(a.x, b.y, a.z)")) != []
