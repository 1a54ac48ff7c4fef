"""CMake's commands and their arguments, with their places in the text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from hipify_py.builds.context import BuildContext
from hipify_py.builds.script import Script, Word
from hipify_py.source.span import Span

_TOKEN = re.compile(
    r"""(?P<comment>\#\[(?P<c>=*)\[.*?(?:\](?P=c)\]|\Z)|\#[^\r\n]*)
      | (?P<open>\() | (?P<close>\))
      | \[(?P<b>=*)\[.*?(?:\](?P=b)\]|\Z)
      | "(?:[^"\\]|\\.)*+"?
      | (?:[^\s()\#"\\]|\\.)(?:[^\s()\#"\\]|\\.|"[^"\n()\#]*")*+""",
    re.DOTALL | re.VERBOSE,
)
_BLOCKS = ("if", "foreach", "while", "function", "macro", "block")
_WIDTH = 100


@dataclass(frozen=True)
class Command:
    name: str
    """In lower case."""
    start: int
    end: int
    arguments: list[Word]
    """Without their quotes."""
    nested: bool
    """Whether it is inside a block, and so may not run."""

    @cached_property
    def values(self) -> list[str]:
        return [argument.text for argument in self.arguments]

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def value(self, index: int) -> str:
        return self.arguments[index].text if index < len(self.arguments) else ""

    @cached_property
    def assignment(self) -> tuple[str, list[Word]]:
        """The variable that this command sets or extends, and the values."""
        if self.name == "set":
            ends = (i for i, v in enumerate(self.values) if v in ("CACHE", "PARENT_SCOPE"))
            return self.value(0), self.arguments[1 : next(ends, None)]
        if self.name in ("list", "string") and self.value(0) in ("APPEND", "PREPEND"):
            return self.value(1), self.arguments[2:]
        return "", []


def parse(text: str) -> tuple[list[Command], list[Span], int | None]:
    """Commands, comments, and the start of a command that never closes."""
    commands: list[Command] = []
    comments: list[Span] = []
    name, arguments = Word(0, 0, ""), list[Word]()
    parentheses = blocks = 0
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            comments.append(Span(*token.span()))
        elif token["open"]:
            parentheses += 1
        elif token["close"] and parentheses:
            parentheses -= 1
            if not parentheses:
                verb = name.text.lower()
                blocks -= verb.startswith("end") and verb[3:] in _BLOCKS
                commands.append(Command(verb, name.start, token.end(), arguments, blocks > 0))
                blocks += verb in _BLOCKS
                arguments = []
        elif parentheses:
            quote = token[0].startswith('"')
            start, end = token.start() + quote, token.end() - quote
            arguments.append(Word(start, end, text[start:end]))
        else:
            name = Word(*token.span(), token[0])
    return commands, comments, name.start if parentheses else None


class CMakeScript(Script):
    def __init__(self, text: str, path: str, context: BuildContext) -> None:
        self.commands, comments, self.unclosed = parse(text)
        super().__init__(text, path, comments, context)

    def is_quoted(self, argument: Word) -> bool:
        return self.text[argument.start - 1] == '"' == self.text[argument.end : argument.end + 1]

    def outer(self, argument: Word) -> Word:
        """The argument with its quotes."""
        quote = self.is_quoted(argument)
        start, end = argument.start - quote, argument.end + quote
        return Word(start, end, self.text[start:end])

    def replace_arguments(self, arguments: Sequence[Word], text: str) -> None:
        first, last = self.outer(arguments[0]), self.outer(arguments[-1])
        super().replace_words(first, last, text)

    def remove_words(self, start: int, end: int) -> None:
        if self.stands_alone(start, end):
            self.remove_statement(start, end)
        else:
            super().remove_words(start, end)

    def replace_words(self, first: Word, last: Word, text: str) -> None:
        """A flag and its value may be in different arguments, each with its own quotes."""
        if '"' not in self.code[first.end : last.start]:
            super().replace_words(first, last, text)
        elif {first, last} <= self._arguments:
            self.replace_arguments([first, last], text)
        else:
            super().replace_words(first, first, "")
            super().replace_words(last, last, text)

    @cached_property
    def _arguments(self) -> set[Word]:
        return {argument for command in self.commands for argument in command.arguments}

    @cached_property
    def constants(self) -> dict[str, str]:
        """The variables that this file sets once, to one value."""
        assignments = [command.assignment for command in self.commands]
        times = Counter(variable for variable, _ in assignments)
        return {v: values[0].text for v, values in assignments if times[v] == len(values) == 1}

    def values_of(self, variable: str) -> list[str]:
        return self._values.get(variable, [])

    @cached_property
    def _values(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for variable, values in (command.assignment for command in self.commands):
            by_name.setdefault(variable, []).extend(value.text for value in values)
        return by_name

    def replace_command(self, command: Command, *lines: str) -> None:
        if lines:
            self.replace(command.start, command.end, self._indented(command, lines))
        else:
            self.remove_statement(command.start, command.end)

    def add_before(self, command: Command, *lines: str) -> None:
        self.replace(command.start, command.start, self._indented(command, [*lines, ""]))

    def add_after(self, command: Command, *lines: str) -> None:
        comment = re.compile(r"[ \t]*#(?!\[)[^\r\n]*").match(self.text, command.end)
        at = comment.end() if comment else command.end
        self.replace(at, at, self._indented(command, ["", *lines]))

    def _indented(self, command: Command, lines: Iterable[str]) -> str:
        return "\n".join(lines).replace("\n", "\n" + self.indentation(command.start))


def format_command(name: str, arguments: Sequence[str]) -> str:
    line = f"{name}({' '.join(arguments)})"
    return line if len(line) <= _WIDTH else "\n  ".join([f"{name}(", *arguments]) + ")"


def quoted(value: str) -> str:
    """A literal file name as one argument."""
    escaped = re.sub(r'(["\\$;])', r"\\\1", value)
    return value if re.fullmatch(r"[\w./+-]+", value) else f'"{escaped}"'
