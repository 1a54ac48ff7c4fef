"""Taking C++ apart into units. Any text will do, also one with errors, and no byte is lost."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hipify_py.merge.units import Kind, Unit, Words, comment_words, numbered
from hipify_py.semantics.spelling import respelled, unchecked
from hipify_py.source.directives import Directive, read_directives
from hipify_py.source.scan import scan
from hipify_py.source.token_lists import is_name, texts
from hipify_py.source.tokens import TOKEN, Token

_CONTROL = frozenset({"if", "for", "while", "switch", "catch"})
_LABELS = frozenset({"case", "default", "public", "private", "protected"})
_CLASSES = frozenset({"struct", "class", "union"})
_BEFORE_BODY = frozenset({")", "const", "override", "noexcept", "final"})
_RESPELLED = frozenset(
    {"hipLaunchKernelGGL", "HIP_KERNEL_NAME", "HIP_SYMBOL", "hipify", "const", "volatile", "<", "}"}
)
_LONGEST_RESPELLED = 2000  # Tokens. Tables of data are longer, and have nothing to respell.
_ATTRIBUTE = re.compile(r"__\w+__|__declspec|alignas|decltype|requires|noexcept")
_DIRECTIVE = "#"  # Stands for a whole directive among the words.
_DIRECTIVE_KINDS: dict[str, Kind] = {"if": "#if", "el": "#else", "en": "#endif", "in": "include"}


def split_cpp(text: str) -> list[Unit]:
    """A function is one unit, with its statements as children. Namespaces and classes are flat."""
    return _Splitter(text).run()


class _Splitter:
    def __init__(self, text: str) -> None:
        self._text = text
        self._code, comments = scan(text)
        self._comments = comments[::-1]
        self._words: list[str] = []
        self._spans: list[tuple[int, int]] = []
        self._directives: dict[int, Directive] = {}
        self._read_tokens()
        self._hold_statements = self._braces_with_statements()
        self._units: list[Unit] = []
        self._done = 0
        self._open: list[Unit] = []
        self._with_tail: set[Unit] = set()  # Blocks whose statement goes on after the `}`.
        self._branches: list[tuple[Unit | None, list[Unit]]] = []  # With the blocks open there.

    def _read_tokens(self) -> None:
        done = 0
        for directive in (*read_directives(self._code), None):
            end = directive.start if directive else len(self._code)
            spans = [match.span() for match in TOKEN.finditer(self._code, done, end)]
            self._spans += spans
            self._words += [self._text[start:stop] for start, stop in spans]
            if directive:
                line, done = self._code[end : directive.end], directive.end
                self._directives[len(self._words)] = directive
                self._words.append(_DIRECTIVE)
                self._spans.append((done - len(line.lstrip()), end + len(line.rstrip())))

    def _braces_with_statements(self) -> set[int]:
        found: set[int] = set()
        opened: list[int] = []
        for at, word in enumerate(self._words):
            if word == "{":
                opened.append(at)
            elif opened and (word == ";" or (word == "}" and opened.pop() in found)):
                found.update(opened[-1:])
        return found

    def _word(self, at: int) -> str:
        return self._words[at] if at < len(self._words) else ""

    def run(self) -> list[Unit]:
        at = 0
        while at < len(self._words):
            if at in self._directives:
                self._directive(at)
                at += 1
            elif self._words[at] == "}":
                at = self._close(at)
            else:
                at = self._control(at) or self._statement(at)
        self._comments_before(len(self._text))
        return self._folded()

    def _add(self, kind: Kind, words: Words, start: int, end: int) -> Unit:
        if kind != "comment":
            self._comments_before(start)
        unit = Unit(kind, words, self._text[start:end], self._text[self._done : start], start)
        unit.block = self._open[-1] if self._open else None
        unit.branch = self._branches[-1][0] if self._branches else None
        self._units.append(unit)
        self._done = end
        return unit

    def _comments_before(self, offset: int) -> None:
        while self._comments and self._comments[-1].start < offset:
            start, end = self._comments.pop()
            if start >= self._done:
                comment = self._text[start:end].rstrip("\r")
                self._add("comment", comment_words(comment), start, start + len(comment))

    def _add_tokens(self, kind: Kind, first: int, stop: int) -> Unit:
        words = self._words[first:stop]
        if _DIRECTIVE in words:
            words = [word for at in range(first, stop) for word in self._words_of(at)]
        start, end = self._spans[first][0], self._spans[stop - 1][1]
        unit = self._add(kind, in_one_spelling(tuple(words)), start, end)
        if kind != "close" and (not unit.block or unit.block.is_scope):
            unit.name = _declared_name(unit.words)
        return unit

    def _words_of(self, at: int) -> list[str]:
        if at not in self._directives:
            return [self._words[at]]
        found = TOKEN.finditer(self._code, *self._spans[at])
        return [self._text[match.start() : match.end()] for match in found]

    def _directive(self, at: int) -> None:
        keyword = self._directives[at].keyword
        kind = _DIRECTIVE_KINDS.get(keyword[:2], "directive")
        if kind == "include" and self._open and not self._open[-1].is_scope:
            kind = "directive"  # In a function it is code, and its place matters.
        previous, blocks = None, self._open
        if kind in ("#else", "#endif") and self._branches:
            previous, blocks = self._branches.pop()
        if kind == "#else":  # Each branch may open or close the same blocks.
            self._open = list(blocks)
        unit = self._add(kind, tuple(self._words_of(at)), *self._spans[at])
        unit.opener = previous and (previous.opener or previous)
        if kind in ("#if", "#else"):
            self._branches.append((unit, list(self._open)))
        elif unit.opener:
            unit.opener.closer = unit
        elif keyword == "define":
            unit.name = "".join(unit.words[2:3])

    def _control(self, first: int) -> int:
        """Reads the head of an `if`, an `else` or a loop; else gives 0."""
        at = first + (self._words[first] == "else")
        if self._word(at) in _CONTROL and (at == first or self._word(at) == "if"):
            at += 1 + (self._word(at + 1) == "constexpr")
            at = self._after_parentheses(at) if self._word(at) == "(" else first
        if at == first or self._word(at) in (";", "}", ""):
            return 0
        if self._word(at) == "{":
            return self._open_block(first, at)
        if at in self._directives and self._directives[at].keyword != "pragma":
            self._add_tokens("statement", first, at)
        else:
            self._open.append(self._add_tokens("open", first, at))
        return at

    def _after_parentheses(self, opening: int) -> int:
        depth = semicolons = 0
        for at in range(opening, len(self._words)):
            word = self._words[at]
            depth += (word == "(") - (word == ")")
            semicolons += word == ";"
            if not depth or semicolons > 2:  # The `)` is missing, or a lambda is in there.
                return at + 1
        return len(self._words)

    def _open_block(self, first: int, brace: int) -> int:
        start, end = self._spans[brace]
        unit = self._add_tokens("open", first, brace) if first < brace else None
        unit = unit or self._add("open", (), start, start)
        unit.brace, self._done = self._text[unit.end : end], end
        unit.text += unit.brace
        is_class = _is_class(unit.words)
        if not unit.block or unit.block.is_scope:
            unit.is_scope = is_class or _is_namespace(unit.words)
        if is_class or unit.words == ("do",) or _is_in_expression(unit.words):
            self._with_tail.add(unit)
        self._open.append(unit)
        return brace + 1

    def _statement(self, first: int) -> int:
        stop, conditions = self._end_of_statement(first)
        is_ended = stop > first and self._words[stop - 1] == ";"
        if opens := self._word(stop) == "{" and not is_ended:
            stop = self._open_block(first, stop)
        else:
            is_empty = self._words[first] == ";" and not (self._open and not self._open[-1].brace)
            self._add_tokens("empty" if is_empty else "statement", first, stop)
        self._branches += [(None, list(self._open))] * conditions
        if not opens and self._words[stop - 1] != ":":
            self._close_implied(stop)
        return stop

    def _end_of_statement(self, first: int) -> tuple[int, int]:
        """After its `;`, or before a block's brace; and how many of its `#if`s are open there."""
        depth = braces = conditions = 0
        for at in range(first, len(self._words)):
            word = self._words[at]
            if word == ";" or (word == ":" and not depth and self._words[first] in _LABELS):
                return at + 1, conditions
            if word in ("(", "[", ")", "]"):
                depth += 1 if word in "([" else -1
            elif word == "{":
                if not braces and self._is_block(first, at, depth):
                    return at, conditions
                braces += 1
            elif word == "}":
                if not braces:
                    return at, conditions
                braces -= 1
            elif at in self._directives:
                kind = _DIRECTIVE_KINDS.get(self._directives[at].keyword[:2])
                is_after_macro = depth == braces == 0 and self._words[at - 1] == ")"
                if not conditions and (kind in ("#else", "#endif") or is_after_macro):
                    return at, 0
                conditions += (kind == "#if") - (kind == "#endif")
        return len(self._words), conditions

    def _is_block(self, first: int, brace: int, depth: int) -> bool:
        if brace == first or brace in self._hold_statements:
            return True
        if depth:
            return False
        if self._words[brace - 1] in _BEFORE_BODY or self._words[brace - 1] == "}":
            return not _is_in_expression(self._words[first:brace])
        head = self._words[first:brace]
        return _is_namespace(head) or _is_class(head) or head in (["do"], ["try"])

    def _close(self, at: int) -> int:
        self._close_implied(at)
        opener = self._open.pop() if self._open else None
        stop = at + 1
        if opener in self._with_tail and stop not in self._directives:
            end, conditions = self._end_of_statement(stop)
            stop = end if self._words[end - 1] == ";" and not conditions else stop
        unit = self._add_tokens("close", at, stop)
        unit.words = unit.words[1:]
        if opener:
            unit.opener, opener.closer, unit.is_scope = opener, unit, opener.is_scope
        if not self._goes_on(opener, stop):
            self._close_implied(stop)
        return stop

    def _goes_on(self, opener: Unit | None, at: int) -> bool:
        return bool(opener and self._word(at) == "else" and "if" in opener.words[:2])

    def _close_implied(self, at: int) -> None:
        """Ends the blocks without braces whose one statement ends before this token."""
        while self._open and not self._open[-1].brace:
            line_end = self._text.find("\n", self._done)
            following = self._spans[at][0] if at < len(self._spans) else len(self._text)
            self._comments_before(min(line_end, following))
            opener = self._open.pop()
            opener.closer = self._add("close", (), self._done, self._done)
            opener.closer.opener = opener
            if self._goes_on(opener, at):
                return

    def _folded(self) -> list[Unit]:
        units, folded, at = numbered(self._units), [], 0
        while at < len(units):
            unit, stop = units[at], at + 1
            if unit.kind == "open" and unit.closer and not unit.is_scope:
                stop = unit.closer.index + 1
                folded.append(self._function(numbered(units[at:stop])))
            else:
                folded.append(unit)
            at = stop
        return numbered(folded)

    def _function(self, children: list[Unit]) -> Unit:
        head = children[0]
        words = [
            word
            for unit in children
            if unit.kind not in ("comment", "empty")
            for word in (*"}" * (unit.kind == "close"), *unit.words, *"{" * (unit.kind == "open"))
        ]
        text = self._text[head.start : children[-1].end]
        function = Unit("function", tuple(words), text, head.lead, head.start, children=children)
        function.name, function.block, function.branch = head.name, head.block, head.branch
        return function


