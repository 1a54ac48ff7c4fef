"""Running libclang on the files of a question. Only the child process imports this."""

import os
from bisect import bisect_left
from collections.abc import Iterator
from ctypes import byref, c_double, c_int, c_longlong, c_uint, c_ulonglong, c_void_p
from functools import cache
from typing import Any

from clang import cindex

from hipify_py.semantics.clang.facts import Question, short_name
from hipify_py.semantics.clang.prelude import prelude
from hipify_py.semantics.clang.stubs import Stubs

Cursor = Any

_FOLDER = os.path.abspath("/hipify-py-in-memory")
_PRELUDE = os.path.join(_FOLDER, "prelude")
_ARGUMENTS = (
    *("-x", "cuda", "--cuda-host-only", "-std=c++20", "--target=x86_64-unknown-linux-gnu"),
    *("-nocudainc", "-nocudalib", "-nostdinc", "--no-default-config"),
    *(f"--{option}={_FOLDER}" for option in ("sysroot", "cuda-path", "rocm-path")),
    *("-w", "-ferror-limit=0", "-fno-spell-checking", "-fno-access-control", "-include", _PRELUDE),
)
_SKIP_BODIES, _KEEP_GOING = 0x40, 0x200
_MAX_ROUNDS = 5
_INTEGER, _FLOAT = 1, 2
# The Python bindings of libclang 18 lack these.
_UNBOUND = {
    "clang_isInvalidDeclaration": ([cindex.Cursor], c_uint),
    "clang_Cursor_Evaluate": ([cindex.Cursor], c_void_p),
    "clang_EvalResult_getKind": ([c_void_p], c_int),
    "clang_EvalResult_isUnsignedInt": ([c_void_p], c_uint),
    "clang_EvalResult_getAsUnsigned": ([c_void_p], c_ulonglong),
    "clang_EvalResult_getAsLongLong": ([c_void_p], c_longlong),
    "clang_EvalResult_getAsDouble": ([c_void_p], c_double),
    "clang_EvalResult_dispose": ([c_void_p], None),
    "clang_getFileLocation": ([cindex.SourceLocation, *[c_void_p] * 4], None),
}


@cache
def index() -> Any:
    for name, (arguments, result) in _UNBOUND.items():
        function = getattr(cindex.conf.lib, name)
        function.argtypes, function.restype = arguments, result
    return cindex.Index.create()


class Parse:
    """One translation unit. Expressions asked about are put in parentheses, which gives each
    a node of its own at a known place; `locate` takes that shift out again."""

    def __init__(self, question: Question, stubs: Stubs, variant: int = 0) -> None:
        self.question = question
        spans = {*question.values, *question.types}
        # At one offset, closing comes before opening, and the longer span opens first.
        marks = sorted(m for s in spans for m in ((s.start, 1, -s.end), (s.end, 0, -s.start)))
        self._inserted = [mark[0] + count for count, mark in enumerate(marks)]
        self._openings = {
            (start, -end): at
            for (start, opens, end), at in zip(marks, self._inserted, strict=True)
            if opens
        }
        self._texts = [file.text for file in question.files]
        self._texts[0] = _parenthesised(self._texts[0], marks)
        for index_, file in enumerate(question.files):
            if index_ and file.path in question.header_functions:  # Included or not.
                self._texts[0] += f'\n#import"{short_name(index_)}"\n'
        names = [os.path.join(_FOLDER, short_name(i)) for i in range(len(self._texts))]
        defines = "".join(f"#define {name} 1\n" for name in question.defines)
        lead = defines + prelude(question.words) + stubs.text(variant)
        self.unit = index().parse(
            names[0],
            _ARGUMENTS,
            [*zip(names, self._texts, strict=True), (_PRELUDE, lead)],
            _KEEP_GOING | (0 if question.needs_bodies else _SKIP_BODIES),
        )
        self._main = self.unit.get_file(names[0])
        self._indices: dict[int | None, int | None] = {None: None}

    def locate(self, location: Any) -> tuple[int | None, int]:
        """Which of the question's files a location is in, and its offset in the source."""
        file, offset = self._place(location)
        return file, offset - bisect_left(self._inserted, offset) if file == 0 else offset

    def _place(self, location: Any) -> tuple[int | None, int]:
        file, offset = c_void_p(), c_uint()
        cindex.conf.lib.clang_getFileLocation(location, byref(file), None, None, byref(offset))
        if file.value not in self._indices:
            name = os.path.basename(location.file.name)
            self._indices[file.value] = None if name == "prelude" else int(name, 16)
        return self._indices[file.value], offset.value

    def errors(self) -> Iterator[tuple[str, str, int]]:
        """Each error's message, with the text and the offset where it stands."""
        for diagnostic in self.unit.diagnostics:
            file, offset = self._place(diagnostic.location)
            if file is not None:
                yield diagnostic.spelling, self._texts[file], offset

    def cursor_at(self, offset: int) -> Cursor:
        shifted = offset
        for inserted in self._inserted:
            shifted += inserted <= shifted
        return self._cursor(shifted)

    def expression(self, span: tuple[int, int]) -> Cursor | None:
        opening = self._openings[span]
        cursor = self._cursor(opening)
        if kind_of(cursor) != cindex.CursorKind.PAREN_EXPR.value:
            return None
        return cursor if self._place(cursor.extent.start) == (0, opening) else None

    def _cursor(self, offset: int) -> Cursor:
        location = cindex.SourceLocation.from_offset(self.unit, self._main, offset)
        return cindex.Cursor.from_location(self.unit, location) or self.unit.cursor


def _parenthesised(text: str, marks: list[tuple[int, int, int]]) -> str:
    pieces: list[str] = []
    done = 0
    for offset, opens, _ in marks:
        pieces += (text[done:offset], "(" if opens else ")")
        done = offset
    return "".join((*pieces, text[done:]))


def parse_with_stubs(question: Question) -> tuple[Parse, Stubs]:
    stubs = Stubs(question.needs_bodies, question.needs_expressions)
    for _ in range(_MAX_ROUNDS - 1):
        parse = Parse(question, stubs)
        if not sum(stubs.learn(*error) for error in parse.errors()):
            return parse, stubs
    return Parse(question, stubs), stubs


def kind_of(cursor: Cursor) -> int:
    """`cursor.kind` raises for the kinds that the bindings have no name for."""
    return int(cursor._kind_id)


def is_invalid(cursor: Cursor) -> bool:
    return bool(cindex.conf.lib.clang_isInvalidDeclaration(cursor))


def evaluate(cursor: Cursor) -> int | float | None:
    library = cindex.conf.lib
    result = library.clang_Cursor_Evaluate(cursor)
    if not result:
        return None
    value: int | float | None = None
    kind = library.clang_EvalResult_getKind(result)
    if kind == _FLOAT:
        value = library.clang_EvalResult_getAsDouble(result)
    elif kind == _INTEGER and library.clang_EvalResult_isUnsignedInt(result):
        value = library.clang_EvalResult_getAsUnsigned(result)
    elif kind == _INTEGER:
        value = library.clang_EvalResult_getAsLongLong(result)
    library.clang_EvalResult_dispose(result)
    return value
