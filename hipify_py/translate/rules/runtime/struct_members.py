"""Members of CUDA's structs that HIP's structs spell otherwise, keep in another order, or lack.

The tables cannot hold these: a member's name means something only with the type of its owner.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hipify_py.semantics.arguments import without_nested
from hipify_py.semantics.index import index_of
from hipify_py.semantics.operands import owner_of_member
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, replace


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
        "cudaLibraryOption",
        "mtgp32_kernel_params",
        "curandDiscreteDistribution_st",
        "curandGenerator_st",
    }
)

_GENERATION = "major"
_LONGEST_COMMON_NAME = len("conditional")
_INITIALISER = regex(r"(?:\s+\w+)?\s*(?:=\s*)?\{")
_EMPTY_OR_BY_NAME = regex(r"\s*(?:(?:0|NULL|nullptr)?\s*\}|\.[A-Za-z_])")


def translate_struct_members(unit: Unit) -> Iterator[Result]:
    for word in unit.find(TYPEDEF_ONLY):
        keyword = token_before(unit.source, word.start)
        declares = token_after(unit.source, word.end).name in (";", "{")
        if keyword.name in ("struct", "enum") and not declares:
            yield replace((keyword.start, word.start))
    files = (unit.source, *unit.headers)
    in_sight = sorted({name for file in files for name in file.words.intersection(STRUCTS)})
    yield from _accesses(unit, in_sight)
    for name in in_sight:
        if STRUCTS[name].reordered:
            yield from _positional_initialisers(unit, name)


def _accesses(unit: Unit, in_sight: list[str]) -> Iterator[Result]:
    source = unit.source
    structs: dict[str, list[str]] = {}  # By the member that differs.
    for name in in_sight:
        for member in (*STRUCTS[name].absent.split(), *STRUCTS[name].renamed):
            structs.setdefault(member, []).append(name)
    if "cudaDeviceProp" in in_sight:
        structs[_GENERATION] = ["cudaDeviceProp"]
    owners = {
        word: owner
        for word in unit.find(structs)
        if (owner := owner_of_member(source, word))
        and token_after(source, word.end).name != "("
        and (word.name != _GENERATION or _is_operand(source, word))
    }
    written = {
        owner: _foreign_type(unit, owner)
        for word, owner in owners.items()
        if _may_be_another(unit, word.name)
    }
    types = types_of(unit, [owner for owner, name in written.items() if not name])
    for word, owner in owners.items():
        candidates = structs[word.name]
        names = (
            {types[owner].name, *types[owner].aliases} if owner in types else {written.get(owner)}
        )
        if owner not in written:
            yield _difference(candidates[0], word)
        elif names == {None}:
            yield _perhaps(candidates[0], word)
        elif struct := next((n for n in candidates if not names.isdisjoint(_spellings(n))), None):
            yield _difference(struct, word)


def _may_be_another(unit: Unit, member: str) -> bool:
    """Only a short name is likely in a struct that is out of sight."""
    is_common = member != _GENERATION and len(member) <= _LONGEST_COMMON_NAME
    files = (unit.source, *unit.headers)
    return is_common or any(d.reach == "member" for f in files for d in index_of(f).named(member))


def _foreign_type(unit: Unit, owner: Span) -> str | None:
    """The written type of a variable, if it is CUDA's or another library's: no alias of the
    project then stands in between."""
    name = without_nested(owner.of(unit.source.code)).replace("[]", "").strip()
    declared = index_of(unit.source).visible(name, owner.start) if name.isidentifier() else None
    if not declared or not declared.type.isidentifier() or declared.type == "auto":
        return None
    files = (unit.source, *unit.headers)
    is_own = unit.macros_named(declared.type) or any(
        index_of(f).named(declared.type) for f in files
    )
    return None if is_own else declared.type


def _spellings(struct: str) -> set[str]:
    """With the tags and versions that CUDA's typedefs stand for."""
    stem = struct.removesuffix("_t")
    return {stem + tail for tail in ("", "_t", "_st", "_v1", "_v2", "_v1_st", "_v2_st")}


def _difference(name: str, member: Word) -> Edit | Report:
    if member.name in STRUCTS[name].renamed:
        return replace(member, STRUCTS[name].renamed[member.name])
    if member.name == _GENERATION:
        message = (
            "On AMD GPUs major and minor are the gfx number, such as 9.4 for gfx942, and say "
            "nothing about NVIDIA features. Check what this decides."
        )
        return Report(member.start, "warning", "behaviour-differs", message)
    message = (
        f"{name}::{member.name} cannot be translated. HIP's struct has no such member. Remove "
        "it, or keep it for NVIDIA under `#ifndef __HIP_PLATFORM_AMD__`."
    )
    return Report(member.start, "error", "unsupported-api", message)


def _perhaps(name: str, member: Word) -> Report:
    lead = f"The type that this {member.name} belongs to is not known. If it is {name}:"
    result = _difference(name, member)
    step = result.message if isinstance(result, Report) else f"HIP calls it {result.parts[0]}."
    return Report(member.start, "warning", "not-rewritten", f"{lead} {step}")


def _is_operand(source: Source, member: Word) -> bool:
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
