"""Whether hand-written HIP says what a piece of CUDA says, though the translation words it
otherwise."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hipify_py.mapping import Tables
from hipify_py.semantics.cuda_types import WIDE
from hipify_py.source.token_lists import closing, is_enclosed, split, text_at, texts
from hipify_py.source.tokens import Token, tokenize_text

_LINE = re.compile(r"^(\w+)\((.*)\) = (\w+)\((.*)\)$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"(?!miopen)[a-z]\w*")
_PREFIXES = {"cudnn": "miopen", "CUDNN_": "MIOPEN_", "cuda": "hip", "CUDA_": "HIP_", "cu": "hip"}
_VERSION = re.compile(r"_v2(?=_64$|$)")
_ADDRESS_CAST = re.compile(r"\((?:hipDeviceptr_t|(?:const )?void)\**\)(?=\$)")
_CASTS = frozenset({"const_cast", "static_cast", "reinterpret_cast"})
_OTHER_NAMES = {
    "algo": ("fwd_algo", "bwd_data_algo", "bwd_weights_algo"),  # In the results of a search.
    "__nv_bfloat16": ("hip_bfloat16",),
    "nv_bfloat16": ("hip_bfloat16",),
    **{
        f"{maker}{name}_{alignment}a": (maker + name,)
        for name in WIDE
        for maker in ("", "make_")
        for alignment in (16, 32)
    },
    **{
        f"CUDA_MEMSET_NODE_PARAMS{tail}": ("HIP_MEMSET_NODE_PARAMS", "hipMemsetParams")
        for tail in ("", "_st", "_v1")
    },
    "cuGraphAddMemsetNode": ("hipDrvGraphAddMemsetNode",),
    "cuGraphExecMemsetNodeSetParams": ("hipDrvGraphExecMemsetNodeSetParams",),
    "CUdeviceptr": ("hipDeviceptr_t",),
    "CUdeviceptr_v2": ("hipDeviceptr_t",),
}
_VOID_CAST = ("(", "const", "void", "*", ")")
_NAMED_VOID_CAST = ("reinterpret_cast", "<", "const", "void", "*", ">", "(")
# Hints that mean nothing on AMD, which a mirror may leave out.
HINTS = frozenset({"cudnnSetConvolutionMathType", "cublasSetMathMode"})


class _Form(NamedTuple):
    parameters: list[str]
    name: str
    arguments: list[str]


@cache
def _direct_calls() -> dict[str, list[_Form]]:
    forms: dict[str, list[_Form]] = {}
    text = Path(__file__).with_name("direct_calls.txt").read_text("ascii")
    for cuda, parameters, hip, arguments in _LINE.findall(text):
        forms.setdefault(cuda, []).append(_Form(parameters.split(", "), hip, arguments.split(", ")))
    return forms


class Equivalents:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._known: dict[str, dict[str, tuple[str, ...]]] = {}

    def spellings(self, word: str) -> dict[str, tuple[str, ...]]:
        """What a CUDA name may be called in a mirror, each with its tokens."""
        if word not in self._known:
            names = self._spellings(word)
            self._known[word] = {name: texts(tokenize_text(name)) for name in names}
        return self._known[word]

    def _spellings(self, word: str) -> Iterator[str]:
        yield word
        yield from _OTHER_NAMES.get(word, ())
        row = self._tables.row(word)
        if not row:
            return
        to = row.target.to or ""
        if to:
            yield from (to, to.removeprefix("hipify::"), _VERSION.sub("", to))
        is_adapted = to.startswith(("hipify::", "HIPIFY_")) and word not in _direct_calls()
        if is_adapted or (row.library == "runtime" and not row.target.unsupported):
            old = next((old for old in _PREFIXES if word.startswith(old)), "")
            swapped = _VERSION.sub("", _PREFIXES.get(old, "") + word.removeprefix(old))
            yield from (swapped, swapped + "_v2")
        for form in row.calls:
            # The translation casts addresses, and spells out arguments that have defaults.
            name, _, arguments = _ADDRESS_CAST.sub("", form.target.to or "").partition("(")
            own = ", ".join(f"${parameter}" for parameter in form.params)
            if name.startswith("hip") and arguments.startswith(own) and not form.when:
                yield name

    def same(self, cuda: Sequence[Token], hip: Sequence[Token]) -> bool:
        i = j = 0
        if len(hip) >= len(cuda) + len(_VOID_CAST) and self._starts_alike(cuda, hip):
            cuda, hip = _without_void_casts(cuda), _without_void_casts(hip)
        while i < len(cuda) and j < len(hip):
            step = self._direct_call(cuda, i, hip, j) or self._name(cuda[i].text, i, hip, j)
            if not step:
                return False
            i, j = step
        return i == len(cuda) and j == len(hip)

    def _name(self, word: str, i: int, hip: Sequence[Token], j: int) -> tuple[int, int] | None:
        if word == hip[j].text:
            return i + 1, j + 1
        if word[0] == '"':
            return (i + 1, j + 1) if self._same_message(word, hip[j].text) else None
        if word not in self._tables.names and word not in _OTHER_NAMES:
            return None
        for parts in self.spellings(word).values():
            if parts[0] == hip[j].text and texts(hip[j : j + len(parts)]) == parts:
                return i + 1, j + len(parts)
        return None

    def _starts_alike(self, cuda: Sequence[Token], hip: Sequence[Token]) -> bool:
        return bool(cuda and self._name(cuda[0].text, 0, hip, 0))

    def _same_message(self, cuda: str, hip: str) -> bool:
        """A message about a call may name the HIP call."""
        ours, theirs = (re.split(r"(\w+)", text) for text in (cuda, hip))
        return len(ours) == len(theirs) and all(
            a == b or b in self.spellings(a) for a, b in zip(ours, theirs, strict=True)
        )

    def _direct_call(
        self, cuda: Sequence[Token], i: int, hip: Sequence[Token], j: int
    ) -> tuple[int, int] | None:
        if text_at(cuda, i + 1) != "(" or text_at(hip, j + 1) != "(":
            return None
        for form in _direct_calls().get(cuda[i].text, ()):
            if form.name == hip[j].text:
                cuda_end, hip_end = closing(cuda, i + 1), closing(hip, j + 1)
                if self._fits(form, split(cuda[i + 2 : cuda_end]), split(hip[j + 2 : hip_end])):
                    return cuda_end + 1, hip_end + 1
        return None

    def _fits(self, form: _Form, given: list[list[Token]], passed: list[list[Token]]) -> bool:
        if (len(given), len(passed)) != (len(form.parameters), len(form.arguments)):
            return False
        values = dict(zip(form.parameters, given, strict=True))
        if not all(_PLACEHOLDER.fullmatch(k) or _is_literally(v, k) for k, v in values.items()):
            return False
        return all(
            self.same(values[wanted], argument) or self.same(values[wanted], _uncast(argument))
            if wanted in values
            else wanted == "_" or _is_literally(argument, wanted)
            for wanted, argument in zip(form.arguments, passed, strict=True)
        )


def _is_literally(tokens: Sequence[Token], wanted: str) -> bool:
    text = "".join(texts(tokens))
    return text == wanted or (wanted == "0.0" and bool(re.fullmatch(r"0+\.?0*[fF]?", text)))


def _without_void_casts(tokens: Sequence[Token]) -> list[Token]:
    """HIP takes a kernel as `const void *`, where CUDA has a template."""
    words = texts(tokens)
    dropped: set[int] = set()
    for index in (index for index, word in enumerate(words) if word == "void"):
        for cast in (_VOID_CAST, _NAMED_VOID_CAST):
            start = index - cast.index("void")
            if start >= 0 and words[start : start + len(cast)] == cast:
                dropped.update(range(start, start + len(cast)))
                dropped.update([closing(tokens, start + len(cast) - 1)] if cast[-1] == "(" else [])
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _uncast(tokens: list[Token]) -> list[Token]:
    """MIOpen takes some pointers without `const`, for which callers cast."""
    words = texts(tokens)
    if words[:1] == ("(",) and text_at(tokens, closing(tokens, 0) - 1) == "*":
        return tokens[closing(tokens, 0) + 1 :]
    if words and words[0] in _CASTS and "(" in words and is_enclosed(tokens, words.index("(")):
        return tokens[words.index("(") + 1 : -1]
    return tokens
