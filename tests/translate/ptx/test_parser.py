"""The PTX parser reads what it should, and answers anything else with a reason."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hipify_py import translate_text
from hipify_py.translate.ptx.bindings import Binding
from hipify_py.translate.ptx.lowering import lower
from hipify_py.translate.ptx.syntax import (
    Binary,
    Block,
    Declaration,
    Instruction,
    Integer,
    Label,
    Memory,
    Name,
    Placeholder,
    PtxError,
    Real,
    Unary,
    Vector,
    parse,
)
from hipify_py.translate.ptx.table import SECTIONS

OPERANDS = [Binding(constraint) for constraint in ("=r", "+l", "=f", "r", "l", "h", "d", "n")]
FORMS = [form for section in SECTIONS.values() for form in section]
PIECES = [
    *'{}[]();,:|!@-+~<>%"\\#.\n\0é²',
    *["%0", "%1", "%9", "%%", "%=", "//", "/*", "*/", "0x", "0f3F800000", "1e", "09", "1.5", "_"],
    *[".reg", ".pred", ".b32", ".v2", ".u32", ".pragma", "p", "t<2>", "t1", "%tid.x", "bra", "::"],
    *["mov.b32 ", "add.cc.u32 ", "ld.shared.v2.u32 ", "setp.lt.s32 ", "{ .reg .pred p; ", " "],
]
soup = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)
operand = st.sampled_from(
    [
        *(f"%{number}" for number in range(9)),
        *["p", "!p", "p|p", "%0|p", "_", "t0", "t00", "v", "v.y", "v.q", "u", "L", "%laneid", "-1"],
        *["1.5", "-0f3F800000", "0d0000000000000001", "99999999999999999999", "1 << 70", "~p"],
        *["[%4]", "[%3+%7-4]", "[8]", "[p]", "{%0, _}", "{t0, t1, t0, t1}", "{%2}", "-%3"],
    ]
)


@st.composite
def instructions(draw):
    """Spellings from the table, with operands of any kind."""
    form = draw(st.sampled_from(FORMS))
    words = [draw(st.sampled_from((*g.choices, *[""] * g.optional))) for g in form.groups]
    count = bool(form.results) + len(form.sources)
    operands = draw(st.lists(operand, min_size=count, max_size=count + 1))
    guard = draw(st.sampled_from(["", "", "@p ", "@!p ", "@%0 ", "L: "]))
    return f"{guard}{'.'.join(filter(None, words))} {', '.join(operands)};"


def test_every_kind_of_statement_and_operand():
    text = """{ .reg.b32 %%a, t<4>; // one
              L%=: @!p ld.shared::cta.v2.f32 {%0, _}, [%10 + -4];
              op d|p, %%tid.x, 0x1FU, /* ; */ 0f3F800000, 1.5e3; }"""
    address = Memory(Binary("+", Placeholder(10), Unary("-", Integer("4"))))
    pair = Binary("|", Name("d"), Name("p"))
    statements = (
        Declaration(("b32",), "%a", None),
        Declaration(("b32",), "t", 4),
        Label("L"),
        Instruction(
            "ld",
            ("shared::cta", "v2", "f32"),
            (Vector((Placeholder(0), Name("_"))), address),
            Unary("!", Name("p")),
        ),
        Instruction(
            "op",
            (),
            (pair, Name("%tid.x"), Integer("0x1F"), Real("0f3F800000"), Real("1.5e3")),
            None,
        ),
    )
    assert parse(text) == Block((Block(statements),))


@pytest.mark.parametrize(
    "text",
    [
        "{" * 100_000,
        "mov.b32 %0, " + "(" * 100_000,
        "mov.b32 %0, " + "-" * 100_000 + "1;",
        "mov.b32 %0, " + "1+" * 50_000 + "1;",
        "mov.b32 %0, " + "9" * 100_000 + ";",
        "mov" + ".b32" * 50_000,
        "mov.b32 %0 " + "/* " * 50_000,
    ],
    ids=range(7),
)
def test_huge_text_is_refused(text):
    (finding,) = translate_text(
        f'__device__ void f(int a) {{ asm("mov.b32 %0, 1; {text}" : "=r"(a)); }}'
    ).findings
    assert finding.code == "unsupported-ptx"
    assert len(finding.message) < 500


def test_macros_that_multiply_are_refused():
    macros = "".join(f"#define M{n + 1} M{n} M{n} M{n}\n" for n in range(25))
    source = f'#define M0 "membar.gl;"\n{macros}__device__ void f() {{ asm(M25); }}'
    assert [finding.code for finding in translate_text(source).findings] == ["unsupported-ptx"]


@settings(max_examples=600)
@given(soup | st.lists(instructions(), min_size=1, max_size=2).map(" ".join))
def test_any_text_is_lowered_or_refused(text):
    declarations = ".reg .pred p; .reg .b32 t<2>; .reg .v2 .f32 v; .reg .b128 u; "
    with suppress(PtxError):
        code = "".join(lower(declarations + text, OPERANDS).lines)
        assert all(code.count(left) == code.count(right) for left, right in ("()", "{}", "[]"))


@settings(max_examples=200)
@given(soup | instructions(), soup, st.sampled_from(["", "#define M(p) ", "if (a) "]))
def test_any_statement_translates_and_is_then_stable(text, tail, lead):
    operands = ' : "=r"(a), "+l"(q), "=f"(f) : "r"(a), "l"(q), "h"(h), "d"(d), "n"(4)'
    for rest in (operands, tail):
        source = f'__device__ void f() {{\n{lead}asm("{{ .reg .pred p; {text} }}"{rest});\n}}\n'
        once = translate_text(source.replace("\0", ""))
        assert "internal-error" not in [finding.code for finding in once.findings]
        if rest is operands and text.isprintable() and not set(text) & set('"\\'):
            assert translate_text(once.text).text == once.text
