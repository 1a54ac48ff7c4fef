"""Instructions on integers and bits."""

from hipify_py.translate.ptx.forms import Form

INTEGER = "u16|u32|u64|s16|s32|s64"
BIT = "b16|b32|b64"
ANY = f"{BIT}|{INTEGER}|f32|f64"
_WORD = "u32|s32"
_LONG = "u32|u64|s32|s64"
_SIGN = {"add": "+", "sub": "-"}
_MATH, _BITS, _CARRY, _VIDEO = "ptx_integer.h", "ptx_bits.h", "ptx_carry.h", "ptx_video.h"

# fmt: off
ARITHMETIC = (
    Form("op=add|sub u16|u32|u64", "T = T T", "{A} {op} {B}", "", _SIGN),
    Form("op=add|sub s16|s32|s64", "T = T T", "{unsigned_T}({a}) {op} {unsigned_T}({b})",
         "", _SIGN),
    Form("op=add|sub sat s32", "T = T T",
         "ptx::saturate<{T}>(int64_t({A}) {op} {B})", _MATH, _SIGN),
    Form(f"mul part=lo|hi {INTEGER}", "T = T T", "ptx::mul_{part}<{T}>({a}, {b})", _MATH),
    Form("mul wide u16|u32|s16|s32", "W = T T", "{W}({A}) * {B}"),
    Form(f"mad part=lo|hi {INTEGER}", "T = T T T", "ptx::mad_{part}<{T}>({a}, {b}, {c})", _MATH),
    Form("mad wide u16|u32|s16|s32", "W = T T W", "ptx::mad_lo<{W}>({A}, {B}, {c})", _MATH),
    Form("mad hi sat s32", "T = T T T",
         "ptx::saturate<{T}>(int64_t(ptx::mul_hi<{T}>({a}, {b})) + {C})", _MATH),
    Form(f"mul24 part=lo|hi {_WORD}", "T = T T", "ptx::mul24_{part}<{T}>({a}, {b})", _MATH),
    Form(f"mad24 part=lo|hi {_WORD}", "T = T T u32",
         "ptx::mul24_{part}<{T}>({a}, {b}) + uint32_t({c})", _MATH),
    Form(f"sad {INTEGER}", "T = T T T", "ptx::sad<{T}>({a}, {b}, {c})", _MATH),
    Form(f"op=div|rem {INTEGER}", "T = T T",
         "ptx::{op}<{T}>({a}, {b})", _MATH, {"div": "quotient"}),
    Form("op=abs|neg s16|s32|s64", "T = T", "ptx::{op}<{T}>({a})", _MATH,
         {"abs": "magnitude", "neg": "negate"}),
    Form(f"op=min|max relu? {INTEGER}", "T = T T", "ptx::{op}<{T}>({a}, {b}{flags})", _MATH,
         {"min": "smaller", "max": "larger"}),
)

# `{carry_in}` reads the carry flag, and `{carry_out}` is an argument that sets it.
_CHAIN = {"add": "add", "addc": "add", "sub": "sub", "subc": "sub", "cc": "{carry_out}"}
CARRY_CHAINS = (
    Form(f"add cc {_LONG}", "T = T T", "ptx::add_carry<{T}>({a}, {b}, false{carry_out})", _CARRY),
    Form(f"sub cc {_LONG}", "T = T T", "ptx::sub_carry<{T}>({a}, {b}, true{carry_out})", _CARRY),
    Form(f"op=addc|subc cc=cc? {_LONG}", "T = T T",
         "ptx::{op}_carry<{T}>({a}, {b}, {carry_in}{cc})", _CARRY, _CHAIN),
    Form(f"mad part=lo|hi cc {_LONG}", "T = T T T",
         "ptx::add_carry<{T}>(ptx::mul_{part}<{T}>({a}, {b}), {c}, false{carry_out})", _CARRY),
    Form(f"madc part=lo|hi cc=cc? {_LONG}", "T = T T T",
         "ptx::add_carry<{T}>(ptx::mul_{part}<{T}>({a}, {b}), {c}, {carry_in}{cc})",
         _CARRY, _CHAIN),
)

