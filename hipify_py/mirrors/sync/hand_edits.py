"""Which of a mirror's differences from the old translation are hand edits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from hipify_py.merge.alignment import in_order, likeness
from hipify_py.merge.splitting import split_cpp
from hipify_py.merge.units import Unit, Words, code_of, numbered
from hipify_py.merge.verdicts import Judge
from hipify_py.mirrors.equivalents import Equivalents
from hipify_py.mirrors.sync.history import History
from hipify_py.mirrors.wording.normal_form import Wording
from hipify_py.mirrors.wording.repairs import is_between
from hipify_py.semantics.context import Context
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import Token

_PLATFORM_PREFIX = re.compile(r"^(?:cuda|cudnn|cu|hip|miopen)_?", re.IGNORECASE)


class HandEdits(Judge):
    """A statement is no edit where `check` sees no drift: if it lacks the translation's repairs,
    or has a direct call where the translation has an adapter. The texts may be costly to get, so
    they are asked for only if something differs."""

    def __init__(
        self,
        context: Context,
        mirror: str,
        versions: Sequence[str],
        translated: Callable[[str, bool], str],
        history: History,
    ) -> None:
        """`versions` are of the source, the base first. `translated` gives the translation of one,
        plain or not."""
        self._wording, self._equivalents = Wording(context), Equivalents(context.tables)
        self._mirror, self._versions = mirror, versions
        self._translated, self._history = translated, history

    @cached_property
    def _origins(self) -> tuple[dict[Words, Words], dict[Words, Words]]:
        """For each statement of a translation: the source's, and the plain translation's."""
        found: tuple[dict[Words, Words], dict[Words, Words]] = {}, {}
        for source in self._versions:
            versions = self._translated(source, False), source, self._translated(source, True)
            translated, *others = (numbered(code_of(split_cpp(text))) for text in versions)
            for origins, other in zip(found, others, strict=True):
                origins.update((a.words, b.words) for a, b in in_order(translated, other, _alike))
        return found

    def lacks_only_repairs(self, translated: Unit, own: Unit) -> bool:
        plain = self._origins[1].get(translated.words, translated.words)
        versions = plain, translated.words, own.words
        return is_between(*(texts(self._wording.of(_tokens(words))) for words in versions))

    def says_the_same(self, translated: Unit, own: Unit) -> bool:
        ours, theirs = code_of([translated]), code_of([own])
        return len(ours) == len(theirs) and all(map(self._is_same, ours, theirs))

    def _is_same(self, translated: Unit, own: Unit) -> bool:
        if translated.kind != own.kind or translated.words == own.words:
            return translated.kind == own.kind
        cuda = self._origins[0].get(translated.words, translated.words)
        is_equivalent = self._equivalents.same(_tokens(cuda), _tokens(own.words))
        return is_equivalent or self.lacks_only_repairs(translated, own)

    @cached_property
    def _deleted(self) -> set[tuple[str, Words]] | None:
        """None if the mirror has no past to tell by."""
        present, earlier = _statements(self._mirror), set(self._history.earlier_mirrors())
        if record := self._history.store and self._history.store.read():
            earlier |= {record.before, record.after}
        if not earlier:
            return None
        return {each for text in earlier - {self._mirror} for each in _statements(text) - present}

    def was_deleted(self, old: Unit) -> bool:
        return self._deleted is None or _identity(old) in self._deleted

    def _more_than_in_base(self, sources: Iterable[str | None]) -> set[Words]:
        texts = self._versions[0], *filter(None, sources)
        base, *others = (Counter(map(_on_any_platform, code_of(split_cpp(t)))) for t in texts)
        return {words for version in others for words in version - base}

    @cached_property
    def _earlier(self) -> set[Words]:
        return self._more_than_in_base(self._history.sources_before_mirror())

    def is_stale(self, own: Unit) -> bool:
        return _on_any_platform(own) in self._earlier

    @cached_property
    def _later(self) -> set[Words]:
        between = map(self._history.text, self._history.sources.since)
        return self._more_than_in_base(between) - self._more_than_in_base(self._versions[1:])

    def is_ahead(self, own: Unit) -> bool:
        return _on_any_platform(own) in self._later


def _on_any_platform(unit: Unit) -> Words:
    """To translate many old versions would take long, and this is enough to know them by."""
    return tuple(_PLATFORM_PREFIX.sub("", word) for word in unit.words)


def _alike(first: Unit, second: Unit) -> float:
    """A translation may change every word of a statement."""
    return (first.kind == second.kind) * (1 + likeness(first, second)) / 2


def _tokens(words: Words) -> list[Token]:
    return [Token(word, 2 * at) for at, word in enumerate(words)]


def _identity(unit: Unit) -> tuple[str, Words]:
    """With the function or class that it is in."""
    return unit.path.rpartition("::")[2], unit.words


def _statements(text: str) -> Counter[tuple[str, Words]]:
    return Counter(_identity(unit) for unit in code_of(split_cpp(text)) if unit.kind != "close")
