"""Intrinsics that keep their names, and that each vendor's hardware approximates in its own way."""

from collections.abc import Iterator

from hipify_py.source.scan import Word
from hipify_py.translate.contract import Report, Unit

_OF_HALVES = (
    *("sqrt", "rsqrt", "rcp", "sin", "cos", "tanh", "tanh_approx"),
    *("exp", "exp2", "exp10", "log", "log2", "log10"),
)
_APPROXIMATE = frozenset(
    {"__cosf", "__sinf", "__sincosf", "__tanf", "__tanhf", "__fdividef", "__powf"}
    | {"__expf", "__exp10f", "__logf", "__log2f", "__log10f"}
    | {width + name for width in ("h", "h2") for name in _OF_HALVES}
)


def _is_function(unit: Unit, word: Word) -> bool:
    return word.name.startswith("__") or bool(unit.source.brackets.call_after(word.end))


def note_approximations(unit: Unit) -> Iterator[Report]:
    """Once a file, as the advice is the same for all."""
    # `hexp` and its like can also name a variable.
    uses = [word for word in unit.find(_APPROXIMATE) if _is_function(unit, word)]
    if uses:
        names = ", ".join(sorted({word.name for word in uses}))
        message = (
            f"AMD's approximations of {names} give other last bits. Compare results with a "
            "tolerance."
        )
        yield Report(uses[0].start, "note", "behaviour-differs", message)