# For each of prmt's modes, the selectors for the four values of its last operand.
_PERMUTATIONS = {
    "f4e": "0x6543543243213210", "b4e": "0x0123701267015670", "rc8": "0x3333222211110000",
    "ecl": "0x3333322232113210", "ecr": "0x3210221011100000", "rc16": "0x3232101032321010",
}
BITS = (
    Form(f"mov pred|{ANY}", "T = T", "{a}"),
    Form(f"mov {BIT}", "T = T/2", "ptx::bit_cast<{T}>({a})", "ptx.h"),
    Form("mov b32|b64", "T = T/4", "ptx::bit_cast<{T}>({a})", "ptx.h"),
    Form(f"mov {BIT}", "T/2 = T", "ptx::bit_cast<{result}>({A})", "ptx.h"),
    Form("mov b32|b64", "T/4 = T", "ptx::bit_cast<{result}>({A})", "ptx.h"),
    Form(f"op=and|or|xor pred|{BIT}", "T = T T", "{A} {op} {B}", "",
         {"and": "&", "or": "|", "xor": "^"}),
    Form(f"not {BIT}", "T = T", "~{A}"),
    Form("not pred", "T = T", "!{A}"),
    Form(f"cnot {BIT}", "T = T", "{T}({A} == 0)"),
    Form("lop3 b32", "T = T T T u8", "ptx::lop3({a}, {b}, {c}, {d})", _BITS),
    Form(f"shl {BIT}", "T = T u32", "ptx::shl<{T}>({a}, {b})", _BITS),
    Form(f"shr {BIT}|{INTEGER}", "T = T u32", "ptx::shr<{T}>({a}, {b})", _BITS),
    Form("shf side=l|r clamp|wrap b32", "T = T T u32",
         "ptx::shf_{side}({a}, {b}, {c}{flags})", _BITS),
    Form("op=popc|clz b32|b64", "u32 = T", "ptx::{op}<{T}>({a})", _BITS),
    Form("brev b32|b64", "T = T", "ptx::brev<{T}>({a})", _BITS),
    Form(f"bfind as=shiftamt? {_LONG}", "u32 = T", "ptx::bfind{as}<{T}>({a})", _BITS,
         {"shiftamt": "_shiftamt"}),
    Form(f"bfe {_LONG}", "T = T u32 u32", "ptx::bfe<{T}>({a}, {b}, {c})", _BITS),
    Form("bfi b32|b64", "T = T T u32 u32", "ptx::bfi<{T}>({a}, {b}, {c}, {d})", _BITS),
    Form(f"szext clamp|wrap {_WORD}", "T = T u32", "ptx::szext<{T}>({a}, {b}{flags})", _BITS),
    Form("bmsk clamp|wrap b32", "T = u32 u32", "ptx::bmsk({a}, {b}{flags})", _BITS),
    Form("prmt b32", "T = T T T", "ptx::prmt({a}, {b}, {c})", _BITS),
    Form(f"prmt b32 mode={'|'.join(_PERMUTATIONS)}", "T = T T T",
         "ptx::prmt({a}, {b}, {c}, {mode})", _BITS, _PERMUTATIONS),
)


def _video(count: int) -> tuple[Form, Form]:
    operations = ("vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax")
    names = {f"{name}{count}": name for name in operations}
    head = f"op={'|'.join(names)} {_WORD} {_WORD} {_WORD}"
    arguments = "{U}, {V}>(ptx::Video::{op}, {a}, {b}"
    return (
        Form(f"{head} sat?", "T = U V T", f"ptx::video<{count}, {{T}}, {arguments}{{flags}})",
             _VIDEO, names),
        Form(f"{head} add", "T = U V T", f"ptx::video_sum<{count}, {arguments}, {{c}})",
             _VIDEO, names),
    )


_SCALAR_VIDEO = f"op=vadd|vsub|vabsdiff|vmin|vmax {_WORD} {_WORD} {_WORD}"
_VIDEO_WORD = "ptx::video_word<{T}, {U}, {V}>(ptx::Video::{op}, {a}, {b}{flags})"
_SATURATION = (
    "NVIDIA's GPUs do not always saturate this instruction as the manual says: "
    "`vadd.u32.u32.u32.sat` wraps around, and so does its C++. Check results that overflow."
)
PACKED = (
    Form(f"dp4a {_WORD} {_WORD}", "u32 = T U u32", "ptx::dp4a<{T}, {U}>({a}, {b}, {c})", _MATH),
    Form(f"dp2a part=lo|hi {_WORD} {_WORD}", "u32 = T U u32",
         "ptx::dp2a_{part}<{T}, {U}>({a}, {b}, {c})", _MATH),
    Form("op=add|min|max relu? u16x2|s16x2", "T = T T",
         "ptx::{op}_x2<{t}>({a}, {b}{flags})", _MATH),
    Form(f"{_SCALAR_VIDEO} sat?", "T = U V", _VIDEO_WORD, _VIDEO, caveats={"sat": _SATURATION}),
    Form(f"{_SCALAR_VIDEO} add", "T = U V u32", _VIDEO_WORD + " + uint32_t({c})", _VIDEO),
    *_video(2),
    *_video(4),
    Form("cvt pack sat u16|s16 s32", "u32 = U U", "ptx::pack_saturated<{T}>({a}, {b})", _MATH),
    Form("cvt pack sat u8|s8 s32 b32", "u32 = U U V",
         "ptx::pack_saturated<{T}>({a}, {b}, {c})", _MATH),
    Form("op=vshl|vshr u32 u32 u32 clamp|wrap add", "T = T T T",
         "ptx::{op}<{T}>({a}, ptx::bit_count({b}{flags})) + {C}", _BITS,
         {"vshl": "shl", "vshr": "shr"}),
)
# These may take a byte or a half of a source, and put their result in one of a third.
SELECTING = frozenset({"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vmad"})
_VIDEO_TYPES = "<{T}, {U}, {V}>(ptx::Video::{op}, {a}, {b}, {c}"
_VIDEO_THEN = f"ptx::video_then{_VIDEO_TYPES}, ptx::Video::v{{then}}{{flags}})"
SELECTED = (
    Form(f"{_SCALAR_VIDEO} sat?", "T.part = U V u32",
         f"ptx::video_merged{_VIDEO_TYPES}, {{part}}{{flags}})", "ptx_video.h",
         caveats={"sat": _SATURATION}),
    Form(f"{_SCALAR_VIDEO} then=min|max", "T = U V T", _VIDEO_THEN, "ptx_video.h"),
    # With other sources, the GPU's saturation follows no rule that we have found.
    Form(f"op=vadd|vsub|vabsdiff|vmin|vmax {_WORD} s32 s32 sat then=min|max", "T = U V T",
         _VIDEO_THEN, "ptx_video.h", caveats={"sat": _SATURATION}),
    Form(f"vmad {_WORD} {_WORD} {_WORD}", "u32 = U V u32",
         "uint32_t({a}) * uint32_t({b}) + {C}", "ptx_video.h"),
)