@lru_cache(maxsize=1 << 16)  # The three versions of a file share most statements.
def in_one_spelling(words: Words) -> Words:
    needs_respelling = not _RESPELLED.isdisjoint(words)
    if len(words) > _LONGEST_RESPELLED or not (needs_respelling or "(" in words[:2]):
        return words
    tokens = [Token(word, 2 * at) for at, word in enumerate(words)]
    tokens = respelled(tokens) if needs_respelling else tokens
    return texts(unchecked(tokens)) if tokens else words


def _outer(words: Sequence[str]) -> list[str]:
    """Without what is inside brackets, and without templates' parameters and arguments."""
    kept: list[str] = []
    depth = angles = 0
    for word in words:
        is_operator = "operator" in kept[-2:] and "(" not in kept[-1:]
        depth -= word in (")", "]", "}")
        if not depth and not is_operator and word in ("<", ">") and "=" not in kept[-8:]:
            angles = max(angles + (1 if word == "<" else -1), 0)
        elif not depth and not angles:
            kept.append(word)
        depth += word in ("(", "[", "{")
    return kept


def _is_namespace(head: Sequence[str]) -> bool:
    return "namespace" in head[:2] or (len(head) == 2 and head[0] == "extern")


def _is_class(head: Sequence[str]) -> bool:
    if _CLASSES.isdisjoint(head):
        return False
    outer = _outer(head)
    is_other = "enum" in outer or "=" in outer or (_parameters(outer) and outer[-1] in _BEFORE_BODY)
    return not _CLASSES.isdisjoint(outer) and not is_other


