"""Which of a file's strings are NVRTC's programs."""

from collections.abc import Iterator

from hipify_py.source.brackets import Call
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rules.runtime.kernel_strings.compile_options import translate_options
from hipify_py.translate.rules.runtime.kernel_strings.literals import String, cells_of
from hipify_py.translate.rules.runtime.kernel_strings.origins import Origins, Text
from hipify_py.translate.strings.in_place import (
    AT_RUN_TIME,
    CODE,
    NOT_FOLLOWED,
    Cell,
    Strings,
    field,
    has_fields,
    looks_like_kernel,
    text_of,
)

_CREATE = "nvrtcCreateProgram"


def translate_programs(unit: Unit) -> Iterator[Result]:
    source = unit.source
    origins, strings = Origins(unit), Strings(source.text, source.path, unit.translator)
    calls = _calls(unit, _CREATE, 6)
    reached: set[object] = set()
    is_all_known = bool(calls)
    for argument in (call.arguments[index] for call in calls for index in (1, 4)):
        for text in origins.texts(argument):
            reached.update(text)
            if has_fields(cells := _cells(source, text)):
                is_all_known = False
                yield Report(argument.start, "warning", CODE, AT_RUN_TIME)
            if all(unit.is_open(cell.span.start) for cell in cells[:1]):
                strings.translate(cells, "rtc", finds_headers=False)
    for string in origins.strings:
        if string not in reached and not is_all_known and unit.is_open(string.span.start):
            yield from _stray(unit, origins, strings, string, bool(calls))
    yield from strings.reports
    yield from strings.edits()
    yield from translate_options(unit, origins, _calls(unit, "nvrtcCompileProgram", 3))


def _calls(unit: Unit, name: str, count: int) -> list[Call]:
    calls = (unit.source.brackets.call_after(word.end) for word in unit.find((name,)))
    return [call for call in calls if call and len(call.arguments) == count]


def _cells(source: Source, text: Text) -> list[Cell]:
    parts = (cells_of(source, each) if isinstance(each, String) else [field(each)] for each in text)
    return [cell for cells in parts for cell in cells]


def _stray(
    unit: Unit, origins: Origins, strings: Strings, string: String, has_calls: bool
) -> Iterator[Report]:
    """A kernel that reaches NVRTC, if at all, by way of another file or of code not followed."""
    if "__global__" not in string.span.of(unit.source.text):
        return
    cells = cells_of(unit.source, string)
    text = text_of(cells)
    if not looks_like_kernel(text):
        return
    is_compiled = has_calls or unit.surroundings.mentions(_CREATE)
    is_format = any(mark in text for mark in ("%s", "%d")) and "printf" not in text
    is_whole = origins.stands_alone(string) and text.count("{") == text.count("}")
    if is_compiled and is_whole and not is_format:
        strings.translate(cells, "rtc", finds_headers=False)
    elif "hiprtcCreateProgram" not in unit.source.words and strings.would_change(text, "rtc"):
        yield Report(string.span.start, "warning", CODE, NOT_FOLLOWED)
