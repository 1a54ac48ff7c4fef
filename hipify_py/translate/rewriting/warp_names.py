"""The names of CUDA's warp intrinsics, as the warp rules group them."""

from hipify_py.source.scan import Word
from hipify_py.translate.rewriting.edits import Edit, replace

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


def keep(word: Word) -> Edit:
    """An edit that changes nothing, and so hides the word from the tables."""
    return replace(word, word.name)
