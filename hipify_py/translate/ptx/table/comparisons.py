"""Instructions that compare and select."""

from collections.abc import Iterator

from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table.integer import ANY, BIT, INTEGER

_ORDERS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_UNSIGNED_ORDERS = {"lo": "<", "ls": "<=", "hi": ">", "hs": ">="}
_INTEGER_TESTS = {name: f"X {sign} Y" for name, sign in (_ORDERS | _UNSIGNED_ORDERS).items()}
# A `u` makes a test true if either operand is a NaN.
_FLOAT_TESTS = {name: f"X {sign} Y" for name, sign in _ORDERS.items()} | {
    "ne": "__builtin_islessgreater(X, Y)",
    "equ": "!__builtin_islessgreater(X, Y)",
    "neu": "X != Y",
    "ltu": "!(X >= Y)",
    "leu": "!(X > Y)",
    "gtu": "!(X <= Y)",
    "geu": "!(X < Y)",
    "num": "!__builtin_isunordered(X, Y)",
    "nan": "__builtin_isunordered(X, Y)",
}
_CLASSES = {
    "finite": "__builtin_isfinite({A})",
    "infinite": "__builtin_isinf({A}) != 0",
    "number": "!__builtin_isnan({A})",
    "notanumber": "__builtin_isnan({A})",
    "normal": "__builtin_fpclassify(0, 0, 1, 0, 1, {A})",
    "subnormal": "__builtin_fpclassify(0, 0, 0, 1, 0, {A})",
}
_LOGIC = {"and": "&&", "or": "||", "xor": "!="}
_TRUE = {"u32": "~0u", "s32": "~0u", "f32": "1.0f"}
_FORMATS = "ptx_formats.h"


def _comparing(tests: dict[str, str], types: str, is_float: bool) -> Iterator[Form]:
    def fragments(letter: str) -> dict[str, str]:
        x, y = (f"ptx::number_in<{{{letter}}}>({{{source}}}{{flags}})" for source in "ab")
        x, y = (x, y) if is_float else ("{A}", "{B}")
        filled = {name: test.replace("X", x).replace("Y", y) for name, test in tests.items()}
        return filled | _LOGIC | _TRUE

    header, ftz = (_FORMATS, " ftz?") if is_float else ("", "")
    plain = f"test={'|'.join(tests)}{ftz}"
    joined = f"test={'|'.join(tests)} logic=and|or|xor{ftz}"
    with_c, inverse_with_c = "bool({test}) {logic} {C}", "bool(!({test})) {logic} {C}"
    of_t, of_u = fragments("T"), fragments("U")
    yield Form(f"setp {plain} {types}", "pred|pred = T T", "{test}", header, of_t, "!({test})")
    yield Form(
        f"setp {joined} {types}", "pred|pred = T T pred", with_c, header, of_t, inverse_with_c
    )
    results = "true=u32|s32|f32"
    yield Form(f"set {plain} {results} {types}", "T = U U", "{test} ? {true} : 0", header, of_u)
    chosen = f"({with_c}) ? {{true}} : 0"
    yield Form(f"set {joined} {results} {types}", "T = U U pred", chosen, header, of_u)


FORMS = (
    *_comparing(_INTEGER_TESTS, f"{BIT}|{INTEGER}", is_float=False),
    *_comparing(_FLOAT_TESTS, "f16|bf16|f32|f64", is_float=True),
    Form(f"testp is={'|'.join(_CLASSES)} f32|f64", "pred = T", "{is}", "", _CLASSES),
    Form(f"selp {ANY}", "T = T T pred", "{C} ? {A} : {B}"),
    Form(f"slct {ANY} s32", "T = T T U", "{C} >= 0 ? {A} : {B}"),
    Form(
        f"slct ftz? {ANY} f32",
        "T = T T U",
        "ptx::number_in<{U}>({c}{flags}) >= 0 ? {A} : {B}",
        _FORMATS,
    ),
)
