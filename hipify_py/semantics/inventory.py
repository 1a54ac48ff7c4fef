"""Everything that a file declares outside function bodies, in the parts that mirrors compare."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from hipify_py.semantics.index import index_of
from hipify_py.semantics.repair import Slip, mended
from hipify_py.source.outline import Function
from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Block, Piece
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.token_lists import OPENERS, is_name, template_closing
from hipify_py.source.tokens import trimmed

_ACCESS = regex(r"\s*(?:public|private|protected)\s*:(?!:)")
_MACRO_CALL = regex(r"\s*[A-Z][A-Z\d_]+\s*(?=\()")
_ATTRIBUTE = regex(
    r"__(?:attribute|launch_bounds|align|cluster_dims|maxnreg)__|__declspec|alignas|decltype"
)

Kind = Literal["function", "prototype", "type", "macro", "other"]
_NOWHERE = Span(0, 0)


class Item(NamedTuple):
    """For a function, the first fields are those of `outline.Function`."""

    name: str
    span: Span
    name_start: int
    parameters: Span = _NOWHERE
    body: Span = _NOWHERE
    is_kernel: bool = False
    kind: Kind = "other"
    owners: tuple[Span, ...] = ()  # The heads of the classes around it.
    parts: tuple[Span, ...] = ()  # Of a type: its head and members, without its functions.
    is_anonymous: bool = False  # In an unnamed namespace.
    has_c_linkage: bool = False  # In an `extern "C"` block.

    @property
    def bare_name(self) -> str:
        return self.name.rpartition("::")[2]

    @property
    def label(self) -> str:
        """What a message calls it: an operator goes with its class."""
        is_operator = self.bare_name.startswith("operator")
        return "::".join(self.name.split("::")[-2:]) if is_operator else self.bare_name


class _Scope(NamedTuple):
    name: str
    head: Span
    members: list[Span] | None  # None for a namespace.
    block: Block
    is_anonymous: bool = False


class Inventory:
    def __init__(self, original: Source) -> None:
        self.original = original
        self.source, slip = mended(original)
        self.slips = [slip] if slip else []
        self._code = self.source.brackets.balanced
        self._scopes: list[_Scope] = []
        self.items: list[Item] = []
        self._read()
        self.items += self._macros()
        self.functions = [item for item in self.items if item.kind == "function"]
        self.prototypes = [item for item in self.items if item.kind == "prototype"]

    def _read(self) -> None:
        # Without recursion, since namespaces may nest deeper than Python's stack.
        pending = [iter(self.source.outline.file.pieces)]
        while pending:
            if not (piece := next(pending[-1], None)):
                pending.pop()
                self._close_scope()
            elif function := self.source.outline.function_of(piece):
                self._add_function(piece, function)
            elif block := self._open_scope(piece):
                pending.append(iter(block.pieces))
            else:
                self._add_statement(piece)

    def _without_prefix(self, head: Span) -> Span:
        """Take off access labels, and macro calls that stand on their own lines without `;`."""
        code, start = self._code, head.start
        while True:
            if access := _ACCESS.match(code, start, head.end):
                start = access.end()
                continue
            call = _MACRO_CALL.match(code, start, head.end)
            end = (self.source.brackets.partner(call.end()) or head.end) + 1 if call else head.end
            rest = code[end : head.end]
            if not rest.strip() or "\n" not in rest[: len(rest) - len(rest.lstrip())]:
                return trimmed(code, Span(start, head.end))
            self._add_other(trimmed(code, Span(start, end)))
            start = end

    def _qualified(self, name: str) -> str:
        return "::".join(filter(None, (*(scope.name for scope in self._scopes), name)))

    def _add(self, item: Item) -> None:
        owners = tuple(scope.head for scope in self._scopes if scope.members is not None)
        anonymous = any(scope.is_anonymous for scope in self._scopes)
        in_c = any('"C"' in scope.head.of(self.source.text)[-20:] for scope in self._scopes)
        self.items.append(item._replace(owners=owners, is_anonymous=anonymous, has_c_linkage=in_c))

    def _open_scope(self, piece: Piece) -> Block | None:
        if not piece.braces:
            return None
        block, head = piece.inner(piece.braces[0]), Span(piece.span.start, piece.braces[0].start)
        if namespace := piece.namespace_head:
            self._add_other(trimmed(self._code, Span(head.start, namespace.start())), "inline")
            is_anonymous = block.kind == "namespace" and not block.name
            self._scopes.append(_Scope(block.name, head, None, block, is_anonymous))
        elif block.kind == "class":
            head = self._without_prefix(head)
            # Baselines file a class without a name under its attribute, if it has one.
            name = block.name.rpartition("::")[2] or "".join(
                _ATTRIBUTE.findall(self._code, *head)[-1:]
            )
            self._scopes.append(_Scope(name, head, [head], block))
        else:
            return None
        return block

    def _close_scope(self) -> None:
        scope = self._scopes.pop() if self._scopes else None
        if not scope or scope.members is None or not scope.block.piece:
            return
        span = Span(scope.head.start, scope.block.piece.span.end)
        tail = Span(scope.block.inside.end + 1, span.end - 1)
        if self._code[tail.end] == ";":
            scope.members.append(tail)
        else:
            problem = f"A ; is missing after the }} of {scope.name or 'this type'}"
            self.slips.append(Slip(min(tail.start - 1, tail.end), problem))
        name = scope.name or "".join(re.findall(r"\w+", tail.of(self._code))[:1])
        self._add(
            Item(self._qualified(name), span, span.start, kind="type", parts=(*scope.members,))
        )

    def _add_function(self, piece: Piece, function: Function) -> None:
        stray = self._code.find(";", *function.parameters)
        if stray >= 0 and "{" not in function.parameters.of(self._code):
            self.slips.append(Slip(stray, "A ; stands among the parameters"))
        head = self._without_prefix(Span(piece.span.start, function.body.start))
        name = function.name.removeprefix(piece.block.owner).removeprefix("::")
        span = Span(head.start, function.body.end)
        self._add(Item(self._qualified(name), span, *function[2:], kind="function"))

    def _add_statement(self, piece: Piece) -> None:
        start, end = piece.span
        is_ended = self._code[end - 1] == ";"
        span = self._without_prefix(Span(start, end - is_ended))
        may_be_prototype = is_ended and "(" in span.of(self._code)
        found = index_of(self.source).function_declared_by(piece) if may_be_prototype else None
        # `MACRO(x);` in a class reads as a constructor.
        if not found or not found.parameters or (found.name.isupper() and not found.specifiers):
            self._add_other(span)
            return
        name = self._qualified("::".join(filter(None, (found.qualifier, found.name))))
        kernel = "__global__" in self._code[span.start : found.offset]
        body = Span(span.end, span.end)
        self._add(Item(name, span, found.offset, found.parameters, body, kernel, "prototype"))

    def _add_other(self, span: Span, *unless: str) -> None:
        if span.of(self._code) in ("", *unless):
            return
        if self._scopes and self._scopes[-1].members is not None:
            self._scopes[-1].members.append(span)
        else:
            name, offset = self._label(span)
            self._add(Item(self._qualified(name), span, offset, parts=(span,)))

    def _label(self, span: Span) -> tuple[str, int]:
        """The last word before any initialiser or brackets; for a macro call, the macro. This
        need not be a declared name, and must not change: baselines file findings under it."""
        tokens = list(self.source.brackets.outer_tokens(self._code, span))
        name, offset, index = "", span.start, 0
        while index < len(tokens):
            text = tokens[index].text
            if text in ("=", ",", ":") or (text in OPENERS and name):
                if not _ATTRIBUTE.fullmatch(name) and name != "enum":
                    break
            elif is_name(text):
                name, offset = tokens[index]
            elif text == "<" and index and is_name(tokens[index - 1].text):
                index = template_closing(tokens, index) or index
            index += 1
        return name, offset

    def _macros(self) -> Iterator[Item]:
        source = self.source
        for macro in source.macros:
            span = Span(*macro.directive[:2])
            function = source.outline.function_at(span.start)
            if macro != source.include_guard and not (function and function.body.holds(span.start)):
                yield Item(macro.name, span, span.start, body=macro.body, kind="macro")


inventory_of = lru_cache(maxsize=64)(Inventory)
