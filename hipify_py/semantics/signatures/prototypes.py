"""A file's definitions against the prototypes in its headers."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.inventory import Inventory, Item, inventory_of
from hipify_py.semantics.signatures.differences import Comparison, Difference
from hipify_py.semantics.signatures.reading import Signature, read_signature
from hipify_py.semantics.signatures.typed import Typed
from hipify_py.semantics.statements import view_of
from hipify_py.source.text import Source

WITH_HEADER = Comparison(declaration=True)


class Prototype(NamedTuple):
    inventory: Inventory
    item: Item


def could_declare(header: Source, inventory: Inventory) -> bool:
    """A quick test, made before the header is taken apart."""
    return any(searchable(item) in header.words for item in inventory.functions)


def searchable(item: Item) -> str:
    """The word in a function's name."""
    return re.split(r"\W", item.bare_name.lstrip("~"))[0]


def names_one(prototype: Item, definition: Item) -> bool:
    """After `using namespace`, a member is defined without its class's namespaces."""
    if prototype.name == definition.name:
        return True
    return (
        "::" in definition.name
        and bool(prototype.owners)
        and prototype.name.endswith(f"::{definition.name}")
    )


def declared_in(header: Source, inventory: Inventory) -> list[Item]:
    """The header's prototypes that have the name of one of the file's functions."""
    if not could_declare(header, inventory):
        return []
    by_name: dict[str, list[Item]] = {}
    for item in inventory.functions:
        by_name.setdefault(item.bare_name, []).append(item)
    return [
        prototype
        for prototype in inventory_of(header).prototypes
        if any(names_one(prototype, item) for item in by_name.get(prototype.bare_name, ()))
    ]


class Declared:
    """Which prototype belongs to which definition. Overloads that agree are paired first, and
    what is left of one name is paired as it fits best, and so disagrees."""

    def __init__(
        self,
        inventory: Inventory,
        typed: Typed,
        headers: Sequence[Source],
        belongs_elsewhere: Callable[[Signature], bool] = lambda _: False,
    ) -> None:
        self._belongs_elsewhere = belongs_elsewhere
        self.of: dict[Item, Signature] = {}
        self.disagreeing: dict[Item, list[Difference]] = {}
        self.undefined: list[Signature] = []
        by_name: dict[str, list[Prototype]] = {}
        for header in map(inventory_of, headers):
            for item in header.prototypes:
                if _is_for_cuda(header, item):
                    by_name.setdefault(item.bare_name, []).append(Prototype(header, item))
        definitions: dict[str, list[Signature]] = {}
        for item in inventory.functions:
            if item.bare_name in by_name and _is_for_cuda(inventory, item):
                definitions.setdefault(item.bare_name, []).append(typed.signature(inventory, item))
        for name, prototypes in by_name.items():
            self._pair([typed.signature(*each) for each in prototypes], definitions.get(name, []))

    def _pair(self, prototypes: list[Signature], definitions: list[Signature]) -> None:
        fits = sorted(_fits(prototypes, definitions), key=lambda fit: fit[0])
        taken = {id(fit.prototype) for fit in fits if not fit.differences}
        for _, prototype, definition, differences in fits:
            if definition.item in self.of or (differences and id(prototype) in taken):
                continue
            if differences and (definition.is_local or _is_defined_inline(prototype)):
                continue
            if differences and self._belongs_elsewhere(prototype):
                continue
            self.of[definition.item] = prototype
            taken.add(id(prototype))
            if differences:
                self.disagreeing[definition.item] = differences
        for prototype in prototypes:
            if id(prototype) not in taken and not _needs_no_definition(prototype, definitions):
                self.undefined.append(prototype)


def _is_for_cuda(inventory: Inventory, item: Item) -> bool:
    source, at = inventory.source, item.name_start
    return at not in source.platform_branches.amd_only and at not in view_of(source).dead


class _Fit(NamedTuple):
    distance: tuple[int, int]
    prototype: Signature
    definition: Signature
    differences: list[Difference]


def _fits(prototypes: list[Signature], definitions: list[Signature]) -> Iterator[_Fit]:
    for definition in definitions:
        for prototype in prototypes:
            if names_one(prototype.item, definition.item) and not _specialises(
                definition, prototype
            ):
                differences = WITH_HEADER.differences(prototype, definition)
                count = abs(len(prototype.parameters) - len(definition.parameters))
                yield _Fit((len(differences) + count, count), prototype, definition, differences)


def _specialises(definition: Signature, prototype: Signature) -> bool:
    """An explicit specialisation has the template's signature only after substitution."""
    code = definition.inventory.source.code
    is_explicit = re.compile(r"template\s*<\s*>").match(code, definition.item.span.start)
    return bool(is_explicit) and prototype.template != ()


def _is_defined_inline(prototype: Signature) -> bool:
    header = prototype.inventory
    namesakes = (item for item in header.functions if item.name == prototype.item.name)
    plain = read_signature(header, prototype.item, None)
    return any(
        not WITH_HEADER.differences(plain, read_signature(header, i, None)) for i in namesakes
    )


def _needs_no_definition(prototype: Signature, definitions: list[Signature]) -> bool:
    code = prototype.inventory.source.code
    if "=" in code[prototype.item.parameters.end : prototype.item.span.end]:
        return True  # Pure, defaulted or deleted.
    if "friend" in code[prototype.item.span.start : prototype.item.name_start]:
        return True
    specialised = any(_specialises(definition, prototype) for definition in definitions)
    return specialised or _is_defined_inline(prototype)
