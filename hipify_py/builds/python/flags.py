"""The flags and libraries of a build, and what ROCm gets in their place."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hipify_py.builds.python.flow import Any, Flow
from hipify_py.builds.python.platforms import Platforms
from hipify_py.builds.python.spelling import spelling
from hipify_py.builds.python.syntax import Display, constant_text, last_name
from hipify_py.mapping.nvcc_flags import Conversion

Converter = Callable[[Sequence[str]], Iterator[Conversion]]

_FIRST_FIELD = 0xF0000  # In a word, a field is `$` and a private character, as a shell's would be.
_FIELD = re.compile(f"\\$([{chr(_FIRST_FIELD)}-\U000ffffd])")


class Change(NamedTuple):
    """On ROCm, `words` stand for some neighbouring items. Each is a Python expression."""

    items: list[ast.expr]
    words: list[str]


class Flags:
    def __init__(self, flow: Flow, platforms: Platforms) -> None:
        self._flow, self._file, self._platforms = flow, flow.file, platforms
        self._fields: list[ast.AST] = []
        self._seen: set[ast.AST] = set()
        self._split: set[ast.AST] = set()
        self.changes: list[Change] = []

    def convert(self, given: ast.AST, keys: Sequence[str], converter: Converter) -> None:
        """Follow an argument, or its entry of these keys, to the lists that it is made of."""
        for node, rest in self._flow.follow(given, *keys, Any.WRITTEN):
            if not rest:
                assert isinstance(node, ast.expr)
                self._convert_around(node, converter)
            elif last_name(node) == "split" and (text := self._what_is_split(node)):
                self._split.update(self._flow.values(text))
                self._convert_values(text, converter)
            else:
                self._report_unknown(node)

    def _what_is_split(self, call: ast.AST) -> ast.expr | None:
        match call:
            case ast.Call(ast.Attribute(text)) if not self._flow.dotted(text):
                return text
            case ast.Call(_, [text, *_]):  # shlex's.
                return text
        return None

    def convert_strays(self, converter: Converter) -> None:
        """Lists that could not be followed to a build, unless they are for another program."""
        for node in self._file.nodes:
            items = node.elts if isinstance(node, Display) else []
            if isinstance(node, ast.Call) and last_name(node) == "append":
                items = node.args
            is_tested = isinstance(self._file.parent(node), ast.Compare)
            if items and not is_tested and self._text(items[0]).startswith("-"):
                self._convert_around(items[0], converter, is_stray=True)

    def _convert_around(self, item: ast.expr, converter: Converter, is_stray: bool = False) -> None:
        if item in self._seen or not self._platforms.is_shared(item):
            return
        items = self._neighbours(item)
        self._seen.update(items)
        texts = [self._common_text(each, converter) for each in items]
        changed = self._convert(items, texts, converter)
        for each, text in zip(items, texts, strict=True):
            if _FIELD.fullmatch(text) and each not in changed and not is_stray:
                self._convert_values(each, converter)

    def _convert_values(self, node: ast.expr, converter: Converter) -> None:
        for value, rest in self._flow.follow(node):
            if not rest and isinstance(value, ast.expr) and not _FIELD.fullmatch(self._text(value)):
                self._convert_around(value, converter)
            elif not (_is_no_text(value) or self._is_value_of_flag(node)):
                self._report_unknown(value)
                if isinstance(value, ast.Call) and last_name(value) in ("getenv", "get"):
                    for default in value.args[1:]:
                        self._split.update([default] if value in self._split else [])
                        self._convert_values(default, converter)

    def _is_value_of_flag(self, node: ast.expr) -> bool:
        items = self._neighbours(node)
        before = items[: items.index(node)][-1:]
        return any(re.fullmatch(r"-[IDUL]|-i\w+", constant_text(each)) for each in before)

    def _neighbours(self, item: ast.expr) -> list[ast.expr]:
        """The items of its list, or of the calls of `append` in a row."""
        file = self._file
        parent = file.parent(item)
        if isinstance(parent, Display):
            return parent.elts
        statement = file.statement(item)
        if not (target := appended_to(statement)) or file.parent(parent) is not statement:
            return [item]
        rows = (
            list(row) for key, row in groupby(file.block(statement), appended_to) if key == target
        )
        row = next(row for row in rows if statement in row)
        return [each.value.args[0] for each in row]  # type: ignore[attr-defined]

    def _text(self, node: ast.AST) -> str:
        pieces = spelling(self._flow, node)
        return "".join(piece if isinstance(piece, str) else self._field(piece) for piece in pieces)

    def _field(self, node: ast.AST) -> str:
        self._fields.append(node)
        return "$" + chr(_FIRST_FIELD + len(self._fields) - 1)

    def _common_text(self, item: ast.expr, converter: Converter) -> str:
        """Of an item that may be several flags, any one, if they all come to the same."""
        text = self._text(item)
        if _FIELD.fullmatch(text) and not isinstance(item, ast.Starred):
            texts = [self._text(value) for value in self._flow.values(item)]
            results = {tuple(c.replacement for c in converter(each.split())) for each in texts}
            is_alone = all(len(each.split()) == 1 for each in texts)
            if is_alone and len(results) == 1 and results.pop():
                return texts[0]
        return text

    def _convert(
        self, items: list[ast.expr], texts: list[str], converter: Converter
    ) -> set[ast.expr]:
        owned = [(index, word) for index, text in enumerate(texts) for word in text.split() or [""]]
        words = [word for _, word in owned]
        new = [[word] for word in words]
        changed: set[int] = set()
        for conversion in converter(words):
            index, count, replacement = conversion.index, conversion.count, conversion.replacement
            item = items[owned[index][0]]
            if not self._platforms.is_shared(item):
                continue
            if conversion.message:
                message = _FIELD.sub(self._shown, conversion.message)
                say = self._file.report if replacement is None else self._file.explain
                say(self._file.start(item), message, conversion.severity)
            if replacement is not None:
                new[index : index + count] = [list(replacement), *([[]] * (count - 1))]
                changed.update(owner for owner, _ in owned[index : index + count])
        for is_changed, group in groupby(range(len(items)), changed.__contains__):
            if is_changed:
                run = list(group)
                each = (
                    w for (owner, _), ws in zip(owned, new, strict=True) if owner in run for w in ws
                )
                self._add(items[run[0] : run[-1] + 1], list(each))
        return {items[index] for index in changed}

    def _add(self, items: list[ast.expr], words: list[str]) -> None:
        words = [w for at, w in enumerate(words) if not (w.startswith("-U_") and w in words[:at])]
        is_listed = isinstance(self._file.parent(items[0]), Display | ast.Call)
        has_spaces = len(self._text(items[0]).split()) > 1
        if items[0] in self._split or (has_spaces and not is_listed):
            words = [" ".join(words)]  # It is split later, or by the shell.
        quote = self._file.quote_of(items[0])
        self.changes.append(Change(items, [self._expression(word, quote) for word in words]))

    def _shown(self, field: re.Match[str]) -> str:
        return f"{{{ast.unparse(self._fields[ord(field[1]) - _FIRST_FIELD])}}}"

    def _expression(self, word: str, quote: str) -> str:
        terms = []
        for index, piece in enumerate(_FIELD.split(word)):
            if index % 2:
                field = self._fields[ord(piece) - _FIRST_FIELD]
                if isinstance(field, ast.FormattedValue):
                    field = ast.JoinedStr([field])
                written = ast.unparse(field)
                terms.append(written if _FIELD.fullmatch(word) else f"str({written})")
            elif piece or not word:
                terms.append(quote + re.sub(rf"[\\{quote}]", r"\\\g<0>", piece) + quote)
        return " + ".join(terms)

    def _report_unknown(self, node: ast.AST) -> None:
        if not self._platforms.is_shared(node):
            return
        name = ast.unparse(node).partition("\n")[0][:60]
        if re.search(r"environ|getenv", name):
            message = "Flags from the environment are not translated. On ROCm, give it hipcc's."
            self._file.report(self._file.start(node), message, "note")
        else:
            message = (
                f"The flags in `{name}` could not be followed, and were not translated. "
                "Check that hipcc and the linker take them, or write them out in this file."
            )
            self._file.report(self._file.start(node), message)


def _is_no_text(value: ast.AST) -> bool:
    """Such as what `flags` also is, after `flags = flags.split()`."""
    return isinstance(value, ast.Constant | Display) or last_name(value) == "split"


def appended_to(statement: ast.stmt) -> str:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(target, "append"), [_])):
            return ast.unparse(target)
    return ""
