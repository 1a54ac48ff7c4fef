"""Turning sources into files from which libclang can reach nothing but each other."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.clang.branches import decided_branches, platform_defines
from hipify_py.semantics.clang.facts import File, Platform, short_name
from hipify_py.source.directives import Directive, Include
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

_KEPT = regex(r"#\s*(?:(?:if|elif)\w*|else|endif|define|undef|pragma\s+pack)\b")
_NOT_ASCII = regex(r"[^\x01-\x7f]")


Idle = tuple[Span, ...]


class Prepared(NamedTuple):
    files: tuple[File, ...]
    defines: tuple[str, ...]
    words: frozenset[str]


def prepare(
    source: Source,
    headers: Sequence[Source],
    platform: Platform,
    idle: Callable[[Source], Idle] = lambda _: (),
) -> Prepared:
    """`idle` gives the bodies in a file that have no bearing on the question."""
    sources = [source, *(header for header in headers if header.path != source.path)]
    by_name: dict[str, list[int]] = {}
    for index, each in enumerate(sources):
        by_name.setdefault(posixpath.basename(each.path), []).append(index)
    files = []
    words = []
    for each in sources:
        imports = [
            (*include.directive[:2], f'#import"{short_name(target)}"')
            for include in each.includes
            if (target := _resolve(each, include, sources, by_name))
        ]
        text, used = (_reduced if each is source else _remembered)(each, platform, idle(each))
        files.append(File(each.path, _overwritten(text, imports)))
        words.append(used)
    return Prepared(tuple(files), platform_defines(sources, platform), frozenset().union(*words))


def _reduced(source: Source, platform: Platform, idle: Idle) -> tuple[str, frozenset[str]]:
    text = _overwritten(_sealed(source, platform), [(*span, "") for span in idle])
    return text, words_in(text) if idle else source.words


_remembered = once_per_source(_reduced)  # A header is prepared for many files.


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
