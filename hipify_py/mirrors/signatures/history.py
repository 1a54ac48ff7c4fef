"""The signatures that CUDA sources offer to other files, and how they changed since a commit."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hipify_py.mirrors.matching import match_items
from hipify_py.mirrors.pairing.pairs import wraps
from hipify_py.mirrors.pairing.selection import FileSet, Selection
from hipify_py.mirrors.pairing.workspace import PastWorkspace, Workspace
from hipify_py.mirrors.results import is_fork
from hipify_py.mirrors.sides import CudaSide, MirrorSide, live
from hipify_py.mirrors.signatures.agreement import with_mirror
from hipify_py.semantics.inventory import Item, inventory_of
from hipify_py.semantics.signatures.differences import Comparison, swapped
from hipify_py.semantics.signatures.prototypes import WITH_HEADER
from hipify_py.semantics.signatures.reading import Signature, read_signature
from hipify_py.source.text import Source

Kind = Literal["added", "removed", "changed"]


class Change(NamedTuple):
    """`mirror` and `header` say whether each followed, and are None where there is none to."""

    kind: Kind
    old: Signature | None
    new: Signature | None
    mirror: bool | None
    header: bool | None

    @property
    def signature(self) -> Signature:
        found = self.new or self.old
        assert found
        return found


def offered(source: Source) -> list[Signature]:
    """The kernels, and the host functions that another file can call, sorted by name."""
    inventory = inventory_of(source)
    signatures = (read_signature(inventory, i, None) for i in live(inventory, inventory.functions))
    return sorted(filter(_is_offered, signatures), key=lambda each: (each.item.name, each.text))


def _is_offered(signature: Signature) -> bool:
    is_device_only = signature.spaces == {"__device__"}
    return signature.item.is_kernel or not (signature.is_local or is_device_only)


def changes_since(selection: Selection, past: PastWorkspace) -> Iterator[Change]:
    now = selection.workspace
    present = {files.source: files for files in selection.sets if files.source}
    moves = past.moves()
    for name, files in present.items():
        old_name = moves.get(name, name)
        if past.has_changed(name):
            before = CudaSide(past, past.read(old_name)) if past.has(old_name) else None
            yield from _changes(before, CudaSide(now, now.read(name)), now, files.mirror)
    for name in now.not_excluded(past.pairing.sources):
        is_gone = not now.has(name) and name not in moves.values()
        mirror = past.pairing.mirror_of(name) if is_gone else None
        if is_gone and _is_selected(selection, FileSet(name, mirror)):
            yield from _changes(CudaSide(past, past.read(name)), None, now, mirror)


def _is_selected(selection: Selection, files: FileSet) -> bool:
    return any(
        asked in (".", files.source, files.mirror) or files.key.startswith(f"{asked}/")
        for asked in selection.names
    )


def _changes(
    before: CudaSide | None, after: CudaSide | None, now: Workspace, mirror_name: str | None
) -> Iterator[Change]:
    mirror = now.read(mirror_name) if mirror_name and now.has(mirror_name) else None
    if mirror and after and wraps(mirror, after.inventory.original):
        mirror = None
    followers = _Followers(before, after, now, mirror)
    for old, new in _pairs(before, after):
        if not old or not new or _differ(old, new):
            kind: Kind = "changed" if old and new else "added" if new else "removed"
            yield Change(kind, old, new, followers.mirror(old, new), followers.header(old, new))


def _pairs(
    before: CudaSide | None, after: CudaSide | None
) -> list[tuple[Signature | None, Signature | None]]:
    def typed(side: CudaSide | None) -> dict[Item, Signature]:
        items = [each.item for each in offered(side.inventory.original)] if side else []
        return {item: side.typed.signature(side.inventory, item) for item in items if side}

    old, new = typed(before), typed(after)
    if not before or not after:
        return [*((each, None) for each in old.values()), *((None, each) for each in new.values())]
    matches = match_items(before.inventory, list(old), after.inventory, list(new), renames=False)
    return [(left and old[left], right and new[right]) for left, right in matches]


def _differ(old: Signature, new: Signature) -> bool:
    return bool(Comparison().differences(old, new) or swapped(old, new))


class _Followers:
    def __init__(
        self, before: CudaSide | None, after: CudaSide | None, now: Workspace, mirror: Source | None
    ) -> None:
        self._before, self._after, self._now, self._mirror = before, after, now, mirror
        self._side = MirrorSide(after, mirror) if after and mirror else None

    def mirror(self, old: Signature | None, new: Signature | None) -> bool | None:
        side = self._side
        if not self._mirror:
            return None
        if not new:
            assert old
            # Of an overloaded name, only a leftover that has no source counts.
            matches = side.functions if side else []
            kept = {right for left, right in matches if left and right and left.name == right.name}
            rest = (item for item in inventory_of(self._mirror).functions if item not in kept)
            return all(item.name != old.item.name for item in rest)
        assert side
        for left, right in side.functions:
            if left and right and side.originals.get(left) == new.item:
                trio = with_mirror(side, left, right)
                assert trio.mirror
                agrees = not trio.mirror_from_cuda and not swapped(new, trio.mirror)
                return agrees and left.name == right.name
        is_own = side.is_fork and new.item not in side.cuda.declared.of
        return None if is_own or is_fork(new.inventory, new.item) else False

    def header(self, old: Signature | None, new: Signature | None) -> bool | None:
        after = self._after
        if after and new and (prototype := after.declared.of.get(new.item)):
            return new.item not in after.declared.disagreeing and not swapped(prototype, new)
        was = self._before.declared.of.get(old.item) if self._before and old else None
        if not was:
            return None
        if new:
            return None  # It is no longer declared, which is the header's own choice.
        header = self._now.read_if_possible(self._now.name_of(was.inventory.source.path))
        inventory = inventory_of(header) if header else None
        stale = read_signature(was.inventory, was.item, None)
        return not inventory or all(
            WITH_HEADER.differences(stale, read_signature(inventory, item, None))
            for item in live(inventory, inventory.prototypes)
            if item.name == was.item.name
        )
