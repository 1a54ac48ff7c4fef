"""A quick, generous guess at a size in bytes, which decides whether clang is worth asking."""

import math
import re
from functools import cached_property

from hipify_py.semantics.cuda_types import SCALARS, SIXTEEN_BIT, VECTORS
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.semantics.plain_types import meanings
from hipify_py.source.patterns import regex
from hipify_py.translate.contract import Unit

_BYTES = {"char": 1, "bool": 1, "short": 2, "long": 8, "double": 8}
_TERM = regex(
    r"sizeof\s*\((?P<type>[^()]*)\)|(?P<number>\d[\w']*)|(?P<name>\w+(?:\s*(?:\.|->|::)\s*\w+)*)"
    r"|<<|[-+*/(),?:]"
)
_NAME = regex(r"([A-Za-z_]\w*)(\s*\()?")
_TEMPLATE_ARGUMENTS = regex(r"<([\w\s,*+]*)>")
_CASTS = SCALARS | {"size_t", "static_cast", "uint32_t", "std::size_t"}
_UNKNOWN_TYPE_BYTES = 8
_MAX_DEPTH = 6
_LOOK_BACK = 400
_HUGE = float(1 << 40)


class Estimator:
    """What is known only at run time counts as 1, and a template's parameter as the largest
    template argument in the file."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._files = (unit.source, *unit.headers)
        self._known: dict[str, float] = {}
        self._missing: dict[str, bool] = {}

    def variable(self, found: Declaration, code: str, depth: int = _MAX_DEPTH) -> float:
        """The bytes of `type name[m][n]`, which is declared in `code`."""
        count = math.prod(self.value(extent.of(code), depth) for extent in found.extents)
        return count * self._type("*" if "*" in found.indirection else found.type, depth)

    def value(self, code: str, depth: int = _MAX_DEPTH) -> float:
        """Every alternative and argument is added up, and nothing is subtracted."""
        groups: list[list[float]] = [[0, 1]]  # For each open parenthesis, its sum and its product.
        operators = ["*"]
        for token in _TERM.finditer(code):
            text = token[0]
            if text == "(":
                groups.append([0, 1])
                operators.append("*")
            elif text in ("*", "/", "<<"):
                operators[-1] = text
            elif text in "+-,?:":
                groups[-1], operators[-1] = [sum(groups[-1]), 1], "*"
            elif text != ")" or len(groups) > 1:
                operand = sum(groups.pop()) if text == ")" else self._operand(token, depth)
                del operators[len(groups) :]
                groups[-1][1] = _apply(groups[-1][1], operators[-1], operand)
        return sum(groups[0])

    def needs_missing_macro(self, code: str, depth: int = _MAX_DEPTH) -> bool:
        """Whether the expression, through its definitions, calls a macro that is not in sight."""
        return any(self._is_missing(name, bool(call), depth) for name, call in _NAME.findall(code))

    def _is_missing(self, name: str, is_called: bool, depth: int) -> bool:
        if depth and name not in self._missing:
            self._missing[name] = False  # A definition may refer to itself.
            if definitions := self._definitions(name):
                missing = any(self.needs_missing_macro(code, depth - 1) for code in definitions)
            else:
                missing = is_called and name.isupper() and not self._declares(name)
            self._missing[name] = missing
        return self._missing.get(name, False)

    def _declares(self, name: str) -> bool:
        return any(index_of(file).named(name) for file in self._files)

    def _operand(self, token: re.Match[str], depth: int) -> float:
        if token["type"]:
            return self._type(token["type"].strip(), depth)
        if token["number"]:
            digits = re.match(r"0[xX][\da-fA-F]{1,16}|\d{1,20}", token[0].replace("'", ""))
            assert digits
            return int(digits[0], 16 if "x" in digits[0].lower() else 10)
        name = re.split(r"\W+", token[0])[-1]
        if name in _CASTS or not depth:
            return 1
        if name not in self._known:
            self._known[name] = 1  # A definition may refer to itself.
            values = (self.value(code, depth - 1) for code in self._definitions(name))
            self._known[name] = max(values, default=1)
        return self._known[name]

    def _definitions(self, name: str) -> list[str]:
        found = [macro.code for macro in self._unit.macros_named(name)]
        found += (
            each.value.of(file.code)
            for file in self._files
            for each in index_of(file).constants(name)
            if each.value
        )
        own = [] if found else index_of(self._unit.source).named(name, "template")
        is_parameter = any(each.kind == "template parameter" for each in own)
        return self._template_arguments if is_parameter else found

    @cached_property
    def _template_arguments(self) -> list[str]:
        code = self._unit.source.code
        arguments: list[str] = []
        for match in _TEMPLATE_ARGUMENTS.finditer(code):
            before = code[max(match.start() - _LOOK_BACK, 0) : match.start()].rstrip()[-1:]
            if before.isalnum() or before == "_":
                arguments += match[1].split(",")
        return list(dict.fromkeys(arguments))

    def _type(self, type_: str, depth: int) -> float:
        if "*" in type_:
            return 8
        return max(self._plain_type(found, depth) for found in meanings(self._unit, type_))

    def _plain_type(self, type_: str, depth: int) -> float:
        if type_ in VECTORS:
            return VECTORS[type_].length * self._plain_type(VECTORS[type_].element, depth)
        if type_ in SIXTEEN_BIT:
            return 4 if type_.endswith("2") else 2
        if SCALARS.issuperset(type_.split()):
            return max((_BYTES.get(word, 0) for word in type_.split()), default=0) or 4
        for file in self._files if depth else ():
            index = index_of(file)
            for found in index.named(type_, "struct", "class", "union"):
                if found.kind in ("class", "alias") and found.body:
                    members = (each for each in index.members(found) if each.kind == "variable")
                    return sum(self.variable(each, file.code, depth - 1) for each in members)
        return _UNKNOWN_TYPE_BYTES


def _apply(left: float, operator: str, right: float) -> float:
    if operator == "/":
        return left / max(right, 1)
    return min(_HUGE, left * (right if operator == "*" else 2.0 ** min(right, 40)))
