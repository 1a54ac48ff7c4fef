"""Hand-written calls of a function whose parameters the merge changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hipify_py.merge.parts import Part
from hipify_py.merge.units import Unit, Words
from hipify_py.source.token_lists import closing, is_name, split, texts
from hipify_py.source.tokens import Token

_AFTER_A_CALLEE = ("(", "<", "<<<")


def calls_left_behind(parts: Sequence[Part]) -> Iterator[tuple[Part, str]]:
    """Each with the name of the function. The source's own calls have followed the change."""
    changed = {name for part in parts if (name := _changed_function(part))}
    told = set()
    for part in parts if changed else ():
        slot = part.slot
        if not slot.own or not part.place.is_written or (slot.hold and slot.hold.kind != "quiet"):
            continue
        follows = None if slot.hold else slot.old or slot.new
        for name in sorted(changed.intersection(_calls(slot.own) - _calls(follows))):
            if name != slot.own.bare_name and (part.item, name) not in told:
                told.add((part.item, name))
                yield part, name


def _calls(unit: Unit | None) -> Counter[str]:
    pairs = pairwise(unit.words if unit else ())
    return Counter(name for name, after in pairs if after in _AFTER_A_CALLEE)


def _changed_function(part: Part) -> str | None:
    slot = part.slot
    if (
        not (slot.old and slot.own and slot.new and slot.new.name)
        or slot.hold
        or not slot.is_changed
    ):
        return None
    old, own, new = map(_parameters, (slot.old, slot.own, slot.new))
    return None if _still_fits(old, new) or _still_fits(own, new) else slot.new.bare_name


def _still_fits(old: list[Words], new: list[Words]) -> bool:
    """Parameters may get new names, and more of them may come if they have defaults."""
    if len(old) > len(new) or not all("=" in each for each in new[len(old) :]):
        return False
    before, after = ([_type_and_name(each) for each in side[: len(old)]] for side in (old, new))
    names = {name for _, name in before if name}
    return all(
        was == now and (name == former or name not in names)
        for (was, former), (now, name) in zip(before, after, strict=True)
    )


def _type_and_name(parameter: Words) -> tuple[Words, str]:
    words = parameter[: parameter.index("=")] if "=" in parameter else parameter
    return (words[:-1], words[-1]) if len(words) > 1 and is_name(words[-1]) else (words, "")


def _parameters(unit: Unit) -> list[Words]:
    words = (unit.children[0] if unit.children else unit).words
    tokens = [Token(word, 2 * at) for at, word in enumerate(words)]
    for at, pair in enumerate(pairwise(words), 1):
        if pair == (unit.bare_name, "("):
            listed = split(tokens[at + 1 : closing(tokens, at)], "declarations")
            return [each for each in map(texts, listed) if each not in ((), ("void",))]
    return []
