"""Handles that are integers in CUDA and pointers in HIP, where code uses them as numbers.

Nearly all code only stores them and passes them on. So the text around each use is read first, and
libclang is asked only about those that look like more than that.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.arguments import without_nested
from hipify_py.semantics.carriers import Carriers, carriers_of
from hipify_py.semantics.index import index_of
from hipify_py.semantics.operands import (
    assigned_value,
    is_name,
    postfix_end,
    postfix_start,
    value_from,
)
from hipify_py.semantics.types import ValueType, types_of
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

HANDLES = frozenset(
    {"cudaTextureObject_t", "cudaSurfaceObject_t", "cufftHandle"}
    | {
        name + version
        for name in ("CUtexObject", "CUsurfObject", "CUmemGenericAllocationHandle")
        for version in ("", "_v1")
    }
)
_INTEGER = r"(?:(?:std::)?(?:size_t|ptrdiff_t|u?int\w*)|long|unsigned|short|char|double|float)"
_NUMBER_AFTER = re.compile(
    r"\s*(?:>>(?!>)|<<=|<<\s*\d|&(?!&)|\|(?!\|)|[+^%/*]|-(?!>)|[<>]=?\s*-?\d|[=!]=\s*(?:[-~]|0*[1-9]|0x))"
)
_NUMBER_BEFORE = re.compile(
    r"(?:[-+^%/~]|(?<!\|)\||[\w)\]]\s*(?:\*|(?<!&)&)\s|[-+*/%&|^]=|\b[1-9]\w*\s*[=!]="
    r"|\(\s*(?:unsigned|(?:unsigned\s+)?(?:int|short|char)|u?int(?:8|16|32)_t|float|double)\s*\))\s*\Z"
)
_NUMBER_AROUND = re.compile(
    r"(?:\bswitch|\bstatic_cast\s*<(?!\s*bool\b)[^()]*>|\bto_string"
    r"|\b(?:int|unsigned|u?int32_t|float|double))\s*\(\s*\Z"
)
_DECLARES_A_NUMBER = re.compile(rf"\b{_INTEGER}[\s&]+(?:const\s+)?\w+\s*[={{(]\s*\Z")
_IS_A_NUMBER = re.compile(rf"(?:(?:const|static|inline|__\w+__)\s+)*{_INTEGER}\b[\w\s]*")
_NULL = re.compile(r"0+[uUlL]*|NULL|\{\s*0?\s*\}|")
_CAST = re.compile(r"\(\s*(\w+)[\s*]*\)|(?:reinterpret_cast\s*<\s*)?(\w+)\s*>?\s*\(")
_MEMBERS_OF_CUDA = frozenset({"memHandle"})
_CALLEE = re.compile(r"\b(\w++)\s*+(?:<[^;(){}]*>\s*)?\Z")
_LAUNCH = re.compile(r"\s*(?:<[^;(){}]*>\s*)?<<<[^;]*?>>>")
_CONTAINER_CALLS = frozenset({"push_back", "emplace_back", "push", "insert"})
_LAST_NAME = re.compile(r"(?:[\w\[\]()]+(?:\.|->|::))*([A-Za-z_]\w*)[\[\]()]*")
_ENDS_ROUTINELY = re.compile(r"\s*(?:=\s*0\s*)?[,;)]")
_CALLEE_REVERSED = re.compile(r"(\(\s*(?:>[^<>]*<)?)?(\w+)")
_CUDAS = re.compile(r"(?:tex|surf)(?:[123]D|Cubemap)|cu(?:da|fft)?[A-Z]")
_WORD = re.compile(r"[A-Za-z_]\w*")


class _Suspect(NamedTuple):
    word: Word
    handle: Span | None  # What must be a handle for this to matter; None if it surely is one.
    number: Span | None = None  # What must then be something else.


def report_integer_handles(unit: Unit) -> Iterator[Result]:
    carriers = carriers_of(unit, HANDLES)
    if not carriers.types:
        return
    source = unit.source
    suspects = [s for word in unit.find(carriers.types) for s in _at_type(source, word, carriers)]
    uses = (word for word in unit.find(carriers.values) if not _is_routine(source, word, carriers))
    suspects += (s for word in uses for s in _at_value(unit, word, carriers))
    suspects += _numbers_passed_for_handles(unit, carriers)
    suspects = [each for each in suspects if not _comes_from_elsewhere(unit, each.number)]
    spans = {span for suspect in suspects for span in suspect[1:] if span}
    names = {span for span in spans if span.of(source.code).isidentifier()}
    types = types_of(unit, spans, names)
    lines = set()
    for word, handle, number in suspects:
        line = source.position(word.start)[0]
        is_handle = _is_handle(types.get(handle)) if handle else True
        is_number = _is_number(types.get(number)) if number else True
        if is_handle is False or is_number is False or line in lines:
            continue
        if is_handle is None and not _is_plain_use(source, word, handle, carriers):
            continue
        lines.add(line)
        is_sure = is_handle and is_number
        message = (
            f"{word.name} is an integer in CUDA and a pointer in HIP, and this "
            f"{'uses' if is_sure else 'may use'} it as a number. Convert it to and from uintptr_t "
            "with C-style casts."
        )
        yield Report(word.start, "error" if is_sure else "warning", "not-rewritten", message)


def _is_routine(source: Source, word: Word, carriers: Carriers) -> bool:
    """A quick way past most uses: a plain declaration, or the first argument of CUDA's calls."""
    if not _ENDS_ROUTINELY.match(source.code, word.end):
        return False
    lead = source.code[max(word.start - 60, 0) : word.start].rstrip().rstrip("&* ")
    name = _CALLEE_REVERSED.match(lead[::-1])
    if not name:
        return False
    return bool(_CUDAS.match(name[2][::-1])) if name[1] else name[2][::-1] in carriers.types


