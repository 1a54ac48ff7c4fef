"""Drift outside functions: macros, constants, types, instantiations and `#if` conditions."""

import re
from collections.abc import Iterator, Sequence

from hipify_py.mirrors.bodies.alternatives import chosen_from
from hipify_py.mirrors.bodies.differences import differences, with_names
from hipify_py.mirrors.bodies.functions import hunk_drift
from hipify_py.mirrors.matching import Match, match_items
from hipify_py.mirrors.results import Drift, content, drift, head_places, is_fork, place_of
from hipify_py.mirrors.sides import MirrorSide
from hipify_py.semantics.inventory import Inventory, Item
from hipify_py.semantics.signatures.reading import without_parameter_names
from hipify_py.semantics.spelling import is_error_check
from hipify_py.semantics.statements import Statement, view_of
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import Token

CODE = "declaration-drift"
# These only shorten names, and so are each file's own business.
_SHORTHAND = re.compile(r"using\s+(?:namespace\b|[\w:\s]+\Z)")
# So is giving one vendor's name another's meaning, which the translation may make a name's own.
_RENAMING = re.compile(r"#\s*define\s+(?:cuda|cu|hip)(\w+)\s+(?:hip|cu|cuda|mu|musa)\1\s*\Z")
_INSTANTIATION = re.compile(r"(?:extern\s+)?template\s+\w")
_PLATFORM_SWITCH = re.compile(
    r"(?!__CUDA_ARCH|__HIP_DEVICE|\w*VERSION)\w*(?:CUDA|HIP|ROCM|NVCC)\w*"
)


def outside_drift(side: MirrorSide) -> Iterator[Drift]:
    if side.is_fork:
        return
    matches = list(_matches(side))
    alternatives = chosen_from(side, side.functions) | chosen_from(side, matches)
    for translated, mirrored in matches:
        original = side.originals.get(translated) if translated else None
        if (original and is_fork(side.cuda.inventory, original)) or (
            mirrored and is_fork(side.inventory, mirrored)
        ):
            continue
        if translated and original and mirrored:
            yield from _changed(side, original, translated, mirrored)
        elif original and translated not in alternatives:
            yield from _alone(side.cuda.inventory, original, side.inventory, "is missing from")
        elif mirrored and not translated and not side.leaves_out(mirrored):
            yield from _alone(side.inventory, mirrored, side.cuda.inventory, "is not in")
    yield from _scopes(side, matches)
    guarded = [each for each in (*side.functions, *matches) if each.left not in alternatives]
    yield from _conditions(side, guarded)


def _items(inventory: Inventory) -> list[Item]:
    view, code = view_of(inventory.source), inventory.source.code
    return [
        item
        for item in inventory.items
        if item.kind not in ("function", "prototype")
        and not view.hides(item.span.start)
        and not _SHORTHAND.match(item.span.of(code))
        and not (item.kind == "macro" and _RENAMING.match(code, *item.span))
    ]


def _statements(inventory: Inventory, item: Item) -> list[Statement]:
    view = view_of(inventory.source)
    if _INSTANTIATION.match(inventory.source.code, item.span.start):
        return list(map(without_parameter_names, view.statements(item.parts)))
    if item.kind != "macro":
        return [statement for part in item.parts for statement in view.statements([part])]
    macro = inventory.source.macro_at(item.span.start)
    assert macro
    places = {
        name: f"${index}" for index, name in enumerate(macro.parameters or ()) if name != "..."
    }
    count = "" if macro.parameters is None else f"({len(macro.parameters)})"
    body = with_names(view.statements([item.body], in_macro=True), places)
    return [[Token(f"#define{count}", item.span.start)], *body]


def _matches(side: MirrorSide) -> Iterator[Match]:
    """What reads the same is paired first, since instantiations and macro calls share names."""
    ours, theirs = side.translation, side.inventory

    def key(inventory: Inventory, item: Item) -> tuple[object, ...]:
        statements = with_names(_statements(inventory, item), side.old_names)
        return item.kind == "macro" and item.name, *map(texts, statements)

    unpaired: dict[tuple[object, ...], list[Item]] = {}
    for item in _items(theirs):
        unpaired.setdefault(key(theirs, item), []).append(item)
    rest = []
    for item in _items(ours):
        if twins := unpaired.get(key(ours, item)):
            twin = next((each for each in twins if each.name == item.name), twins[0])
            twins.remove(twin)
            yield Match(item, twin)
        else:
            rest.append(item)
    others = sorted(item for items in unpaired.values() for item in items)
    yield from match_items(ours, rest, theirs, others, renames=False)


