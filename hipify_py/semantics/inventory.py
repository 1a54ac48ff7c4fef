"""Everything that a file declares outside function bodies, read from its braces."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from hipify_py.semantics.heads import class_name, declarator, declared_name, is_prototype
from hipify_py.semantics.repair import Slip, mended
from hipify_py.source.outline import Function
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import trimmed

_STRUCTURE = re.compile(r"[{};(]")
_NAMESPACE = re.compile(r'(?:\bnamespace\b([\w:\s]*)|\bextern\s*" *"\s*)\Z')
_ACCESS = re.compile(r"\s*(?:public|private|protected)\s*:(?!:)")
_MACRO_CALL = re.compile(r"\s*[A-Z][A-Z\d_]+\s*(?=\()")
_DECLARATOR = r"[\s*]*+(?:const\s+)?\w++\s*+(?:\[[^\]]*\]\s*)*"
_AFTER_CLASS = re.compile(
    r"\s*+(?:(?:__\w+|[A-Z_]{3,})\s*\([^;{}]*\)\s*|[A-Z_]{3,}\s+(?=\w))?"  # An attribute.
    rf"(?:{_DECLARATOR}(?:,{_DECLARATOR})*(?:[={{(][^;]*)?)?;"
)
_STARTS_DECLARATION = re.compile(r"\s*(?:template|struct|class|void|namespace|using|typedef)\b")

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
        code, brackets = self._code, self.source.brackets
        bodies = {function.body.start: function for function in self.source.outline.functions}
        head = at = 0
        while match := _STRUCTURE.search(code, at):
            token, start, at = match[0], match.start(), match.end()
            if token == "(":
                at = (brackets.partner(start) or start) + 1
                continue
            if token == "}":
                self._add_unterminated(Span(head, start))
                at = self._close_scope(at)
            elif token == ";":
                self._add_statement(self._without_prefix(Span(head, start)))
            elif start in bodies:
                self._add_function(self._without_prefix(Span(head, start)), bodies[start])
                at = bodies[start].body.end
            elif not self._open_scope(Span(head, start)):
                at = (brackets.partner(start) or start) + 1
                continue
            head = at
        self._add_unterminated(Span(head, len(code)))

    def _add_unterminated(self, span: Span) -> None:
        """What stands before the end of a scope without a `;`, as a macro call may."""
        self._add_other(self._without_prefix(span))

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

    def _open_scope(self, head: Span) -> bool:
        if namespace := _NAMESPACE.search(self._code, max(head.start, head.end - 300), head.end):
            self._add_other(trimmed(self._code, Span(head.start, namespace.start())), "inline")
            path = "".join((namespace[1] or "").split())
            self._scopes.append(_Scope(path, head, None, namespace[1] is not None and not path))
            return True
        name = class_name(self.source, head)
        if name is not None:
            head = self._without_prefix(head)
            self._scopes.append(_Scope(name, head, [head]))
        return name is not None

    def _close_scope(self, end: int) -> int:
        scope = self._scopes.pop() if self._scopes else None
        if not scope or scope.members is None:
            return end
        tail = (
            None
            if _STARTS_DECLARATION.match(self._code, end)
            else _AFTER_CLASS.match(self._code, end)
        )
        if tail:
            scope.members.append(Span(end, tail.end() - 1))
        else:
            self.slips.append(
                Slip(end - 1, f"A ; is missing after the }} of {scope.name or 'this type'}")
            )
        span = Span(scope.head.start, tail.end() if tail else end)
        name = scope.name or "".join(re.findall(r"\w+", tail[0] if tail else "")[:1])
        self._add(
            Item(self._qualified(name), span, span.start, kind="type", parts=(*scope.members,))
        )
        return span.end

    def _add_function(self, head: Span, function: Function) -> None:
        found = declarator(self.source, head)
        name, name_start, parameters = found or (
            function.name.rpartition("::")[2],
            function.name_start,
            function.parameters,
        )
        if (stray := self._code.find(";", *parameters)) >= 0 and "{" not in parameters.of(
            self._code
        ):
            self.slips.append(Slip(stray, "A ; stands among the parameters"))
        span = Span(head.start, function.body.end)
        kernel = function.is_kernel
        item = Item(self._qualified(name), span, name_start, parameters, function.body, kernel)
        self._add(item._replace(kind="function"))

    def _add_statement(self, span: Span) -> None:
        found = declarator(self.source, span) if "(" in span.of(self._code) else None
        if not found or not is_prototype(self.source, span, *found[1:]):
            self._add_other(span)
            return
        name, name_start, parameters = found
        kernel = "__global__" in self._code[span.start : name_start]
        body = Span(span.end, span.end)
        self._add(
            Item(self._qualified(name), span, name_start, parameters, body, kernel, "prototype")
        )

    def _add_other(self, span: Span, *unless: str) -> None:
        if span.of(self._code) in ("", *unless):
            return
        if self._scopes and self._scopes[-1].members is not None:
            self._scopes[-1].members.append(span)
        else:
            name, offset = declared_name(self.source, span)
            self._add(Item(self._qualified(name), span, offset, parts=(span,)))

    def _macros(self) -> Iterator[Item]:
        source = self.source
        for macro in source.macros:
            span = Span(*macro.directive[:2])
            function = source.outline.function_at(span.start)
            if macro != source.include_guard and not (function and function.body.holds(span.start)):
                yield Item(macro.name, span, span.start, body=macro.body, kind="macro")


inventory_of = lru_cache(maxsize=64)(Inventory)
