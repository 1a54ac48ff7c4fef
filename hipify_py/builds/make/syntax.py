"""The lines, words and variables of a Makefile, with their places in the text."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from hipify_py.builds.context import UNKNOWN, BuildContext
from hipify_py.builds.script import Script, Word
from hipify_py.source.span import Span

_LOGICAL_LINE = re.compile(r"(?:\\\r?\n|[^\r\n]|\r(?!\n))+")
_ASSIGNMENT = re.compile(r"\s*(?:(?:export|override|private)\s+)*([\w.-]+)\s*([:+?!]{0,3}=)[ \t]*")
_DIRECTIVE = re.compile(r"\s*(ifn?eq|ifn?def|else|endif|define|endef|[s-]?include|vpath)\b")
_GAP = re.compile(r"(?:\s|\\\r?\n)*+")
_CALL = re.compile(r"\$[({]([a-z-]+)\s+")
_REFERENCE = re.compile(r"\$[({]([\w.-]+)[)}]")
_PRINTING = ("info", "warning", "error")
_ARGUMENTS = {
    **dict.fromkeys(("shell", "eval", "strip", "sort", "wildcard"), 1),
    **dict.fromkeys(("addprefix", "addsuffix", "filter", "filter-out"), 2),
    **dict.fromkeys(("foreach", "if", "subst", "patsubst"), 3),
}
MAKEFILE_NAMES = ("GNUmakefile", "makefile", "Makefile")
MAX_NESTING = 50
_MAX_DEPTH = 20
_MAX_EXPANSION = 100_000


@dataclass(frozen=True)
class Line:
    """`start:end` is a recipe, an assignment's value or a rule's prerequisites."""

    kind: Literal["recipe", "assignment", "rule", "other"]
    start: int
    end: int
    whole: Span
    name: str = ""
    """The variable that is assigned, or the rule's targets."""
    rule: "Line | None" = None


@dataclass(frozen=True)
class Call:
    """A function call, such as `$(wildcard *.cu)`."""

    name: str
    whole: Span
    arguments: list[Span]


