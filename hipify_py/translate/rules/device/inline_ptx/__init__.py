"""Inline PTX becomes C++ for AMD, and stays as it is for NVIDIA."""

from collections.abc import Iterable

from hipify_py.semantics.left_out import left_out
from hipify_py.source.patterns import regex
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.ptx.statement import KEYWORDS

_ALIAS = regex(r"(?:asm|__asm|__asm__)(?:\s+\w+)?")


def translate_inline_ptx(unit: Unit) -> Iterable[Result]:
    keywords = unit.find(KEYWORDS | _aliases(unit))
    if keywords and unit.is_in_copy and (build := left_out(unit)):
        keywords = [word for word in keywords if word.start not in build.regions]
    if not keywords:
        return ()
    # The instruction table takes time to load, and few files need it.
    from hipify_py.translate.rules.device.inline_ptx.statements import translate_asm_statements

    return translate_asm_statements(unit, keywords)


def _aliases(unit: Unit) -> set[str]:
    """Macros such as `#define PTX asm volatile`."""
    source = unit.source
    if source.words.isdisjoint(KEYWORDS) and ';"' not in source.text:
        return set()
    files = (file for file in (source, *unit.all_headers) if not file.words.isdisjoint(KEYWORDS))
    macros = (macro for file in files for macro in file.macros if macro.parameters is None)
    return {macro.name for macro in macros if _ALIAS.fullmatch(macro.code)}
