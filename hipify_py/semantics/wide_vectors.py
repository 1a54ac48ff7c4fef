"""Whether `double4` and its kind become structs with CUDA's alignment, or stay HIP's."""

from hipify_py.semantics.context import Context
from hipify_py.semantics.cuda_types import WIDE
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source, once_per_source

_STEMS = frozenset(name.removesuffix("4") for name in WIDE)
_PASTED = regex(r"##\s*4\b")


def why_wide_vectors_stay(context: Context) -> str | None:
    """All files must agree on the type, so one that will say `double4` decides for the rest."""
    for file in (context.source, *context.headers):
        if reason := _keeps_the_name(file):
            return f"{file.path} {reason}"
        names_one = file is not context.source and not file.words.isdisjoint(WIDE)
        if names_one and not context.surroundings.is_translated(file):
            return f"{file.path} is shared with the CUDA build"
    return None


@once_per_source
def _keeps_the_name(file: Source) -> str | None:
    pasting = {macro.name for macro in file.macros if _PASTED.search(macro.code)}
    if pasting and not file.words.isdisjoint(_STEMS):
        return "builds such names with ##"
    kept = (file.platform_branches.kept, file.markers.switched_off)
    if any(word.start in regions for word in file.find(WIDE) for regions in kept):
        return "names it in code that is left as it is"
    return None
