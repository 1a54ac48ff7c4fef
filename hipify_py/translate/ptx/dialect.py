"""Telling PTX from the assembly of host processors and of AMD GPUs, by its text."""

import re

from hipify_py.source.patterns import regex

_COMMENT = regex(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_STATEMENT_START = regex(
    r"(?:\A|[;{}\n]|(?<!:):(?!:))[ \t]*+(?:@!?[%\w$]++[ \t]++)?([a-z]\w*+)((?:\.[\w:]*+)*+)"
)
_AMD_OPCODE = regex(r"(?:v|s|ds|buffer|tbuffer|flat|global|scratch|image)_")
_BARE_OPCODES = frozenset({"bra", "brkpt", "call", "exit", "pmevent", "ret", "trap"})
_TYPE = regex(r"\.(?:(?:[bsuf]|bf|tf)(?:8|16|32|64|128)|e\dm\d|pred)(?:x\d)?(?!\w)")
# ARM's vector instructions and RISC-V's conversions have up to two such types too.
_TYPED_ON_HOSTS = regex(r"v(?!ote|set[24]?\.)|fcvt")
_ONLY_IN_PTX = regex(
    r"\.reg\s*+\.|\.pragma\s|%(?:laneid|lanemask_|warpid|smid|clock|globaltimer|n?(?:tid|ctaid)\.)"
    r"|\A\s*+\{\s*+[\w.]++\s++%\d[^=|;]*+;|\A\s*+(?:trap|exit|brkpt)\s*+;"
    r"|\.(?:shared|global|local|const)\s++\.(?:align|[bsuf]\d)"
)
# Host processors have some of these opcodes, with other suffixes: `ld.d`, `fence.i`.
_UNTYPED_PTX = regex(
    r"(?:m?barrier|(?:mem)?bar|cp|w?g?mma|tcgen05|prefetchu?|griddepcontrol|discard|applypriority"
    r"|elect|isspacep|tensormap|ldmatrix|stmatrix)\.[a-zA-Z]\w"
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
    """In code that only a GPU runs, less evidence will do."""
    text = without_comments(text)
    if _ONLY_IN_PTX.search(text) or (in_device_code and text.strip() in ("{", "}")):
        return True
    for name in instruction_names(text):
        if _AMD_OPCODE.match(name):
            return False
        if (in_device_code and ("." in name or name in _BARE_OPCODES)) or _UNTYPED_PTX.match(name):
            return True
        if len(_TYPE.findall(name)) > (2 if _TYPED_ON_HOSTS.match(name) else 0):
            return True
    return in_device_code and bool(_TYPE.search(text))
