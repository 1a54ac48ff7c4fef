"""Handles and numbers that meet as an argument and its parameter."""

import re
from collections.abc import Iterator

from hipify_py.semantics.carriers import Carriers
from hipify_py.semantics.operands import (
    is_name,
    postfix_start,
)
from hipify_py.source.bodies import body_at
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Unit
from hipify_py.translate.rules.runtime.integer_handles.spellings import (
    CUDAS,
    IS_A_NUMBER,
    NUMBER_AFTER,
    NUMBER_BEFORE,
    WORD,
    Suspect,
    may_be_a_number,
)

_CALLEE = regex(r"\b(\w++)\s*+(?:<[^;(){}]*>\s*)?\Z")
_LAUNCH = regex(r"\s*(?:<[^;(){}]*>\s*)?<<<[^;]*?>>>")
_CONTAINER_CALLS = frozenset({"push_back", "emplace_back", "push", "insert"})


def is_taken_as_a_number(unit: Unit, argument: Span, carriers: Carriers) -> bool:
    """Whether every function of the project that the call may mean wants a number there."""
    source, code = unit.source, unit.source.code
    at = argument.start
    while (token := token_before(source, at)).name not in ("(", "", ";", "{"):
        at = (token.name in ")]}" and source.brackets.partner(token.start)) or token.start
    end = token.start
    if code.endswith(">>>", 0, token_before(source, end).end):
        end = max(code.rfind("<<<", max(end - 400, 0), end), 0)
    callee = _CALLEE.search(code, max(end - 80, 0), end)
    if token.name != "(" or not callee or CUDAS.match(callee[1]):
        return False
    call = source.brackets.call_after(token.start)
    if not call or argument not in call.arguments:
        return False
    if callee[1] in _CONTAINER_CALLS:
        owner = WORD.findall(code, postfix_start(source, callee.start()), callee.start())
        return bool(owner) and carriers.values.isdisjoint(owner)
    index = call.arguments.index(argument)
    macros = [m for m in unit.macros_named(callee[1]) if index < len(m.parameters or ())]
    verdicts = [_computes_with(m.code, (m.parameters or ())[index]) for m in macros]
    for file, word, parameters in _declarations(unit, callee[1]):
        if index < len(parameters):
            parameter = parameters[index].of(file.code).partition("=")[0].strip()
            function, words = body_at(file, word.start), WORD.findall(parameter)
            body = function.braces.of(file.code) if function and "*" not in parameter else ""
            is_generic = bool(words) and carriers.types.isdisjoint(words)
            verdicts.append(
                bool(IS_A_NUMBER.fullmatch(parameter))
                or (is_generic and _computes_with(body, words[-1]))
            )
    return bool(verdicts) and all(verdicts)


def _computes_with(code: str, name: str) -> bool:
    """For the parameter of a template or a macro, whose uses have no type."""
    return any(
        NUMBER_BEFORE.search(code[max(use.start() - 40, 0) : use.start()])
        or (code[: use.start()].rstrip()[-1:] != ")" and NUMBER_AFTER.match(code, use.end()))
        for use in re.finditer(rf"\({name}\)|(?<![\w.>]){name}\b", code)
    )


def _declarations(unit: Unit, name: str) -> Iterator[tuple[Source, Word, list[Span]]]:
    for file in (unit.source, *unit.headers) if name not in unit.tables.names else ():
        if name in file.words:
            yield from ((file, *found) for found in _parameter_lists(file, name))


@once_per_source
def _parameter_lists(source: Source, name: str) -> list[tuple[Word, list[Span]]]:
    found = []
    for word in source.find({name}):
        body = body_at(source, word.start)
        is_head = not body or body.head.holds(word.start)
        call = source.brackets.call_after(word.end) if is_head else None
        if call and not source.directive_at(word.start):
            found.append((word, call.arguments))
    return found


@once_per_source
def _functions_taking(source: Source, types: frozenset[str]) -> set[str]:
    found = set()
    for word in source.find(types) if types else ():
        opening = source.code.rfind("(", max(word.start - 400, 0), word.start)
        if opening >= 0 and not re.search(r"[);{]", source.code[opening : word.start]):
            found.add(token_before(source, opening).name)
    return set(filter(is_name, found))


def numbers_passed_for_handles(unit: Unit, carriers: Carriers) -> Iterator[Suspect]:
    source = unit.source
    types = "|".join(sorted(carriers.types))
    by_value = re.compile(rf"(?:const\s+)?(?:{types})\b[\w\s]*")
    files = (source, *unit.headers)
    names = {name for f in files for name in _functions_taking(f, carriers.types & f.words)}
    for name in sorted(names & source.words):
        lists = [[p.of(file.code) for p in each] for file, _, each in _declarations(unit, name)]
        for word in unit.find({name}) if lists else ():
            body = body_at(source, word.start)
            launch = _LAUNCH.match(source.code, word.end)
            is_call = body and body.braces.holds(word.start)
            call = is_call and source.brackets.call_after(launch.end() if launch else word.end)
            for index, argument in enumerate(call.arguments if call else ()):
                is_wanted = all(index < len(p) and by_value.fullmatch(p[index]) for p in lists)
                if is_wanted and may_be_a_number(source, argument, carriers):
                    yield Suspect(Word(*argument, f"This parameter of {name}"), None, argument)