class MakeScript(Script):
    def __init__(self, text: str, path: str, context: BuildContext) -> None:
        comments = re.finditer(r"(?m)(?:^|(?<=[^\\$\"']))#(?:\\\r?\n|[^\r\n])*", text)
        super().__init__(text, path, [Span(*comment.span()) for comment in comments], context)
        self._closing, self.too_deep = _match_references(self.code)
        self.lines = list(self._read_lines())

    @cached_property
    def values(self) -> dict[str, list[Line]]:
        values: dict[str, list[Line]] = {}
        for line in self.lines:
            if line.kind == "assignment":
                values.setdefault(line.name, []).append(line)
        return values

    @cached_property
    def included_paths(self) -> list[str]:
        """The tree's Makefiles that this one includes, at any remove."""
        paths, texts = dict[str, None](), [self.code]
        for text in texts:
            directives = re.findall(r"(?m)^[ \t]*[s-]?include[ \t]+(.*)", text)
            for name in map(self.as_path, " ".join(directives).split()):
                # An unknown folder is most often the project's root.
                is_rooted = name.startswith(f"{UNKNOWN}/")
                path = name[2:] if is_rooted else posixpath.join(self.folder, name)
                path = posixpath.normpath(path)
                if path in self.tree.scripts and path not in paths and path != self.path:
                    paths[path] = None
                    texts.append(self.tree.scripts[path])
        return list(paths)

    @cached_property
    def included(self) -> str:
        """Their text, and what the Makefiles of the folders above export."""
        texts = [self.tree.scripts[path] for path in self.included_paths]
        folder = self.folder
        while folder:
            folder = posixpath.dirname(folder)
            for name in MAKEFILE_NAMES:
                above = self.tree.scripts.get(posixpath.join(folder, name), "")
                texts += (line for lines in exports(above).values() for line in lines)
        return "\n".join(texts)

    @cached_property
    def definitions(self) -> list[tuple[str, str]]:
        """Variables and their values, here and in included files."""
        own = [(line.name, self.body(line)) for line in self.lines if line.kind == "assignment"]
        matches = filter(None, map(_ASSIGNMENT.match, _LOGICAL_LINE.findall(self.included)))
        return own + [(m[1], m.string[m.end() :].partition("#")[0].strip()) for m in matches]

    def is_conditional(self, offset: int) -> bool:
        return bisect_right(self._conditionals, offset) % 2 == 1

    @cached_property
    def _conditionals(self) -> list[int]:
        """Where each outermost one starts, and where it ends."""
        bounds, depth = [], 0
        for match in re.finditer(r"(?m)^[ \t]*(?:ifn?(?:eq|def)|(endif))\b", self.code):
            depth += -1 if match[1] else 1
            if depth == (0 if match[1] else 1):
                bounds.append(match.start())
        return bounds

    def values_of(self, variable: str) -> list[str]:
        return self._definitions_by_name.get(variable, [])

    def without(self, variable: str, flags: Sequence[str], offset: int) -> str:
        return f"$(filter-out {' '.join(flags)},{variable})"

    @cached_property
    def _definitions_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for name, value in self.definitions:
            by_name.setdefault(name, []).append(value)
        return by_name

    def remove_words(self, start: int, end: int) -> None:
        """A continued line that they begin goes too, or its backslash could be left dangling."""
        above = self.line_start(max(self.line_start(start) - 1, 0))
        continued = re.compile(r"[ \t]*\\\r?\n[ \t]*\Z").search(self.text, above, start)
        if continued:
            self.replace(continued.start(), end, "")
        else:
            super().remove_words(start, end)

    def body(self, line: Line) -> str:
        return self.code[line.start : line.end].strip()

    def split_words(self, start: int, end: int) -> list[Word]:
        """As the shell will split them; a variable or a function call is part of a word."""
        words = []
        while (start := _skip_gap(self.code, start, end)) < end:
            stop = self._word_end(start, end)
            words.append(Word(start, stop, self.code[start:stop]))
            start = stop
        return words

    def calls(self, start: int, end: int) -> Iterator[Call]:
        """Function calls at any depth, but for those that print a message."""
        while match := _CALL.search(self.code, start, end):
            close = self._closing.get(match.start(), match.end())
            start = close if match[1] in _PRINTING else match.end()
            if match[1] not in _PRINTING and close > match.end():
                arguments = self._split(match.end(), close - 1, _ARGUMENTS.get(match[1]))
                yield Call(match[1], Span(match.start(), close), arguments)

    def reachable(self, text: str) -> set[str]:
        """The variables that `text` uses, at any remove."""
        names: set[str] = set()
        pending = [text]
        while pending:
            for name in set(re.findall(r"\$[({]([\w.-]+)[:)}]", pending.pop())) - names:
                names.add(name)
                pending += map(self.body, self.values.get(name, ()))
        return names

    def with_variables(self, text: str) -> str:
        """`text`, and the values of all the variables that it uses."""
        lines = (line for name in self.reachable(text) for line in self.values.get(name, ()))
        return " ".join([text, *map(self.body, lines)])

    def as_path(self, text: str) -> str:
        """`text` with the variables that have one plain value filled in."""

        def value(reference: re.Match[str]) -> str:
            lines = self.values.get(reference[1], [])
            if len(lines) == 1 and len(self.body(lines[0]).split()) == 1:
                return self.body(lines[0])
            return "." if reference[1] in ("CURDIR", "PWD") else UNKNOWN

        for _ in range(_MAX_DEPTH):
            text = _REFERENCE.sub(value, text)[:_MAX_EXPANSION]
        return re.sub(r"\$[({].*[)}]|\$+[\w*<@]*", UNKNOWN, text)

    def _word_end(self, at: int, end: int) -> int:
        start, quote = at, ""
        while at < end:
            char = self.code[at]
            if at in self._closing:
                at = self._closing[at]
                continue
            if not quote and (_skip_gap(self.code, at, end) > at or char in ";|&`"):
                return max(at, start + 1)
            if char in "\"'" and quote in ("", char):
                quote = "" if quote else char * (self.code.find(char, at + 1, end) >= 0)
            at += 1 + (char == "\\")
        return end

    def _find(self, characters: str, at: int, end: int) -> int:
        """The first of these characters outside any `$(...)`, or `end`."""
        while at < end and self.code[at] not in characters:
            at = self._closing.get(at, at + 1)
        return min(at, end)

    def _split(self, start: int, end: int, limit: int | None) -> list[Span]:
        """A function's last argument keeps its commas."""
        spans: list[Span] = []
        while start <= end:
            comma = end if len(spans) + 1 == limit else self._find(",", start, end)
            spans.append(Span(start, comma))
            start = comma + 1
        return spans

    def _read_lines(self) -> Iterator[Line]:
        rule = None
        for match in _LOGICAL_LINE.finditer(self.code):
            start, end = whole = Span(match.start(), match.start() + len(match[0].rstrip()))
            colon = self._find(":", start, end)
            if start == end:
                continue
            if match[0].startswith("\t") and rule:
                yield Line("recipe", start, end, whole, rule=rule)
            elif assignment := _ASSIGNMENT.match(self.code, start, end):
                rule = None
                yield Line("assignment", assignment.end(), end, whole, assignment[1])
            elif _DIRECTIVE.match(match[0]) or colon == end:
                yield Line("other", start, end, whole)
            elif assignment := _ASSIGNMENT.match(self.code, colon + 1, end):
                yield Line("assignment", assignment.end(), end, whole, assignment[1])
            else:
                semicolon = self._find(";", colon, end)
                rule = Line("rule", colon + 1, semicolon, whole, self.code[start:colon].strip())
                yield rule
                if semicolon < end:
                    yield Line("recipe", semicolon + 1, end, Span(semicolon + 1, end), rule=rule)


def exports(text: str) -> dict[str, list[str]]:
    """The variables that a Makefile hands on to the makes that it starts, with their lines."""
    exported: dict[str, list[str]] = {}
    if "export" not in text.lower():
        return exported
    exports_all = re.search(r"(?m)^(export|\.EXPORT_ALL_VARIABLES *:)\s*$", text)
    names = set(" ".join(re.findall(r"(?m)^[ \t]*export[ \t]+([\w \t.-]+)", text)).split())
    for assignment in filter(None, map(_ASSIGNMENT.match, _LOGICAL_LINE.findall(text))):
        if exports_all or assignment[1] in names:
            exported.setdefault(assignment[1], []).append(assignment.string)
    return exported


def _skip_gap(code: str, start: int, end: int) -> int:
    gap = _GAP.match(code, start, end)
    return gap.end() if gap else start


def _match_references(code: str) -> tuple[dict[int, int], int | None]:
    """Where each `$(` or `${` ends, and the first place that is nested past the limit."""
    closing: dict[int, int] = {}
    opened: list[int | None] = []
    for token in re.finditer(r"\\\r?\n|\n|\$?[({]|[)}]", code):
        if token[0] == "\n":
            opened.clear()
        elif token[0][-1] in "({":
            opened.append(token.start() if token[0][0] == "$" else None)
            if len(opened) > MAX_NESTING:
                return closing, token.start()
        elif token[0] in ")}" and opened and (start := opened.pop()) is not None:
            closing[start] = token.end()
    return closing, None
