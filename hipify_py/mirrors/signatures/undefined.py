"""What a source's own header declares, and no file of the project defines."""

from collections.abc import Iterator

from hipify_py.mirrors.pairing.headers import is_defined_elsewhere, is_main_header
from hipify_py.mirrors.results import Drift, drift, head_places, place_of
from hipify_py.mirrors.sides import CudaSide, MirrorSide
from hipify_py.semantics.inventory import Item
from hipify_py.semantics.signatures.prototypes import WITH_HEADER, names_one, searchable
from hipify_py.semantics.signatures.reading import Signature


def undefined(cuda: CudaSide, side: MirrorSide | None) -> Iterator[Drift]:
    """A declaration that is merely unused is no drift, and gets a warning."""
    workspace, source = cuda.workspace, cuda.inventory.original
    for prototype in cuda.declared.undefined:
        header, item = prototype.inventory, prototype.item
        if not is_main_header(header, cuda.inventory):
            continue
        if is_defined_elsewhere(workspace, prototype, source):
            continue
        step, is_drift = "Define it, or remove the declaration", True
        if side and _defines(side, prototype):
            step = "Only the mirror does. Define it in both, or remove it"
        elif renamed := _renamed(cuda, prototype):
            step = f"If that is {renamed.label}, give both one name"
        else:
            is_drift = False
        message = (
            f"{item.label} is declared here, but neither {source.path} nor any other CUDA or "
            f"host file defines it. {step}.\n{prototype.text}"
        )
        yield from drift(
            "declared-not-defined",
            place_of(header, item),
            message,
            item.name,
            evidence=[prototype.shape],
            severity="error" if is_drift else "warning",
            related=head_places(header, item),
        )


def _defines(side: MirrorSide, prototype: Signature) -> bool:
    own = (match.right for match in side.functions if not match.left or match.is_rename)
    return any(item and names_one(prototype.item, item) for item in own)


def _renamed(cuda: CudaSide, prototype: Signature) -> Item | None:
    """A function of this very signature, which no header names and its own file does not call."""
    inventory = cuda.inventory
    for item in inventory.functions:
        word = searchable(item)
        if item.name.rpartition("::")[0] != prototype.item.name.rpartition("::")[0]:
            continue
        if word == "main" or any(word in header.words for header in cuda.included):
            continue
        signature = cuda.typed.signature(inventory, item)
        if signature.is_local or WITH_HEADER.differences(prototype, signature):
            continue
        if len(list(inventory.source.find({word}))) == 1:
            return item
    return None
