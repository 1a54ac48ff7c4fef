"""Where a file relies on CUDA's vectors being plain structs, which HIP's are not."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from clang.cindex import CursorKind as Kind
from clang.cindex import TypeKind

from hipify_py.semantics.clang.cursors import FUNCTIONS
from hipify_py.semantics.clang.facts import (
    BracedList,
    Elision,
    Question,
    Refusal,
    VectorFacts,
    VectorQuestion,
)
from hipify_py.semantics.clang.hip_vectors import as_in_hip
from hipify_py.semantics.clang.parsing import Cursor, Parse, kind_of, parse_with_stubs
from hipify_py.semantics.cuda_types import BUILT_IN_SHAPES, SIXTEEN_BIT, VECTORS
from hipify_py.source.span import Span

_RECORDS = frozenset({Kind.STRUCT_DECL.value, Kind.CLASS_DECL.value, Kind.UNION_DECL.value})
_MAY_BE_UNRESOLVED = frozenset(
    kind.value for kind in (Kind.UNEXPOSED_EXPR, Kind.BINARY_OPERATOR, Kind.INIT_LIST_EXPR)
)
_ASKS_FOR_IT = re.compile(r"in .* here")
_MISSING = re.compile(r"no \w+ named|unknown type|use of undeclared")
_DEPENDENT_SIZE = -3
_QUALIFIERS = re.compile(r"^(?:(?:const|volatile) )+")


def vector_facts(question: Question, asked: VectorQuestion) -> VectorFacts:
    """With a build's switches off, and then on. A list on which the two disagree is not known."""
    first = _facts(question, asked, variant=False)
    if not question.switches:
        return first
    second = _facts(question, asked, variant=True)
    lists = {**first.lists, **second.lists}
    return VectorFacts(
        {offset: each for offset, each in lists.items() if first.lists.get(offset, each) == each},
        first.conversions | second.conversions,
        first.settled | second.settled,
        first.refusals + second.refusals,
    )


def _facts(question: Question, asked: VectorQuestion, variant: bool) -> VectorFacts:
    parse = parse_with_stubs(question, lambda each: not asked.refusals or bool(each.stubs), variant)
    facts = VectorFacts({}, {}, set(), [])
    _read_lists(parse, sorted(asked.lists), facts.lists)
    for top in parse.unit.cursor.get_children() if asked.shapes else ():
        if parse.locate(top.location)[0] == 0:
            _read_shapes(parse, top, facts)
    if asked.refusals:
        known = {place for place, _ in _errors(parse)}
        layouts = {offset: _layout(parse.cursor_at(offset)) for offset in asked.structs}
        # Errors can be compared only with the same stand-ins, and more have been learnt since.
        hip = Parse(question, parse.stubs, variant, lambda _: as_in_hip(parse.prelude))
        facts.refusals.extend(refusal for place, refusal in _errors(hip) if place not in known)
        facts.refusals.extend(_moved_members(hip, layouts))
    return facts


def _name(type_: Any) -> str:
    return _QUALIFIERS.sub("", type_.get_canonical().spelling)


def _is_list(cursor: Cursor) -> bool:
    return bool(kind_of(cursor) == Kind.INIT_LIST_EXPR.value)


def _span(parse: Parse, cursor: Cursor) -> Span:
    return Span(parse.locate(cursor.extent.start)[1], parse.locate(cursor.extent.end)[1])


def _read_lists(parse: Parse, offsets: Sequence[int], lists: dict[int, BracedList]) -> None:
    """A template shares a list of constants with its instances, and the last one leaves its type
    on the list. So only what holds a list can tell whether its type is a template's to choose."""
    tops = (top for top in parse.unit.cursor.get_children() if parse.locate(top.location)[0] == 0)
    pending = [(top, False, False) for top in tops]
    seen = set()
    while pending:
        cursor, is_generic, returns_generic = pending.pop()
        kind, span = kind_of(cursor), _span(parse, cursor)
        if bisect_left(offsets, span.start) == bisect_left(offsets, span.end):
            continue
        children = list(cursor.get_children())
        if _is_list(cursor):
            seen.add(span.start)
            if not is_generic and _name(cursor.type) != "void":
                lists[span.start] = _read_list(cursor, children)
        elif kind == Kind.RETURN_STMT.value:
            is_generic = returns_generic
        else:
            is_generic = _is_dependent(cursor.type)
        if kind in FUNCTIONS:
            returns_generic = _is_dependent(cursor.result_type)
            # Each initialiser of a constructor follows the member or the base that it is for.
            flags = [False, *(_is_dependent(child.type) for child in children)]
        else:
            returns_generic = is_generic if kind == Kind.LAMBDA_EXPR.value else returns_generic
            flags = [is_generic] * len(children)
        pending += zip(children, flags, repeat(returns_generic))
    for offset in set(offsets) - seen:
        call = parse.cursor_at(offset)
        if kind_of(call) == Kind.CALL_EXPR.value and call.spelling == _name(call.type):
            lists[offset] = BracedList("dim3" if call.spelling == "dim3" else "", 0, ())


def _is_dependent(type_: Any) -> bool:
    is_valid = kind_of(type_) not in (TypeKind.INVALID.value, TypeKind.FUNCTIONPROTO.value)
    return is_valid and type_.get_size() == _DEPENDENT_SIZE


