"""The options of `nvrtcCompileProgram`, and the number that counts them."""

import re
from collections.abc import Iterator

from hipify_py.mapping.nvcc_flags import Conversion
from hipify_py.source.brackets import Call
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.ptx.strings import quoted
from hipify_py.translate.rewriting.edits import Edit, replace
from hipify_py.translate.rules.runtime.kernel_strings.literals import String, cells_of
from hipify_py.translate.rules.runtime.kernel_strings.origins import Origins
from hipify_py.translate.strings.in_place import CODE, text_of
from hipify_py.translate.strings.options import for_hiprtc

_TOOLKIT = regex(r"/(?:usr/local|opt)/cuda(?:-[\d.]+)?(?=/include\b)")
_LIST = regex(r"(\w+)\s*(?:\[\s*(\w*)\s*\]\s*)?=?\s*\{\Z")
_UNFOLLOWED = (
    "Some of these options are put together at run time, and were not translated. hipRTC takes "
    "clang's: give --offload-arch= with the device's gcnArchName, or no target at all."
)


def translate_options(unit: Unit, origins: Origins, calls: list[Call]) -> Iterator[Result]:
    source = unit.source
    counts: dict[String, list[Span]] = {}
    for call in calls:
        texts = origins.texts(call.arguments[2])
        whole = [text[0] for text in texts if len(text) == 1 and isinstance(text[0], String)]
        if len(whole) < len(texts):
            yield Report(call.arguments[2].start, "warning", CODE, _UNFOLLOWED)
        for string in whole:
            counts.setdefault(string, []).append(call.arguments[1])
    lists: dict[int | None, list[String]] = {}
    for string in sorted(counts):
        lists.setdefault(_opening_of_list(source, string), []).append(string)
    for opening, strings in lists.items():
        numbers = {count for string in strings for count in counts[string]}
        for group in [strings] if opening is not None else [[each] for each in strings]:
            yield from _translate_list(unit, opening, group, numbers)


def _opening_of_list(source: Source, string: String) -> int | None:
    if token_before(source, string.span.start, string.span.start).name not in ("{", ","):
        return None
    opening = source.code.rfind("{", 0, string.span.start)
    is_list = opening >= 0 and _LIST.search(source.code, max(0, opening - 100), opening + 1)
    return opening if is_list and ";" not in source.code[opening : string.span.start] else None


def _translate_list(
    unit: Unit, opening: int | None, strings: list[String], counts: set[Span]
) -> Iterator[Result]:
    source = unit.source
    options = [text_of(cells_of(source, string)) for string in strings]
    new = [[_TOOLKIT.sub("/opt/rocm", option)] for option in options]
    for each in _conversions([option for [option] in new], unit.options.arch[0]):
        if each.message:
            yield Report(strings[each.index].span.start, each.severity, CODE, each.message)
        if each.replacement is not None:
            new[each.index : each.index + each.count] = [
                [*each.replacement],
                *[[]] * (each.count - 1),
            ]
    growth = sum(map(len, new)) - len(new)
    recount = _recounted(source, opening, counts, growth) if any(new) else None
    yield from recount or ()
    for index, (string, old, words) in enumerate(zip(strings, options, new, strict=True)):
        if words == [old]:
            continue
        spelled = ", ".join(map(quoted, words))
        if len(words) == 1 or (words and recount is not None):
            yield replace(string.span, spelled)
        elif recount is not None:
            yield _removed(source, string, is_last=not any(new[index + 1 :]) and any(new[:index]))
        elif not words:
            yield replace(string.span, '""')  # hipRTC passes over it, and the count stays right.
        else:
            yield _pushed(source, string, words) or Report(
                string.span.start,
                "error",
                CODE,
                f"hipRTC has no {old}. Give {spelled} in its place, and count them.",
            )


def _conversions(options: list[str], target: str) -> Iterator[Conversion]:
    """NVRTC also takes an option and its value in one string, with a space between."""
    joined = [re.sub(r"^(-[\w-]{2,}) +", r"\1=", option) for option in options]
    return for_hiprtc(joined, target)


def _recounted(
    source: Source, opening: int | None, counts: set[Span], growth: int
) -> list[Edit] | None:
    """What keeps the count right if a braced list changes its length; None if nothing can."""
    head = _LIST.search(source.code, max(0, opening - 100), opening + 1) if opening else None
    close = source.brackets.partner(opening) if opening else None
    if not (head and opening and close) or "#" in source.code[opening:close]:
        return None
    length = len(
        [each for each in source.brackets.split(Span(opening + 1, close)) if each.start < each.end]
    )
    measures = re.compile(
        rf"\b(?:sizeof|size|\w*(?:SIZE|countof|LEN))[\s(]+{head[1]}\b|\b{head[1]}\s*\.\s*size\b"
    )
    numbers = [count for count in counts if not measures.search(count.of(source.code))]
    numbers += [Span(*head.span(2))] if head[2] else []
    is_fixed = re.search(r"\barray\s*<[^;]*\Z", source.code[max(0, opening - 100) : opening])
    if is_fixed or any(number.of(source.code) != str(length) for number in numbers):
        return None
    return [replace(number, str(length + growth)) for number in numbers if growth]


def _removed(source: Source, string: String, is_last: bool) -> Edit:
    start, end = string.span
    before, after = token_before(source, start, start), token_after(source, end)
    if is_last and before.name == "," and not source.text[before.end : start].strip():
        return replace((before.start, end), "")
    if is_last or after.name != ",":
        return (
            replace((before.start, end), source.text[before.end : start])
            if before.name == ","
            else replace(string.span, "")
        )
    gap = re.compile(r"\s*").match(source.text, after.end)
    return replace((start, gap.end() if gap else after.end), "")


def _pushed(source: Source, string: String, words: list[str]) -> Edit | None:
    """`options.push_back(one)` becomes an `insert` of several."""
    start, end = string.span
    call = re.compile(r"(\w+)\.((?:push|emplace)_back\s*\(\s*)\Z").search(
        source.code, max(0, start - 100), start
    )
    listed = ", ".join(map(quoted, words))
    return replace((call.start(2), end), f"insert({call[1]}.end(), {{{listed}}}") if call else None
