"""Whether a file is part of a PyTorch extension, and what PyTorch's build does for it."""

from hipify_py.semantics.context import Context
from hipify_py.source.directives import Include
from hipify_py.source.platforms import PYTORCH_FOLDERS

# On ROCm these span a wavefront.
WARP_HELPERS = frozenset(
    {"C10_WARP_SIZE", "ACTIVE_MASK", "WARP_SYNC", "WARP_BALLOT"}
    | {"WARP_SHFL", "WARP_SHFL_UP", "WARP_SHFL_DOWN", "WARP_SHFL_XOR"}
)


def is_pytorchs(include: Include) -> bool:
    return include.header.startswith(PYTORCH_FOLDERS)


def includes_pytorch(context: Context) -> bool:
    files = (context.source, *context.headers)
    return any(is_pytorchs(include) for file in files for include in file.includes)


def is_in_extension(context: Context) -> bool:
    """Kernels often keep PyTorch's slow headers out, and leave them to a neighbour."""
    mentions = context.surroundings.mentions
    return includes_pytorch(context) or mentions("<torch/") or mentions("<ATen/")


def is_left_to_pytorch(context: Context, offset: int) -> bool:
    """An extension's own branch for AMD may speak CUDA, since PyTorch's hipify renames that."""
    source = context.source
    branches = source.platform_branches
    return (
        offset in branches.amd_only
        and not branches.is_porting_header
        and offset not in branches.nvidia_only
        and offset not in source.markers.switched_off
        and is_in_extension(context)
    )
