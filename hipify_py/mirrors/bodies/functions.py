"""A mirror's functions against those of its source: missing, extra, renamed or different."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hipify_py.mirrors.bodies.alternatives import chosen_from
from hipify_py.mirrors.bodies.differences import Hunk, differences, short_diff, with_names
from hipify_py.mirrors.matching import match_items
from hipify_py.mirrors.results import (
    Drift,
    Place,
    content,
    drift,
    head_places,
    is_fork,
    is_silenced,
    place_of,
)
from hipify_py.mirrors.sides import MirrorSide, live
from hipify_py.mirrors.signatures.agreement import (
    Trio,
    signature_drift,
    with_mirror,
    without_mirror,
)
from hipify_py.semantics.inventory import Inventory, Item
from hipify_py.semantics.signatures.reading import Signature
from hipify_py.semantics.spelling import is_error_check
from hipify_py.semantics.statements import Statement, view_of
from hipify_py.source.span import Span
from hipify_py.source.token_lists import texts

_BRACKETS = re.compile(r"[\s;(){}\[\]]")
_INITIALISERS = re.compile(r"(?<!:):(?!:)")


def function_drift(side: MirrorSide) -> Iterator[Drift]:
    alternatives = chosen_from(side, side.functions)
    for translated, mirrored in side.functions:
        original = side.originals.get(translated) if translated else None
        if translated and original and mirrored:
            trio = with_mirror(side, translated, mirrored)
            yield from signature_drift(trio)
            forked = side.is_fork or is_fork(side.cuda.inventory, original)
            forked = forked or is_fork(side.inventory, mirrored)
            if translated.name != mirrored.name and (trio.header or not forked):
                yield from _renamed(side, original, mirrored)
            if not forked:
                yield from _body(side, trio, translated, mirrored)
        elif translated and original:
            yield from signature_drift(without_mirror(side.cuda, original))
            if translated not in alternatives:
                yield from _missing(side, translated, original)
        elif mirrored and not translated:
            yield from _extra(side, mirrored)
    yield from _prototypes(side)


def _prototypes(side: MirrorSide) -> Iterator[Drift]:
    """Either file may declare ahead what it likes, but where both do, they must agree."""
    ours, theirs = side.translation, side.inventory
    lists = live(ours, ours.prototypes), live(theirs, theirs.prototypes)
    for left, right in match_items(ours, lists[0], theirs, lists[1], renames=False):
        if left and right and left in side.originals:
            yield from signature_drift(with_mirror(side, left, right))


def _renamed(side: MirrorSide, original: Item, mirrored: Item) -> list[Drift]:
    cuda = side.cuda.inventory
    names = original.bare_name, mirrored.bare_name
    ours, theirs = names if names[0] != names[1] else (original.name, mirrored.name)
    message = f"{ours} in {place_of(cuda, original)} is called {theirs} here. Give both one name."
    return drift(
        "function-renamed",
        place_of(side.inventory, mirrored),
        message,
        original.name,
        evidence=[mirrored.name],
        related=[*head_places(cuda, original), *head_places(side.inventory, mirrored)],
    )


def _missing(side: MirrorSide, translated: Item, original: Item) -> list[Drift]:
    cuda = side.cuda.inventory
    forked = side.is_fork and original not in side.cuda.declared.of
    hidden = view_of(side.translation.source).hides(translated.name_start)
    if forked or hidden or is_fork(cuda, original) or _is_check_helper(original):
        return []
    message = (
        f"{original.label} is missing from {side.inventory.source.path}. Add it with "
        f"`hipify-py sync --function {original.label}`."
    )
    return _alone("function-missing", cuda, original, message)


def _extra(side: MirrorSide, item: Item) -> list[Drift]:
    mirror = side.inventory
    hidden = view_of(mirror.source).hides(item.name_start)
    hidden = hidden or side.leaves_out(item)
    if side.is_fork or hidden or is_fork(mirror, item) or _is_check_helper(item):
        return []
    message = (
        f"{item.label} is only in the mirror, and not in {side.cuda.inventory.source.path}. "
        "Remove it, or mark it `// hipify-py: fork`."
    )
    return _alone("function-only-in-mirror", mirror, item, message)


def _is_check_helper(item: Item) -> bool:
    """An added error check brings its definition along."""
    return is_error_check(item.bare_name) and not item.is_kernel and not item.owners


def _alone(code: str, inventory: Inventory, item: Item, message: str) -> list[Drift]:
    place, related = place_of(inventory, item), head_places(inventory, item)
    return drift(
        code, place, message, item.name, evidence=[content(inventory, item)], related=related
    )


def _code_of(inventory: Inventory, item: Item) -> list[Span]:
    """The body, with a constructor's initialisers."""
    colon = _INITIALISERS.search(inventory.source.code, item.parameters.end, item.body.start)
    return [Span(colon.start() if colon else item.body.start, item.body.end)]


def _statements_of(inventory: Inventory, item: Item) -> list[Statement]:
    return view_of(inventory.source).statements(_code_of(inventory, item))


