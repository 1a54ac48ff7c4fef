"""Branches that do nothing, or only say "not on this GPU"."""

import re

from hipify_py.source.directives import Branch, Chain
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source

_ONLY_REFUSALS = regex(
    r"(?:[\s;{}]++|\b(?:assert|static_assert|printf|__trap|__brkpt|__builtin_trap|__builtin_unreachable|abort"
    r"|\w*(?:UNUSED|UNSUPPORTED|NOT_?IMPLEMENTED|NO_DEVICE_CODE|INVALID_CONTROL_PATH|ASSERT)\w*)\b"
    r"[^;]*;?"
    r"|\(\s*void\s*\)\s*\w+\s*;|\breturn\b\s*(?:-?[\d.]+f?|false|nullptr|\w*\s*\{\s*\})?\s*;"
    r'|\basm\b[\s\w]*\(\s*"[^"]{0,8}"[\s:]*\)\s*;|HIPIFY_UNAVAILABLE[^;]*;)*+'
)
_PREPARATION = regex(
    r"(?<=[;{}])\s*+(?:if\s*\([^;{}]*\)\s*\{?\s*return\s*;"
    r"|(?!(?:return|else|do|asm|delete|goto)\b)[\w:]++(?:<[^;{}=]*>)?[\s*&]++[A-Za-z_][^;{}]*+;)"
)


def only_prepares(statements: str) -> bool:
    """Whether they do no more than declare things, leave early and refuse."""
    return bool(_ONLY_REFUSALS.fullmatch(_PREPARATION.sub("", f";{statements}")))


def does_work(source: Source, branch: Branch) -> bool:
    """False for a branch that is empty or only refuses to run."""
    defines = re.search(r"#\s*(?:define|include)\b", branch.body.of(source.code))
    return bool(defines) or not _ONLY_REFUSALS.fullmatch(source.statements, *branch.body)


def fills(source: Source, chain: Chain, body: Span, but_for_preparation: bool) -> bool:
    """Whether the rest of a function's body does nothing."""
    around = (source.statements[body.start : chain.start], source.statements[chain.end : body.end])
    return all(map(only_prepares if but_for_preparation else _ONLY_REFUSALS.fullmatch, around))
