"""Just enough of the C preprocessor to find the strings that some tokens come to."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.source.token_lists import split
from hipify_py.source.tokens import Token as Placed
from hipify_py.source.tokens import tokenize_text
from hipify_py.translate.ptx.syntax import PtxError

MAX_DEPTH = 32
MAX_TOKENS = 20_000

_ESCAPE = regex(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))", re.DOTALL)
_CONTROL = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v"}


class Token(NamedTuple):
    text: str
    spaced: bool = False  # Whether space comes before it, which `#` keeps.


class Definition(NamedTuple):
    parameters: tuple[str, ...] | None
    body: tuple[Token, ...]


Arguments = Mapping[str, Sequence[Token]]
Lookup = Callable[[str], Definition | None]


def tokenise(text: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    end = 0
    for found in tokenize_text(re.sub(r"\\[ \t]*\r?\n", "", text)):
        token = Token(found.text, found.offset > end)
        if is_literal(token) and not token.spaced and tokens and tokens[-1].text == "R":
            token = Token("R" + token.text, tokens.pop().spaced)
        tokens.append(token)
        end = found.end
    return tuple(tokens)


def is_literal(token: Token) -> bool:
    return len(token.text) > 1 and token.text.endswith('"')


def literal_text(tokens: Sequence[Token]) -> str:
    """The string literals among the tokens, joined."""
    return "".join(_contents(token.text) for token in tokens if is_literal(token))


def _contents(literal: str) -> str:
    if literal.startswith("R"):
        return literal[literal.index("(") + 1 : literal.rindex(")")]
    return _ESCAPE.sub(_unescape, literal[1:-1])


def _unescape(found: re.Match[str]) -> str:
    if found[3]:
        return _CONTROL.get(found[3], found[3])
    return chr(int(found[1], 8) if found[1] else int(found[2], 16))


def split_arguments(tokens: Sequence[Token], opening: int) -> tuple[list[list[Token]], int]:
    """The arguments in the parentheses that open at an index, and the index after them."""
    depths = accumulate((t.text == "(") - (t.text == ")") for t in islice(tokens, opening, None))
    close = next((index for index, depth in enumerate(depths, opening) if not depth), None)
    if close is None:
        raise PtxError("a macro in its text lacks a closing parenthesis")
    inside = [Placed(tokens[index].text, index) for index in range(opening + 1, close)]
    parts = split(inside, "macro arguments") or [[]]
    return [[tokens[index] for _, index in part] for part in parts], close + 1


def bind(parameters: Sequence[str], arguments: list[list[Token]]) -> Arguments:
    bound: dict[str, Sequence[Token]] = dict(zip(parameters, arguments, strict=False))
    if parameters and parameters[-1].endswith("..."):
        rest = [t for argument in arguments[len(parameters) - 1 :] for t in (Token(","), *argument)]
        bound[parameters[-1].removesuffix("...").strip() or "__VA_ARGS__"] = rest[1:]
    return bound


class Expander:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._steps = 0

    def string(self, tokens: Sequence[Token], arguments: Arguments) -> str:
        """The string that the tokens come to, in a macro that was given these arguments."""
        expanded = self._expand(self.substitute(tokens, arguments), ())
        for token in expanded:
            if not is_literal(token):
                raise PtxError(
                    f"its text depends on `{token.text[:40]}`, whose value is not known here",
                    'Spell the instruction out, and pass any number as an "n" operand.',
                )
        return literal_text(expanded)

    def substitute(
        self, body: Sequence[Token], arguments: Arguments, active: tuple[str, ...] = ()
    ) -> list[Token]:
        done: list[Token] = []
        for index, token in enumerate(body):
            before = body[index - 1].text if index else ""
            after = body[index + 1].text if index + 1 < len(body) else ""
            if token.text == "##" or (token.text == "#" and after in arguments):
                continue
            new = list(arguments.get(token.text, [token]))
            if token.text in arguments and before == "#":
                new = [_stringified(new)]
            elif token.text in arguments and "##" not in (before, after):
                new = self._expand(new, active)
            if before == "##" and done and new:
                new[0] = Token(done[-1].text + new[0].text, done.pop().spaced)
            elif new:
                new[0] = new[0]._replace(spaced=token.spaced)
            done += new
            self._spend(len(new) + sum(len(t.text) for t in new) // 100)
        return done

    def _expand(self, tokens: Sequence[Token], active: tuple[str, ...]) -> list[Token]:
        return list(self._expanding(tokens, active))

    def _expanding(self, tokens: Sequence[Token], active: tuple[str, ...]) -> Iterator[Token]:
        if len(active) > MAX_DEPTH:
            raise PtxError("the macros in its text are nested too deeply")
        index = 0
        while index < len(tokens):
            token, index = tokens[index], index + 1
            is_call = index < len(tokens) and tokens[index].text == "("
            macro = None if token.text in active or is_literal(token) else self._lookup(token.text)
            if macro is None or (macro.parameters is not None and not is_call):
                yield token
                continue
            arguments: Arguments = {}
            if macro.parameters is not None:
                given, index = split_arguments(tokens, index)
                arguments = bind(macro.parameters, given)
            self._spend(1)
            body = self.substitute(macro.body, arguments, (*active, ""))
            yield from self._expand(body, (*active, token.text))

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_TOKENS:
            raise PtxError("its text is too long")


def _stringified(tokens: Sequence[Token]) -> Token:
    text = "".join(" " * token.spaced + token.text for token in tokens).strip()
    return Token(quoted(text))


def quoted(text: str) -> str:
    """A C++ string literal for the text."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + re.sub(r"[\0-\x1f]", lambda found: f"\\{ord(found[0]):03o}", escaped) + '"'
