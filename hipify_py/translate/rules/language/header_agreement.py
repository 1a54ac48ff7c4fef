"""A `*_kernels.cu` that disagrees with its header, which would fail only at link time."""

from collections.abc import Iterator

from hipify_py.translate.contract import Report, Unit


def report_header_disagreement(unit: Unit) -> Iterator[Report]:
    if not unit.source.path.endswith("_kernels.cu"):
        return
    from hipify_py.semantics.inventory import inventory_of
    from hipify_py.semantics.signatures.differences import listed_names, swapped
    from hipify_py.semantics.signatures.prototypes import Declared, declared_in
    from hipify_py.semantics.signatures.typed import typed_of

    inventory = inventory_of(unit.source)
    headers = [header for header in unit.headers if declared_in(header, inventory)]
    if not headers:
        return
    typed = typed_of(unit.source, unit.headers, "cuda", headers)
    if typed.failure:
        yield Report(0, "warning", "parser-failed", typed.failure)
    declared = Declared(inventory, typed, headers)
    for item, prototype in declared.of.items():
        header = prototype.inventory.original
        line = header.position(prototype.item.name_start)[0]
        lead = f"{item.bare_name} disagrees with {header.path}:{line}"
        if differences := declared.disagreeing.get(item):
            listed = "; ".join(difference.text for difference in differences)
            message = f"{lead}: {listed}. Give both one signature."
            yield Report(differences[0].offset, "warning", "signature-mismatch", message)
        elif moved := swapped(prototype, typed.signature(inventory, item)):
            names = listed_names(moved)
            message = f"{lead}: {names} have traded places. Put them in one order."
            yield Report(moved[0].offset, "warning", "parameters-swapped", message)
