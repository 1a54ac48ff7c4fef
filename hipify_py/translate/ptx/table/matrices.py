"""The tensor cores' instructions. Shape and types decide how many registers an operand has."""

from collections.abc import Iterator
from itertools import product

from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table.memory import SHARED

_MMA = "ptx_mma.h"
_MOVES = "ptx_matrix_moves.h"
_BITS = {
    "f64": 64,
    "tf32": 32,
    "f16": 16,
    "bf16": 16,
    "e4m3|e5m2": 8,
    "s8|u8": 8,
    "s4|u4": 4,
    "b1": 1,
}
_FORMATS = "ptx::MmaFormat::{first}, ptx::MmaFormat::{second}"
_OPERANDS = "{a}, {b}, {c}"


def _row(
    rows: int, depth: int, inputs: str, result: str, addend: str, code: str, rest: str = ""
) -> Form:
    register, bits = ("f64", 64) if inputs == "f64" else ("b32", 32)
    column = depth * _BITS[inputs] // (4 * bits)
    d, c = (_sums(kind, rows // 4) for kind in (result, addend))
    types = f"{result} first={inputs} second={inputs} {addend}"
    return Form(
        f"mma sync aligned m{rows}n8k{depth} row col {types} {rest}",
        f"{d} = {register}*{column * rows // 8} {register}*{column} {c}",
        code,
        _MMA,
    )


def _sums(kind: str, count: int) -> str:
    return f"b32*{count // 2}" if kind == "f16" else f"{kind}*{count}"


def _register(kind: str) -> str:
    return "uint32_t" if kind == "f16" else "float"


def _products() -> Iterator[Form]:
    for result, addend in (("f16", "f16"), ("f32", "f16"), ("f32", "f32")):
        orders = "ptx::MmaOrder::{first}, ptx::MmaOrder::{second}"
        yield Form(
            f"mma sync aligned m8n8k4 first=row|col second=row|col {result} f16 f16 {addend}",
            f"{_sums(result, 8)} = b32*2 b32*2 {_sums(addend, 8)}",
            f"ptx::mma_in_quad_pairs<{_register(result)}, {orders}>({_OPERANDS})",
            _MMA,
        )
    for inputs, kinds in (
        ("f16", "f16 f32"),
        ("bf16", "f32"),
        ("tf32", "f32"),
        ("e4m3|e5m2", "f16 f32"),
    ):
        for bits, kind in product((128, 256), kinds.split()):
            code = f"ptx::mma<{_register(kind)}, {_FORMATS}>({_OPERANDS})"
            yield _row(16, bits // _BITS[inputs], inputs, kind, kind, code)
    for rows, depth in ((8, 4), (16, 4), (16, 8), (16, 16)):
        yield _row(rows, depth, "f64", "f64", "f64", f"ptx::mma_doubles({_OPERANDS})", "rn?")
    for inputs, (rows, bits) in product(("s8|u8", "s4|u4", "b1"), ((8, 128), (16, 128), (16, 256))):
        formats, rest = _FORMATS, "satfinite?"
        if inputs == "b1":
            formats, rest = "ptx::MmaFormat::b1_{op}, ptx::MmaFormat::b1_{op}", "op=xor|and popc"
        code = f"ptx::mma_integers<{formats}>({_OPERANDS}{{flags}})"
        yield _row(rows, bits // _BITS[inputs], inputs, "s32", "s32", code, rest)


def _moves() -> Iterator[Form]:
    for tiles in (1, 2, 4):
        rest = f"sync aligned m8n8 x{tiles} trans? {SHARED}? b16"
        load = f"ptx::load_tiles<{tiles}>({{a}}{{flags}})"
        yield Form(f"ldmatrix {rest}", f"b32*{tiles} = addr", load, _MOVES)
        store = "ptx::store_tiles({a}, {b}{flags})"
        yield Form(f"stmatrix {rest}", f"addr b32*{tiles}", store, _MOVES)
    yield Form(
        "movmatrix sync aligned m8n8 trans b16", "b32 = b32", "ptx::transposed_tile({a})", _MOVES
    )


FORMS = (*_products(), *_moves())
