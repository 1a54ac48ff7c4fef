"""CUDA names that a macro builds with `##`, and that never appear whole."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hipify_py.mapping import Tables
from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit, consequences
from hipify_py.translate.rewriting.edits import replace

_PASTE = regex(r"(?<![\w#])((?:cu|CU|nv|NV|nccl)\w*)((?:\s*##\s*\w+)+)")
_PREFIXES = frozenset({"cu", "cuda", "cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse"})
_NEXT_ARGUMENT = regex(r"\s*,\s*(\w+)\s*[,)]")
_MOST_FORWARDS = 3


class _Paste(NamedTuple):
    source: Source
    macro: Macro
    prefix: Span
    rest: list[str]  # Parameters and fixed pieces.


def translate_pasted_names(unit: Unit) -> Iterator[Result]:
    for source in (unit.source, *unit.headers):
        for paste in _pastes_in(source):
            yield from _translate(unit, paste)
    yield from _translate_passed_prefixes(unit)


@once_per_source
def _pastes_in(source: Source) -> list[_Paste]:
    return [
        _Paste(source, macro, Span(*match.span(1)), re.findall(r"\w+", match[2]))
        for macro in (source.macros if "##" in source.code else ())
        for match in _PASTE.finditer(source.code, *macro.body)
        if match[1] not in (macro.parameters or ())
    ]


def _translate_passed_prefixes(unit: Unit) -> Iterator[Result]:
    """`CONCAT(cuda, name)`, where the pasting is another macro's."""
    source = unit.source
    for word in unit.find(_PREFIXES):
        match = _NEXT_ARGUMENT.match(source.code, word.end)
        opening = token_before(source, word.start)
        if (
            not match
            or opening.name != "("
            or not _pastes(unit, token_before(source, opening.start).name)
        ):
            continue
        macro, name = source.macro_at(word.start), word.name + match[1]
        if macro and match[1] in (macro.parameters or ()):
            yield from _translate(
                unit, _Paste(source, macro, Span(word.start, word.end), [match[1]])
            )
        elif name in unit.tables.names and (new := _new_prefix(unit.tables, word.name)):
            yield replace(word, new)
            yield from _check_use(unit, word.start, name, new + match[1])


def _pastes(unit: Unit, name: str, depth: int = 0) -> bool:
    bodies = [macro.code for macro in unit.macros_named(name)]
    inner = (body.partition("(")[0].strip() for body in bodies if depth < _MOST_FORWARDS)
    return any("##" in body for body in bodies) or any(_pastes(unit, n, depth + 1) for n in inner)


def _translate(unit: Unit, paste: _Paste) -> Iterator[Result]:
    old = paste.prefix.of(paste.source.code)
    defined_here = paste.source is unit.source
    if defined_here and not unit.is_open(paste.prefix.start):
        return
    uses = list(_uses(unit, paste))
    if not (uses or defined_here):
        return
    names = [(at, name) for at, name in uses if name]
    known = [(at, name) for at, name in names if name in unit.tables.names]
    all_seen = bool(uses) and len(names) == len(uses) and unit.source.path.endswith(".cu")
    if defined_here and names and not known:
        return  # The user's own names.
    new = _new_prefix(unit.tables, old)
    if defined_here and new and new != old:
        yield replace(paste.prefix, new)
        if not all_seen:
            message = (
                f"Names pasted onto {old} now start with {new}. Check that {paste.macro.name} is "
                "used only for CUDA's names, and that HIP spells the rest of each the same."
            )
            yield Report(paste.prefix.start, "warning", "pasted-name", message)
    elif defined_here and not uses and _rows_with(unit.tables, old) and new is None:
        message = f"Names pasted onto {old} cannot be translated. Write each of them out in full."
        yield Report(paste.prefix.start, "error", "pasted-name", message)
    for at, name in names if new else known:
        yield from _check_use(unit, at, name, (new or old) + name[len(old) :])


def _uses(unit: Unit, paste: _Paste) -> Iterator[tuple[int, str | None]]:
    """Where the macro is used in this file, and the name built there if that can be told."""
    source, macro = unit.source, paste.macro
    for word in unit.find({macro.name}):
        outer = source.macro_at(word.start)
        call = source.brackets.call_after(word.end)
        if (outer and not outer.body.holds(word.start)) or (macro.parameters and not call):
            continue
        texts = [span.of(source.code) for span in call.arguments] if call else []
        arguments = dict(zip(macro.parameters or (), texts, strict=False))
        pieces = [arguments.get(piece, piece) for piece in paste.rest]
        forwarded = outer and set(pieces) & set(outer.parameters or ())
        name = re.match(r"\w*", paste.prefix.of(paste.source.code) + "".join(pieces))
        yield word.start, None if forwarded or not name else name[0]


def _rows_with(tables: Tables, prefix: str) -> list[str]:
    return [name for name in tables.names if name.startswith(prefix) and name != prefix]


@lru_cache(maxsize=64)
def _new_prefix(tables: Tables, old: str) -> str | None:
    """What the prefix becomes in most of the names that start with it."""
    votes: Counter[str] = Counter()
    for name in _rows_with(tables, old):
        row = tables.row(name)
        to = row.target.to if row else None
        if to and "::" not in to:
            shared = len(os.path.commonprefix([name[::-1], to[::-1]]))
            votes[to.removesuffix(name[len(old) :]) if shared >= len(name) - len(old) else ""] += 1
    winner = votes.most_common(1)
    return winner[0][0] or None if winner else None


def _check_use(unit: Unit, at: int, name: str, result: str) -> Iterator[Result]:
    row = unit.tables.row(name)
    if row and row.target.to == result and not any(form.when for form in row.calls):
        yield from consequences(row.target, name, at, row.library)
    elif row and row.target.unsupported:
        yield from (r for r in consequences(row.target, name, at, "") if not isinstance(r, Need))
    elif row or result != name:
        message = (
            f"A macro builds {name} here, and {result} is not its translation. "
            f"Write {name} out in full."
        )
        yield Report(at, "error", "pasted-name", message)
