"""Instructions on floating-point numbers, and conversions."""

from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table.integer import INTEGER

_FLOAT, _CONVERT = "ptx_float.h", "ptx_convert.h"
_ROUND = "rn|rz|rm|rp"
_TO_WHOLE = "rni|rzi|rmi|rpi"
HALVES = "f16|f16x2|bf16|bf16x2"
_SCALARS = "f16|bf16|f32|f64"
_INTEGERS = f"u8|s8|{INTEGER}"
_NAMES = {
    "abs": "absolute",
    "neg": "negative",
    "min": "minimum",
    "max": "maximum",
    "sin": "sine",
    "cos": "cosine",
    "tanh": "hyperbolic_tangent",
    "sqrt": "square_root",
    "rsqrt": "inverse_root",
    "div": "divide",
    "fma": "fused",
    "mad": "fused",
}


def _call(pattern: str, count: int, tolerance: tuple[float, float] | None = None) -> Form:
    """A form that calls the function for its opcode. Single precision is that one's default."""
    which = "" if pattern.endswith(" f32") else "<{T}>"
    sources = ", ".join(("{a}", "{b}", "{c}")[:count])
    code = f"ptx::{{op}}{which}({sources}{{flags}})"
    return Form(f"op={pattern}", "T =" + " T" * count, code, _FLOAT, _NAMES, tolerance=tolerance)


_RECIPROCAL = "ptx::divide<{T}>(1, {a}{flags})"
ARITHMETIC = (
    _call(f"add|sub|mul {_ROUND}? ftz? sat? f32", 2),
    _call(f"add|sub|mul rn? ftz? sat? f64|{HALVES}", 2),
    _call(f"fma|mad {_ROUND} ftz? sat? f32", 3),
    _call(f"fma|mad rn ftz? sat|relu? f64|{HALVES}", 3),
    _call(f"div {_ROUND} ftz? f32", 2),
    _call("div rn f64", 2),
    _call(f"sqrt {_ROUND} ftz? f32", 1),
    _call("sqrt rn f64", 1),
    Form(f"rcp {_ROUND} ftz? f32", "T = T", _RECIPROCAL, _FLOAT),
    Form("rcp rn f64", "T = T", _RECIPROCAL, _FLOAT),
    _call(f"abs|neg ftz? f32|f64|{HALVES}", 1),
    _call(f"min|max ftz? NaN? f32|f64|{HALVES}", 2),
    Form("copysign f32|f64", "T = T T", "__builtin_elementwise_copysign({B}, {A})"),
)

# fmt: off
_LAST_BITS = (5e-7, 3e-45)
APPROXIMATE = (
    _call("ex2|sqrt|rsqrt approx ftz? f32", 1, _LAST_BITS),
    _call("lg2 approx ftz? f32", 1, (5e-7, 5e-7)),
    _call("sin|cos approx ftz? f32", 1, (0, 2e-6)),
    _call("tanh approx f32", 1, (5e-4, 0)),
    _call("ex2|tanh approx f16|f16x2", 1, (2e-3, 1e-7)),
    _call("ex2|tanh approx ftz? bf16|bf16x2", 1, (8e-3, 0)),
    _call("rsqrt approx f64", 1, (1e-15, 0)),
    _call("rsqrt approx ftz f64", 1, (2e-6, 0)),
    Form("rcp approx ftz? f32", "T = T", _RECIPROCAL, _FLOAT, tolerance=_LAST_BITS),
    Form("rcp approx ftz f64", "T = T", _RECIPROCAL, _FLOAT, tolerance=(2e-6, 0)),
    _call("div full ftz? f32", 2, _LAST_BITS),
    Form("div approx ftz? f32", "T = T T", "ptx::divide_approx({a}, {b}{flags})", _FLOAT,
         tolerance=_LAST_BITS),
)

_ONE = "ptx::convert<{T}, {U}>({a}{flags})"
_PAIR = "ptx::convert_pair<{t}, {u}>({a}{flags})"
_TWO = "ptx::convert_two<{t}>({a}, {b}{flags})"
CONVERSIONS = (
    Form(f"cvt {_INTEGERS} {_INTEGERS}", "T = U", "{T}({A})"),
    Form(f"cvt sat {_INTEGERS} {_INTEGERS}", "T = U", "ptx::saturate<{T}>({A})", "ptx_integer.h"),
    Form(f"cvt {_TO_WHOLE} ftz? sat? {_INTEGERS} {_SCALARS}", "T = U",
         "ptx::to_integer<{T}, {U}>({a}{flags})", _CONVERT),
    Form(f"cvt {_ROUND} ftz? sat? {_SCALARS} {_INTEGERS}", "T = U",
         "ptx::from_integer<{T}, {U}>({a}{flags})", _CONVERT),
    Form(f"cvt {_TO_WHOLE} ftz? sat? {_SCALARS} {_SCALARS}", "T = U",
         "ptx::whole<{T}, {U}>({a}{flags})", _CONVERT),
    Form(f"cvt {_ROUND}? ftz? sat? {_SCALARS} {_SCALARS}", "T = U", _ONE, _CONVERT),
    Form("cvt rn|rz relu? satfinite? f16|bf16 f32", "T = U", _ONE, _CONVERT),
    Form("cvt rna|rn|rz relu? satfinite? tf32 f32", "T = U", _ONE, _CONVERT),
    Form("cvt rn|rz relu? satfinite? f16x2|bf16x2|e4m3x2|e5m2x2 f32", "T = U U", _TWO, _CONVERT),
    Form("cvt rn relu? satfinite e4m3x2|e5m2x2 f16x2", "T = U", _PAIR, _CONVERT),
    Form("cvt rn relu? f16x2 e4m3x2|e5m2x2", "T = U", _PAIR, _CONVERT),
)
