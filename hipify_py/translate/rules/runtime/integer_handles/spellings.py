"""What a number, and the use of one, look like in text."""

import re
from typing import NamedTuple

from hipify_py.semantics.carriers import Carriers
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source

INTEGER = r"(?:(?:std::)?(?:size_t|ptrdiff_t|u?int\w*)|long|unsigned|short|char|double|float)"


NUMBER_AFTER = regex(
    r"\s*(?:>>(?!>)|<<=|<<\s*\d|&(?!&)|\|(?!\|)|[+^%/*]|-(?!>)|[<>]=?\s*-?\d|[=!]=\s*(?:[-~]|0*[1-9]|0x))"
)
NUMBER_BEFORE = regex(
    r"(?:[-+^%/~]|(?<!\|)\||[\w)\]]\s*(?:\*|(?<!&)&)\s|[-+*/%&|^]=|\b[1-9]\w*\s*[=!]="
    r"|\(\s*(?:unsigned|(?:unsigned\s+)?(?:int|short|char)|u?int(?:8|16|32)_t|float|double)\s*\))\s*\Z"
)
IS_A_NUMBER = regex(rf"(?:(?:const|static|inline|__\w+__)\s+)*{INTEGER}\b[\w\s]*")
NULL = regex(r"0+[uUlL]*|NULL|\{\s*0?\s*\}|")
_CAST = regex(r"\(\s*(\w+)[\s*]*\)|(?:reinterpret_cast\s*<\s*)?(\w+)\s*>?\s*\(")
CUDAS = regex(r"(?:tex|surf)(?:[123]D|Cubemap)|cu(?:da|fft)?[A-Z]")
WORD = regex(r"[A-Za-z_]\w*")


HANDLES = frozenset(
    {"cudaTextureObject_t", "cudaSurfaceObject_t", "cufftHandle"}
    | {
        name + version
        for name in ("CUtexObject", "CUsurfObject", "CUmemGenericAllocationHandle")
        for version in ("", "_v1")
    }
)


class Suspect(NamedTuple):
    word: Word
    handle: Span | None  # What must be a handle for this to matter; None if it surely is one.
    number: Span | None = None  # What must then be something else.


def may_be_a_number(source: Source, value: Span, carriers: Carriers) -> bool:
    code = value.of(source.code)
    cast = _CAST.match(code)
    return not (
        NULL.fullmatch(code)
        or (cast and (cast[1] or cast[2]) in carriers.types)
        or code.startswith(("new ", "&", "{", "nullptr"))
        or not carriers.values.isdisjoint(WORD.findall(re.sub(r"[(\[].*?[)\]]", "", code)))
    )
