"""Where a mirror's statements differ from those of the translation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from hipify_py.mirrors.equivalents import HINTS, Equivalents
from hipify_py.mirrors.wording.changes import changes, statement_changes
from hipify_py.mirrors.wording.repairs import Repairs
from hipify_py.semantics.statements import Statement
from hipify_py.source.text import Source
from hipify_py.source.token_lists import text_at, texts
from hipify_py.source.tokens import Token

_LOOK_AHEAD = 200  # Rewrites. It keeps generated functions of great length from taking long.
_SHOWN_HUNKS = 3
_SHOWN_LINES = 4
_LINE_WIDTH = 160


class Hunk(NamedTuple):
    """The tokens that differ. `offset` is the place in the mirror, also where it has none."""

    expected: list[Token]
    found: list[Token]
    offset: int
    evidence: str  # The whole statements, which is what the baseline remembers.
    expected_at: int | None  # The place in the translation.
    statement_start: int  # In the mirror.
    former_evidence: tuple[str, ...] = ()  # What an earlier release may have recorded.


class _Rewrite(NamedTuple):
    cuda: list[Statement]
    translated: list[Statement]


def differences(
    cuda: list[Statement],
    translated: list[Statement],
    mirror: list[Statement],
    equivalents: Equivalents,
    fallback: int,
    repairs_in: Callable[[list[Statement]], Repairs],
) -> list[Hunk]:
    """Wherever the translation rewrote something, the mirror may say the same in its own way.
    `fallback` is the place to give if the mirror has no statements. `repairs_in` may cost a
    second translation, so it is called only if something differs."""
    if _keys(translated) == _keys(mirror):
        return []
    if len(cuda) == len(mirror) and all(map(equivalents.same, cuda, mirror)):
        return []
    rewrites = list(_rewrites(cuda, translated))
    mirror = list(_as_translated(mirror, rewrites, equivalents))
    if _keys(translated) == _keys(mirror):
        return []
    repairs = repairs_in(translated)
    mirror = list(repairs.applied_to(mirror))
    hints = {
        texts(statement)
        for rewrite in rewrites
        if any(token.text in HINTS for statement in rewrite.cuda for token in statement)
        for statement in rewrite.translated
    }.difference(_keys(mirror))
    expected = [s for s in repairs.expected_in(mirror) if texts(s) not in hints]
    return list(_hunks(expected, mirror, fallback, repairs))


def _keys(statements: Sequence[Statement]) -> list[tuple[str, ...]]:
    return list(map(texts, statements))


def _rewrites(cuda: list[Statement], translated: list[Statement]) -> Iterator[_Rewrite]:
    done = 0
    for before, after in (
        *statement_changes(_keys(cuda), _keys(translated)),
        (slice(len(cuda), None),) * 2,
    ):
        # The translation leaves strings alone, but a person may rename the calls in them.
        messages = (s for s in cuda[done : before.start] if any(t.text[0] == '"' for t in s))
        yield from (_Rewrite([each], [each]) for each in messages)
        done = before.stop
        old, new = cuda[before], translated[after]
        if old and len(old) == len(new):
            yield from (_Rewrite([a], [b]) for a, b in zip(old, new, strict=True))
        elif old:
            yield _Rewrite(old, new)


def _as_translated(
    mirror: list[Statement], rewrites: list[_Rewrite], equivalents: Equivalents
) -> Iterator[Statement]:
    """The mirror, with its own wording of each rewrite replaced by the translation's."""
    keys = _keys(mirror)
    unused = [(rewrite, _keys(rewrite.translated)) for rewrite in rewrites]
    index = 0
    while index < len(mirror):
        group = mirror[index : index + 1]
        for position, (rewrite, translated) in enumerate(unused[:_LOOK_AHEAD]):
            own = mirror[index : index + len(rewrite.cuda)]
            if translated and keys[index : index + len(translated)] == translated:
                group = mirror[index : index + len(translated)]
                yield from group
            elif len(own) == len(rewrite.cuda) and all(map(equivalents.same, rewrite.cuda, own)):
                group, offset = own, own[0][0].offset
                yield from ([Token(t.text, offset) for t in each] for each in rewrite.translated)
            else:
                continue
            del unused[position]
            break
        else:
            yield from group
        index += len(group)


def _hunks(
    expected: list[Statement], found: list[Statement], fallback: int, repairs: Repairs
) -> Iterator[Hunk]:
    for ours, theirs in changes(_keys(expected), _keys(found)):
        after = found[theirs.start : theirs.start + 1] or found[-1:]
        place = after[0][0].offset if after else fallback
        old, new = expected[ours], found[theirs]
        pairs = [([a], [b]) for a, b in zip(old, new, strict=False)]
        for a, b in pairs if len(old) == len(new) else [(old, new)]:
            hunk = _narrowed(list(chain(*a)), list(chain(*b)), place)
            own = hunk.evidence.partition("\0")[2]
            former = tuple(f"{text}\0{own}" for text in repairs.without_repairs(a, b))
            yield hunk._replace(former_evidence=former)


def _narrowed(expected: list[Token], found: list[Token], place: int) -> Hunk:
    evidence = f"{' '.join(texts(expected))}\0{' '.join(texts(found))}"
    if not expected or not found:
        at = expected[0].offset if expected else None
        place = found[0].offset if found else place
        return Hunk(expected, found, place, evidence, at, place)
    ours: list[Token] = []
    theirs: list[Token] = []
    for a, b in changes(texts(expected), texts(found)):
        # Where one side has nothing, its neighbouring token shows the line.
        ours += expected[a] or expected[max(a.start - 1, 0) :][:1]
        theirs += found[b] or found[max(b.start - 1, 0) :][:1]
    return Hunk(ours, theirs, theirs[0].offset, evidence, ours[0].offset, found[0].offset)


def with_names(statements: list[Statement], names: Mapping[str, str]) -> list[Statement]:
    """With parameters or functions renamed. Members of the same name are other things."""
    if not names:
        return statements
    return [
        [
            token._replace(text=names[token.text])
            if token.text in names and text_at(statement, index - 1) not in (".", "->")
            else token
            for index, token in enumerate(statement)
        ]
        for statement in statements
    ]


def short_diff(hunks: Sequence[Hunk], translation: Source, mirror: Source) -> str:
    """`-` lines are the translation's, and `+` lines the mirror's."""
    lines: list[str] = []
    for hunk in hunks[:_SHOWN_HUNKS]:
        shown = (*_lines("-", translation, hunk.expected), *_lines("+", mirror, hunk.found))
        if tuple(lines[-len(shown) :]) != shown:
            lines += shown
    if more := hunks[_SHOWN_HUNKS:]:
        lines.append(f"and {len(more)} more, from line {mirror.position(more[0].offset)[0]} on")
    return "\n".join(lines)


def _lines(sign: str, source: Source, tokens: Sequence[Token]) -> Iterator[str]:
    starts = sorted({source.line_start(token.offset) for token in tokens})
    for start in starts[:_SHOWN_LINES]:
        line = source.text[start : start + 4 * _LINE_WIDTH].partition("\n")[0].strip()
        yield f"{sign} {line[:_LINE_WIDTH]}{' …' * (len(line) > _LINE_WIDTH)}"
    if len(starts) > _SHOWN_LINES:
        yield f"{sign} …"
