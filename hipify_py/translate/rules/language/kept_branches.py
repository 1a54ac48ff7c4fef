"""CUDA's names in branches that the file's own test for HIP keeps as they are."""

from collections.abc import Iterator

from hipify_py.semantics.declared import is_declared_in
from hipify_py.source.scan import Word
from hipify_py.translate.contract import Report, Result, Unit


def report_kept_branches(unit: Unit) -> Iterator[Result]:
    source = unit.source
    branches = source.platform_branches
    if not (branches.cuda_sides or branches.amd_only):
        return
    nvidia_only = unit.nvidia_only(source)
    for word in source.find(unit.table_names):
        row = unit.tables.row(word.name)
        if not row or not _is_cuda_name(word.name) or word.start in source.markers.switched_off:
            continue
        if word.start in nvidia_only:
            message = (
                f"{word.name} stays, because the file's own test for HIP keeps this branch for "
                "NVIDIA. Nothing needs doing."
            )
            yield Report(word.start, "note", "cuda-branch-kept", message)
        elif word.start in branches.amd_only and _is_undeclared(unit, word):
            advice = f"Write {row.target.to} instead." if row.target.to else "Replace it."
            message = f"{word.name} is CUDA's, but stands in a HIP branch, which is kept. {advice}"
            yield Report(word.start, "warning", "cuda-in-hip-branch", message)


def _is_cuda_name(name: str) -> bool:
    return name.startswith(("cu", "CU", "nv", "__nv")) and len(name) > len("cuda")


def _is_undeclared(unit: Unit, word: Word) -> bool:
    source = unit.source
    directive = source.directive_at(word.start)
    in_code = not directive or directive.keyword == "define"
    if not in_code or unit.macros_named(word.name):
        return False
    ports = (header for header in unit.headers if header.platform_branches.is_porting_header)
    return not any(is_declared_in(file, word.name) for file in (source, *ports))
