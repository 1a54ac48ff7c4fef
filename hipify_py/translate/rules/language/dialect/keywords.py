"""The `template` and `typename` that a name needs when its meaning depends on a template's
arguments."""

from collections.abc import Iterator, Sequence

from hipify_py.semantics.clang import Complaint
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Unit
from hipify_py.translate.rewriting.edits import Edit, insert

_MEMBER_TEMPLATE = regex(
    r"(?=[-.:])(\.|->|::)\s*+([A-Za-z_]\w*+)\s*+(<)(?![<=])(?=[^;{}]{1,200}?>\s*+([(:\w]))"
)
_TYPE_NAME = regex(r"typedef[^;{]*?(\w+)\s*;|\w+[\s.]+(\w+)\s*[,>=]")
_MEMBER_TYPE = regex(r"::\s*+(?!template\b)(\w++)(?=\s++[A-Za-z_]|\s*+[*&]\s*+\w+\s*=)")
_TEMPLATE_HEAD = regex(r"[\w\s:]*?\btemplate\b")  # A macro or `public:` may come first.
_HAS_TYPENAME = regex(r"typename\s+[\w:]+(?:<[^;{}]*)?\Z")
_LACKS_TEMPLATE = regex(r"(?:use|missing) 'template' keyword")
_LACKS_TYPENAME = regex(r"missing 'typename' prior to")
_NEAR = 200


def may_hold_device_templates(unit: Unit) -> bool:
    """A header whose functions get `__device__` from a macro."""
    return "template" in unit.source.words and any(
        "__device__" in header.words for header in unit.all_headers
    )


def doubtful_names(unit: Unit) -> list[Span]:
    source = unit.source
    if "template" not in source.words:
        return []
    code = source.statements
    found = [
        Span(match.start(2), end)
        for match in _MEMBER_TEMPLATE.finditer(code)
        if (_may_depend(source, match.start()) if match[1] == "::" else match[4] == "(")
        and (end := source.brackets.template_end(match.start(3), match.end() + _NEAR))
    ]
    found += (
        Span(*match.span(1))
        for match in _MEMBER_TYPE.finditer(code)
        if not _HAS_TYPENAME.search(code, max(match.start() - _NEAR, 0), match.start())
        and _may_depend(source, match.start())
    )
    return [span for span in found if _is_in_template(source, span.start)]


def _may_depend(source: Source, access: int) -> bool:
    """Whether the scope before a `::` may be a class that a template's arguments choose."""
    scope = token_before(source, access).name
    return scope == ">" or scope in _type_names(source)


@once_per_source
def _type_names(source: Source) -> frozenset[str]:
    """Of template parameters and aliases."""
    matches = source.matches(_TYPE_NAME, ("class", "typename", "using", "typedef"))
    return frozenset(match[1] or match[2] for match in matches)


def _is_in_template(source: Source, offset: int) -> bool:
    pieces = source.outline.file.path_to(offset)
    return any(_TEMPLATE_HEAD.match(source.statements, piece.span.start) for piece in pieces)


def supply(
    source: Source, names: Sequence[Span], complaints: Sequence[Complaint]
) -> Iterator[Edit]:
    edits = {
        insert(each.offset, "typename ")
        for each in complaints
        if _LACKS_TYPENAME.match(each.message) and _is_before(source, each.offset, names)
    }
    for name in (span for span in names if source.code[span.end - 1] == ">"):
        # Read as a comparison, `t.get<0>()` fails only at its last parenthesis.
        call = source.brackets.call_after(name.end)
        empty = call.close if call and not call.arguments else None
        if any(
            (_LACKS_TEMPLATE.match(each.message) and name.start - 2 <= each.offset < name.end)
            or (each.offset == empty and each.message == "expected expression")
            for each in complaints
        ):
            edits.add(insert(name.start, "template "))
    # After template arguments clang does not guess at a type, and misses a `;` instead.
    unended = {each.offset for each in complaints if each.message.startswith("expected ';'")}
    for name in (span for span in names if span.end in unended):
        if (start := _start_of_scope(source, name.start)) is not None:
            edits.add(insert(start, "typename "))
    yield from sorted(edits)


def _start_of_scope(source: Source, offset: int) -> int | None:
    """Of the `a::b<c>::` before a name, if it starts a statement."""
    while (token := token_before(source, offset)).name == "::":
        token = token_before(source, token.start)
        if token.name == ">" and (opening := source.brackets.template_start(token.start)):
            token = token_before(source, opening)
        offset = token.start
    return offset if token.name in (";", "{", "}") else None


def _is_before(source: Source, offset: int, names: Sequence[Span]) -> bool:
    end = source.statements.find(";", offset)
    return any(offset < name.start < end for name in names)
