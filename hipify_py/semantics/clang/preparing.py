"""Turning sources into files from which libclang can reach nothing but each other."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.clang.branches import decided_branches, platform_defines
from hipify_py.semantics.clang.facts import File, Platform, short_name
from hipify_py.semantics.clang.prelude import DECLARATIONS
from hipify_py.source.directives import Directive, Include
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

_KEPT = re.compile(r"#\s*(?:(?:if|elif)\w*|else|endif|define|undef|pragma\s+pack)\b")
_LINE = re.compile(r"\S.*")
_NOT_ASCII = re.compile(r"[^\x01-\x7f]")


class Prepared(NamedTuple):
    files: tuple[File, ...]
    defines: tuple[str, ...]
    words: frozenset[str]


def prepare(source: Source, headers: Sequence[Source], platform: Platform) -> Prepared:
    sources = [source, *(header for header in headers if header.path != source.path)]
    by_name: dict[str, list[int]] = {}
    for index, each in enumerate(sources):
        by_name.setdefault(posixpath.basename(each.path), []).append(index)
    files = []
    for each in sources:
        imports = [
            (*include.directive[:2], f'#import"{short_name(target)}"')
            for include in each.includes
            if (target := _resolve(each, include, sources, by_name))
        ]
        files.append(File(each.path, _overwritten(_sealed(each, platform), imports)))
    used = frozenset().union(*(each.words.intersection(DECLARATIONS) for each in sources))
    own = frozenset().union(*map(_own_types, sources))
    return Prepared(tuple(files), platform_defines(sources, platform), used - own)


def without_kernel_bodies(file: File, source: Source, asked: Sequence[Span]) -> File:
    """What a kernel does has no bearing on the value or type of an expression outside it."""
    changes: list[tuple[int, int, str]] = []
    for function in source.outline.functions:
        start, end = body = function.body
        is_whole = start not in source.conditional and end - 1 not in source.conditional
        if function.is_kernel and is_whole and not any(body.holds(span.start) for span in asked):
            lines = _LINE.finditer(source.statements, start + 1, end - 1)  # Directives stay.
            changes += ((*line.span(), "") for line in lines)
    return file._replace(text=_overwritten(file.text, changes))


def _resolve(
    includer: Source, include: Include, sources: list[Source], by_name: dict[str, list[int]]
) -> int | None:
    """The file beside the includer, or else the nearest whose path ends in the name."""
    name = posixpath.normpath(include.header.replace("\\", "/"))
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(includer.path), name))
    tail = "/" + re.sub(r"^(?:\.\./)+", "", name)

    def fit(index: int) -> tuple[bool, int]:
        path = sources[index].path
        return path == beside, len(posixpath.commonprefix([path, includer.path]))

    indices = by_name.get(posixpath.basename(name), ())
    fitting = (
        index
        for index in indices
        if sources[index] is not includer and f"/{sources[index].path}".endswith(tail)
    )
    return max(fitting, key=fit, default=None)


@once_per_source
def _sealed(source: Source, platform: Platform) -> str:
    """The text in ASCII, without comments or any directive that reaches outside it."""
    text = _overwritten(source.text, [(*comment, "") for comment in source.comments])
    text = _overwritten(text, sorted(_directive_changes(source, platform)))
    return text if text.isascii() else _NOT_ASCII.sub("_", text)


def _directive_changes(source: Source, platform: Platform) -> Iterator[tuple[int, int, str]]:
    for directive in source.directives:
        if not _KEPT.match(source.code, directive.start):
            yield directive.start, directive.end, ""
    for branch, taken in decided_branches(source, platform):
        if branch.directive.keyword != "else":
            yield *branch.directive[:2], _condition(branch.directive, taken)


def _condition(directive: Directive, taken: bool) -> str:
    return f"#{'elif' if directive.keyword.startswith('el') else 'if'} {taken:d}"


def _overwritten(text: str, changes: list[tuple[int, int, str]]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, new in changes:
        if len(new) <= end - start:
            pieces += (text[done:start], new.ljust(end - start))
            done = end
    return "".join((*pieces, text[done:]))


@once_per_source
def _own_types(source: Source) -> frozenset[str]:
    """The prelude's names that this file defines for itself."""
    return frozenset(
        word.name
        for word in source.find(DECLARATIONS)
        if source.code[word.end : word.end + 40].lstrip()[:1] in ("{", ";")
        and re.search(
            r"(?:\b(?:struct|class|union)|\btypedef\b[^;]*|})\s*\Z",
            source.code[max(word.start - 80, 0) : word.start],
        )
        and source.outline.at_file_scope(word.start)
    )
