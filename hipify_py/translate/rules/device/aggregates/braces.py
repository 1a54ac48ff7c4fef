"""The braced lists of a file that HIP may read in another way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.cuda_types import COMPLEX, SCALARS, VECTOR_NAMES, VECTORS
from hipify_py.semantics.index import index_of
from hipify_py.semantics.plain_types import meanings
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Unit

_MARKS = regex(r"[{};]")
_ANY_LIST = regex(r"\{\s*+[^{};]++\}")
_BEFORE_LIST = regex(
    r"(?:\b(?P<type>\w+)(?:\s+const)?(?P<pointer>[\s*&]+))?\b(?P<name>\w+)\s*"
    r"(?P<array>(?:\[[^\]]*\]\s*)*)(?P<equals>=\s*)?\Z"
)
_OPENS_BLOCK = regex(
    r"(?:\b(?:enum|namespace)\b[\w\s:]*|\b(?:struct|class|union)\s+\w+\s*(?::[^;{}=]*)?|"
    r"\b(?:else|do|const|try)\s*|\"\s*|[;:}]\s*)\Z"
)
_CAST = regex(r"(?:[^\w\s]|\breturn)\s*\(\s*(\w+)\s*\)\s*\Z")
_UNSIGNED = regex(
    r"\d+[uU]?|(?:unsigned\(|\(unsigned(?: int)?\)\s*)\w+\)?"
    r"|hipify::convert<(?:unsigned|uint32_t)>\((?:[^()]|\([^()]*\))*\)"
)
_CONTAINER = regex(r"\bstd::\w+<([^;{}()=]*)>\s*\w*\s*=?\s*\Z")
_SHAPED = VECTOR_NAMES | {"dim3"}
_KEYWORDS = frozenset({"const", "std", *" ".join(SCALARS).split()})
_LARGE = 150_000  # Characters, with the headers. Parsing all of more can take many seconds.
_LOOK_BACK = 120
_MOST_NESTED = 4


class Braces(NamedTuple):
    span: Span
    items: list[Span]
    type: str  # What the text in front names, if that is a vector or `dim3`.
    array: str  # The brackets of the array of that type, if it is one.
    lead: re.Match[str] | None


def doubtful_lists(unit: Unit, has_vectors: bool) -> list[Braces]:
    source = unit.source
    if not (has_vectors or "dim3" in source.words) or not _ANY_LIST.search(source.code):
        return []
    found: list[Braces] = []
    for outer, *inner in _nests(source):
        braces = _outermost(unit, outer, has_vectors) if unit.is_open(outer.start) else None
        if braces:
            element = braces.type if braces.array.count("[") == 1 else ""
            direct = set(braces.items)
            nest = [braces]
            nest += (
                Braces(span, _items(source, span), element * (span in direct), "", None)
                for span in inner
            )
            if not all(_is_plain(source, each) for each in nest):
                found += nest
    return [braces for braces in found if braces.items]


def is_unsigned(code: str) -> bool:
    return bool(_UNSIGNED.fullmatch(code))


def _nests(source: Source) -> Iterator[list[Span]]:
    """Each pair of braces that is no block, followed by the pairs inside it."""
    opened: list[int] = []
    closed: list[Span] = []
    for mark in _MARKS.finditer(source.code):
        if mark[0] == "{":
            opened.append(mark.start())
        elif mark[0] == ";":
            opened.clear()
        elif opened:
            start = opened.pop()
            if source.code[start + 1 : mark.start()].strip():
                closed.append(Span(start, mark.end()))
    nest: list[Span] = []
    for span in sorted(closed):
        if nest and not nest[0].holds(span.start):
            yield nest
            nest = []
        if nest or not _is_block(source, span.start):
            nest.append(span)
    yield from [nest] if nest else []


def _is_block(source: Source, brace: int) -> bool:
    before = source.code[max(brace - _LOOK_BACK, 0) : brace]
    opens_block = before.rstrip().endswith(")") or _OPENS_BLOCK.search(before)
    return bool(opens_block) and not _CAST.search(before)


def _items(source: Source, span: Span) -> list[Span]:
    parts = source.brackets.split(Span(span.start + 1, span.end - 1))
    return [part for part in parts if part.start < part.end]


def _outermost(unit: Unit, span: Span, has_vectors: bool) -> Braces | None:
    """None for a list that initialises nothing that could hold a vector."""
    source = unit.source
    before = source.code[max(span.start - _LOOK_BACK, 0) : span.start]
    cast = _CAST.search(before)
    lead = _BEFORE_LIST.search(source.code, span.start - len(before), span.start)
    named = cast[1] if cast else ""
    if lead:
        is_declaration = lead["type"] not in (None, "else", "return", "new")
        named = lead["type"] if is_declaration else "" if lead["equals"] else lead["name"]
        if is_declaration and "*" in lead["pointer"]:
            return None
        if named == "return":
            named = _returned(source, span.start)
    types = meanings(unit, named) if named else set()
    type_ = min(types) if len(types) == 1 and types <= {*VECTORS, "dim3"} else ""
    is_cudas = named not in COMPLEX and named in unit.tables.names
    if not type_ and ((types and types <= SCALARS) or is_cudas):
        return None
    if (
        named
        and not type_
        and lead
        and lead["type"] == named
        and not _may_hold_vectors(unit, named)
    ):
        return None
    items = _items(source, span)
    may_narrow = len(items) <= 3 and not all(is_unsigned(item.of(source.code)) for item in items)
    if not type_ and not has_vectors and not (may_narrow and not (lead and lead["array"])):
        return None
    if not type_ and _is_far_from_vectors(unit, span, before):
        return None
    return Braces(span, items, type_, lead["array"] if lead else "", lead)


def is_large(unit: Unit) -> bool:
    return sum(len(file.code) for file in (unit.source, *unit.headers)) > _LARGE


def _is_far_from_vectors(unit: Unit, span: Span, before: str) -> bool:
    """A standard container of other things; or, in a large file, a function without vectors."""
    source = unit.source
    if container := _CONTAINER.search(before):
        words = re.findall(r"\w+", container[1])
        return not any(_may_hold_vectors(unit, word) for word in words if word not in _KEYWORDS)
    function = source.outline.function_at(span.start)
    if not function or not is_large(unit):
        return False
    return not any(source.uses(name, function.span) for name in _SHAPED & source.words)


def _may_hold_vectors(unit: Unit, name: str, depth: int = _MOST_NESTED) -> bool:
    """A struct from another library's header holds none of CUDA's vectors that clang could see."""
    if name in _SHAPED or unit.macros_named(name):
        return True
    for file in (file for file in (unit.source, *unit.headers) if name in file.words):
        index = index_of(file)
        for found in index.named(name):
            is_plain = found.kind in ("class", "alias") and not found.is_template and depth
            if not is_plain and found.kind not in ("function", "tag", "enum"):
                return True
            members = index.members(found) if is_plain and found.body else [found]
            written = " ".join(each.type for each in members if each.kind != "function")
            is_derived = found.body and ":" in file.code[found.span.start : found.body.start]
            inner = set(re.findall(r"\w+", written)) - _KEYWORDS - {name}
            if is_derived or any(_may_hold_vectors(unit, word, depth - 1) for word in inner):
                return True
    return False


def _returned(source: Source, offset: int) -> str:
    """The last word of the function's return type, unless a lambda may be what returns."""
    function = source.outline.function_at(offset)
    if not function or re.search(r"\]\s*[({]", source.code[function.body.start : offset]):
        return ""
    head = re.search(r"(\w+)\s+\Z", source.code[function.span.start : function.name_start])
    return head[1] if head else ""


def _is_plain(source: Source, braces: Braces) -> bool:
    codes = [item.of(source.code) for item in braces.items]
    if braces.type and braces.array:
        return all(code.startswith(("{", "make_")) for code in codes)
    if braces.type == "dim3":
        return all(map(is_unsigned, codes))
    is_full = bool(braces.type) and 1 < len(codes) == VECTORS[braces.type].length
    return is_full and not any(re.match(r"\{|\.[xyzw]", code) for code in codes)
