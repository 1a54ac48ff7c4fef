"""Whether source, mirror and header agree on a signature, and which is the odd one out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.mirrors.results import Drift, Place, drift, head_places, place_of
from hipify_py.mirrors.sides import CudaSide, MirrorSide
from hipify_py.semantics.inventory import Item
from hipify_py.semantics.signatures.differences import (
    Comparison,
    Difference,
    keyword_change,
    listed_names,
    swapped,
)
from hipify_py.semantics.signatures.prototypes import WITH_HEADER
from hipify_py.semantics.signatures.reading import Signature, Type, read_signature
from hipify_py.source.token_lists import spelled

_SHOWN_DIFFERENCES = 4


class Trio(NamedTuple):
    """One function in each file that has it, and how the mirror's differs from the others."""

    cuda: Signature
    header: Signature | None
    mirror: Signature | None = None
    mirror_from_cuda: Sequence[Difference] = ()
    mirror_from_header: Sequence[Difference] = ()
    # What of that is due to the header, whose typedefs give AMD another type than NVIDIA.
    mirror_from_typedefs: Sequence[Difference] = ()

    @property
    def header_from_cuda(self) -> list[Difference]:
        return WITH_HEADER.differences(self.cuda, self.header) if self.header else []


def without_mirror(cuda: CudaSide, item: Item) -> Trio:
    return Trio(cuda.typed.signature(cuda.inventory, item), cuda.declared.of.get(item))


def with_mirror(side: MirrorSide, translated: Item, mirrored: Item) -> Trio:
    trio = without_mirror(side.cuda, side.originals[translated])
    mirror = side.typed.signature(side.inventory, mirrored)
    if trio.header and trio.header.has_c_linkage:  # Both definitions get it from there.
        mirror = mirror._replace(has_c_linkage=trio.cuda.has_c_linkage)
    spellings = side.equivalents.spellings
    is_prototype = mirrored.kind == "prototype"
    from_cuda = Comparison(spellings).differences(trio.cuda, mirror)
    if from_cuda:
        # What the translation itself changes, such as launch bounds, is no difference.
        expected = read_signature(side.translation, translated, None)
        from_translation = Comparison(spellings, is_prototype).differences(expected, mirror)
        from_cuda = min(from_cuda, from_translation, key=len)
    from_header = []
    if trio.header:
        as_hip = side.typed.signature(trio.header.inventory, trio.header.item)
        from_header = Comparison(spellings, declaration=True).differences(as_hip, mirror)
        if not from_header and not trio.header_from_cuda:
            # Each has the type that the header's typedef gives its platform.
            from_cuda = [each for each in from_cuda if not each.is_about_types]
        parted = _parted_types(Comparison(spellings), trio.header, as_hip, mirror)
        trio = trio._replace(mirror_from_typedefs=list(parted))
    return trio._replace(mirror=mirror, mirror_from_cuda=from_cuda, mirror_from_header=from_header)


def _parted_types(
    comparison: Comparison, as_cuda: Signature, as_hip: Signature, mirror: Signature
) -> Iterator[Difference]:
    if len(mirror.parameters) != len(as_hip.parameters):
        return
    types = (
        [each.result, *(p.type for p in each.parameters)] for each in (as_cuda, as_hip, mirror)
    )
    offsets = [mirror.item.name_start, *(parameter.offset for parameter in mirror.parameters)]
    for number, (cuda, hip, mirrored) in enumerate(zip(*types, strict=True)):
        meant = Type((hip.canonical or "",), hip.canonical)
        is_known = cuda.canonical and hip.canonical and mirrored.canonical
        if is_known and not (
            comparison.same_type(cuda, meant) or comparison.same_type(hip, mirrored)
        ):
            part = f"parameter {number}" if number else "the result"
            ours, theirs = spelled(mirrored.words), spelled(hip.words)
            text = f"{part} is `{ours}`, and on AMD `{theirs}` is `{hip.canonical}`"
            yield Difference(text, offsets[number], True)


