"""CUDA's warp intrinsics, and how wide a file takes a warp to be."""

from functools import lru_cache

from hipify_py.semantics.context import Context
from hipify_py.semantics.declared import declarations
from hipify_py.semantics.own_port import has_own_port

SHUFFLES = frozenset({"__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync"})
GIVE_MASKS = frozenset({"__ballot_sync", "__activemask", "__match_any_sync", "__match_all_sync"})
MODERN = (
    SHUFFLES
    | GIVE_MASKS
    | {"__all_sync", "__any_sync", "__uni_sync", "__syncwarp"}
    | {f"__reduce_{operation}_sync" for operation in ("add", "min", "max", "and", "or", "xor")}
)
# HIP has these under the same names, at the width of the wavefront.
LEGACY = frozenset(
    {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__all", "__any"}
)
INTRINSICS = MODERN | LEGACY


def keeps_hardware_width(context: Context) -> bool:
    return context.options.warp == "native" or is_written_for_hip(context) or has_own_port(context)


def is_written_for_hip(context: Context) -> bool:
    source = context.source
    if not any(
        include.header.startswith("hip/") and include.directive.start not in source.conditional
        for include in source.includes
    ):
        return False
    # A project's own porting header defines CUDA's names as macros for HIP's.
    words = source.words - {macro.name for macro in source.macros}
    cuda_only = source.find(words & (MODERN | {"cooperative_groups", "nvcuda", "cub"}))
    return not (
        any(word.start not in context.protected for word in cuda_only)
        or any(word.startswith("cuda") and context.tables.row(word) for word in words)
    )


@lru_cache(maxsize=1)
def has_warp_size_member(context: Context) -> bool:
    return any(
        found.reach == "member"
        for source in (context.source, *context.headers)
        for found in declarations(source, {"warpSize"})
    )
