"""Macros that a project defines to configure CUDA's headers, which HIP spells otherwise."""

from collections.abc import Iterator

from hipify_py.mapping.switches import HIP_MACROS, PER_THREAD
from hipify_py.translate.contract import Unit
from hipify_py.translate.rewriting.edits import Edit, insert


def add_hip_switches(unit: Unit) -> Iterator[Edit]:
    """CUDA's own stays, for the project's tests of it and for HIP's NVIDIA platform."""
    source = unit.source
    for word in unit.find(HIP_MACROS):
        macro, counterpart = source.macro_at(word.start), HIP_MACROS[word.name]
        # nvcc has read the runtime's header before the first line of a .cu file.
        comes_too_late = word.name == PER_THREAD and source.path.endswith(".cu")
        if (
            macro
            and macro.name == word.name
            and counterpart not in source.words
            and not comes_too_late
        ):
            yield insert(macro.directive.start, f"#define {counterpart} 1\n")
