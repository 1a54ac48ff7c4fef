"""Running libclang on the files of a question. Only the child process imports this."""

import os
from collections.abc import Callable, Iterator
from ctypes import byref, c_double, c_int, c_longlong, c_uint, c_ulonglong, c_void_p
from functools import cache, cached_property
from typing import Any

from clang import cindex

from hipify_py.semantics.clang.facts import ARCHITECTURE, Question, short_name
from hipify_py.semantics.clang.insertions import Wrapped
from hipify_py.semantics.clang.prelude import prelude
from hipify_py.semantics.clang.stubs import Lesson, Stubs
from hipify_py.source.span import Regions, Span

Cursor = Any

_FOLDER = os.path.abspath("/hipify-py-in-memory")
_PRELUDE = os.path.join(_FOLDER, "prelude")
_ARGUMENTS = (
    *("-x", "cuda", "--cuda-host-only", "-std=c++20", "--target=x86_64-unknown-linux-gnu"),
    *("-nocudainc", "-nocudalib", "-nostdinc", "--no-default-config"),
    *(f"--{option}={_FOLDER}" for option in ("sysroot", "cuda-path", "rocm-path")),
    *("-Wno-everything", "-ferror-limit=0", "-fno-spell-checking", "-fno-access-control"),
    *("-Xclang", "-fcuda-allow-variadic-functions"),  # The prelude has hundreds.
    *("-undef", "-include", _PRELUDE),  # The usual macros would take as long as a small file.
)
_SKIP_BODIES, _KEEP_GOING = 0x40, 0x200
_MAX_ROUNDS = 5
CAST_PROBE = "__cast"
# The warning names the probe's template arguments, and so both types of each cast.
_FOR_CONVERSIONS = f"""\
#pragma clang diagnostic warning "-Wfloat-conversion"
#pragma clang diagnostic warning "-Wliteral-conversion"
#pragma clang diagnostic warning "-Wdeprecated-declarations"
template <int, class, class T> [[deprecated]] constexpr T {CAST_PROBE}(T value) {{ return value; }}
"""
_FOR_COMPLAINTS = '#pragma clang diagnostic error "-Wc++11-narrowing"\n'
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


_units: dict[int, Any] = {}  # By their options. Parsing one again spares clang's driver.


def _parsed(files: list[tuple[str, str]], options: int) -> Any:
    if options in _units:
        _units[options].reparse(files)
    else:
        _units[options] = index().parse(files[0][0], _ARGUMENTS, files, options)
    return _units[options]


class Parse:
    """One translation unit, which lasts until the next is made. Expressions asked about are put in
    parentheses, which gives each a node of its own at a known place."""

    def __init__(
        self,
        question: Question,
        stubs: Stubs,
        variant: bool = False,
        adapt: Callable[[str], str] = str,
    ) -> None:
        """The `variant` differs in all that is not known: the stand-ins, and a build's switches.
        `adapt` may change the prelude."""
        self.question, self.stubs = question, stubs
        self.prelude = adapt(_lead(question, stubs, variant))
        openings: dict[str, dict[Span, str]] = {file.path: {} for file in question.files}
        openings[question.files[0].path] |= dict.fromkeys((*question.values, *question.types), "(")
        for number, cast in enumerate(question.casts or ()):
            openings[cast.path][cast.operand] = f" {CAST_PROBE}<{number}, {cast.target}>("
        self._files = [Wrapped(file.text, openings[file.path]) for file in question.files]
        texts = [file.text for file in self._files]
        for index_, file in enumerate(question.files):
            if index_ and file.path in question.header_functions:  # Included or not.
                texts[0] += f'\n#import"{short_name(index_)}"\n'
        names = [os.path.join(_FOLDER, short_name(i)) for i in range(len(texts))]
        self.unit = _parsed(
            [*zip(names, texts, strict=True), (_PRELUDE, self.prelude)],
            _KEEP_GOING | (0 if question.needs_bodies else _SKIP_BODIES),
        )
        self._main = self.unit.get_file(names[0])
        self._indices: dict[int | None, int | None] = {None: None}

    def locate(self, location: Any) -> tuple[int | None, int]:
        """Which of the question's files a location is in, and its offset in the source."""
        file, offset = self._place(location)
        return file, offset if file is None else self._files[file].in_source(offset)

    def _place(self, location: Any) -> tuple[int | None, int]:
        file, offset = c_void_p(), c_uint()
        cindex.conf.lib.clang_getFileLocation(location, byref(file), None, None, byref(offset))
        if file.value not in self._indices:
            name = os.path.basename(location.file.name)
            self._indices[file.value] = None if name == "prelude" else int(name, 16)
        return self._indices[file.value], offset.value

    @cached_property
    def _diagnostics(self) -> list[tuple[bool, Any]]:
        return [(each.severity >= each.Error, each) for each in self.unit.diagnostics]

    def errors(self) -> Iterator[tuple[str, str, int]]:
        """Each error's message, with the text and the offset where it stands."""
        bystanders = Regions(self.question.bystanders)
        for error in (each for is_error, each in self._diagnostics if is_error):
            file, offset = self._place(error.location)
            if file is not None and (file or self._files[0].in_source(offset) not in bystanders):
                yield error.spelling, self._files[file].text, offset

    def warnings(self) -> Iterator[Any]:
        return (each for is_error, each in self._diagnostics if not is_error)

    def cursor_at(self, offset: int) -> Cursor:
        return self._cursor(self._files[0].in_text(offset))

    def expression(self, span: Span) -> Cursor | None:
        opening = self._files[0].openings[span]
        cursor = self._cursor(opening)
        if kind_of(cursor) != cindex.CursorKind.PAREN_EXPR.value:
            return None
        return cursor if self._place(cursor.extent.start) == (0, opening) else None

    def _cursor(self, offset: int) -> Cursor:
        location = cindex.SourceLocation.from_offset(self.unit, self._main, offset)
        return cindex.Cursor.from_location(self.unit, location) or self.unit.cursor


def _lead(question: Question, stubs: Stubs, variant: bool) -> str:
    defines = [*question.defines, *question.switches * variant]
    lead = "".join(f"#define {name} 1\n" for name in defines if name != ARCHITECTURE)
    if not question.is_about_types:
        return lead + prelude(question.words - stubs.shadowed) + stubs.text(variant)
    from hipify_py.semantics.clang.library import library_for

    lead += "" if ARCHITECTURE in defines else f"#define {ARCHITECTURE} 900\n"
    lead += prelude(()) + library_for(question.words, stubs.shadowed) + stubs.text(False)
    lead += _FOR_COMPLAINTS * bool(question.complaints)
    return lead + _FOR_CONVERSIONS * (question.casts is not None)


def parse_with_stubs(
    question: Question, is_enough: Callable[[Parse], bool] = lambda _: False, variant: bool = False
) -> Parse:
    """Parse again with a stand-in for each thing that is missing, until that `is_enough`."""
    stubs = Stubs(question.needs_bodies, question.is_about_sizes, question.words)
    for _ in range(_MAX_ROUNDS - 1):
        parse = Parse(question, stubs, variant)
        learnt = stubs.learn(parse.errors())
        if not learnt or (learnt != Lesson.NEEDED and is_enough(parse)):
            return parse
    return Parse(question, stubs, variant)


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