def _comes_from_elsewhere(unit: Unit, value: Span | None) -> bool:
    """A member or a function of a header that is missing: nothing says that it is a number."""
    outer = without_nested(value.of(unit.source.code)) if value else ""
    last = _LAST_NAME.fullmatch(outer)
    files = (unit.source, *unit.headers)
    return bool(last) and not any(
        index_of(file).named(name) or name in file.macros_by_name
        for name in (last.groups() if last else ())
        for file in files
    )


def _is_handle(found: ValueType | None) -> bool | None:
    return found and not found.depth and not HANDLES.isdisjoint((found.name, *found.aliases))


def _is_number(found: ValueType | None) -> bool | None:
    return found and not _is_handle(found) and bool(_IS_A_NUMBER.fullmatch(found.name))


def _is_plain_use(source: Source, word: Word, operand: Span | None, carriers: Carriers) -> bool:
    """With no type to go by, only a name that was declared as a handle counts, and not what is
    computed from it."""
    rest = source.code[word.end : operand.end] if operand else ""
    return word.name in carriers.declared and "." not in rest and "->" not in rest


def _at_type(source: Source, word: Word, carriers: Carriers) -> Iterator[_Suspect]:
    """Casts to a handle, and templates that want an integer."""
    code = source.code
    before, after = token_before(source, word.start), token_after(source, word.end)
    outer = token_before(source, before.start).name if before.name else ""
    if before.name == "<" and outer in ("numeric_limits", "make_signed", "make_unsigned"):
        yield _Suspect(word, None)
    elif before.name == "<" and outer == "static_cast":
        call = source.brackets.call_after(after.end)
        for argument in call.arguments if call else ():
            if not _NULL.fullmatch(argument.of(code)):
                yield _Suspect(word, None, argument)
    elif (before.name, after.name) == ("(", ")") and not is_name(outer):
        operand = token_after(source, after.end)
        is_cast = re.match(r"\w", operand.name) and word.name in HANDLES
        end = postfix_end(source, operand.end)
        if outer == "(" and not is_name(token_before(source, before.start - 1).name):
            end += code[end : end + 1] == ")"
        if is_cast and _NUMBER_AFTER.match(code, end):
            yield _Suspect(word, None)


def _at_value(unit: Unit, word: Word, carriers: Carriers) -> Iterator[_Suspect]:
    source, code = unit.source, unit.source.code
    operand = Span(postfix_start(source, word.start), postfix_end(source, word.end))
    before = token_before(source, operand.start)
    lead = code[max(operand.start - 60, 0) : operand.start]
    declared_as = _WORD.findall(lead.rstrip().removesuffix("const").rstrip("*& \t"))[-1:]
    is_declared = before.name != "(" and not carriers.types.isdisjoint(declared_as)
    is_declared = is_declared and bool(re.search(r"\w[\s*&>]*\Z", lead))
    if before.name == "*" and not is_declared and not _NUMBER_BEFORE.search(lead):
        operand, lead = Span(before.start, operand.end), lead[: lead.rindex("*")]
        before = token_before(source, operand.start)
    if is_declared:
        yield from _initialised(source, word, carriers)
    elif value := assigned_value(source, operand.end):
        if _may_be_a_number(source, value, carriers):
            yield _Suspect(word, operand, value)
    elif _NUMBER_BEFORE.search(lead) or (
        before.name != ")" and _NUMBER_AFTER.match(code, operand.end)
    ):
        yield _Suspect(word, operand)
    elif token_after(source, operand.end).name in (";", ",", ")", "}"):
        yield from _passed_on(unit, word, operand, lead, carriers)


def _initialised(source: Source, word: Word, carriers: Carriers) -> Iterator[_Suspect]:
    after = token_after(source, word.end)
    value = assigned_value(source, word.end)
    if after.name == "{" or (after.name == "(" and source.outline.function_at(word.start - 1)):
        function = source.outline.function_at(word.start)
        is_head = function and function.name_start == word.start
        value = None if is_head else value_from(source, after.end)
    if value and _may_be_a_number(source, value, carriers):
        yield _Suspect(word, Span(word.start, word.end), value)
    function = source.outline.function_at(word.start)
    if function and function.name_start == word.start:
        for match in re.compile(r"\breturn\b").finditer(source.code, *function.body):
            value = value_from(source, match.end())
            if _may_be_a_number(source, value, carriers):
                yield _Suspect(word._replace(start=value.start), None, value)