def signature_drift(trio: Trio) -> Iterator[Drift]:
    cuda, header, mirror, from_cuda, from_header, from_typedefs = trio
    if mirror and from_cuda and trio.header_from_cuda and from_header:
        yield from _mismatch(
            trio, mirror, from_cuda, "all three files disagree, and the mirror with the source"
        )
    elif header and trio.header_from_cuda and mirror and not from_cuda:
        yield from _odd_one(trio, header, trio.header_from_cuda)
    elif header and trio.header_from_cuda:
        differences = WITH_HEADER.differences(header, cuda)
        if mirror:
            yield from _odd_one(trio, cuda, differences)
        else:
            lead = "the CUDA source disagrees with its header"
            yield from _mismatch(trio, cuda, differences, lead)
    elif mirror and from_cuda and header:
        yield from _odd_one(trio, mirror, from_cuda)
    elif mirror and from_cuda:
        lead = "the mirror disagrees with the CUDA source"
        yield from _mismatch(trio, mirror, from_cuda, lead)
    elif mirror and from_typedefs:
        yield from _mismatch(trio, mirror, from_typedefs, "the mirror disagrees with the header")
    else:
        yield from _swaps(trio)
        yield from _hints(trio)


def _role(trio: Trio, signature: Signature) -> str:
    return (
        "CUDA source"
        if signature is trio.cuda
        else "header"
        if signature is trio.header
        else "mirror"
    )


def _present(trio: Trio) -> list[Signature]:
    return [signature for signature in trio[:3] if signature]


def _odd_one(trio: Trio, odd: Signature, differences: Sequence[Difference]) -> list[Drift]:
    return _mismatch(trio, odd, differences, f"the {_role(trio, odd)} is the odd one out")


def _mismatch(
    trio: Trio, odd: Signature, differences: Sequence[Difference], lead: str
) -> list[Drift]:
    listed = "; ".join(each.text for each in differences[:_SHOWN_DIFFERENCES])
    more = "; and more" * (len(differences) > _SHOWN_DIFFERENCES)
    message = f"In {trio.cuda.item.label}, {lead}: {listed}{more}. Give them one signature."
    return _about(
        trio, "signature-mismatch", Place(odd.inventory.original, differences[0].offset), message
    )


def _about(trio: Trio, code: str, place: Place, message: str) -> list[Drift]:
    signatures = _present(trio)
    lines = (f"\n{place_of(each.inventory, each.item)}: {each.text}" for each in signatures)
    return drift(
        code,
        place,
        message + "".join(lines),
        trio.cuda.item.name,
        evidence=["\0".join(each.shape for each in signatures)],
        severity="error" if code == "signature-mismatch" else "warning",
        related=[place for each in signatures for place in head_places(each.inventory, each.item)],
    )


def _swaps(trio: Trio) -> list[Drift]:
    cuda, header, mirror = trio[:3]
    in_header = swapped(cuda, header) if header else []
    in_mirror = swapped(cuda, mirror) if mirror else []
    if header and in_header and (in_mirror or not mirror):
        odd, moved = cuda, swapped(header, cuda)
    elif header and in_header:
        odd, moved = header, in_header
    elif mirror and in_mirror:
        odd, moved = mirror, in_mirror
    else:
        return []
    names = listed_names(moved)
    message = (
        f"{cuda.item.label}: In the {_role(trio, odd)}, {names} have traded places. They have "
        "one type, so no compiler will notice. Put them in one order."
    )
    return _about(
        trio, "parameters-swapped", Place(odd.inventory.original, moved[0].offset), message
    )


def _hints(trio: Trio) -> list[Drift]:
    if not trio.mirror or not (change := keyword_change(trio.cuda.hints, trio.mirror.hints)):
        return []
    message = (
        f"{trio.cuda.item.label}: In the mirror, {change}. That changes linkage or speed, and "
        "no result; align the two if it is not meant."
    )
    place = place_of(trio.mirror.inventory, trio.mirror.item)
    return drift("specifier-differs", place, message, trio.cuda.item.name, severity="note")
