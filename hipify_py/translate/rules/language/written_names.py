"""A project's macros that would replace a name which the translation writes."""

import re
from collections.abc import Iterator

from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.support.shipped import words_behind_macros
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit

_OURS = regex(r"\bhipify(?:::\w+)+")
_OUR_MACRO = regex(r"\bHIPIFY_\w+")


def report_macros_on_written_names(unit: Unit) -> Iterator[Result]:
    reported: set[str] = set()
    for edit in unit.earlier:
        if isinstance(edit, Edit):
            text = " ".join(part for part in edit.parts if isinstance(part, str))
            for written in _OURS.findall(text) if "hipify::" in text else ():
                for name in sorted(set(written.split("::")) - reported):
                    may_be_called = written.endswith(name) and name != "warp_size"
                    if _is_replaced(unit, name, may_be_called, edit):
                        reported.add(name)
                        yield _clash(edit.start, name, f"This becomes {written}")
    yield from _behind_our_macros(unit)
    yield from _in_later_headers(unit)


def _behind_our_macros(unit: Unit) -> Iterator[Report]:
    """A support header's macro expands in the project's code, where nothing is hidden."""
    headers = {need.header for need in unit.earlier if isinstance(need, Need) and need.support}
    seen: set[str] = set()
    for edit in (edit for edit in unit.earlier if isinstance(edit, Edit)) if headers else ():
        text = " ".join(part for part in edit.parts if isinstance(part, str))
        for ours in sorted(set(_OUR_MACRO.findall(text)) - seen):
            seen.add(ours)
            words = words_behind_macros(ours, headers)
            for name in sorted(word for word in words if not word.endswith("(")):
                if _is_replaced(unit, name, f"{name}(" in words, edit):
                    yield _clash(edit.start, name, f"This needs {ours}")


def _is_replaced(unit: Unit, name: str, may_be_called: bool, edit: Edit) -> bool:
    source = unit.source
    inside = source.macro_at(edit.start)
    if inside and inside.name == name:  # A macro does not expand inside itself.
        return False
    return any(
        (macro.parameters is None or may_be_called)
        and not _gives_itself(macro)
        and (inside or macro not in source.macros or _is_live(source, macro, edit.start))
        for macro in unit.macros_named(name)
    )


def _gives_itself(macro: Macro) -> bool:
    return macro.parameters is None and macro.code == macro.name


def _is_live(source: Source, macro: Macro, offset: int) -> bool:
    return macro.directive.start < offset and not any(
        line.keyword == "undef"
        and macro.directive.start < line.start < offset
        and line.rest.of(source.code).strip() == macro.name
        for line in source.directives
    )


def _in_later_headers(unit: Unit) -> Iterator[Report]:
    """A header is translated on its own, and knows nothing of its includer's macros."""
    source = unit.source
    for include in source.includes if source.macros else ():
        header = unit.project_header(source, include)
        for macro in source.macros if header else ():
            if macro.directive.start > include.directive.start:
                break
            if (
                header
                and (original := _original_of(macro.name, header))
                and _is_live(source, macro, include.directive.start)
            ):
                lead = f"In {include.header}, {original} becomes a name in hipify::"
                yield _clash(macro.directive.start, macro.name, lead)


def _original_of(name: str, header: Source) -> str | None:
    """The word of the header whose translation has this name in it."""
    originals = {f"__{name}"} if name.endswith("_sync") or name == "activemask" else set()
    if name in ("hipify", "warp_size"):
        originals = {"warpSize"}
    if name == "hipify":
        originals |= {word for word in header.words if re.fullmatch(r"__\w+_sync", word)}
    return min(originals & header.words, default=None)


def _clash(offset: int, name: str, lead: str) -> Report:
    message = f"{lead}, where the project's macro '{name}' would be expanded. Rename the macro."
    return Report(offset, "error", "macro-clash", message)
