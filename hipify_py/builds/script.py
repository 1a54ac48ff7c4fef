"""A build file under translation: its text, and the edits and findings made so far."""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hipify_py.builds.context import BuildContext
from hipify_py.findings import Finding, Severity, capped
from hipify_py.mapping import gcc_flags, standards
from hipify_py.mapping.nvcc_flags import convert_flags
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit, Rewrite

PLATFORM_MACRO = "__HIP_PLATFORM_AMD__"
TOOLKIT_FOLDER = r"/(?:usr/local|opt)/cuda(?:-[\d.]+)?(?![\w-])"
_LINE_END = re.compile(r"[ \t]*(\r?\n|\Z)")
_MENTIONS_CUDA = re.compile(r"(?i)cuda|nvcc|\.cu\b|-l(cu|nv|nccl|npp)|\bsm_")
_OLD_STANDARD = re.compile(r"\+\+(0|98|1[14y])")
_STANDARD = re.compile(r"(?<=-std=)(?:c|gnu)\+\+\d\w")
WERROR = re.compile(r"(?<![\w=-])-Werror(?![\w=-])(?![ ;]+[a-z]+-)")
_FOR_HOST = re.compile(r"--?(Xcompiler|compiler-options)")
NVIDIA_TOOLS = re.compile(
    r"\b(?:cuobjdump|nvdisasm|ptxas|nvlink|fatbinary|nvprof|ncu|nsys|cuda-memcheck|cuda-gdb"
    r"|compute-sanitizer|nvidia-smi|__nvcc_device_query)(?![\w.=/-])"
)


class Word(NamedTuple):
    start: int
    end: int
    text: str


