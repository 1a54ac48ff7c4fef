"""The uses of a handle that may treat it as a number, going by the text around them."""

import re
from collections.abc import Iterator

from hipify_py.semantics.carriers import Carriers
from hipify_py.semantics.operands import (
    assigned_value,
    is_name,
    postfix_end,
    postfix_start,
    value_from,
)
from hipify_py.source.bodies import body_at
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Unit
from hipify_py.translate.rules.runtime.integer_handles.calls import is_taken_as_a_number
from hipify_py.translate.rules.runtime.integer_handles.spellings import (
    CUDAS,
    HANDLES,
    INTEGER,
    IS_A_NUMBER,
    NULL,
    NUMBER_AFTER,
    NUMBER_BEFORE,
    WORD,
    Suspect,
    may_be_a_number,
)

_NUMBER_AROUND = regex(
    r"(?:\bswitch|\bstatic_cast\s*<(?!\s*bool\b)[^()]*>|\bto_string"
    rf"|\b(?:int|unsigned|u?int32_t|float|double)|\bhash<\s*{INTEGER}[\w\s]*>\s*[({{][)}}])\s*\(\s*\Z"
)
_DECLARES_A_NUMBER = regex(
    rf"\b{INTEGER}[\s&]+(?:const\s+)?\w+\s*[={{(]\s*\Z|\b{INTEGER}\s*\*\s*\w+\s*=\s*&\Z"
)
_MEMBERS_OF_CUDA = frozenset({"memHandle"})
_ENDS_ROUTINELY = regex(r"\s*(?:=\s*0\s*)?[,;)]")
_CALLEE_REVERSED = regex(r"(\(\s*(?:>[^<>]*<)?)?(\w+)")
_CHOICE = regex(r"(?<=[=(])[^=?;]*\?(?:[^?:;]*:)?\s*\Z")
_NUMBERS = regex(r"\{[\w\s,]*(?<![\w.])[1-9][\w\s,]*\}")


def is_routine(source: Source, word: Word, carriers: Carriers) -> bool:
    """A quick way past most uses: a plain declaration, or the first argument of CUDA's calls."""
    if not _ENDS_ROUTINELY.match(source.code, word.end):
        return False
    lead = source.code[max(word.start - 60, 0) : word.start].rstrip().rstrip("&* ")
    name = _CALLEE_REVERSED.match(lead[::-1])
    if not name:
        return False
    return bool(CUDAS.match(name[2][::-1])) if name[1] else name[2][::-1] in carriers.types


def at_type(source: Source, word: Word, carriers: Carriers) -> Iterator[Suspect]:
    """Casts to a handle, and templates that want an integer."""
    code = source.code
    before, after = token_before(source, word.start), token_after(source, word.end)
    outer = token_before(source, before.start).name if before.name else ""
    if before.name == "<" and outer in ("numeric_limits", "make_signed", "make_unsigned"):
        yield Suspect(word, None)
    elif before.name == "<" and outer == "static_cast":
        call = source.brackets.call_after(after.end)
        for argument in call.arguments if call else ():
            if not NULL.fullmatch(argument.of(code)):
                yield Suspect(word, None, argument)
    elif (before.name, after.name) == ("(", ")") and not is_name(outer):
        operand = token_after(source, after.end)
        is_cast = re.match(r"\w", operand.name) and word.name in HANDLES
        end = postfix_end(source, operand.end)
        if outer == "(" and not is_name(token_before(source, before.start - 1).name):
            end += code[end : end + 1] == ")"
        if is_cast and NUMBER_AFTER.match(code, end):
            yield Suspect(word, None)


