"""Arithmetic on `CUdeviceptr`, which is an integer in CUDA and a `void*` in HIP."""

import re
from collections.abc import Iterator

from hipify_py.source.outline import Function
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before, trimmed
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rewriting.edits import replace

_TYPE = "CUdeviceptr"
_DECLARATOR = re.compile(r"\s*(?:const\b\s*)?(>?)\s*([*&\s]*)(?:const\b\s*)?([A-Za-z_]\w*)\s*(\[?)")
_NAMED_CAST = re.compile(rf"(?:static|reinterpret)_cast\s*<\s*{_TYPE}\s*>")
_STORE_THROUGH_CAST = re.compile(rf"\*[\w<(\s]{{1,60}}{_TYPE}\s*\*\s*[>)][^;=]*")
_POINTER_CAST = re.compile(r"\*\s*\)\s*\Z")
_ASSIGNMENT = re.compile(r"\s*=(?!=)([^;,{}=]+);")
_ARITHMETIC = frozenset("+-*/%&|^")
_OPERATOR = re.compile(r"\s*(\+\+|--|<<=?|>>=?|->|&&|\|\||[-+*/%&|^]=?)")
_ENDS_EXPRESSION = frozenset({"", ",", ";", "?", ":", "=", "==", "!=", "&&", "||", "return"})
_YIELDS_A_NUMBER = re.compile(r"[%/]|>>|&(?!\s*~)")
_NUMBER_DECLARATION = re.compile(r"\b(?:size_t|u?int\w*|long|unsigned|ptrdiff_t)\s+\w+\s*=\s*\Z")


class _Variables:
    """The variables declared with the type, and through how many pointers or arrays."""

    def __init__(self, unit: Unit) -> None:
        self._source = unit.source
        self._indirections: dict[tuple[str, Function | None], int] = {}
        for source in (*unit.headers, unit.source):
            for name, function, depth in _declared(source):
                if source is unit.source or not function:
                    self._indirections[name, function] = depth
        self.names = {name for name, _ in self._indirections}

    def operand(self, word: Word) -> Span | None:
        local = word.name, self._source.outline.function_at(word.start)
        depth = self._indirections.get(local, self._indirections.get((word.name, None)))
        return None if depth is None else _operand(self._source, word, depth)


