"""Telling PTX from the assembly of host processors and of AMD GPUs, by its text."""

import re

from hipify_py.ptx.advice import OTHER_OPCODES
from hipify_py.ptx.table import forms_of

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_STATEMENT_START = re.compile(
    r"(?:\A|[;{}\n]|(?<!:):(?!:))[ \t]*+(?:@!?[%\w$]++[ \t]++)?([a-z]\w*+)((?:\.[\w:]*+)*+)"
)
_TYPE = re.compile(r"\.(?:[bsuf](?:8|16|32|64|128)|pred|b?f16(?:x2)?)(?!\w)")
_ONLY_IN_PTX = re.compile(
    r"\.reg\s*+\.|\.pragma\s|%(?:laneid|lanemask_|warpid|smid|clock|globaltimer|n?(?:tid|ctaid)\.)"
    r"|\A\s*+(?:trap|exit|brkpt)\s*+;|\.(?:shared|global|local|const)\s++\.(?:align|[bsuf]\d)"
)
# Host processors have these too, with other suffixes: `ld.d`, `add.w`, `fence.i`.
_UNTYPED_PTX = re.compile(
    r"(?:bar|barrier|membar|cp|mbarrier|wgmma|tcgen05|prefetchu?|griddepcontrol|mma|wmma)\.[a-zA-Z]{2}"
    r"|fence\.(?:sc|acq|rel|proxy|cta|gpu|sys|cluster|mbarrier)"
    r"|(?:ldu?|st|atom|red|cvta)\.(?:global|shared|volatile|relaxed|acq|release|to)"
)


def without_comments(text: str) -> str:
    return _COMMENT.sub(" ", text)


def instruction_names(text: str) -> list[str]:
    """The names of the instructions, also in text that does not parse."""
    found = _STATEMENT_START.findall(without_comments(text))
    return [opcode + modifiers for opcode, modifiers in found]


def is_ptx(text: str, in_device_code: bool) -> bool:
    """In code that only a GPU runs, whatever is not AMD's assembly is PTX."""
    text = without_comments(text)
    if _ONLY_IN_PTX.search(text) or (in_device_code and text.strip() in ("{", "}")):
        return True
    for name in instruction_names(text):
        opcode, dot, _ = name.partition(".")
        known = opcode in OTHER_OPCODES or bool(forms_of(opcode))
        # AMD's opcodes have no suffixes.
        if (in_device_code and (dot or known)) or _UNTYPED_PTX.match(name):
            return True
        types = len(_TYPE.findall(name))
        like_neon = opcode.startswith("v") and opcode != "vote" and types < 3
        if known and types and not like_neon:
            return True
    return False
