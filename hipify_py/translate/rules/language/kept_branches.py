"""CUDA's names in branches that the file's own test for HIP keeps as they are."""

from collections.abc import Iterator

from hipify_py.semantics.cuda_names import cuda_names_in_hip_branches, is_cuda_name
from hipify_py.semantics.pytorch import is_left_to_pytorch
from hipify_py.translate.contract import Report, Result, Unit


def report_kept_branches(unit: Unit) -> Iterator[Result]:
    source = unit.source
    branches = source.platform_branches
    if not (branches.cuda_sides or branches.amd_only):
        return
    nvidia_only = unit.nvidia_only(source)
    stranded = {
        w for w in cuda_names_in_hip_branches(unit) if not is_left_to_pytorch(unit, w.start)
    }
    for word in source.find(unit.table_names):
        row = unit.tables.row(word.name)
        if not row or not is_cuda_name(word.name) or word.start in source.markers.switched_off:
            continue
        if word.start in nvidia_only:
            message = (
                f"{word.name} stays, because the file's own test for HIP keeps this branch for "
                "NVIDIA. An AMD build needs nothing. On HIP's NVIDIA platform, hipError_t and "
                "hipDeviceProp_t are not CUDA's types: where this branch meets translated code, "
                "use HIP's names, or convert a status with hipCUDAErrorTohipError."
            )
            yield Report(word.start, "note", "cuda-branch-kept", message)
        elif word in stranded:
            advice = f"Write {row.target.to} instead." if row.target.to else "Replace it."
            message = f"{word.name} is CUDA's, but stands in a HIP branch, which is kept. {advice}"
            yield Report(word.start, "warning", "cuda-in-hip-branch", message)
