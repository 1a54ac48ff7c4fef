"""One wording for a statement that releases of the translator, and people, word differently."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from hipify_py.semantics.carriers import DEVICE_POINTERS, carriers_of
from hipify_py.semantics.context import Context
from hipify_py.source.token_lists import closing, is_name, text_at, texts
from hipify_py.source.tokens import Token

_ADDRESS = "hipDeviceptr_t"
_ADDRESS_TYPES = frozenset({_ADDRESS, "hipify_deviceptr_t", "CUdeviceptr", "CUdeviceptr_v2"})
_VIEW = "HIPIFY_DEVICEPTR"
_NAMED_CASTS = frozenset({"static_cast", "reinterpret_cast"})
_STARTS_A_CAST = _NAMED_CASTS | {"(", _VIEW}
_VOID_CASTS = (
    ("(", "void", "*", ")"),
    ("(", "void", "*", "*", ")"),
    ("(", "const", "void", "*", ")"),
)
_ARITHMETIC = frozenset("+-*/%&|^~!.[") | {"->"}
_LOGICAL = frozenset({"#if", "#elif", "&&", "||", "(", ")", ""})
_FOR_AMD = re.compile(r"__HIP\w*|__CLANG_RDC__|HIP\w*_H_?|MIOPEN_GUARD\w+")
_ADAPTER = re.compile(r"hipify::\w+")


class Wording:
    """For the statements of one CUDA source, its translation and its mirror."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._tables = context.tables

    @cached_property
    def addresses(self) -> frozenset[str]:
        """The names that may stand for `CUdeviceptr`, or hold one."""
        carriers = carriers_of(self._context, DEVICE_POINTERS)
        return carriers.types | carriers.values

    def of(self, statement: Sequence[Token]) -> list[Token]:
        """In place of an offset, each token has its index in `statement`."""
        tokens = [Token(token.text, index) for index, token in enumerate(statement)]
        if text_at(tokens, 0) in ("#if", "#elif"):
            return _without_amd_tests(tokens)
        tokens = _whole_shapes(list(self._one_name_each(tokens)))
        starts = (at for at, token in enumerate(tokens) if token.text in _STARTS_A_CAST)
        dropped = {index for at in starts for index in self._address_cast(tokens, at)}
        return self._as_update([t for index, t in enumerate(tokens) if index not in dropped])

    def _one_name_each(self, tokens: list[Token]) -> Iterator[Token]:
        """A name and the adapter that the tables have for it are one."""
        for index, token in enumerate(tokens):
            text = token.text
            if "hipify" in (text_at(tokens, index - 1), text_at(tokens, index - 2)) and "::" in (
                text,
                text_at(tokens, index - 1),
            ):
                continue
            if text == "hipify" and text_at(tokens, index + 1) == "::":
                text = f"hipify::{text_at(tokens, index + 2)}"
            elif text in _ADDRESS_TYPES:
                text = _ADDRESS
            elif text.startswith("hipify_") and text[7:8].isupper():
                text = text.replace("hipify_", "hip")
            elif (row := self._tables.row(text)) and _ADAPTER.fullmatch(row.target.to or ""):
                text = row.target.to or text
            yield Token(text.replace("::", " :: ") if text != "::" else text, token.offset)

    def _address_cast(self, tokens: list[Token], at: int) -> Iterator[int]:
        """The tokens of a cast that starts here and only moves an address between types."""
        words = texts(tokens[at : at + 5])
        is_whole_value = text_at(tokens, at - 1) in ("(", ",", "=")
        is_call = is_name(text_at(tokens, at - 1)) and tokens[at - 1].text != "return"
        if words[0] == _VIEW:
            yield from (at, at + 1, closing(tokens, at + 1))
            return
        if words[0] in _NAMED_CASTS:
            length = 4 * (words[1:4] == ("<", _ADDRESS, ">"))
        elif is_call:
            length = 0
        elif words[1:3] == (_ADDRESS, ")"):
            length = 3
        elif words[1:3] == ("size_t", ")"):
            length = 3 * self._names_an_address(tokens, at + 3)
        else:
            casts = (*_VOID_CASTS, ("(", _ADDRESS, "*", ")")) if is_whole_value else ()
            length = next((len(cast) for cast in casts if words[: len(cast)] == cast), 0)
        if "void" not in words[1:3] or (length and self.addresses):
            yield from range(at, at + length)
        if length and text_at(tokens, at + length) == "(" and words[1] != "size_t":
            end = closing(tokens, at + length)
            is_a_cast = is_name(text_at(tokens, end + 1)) or text_at(tokens, end + 1) == "("
            beside = {text_at(tokens, at - 1), text_at(tokens, end + 1)}
            if not is_a_cast and (beside.isdisjoint(_ARITHMETIC) or end == at + length + 2):
                yield from (at + length, end)

    def _names_an_address(self, tokens: list[Token], at: int) -> bool:
        """Whether the last name of the operand that starts here may hold one."""
        last = ""
        at += text_at(tokens, at) == "*"
        while True:
            text = text_at(tokens, at)
            if text in ("(", "["):
                at = closing(tokens, at)
            elif is_name(text):
                last = text
            elif text not in (".", "->"):
                return last in self.addresses
            at += 1

    def _as_update(self, tokens: list[Token]) -> list[Token]:
        """`p = p + (n)`, which a pointer needed, as `p += n`."""
        words = texts(tokens)
        for at in (index for index, word in enumerate(words) if word == "="):
            for length in range(1, at + 1):
                opening = at + length + 2 + (text_at(tokens, at + length + 2) in ("<", ">"))
                if (
                    words[at - length : at] == words[at + 1 : at + 1 + length]
                    and text_at(tokens, opening) == "("
                    and text_at(tokens, (end := closing(tokens, opening)) + 1)
                    in (";", ")", ",", "")
                    and self._names_an_address(tokens, at + 1)
                ):
                    *lead, last = tokens[at + length + 1 : opening]
                    operator = [*lead, Token(f"{last.text}=", last.offset)]
                    if lead:  # `<<=` is three tokens.
                        operator = [*lead, last, tokens[at]]
                    return [*tokens[:at], *operator, *tokens[opening + 1 : end], *tokens[end + 1 :]]
        return tokens


