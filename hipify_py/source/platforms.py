"""Branches that a file has already set aside for AMD or for NVIDIA."""

import re

from hipify_py.source.code import Code
from hipify_py.source.conditions import possible_branches
from hipify_py.source.directives import Branch, Chain
from hipify_py.source.span import Regions, Span

PYTORCH_FOLDERS = ("torch/", "ATen/", "c10/", "THC/")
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
_SET_BY_HIP = frozenset(
    {"__HIP__", "__HIPCC__", "__HIP_PLATFORM_AMD__", "__AMDGCN__", "__AMDGPU__"}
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


def _is_own_switch(name: str) -> bool:
    return name not in _SET_BY_HIP and is_amd_switch(name)


def _without_switch(name: str) -> int | None:
    return 0 if _is_own_switch(name) else _on_amd(name)


def _as_translated(name: str) -> int | None:
    """On AMD with the flags of the CUDA build, once tests of CUDA's macros are translated."""
    if _is_own_switch(name) or name.startswith("__HIP_PLATFORM_NV"):
        return 0
    return 1 if name in _SET_BY_HIP else None


def _on_nvidia(name: str) -> int | None:
    if name == "__CUDACC__":
        return 1
    return 0 if _AMD.fullmatch(name) or _SOMETIMES_AMD.fullmatch(name) else None


class PlatformBranches:
    """A chain that tests for HIP was written with AMD in mind, so its choices are kept. But where
    it takes a switch such as USE_ROCM to leave CUDA's side, an AMD build may well compile that."""

    def __init__(self, source: Code) -> None:
        conditions: list[Span] = []
        self.is_porting_header = _is_porting_header(source)
        amd_only = [Span(0, len(source.code))] if self.is_porting_header else []
        nvidia_only: list[Span] = []
        unswitched: list[Span] = []
        switched: list[Span] = []
        kept = list(amd_only)
        self.switches: dict[str, int] = {}  # The project's own, each with its first chain.
        for chain in source.chains:
            if _may_test_for_hip(source.code, chain) and _tests_for_hip(source.code, chain):
                lines = [Span(b.directive.start, b.directive.end) for b in chain.branches]
                conditions += lines
                on_amd = set(possible_branches(source.code, chain, _on_amd))
                on_nvidia = set(possible_branches(source.code, chain, _on_nvidia))
                for_amd = [branch.body for branch in on_amd - on_nvidia]
                amd_only += for_amd
                reached = set()
                if switches := _unset_switches(source, chain, on_amd):
                    self.switches = dict.fromkeys(switches, chain.start) | self.switches
                    reached = set(possible_branches(source.code, chain, _as_translated))
                    switched += (branch.body for branch in on_amd - on_nvidia - reached)
                for branch in on_nvidia - on_amd:
                    (unswitched if branch in reached else nvidia_only).append(branch.body)
                kept += for_amd if switches else for_amd + lines
        self.amd_only = Regions(amd_only)
        self.switched = Regions(switched)  # The part of it that takes the project's switch.
        self.nvidia_only = Regions(nvidia_only)
        self.cuda_sides = Regions(nvidia_only, unswitched)  # NVIDIA's, if the switch is set.
        self.conditions = Regions(conditions)
        self.kept = Regions(kept, nvidia_only)


def _unset_switches(source: Code, chain: Chain, on_amd: set[Branch]) -> list[str]:
    """The switches that decide what AMD compiles of a chain, and that only a build can set."""
    names = (n for b in chain.branches for n in _NAME.findall(source.code, *b.directive.rest))
    switches = list(filter(_is_own_switch, names))
    if not switches or any(is_set_by(source, name) for name in switches):
        return []
    decide = set(possible_branches(source.code, chain, _without_switch)) != on_amd
    return switches if decide else []


def is_set_by(source: Code, switch: str) -> bool:
    """The file defines it on AMD, or is PyTorch's extension, whose build does."""
    if switch == "USE_ROCM" and any(
        include.header.startswith(PYTORCH_FOLDERS) for include in source.includes
    ):
        return True
    return any(
        macro.code != "0" and _follows_from_hip(source, macro.directive.start)
        for macro in source.macros_by_name.get(switch, ())
    )


def _follows_from_hip(source: Code, offset: int) -> bool:
    """Whether a place is compiled on AMD with no switch at all."""
    return all(
        [b.body.holds(offset) for b in possible_branches(source.code, chain, _without_switch)]
        == [True]
        for chain in source.chains
        if chain.start < offset < chain.end
    ) or any(
        not _SET_BY_HIP.isdisjoint(_NAME.findall(source.code, *branch.directive.rest))
        for chain in source.chains
        for branch in chain.branches
        if branch.body.holds(offset)
    )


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
