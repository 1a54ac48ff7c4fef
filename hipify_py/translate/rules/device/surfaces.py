"""Surface reads and writes: ROCm's have no boundary mode, and its reads return nothing."""

from collections.abc import Iterator

from hipify_py.semantics.device_code import COORDINATES
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_COORDINATES_BY_NAME = {
    f"surf{shape}{verb}": count
    for shape, count in COORDINATES.items()
    for verb in ("read", "write")
}


def translate_surface_calls(unit: Unit) -> Iterator[Result]:
    source = unit.source
    for word in unit.find(_COORDINATES_BY_NAME):
        following, end = token_after(source, word.end), word.end
        if following.name == "<":
            end = source.brackets.template_end(following.start, len(source.code)) or end
        call = source.brackets.call_after(end)
        if not call or token_before(source, word.start).name in (".", "->"):
            continue
        wanted = _COORDINATES_BY_NAME[word.name] + 2
        codes = [span.of(source.code) for span in call.arguments]
        if word.name.endswith("read") and sum("BoundaryMode" not in c for c in codes) == wanted - 1:
            message = (
                f"ROCm's {word.name} returns no value. Pass the address of a variable as the "
                "first argument, and leave out the template argument and the boundary mode."
            )
            yield Report(word.start, "error", "call-not-rewritten", message)
        elif codes[wanted:] == ["cudaBoundaryModeTrap"]:  # That is CUDA's default.
            yield replace((call.arguments[-2].end, call.arguments[-1].end), "")
        elif len(codes) == wanted + 1:
            message = (
                f"ROCm's {word.name} has no boundary mode. Remove it, and test or clamp the "
                "coordinates yourself."
            )
            yield Report(word.start, "error", "call-not-rewritten", message)
