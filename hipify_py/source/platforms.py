"""Branches that a file has already set aside for AMD or for NVIDIA."""

import re

from hipify_py.source.code import Code
from hipify_py.source.conditions import possible_branches
from hipify_py.source.directives import Chain
from hipify_py.source.span import Regions, Span

_TAIL = r"(?:_(?:ENABLED?|BUILD|BACKEND|PLATFORM|SUPPORT))?_*"
# HIP's own macros, and projects' switches such as USE_ROCM or GGML_USE_HIP.
_AMD = re.compile(
    r"__HIP_PLATFORM_AMD__|__AMD(?:GCN|GPU)__|\w*(?:USE|PLATFORM)_AMD(?:_?GPU)?"
    rf"|(?!\w*(?:NO|DISABLE|WITHOUT)_)(?:\w*_)?(?:HIP|HIPCC|ROCM){_TAIL}"
)
# ROCm 6 no longer defines __HIP_PLATFORM_HCC__, so AMD may compile either side of a test for it.
_SOMETIMES_AMD = re.compile(
    r"__HIP_DEVICE_COMPILE__|__HIPCC_RTC__|__HIP_PLATFORM_HCC__|HIP_INCLUDE_\w+|__gfx\w+__"
)
_NVIDIA = re.compile(
    r"__CUDA(?:CC|_ARCH)\w*|\w*(?:CUDA|CUDART|CUDNN|CUBLAS)_VERSION|CUDNN_MAJOR"
    rf"|(?!\w*(?:NO|DISABLE|WITHOUT)_)(?:\w*_)?(?:CUDA|NVCC|NVIDIA){_TAIL}"
)
_HINT = re.compile(r"HIP|ROCM|AMD|gfx")
# `#define cudaMalloc hipMalloc`, or `#define cublasCreate hipblasCreate`.
_RENAME = re.compile(r"define\s+cu(?:da)?(\w+)\s+hip\1\b")
_RENAMES_IN_A_PORT = 3
_NAME = re.compile(r"[A-Za-z_]\w*")


def is_amd_switch(name: str) -> bool:
    return bool(_AMD.fullmatch(name))


def _on_amd(name: str) -> int | None:
    if _AMD.fullmatch(name):
        return 1
    return 0 if _NVIDIA.fullmatch(name) else None


def _on_nvidia(name: str) -> int | None:
    if name == "__CUDACC__":
        return 1
    return 0 if _AMD.fullmatch(name) or _SOMETIMES_AMD.fullmatch(name) else None


class PlatformBranches:
    """A chain that tests for HIP was written with AMD in mind, so its choices are kept."""

    def __init__(self, source: Code) -> None:
        conditions: list[Span] = []
        self.is_porting_header = _is_porting_header(source)
        amd_only = [Span(0, len(source.code))] if self.is_porting_header else []
        nvidia_only: list[Span] = []
        for chain in source.chains:
            if _may_test_for_hip(source.code, chain) and _tests_for_hip(source.code, chain):
                conditions += (Span(b.directive.start, b.directive.end) for b in chain.branches)
                on_amd = set(possible_branches(source.code, chain, _on_amd))
                on_nvidia = set(possible_branches(source.code, chain, _on_nvidia))
                amd_only += (branch.body for branch in on_amd - on_nvidia)
                nvidia_only += (branch.body for branch in on_nvidia - on_amd)
        self.amd_only = Regions(amd_only)
        self.nvidia_only = Regions(nvidia_only)
        self.conditions = Regions(conditions)
        self.kept = Regions(amd_only + nvidia_only + conditions)


def _is_porting_header(source: Code) -> bool:
    """One that gives CUDA's names HIP's meaning with no test, since only AMD builds include it."""
    if not source.path.endswith((".h", ".hh", ".hpp", ".hxx", ".cuh")) or "hip" not in source.code:
        return False
    renames = (m for m in _RENAME.finditer(source.code) if m.start() not in source.conditional)
    return sum(1 for _ in renames) >= _RENAMES_IN_A_PORT


def _may_test_for_hip(code: str, chain: Chain) -> bool:
    return any(_HINT.search(code, *branch.directive.rest) for branch in chain.branches)


def _tests_for_hip(code: str, chain: Chain) -> bool:
    for branch in chain.branches:
        for name in _NAME.findall(code, *branch.directive.rest):
            tests_hip = _AMD.fullmatch(name) or _SOMETIMES_AMD.fullmatch(name)
            # `#ifndef X_HIP` followed by `#define X_HIP` guards something and chooses nothing.
            default = re.compile(rf"\s*#\s*define\s+{name}\b") if tests_hip else None
            if default and not default.match(code, branch.body.start):
                return True
            if name.startswith("__HIP_PLATFORM_"):
                return True
    return False
