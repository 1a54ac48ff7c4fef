"""Writing a kernel's translation back into the literals that spell it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.translate.contract import Report, Translator
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.strings import support_code
from hipify_py.translate.strings.differences import FIELD, differences
from hipify_py.translate.strings.kernels import Compiler, Kernel, lacking_headers, translate_kernel

CODE = "kernel-in-string"
AT_RUN_TIME = (
    "This kernel's source is put together or read at run time, so at most its fixed parts were "
    "translated. Check the rest, or pass the finished text through hipify_py.translate_text with "
    "self_contained=True."
)
NOT_FOLLOWED = (
    "This string holds a kernel that differs in HIP, but was not seen to reach a compiler whole, "
    "and was not translated. Pass it through hipify_py.translate_text with self_contained=True."
)
_UNWRITABLE = (
    "The parts that are filled in at run time keep this kernel from being translated where it "
    "stands. Pass the finished text through hipify_py.translate_text with self_contained=True."
)
_KERNEL = regex(r"\b__(?:global|device)__\b[^;{}]*\([^;]*\{")
_DEFINED = regex(r"""(?:-D|define-macro=)["', ]*(\w*)""")


class Literal(NamedTuple):
    """One pair of quotes in the enclosing file."""

    span: Span
    spell: Callable[[str], str]  # Text as it has to stand between them.


class Cell(NamedTuple):
    """One character of a kernel, or a field that is filled in at run time."""

    text: str
    span: Span  # Where the enclosing file has it.
    literal: Literal | None = None  # None if the file's code supplies it.
    spelling: str | None = None  # Of a field that its literal may hold anywhere, and many times.


def field(span: Span, literal: Literal | None = None, spelling: str | None = None) -> Cell:
    return Cell(f"hipify_field_{span.start}_", span, literal, spelling)


def has_fields(cells: Sequence[Cell]) -> bool:
    return any(len(cell.text) > 1 for cell in cells)


def text_of(cells: Sequence[Cell]) -> str:
    return "".join([cell.text for cell in cells])


def looks_like_kernel(text: str) -> bool:
    return _KERNEL.search(text) is not None


class _Unwritable(Exception):
    """The change is in or across a part that only a run would tell."""


