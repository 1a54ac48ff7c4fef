"""A file as blocks and pieces, cut at braces and semicolons.

A piece is one declaration or statement, and is parsed alone, with its blocks emptied. So an error
stays in its piece, and only the pieces that are asked about cost anything.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from tree_sitter import Node

from hipify_py.source import masks
from hipify_py.source.brackets import Brackets
from hipify_py.source.code import Code
from hipify_py.source.span import Span
from hipify_py.source.syntax import Excerpt, Syntax, unwrap

Kind = Literal["file", "macro", "namespace", "linkage", "class", "enum", "statements", "values"]

_KINDS: dict[str, Kind] = {
    "field_declaration_list": "class",
    "enumerator_list": "enum",
    "compound_statement": "statements",
    "initializer_list": "values",
}
# What has to stand around a piece for the grammar to read it as a part of its block.
_SURROUNDINGS: dict[Kind, tuple[str, str]] = {
    "class": ("struct _{", "};"),
    "enum": ("enum{", "};"),
    "macro": ("void _(){", "}"),
    "statements": ("void _(){", "}"),
    "values": ("int _={", "};"),
}
_MARK = re.compile(r"[{};]")
_LEAD = re.compile(r"(?:\s*+(?:public|private|protected)\s*:(?!:))*\s*")
_NAMESPACE = re.compile(
    r'(?:namespace(?<!\wnamespace)\b([\w:\s]*)(?:\([^{}]*\)\s*)?|extern(?<!\wextern)\s*" *"\s*)\Z'
)
_GOES_ON = re.compile(r"\s*+(?:catch\b|(?!::|\[\[|<\w)[^\w$~}])")
_TYPE_KEY = re.compile(r"\b(?:class|struct|union|enum)\b")
# These two spare a parse where the text leaves no doubt.
_PLAIN_TYPE_HEAD = re.compile(r"\s*+(?:typedef\s+)?(?:struct|union|enum)\b\s*+\w*+\s*+")
_CONTROL = re.compile(r"(?:if|else|for|while|do|switch)\b")
_DECLARATOR = r"[\s*]*+(?:const\s+)?\w++\s*+(?:\[[^\]]*\]\s*)*"
_ATTRIBUTE = r"(?:(?:__\w+|[A-Z_]{3,})\s*\([^;{}]*\)\s*|(?:__\w+|[A-Z_]{3,})\s*)"
_AFTER_TYPE = re.compile(
    r"\s*+(?!(?:template|struct|class|void|namespace|using|typedef)\b)"
    rf"{_ATTRIBUTE}?(?:{_DECLARATOR}(?:,{_DECLARATOR})*{_ATTRIBUTE}?[;={{(]|;)"
)
_BEFORE_BODY = re.compile(
    r"\)(?:[\s&]++|(?:const|volatile|noexcept|override|final|[A-Z_][A-Z\d_]{2,})\b)*+"
    r"(?:(?:->|requires\b)[^(){};]*+)?\Z"
)
# The grammar takes `Result (*name)(Input)` and `int (&name)[4]` for expressions.
_ALSO_A_CALL = re.compile(
    r"(?!(?:if|while|for|switch|return|else)\b)[\w:]++\s*\(\s*\*\s*\w+\s*(?:\[\w*\]\s*)?\)\s*[(\[]"
    r"|(?:char|short|int|long|float|double|unsigned)\s*\(\s*&\s*\w+\s*\)\s*\["
)
_CLASS_HEAD = re.compile(r"(?<!enum )\b(?:class|struct|union)\s++\w++\s*+(?::[^{};()]*+)?\{")
_PASTE = re.compile(r"\s*##\s*")
_ELSE = re.compile(r"\s*else\b")
_HEAD_LIMIT = 400
_LONGEST_PIECE = 40_000  # tree-sitter's recovery from errors is not linear.
_MOST_BRANCHES = 4


class Text(NamedTuple):
    source: Code
    brackets: Brackets
    code: str  # Blanked, with the file's offsets.


class _Cuts(NamedTuple):
    """Where a block's pieces lie. Most are never asked for, and so never made."""

    starts: list[int]
    ends: list[int]
    braces: dict[int, list[Span]]  # By the piece's index.