def _is_in_expression(head: Sequence[str]) -> bool:
    """Whether braces after this are a lambda's or an initialiser's."""
    if not head or head[0] in _CONTROL or head[0] == "else":
        return False
    is_assigned = "=" in head and "operator" not in head and "=" in _outer(head)
    return is_assigned or head[0] in ("return", "[") or head.count("(") != head.count(")")


def _parameters(outer: list[str]) -> int:
    """Where a function's parameters open, among the outer words of its head; else 0."""
    for at, word in enumerate(outer):
        if word == "=" and "operator" not in outer[max(at - 2, 0) : at]:
            break
        if word == "(" and at and not _ATTRIBUTE.fullmatch(outer[at - 1]):
            is_macro = outer[at - 1].isupper() and "(" in outer[at + 1 :]
            if not is_macro:
                return at
    return 0


def _declared_name(words: Words) -> str:
    outer = _outer(words[:_LONGEST_RESPELLED])
    ends = (at for at, word in enumerate(outer) if word in ("=", "[", "{", ";", ":", ",", "final"))
    end = _parameters(outer) or next(ends, len(outer))
    if "operator" in outer[:end]:
        start = outer.index("operator")
        end += 2 * (end == start + 1)
    elif end and is_name(outer[end - 1]) and outer[end - 1] not in (*_LABELS, "namespace"):
        start = end - 1 - (outer[end - 2 : end - 1] == ["~"])
    else:
        return ""
    while start > 1 and outer[start - 1] == "::":
        start -= 2
    return "".join(outer[start:end])
