"""Translating source that is compiled from memory, with no folder to include from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hipify_py import support
from hipify_py.semantics.context import Context
from hipify_py.semantics.function_heads import heads_of, spaces_in
from hipify_py.semantics.includes import RUNTIME
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Translator
from hipify_py.translate.strings import support_code
from hipify_py.translate.strings.differences import differences
from hipify_py.translate.strings.support_code import BLOCK, BUILT_IN, MACROS, UTILITY, outside_rtc

# Who compiles it: hipRTC, hipcc with the runtime's header ahead of it, or one of the two without.
Compiler = Literal["rtc", "hipcc", "bare hipcc", "host", "either"]

_RUNTIME_LINE = f"#include <{RUNTIME}>\n"
_PLACE = "#pragma hipify support\n"  # Stands for support code while the rules run.
_GUARDED = regex(outside_rtc(r"(#include <[\w/.]+>)"))
_UTILITY = regex(r"\bstd\s*::\s*(?:move|forward|initializer_list)\b")


class Kernel(NamedTuple):
    text: str  # Without the support code that it lacks.
    support: frozenset[str]  # What has to go ahead of it.
    reports: list[Report]  # At offsets of the input.


class _Prepared:
    """The input as the rules should see it, with the way back to its offsets."""

    def __init__(self, text: str, changes: list[tuple[int, int, str]]) -> None:
        self._starts, self._origins = [0], [0]
        pieces: list[str] = []
        done = length = 0
        for start, end, new in sorted(changes):
            pieces += (text[done:start], new)
            length += start - done + len(new)
            self._starts.append(length)
            self._origins.append(done := end)
        self.text = "".join((*pieces, text[done:]))

    def origin(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        following = self._origins[index + 1 : index + 2]
        return min([self._origins[index] + offset - self._starts[index], *following])


def translate_kernel(text: str, path: str, compiler: Compiler, translator: Translator) -> Kernel:
    """Support code that an earlier translation left in the text stays as it is."""
    path += ".cpp" if compiler == "host" else ".cu"
    given = Source(text, path)
    blocks = list(BLOCK.finditer(text))
    named = {name for each in blocks for name in each[1].split()}
    known = named & support.header_names()
    # The rules see includes in place of that code, and are not shown hipRTC's conditions.
    changes = [(b.start(), b.end(), _includes(b[1].split(), given, translator)) for b in blocks]
    guarded = (g for g in _GUARDED.finditer(text) if g.start() not in given.markers.switched_off)
    changes += ((each.start(), each.end(), f"{each[1]}\n") for each in guarded)
    if compiler == "rtc":
        changes += _device_by_default(translator.context(given))
    prepared = _Prepared(text, changes)

    output, reports, used = translator.translate(Source(prepared.text, path))
    reports = [report._replace(offset=prepared.origin(report.offset)) for report in reports]
    needed = set(used).difference(support.with_includes(known))
    lines = (rf'#[ \t]*include[ \t]*"[^"\n]*?\b{re.escape(name)}"' for name in {*used, *known})
    output = re.sub(rf"^[ \t]*(?:{'|'.join(lines) or '(?!)'})(?:[ \t]*\n)?", "", output, flags=re.M)
    output = _with_runtime(output, prepared.text, bool(blocks), compiler, bool(needed))
    if compiler == "rtc":
        words = given.find(("cudaError_t", "cudaError", "cudaSuccess", "cudaStream_t"))
        message = "hipRTC has none of the runtime's types. Use an int or a pointer in its place."
        reports += (Report(word.start, "error", "unsupported-api", message) for word in words)
    if compiler in ("rtc", "either"):
        needed |= set(_built_into_nvrtc(given)) - named
        # The user's own library stays. What the rules took from it, hipRTC may lack.
        own = {each.header for each in Source(_GUARDED.sub("", text), path).includes}
        output = _guard(output, {*BUILT_IN, *support_code.REPLACED} - (own - {*BUILT_IN}))
        plain, output = output, _with_stand_ins(prepared.text, output)
        needed |= {support_code.LIBRARY} - named if output != plain else set()
    return Kernel(_restored(output, blocks), frozenset(needed), reports)


def translate_whole(source: Source, translator: Translator) -> tuple[str, list[Report]]:
    """As one text that hipRTC and hipcc both compile."""
    text = source.text.replace("\r\n", "\n")
    is_host = (
        source.path.endswith((".cpp", ".cc", ".cxx", ".c")) and "__global__" not in source.words
    )
    kernel = translate_kernel(text, source.path, "host" if is_host else "either", translator)
    block = support_code.block(kernel.support, None, for_rtc=True) if kernel.support else ""
    plain = Source(text, source.path)
    places = (plain.position(report.offset) for report in kernel.reports)
    offsets = (source.line_starts[line - 1] + column - 1 for line, column in places)
    reports = [r._replace(offset=at) for r, at in zip(kernel.reports, offsets, strict=True)]
    return (block + kernel.text).replace("\n", source.newline), reports


def _includes(names: list[str], source: Source, translator: Translator) -> str:
    spelled = (
        f'#include "{translator.surroundings.support_include(source, name)}"\n'
        for name in names
        if name in support.header_names()
    )
    return "".join((_RUNTIME_LINE, *spelled, _PLACE))


def _restored(output: str, blocks: list[re.Match[str]]) -> str:
    for each in blocks:
        output = output.replace(_PLACE, each[0], 1)
    return output


def _with_runtime(
    output: str, given: str, has_block: bool, compiler: Compiler, has_support: bool
) -> str:
    """The rules include the runtime in every kernel file, which most of these compilers do too."""
    if has_block:
        return output.replace(_RUNTIME_LINE, "", given.count(_PLACE))
    is_own = re.search(r"include\s*[<\"](?:cuda(?:_runtime)?|hip/hip_runtime)\.h", given)
    if is_own or (compiler in ("bare hipcc", "host", "either") and not has_support):
        return output
    head, line, tail = output.partition(_RUNTIME_LINE)
    has_gap = line and tail.startswith("\n") and not given[len(head) :].startswith("\n")
    return head + tail[bool(has_gap) :]


def _with_stand_ins(given: str, output: str) -> str:
    """Only in what the rules wrote."""
    pieces: list[str] = []
    done = 0
    for start, end, new in differences(given, output):
        pieces += (given[done:start], support_code.with_stand_ins(new))
        done = end
    return "".join((*pieces, given[done:]))


def _guard(output: str, names: set[str]) -> str:
    """Keep the includes of these headers from hipRTC."""
    headers = "|".join(map(re.escape, names))
    line = re.compile(rf"^([ \t]*)#[ \t]*include[ \t]*(<(?:{headers})>)(.*)\n?", re.MULTILINE)
    return line.sub(lambda m: m[1] + outside_rtc(f"#include {m[2]}") + _rest(m[3]), output)


def _rest(of_line: str) -> str:
    return f"{of_line}\n" if of_line.strip() else ""


def _built_into_nvrtc(source: Source) -> Iterator[str]:
    for name in ("NULL", "assert"):
        uses = (w for w in source.find((name,)) if w.start not in source.markers.switched_off)
        if any(uses) and name not in source.macros_by_name:
            yield MACROS
    # Any other header may bring the real library along.
    has_library = any(
        not re.match(r"cuda_|hip/|cooperative|mma", i.header) for i in source.includes
    )
    is_used = any(
        m.start() not in source.markers.switched_off for m in _UTILITY.finditer(source.code)
    )
    if is_used and not has_library and not re.search(r"\bnamespace\s+std\b", source.code):
        yield UTILITY


def _device_by_default(context: Context) -> Iterator[tuple[int, int, str]]:
    """NVRTC refuses a function that names no execution space, or takes it for the device."""
    source = context.source
    bodies = {function.name_start for function in source.outline.functions}
    for name, heads in heads_of(source).items():
        is_defined = any(head.name.start in bodies for head in heads)
        for head in heads if is_defined and not name.isupper() else ():
            is_settled = re.search(
                r"\b(?:constexpr|[A-Z]+_[A-Z_]+|\w*hipify_field\w*)\b", head.lead
            )
            if not (is_settled or spaces_in(context, head.lead)) and context.is_open(
                head.name.start
            ):
                start = head.specifiers_start()
                yield start, start, "__device__ "


def lacking_headers(kernel: Kernel, given: str) -> str | None:
    """What to say if the translation includes more than hipRTC has by itself."""
    before, after = ({i.header for i in Source(t, "").includes} for t in (given, kernel.text))
    headers = sorted(
        (after - before - {*BUILT_IN, *support_code.REPLACED})
        | support_code.headers_needed(kernel.support)
    )
    if not headers:
        return None
    whose = "ROCm's" if all(h.startswith(("hip", "roc")) for h in headers) else "the C++ library's"
    listed = ", ".join(f"<{header}>" for header in headers[:3])
    return f"The translated kernel includes {listed}. Give hipRTC {whose} include folders with -I."