class Block:
    """A file, the body of a macro, or what stands between braces."""

    def __init__(
        self, text: Text, kind: Kind, inside: Span, piece: "Piece | None" = None, name: str = ""
    ) -> None:
        self.text = text
        self.kind = kind
        self.inside = inside
        self.piece = piece  # The one that it is part of.
        self.name = name  # Of a namespace or class.
        outer = piece.block if piece else None
        # The qualified name of the namespaces and classes around its pieces.
        self.owner: str = "::".join(filter(None, (outer.owner if outer else "", name)))
        self.root: Block = outer.root if outer else self
        self._pieces: dict[int, Piece | None] = {}

    @cached_property
    def pieces(self) -> "list[Piece]":
        return list(filter(None, map(self._piece, range(len(self._cuts.starts)))))

    def piece_at(self, offset: int) -> "Piece | None":
        index = bisect_right(self._cuts.starts, offset) - 1
        piece = self._piece(index) if index >= 0 else None
        return piece if piece and piece.span.start <= offset < piece.span.end else None

    @cached_property
    def ends_with_else(self) -> dict[int, int]:
        """From the end of a piece to that of the last `else` which follows it."""
        ends: dict[int, int] = {}
        for start, end in zip(self._cuts.starts[::-1], self._cuts.ends[::-1], strict=True):
            if _ELSE.match(self.text.code, start):
                ends[start] = ends.get(end, end)
        return ends

    def path_to(self, offset: int) -> "Iterator[Piece]":
        """The pieces around an offset, from the outermost."""
        block: Block | None = self
        while block and (piece := block.piece_at(offset)):
            yield piece
            braces = piece.braces_at(offset)
            block = piece.inner(braces) if braces else None

    def _braces_from(self, opening: int) -> Span:
        close = self.text.brackets.partner(opening)
        return Span(opening, min(close or self.inside.end, self.inside.end) + 1)

    def _piece(self, index: int) -> "Piece | None":
        if index not in self._pieces:
            starts, ends, braces = self._cuts
            self._pieces[index] = self._trimmed(starts[index], ends[index], braces.get(index, []))
        return self._pieces[index]

    def _trimmed(self, start: int, end: int, braces: list[Span]) -> "Piece | None":
        lead = _LEAD.match(self.text.code, start, end)
        return Piece(self, Span(lead.end(), end), braces) if lead and lead.end() < end else None

    def _all_braces(self, span: Span) -> list[Span]:
        braces: list[Span] = []
        while (at := self.text.code.find("{", braces[-1].end if braces else span[0], span[1])) >= 0:
            braces.append(self._braces_from(at))
        return braces

    @cached_property
    def _cuts(self) -> _Cuts:
        if self.kind in ("enum", "values"):
            spans = self.text.brackets.split(self.inside) if self.kind == "enum" else [self.inside]
            within = dict(enumerate(map(self._all_braces, spans)))
            return _Cuts([span.start for span in spans], [span.end for span in spans], within)
        code, (at, limit) = self.text.code, self.inside
        starts, ends, braces = cuts = _Cuts([at], [], {})
        depth = 0
        while match := _MARK.search(code, at, limit):
            mark, end = match.span()
            depth += code.count("(", at, mark) - code.count(")", at, mark)
            at = end
            if code[mark] == "{":
                own = braces.setdefault(len(ends), [])
                own.append(self._braces_from(mark))
                at = end = min(own[-1].end, limit)
                if depth > 0:  # A stray `{` may have swallowed the `)`.
                    depth += min(code.count("(", mark, end) - code.count(")", mark, end), 0)
                if depth > 0 or self._goes_on(starts[-1], own):
                    continue
            elif code[mark] == "}":
                end = mark
            elif depth > 0:
                continue
            ends.append(end)
            starts.append(at)
            depth = 0
        ends.append(starts[-1] + len(code[starts[-1] : limit].rstrip()))
        return cuts

    def _goes_on(self, start: int, braces: list[Span]) -> bool:
        """Whether what follows the last braces belongs to their piece."""
        code, (opening, end), limit = self.text.code, braces[-1], self.inside.end
        if _GOES_ON.match(code, end, limit):
            return True
        if len(braces) > _MOST_BRANCHES or not _AFTER_TYPE.match(code, end, limit):
            return False
        if _PLAIN_TYPE_HEAD.fullmatch(code, start, opening):
            return True
        piece = _TYPE_KEY.search(code, start, opening) and self._trimmed(start, end, [*braces])
        return bool(piece and piece.inner(braces[-1]).kind in ("class", "enum"))


