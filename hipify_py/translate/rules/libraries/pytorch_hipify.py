"""PyTorch runs its own hipify over an extension, after ours. Keep it from doing harm."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from hipify_py.semantics.pytorch import includes_pytorch, is_in_extension
from hipify_py.source.conditions import possible_branches
from hipify_py.source.platforms import is_amd_switch
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.support import FIRST_LINE
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert, replace

# It leaves any other file behind when it moves the includer, and that file's includes unchanged.
_SUFFIXES_THAT_IT_FOLLOWS = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp")


def fend_off_pytorch_hipify(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not source.path.endswith((".cu", ".cuh")) or source.text.startswith(FIRST_LINE.rstrip()):
        return
    # PyTorch takes kernels only under these names.
    is_unit = source.path.endswith(".cu")
    if is_unit and not unit.surroundings.output_name(source).endswith((".cu", ".hip")):
        return
    if is_unit and (harm := _harm(unit)) and is_in_extension(unit):
        yield insert(0, FIRST_LINE.replace("\n", source.newline))
        message = (
            f"PyTorch's own hipify would {harm}, so a new first line makes it pass over this file. "
            "Keep that line."
        )
        if includes_pytorch(unit):
            message += " If the file uses classes such as CUDAGuard, it needs a recent PyTorch."
        yield Report(0, "note", "pytorch-hipify", message)
    elif (extremes := _standard_extremes(unit)) and is_in_extension(unit):
        yield from (replace(name, "(", name, ")") for name in extremes)


def _harm(unit: Unit) -> str | None:
    """Passing over a unit also spares its headers, which passing over one of those would not."""
    for file in (unit.source, *unit.all_headers):
        name = posixpath.basename(file.path)
        if _tells_vendors_by_compiler(file):
            return f"send AMD into the branch for NVIDIA in {name}"
        if not name.endswith(_SUFFIXES_THAT_IT_FOLLOWS):
            return f"lose track of {name}"
    return None


@once_per_source
def _tells_vendors_by_compiler(file: Source) -> bool:
    """It turns __CUDACC__ into __HIPCC__, also ahead of an `#elif defined(__HIP__)`."""
    branches = file.platform_branches
    if "__CUDACC__" not in file.words or not branches.cuda_sides:
        return False
    for chain in (chain for chain in file.chains if chain.start in branches.conditions):
        before, after = (possible_branches(file.code, chain, partial(_on_amd, n)) for n in (0, 1))
        if any(b.body.start in branches.cuda_sides for b in after if b not in before):
            return True
    return False


def _on_amd(cudacc: int, name: str) -> int | None:
    return cudacc if name == "__CUDACC__" else 1 if is_amd_switch(name) else None


def _standard_extremes(unit: Unit) -> list[Span]:
    """It turns `std::max(` into `::max(`, which on the host computes in int, and drops a NaN."""
    code = unit.source.code
    calls = re.finditer(r"(?<![\w:])(?:::)?std::m(?:in|ax)(?=\()", code) if "std::m" in code else ()
    return [Span(*call.span()) for call in calls if unit.is_open(call.start())]
