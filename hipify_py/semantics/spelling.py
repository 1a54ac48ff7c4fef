"""One spelling for things that can be written in several ways and mean the same."""

import re
from collections.abc import Sequence

from hipify_py.source.patterns import regex
from hipify_py.source.token_lists import (
    OPENERS,
    closing,
    is_enclosed,
    is_name,
    split,
    template_opening,
    text_at,
    texts,
)
from hipify_py.source.tokens import Token

_CHECK = regex(r"check|chk|assert|call|try|safe|verify|enforce|throw|err", re.IGNORECASE)
_NAMES_A_LIBRARY = regex(r"cu(?:da|dnn|blas|rand|fft|s)|hip|roc|miopen|nccl|gpu", re.IGNORECASE)
_LIBRARY_CALL = regex(r"(?:cu|hip|roc|miopen|nccl|nvrtc)(?:[a-z]*[A-Z]|blas_)\w*|hipify")
_SAME_NAMED_ADAPTER = regex(r"(?:hip|miopen)[a-z]*[A-Z]\w*")
_ZEROS = frozenset({("nullptr",), ("NULL",)})
_NOT_TYPES = frozenset({"return", "else", "new", "do", "case", "operator", "define"})
_CONFIG_LENGTH = 4


def respelled(tokens: Sequence[Token]) -> list[Token]:
    return west_const(_as_chevrons(_tidied(tokens)))


def _tidied(tokens: Sequence[Token]) -> list[Token]:
    """Without HIP's name macros, trailing commas, split strings and `hipify::` prefixes."""
    kept: list[Token] = []
    skipped: set[int] = set()
    for index, token in enumerate(tokens):
        text, following = token.text, text_at(tokens, index + 1)
        if text in ("HIP_KERNEL_NAME", "HIP_SYMBOL") and following == "(":
            skipped |= {index + 1, closing(tokens, index + 1)}
        elif text == "hipify" and _SAME_NAMED_ADAPTER.fullmatch(text_at(tokens, index + 2)):
            skipped.add(index + 1)
        elif index in skipped or (text == "," and following == "}"):
            continue
        elif text[0] == '"' and kept and kept[-1].text[0] == '"':
            kept[-1] = kept[-1]._replace(text=kept[-1].text[:-1] + text[1:])
        else:
            kept.append(token)
    return kept


