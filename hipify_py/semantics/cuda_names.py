"""Where a file uses the names that the tables know."""

import re
from collections.abc import Iterator

from hipify_py.mapping import Row, Tables
from hipify_py.semantics.context import Context
from hipify_py.semantics.declared import is_declared_in
from hipify_py.semantics.ownership import Ownership
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before

_NEXT_SEGMENT = regex(r"\s*::\s*([A-Za-z_]\w*)")
_MOST_SEGMENTS = 8
_CONDITIONALS = frozenset({"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef"})
_PROSE_DIRECTIVES = frozenset({"include", "include_next", "error", "warning", "pragma", "line"})


def table_uses(context: Context) -> Iterator[tuple[Word, Row]]:
    """Each open use of a CUDA name with its row, leaving out the user's own names."""
    source, tables = context.source, context.tables
    roots = source.words & tables.qualified_roots
    words = context.find(context.table_names | roots)
    ownership = Ownership(context) if words else None
    covered = 0
    for first in words:
        word = _longest_name(context, first) if first.name in roots else first
        row = tables.row(word.name)
        if not row or not ownership or word.start < covered or not _is_code(context, word, row):
            continue
        if row.namespace or "::" in word.name:
            wanted = _is_outermost(source, word) and (
                "::" in word.name or _is_namespace(source, word)
            )
        else:
            wanted = not ownership.is_users(word)
        if wanted:
            covered = word.end
            yield word, row


def _longest_name(context: Context, word: Word) -> Word:
    longest = current = word
    for _ in range(_MOST_SEGMENTS):
        segment = _NEXT_SEGMENT.match(context.source.code, current.end)
        if not segment:
            break
        current = Word(word.start, segment.end(), f"{current.name}::{segment[1]}")
        if current.name in context.tables.names:
            longest = current
    return longest


def _is_code(context: Context, word: Word, row: Row) -> bool:
    source = context.source
    directive = source.directive_at(word.start)
    if not directive:
        return True
    if directive.keyword in _CONDITIONALS:
        # Conditions have a rule of their own, and a name that HIP lacks rightly tests as undefined.
        return not (
            word.name in context.tables.conditions
            or row.target.unsupported
            or source.code[word.start - 1] in '<"/'
        )
    pasted = "##" in (token_before(source, word.start).name, token_after(source, word.end).name)
    return directive.keyword not in _PROSE_DIRECTIVES and not pasted


def _is_outermost(source: Source, word: Word) -> bool:
    before = token_before(source, word.start)
    if before.name != "::":
        return before.name != "."
    return not re.fullmatch(r"[\w>]", source.code[max(before.start - 1, 0)])


def _is_namespace(source: Source, word: Word) -> bool:
    before = token_before(source, word.start)
    if before.name == "::":
        before = token_before(source, before.start)
    if token_after(source, word.end).name == "::":
        return True
    if before.name == "=":
        alias = token_before(source, before.start)
        before = token_before(source, alias.start)
        return before.name == "namespace"
    return before.name == "namespace" and token_after(source, word.end).name != "="


def translated_name(tables: Tables, name: str) -> str:
    row = tables.row(name)
    return (row and row.target.to) or name


def cuda_names_in_hip_branches(context: Context) -> list[Word]:
    """Those that the project does not declare itself."""
    source = context.source
    branches = source.platform_branches
    names = filter(is_cuda_name, context.table_names) if branches.amd_only else ()
    return [
        word
        for word in source.find(set(names))
        if word.start in branches.amd_only and _is_undeclared(context, word)
    ]


def is_cuda_name(name: str) -> bool:
    return name.startswith(("cu", "CU", "nv", "__nv")) and len(name) > len("cuda")


def _is_undeclared(context: Context, word: Word) -> bool:
    source = context.source
    directive = source.directive_at(word.start)
    in_code = not directive or directive.keyword == "define"
    if not in_code or context.macros_named(word.name):
        return False
    ports = (h for h in context.headers if h.platform_branches.is_porting_header)
    return not any(is_declared_in(file, word.name) for file in (source, *ports))