class Piece:
    def __init__(self, block: Block, span: Span, braces: list[Span]) -> None:
        self.block = block
        self.span = span  # With its `;`.
        self.braces = braces  # Each pair that is in no other of its pairs.
        self._inner: dict[Span, Block] = {}

    def braces_at(self, offset: int) -> Span | None:
        index = bisect_left(self.braces, (offset + 1,)) - 1
        return self.braces[index] if index >= 0 and offset < self.braces[index].end else None

    def inner(self, braces: Span) -> Block:
        if braces not in self._inner:
            kind, name = self._opened_by(braces.start)
            inside = Span(braces.start + 1, braces.end - 1)
            self._inner[braces] = Block(self.block.text, kind, inside, self, name)
        return self._inner[braces]

    @cached_property
    def namespace_head(self) -> re.Match[str] | None:
        """The `namespace name` or `extern "C"` before its first brace. A macro without a semicolon
        often stands before that."""
        end = self.braces[0].start if self.braces else self.span.start
        return _NAMESPACE.search(self.block.text.code, self.span.start, end)

    def _opened_by(self, brace: int) -> tuple[Kind, str]:
        code = self.block.text.code
        if _CONTROL.match(code, self.span.start) and self.span.end == self.braces[0].end:
            return "statements", ""
        if brace == self.braces[0].start and (head := self.namespace_head):
            if head[1] is None:
                return "linkage", ""
            parts = ([*part.split(), ""] for part in head[1].split("::"))
            return "namespace", "::".join(words[words[0] == "inline"] for words in parts)
        if self._is_plain_function():
            return "statements", ""
        for syntax, node in self.nodes_opened_by(brace):
            if kind := _KINDS.get(node.type):
                owner = node.parent if kind == "class" else None
                name = unwrap(owner and owner.child_by_field_name("name"))
                parts_ = (*name.scopes, name.name) if name.name else ()
                return kind, "::".join(plain_name(syntax, part) for part in parts_)
        return "values" if self.block.kind == "values" else "statements", ""

    def _is_plain_function(self) -> bool:
        code, (start, end), first = self.block.text.code, self.span, self.braces[0]
        head = code[start : first.start].rstrip()
        return end == first.end and head.endswith(")") and not _TYPE_KEY.search(head)

    def nodes_opened_by(self, brace: int) -> Iterator[tuple[Syntax, Node]]:
        for syntax in self.readings():
            node = syntax.node_at(brace)
            if node and node.type == "{" and node.parent:
                yield syntax, node.parent

    def readings(self) -> tuple[Syntax, ...]:
        """Its parses, the most trustworthy first. Only a piece with errors has several."""
        return _readings(self)


def plain_name(syntax: Syntax, name: Node) -> str:
    """Without template arguments, and with no blank but between words."""
    if name.type == "operator_cast":
        text = syntax.code_of(name).partition("(")[0]
    else:
        text = syntax.code_of(name.child_by_field_name("name") or name)
    return text if text.isidentifier() else re.sub(r" (?!\w)|(?<!\w) ", "", " ".join(text.split()))


