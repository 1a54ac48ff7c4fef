"""What c10::Half and c10::BFloat16 can do on NVIDIA, and by themselves not on ROCm."""

from collections.abc import Iterator

from hipify_py.semantics.cuda_types import BFLOATS
from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.semantics.pytorch import includes_pytorch, is_pytorchs
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Report, Result, Unit

_HALF_NAMES = frozenset({"Half", "kHalf", "kFloat16"})
_BFLOAT_NAMES = frozenset({"BFloat16", "kBFloat16"})
_BFLOAT_MAKERS = frozenset({"__float2bfloat16", "__float2bfloat16_rn"})
_NO_CONVERSION = (
    "Before ROCm 7.2, PyTorch's BFloat16 does not convert to or from HIP's bfloat16. If the "
    "compiler refuses such a conversion, go through float."
)


def supply_half_support(unit: Unit) -> Iterator[Result]:
    """Both go ahead of the includes: a template in a header sees only what stands before it."""
    includes = unit.source.includes
    if not includes or not includes_pytorch(unit) or not is_for_nvcc(unit):
        return
    files = (unit.source, *unit.headers)
    bringers = (i for i in includes if is_pytorchs(i) or unit.project_header(unit.source, i))
    first = next(bringers, includes[0]).directive.start
    if any(_loads_through_ldg(file) for file in files) and _may_have(files, _HALF_NAMES):
        yield Need(first, "torch_ldg.h", support=True)
    has_cudas = any(not file.words.isdisjoint(BFLOATS | _BFLOAT_MAKERS) for file in files)
    if has_cudas and _may_have(files, _BFLOAT_NAMES):
        yield Need(first, "torch_bfloat16.h", support=True)
        if unit.options.rocm == "6.4":
            yield Report(first, "note", "behaviour-differs", _NO_CONVERSION)


def _loads_through_ldg(file: Source) -> bool:
    return any(word.start not in file.platform_branches.kept for word in file.find({"__ldg"}))


def _may_have(files: tuple[Source, ...], names: frozenset[str]) -> bool:
    """By name, or through a macro such as AT_DISPATCH_FLOATING_TYPES_AND_HALF."""
    return any(
        word in names or (word.startswith("AT_DISPATCH") and ("HALF" in word or "REDUCED" in word))
        for file in files
        for word in file.words
    )
