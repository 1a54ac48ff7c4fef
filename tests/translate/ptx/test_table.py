"""The instruction table agrees with the recordings and the docs."""

import re

import pytest

from devtools.ptx_docs import PAGE, current_page
from devtools.recording import matrix_program
from devtools.recording.programs import ROOT
from hipify_py.translate.ptx.dialect import instruction_names
from hipify_py.translate.ptx.strings import literal_text, tokenise
from hipify_py.translate.ptx.table import SECTIONS, matches
from hipify_py.translate.ptx.table.threads import SPECIAL_REGISTERS

# docs/ptx.md says why these have no recorded values.
UNRECORDED = re.compile(r"trap|brkpt|(?:shfl|vote) (?!sync)")


@pytest.fixture(scope="module")
def recorded():
    """For each pattern of the table, the choices that some recorded program makes."""
    paths = (*ROOT.glob("ptx/*.cu"), *ROOT.glob("async/*.cu"))
    programs = "".join(path.read_text() for path in paths)
    statements = re.findall(r"\basm\b.*?\);", programs, re.DOTALL)
    names = {
        name for text in statements for name in instruction_names(literal_text(tokenise(text)))
    }
    seen = {}
    for opcode, *modifiers in (name.split(".") for name in names):
        for match in matches(opcode, tuple(modifiers)):
            seen.setdefault(match.form.pattern, set()).update(enumerate(match.chosen))
    return seen


@pytest.mark.parametrize("section", SECTIONS)
def test_every_opcode_modifier_and_type_of_every_form_is_recorded(section, recorded):
    missing = [
        f"{choice} of {form.pattern}"
        for form in SECTIONS[section]
        if not UNRECORDED.match(form.pattern)
        for index, group in enumerate(form.groups)
        for choice in group.choices
        if (index, choice) not in recorded.get(form.pattern, ())
    ]
    assert not missing


def test_every_special_register_is_recorded():
    program = (ROOT / "ptx" / "statements.cu").read_text()
    names = {name[1:].partition(".")[0] for name in SPECIAL_REGISTERS}
    assert not [name for name in names if not re.search(rf"[%(]{name}[;)]", program)]


def test_every_packed_or_hinted_intrinsic_is_recorded():
    mappings = ROOT.parents[1] / "mappings"
    rows = "".join((mappings / f"device_{name}.yaml").read_text() for name in ("simd", "memory"))
    names = set(re.findall(r"^  (__\w+): \{", rows, re.MULTILINE))
    programs = (ROOT / "simd/intrinsics.cu").read_text() + (ROOT / "ptx/statements.cu").read_text()
    programs += "".join(path.read_text() for path in ROOT.glob("async/*.cu"))
    assert len(names) > 100
    assert names <= set(re.findall(r"\w+", programs))


def test_the_matrix_program_has_every_spelling():
    assert matrix_program.PROGRAM.read_text() == matrix_program.current_program()


def test_the_docs_list_the_table():
    page = PAGE.read_text()
    assert "`lop3 .b32`" in page
    assert page == current_page(), "run `python -m devtools.ptx_docs`"