def translate_device_pointers(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not any(_TYPE in each.words for each in (source, *unit.headers)):
        return
    variables = _Variables(unit)
    expressions: dict[Span, list[Span]] = {}
    expression = None
    for operand in filter(None, map(variables.operand, unit.find(variables.names))):
        if update := _update(source, operand):
            yield update
        elif expression := _arithmetic_around(source, operand, expression):
            expressions.setdefault(expression, []).append(operand)
        elif (
            _is_number_declaration(source, operand) and token_after(source, operand.end).name == ";"
        ):
            yield replace(operand, "(size_t)", operand)
        elif source.code[operand.start] != "*":
            yield from _assigned_integer(source, operand.end, variables)
    yield from _casts(unit, variables)
    for expression, operands in expressions.items():
        if len(operands) % 2 and _is_an_address(source, expression):
            yield replace(expression, "(hipDeviceptr_t)(", expression, ")")
        yield from (replace(operand, "(size_t)", operand) for operand in operands)


def _assigned_integer(source: Source, at: int, variables: _Variables) -> Iterator[Result]:
    """An integer becomes a device pointer by itself in CUDA, and only by a cast in HIP."""
    if match := _ASSIGNMENT.match(source.code, at):
        words = set(re.findall(r"\w+", match[1]))
        if not (words & variables.names or _TYPE in words or words <= {"0", "NULL"}):
            value = trimmed(source.code, Span(*match.span(1)))
            yield replace(value, "(hipDeviceptr_t)(", value, ")")


def _casts(unit: Unit, variables: _Variables) -> Iterator[Result]:
    source = unit.source
    for match in _NAMED_CAST.finditer(source.code):
        if unit.is_open(match.start()):
            yield replace(match.span(), "(hipDeviceptr_t)")
    for match in _STORE_THROUGH_CAST.finditer(source.code):
        if unit.is_open(match.start()):
            yield from _assigned_integer(source, match.end(), variables)


def _is_number_declaration(source: Source, value: Span) -> bool:
    return bool(_NUMBER_DECLARATION.search(source.code[max(value.start - 200, 0) : value.start]))


def _declared(source: Source) -> Iterator[tuple[str, Function | None, int]]:
    for word in source.find({_TYPE}):
        function = source.outline.function_at(word.start)
        in_prototype = token_before(source, word.start).name in ("(", ",") and not function
        at: int | None = word.end
        while at and not in_prototype and (match := _DECLARATOR.match(source.code, at)):
            yield match[3], function, len(match[1]) + match[2].count("*") + len(match[4])
            more = re.compile(r"[^;(){},]*,").match(source.code, match.end(3))
            in_parameters = function and function.parameters.holds(word.start)
            at = more.end() if more and not in_parameters else None


def _operand(source: Source, word: Word, indirections: int) -> Span | None:
    """The whole postfix expression, if it has the value of one device pointer."""
    start, end = word.start, word.end
    while (before := token_before(source, start)).name in (".", "->"):
        owner = token_before(source, before.start)
        while owner.name in ("]", ")") and (opening := source.brackets.partner(owner.start)):
            start, owner = opening, token_before(source, opening)
        if not re.fullmatch(r"\w+", owner.name):
            break
        start = owner.start
    while (after := token_after(source, end)).name == "[":
        end, indirections = (source.brackets.partner(after.start) or end) + 1, indirections - 1
    if before.name == "*" and indirections == 1:
        start, indirections = before.start, 0
    is_cast_or_declared = token_before(source, start).name in (_TYPE, "const") or _is_cast(
        source, start
    )
    return Span(start, end) if indirections == 0 and not is_cast_or_declared else None


def _is_cast(source: Source, start: int) -> bool:
    before = token_before(source, start)
    opening = source.brackets.partner(before.start) if before.name == ")" else None
    return opening is not None and token_before(source, opening).name not in ("if", "for", "while")


def _update(source: Source, operand: Span) -> Result | None:
    """`p += n` as an assignment."""
    match = _OPERATOR.match(source.code, operand.end)
    if not match or match[1][-1] != "=" or re.search(r"\(|\+\+|--", operand.of(source.code)):
        return None
    step = trimmed(source.code, Span(match.end(), _edge(source, match.end(), forward=True)))
    sum_start = " = (hipDeviceptr_t)((size_t)"
    return replace(
        (operand.start, step.end), operand, sum_start, operand, f" {match[1][:-1]} (", step, "))"
    )


def _arithmetic_around(source: Source, operand: Span, last: Span | None) -> Span | None:
    if last and last.holds(operand.start) and source.code.find("(", *last) < 0:
        return last
    inner = operand
    found = None
    while True:
        span = Span(
            _edge(source, inner.start, forward=False), _edge(source, inner.end, forward=True)
        )
        span = trimmed(source.code, span)
        before = token_before(source, inner.start)
        takes_address = before.name == "&" and (
            before.start == span.start
            or _POINTER_CAST.search(source.code, span.start, before.start)
        )
        operator = _OPERATOR.match(source.code, inner.end, span.end)
        if not takes_address and (before.name in _ARITHMETIC or (operator and operator[1] != "->")):
            found = span
        opening, closing = token_before(source, span.start), token_after(source, span.end)
        is_group = (opening.name, closing.name) == ("(", ")") and not _is_cast(
            source, opening.start
        )
        if not is_group or re.fullmatch(
            r"\w+(?<!return)|>", token_before(source, opening.start).name
        ):
            return found
        inner = Span(opening.start, closing.end)


def _edge(source: Source, at: int, forward: bool) -> int:
    """Where the run of arithmetic that touches `at` stops."""
    code = source.code
    while True:
        token = token_after(source, at) if forward else token_before(source, at)
        shift = token.name in ("<", ">") and token.name * 2 in code[token.start - 1 : token.end + 1]
        if token.name in _ENDS_EXPRESSION or (token.name in ("<", ">") and not shift):
            return at
        if token.name in ("(", "[", "{", ")", "]", "}"):
            partner = source.brackets.partner(token.start)
            if partner is None or token.name in "{}" or (partner > token.start) != forward:
                return at
            at = partner + forward
        else:
            at = token.end if forward else token.start


def _is_an_address(source: Source, expression: Span) -> bool:
    outer = re.sub(r"\([^()]*\)", "", expression.of(source.code))
    rounds = re.search(r"/.*\*", outer)
    offset_only = re.match(r"[\w.>\[\]-]+\s*[-+]", outer)
    return not _is_number_declaration(source, expression) and bool(
        rounds or offset_only or not _YIELDS_A_NUMBER.search(outer)
    )
