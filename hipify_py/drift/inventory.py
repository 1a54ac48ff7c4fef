"""Everything that a file declares outside function bodies, read from its braces."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from hipify_py.drift.repair import Slip, mended
from hipify_py.drift.tokens import OPENERS, closing, is_name, template_closing, text_at, tokenize
from hipify_py.source.outline import Function
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import trimmed

_STRUCTURE = re.compile(r"[{};(]")
_NAMESPACE = re.compile(r'(?:\bnamespace\b([\w:\s]*)|\bextern\s*" *"\s*)\Z')
_ACCESS = re.compile(r"\s*(?:public|private|protected)\s*:(?!:)")
_MACRO_CALL = re.compile(r"\s*[A-Z][A-Z\d_]+\s*(?=\()")
_AFTER_CLASS = re.compile(
    r"[\s*]*(?:__attribute__\s*\(\(.*?\)\)\s*)?(?:[\w\s,*\[\]]*|\w+\s*=[^;]*);"
)
_STARTS_DECLARATION = re.compile(r"\s*(?:template|struct|class|void|namespace|using|typedef)\b")
_CLASS_KEYS = frozenset({"class", "struct", "union"})
_NOT_DECLARATORS = re.compile(
    r"__(?:attribute|launch_bounds|align|cluster_dims|maxnreg)__|__declspec|alignas|decltype"
)
_NOT_PROTOTYPES = frozenset({"typedef", "using", "static_assert", "return", "namespace"})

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

    @property
    def bare_name(self) -> str:
        return self.name.rpartition("::")[2]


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
        self.items.append(item._replace(owners=owners, is_anonymous=anonymous))

    def _open_scope(self, head: Span) -> bool:
        if namespace := _NAMESPACE.search(self._code, max(head.start, head.end - 300), head.end):
            self._add_other(trimmed(self._code, Span(head.start, namespace.start())), "inline")
            name = "".join((namespace[1] or "").split())
            self._scopes.append(_Scope(name, head, None, namespace[1] is not None and not name))
            return True
        name = _class_name(self.source, head)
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
            self.slips.append(Slip(end - 1, f"A ; is missing after the }} of {scope.name}"))
        span = Span(scope.head.start, tail.end() if tail else end)
        name = scope.name or "".join(re.findall(r"\w+", tail[0] if tail else "")[:1])
        self._add(
            Item(self._qualified(name), span, span.start, kind="type", parts=(*scope.members,))
        )
        return span.end

    def _add_function(self, head: Span, function: Function) -> None:
        found = _declarator(self.source, head)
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
        found = _declarator(self.source, span) if "(" in span.of(self._code) else None
        if not found or not _is_prototype(self.source, span, *found[1:]):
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
            name, offset = _declared_name(self.source, span)
            self._add(Item(self._qualified(name), span, offset, parts=(span,)))

    def _macros(self) -> Iterator[Item]:
        source = self.source
        for macro in source.macros:
            span = Span(*macro.directive[:2])
            function = source.outline.function_at(span.start)
            if macro != source.include_guard and not (function and function.body.holds(span.start)):
                yield Item(macro.name, span, span.start, body=macro.body, kind="macro")


inventory_of = lru_cache(maxsize=64)(Inventory)


def _top_level(source: Source, span: Span) -> Iterator[tuple[str, Span]]:
    """The tokens of a declaration, with each bracketed group as one: `(`, `[`, `{` or `<`."""
    tokens = [t for t in tokenize(source, span) if source.brackets.balanced[t.offset] != " "]
    index = 0
    while index < len(tokens):
        text, end = tokens[index].text, index
        if text == "operator":
            end += 2 if text_at(tokens, index + 1) == "(" else 0
            while text_at(tokens, end + 1) not in ("(", ""):
                end += 1
            words = (t.text for t in tokens[index : end + 1])
            text = re.sub(r" (?!\w)|(?<!\w) ", "", " ".join(words))
        elif text in OPENERS:
            end = closing(tokens, index)
        elif text == "<" and is_name(text_at(tokens, index - 1)):
            end = template_closing(tokens, index) or index
        yield text, Span(tokens[index].offset, tokens[end].offset + len(tokens[end].text))
        index = end + 1


def _declarator(source: Source, head: Span) -> tuple[str, int, Span] | None:
    """A function's name as written, where its last part starts, and its parameters."""
    found = None
    name, start, previous = "", head.start, ""
    for text, span in _top_level(source, head):
        if text == "=" or (found and text in (":", "->", "requires", "noexcept", "throw")):
            break
        if text == "(" and name and not _NOT_DECLARATORS.fullmatch(name):
            if not (found and name.isupper()):  # A macro after the parameters is an attribute.
                found = name, start, span
            name = ""
        elif text == "~" or is_name(text):
            start = start if previous == "~" else span.start
            name = (name if previous in ("::", "~") else "") + text
        elif text == "::":
            name += "::" * bool(name)
        elif text != "<":
            name = ""
        previous = text
    return found


def _is_prototype(source: Source, span: Span, name_start: int, parameters: Span) -> bool:
    code = source.brackets.balanced
    before = code[span.start : name_start]
    words = re.findall(r"\w+", before)
    name = code[name_start : parameters.start].strip()
    if not _NOT_PROTOTYPES.isdisjoint((*words, name)) or re.match(
        r"(?:extern\s+)?template\s+\w", before
    ):
        return False
    # `Type name(1, 2);` is a variable, `void (*name)(int);` a pointer, and `MACRO(x);` unknown.
    if re.search(
        r"""[(,]\s*[-\d"'{*&]""",
        re.sub(r"<[^()]*>|\([*&]\w*\)(?=\s*[(\[])", "", parameters.of(code)[1:]).join("( "),
    ):
        return "=" in parameters.of(code)
    return bool(words) or not name.isupper()


def _class_name(source: Source, head: Span) -> str | None:
    """The name of the class whose body follows the head: empty if it has none."""
    if not re.search(r"\b(?:class|struct|union)\b", head.of(source.brackets.balanced)):
        return None
    name = None
    for text, _ in _top_level(source, head):
        if text in ("enum", "="):
            return None
        if text == ":" and name is not None:
            break
        if text in _CLASS_KEYS:
            name = ""
        elif name is not None and is_name(text) and text != "final":
            name = text
    return name


def _declared_name(source: Source, span: Span) -> tuple[str, int]:
    """The last name before any initialiser or brackets; for a macro call, the macro."""
    name, offset = "", span.start
    for text, where in _top_level(source, span):
        if text in ("=", ",", ":") or (text in ("(", "[", "{") and name):
            if not _NOT_DECLARATORS.fullmatch(name) and name != "enum":
                break
        elif is_name(text):
            name, offset = text, where.start
    return name, offset
