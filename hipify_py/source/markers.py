"""Comments that steer the tool, such as `// hipify-py: off`."""

import re
from typing import NamedTuple

from hipify_py.source.code import Code
from hipify_py.source.span import Regions, Span

VERBS = ("off", "on", "skip-file", "ignore", "fork", "fork-file")
_MARKER = re.compile(r"hipify-py:[ \t]*([\w-]+)(?:\[([^\]\n]*)\])?")


class Marker(NamedTuple):
    verb: str
    codes: tuple[str, ...]
    comment: Span


class Markers:
    def __init__(self, source: Code) -> None:
        self._source = source
        self.all: list[Marker] = []
        if "hipify-py:" in source.text:
            self.all = [
                Marker(match[1], tuple((match[2] or "").replace(",", " ").split()), comment)
                for comment in source.comments
                for match in _MARKER.finditer(source.text, *comment)
            ]
        self.skips_file = self.has("skip-file")
        self.switched_off = Regions(self._off_spans())
        self._ignored: dict[int, list[Marker]] = {}
        for marker in self.all:
            if marker.verb == "ignore":
                self._ignored.setdefault(self._target_line(marker), []).append(marker)

    def has(self, verb: str) -> bool:
        return any(marker.verb == verb for marker in self.all)

    def silences(self, code: str, line: int) -> bool:
        return any(not m.codes or code in m.codes for m in self._ignored.get(line, ()))

    def _off_spans(self) -> list[Span]:
        length = len(self._source.text)
        spans = [Span(0, length)] if self.skips_file else []
        start = None
        for marker in self.all:
            if marker.verb == "off" and start is None:
                start = marker.comment.end
            elif marker.verb == "on" and start is not None:
                spans.append(Span(start, marker.comment.start))
                start = None
        return spans if start is None else [*spans, Span(start, length)]

    def _target_line(self, marker: Marker) -> int:
        """The comment's own line, or for a comment that stands alone the next line of code."""
        source, start = self._source, marker.comment.start
        if not source.code[source.line_start(start) : start].strip():
            following = re.compile(r"\S").search(source.code, start)
            start = following.start() if following else start
        return source.position(start)[0]
