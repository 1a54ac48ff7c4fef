"""A mirror may have any of the translation's repairs, or none: see `translate.phases.PLAIN`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from hipify_py.mirrors.wording.changes import changes, statement_changes
from hipify_py.mirrors.wording.normal_form import Wording
from hipify_py.semantics.statements import Statement
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import Token

Words = tuple[str, ...]
_LOOK_AHEAD = 200  # Statements. It keeps generated functions of great length from taking long.


class _Step(NamedTuple):
    """The same code without and with the repairs: one statement, unless they changed the count."""

    plain: list[Statement]
    repaired: list[Statement]


class Repairs:
    def __init__(self, plain: list[Statement], repaired: list[Statement], wording: Wording) -> None:
        self._wording = wording
        self._known: dict[Words, Words] = {}
        self._steps = list(_steps(plain, repaired))
        self._plain_at = {s.repaired[0][0].offset: s for s in self._steps if s.repaired}

    def _words(self, statement: Statement) -> Words:
        key = texts(statement)
        if key not in self._known:
            self._known[key] = texts(self._wording.of(statement))
        return self._known[key]

    def _worded(self, statements: list[Statement]) -> list[Words]:
        return list(map(self._words, statements))

    def expected_in(self, mirror: list[Statement]) -> list[Statement]:
        """The translation, less the statements that are only repairs and that the mirror lacks."""
        present = set(map(texts, mirror))
        return [
            statement
            for step in self._steps
            for statement in step.repaired
            if step.plain or texts(statement) in present
        ]

    def applied_to(self, mirror: list[Statement]) -> Iterator[Statement]:
        """The mirror, with each statement that is in step worded as the translation has it."""
        unused = [
            (step, self._worded(step.plain), self._worded(step.repaired))
            for step in self._steps
            if step.plain
        ]
        worded, index = self._worded(mirror), 0
        while index < len(mirror):
            for position, (step, plain, repaired) in enumerate(unused[:_LOOK_AHEAD]):
                if count := _fit(plain, repaired, worded, index):
                    own, offset = mirror[index : index + count], mirror[index][0].offset
                    if list(map(texts, own)) != list(map(texts, step.repaired)):
                        own = [[Token(t.text, offset) for t in each] for each in step.repaired]
                    yield from own
                    del unused[position]
                    index += count
                    break
            else:
                yield mirror[index]
                index += 1

    def without_repairs(self, expected: list[Statement], found: list[Statement]) -> list[str]:
        """How a release that lacked these repairs would have worded `expected`: plainly, or with
        the casts that it wrote into the mirror."""
        steps = (self._plain_at.get(statement[0].offset) for statement in expected)
        plain = [statement for step in steps if step for statement in step.plain]
        ours, theirs = self._reworded(plain), self._reworded(found)
        patched = list(texts(list(chain(*found))))
        for wanted, own in reversed(list(changes(texts(ours), texts(theirs)))):
            replaced = theirs[own]
            start = theirs[own.start - 1].offset + 1 if own.start else 0
            start = replaced[0].offset if replaced else start
            patched[start : replaced[-1].offset + 1 if replaced else start] = texts(ours[wanted])
        return [" ".join(texts(list(chain(*plain)))), " ".join(patched)]

    def _reworded(self, statements: Sequence[Statement]) -> list[Token]:
        """Each token has its index in all the statements together."""
        tokens: list[Token] = []
        before = 0
        for statement in statements:
            tokens += (Token(t.text, before + t.offset) for t in self._wording.of(statement))
            before += len(statement)
        return tokens


def _steps(plain: list[Statement], repaired: list[Statement]) -> Iterator[_Step]:
    done = 0
    end = slice(len(plain), None), slice(len(repaired), None)
    for before, after in (
        *statement_changes(list(map(texts, plain)), list(map(texts, repaired))),
        end,
    ):
        yield from (_Step(same := [each], same) for each in repaired[done : after.start])
        done = after.stop
        old, new = plain[before], repaired[after]
        if len(old) == len(new):
            yield from (_Step([a], [b]) for a, b in zip(old, new, strict=True))
        else:
            yield _Step(old, new)


def _fit(plain: list[Words], repaired: list[Words], mirror: list[Words], index: int) -> int:
    """How many of the mirror's statements from `index` on say what a step says."""
    for wanted in repaired, plain:
        if wanted and mirror[index : index + len(wanted)] == wanted:
            return len(wanted)
    if plain == repaired or len(plain) != 1 or len(repaired) != 1:
        return 0
    return int(is_between(plain[0], repaired[0], mirror[index]))


def is_between(plain: Words, repaired: Words, own: Words) -> bool:
    """Whether `own` has, wherever the two differ, what one of them has."""
    if not set(own) <= {*plain, *repaired}:
        return False

    def after(reached: set[int], *choices: Words) -> set[int]:
        return {at + len(c) for at in reached for c in choices if own[at : at + len(c)] == c}

    reached, done = {0}, 0
    for old, new in changes(plain, repaired):
        reached, done = after(reached, plain[done : old.start]), old.stop
        # Where two repairs end together, only one of their brackets may be there.
        closers = len(repaired[new]) if set(repaired[new]) == {")"} and not plain[old] else 0
        reached = after(reached, plain[old], repaired[new], *((")",) * n for n in range(closers)))
    return len(own) in after(reached, plain[done:])
