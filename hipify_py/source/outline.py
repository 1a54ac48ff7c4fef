"""Where each function of a file starts and ends, read from its braces.

This sees inactive branches and survives any error, and costs far less than a parse. It knows
names and places only; types and meaning come from libclang.
"""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from hipify_py.source.brackets import Brackets
from hipify_py.source.code import Code
from hipify_py.source.span import Span
from hipify_py.source.tokens import trimmed

_STRUCTURE = re.compile(r"[{};(]")
_NAMESPACE = re.compile(r'(?:\bnamespace\b\s*([\w:\s]*)|\bextern\s*"\s*"\s*)\Z')
_CLASS = re.compile(
    r"\b(?:class|struct|union)\b(?:\s+\w+\b(?<!final))*?\s*"
    r"([\w:]*?\w)?\s*(?:<[^{}]*>\s*)?(?:final\s*)?(?::(?!:)[^{}]*)?\Z"
)
_ARGUMENTS = r"(?:<(?:[^<>(){};]|<(?:[^<>(){};]|<[^<>(){};]*+>)*+>)*+>\s*)?"
_NAME = re.compile(
    rf"(?<![\w~])(?P<scope>(?:\w++\s*{_ARGUMENTS}::\s*)*)"
    r"(?P<name>operator\b\s*(?:[^\w\s(){};]{1,3}|[\w\s:*&<>\[\]]*|\(\s*\))|~?[A-Za-z_]\w*+)"
    rf"\s*{_ARGUMENTS}\Z"
)
_NOT_FUNCTIONS = re.compile(
    r"__(?:attribute|launch_bounds|align|cluster_dims|maxnreg)__|__declspec|alignas|decltype"
    r"|noexcept|throw|requires|sizeof|typeof|void|_Pragma|explicit"
)
_INITIALISERS = re.compile(r"\s*(?:noexcept\s*)?:(?!:)")
_ASSIGNMENT = re.compile(r"(?<![=!<>+\-*/%&|^])=(?!=)")
_TEMPLATE_HEAD = re.compile(r"\btemplate\s*<")
_ACCESS = re.compile(r"(?:\s*(?:public|private|protected)\s*:)*")
_SCOPE_KEYWORD = re.compile(r"namespace|extern|class|struct|union")
_HEAD_LIMIT = 400


class Function(NamedTuple):
    name: str  # Qualified by its namespaces and classes, without template arguments.
    span: Span  # From the first token of the declaration to past the closing brace.
    name_start: int
    parameters: Span  # With the parentheses.
    body: Span  # With the braces.
    is_kernel: bool


class _Block(NamedTuple):
    """Braces outside any function, with what stands before them."""

    head: Span
    groups: list[Span]  # The parentheses of the head.
    end: int
    scope: str  # The namespaces and classes around it, each with its `::`.


class _Braces(NamedTuple):
    start: int
    end: int
    parent: int  # The index of the pair around it, or -1.


