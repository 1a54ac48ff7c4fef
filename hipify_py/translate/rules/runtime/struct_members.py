"""Members of CUDA's structs that HIP's structs spell otherwise, keep in another order, or lack.

The tables cannot hold these: a member's name means something only after a variable of its struct.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace


class Struct(NamedTuple):
    absent: str = ""
    renamed: Mapping[str, str] = {}
    reordered: bool = False


_DIMENSIONS = {
    f"{d}Dim{axis}": f"{d}Dim.{axis.lower()}" for d in ("grid", "block") for axis in "XYZ"
}
_BOX_MULLER = "boxmuller_flag boxmuller_flag_double boxmuller_extra boxmuller_extra_double"
_XORWOW = Struct(f"d v {_BOX_MULLER}")

STRUCTS = {
    "cudaDeviceProp": Struct(
        "deviceNumaConfig deviceNumaId gpuPciDeviceID gpuPciSubsystemID hostNumaId "
        "hostNumaMultinodeIpcSupported mpsEnabled",
        {
            "sparseCudaArraySupported": "sparseHipArraySupported",
            "deferredMappingCudaArraySupported": "deferredMappingHipArraySupported",
        },
    ),
    "cudaFuncAttributes": Struct(
        "clusterDimMustBeSet clusterSchedulingPolicyPreference nonPortableClusterSizeAllowed "
        "requiredClusterDepth requiredClusterHeight requiredClusterWidth",
        reordered=True,
    ),
    "cudaAccessPolicyWindow": Struct(reordered=True),
    "cudaChildGraphNodeParams": Struct("ownership"),
    "cudaGraphInstantiateParams": Struct(reordered=True),
    "cudaGraphNodeParams": Struct("conditional"),
    "cudaKernelNodeParams": Struct(reordered=True),
    "cudaKernelNodeParamsV2": Struct(reordered=True),
    "cudaMemsetParamsV2": Struct(reordered=True),
    "cudaMemPoolProps": Struct("usage"),
    "cudaMemsetParams": Struct(reordered=True),
    "cudaResourceDesc": Struct("flags"),
    "cudaTextureDesc": Struct("disableTrilinearOptimization seamlessCubemap"),
    "CUaccessPolicyWindow": Struct(reordered=True),
    "CUDA_CHILD_GRAPH_NODE_PARAMS": Struct("ownership"),
    "CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC": Struct("arrayDesc"),
    "CUDA_GRAPH_INSTANTIATE_PARAMS": Struct(
        "", {"hUploadStream": "uploadStream", "hErrNode_out": "errNode_out"}, reordered=True
    ),
    "CUDA_KERNEL_NODE_PARAMS": Struct("kern ctx", _DIMENSIONS, reordered=True),
    "CUDA_MEMCPY_NODE_PARAMS": Struct("copyCtx"),
    "CUgraphNodeParams": Struct("memOp conditional"),
    "CUmemAllocationProp": Struct("", {"requestedHandleTypes": "requestedHandleType"}),
    "CUmemPoolProps": Struct("usage"),
    "cudaXtDesc": Struct("", {"cudaXtState": "hipXtState"}),
    "curandState": _XORWOW,
    "curandState_t": _XORWOW,
    "curandStateXORWOW_t": _XORWOW,
    "curandStateMRG32k3a_t": Struct(f"s1 s2 {_BOX_MULLER}"),
    "curandStatePhilox4_32_10_t": Struct(f"ctr key output STATE {_BOX_MULLER}"),
}

# CUDA declares these as tags, and HIP only as typedefs, so `struct` or `enum` before them must go.
TYPEDEF_ONLY = frozenset(
    {
        "cudaExternalMemoryBufferDesc",
        "cudaExternalMemoryHandleDesc",
        "cudaExternalMemoryHandleType",
        "cudaExternalMemoryMipmappedArrayDesc",
        "cudaExternalSemaphoreHandleDesc",
        "cudaExternalSemaphoreHandleType",
        "cudaExternalSemaphoreSignalParams",
        "cudaExternalSemaphoreWaitParams",
        "cudaGraphicsResource",
        "mtgp32_kernel_params",
        "curandDiscreteDistribution_st",
        "curandGenerator_st",
    }
)

_DECLARATOR = r"(?:\s|[*&]|\bconst\b|\b__restrict__\b)*+([A-Za-z_]\w*+)(?!\s*::)"
_MORE_DECLARATORS = re.compile(r"(?:\s*,[\s*&]*\w+)+(?=\s*;)")
_ACCESS = re.compile(r"\s*(?:\[[^\[\]]*\]\s*)?(?:\.|->)\s*(\w+)")
_INITIALISER = re.compile(r"(?:\s+\w+)?\s*(?:=\s*)?\{")
_EMPTY_OR_BY_NAME = re.compile(r"\s*(?:(?:0|NULL|nullptr)?\s*\}|\.[A-Za-z_])")


def translate_struct_members(unit: Unit) -> Iterator[Result]:
    for word in unit.find(TYPEDEF_ONLY):
        keyword = token_before(unit.source, word.start)
        declares = token_after(unit.source, word.end).name in (";", "{")
        if keyword.name in ("struct", "enum") and not declares:
            yield replace((keyword.start, word.start))
    sources = (unit.source, *unit.headers)
    for name in sorted({name for source in sources for name in STRUCTS.keys() & source.words}):
        variables = {variable for source in sources for variable in _variables(source, name)}
        yield from _accesses(unit, name, variables)
        if STRUCTS[name].reordered:
            yield from _positional_initialisers(unit, name)


def _variables(source: Source, struct: str) -> Iterator[str]:
    if struct in source.words:
        for match in re.finditer(rf"{struct}\b{_DECLARATOR}", source.code):
            yield match[1]
            if more := _MORE_DECLARATORS.match(source.code, match.end()):
                yield from re.findall(r"\w+", more[0])


def _accesses(unit: Unit, name: str, variables: set[str]) -> Iterator[Result]:
    struct, source = STRUCTS[name], unit.source
    for variable in unit.find(variables):
        access = _ACCESS.match(source.code, variable.end)
        if not access:
            continue
        member, span = access[1], Span(*access.span(1))
        if member in struct.renamed:
            yield replace(span, struct.renamed[member])
        elif member in struct.absent.split():
            message = (
                f"{name}::{member} cannot be translated. HIP's struct has no such member. Remove "
                "it, or keep it for NVIDIA under `#ifndef __HIP_PLATFORM_AMD__`."
            )
            yield Report(span.start, "error", "unsupported-api", message)
        elif (name, member) == ("cudaDeviceProp", "major") and _is_operand(source, span):
            message = (
                "On AMD GPUs major and minor are the gfx number, such as 9.4 for gfx942, and say "
                "nothing about NVIDIA features. Check what this decides."
            )
            yield Report(span.start, "warning", "behaviour-differs", message)


def _is_operand(source: Source, member: Span) -> bool:
    """True unless the value is merely passed on or printed."""
    following = token_after(source, member.end)
    printed = re.match(r"<<(?!\s*\d)", source.code[following.start : following.start + 8])
    return following.name not in (",", ")", ";") and not printed


def _positional_initialisers(unit: Unit, name: str) -> Iterator[Report]:
    code = unit.source.code
    for word in unit.find({name}):
        braces = _INITIALISER.match(code, word.end)
        returned = token_before(unit.source, word.start).name == "->"
        if braces and not returned and not _EMPTY_OR_BY_NAME.match(code, braces.end()):
            message = (
                f"HIP keeps the members of {name} in another order, so these values would go to "
                "the wrong ones. Initialise it with {}, and set each member by name."
            )
            yield Report(word.start, "error", "unsupported-api", message)
