"""The files of one set, each taken apart once."""

from collections.abc import Callable, Sequence
from functools import cached_property

from hipify_py.mirrors.equivalents import Equivalents
from hipify_py.mirrors.matching import Match, match_items
from hipify_py.mirrors.pairing.headers import is_defined_elsewhere, own_headers
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.mirrors.results import content
from hipify_py.mirrors.syntax_errors import first_error
from hipify_py.mirrors.wording.nearest import nearest_translation
from hipify_py.mirrors.wording.normal_form import Wording
from hipify_py.mirrors.wording.repairs import Repairs
from hipify_py.semantics.inventory import Inventory, Item, inventory_of
from hipify_py.semantics.repair import Slip
from hipify_py.semantics.signatures.prototypes import Declared
from hipify_py.semantics.signatures.reading import Signature
from hipify_py.semantics.signatures.typed import Typed, typed_of
from hipify_py.semantics.statements import Statement, view_of
from hipify_py.source.text import Source


def live(inventory: Inventory, items: Sequence[Item]) -> list[Item]:
    dead = view_of(inventory.source).dead
    return [item for item in items if item.name_start not in dead]


class CudaSide:
    """A CUDA source and its headers."""

    def __init__(self, workspace: Workspace, source: Source) -> None:
        self.workspace = workspace
        self.inventory = inventory_of(source)
        self.headers = own_headers(workspace, source)
        self.included = workspace.headers(source)
        for header in self.headers:
            if header not in self.included:
                self.included = [*self.included, header, *workspace.headers(header)]

    @cached_property
    def typed(self) -> Typed:
        return typed_of(self.inventory.original, self.included, "cuda", self.headers)

    @cached_property
    def declared(self) -> Declared:
        return Declared(self.inventory, self.typed, self.headers, self._belongs_elsewhere)

    def _belongs_elsewhere(self, prototype: Signature) -> bool:
        return is_defined_elsewhere(
            self.workspace, prototype, self.inventory.original, exactly=True
        )


class MirrorSide:
    """A mirror, and the translation that it should be like."""

    def __init__(self, cuda: CudaSide, mirror: Source) -> None:
        self.cuda = cuda
        self.inventory = inventory_of(mirror)
        self.equivalents = Equivalents(cuda.workspace.tables)
        source = cuda.inventory.original
        self.is_fork = source.markers.has("fork-file") or mirror.markers.has("fork-file")

    @cached_property
    def translation(self) -> Inventory:
        source = self.cuda.inventory.original
        text = nearest_translation(self.cuda.workspace, source, self.inventory.original)
        return inventory_of(Source(text, source.path))

    @cached_property
    def typed(self) -> Typed:
        cuda, mirror = self.cuda, self.inventory.original
        reachable = (*cuda.workspace.headers(mirror), *cuda.included)
        return typed_of(mirror, reachable, "hip", cuda.headers)

    @cached_property
    def syntax_error(self) -> Slip | None:
        return first_error(self.inventory, sound=self.translation)

    @cached_property
    def originals(self) -> dict[Item, Item]:
        """For each part of the translation, the part of the CUDA source that it came from."""
        return self._originals_of(self.translation)

    def _originals_of(self, translation: Inventory) -> dict[Item, Item]:
        found: dict[Item, Item] = {}
        both = translation, self.cuda.inventory
        for kind in ("function", "prototype", "type", "macro", "other"):
            ours, theirs = ([i for i in each.items if i.kind == kind] for each in both)
            if [item.name for item in ours] == [item.name for item in theirs]:
                found.update(zip(ours, theirs, strict=True))
            else:
                matches = match_items(translation, ours, self.cuda.inventory, theirs)
                found.update((left, right) for left, right in matches if left and right)
        return found

    def leaves_out(self, mirrored: Item) -> bool:
        """Whether the translation switches off a part of the source that the mirror still has."""
        dead, was_dead = (
            view_of(each.source).dead for each in (self.translation, self.cuda.inventory)
        )
        return any(
            item.name_start in dead
            and original.name_start not in was_dead
            and content(self.translation, item) == content(self.inventory, mirrored)
            for item, original in self.originals.items()
        )

    def repairs(
        self, translated: Item, read: Callable[[Inventory, Item], list[Statement]]
    ) -> Callable[[list[Statement]], Repairs]:
        """Finds the repairs among the statements that `read` gave for a part of the translation."""

        def among(statements: list[Statement]) -> Repairs:
            plain, items = self._plain
            item = items.get(self.originals[translated])
            return Repairs(read(plain, item) if item else statements, statements, self._wording)

        return among

    @cached_property
    def _plain(self) -> tuple[Inventory, dict[Item, Item]]:
        """The translation without its repairs, and its part for each part of the source."""
        source = self.cuda.inventory.original
        text = self.cuda.workspace.translate(source, plain=True).text
        if text == self.translation.original.text:
            return self.translation, {b: a for a, b in self.originals.items()}
        plain = inventory_of(Source(text, source.path))
        return plain, {b: a for a, b in self._originals_of(plain).items()}

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.cuda.workspace.context(self.cuda.inventory.original))

    @cached_property
    def functions(self) -> list[Match]:
        """The translation's functions on the left, and the mirror's on the right."""
        ours, theirs = self.translation, self.inventory
        return match_items(ours, live(ours, ours.functions), theirs, live(theirs, theirs.functions))

    @cached_property
    def old_names(self) -> dict[str, str]:
        """The CUDA name of each function that the mirror calls otherwise."""
        renamed = (match for match in self.functions if match.is_rename)
        return {right.bare_name: left.bare_name for left, right in renamed if left and right}
