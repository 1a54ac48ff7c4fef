"""Turning sources into files from which libclang can reach nothing but each other."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.clang.branches import decided_branches, platform_defines
from hipify_py.semantics.clang.facts import File, Platform, short_name
from hipify_py.semantics.clang.focus import users_of_templates
from hipify_py.semantics.clang.pruning import Header, Reach
from hipify_py.source.bodies import bodies_of
from hipify_py.source.directives import Directive, Include
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source

_KEPT = regex(r"#\s*(?:(?:if|elif)\w*|else|endif|define|undef|pragma\s+pack)\b")
_NOT_ASCII = regex(r"[^\x01-\x7f]")


Idle = tuple[Span, ...]
Included = list[list[tuple[Span, int]]]  # For each file, its includes and the files that they name.


class Prepared(NamedTuple):
    files: tuple[File, ...]
    defines: tuple[str, ...]
    words: frozenset[str]


def prepare(
    source: Source,
    headers: Sequence[Source],
    platform: Platform,
    idle: Callable[[Source], Idle] | None = None,
) -> Prepared:
    """`idle` gives the bodies in a file that have no bearing on the question. With it, what the
    source does not reach in its headers is left out too."""
    sources = [source, *(header for header in headers if header.path != source.path)]
    included = _included(sources)
    if idle:
        texts, words = _reduced(sources, included, platform, idle)
    else:
        texts = [_sealed(each, platform) for each in sources]
        words = frozenset().union(*(each.words for each in sources))
    files = (
        File(each.path, _overwritten(text, [(*at, f'#import"{short_name(i)}"') for at, i in own]))
        for each, text, own in zip(sources, texts, included, strict=True)
    )
    return Prepared(tuple(files), platform_defines(sources, platform), words)


def _included(sources: list[Source]) -> Included:
    by_name: dict[str, list[int]] = {}
    for index, each in enumerate(sources):
        by_name.setdefault(posixpath.basename(each.path), []).append(index)
    return [
        [
            (Span(*include.directive[:2]), target)
            for include in each.includes
            if (target := _resolve(each, include, sources, by_name))
        ]
        for each in sources
    ]


def _reduced(
    sources: list[Source], included: Included, platform: Platform, idle: Callable[[Source], Idle]
) -> tuple[list[str], frozenset[str]]:
    whole = {0, *_fragments(sources, included)}
    texts = [
        (_remembered if index else _without)(each, platform, idle(each))
        for index, each in enumerate(sources)
    ]
    words = [word for index in whole for word in words_in(texts[index][0])]
    reach = Reach(
        words + list(_heads_of_users(sources, texts[0][1])),
        sources,
        [Header(each, texts[i][1]) for i, each in enumerate(sources) if i not in whole],
    )
    return [
        _only(each, platform, text, reach.kept[each]) if each in reach.kept else text
        for each, (text, _) in zip(sources, texts, strict=True)
    ], frozenset(reach.words)


def _heads_of_users(sources: list[Source], statements: str) -> Iterator[str]:
    """The words before each body in a header that makes instances of the main file's templates."""
    main, *headers = sources
    templates = (body.braces for body in bodies_of(main) if body.template) if headers else ()
    asked = [braces for braces in templates if braces.of(statements)[1:-1].strip()]
    users = users_of_templates(sources, {main.path: asked}) if asked else {}
    for header in headers:
        for braces in users.get(header.path, ()):
            for piece in header.outline.file.path_to(braces.start):
                yield from words_in(header.statements[piece.span.start : piece.braces[0].start])


def _fragments(sources: list[Source], included: Included) -> set[int]:
    """The files that are included in the middle of a declaration, and so hold a piece of it."""
    pending = [
        target
        for each, own in zip(sources, included, strict=True)
        for at, target in own
        if _is_in_declaration(each, at.start)
    ]
    found: set[int] = set()
    while pending:
        if (index := pending.pop()) not in found:
            found.add(index)
            pending += (target for _, target in included[index])
    return found


@once_per_source
def _is_in_declaration(source: Source, offset: int) -> bool:
    return any(not piece.namespace_head for piece in source.outline.file.path_to(offset))


def _without(source: Source, platform: Platform, idle: Idle) -> tuple[str, str]:
    """The text for libclang, and the statements alone."""
    blanks = [(*span, "") for span in idle]
    return _overwritten(_sealed(source, platform), blanks), _overwritten(source.statements, blanks)


_remembered = once_per_source(_without)  # A header is prepared for many files.


def _only(source: Source, platform: Platform, text: str, kept: list[tuple[int, int]]) -> str:
    """The directives, and those stretches of the text."""
    changes = [(start, end, text[start:end]) for start, end in sorted(kept)]
    return _overwritten(_directives_alone(source, platform), changes)


@once_per_source
def _directives_alone(source: Source, platform: Platform) -> str:
    text = _sealed(source, platform)
    lines = Regions(
        (max(source.code.rfind("\n", 0, each.start), 0), each.end + 1) for each in source.directives
    )
    return _overwritten(" " * len(text), [(start, end, text[start:end]) for start, end in lines])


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