class Outline:
    """Finds the blocks at once, and reads a block's head when its function is asked for."""

    def __init__(self, source: Code, brackets: Brackets) -> None:
        self._brackets = brackets
        self._code = brackets.balanced
        self._blocks: list[_Block] = []
        self._braces: list[_Braces] = []
        self._read()
        self._starts = [block.head.start for block in self._blocks]
        self._functions: dict[int, Function | None] = {}

    @cached_property
    def functions(self) -> list[Function]:
        return list(filter(None, map(self._function, range(len(self._blocks)))))

    def function_at(self, offset: int) -> Function | None:
        index = bisect_right(self._starts, offset) - 1
        found = self._function(index) if index >= 0 and offset < self._blocks[index].end else None
        return found if found and found.span.start <= offset else None

    def at_file_scope(self, offset: int) -> bool:
        return self.opening_around(offset) < 0

    def opening_around(self, offset: int) -> int:
        """The brace of the innermost namespace, class or function around an offset; else -1."""
        index = bisect_right(self._braces, offset, key=lambda pair: pair.start) - 1
        while index >= 0 and self._braces[index].end <= offset:
            index = self._braces[index].parent
        return self._braces[index].start if index >= 0 else -1

    def _read(self) -> None:
        code, brackets = self._code, self._brackets
        scopes: list[str] = []
        parents = [-1]
        groups: list[Span] = []
        head = at = 0
        while match := _STRUCTURE.search(code, at):
            token, start, at = match[0], match.start(), match.end()
            if token == "(":
                if (close := brackets.partner(start)) is not None:
                    at = close + 1
                    groups.append(Span(start, at))
                continue
            if token == "{":
                end = (brackets.partner(start) or len(code) - 1) + 1
                self._braces.append(_Braces(start, end, parents[-1]))
                before = Span(head, start)
                scope = self._scope_name(before, groups)
                if scope is not None:
                    scopes.append(f"{scope}::" if scope else "")
                    parents.append(len(self._braces) - 1)
                else:
                    at = end
                    if self._ends_in_member(before, groups):
                        continue
                    if groups:
                        self._blocks.append(_Block(before, groups, end, "".join(scopes)))
            elif token == "}" and scopes:
                scopes.pop()
                parents.pop()
            head, groups = at, []

    def _scope_name(self, head: Span, groups: list[Span]) -> str | None:
        """The name of the namespace or class that this head opens."""
        if not _SCOPE_KEYWORD.search(self._code, max(head.start, head.end - _HEAD_LIMIT), head.end):
            return None
        text = self._without(head, groups)[-_HEAD_LIMIT:]
        if match := _NAMESPACE.search(text):
            return "".join((match[1] or "").split())
        match = _CLASS.search(text)
        if not match or re.search(r"\benum\s+\Z", text[: match.start()]):
            return None
        # `struct S make() {` is a function: its parentheses are followed by no class name.
        last_group = groups[-1].start - (head.end - len(text)) if groups else -1
        named_at = match.start(1) if match[1] else len(text)
        inherits = ":" in text[match.end(1) : last_group].replace("::", "") if match[1] else False
        return match[1] or "" if last_group < named_at or inherits else None

    def _without(self, head: Span, groups: list[Span]) -> str:
        """The head with its parentheses and template parameter lists blanked."""
        spans = list(groups)
        for match in _TEMPLATE_HEAD.finditer(self._code, *head):
            if end := self._brackets.template_end(match.end() - 1, head.end):
                spans.append(Span(match.start(), end))
        pieces: list[str] = []
        done = head.start
        for start, end in sorted(spans):
            if end > done:
                pieces += (self._code[done:start], " " * (end - max(start, done)))
                done = end
        return "".join((*pieces, self._code[done : head.end]))

    def _ends_in_member(self, head: Span, groups: list[Span]) -> bool:
        """Whether the braces after this head initialise a member, so that the head goes on."""
        code = self._code
        if not any(_INITIALISERS.match(code, group.end) for group in groups):
            return False
        found = self._defined(head, groups)
        is_constructor = found and _INITIALISERS.match(code, found[1].end)
        return bool(is_constructor) and head.of(code).rstrip()[-1] not in ")}."

    def _defined(self, head: Span, groups: list[Span]) -> tuple[re.Match[str], Span] | None:
        """The declarator, unless it only stands in the initialiser of a variable."""
        found = self._declarator(head, groups)
        if found and "=" in self._code[head.start : found[0].start()]:
            lead = self._without(head, groups)[: found[0].start() - head.start]
            return None if _ASSIGNMENT.search(lead) else found
        return found

    def _function(self, index: int) -> Function | None:
        if index not in self._functions:
            self._functions[index] = self._read_function(self._blocks[index])
        return self._functions[index]

    def _read_function(self, block: _Block) -> Function | None:
        code, head = self._code, block.head
        found = self._defined(head, block.groups)
        if not found:
            return None
        name, parameters = found
        scope = name["scope"]
        while (bare := re.sub(r"<[^<>]*>|\s", "", scope)) != scope:
            scope = bare
        own = re.sub(r"\s+(?!\w)|(?<!\w)\s+", "", name["name"])
        access = _ACCESS.match(code, *head)
        start = trimmed(code, Span(access.end() if access else head.start, head.end)).start
        return Function(
            block.scope + scope + own,
            Span(start, block.end),
            name.start("name"),
            parameters,
            Span(head.end, block.end),
            code.find("__global__", start, parameters.start) >= 0,
        )

    def _declarator(self, head: Span, groups: list[Span]) -> tuple[re.Match[str], Span] | None:
        """The last name and parameter list before any initialisers; earlier ones are macros."""
        found = None
        previous_end = head.start
        for group in groups:
            lead = self._code[max(previous_end, group.start - _HEAD_LIMIT) : group.start]
            start = group.start - len(lead.lstrip())  # Blanked comments are slow to search.
            name = _NAME.search(self._code, start, group.start)
            if (
                name
                and name["name"].strip() == "operator"
                and not group.of(self._code)[1:-1].strip()
            ):
                continue  # The parentheses of `operator()` belong to the name.
            if found and "->" in self._code[previous_end : group.start]:
                break
            previous_end = group.end
            if name and not _NOT_FUNCTIONS.fullmatch(name["name"].strip()):
                found = name, group
                if _INITIALISERS.match(self._code, group.end):
                    break
        return found