def at_value(unit: Unit, word: Word, carriers: Carriers) -> Iterator[Suspect]:
    source, code = unit.source, unit.source.code
    operand = Span(postfix_start(source, word.start), postfix_end(source, word.end))
    before = token_before(source, operand.start)
    lead = code[max(operand.start - 60, 0) : operand.start]
    declared_as = WORD.findall(lead.rstrip().removesuffix("const").rstrip("*& \t"))[-1:]
    is_declared = before.name != "(" and not carriers.types.isdisjoint(declared_as)
    is_declared = is_declared and bool(re.search(r"\w[\s*&>]*\Z", lead))
    if before.name == "*" and not is_declared and not NUMBER_BEFORE.search(lead):
        operand, lead = Span(before.start, operand.end), lead[: lead.rindex("*")]
        before = token_before(source, operand.start)
    if is_declared:
        yield from _initialised(source, word, carriers)
    elif value := assigned_value(source, operand.end):
        if may_be_a_number(source, value, carriers):
            yield Suspect(word, operand, value)
    elif NUMBER_BEFORE.search(lead) or (
        before.name != ")" and NUMBER_AFTER.match(code, operand.end)
    ):
        yield Suspect(word, operand)
    elif before.name in (":", ",") and (value := _member_initialiser(source, word)):
        if may_be_a_number(source, value, carriers):
            yield Suspect(word, None, value)
    elif before.name == "[" and token_after(source, operand.end).name == "]":
        owner = token_before(source, before.start).name
        if is_name(owner) and owner not in carriers.values:
            yield Suspect(word, operand)
    elif token_after(source, operand.end).name in (";", ",", ")", "}", ":"):
        lead = _CHOICE.sub(lambda choice: " " * len(choice[0]), lead) if "?" in lead else lead
        yield from _passed_on(unit, word, operand, lead, carriers)


def _member_initialiser(source: Source, word: Word) -> Span | None:
    """The `value` of `: member(value)` in a constructor."""
    after, body = token_after(source, word.end), body_at(source, word.start)
    is_one = body and body.span.start <= word.start < body.braces.start
    return value_from(source, after.end) if is_one and after.name in ("(", "{") else None


def _initialised(source: Source, word: Word, carriers: Carriers) -> Iterator[Suspect]:
    after = token_after(source, word.end)
    value = assigned_value(source, word.end)
    if after.name == "[":
        listed = assigned_value(source, postfix_end(source, word.end))
        if listed and _NUMBERS.fullmatch(source.code, *listed):
            yield Suspect(word, None)
    elif after.name == "{" or (after.name == "(" and source.outline.function_at(word.start - 1)):
        function = source.outline.function_at(word.start)
        is_head = function and function.name_start == word.start
        value = None if is_head else value_from(source, after.end)
    if value and may_be_a_number(source, value, carriers):
        yield Suspect(word, Span(word.start, word.end), value)
    function = source.outline.function_at(word.start) if after.name == "(" else None
    if function and function.name_start == word.start:
        for match in re.compile(r"\breturn\b").finditer(source.code, *function.body):
            value = value_from(source, match.end())
            if may_be_a_number(source, value, carriers):
                yield Suspect(word._replace(start=value.start), None, value)


def _passed_on(
    unit: Unit, word: Word, operand: Span, lead: str, carriers: Carriers
) -> Iterator[Suspect]:
    """The handle is a whole value: initialiser, right-hand side, result or argument."""
    source = unit.source
    before = token_before(source, operand.start)
    if _NUMBER_AROUND.search(lead) or _DECLARES_A_NUMBER.search(lead):
        yield Suspect(word, operand)
    elif before.name == "return":
        function = source.outline.function_at(word.start)
        head = source.code[function.span.start : function.name_start] if function else ""
        converts_to = function.name.partition("operator")[2].strip() if function else ""
        if IS_A_NUMBER.fullmatch(converts_to or head):
            yield Suspect(word, operand)
    elif match := re.search(r"(\w+)\s*((?:\[[^\[\]]*\]\s*)*)=\s*\Z", lead):
        start = operand.start - len(lead) + match.start()
        if match[1] not in carriers.values and match[1] not in _MEMBERS_OF_CUDA:
            end = postfix_end(source, start + len(match[1]))
            yield Suspect(word, operand, Span(postfix_start(source, start), end))
    elif before.name in ("(", ",") and is_taken_as_a_number(unit, operand, carriers):
        yield Suspect(word, operand)