class Strings:
    """The kernels of one file. Several may share a literal, so edits are given at the end."""

    def __init__(self, text: str, path: str, translator: Translator) -> None:
        self._path, self._translator = path, translator
        defined = set(_DEFINED.findall(text))
        self._macros: Collection[str] | None = None if "" in defined else defined
        self._edits: dict[Span, list[Edit]] = {}  # By literal.
        self._support: dict[tuple[int, bool], tuple[Cell, set[str], bool]] = {}
        self._done: set[tuple[Compiler, tuple[Span, ...]]] = set()
        self.reports: list[Report] = []

    def would_change(self, text: str, compiler: Compiler) -> bool:
        kernel = self._translate(text, compiler)
        has_remarks = any(report.severity != "note" for report in kernel.reports)
        return has_remarks or kernel.text != text or bool(kernel.support)

    def _translate(self, text: str, compiler: Compiler) -> Kernel:
        return translate_kernel(text, self._path, compiler, self._translator)

    def translate(
        self,
        cells: Sequence[Cell],
        compiler: Compiler,
        replaced: Collection[str] = (),
        *,
        finds_headers: bool = True,
    ) -> None:
        """`replaced` is text that the program replaces in the string before it compiles it."""
        first = next((cell for cell in cells if cell.literal), None)
        key = compiler, tuple(cell.span for cell in cells)
        if not first or key in self._done:
            return
        self._done.add(key)
        text = text_of(cells)
        starts = [0, *accumulate(len(cell.text) for cell in cells)]
        places = [cell.span.start for cell in cells for _ in cell.text]
        kernel = self._translate(text, compiler)
        for offset, severity, code, message in kernel.reports:
            place = places[min(offset, len(places) - 1)]
            self.reports.append(Report(place, severity, code, FIELD.sub("…", message)))
        if not finds_headers and (advice := lacking_headers(kernel, text)):
            self.reports.append(Report(first.span.start, "warning", CODE, advice))
        index_of = {start: index for index, start in enumerate(starts)}
        try:
            if replaced:
                self._check_replacements(text, kernel, replaced, compiler == "rtc")
            changes = (
                (index_of[a], index_of[b], new) for a, b, new in differences(text, kernel.text)
            )
            edits = [edit for change in changes for edit in _edits(cells, *change)]
        except _Unwritable:
            self.reports.append(Report(first.span.start, "error", CODE, _UNWRITABLE))
            return
        self._keep(cells, edits)
        if kernel.support:
            self._add_support(cells, kernel.support, compiler == "rtc")

    def _check_replacements(
        self, text: str, kernel: Kernel, replaced: Collection[str], for_rtc: bool
    ) -> None:
        """They must find in the translation what they found before, and nothing in support code."""
        block = self._block(kernel.support, for_rtc, False) if kernel.support else ""
        for each in replaced:
            is_new = each in kernel.text and each not in text
            if each in block or is_new or kernel.text.count(each) < text.count(each):
                raise _Unwritable

    def _keep(self, cells: Sequence[Cell], edits: list[Edit]) -> None:
        for span in {cell.literal.span for cell in cells if cell.literal}:
            own = [edit for edit in edits if span.start < edit.start < span.end]
            if self._edits.setdefault(span, own) != own:
                message = (
                    "This string is a part of several kernels, which translate it differently. "
                    "It was translated for the first; give the others a copy of their own."
                )
                self.reports.append(Report(span.start, "error", CODE, message))

    def _add_support(self, cells: Sequence[Cell], names: Collection[str], for_rtc: bool) -> None:
        index = next(i for i, cell in enumerate(cells) if cell.literal)
        is_late = index > 0  # Something unknown comes first.
        if cells[index].text == "\n" and cells[index + 1 :] and cells[index + 1].literal:
            index += 1
        cell = cells[index]
        _, all_names, _ = self._support.setdefault(
            (cell.span.start, for_rtc), (cell, set(), is_late)
        )
        all_names.update(names)

    def _block(self, names: Collection[str], for_rtc: bool, is_late: bool) -> str:
        return support_code.block(names, None if is_late else self._macros, for_rtc=for_rtc)

    def edits(self) -> Iterator[Edit]:
        for (start, for_rtc), (cell, names, is_late) in self._support.items():
            assert cell.literal
            text = "\n" * is_late + self._block(names, for_rtc, is_late)
            yield Edit(start, start, (cell.literal.spell(text),))
        for edits in self._edits.values():
            yield from edits


def _edits(cells: Sequence[Cell], start: int, end: int, new: str) -> Iterator[Edit]:
    removed = cells[start:end]
    if any(not cell.literal or (len(cell.text) > 1 and not cell.spelling) for cell in removed):
        raise _Unwritable
    if removed:
        home, at = removed[0], removed[0].span.start
    else:
        # Between two literals, a short one may be a name that has other uses, unless a line ends.
        sides = [(cell, cell.span.start) for cell in cells[start : start + 1] if cell.literal]
        if start and cells[start - 1].literal and not (sides and cells[start - 1].text == "\n"):
            sides.append((cells[start - 1], cells[start - 1].span.end))
        if not sides:
            raise _Unwritable
        home, at = max(sides, key=lambda side: _length(side[0]))
    if new:
        yield Edit(at, at, (_spelled(cells, home, new),))
    yield from (Edit(*cell.span, ("",)) for cell in removed)


def _length(cell: Cell) -> int:
    return cell.literal.span.end - cell.literal.span.start if cell.literal else 0


def _spelled(cells: Sequence[Cell], home: Cell, text: str) -> str:
    assert home.literal
    pieces = FIELD.split(text)
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pieces[index] = home.literal.spell(piece)
            continue
        cell = next(cell for cell in cells if cell.text == piece)
        if not cell.spelling or cell.literal != home.literal:
            raise _Unwritable
        pieces[index] = cell.spelling
    return "".join(pieces)