def _set_aside_in(inventory: Inventory, item: Item) -> list[Statement]:
    return view_of(inventory.source).set_aside(_code_of(inventory, item))


def _text_of(inventory: Inventory, item: Item) -> str:
    return _code_of(inventory, item)[0].of(inventory.source.text)


def _have_same_names(trio: Trio) -> bool:
    assert trio.mirror
    return not next(_parameter_names(trio.cuda, trio.mirror))


def _body(side: MirrorSide, trio: Trio, translated: Item, mirrored: Item) -> list[Drift]:
    assert trio.mirror
    original = trio.cuda.item
    files = (
        (side.cuda.inventory, original),
        (side.translation, translated),
        (side.inventory, mirrored),
    )
    if len({_text_of(*each) for each in files[1:]}) == 1 and _have_same_names(trio):
        return []
    # A mirror whose build sets the project's own switch may keep CUDA's side as it is written.
    is_set_aside = mirrored.body.start in side.inventory.source.platform_branches.cuda_sides
    if is_set_aside and content(*files[0]) == content(*files[2]):
        return []
    cuda, expected, found = (_statements_of(*each) for each in files)
    used = {token.text for statement in expected for token in statement}
    calls = {old: new for old, new in side.old_names.items() if old not in used}
    attempts = (
        (
            differences(
                cuda,
                expected,
                with_names(found, {**calls, **names}),
                side.equivalents,
                mirrored.body.start,
                side.repairs(translated, _statements_of),
            ),
            names,
        )
        for names in _parameter_names(trio.cuda, trio.mirror)
    )
    hunks, names = min(attempts, key=lambda attempt: len(attempt[0]))
    set_aside = [_set_aside_in(*each) for each in files[1:]]
    if all(set_aside) and [*map(texts, set_aside[1])] != [*map(texts, _set_aside_in(*files[0]))]:
        theirs = with_names(set_aside[1], {**calls, **names})
        repairs = side.repairs(translated, _set_aside_in)
        hunks += differences(
            [], set_aside[0], theirs, side.equivalents, mirrored.body.start, repairs
        )
    if side.syntax_error and mirrored.span.holds(side.syntax_error.offset):
        # A lost bracket or `;` is reported as a syntax error, and not again as drift.
        bodies = [item.body.of(inventory.source.code) for inventory, item in files[1:]]
        at = side.syntax_error.offset
        hunks = [
            h for h in hunks if not (h.found and h.statement_start <= at <= h.found[-1].offset)
        ]
        hunks = [h for h in hunks if not _differ_in_brackets(*h.evidence.split("\0"))]
        hunks = [] if _differ_in_brackets(*bodies) else hunks
    message = (
        f"{original.label} differs from the translation of {place_of(*files[0])}. Carry the "
        "change over, or mark the function `// hipify-py: fork`."
    )
    return hunk_drift(side, "body-drift", message, hunks, original, mirrored)


def _differ_in_brackets(ours: str, theirs: str) -> bool:
    return _BRACKETS.sub("", ours) == _BRACKETS.sub("", theirs)


def _parameter_names(cuda: Signature, mirror: Signature) -> Iterator[Mapping[str, str]]:
    """How the mirror's parameter names may be read: by position, or if they are the same names
    in another order, also as they stand."""
    names: dict[str, str] = {}
    for ours, theirs in (
        (cuda.template_names, mirror.template_names),
        ([p.name for p in cuda.parameters], [p.name for p in mirror.parameters]),
    ):
        if len(ours) == len(theirs):
            names.update((b, a) for a, b in zip(ours, theirs, strict=True) if a and b and a != b)
    yield names
    if not names.keys().isdisjoint(names.values()):
        yield {old: new for old, new in names.items() if old not in names.values()}


def hunk_drift(
    side: MirrorSide, code: str, message: str, hunks: Sequence[Hunk], original: Item, mirrored: Item
) -> list[Drift]:
    """One finding for all the hunks that no marker silences, at the first of them."""
    mirror, translation = side.inventory.original, side.translation.original

    def is_wanted(hunk: Hunk) -> bool:
        places = [Place(mirror, offset) for offset in (hunk.offset, hunk.statement_start)]
        if hunk.expected_at is not None:
            places.append(Place(translation, hunk.expected_at))
        return not is_silenced(code, places)

    def finding(shown: Sequence[Hunk]) -> list[Drift]:
        return drift(
            code,
            Place(mirror, shown[0].offset),
            f"{message}\n{short_diff(shown, translation, mirror)}",
            original.name,
            evidence=[hunk.evidence for hunk in shown],
            related=[
                *head_places(side.cuda.inventory, original),
                *head_places(side.inventory, mirrored),
            ],
        )

    hunks = sorted(filter(is_wanted, hunks), key=lambda hunk: hunk.offset)
    return [
        whole._replace(
            parts=tuple(part.finding for hunk in hunks for part in finding([hunk])),
            former_evidence=tuple(hunk.former_evidence for hunk in hunks),
        )
        for whole in (finding(hunks) if hunks else ())
    ]
