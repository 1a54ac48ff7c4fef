"""Intrinsics that keep their names, and that each vendor's hardware approximates in its own way."""

from collections.abc import Iterator

from hipify_py.translate.contract import Report, Unit

_APPROXIMATE = frozenset(
    {"__cosf", "__sinf", "__sincosf", "__tanf", "__tanhf", "__fdividef", "__powf"}
    | {"__expf", "__exp10f", "__logf", "__log2f", "__log10f"}
)


def note_approximations(unit: Unit) -> Iterator[Report]:
    """Once a file, as the advice is the same for all."""
    if uses := unit.find(_APPROXIMATE):
        names = ", ".join(sorted({word.name for word in uses}))
        message = (
            f"AMD's approximations of {names} give other last bits. Compare results with a "
            "tolerance."
        )
        yield Report(uses[0].start, "note", "behaviour-differs", message)