@lru_cache(maxsize=8)  # A tree takes some forty times the memory of its text.
def _readings(piece: Piece) -> tuple[Syntax, ...]:
    excerpt = _excerpt(piece)
    if len(excerpt.code) > _LONGEST_PIECE:
        code = masks.without_macros(masks.without_details(excerpt.code))
        is_short = len(code) - code.count(" ") <= _LONGEST_PIECE
        return (Syntax(excerpt._replace(code=code)),) if is_short else ()
    plain = Syntax(excerpt)
    if not plain.root.has_error:
        return (plain,)
    codes = [masks.without_macros(code) for code in _alternatives(piece, excerpt)]
    found = [Syntax(excerpt._replace(code=code)) for code in dict.fromkeys(codes)]
    if all(syntax.root.has_error for syntax in found):
        skeleton = masks.without_details(codes[0])
        start = excerpt.position(piece.span.start)
        if head := _CLASS_HEAD.search(skeleton, start):
            skeleton = masks.blanked(skeleton, [(start, head.start())])
        found.append(Syntax(excerpt._replace(code=skeleton)))
    return tuple(sorted(found, key=lambda syntax: syntax.root.has_error))


def _excerpt(piece: Piece) -> Excerpt:
    block, (start, end) = piece.block, piece.span
    code = block.text.code
    before, after = _SURROUNDINGS.get(block.kind, ("", ""))
    if block.kind not in ("enum", "values") and code[end - 1] != ";":
        after = ";" + after
        # As the whole of a macro, `a * b` is a product.
        if block.kind == "macro" and re.fullmatch(r"[\w\s]*[*&][^={]*", code[start:end]):
            is_product = not Syntax(Excerpt(f"_={code[start:end]};", [0], [0])).root.has_error
            before += "_=" * is_product
    if block.kind != "values" and _ALSO_A_CALL.match(code, start, end):
        before += "extern "
    if _ELSE.match(code, start):
        before += "if(_);"
    stretches, starts, origins = [], [0], [start - len(before)]
    for opening, past in piece.braces:
        # The grammar reads `void f() {};` as a variable, and `void f() {;};` as a function.
        is_body = _BEFORE_BODY.search(code[start:opening].rstrip()[-_HEAD_LIMIT:])
        stretches.append(before + code[start : opening + 1] + ";" * bool(is_body))
        starts.append(starts[-1] + len(stretches[-1]))
        origins.append(past - 1)
        before, start = "}", past
    joined = masks.without_cuda("".join((*stretches, before, code[start:end], after)))
    joined = masks.without_conventions(joined)
    if block.root.kind == "macro":
        joined = _PASTE.sub(lambda match: "_" * len(match[0]), joined).replace("#", " ")
    if piece.braces and ("class" in joined or "struct" in joined or "union" in joined):
        joined = masks.without_class_attributes(joined)
    return Excerpt(joined, starts, origins)


def _alternatives(piece: Piece, excerpt: Excerpt) -> list[str]:
    """The code with one branch of each `#if` within it, from the last to the first."""
    chains = piece.block.text.source.chains
    first, last = (bisect_left(chains, at, key=lambda chain: chain.start) for at in piece.span)
    within = [
        chain
        for chain in chains[max(first - 1, 0) : last]
        if len(chain.branches) > 1 and chain.end > piece.span.start
        if not piece.braces_at(chain.start)
    ]
    count = min(max((len(chain.branches) for chain in within), default=1), _MOST_BRANCHES)
    found = []
    for choice in reversed(range(count)):
        others = (
            Span(max(start, piece.span.start), min(end, piece.span.end))
            for chain in within
            for index, (_, (start, end)) in enumerate(chain.branches)
            if index != min(choice, len(chain.branches) - 1)
        )
        spans = [(excerpt.position(a), excerpt.position(b)) for a, b in others if a < b]
        found.append(masks.blanked(excerpt.code, spans))
    return found