def _may_be_a_number(source: Source, value: Span, carriers: Carriers) -> bool:
    code = value.of(source.code)
    cast = _CAST.match(code)
    return not (
        _NULL.fullmatch(code)
        or (cast and (cast[1] or cast[2]) in carriers.types)
        or code.startswith(("new ", "&", "{", "nullptr"))
        or not carriers.values.isdisjoint(_WORD.findall(re.sub(r"[(\[].*?[)\]]", "", code)))
    )


def _passed_on(
    unit: Unit, word: Word, operand: Span, lead: str, carriers: Carriers
) -> Iterator[_Suspect]:
    """The handle is a whole value: initialiser, right-hand side, result or argument."""
    source = unit.source
    before = token_before(source, operand.start)
    if _NUMBER_AROUND.search(lead) or _DECLARES_A_NUMBER.search(lead):
        yield _Suspect(word, operand)
    elif before.name == "return":
        function = source.outline.function_at(word.start)
        head = source.code[function.span.start : function.name_start] if function else ""
        if _IS_A_NUMBER.fullmatch(head):
            yield _Suspect(word, operand)
    elif match := re.search(r"(\w+)\s*((?:\[[^\[\]]*\]\s*)*)=\s*\Z", lead):
        start = operand.start - len(lead) + match.start()
        if match[1] not in carriers.values and match[1] not in _MEMBERS_OF_CUDA:
            end = postfix_end(source, start + len(match[1]))
            yield _Suspect(word, operand, Span(postfix_start(source, start), end))
    elif before.name in ("(", ",") and _is_taken_as_a_number(unit, operand, carriers):
        yield _Suspect(word, operand)


def _is_taken_as_a_number(unit: Unit, argument: Span, carriers: Carriers) -> bool:
    """Whether every function of the project that the call may mean wants a number there."""
    source, code = unit.source, unit.source.code
    at = argument.start
    while (token := token_before(source, at)).name not in ("(", "", ";", "{"):
        at = (token.name in ")]}" and source.brackets.partner(token.start)) or token.start
    end = token.start
    if code.endswith(">>>", 0, token_before(source, end).end):
        end = max(code.rfind("<<<", max(end - 400, 0), end), 0)
    callee = _CALLEE.search(code, max(end - 80, 0), end)
    if token.name != "(" or not callee or _CUDAS.match(callee[1]):
        return False
    call = source.brackets.call_after(token.start)
    if not call or argument not in call.arguments:
        return False
    if callee[1] in _CONTAINER_CALLS:
        owner = _WORD.findall(code, postfix_start(source, callee.start()), callee.start())
        return bool(owner) and carriers.values.isdisjoint(owner)
    index = call.arguments.index(argument)
    macros = [m for m in unit.macros_named(callee[1]) if index < len(m.parameters or ())]
    verdicts = [_computes_with(m.code, (m.parameters or ())[index]) for m in macros]
    for file, word, parameters in _declarations(unit, callee[1]):
        if index < len(parameters):
            parameter = parameters[index].of(file.code).partition("=")[0].strip()
            function, words = file.outline.function_at(word.start), _WORD.findall(parameter)
            body = function.body.of(file.code) if function and "*" not in parameter else ""
            is_generic = bool(words) and carriers.types.isdisjoint(words)
            verdicts.append(
                bool(_IS_A_NUMBER.fullmatch(parameter))
                or (is_generic and _computes_with(body, words[-1]))
            )
    return bool(verdicts) and all(verdicts)


def _computes_with(code: str, name: str) -> bool:
    """For the parameter of a template or a macro, whose uses have no type."""
    return any(
        _NUMBER_BEFORE.search(code[max(use.start() - 40, 0) : use.start()])
        or (code[: use.start()].rstrip()[-1:] != ")" and _NUMBER_AFTER.match(code, use.end()))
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
        function = source.outline.function_at(word.start)
        is_head = not function or function.name_start == word.start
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


def _numbers_passed_for_handles(unit: Unit, carriers: Carriers) -> Iterator[_Suspect]:
    source = unit.source
    types = "|".join(sorted(carriers.types))
    by_value = re.compile(rf"(?:const\s+)?(?:{types})\b[\w\s]*")
    files = (source, *unit.headers)
    names = {name for f in files for name in _functions_taking(f, carriers.types & f.words)}
    for name in sorted(names & source.words):
        lists = [[p.of(file.code) for p in each] for file, _, each in _declarations(unit, name)]
        for word in unit.find({name}) if lists else ():
            function = source.outline.function_at(word.start)
            launch = _LAUNCH.match(source.code, word.end)
            is_call = function and function.body.holds(word.start)
            call = is_call and source.brackets.call_after(launch.end() if launch else word.end)
            for index, argument in enumerate(call.arguments if call else ()):
                is_wanted = all(index < len(p) and by_value.fullmatch(p[index]) for p in lists)
                if is_wanted and _may_be_a_number(source, argument, carriers):
                    yield _Suspect(Word(*argument, f"This parameter of {name}"), None, argument)