class Script(Source):
    """A `Source` whose comments start with `#`, so that positions, edits and markers are shared."""

    def __init__(self, text: str, path: str, comments: list[Span], context: BuildContext) -> None:
        self.text, self.path, self.comments = text, path, comments
        self.code = _blank(text, comments)
        self.tree = context
        self.folder = posixpath.dirname(path)
        self.mentions_cuda = _MENTIONS_CUDA.search(self.code) is not None
        self._edits: list[Edit] = []
        self._findings: list[Finding] = []

    def replace(self, start: int, end: int, text: str) -> None:
        """Of edits that overlap, the widest and then the first one counts."""
        if start not in self.markers.switched_off and (text or start < end):
            self._edits.append(Edit(start, end, (text,)))

    def remove_words(self, start: int, end: int) -> None:
        """Take one of the gaps beside the words along."""
        before = self.text[self.line_start(start) : start]
        gap = len(before) - len(before.rstrip(" ;"))
        follows_removal = any(e.end == start and e.parts == ("",) for e in self._edits[-1:])
        if gap and before.strip() and not follows_removal:
            start -= gap
        elif trailing := re.compile(r"[ ;]+").match(self.text, end):
            end = trailing.end()
        self.replace(start, end, "")

    def remove_statement(self, start: int, end: int) -> None:
        """Take its line along, unless something else stands there."""
        if self.stands_alone(start, end):
            start, end = self.line_start(start), self.text.find("\n", end) + 1 or len(self.text)
        self.replace(start, end, "")

    def stands_alone(self, start: int, end: int) -> bool:
        ends_line = _LINE_END.match(self.text, end) is not None
        return ends_line and not self.text[self.line_start(start) : start].strip()

    def report(self, offset: int, message: str, severity: Severity = "warning") -> None:
        """Something that stays as it is."""
        self.add("build-not-translated", severity, offset, message)

    def explain(self, offset: int, message: str, severity: Severity = "note") -> None:
        """Something that was translated, and now means a little else."""
        self.add("build-changed", severity, offset, message)

    def report_tools(self, start: int, end: int) -> None:
        for tool in NVIDIA_TOOLS.finditer(self.code, start, end):
            if self.code[tool.start() - 1] not in "-.":
                advice = "Remove this step, or use its ROCm counterpart."
                self.report(tool.start(), f"{tool[0]} works only with NVIDIA GPUs. {advice}")

    def convert_flags(
        self,
        words: Sequence[Word],
        *,
        for_nvcc: bool,
        separator: Callable[[Word], str] = lambda _: " ",
    ) -> None:
        if not self.mentions_cuda:
            return
        texts = [word.text for word in words]
        least = standards.FOR_SUPPORT_HEADERS
        if any(map(_OLD_STANDARD.search, texts)):
            least = max(least, self.tree.gpu_standard)
        archs = self.tree.options.arch
        if for_nvcc:
            self.report_host_math(words)
        for change in convert_flags(texts, archs, for_nvcc=for_nvcc, standard=least):
            first, last = words[change.index], words[change.index + change.count - 1]
            if change.replacement is None:
                self.report(first.start, change.message, change.severity)
                continue
            if change.message:
                self.explain(first.start, change.message, change.severity)
            flags = change.replacement
            if _FOR_HOST.match(first.text) and "$" in last.text:
                flags = self.from_gcc(flags, first.start)
            self.replace_words(first, last, separator(first).join(flags))

    def from_gcc(self, flags: Sequence[str], offset: int) -> tuple[str, ...]:
        """Flags for the host compiler that are hidden in variables, as clang can take them."""
        kept = []
        for flag in flags:
            held = dict.fromkeys(re.findall(r"-f[\w=.-]+", self.expanded(flag)))
            refused = [each for each in held if gcc_flags.is_gccs_alone(each)]
            kept.append(self.without(flag, refused, offset) if refused else flag)
        return (*kept, *gcc_flags.NO_NEW_ERRORS * self.tree.has_werror)

    def without(self, variable: str, flags: Sequence[str], offset: int) -> str:
        advice = "Keep it from GPU sources."
        self.report(offset, f"{variable} holds {flags[0]}, which is GCC's alone. {advice}")
        return variable

    def values_of(self, variable: str) -> Sequence[str]:
        """All that is ever assigned to it."""
        return ()

    def expanded(self, text: str) -> str:
        """`text`, and the values of the variables that it uses at any remove."""
        seen, pending = {text}, [text]
        while pending:
            names = set(re.findall(r"\$[({]([\w.-]+)[:)}]", pending.pop()))
            values = {value for name in names for value in self.values_of(name)}
            pending += values - seen
            seen |= values
        return " ".join([text, *sorted(seen - {text})])

    def raise_standard_flags(self, start: int, end: int, *, for_gpu: bool) -> None:
        for flag in _STANDARD.finditer(self.code, start, end):
            if _OLD_STANDARD.search(flag[0]) and not self.is_replaced(flag.start()):
                least = self.tree.gpu_standard if for_gpu else self.tree.host_standard
                if (dialect := standards.raised(flag[0], least)) != flag[0]:
                    self.replace(*flag.span(), dialect)
                    self.explain(flag.start(), standards.raised_note(least))

    def report_host_math(self, words: Sequence[Word]) -> None:
        """For flags that nvcc handed to the host compiler, by way of a variable or unasked."""
        for previous, word in pairwise([Word(0, 0, ""), *words]):
            is_handled = _FOR_HOST.fullmatch(previous.text) or previous.text == "-Xarch_host"
            if gcc_flags.is_for_host_alone(word.text) and not is_handled:
                advice = "For GPU sources, leave it out or put -Xarch_host in front of it."
                message = f"nvcc kept {word.text} from device code, and HIP's compiler does not."
                self.report(word.start, f"{message} {advice}")

    def report_bare_suffix(self, offset: int) -> None:
        """`cu` that a variable or a function joins to a name, where renaming cannot follow it."""
        suffix = self.tree.options.suffix
        if suffix != ".cu" and self.tree.units:
            advice = "Adjust this, or translate with --suffix .cu."
            self.report(
                offset, f"No source ends in cu any more, but in {suffix}. {advice}", "error"
            )

    def replace_words(self, first: Word, last: Word, text: str) -> None:
        if text:
            self.replace(first.start, last.end, text)
        else:
            self.remove_words(first.start, last.end)

    def rename_unit(self, suffix_at: int, pattern: str) -> str:
        """Follow the renaming of the files that `pattern` means, and give their new suffix."""
        suffix = self.tree.new_suffix(pattern, self.folder)
        if suffix is None:
            suffix = self.tree.options.suffix
            message = "A name clash gave some of these files another ending. Check each name."
            self.report(suffix_at, message)
        elif self._is_unknown_file(pattern):
            name = posixpath.basename(pattern)
            message = f"{name} is not among the translated files. If it is generated, make it HIP."
            self.explain(suffix_at, message, "warning")
        self.replace(suffix_at, suffix_at + len(".cu"), suffix)
        return suffix

    def _is_unknown_file(self, pattern: str) -> bool:
        is_plain = not re.search(r"[*?\[\0]", posixpath.basename(pattern))
        return is_plain and bool(self.tree.units) and not self.tree.find(pattern, self.folder)

    def is_replaced(self, offset: int) -> bool:
        return any(edit.start <= offset < edit.end for edit in self._edits)

    def edited(self, start: int, end: int) -> str:
        """A stretch of the text, with the edits so far."""
        inside = [edit for edit in self._edits if start <= edit.start and edit.end <= end]
        if not inside:
            return self.text[start:end]
        shifted = [Edit(edit.start - start, edit.end - start, edit.parts) for edit in inside]
        return Rewrite(Script(self.text[start:end], self.path, [], self.tree), shifted).text()

    def finish(self) -> tuple[str, list[Finding]]:
        return Rewrite(self, self._edits).text(), capped(self._findings)

    def add(self, code: str, severity: Severity, offset: int, message: str) -> None:
        line, column = self.position(offset)
        repeated = severity == "note" and any(f.message == message for f in self._findings)
        if repeated or offset in self.markers.switched_off or self.markers.silences(code, line):
            return
        self._findings.append(
            Finding(
                code=code,
                severity=severity,
                path=self.path,
                line=line,
                column=column,
                message=message,
            )
        )


def _blank(text: str, comments: list[Span]) -> str:
    pieces: list[str] = []
    done = 0
    for comment in comments:
        pieces += (text[done : comment.start], re.sub(r"[^\r\n]", " ", comment.of(text)))
        done = comment.end
    return "".join((*pieces, text[done:]))