def _as_chevrons(tokens: list[Token]) -> list[Token]:
    """Each launch as `kernel<<<grid, block, bytes, stream>>>(arguments)`."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.text == "hipLaunchKernelGGL" and text_at(tokens, index + 1) == "(":
            end = closing(tokens, index + 1)
            parts = split(tokens[index + 2 : end])
            if len(parts) > _CONFIG_LENGTH:
                result += _bare_kernel(parts[0]) + _config(parts[1:5], token.offset)
                arguments = _joined(parts[5:], token.offset)
                result += (Token("(", token.offset), *_as_chevrons(arguments), tokens[end])
                index = end + 1
                continue
        elif token.text == "<" and (end := _chevrons_end(tokens, index)):
            _unwrap_kernel(result)
            result += _config(split(tokens[index + 3 : end - 3]), token.offset)
            index = end
            continue
        result.append(token)
        index += 1
    return result


def _chevrons_end(tokens: list[Token], start: int) -> int:
    if texts(tokens[start : start + 3]) != ("<",) * 3 or text_at(tokens, start - 1) == "operator":
        return 0
    index = start + 3
    while text_at(tokens, index) not in (";", ""):
        if texts(tokens[index : index + 4]) == (">", ">", ">", "("):
            return index + 3
        index = (closing(tokens, index) if tokens[index].text in OPENERS else index) + 1
    return 0


def _bare_kernel(tokens: list[Token]) -> list[Token]:
    while is_enclosed(tokens) and tokens[0].text == "(":
        tokens = tokens[1:-1]
    return tokens


def _unwrap_kernel(before: list[Token]) -> None:
    depth = 0
    for index in range(len(before) - 1, -1, -1):
        depth += (before[index].text == ")") - (before[index].text == "(")
        if depth <= 0:
            if not is_name(text_at(before, index - 1)) or before[index - 1].text in _NOT_TYPES:
                before[index:] = _bare_kernel(before[index:])
            return


def _config(parts: list[list[Token]], offset: int) -> list[Token]:
    parts = [_bare_kernel(part) for part in parts]
    values = [*map(_dimensions, parts[:2]), *parts[2:]]
    values += [[Token("0", offset)]] * (_CONFIG_LENGTH - len(values))
    values = [[Token("0", v[0].offset)] if texts(v) in _ZEROS else v for v in values]
    return [Token("<<<", offset), *_joined(values, offset), Token(">>>", offset)]


def _dimensions(tokens: list[Token]) -> list[Token]:
    """`n`, `dim3(n)`, `dim3(n, 1, 1)` and `{n}` are one grid."""
    start = int(text_at(tokens, 0) == "dim3")
    if not is_enclosed(tokens, start) or tokens[start].text == "[":
        return tokens
    parts = [_bare_kernel(part) for part in split(tokens[start + 1 : -1])]
    while len(parts) > 1 and texts(parts[-1]) == ("1",):
        parts.pop()
    if len(parts) == 1:
        return _dimensions(parts[0])
    offset = tokens[0].offset
    return [Token("dim3", offset), Token("(", offset), *_joined(parts, offset), Token(")", offset)]


def _joined(parts: list[list[Token]], offset: int) -> list[Token]:
    joined: list[Token] = []
    for index, part in enumerate(parts):
        joined += [Token(",", joined[-1].offset if joined else offset)] * bool(index) + part
    return joined


def west_const(tokens: list[Token]) -> list[Token]:
    """`float const *` as `const float *`."""
    result: list[Token] = []
    for token in tokens:
        at = _type_start(result) if token.text in ("const", "volatile") else len(result)
        while token.text == "volatile" and text_at(result, at) == "const":
            at += 1
        result.insert(at, token)
    return result


def _type_start(before: list[Token]) -> int:
    index = len(before)
    while text := text_at(before, index - 1):
        if text == "::" or (is_name(text) and text not in _NOT_TYPES):
            index -= 1
        elif text == ">" and (opening := template_opening(before, index - 1)):
            if before[opening - 1].text == "template":
                break
            index = opening
        else:
            break
    return index


def is_error_check(name: str) -> bool:
    """Whether a macro or function is named like `checkCUDA`, `HIP_CHECK` or `gpuErrchk`."""
    if not _CHECK.search(name) or name.startswith(("assert", "hipGet", "hipPeek", "cudaGet")):
        return False
    return bool(_NAMES_A_LIBRARY.search(name)) or name in ("CHECK", "CHECK_ERROR", "CHECK_STATUS")


def unchecked(statement: list[Token]) -> list[Token]:
    """`CHECK(call(…));` and `(void)call(…);` as `call(…);`."""
    body, end = (statement[:-1], statement[-1:]) if statement[-1].text == ";" else (statement, [])
    if texts(body[:3]) == ("(", "void", ")") and _is_call(body[3:]):
        return body[3:] + end
    if len(body) < 4 or body[1].text != "(" or not is_enclosed(body, 1):
        return statement
    wrapper = body[0].text
    inner, *others = split(body[2:-1])
    inner = _bare_kernel(inner)
    explains = all(part and part[0].text.startswith(('"', "__")) for part in others)
    if not _is_call(inner) or not explains or wrapper == "assert":
        return statement
    calls_library = _LIBRARY_CALL.fullmatch(inner[0].text) and "String" not in inner[0].text
    if is_error_check(wrapper) or (calls_library and (wrapper.isupper() or _CHECK.search(wrapper))):
        return inner + end
    return statement


def _is_call(tokens: list[Token]) -> bool:
    words = texts(tokens)
    if "(" not in words[1:] or not is_enclosed(tokens, words.index("(")):
        return False
    return all(is_name(word) or word in ("::", ".", "->") for word in words[: words.index("(")])