def _read_list(cursor: Cursor, items: list[Cursor]) -> BracedList:
    name = _name(cursor.type)
    if name in VECTORS:
        is_copy = len(items) == 1 and _is_whole(items[0], cursor.type)
        return BracedList("" if is_copy else name, len(items), ())
    shares = _shares(cursor.type, deque(enumerate(items)))
    return BracedList(name, len(items), tuple(share for share, is_whole in shares if not is_whole))


def _shares(
    type_: Any, items: deque[tuple[int, Cursor]], is_direct: bool = True
) -> Iterator[tuple[Elision, bool]]:
    """Hand out items to an aggregate's members, as C++ does where braces are left out. Each share
    comes with whether it is one item that initialises all of its member."""
    for member in _members(type_):
        if not items:
            break
        (first, item), name = items[0], _name(member)
        is_whole = _is_list(item) or _is_whole(item, member)
        if is_whole or name in VECTORS:
            count = 1 if is_whole else min(VECTORS[name].length, len(items))
            yield Elision(name, first, count, is_direct), is_whole
            for _ in range(count):
                items.popleft()
        else:
            yield from _shares(member, items, is_direct=False)
            if items and items[0][0] == first:
                items.popleft()


def _members(type_: Any) -> Iterator[Any]:
    type_ = type_.get_canonical()
    if kind_of(type_) == TypeKind.CONSTANTARRAY.value:
        element = type_.get_array_element_type()
        yield from (element for _ in range(type_.get_array_size()))
    elif kind_of(declaration := type_.get_declaration()) in _RECORDS:
        children = declaration.get_children()
        yield from (c.type for c in children if kind_of(c) == Kind.CXX_BASE_SPECIFIER.value)
        fields = [field.type for field in type_.get_fields()]
        yield from fields[:1] if kind_of(declaration) == Kind.UNION_DECL.value else fields


def _is_whole(item: Cursor, member: Any) -> bool:
    """Whether an item initialises all of a member, and not just its first element."""
    kind, name = kind_of(member.get_canonical()), _name(item.type)
    if kind == TypeKind.CONSTANTARRAY.value:
        return bool(kind_of(item) == Kind.STRING_LITERAL.value)
    if kind != TypeKind.RECORD.value or name == _name(member):
        return True
    if _name(member) in VECTORS:
        is_record = kind_of(item.type.get_canonical()) == TypeKind.RECORD.value
        return is_record and name not in SIXTEEN_BIT
    children = member.get_canonical().get_declaration().get_children()
    return any(kind_of(child) == Kind.CONSTRUCTOR.value for child in children)


def _read_shapes(parse: Parse, top: Cursor, facts: VectorFacts) -> None:
    pending = [(top, True)]
    while pending:
        cursor, is_resolved = pending.pop()
        kind, children = kind_of(cursor), list(cursor.get_children())
        if kind == Kind.CALL_EXPR.value:
            is_resolved = cursor.referenced is not None and "dependent" not in _name(cursor.type)
            if children and cursor.spelling == "dim3" and _name(children[-1].type) == "uint3":
                facts.conversions[_span(parse, children[-1])] = "dim3"
        elif kind == Kind.MEMBER_REF_EXPR.value and cursor.spelling == "operator uint3":
            facts.conversions.update({_span(parse, child): "uint3" for child in children})
        elif kind == Kind.DECL_REF_EXPR.value and cursor.spelling in BUILT_IN_SHAPES:
            if is_resolved and parse.locate(cursor.referenced.location)[0] is None:
                facts.settled.add(_span(parse, cursor).start)
        elif kind in _MAY_BE_UNRESOLVED:
            is_resolved = is_resolved and not re.search(r"dependent|^void$", _name(cursor.type))
        if _is_list(cursor):  # Its items come without their conversions.
            for share, _ in _shares(cursor.type, deque(enumerate(children))):
                item = children[share.first]
                if {share.vector, _name(item.type)} == {"dim3", "uint3"}:
                    facts.conversions[_span(parse, item)] = share.vector
        pending += ((child, is_resolved) for child in children)


def _errors(parse: Parse) -> Iterator[tuple[tuple[int, int], Refusal]]:
    """An error in a header counts where this file instantiates the header's template."""
    for diagnostic in parse.unit.diagnostics:
        file, offset = parse.locate(diagnostic.location)
        notes = (note for note in diagnostic.children if _ASKS_FOR_IT.match(note.spelling))
        places = [(file, offset), *(parse.locate(note.location) for note in notes)]
        here = next((at for where, at in places if where == 0), None)
        if file is not None and here is not None and not _MISSING.match(diagnostic.spelling):
            path = parse.question.files[file].path
            yield (file, offset), Refusal(here, diagnostic.spelling, path, offset)


def _moved_members(hip: Parse, layouts: dict[int, list[int]]) -> Iterator[Refusal]:
    """A struct that holds one of HIP's vectors is no longer plain old data. It is not packed into
    another, and a derived class may use its padding."""
    for offset, layout in layouts.items():
        if layout and _layout(hip.cursor_at(offset)) not in (layout, []):
            yield Refusal(offset, "", hip.question.files[0].path, offset)


def _layout(cursor: Cursor) -> list[int]:
    if kind_of(cursor) not in _RECORDS or cursor.type.get_size() < 0:
        return []
    offsets = (field.get_field_offsetof() for field in cursor.type.get_fields())
    return [cursor.type.get_size(), *offsets]
