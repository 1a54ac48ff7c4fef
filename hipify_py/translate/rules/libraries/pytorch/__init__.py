"""Where PyTorch's headers mean something else on ROCm than on NVIDIA."""

from collections.abc import Iterator

from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rules.libraries.pytorch.halves import supply_half_support
from hipify_py.translate.rules.libraries.pytorch.warps import narrow_warp_helpers


def adapt_to_pytorch(unit: Unit) -> Iterator[Result]:
    yield from supply_half_support(unit)
    yield from narrow_warp_helpers(unit)
