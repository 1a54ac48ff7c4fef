"""What a declaration declares, going by its tokens."""

import re
from collections.abc import Iterator

from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.token_lists import OPENERS, closing, is_name, template_closing, text_at
from hipify_py.source.tokens import tokenize

_CLASS_KEYS = frozenset({"class", "struct", "union"})
_NOT_DECLARATORS = re.compile(
    r"__(?:attribute|launch_bounds|align|cluster_dims|maxnreg)__|__declspec|alignas|decltype"
)
_NOT_PROTOTYPES = frozenset({"typedef", "using", "static_assert", "return", "namespace"})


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


def declarator(source: Source, head: Span) -> tuple[str, int, Span] | None:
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


def is_prototype(source: Source, span: Span, name_start: int, parameters: Span) -> bool:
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
    return bool({*words} - {"extern", "static"}) or not name.isupper()


def class_name(source: Source, head: Span) -> str | None:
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


def declared_name(source: Source, span: Span) -> tuple[str, int]:
    """The last name before any initialiser or brackets; for a macro call, the macro."""
    name, offset = "", span.start
    for text, where in _top_level(source, span):
        if text in ("=", ",", ":") or (text in ("(", "[", "{") and name):
            if not _NOT_DECLARATORS.fullmatch(name) and name != "enum":
                break
        elif is_name(text):
            name, offset = text, where.start
    return name, offset
