"""What a source defines once in each branch of an `#if`, and its mirror only once."""

from collections.abc import Sequence

from hipify_py.mirrors.matching import Match
from hipify_py.mirrors.sides import MirrorSide
from hipify_py.semantics.inventory import Inventory, Item
from hipify_py.semantics.signatures.differences import Comparison
from hipify_py.semantics.signatures.reading import read_signature
from hipify_py.semantics.statements import view_of


def chosen_from(side: MirrorSide, matches: Sequence[Match]) -> set[Item]:
    """The definitions of the translation among which the mirror has made its choice, the chosen
    ones too. A mirror that keeps the `#if` has made none, and needs them all."""
    ours, theirs = view_of(side.translation.source), view_of(side.inventory.source)
    by_name: dict[str, list[Match]] = {}
    for match in matches:
        if match.left:
            by_name.setdefault(match.left.name, []).append(match)
    found: set[Item] = set()
    for group in by_name.values():
        namesakes = [left for left, _ in group if left]
        lacking = [left for left, right in group if left and not right]
        for kept, mirrored in group if lacking else ():
            if (
                kept
                and mirrored
                and len(theirs.guards(mirrored.span.start)) < len(ours.guards(kept.span.start))
            ):
                others = [i for i in lacking if _either_or(side.translation, kept, i, namesakes)]
                found.update((kept, *others) if others else ())
    return found


def _either_or(inventory: Inventory, one: Item, other: Item, namesakes: Sequence[Item]) -> bool:
    """Whether no build can have both. Overloads that stand in one branch are not alternatives."""
    if not view_of(inventory.source).guards(other.span.start):
        return False
    if one.kind == other.kind == "function":
        signatures = (read_signature(inventory, item, None) for item in (one, other))
        if not Comparison(declaration=True).differences(*signatures):
            return True
    for chain in inventory.source.chains:
        held = [[i for i in namesakes if b.body.holds(i.span.start)] for b in chain.branches]
        if [one] in held and [other] in held:
            return True
    return False