def _whole_shapes(tokens: list[Token]) -> list[Token]:
    """`dim3(v.x, v.y, v.z)`, which converts member by member, as `v`."""
    for at in reversed(
        [i for i, token in enumerate(tokens) if token.text in ("dim3", "make_uint3")]
    ):
        name = text_at(tokens, at + 2)
        members = ("(", name, ".", "x", ",", name, ".", "y", ",", name, ".", "z", ")")
        if texts(tokens[at + 1 : at + 1 + len(members)]) == members:
            tokens[at : at + 1 + len(members)] = [tokens[at + 2]]
    return tokens


def _without_amd_tests(tokens: list[Token]) -> list[Token]:
    """A condition without the halves that pick AMD's branch: a release may pick another."""
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        start = index + 1 + (text_at(tokens, index + 1) == "!")
        end = closing(tokens, start) if text_at(tokens, start) == "(" else start + 1
        names = set(filter(is_name, texts(tokens[start : end + 1]))) - {"defined"}
        if tokens[index].text in ("&&", "||") and names and all(map(_FOR_AMD.fullmatch, names)):
            index = end + 1
        else:
            kept.append(tokens[index])
            index += 1
    dropped: set[int] = set()
    for index in (index for index, token in enumerate(kept) if token.text == "("):
        end = closing(kept, index)
        is_one_test = {"&&", "||", "?"}.isdisjoint(texts(kept[index:end]))
        if is_one_test and {text_at(kept, index - 1), text_at(kept, end + 1)} <= _LOGICAL:
            dropped |= {index, end}
    return [token for index, token in enumerate(kept) if index not in dropped]
