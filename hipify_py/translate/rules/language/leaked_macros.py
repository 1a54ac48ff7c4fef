"""Names of the project's that ROCm's runtime header defines as macros."""

from collections.abc import Iterator

from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.translate.contract import Need, Unit

_LEAKED = frozenset({"MASK1", "MASK2"})


def free_leaked_names(unit: Unit) -> Iterator[Need]:
    uses = unit.find(_LEAKED)
    if uses and is_for_nvcc(unit):
        yield Need(uses[0].start, "own_names.h", support=True)
