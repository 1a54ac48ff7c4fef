"""Where each function of a file starts and ends, read from its braces.

This sees inactive branches and survives any error, and costs far less than a parse. It knows
names and places only; types and meaning come from libclang.
"""

import re
from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from hipify_py.source.span import Regions, Span
from hipify_py.source.tokens import trimmed

if TYPE_CHECKING:
    from hipify_py.source.text import Source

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
_HEAD_LIMIT = 400


class Function(NamedTuple):
    name: str  # Qualified by its namespaces and classes, without template arguments.
    span: Span  # From the first token of the declaration to past the closing brace.
    name_start: int
    parameters: Span  # With the parentheses.
    body: Span  # With the braces.
    is_kernel: bool


class Outline:
    def __init__(self, source: "Source") -> None:
        self._source = source
        self._code = source.brackets.balanced
        self.functions: list[Function] = []
        self._blocks: list[Span] = []
        self._read()
        self._inside_braces = Regions(self._blocks)

    def function_at(self, offset: int) -> Function | None:
        index = bisect_right(self.functions, offset, key=lambda f: f.span.start) - 1
        found = self.functions[index] if index >= 0 else None
        return found if found and found.span.holds(offset) else None

    def at_file_scope(self, offset: int) -> bool:
        return offset not in self._inside_braces

    def _read(self) -> None:
        code, brackets = self._code, self._source.brackets
        scopes: list[str] = []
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
                self._blocks.append(Span(start, end))
                scope = self._scope_name(Span(head, start), groups)
                if scope is not None:
                    scopes.append(scope)
                else:
                    at = end
                    if not self._add_function(Span(head, start), groups, end, scopes):
                        continue
            elif token == "}" and scopes:
                scopes.pop()
            head, groups = at, []

    def _scope_name(self, head: Span, groups: list[Span]) -> str | None:
        """The name of the namespace or class that this head opens."""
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
        text = head.of(self._code)
        spans = list(groups)
        for match in _TEMPLATE_HEAD.finditer(self._code, *head):
            if end := self._source.brackets.template_end(match.end() - 1, head.end):
                spans.append(Span(match.start(), end))
        characters = list(text) if spans else []
        for start, end in spans:
            characters[start - head.start : end - head.start] = " " * (end - start)
        return "".join(characters) or text

    def _add_function(self, head: Span, groups: list[Span], end: int, scopes: list[str]) -> bool:
        """Record the function whose body follows the head. False if the head goes on, as it
        does after the braces of a member initialiser."""
        code = self._code
        found = self._declarator(head, groups)
        if not found:
            return True
        name, parameters = found
        if _ASSIGNMENT.search(self._without(head, groups)[: name.start() - head.start]):
            return True
        if _INITIALISERS.match(code, parameters.end) and head.of(code).rstrip()[-1] not in ")}.":
            return False
        scope = name["scope"]
        while (bare := re.sub(r"<[^<>]*>|\s", "", scope)) != scope:
            scope = bare
        own = re.sub(r"\s+(?!\w)|(?<!\w)\s+", "", name["name"])
        access = _ACCESS.match(code, *head)
        start = trimmed(code, Span(access.end() if access else head.start, head.end)).start
        self.functions.append(
            Function(
                "::".join((*filter(None, scopes), scope + own)),
                Span(start, end),
                name.start("name"),
                parameters,
                Span(head.end, end),
                code.find("__global__", start, parameters.start) >= 0,
            )
        )
        return True

    def _declarator(self, head: Span, groups: list[Span]) -> tuple[re.Match[str], Span] | None:
        """The last name and parameter list before any initialisers; earlier ones are macros."""
        found = None
        previous_end = head.start
        for group in groups:
            start = max(previous_end, group.start - _HEAD_LIMIT)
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