def _changed(side: MirrorSide, original: Item, translated: Item, mirrored: Item) -> list[Drift]:
    cuda = side.cuda.inventory
    expected = _statements(side.translation, translated)
    used = {token.text for statement in expected for token in statement}
    names = {old: new for old, new in side.old_names.items() if old not in used}
    found = with_names(_statements(side.inventory, mirrored), names)
    hunks = differences(
        _statements(cuda, original),
        expected,
        found,
        side.equivalents,
        mirrored.span.start,
        side.repairs(translated, _statements),
    )
    message = (
        f"{_title(original)} differs from the translation of {place_of(cuda, original)}. Carry "
        "the change over, or mark it `// hipify-py: fork`."
    )
    return hunk_drift(side, CODE, message, hunks, original, mirrored)


def _title(item: Item) -> str:
    kind = {"macro": "macro", "type": "type"}.get(item.kind, "declaration of")
    return f"The {kind} {item.bare_name}" if item.bare_name else "This declaration"


def _alone(inventory: Inventory, item: Item, other: Inventory, verb: str) -> list[Drift]:
    # A class that has nothing but functions is reported through them.
    is_hollow = item.kind == "type" and not any(
        p.of(inventory.source.code).strip() for p in item.parts[1:]
    )
    has_functions = any(item.span.holds(each.name_start) for each in inventory.functions)
    if (is_hollow and has_functions) or (item.kind == "macro" and is_error_check(item.name)):
        return []
    line = item.span.of(inventory.original.text).partition("\n")[0].strip()[:160]
    message = (
        f"{_title(item)} {verb} {other.source.path}. Put it in both or in neither, or mark it "
        f"`// hipify-py: fork`.\n{line}"
    )
    place, related = place_of(inventory, item), head_places(inventory, item)
    return drift(
        CODE,
        place,
        message,
        item.name or None,
        evidence=[content(inventory, item)],
        related=related,
    )


def _scopes(side: MirrorSide, matches: Sequence[Match]) -> Iterator[Drift]:
    """One finding for each namespace that differs, however much stands in it."""
    first: dict[tuple[str, str], Item] = {}
    for translated, mirrored in matches:
        if translated and mirrored and not is_fork(side.inventory, mirrored):
            ours, theirs = (item.name.rpartition("::")[0] for item in (translated, mirrored))
            if ours != theirs:
                first.setdefault(
                    (ours or "the global scope", theirs or "the global scope"), mirrored
                )
    for (ours, theirs), item in first.items():
        message = f"{_title(item)} stands in {theirs} here, and in {ours} in the source. Move it."
        yield from drift(
            CODE, place_of(side.inventory, item), message, evidence=[f"{ours} {theirs}"]
        )


def _guards(inventory: Inventory, item: Item) -> list[Statement]:
    guards = view_of(inventory.source).guards(item.span.start)
    # `#ifdef USE_CUDA` around the one file answers to `#ifdef USE_HIP` around the other.
    return [guard for guard in guards if not any(map(_PLATFORM_SWITCH.fullmatch, texts(guard)))]


def _conditions(side: MirrorSide, matches: Sequence[Match]) -> Iterator[Drift]:
    """One finding for each `#if` that differs, however much stands under it."""
    seen: set[str] = set()
    for translated, mirrored in matches:
        original = side.originals.get(translated) if translated else None
        if not (translated and original and mirrored) or is_fork(side.inventory, mirrored):
            continue
        cuda = _guards(side.cuda.inventory, original)
        expected, found = _guards(side.translation, translated), _guards(side.inventory, mirrored)
        repairs = side.repairs(translated, _guards)
        hunks = differences(cuda, expected, found, side.equivalents, mirrored.span.start, repairs)
        hunks = [hunk for hunk in hunks if hunk.evidence not in seen]
        seen.update(hunk.evidence for hunk in hunks)
        message = (
            f"{original.bare_name or 'This'} is compiled under other conditions than in "
            f"{place_of(side.cuda.inventory, original)}. Give both the same `#if`."
        )
        yield from hunk_drift(side, CODE, message, hunks, original, mirrored)
