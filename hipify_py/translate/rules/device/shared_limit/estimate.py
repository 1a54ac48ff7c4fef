"""A quick, generous guess at a size in bytes, which decides whether clang is worth asking."""

import math
import re
from functools import cached_property

from hipify_py.semantics.cuda_types import SCALARS, SIXTEEN_BIT, VECTORS
from hipify_py.semantics.declared import might_declare
from hipify_py.semantics.plain_types import meanings
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Unit

_BYTES = {"char": 1, "bool": 1, "short": 2, "long": 8, "double": 8}
_CONSTANT = re.compile(r"\b(?:const|constexpr|enum)\b([^;(){}]*(?:\{[^{};]*\}|=[^;{}]*))")
_ASSIGNED = re.compile(r"\b(\w++)\s*=(?!=)((?:[^,;{}()]|\((?:[^()]|\([^()]*\))*\))+)")
_STRUCT_HEAD = re.compile(r"\b(?:struct|union|class)\b[^;{}]*\Z")
_STRUCT_BODY = re.compile(r"\s*\{([^{}]*)")
_TYPEDEF_END = re.compile(r"\s*;")
_TOKEN = re.compile(
    r"sizeof\s*\((?P<type>[^()]*)\)|(?P<number>\d[\w']*)|(?P<name>\w+(?:\s*(?:\.|->|::)\s*\w+)*)"
    r"|<<|[-+*/(),?:]"
)
_NAME = re.compile(r"([A-Za-z_]\w*)(\s*\()?")
_TEMPLATE_PARAMETERS = re.compile(r"template(?<!\wtemplate)\s*<([^<>]*)")
_TEMPLATE_ARGUMENTS = re.compile(r"<([\w\s,*+]*)>")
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

    def declaration(self, code: str, depth: int = _MAX_DEPTH) -> float:
        """The bytes of `type a[m][n], b[k]`."""
        code = re.sub(r"\b(?:__align__|alignas)\s*\([^()]*\)", "", code)
        head = re.findall(r"\w+|\*", re.split(r"[\[,]", code)[0])[:-1]
        words = [w for w in head if w not in ("static", "volatile", "const") and w[-2:] != "__"]
        parts = re.split(r",(?![^\[]*\])", code)
        sizes = (re.findall(r"\[([^\]]*)\]", part) for part in parts)
        count = sum(math.prod(self.value(size, depth) for size in part) for part in sizes)
        return count * self._type(" ".join(words), depth)

    def value(self, code: str, depth: int = _MAX_DEPTH) -> float:
        """Every alternative and argument is added up, and nothing is subtracted."""
        groups: list[list[float]] = [[0, 1]]  # For each open parenthesis, its sum and its product.
        operators = ["*"]
        for token in _TOKEN.finditer(code):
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
        return any(might_declare(file, word) for file in self._files for word in file.find({name}))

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
        found += (c for f in self._files if name in f.words for c in _constants(f).get(name, ()))
        return self._template_arguments if not found and name in self._parameters else found

    @cached_property
    def _parameters(self) -> set[str]:
        lists = _TEMPLATE_PARAMETERS.findall(self._unit.source.code)
        return set(re.findall(r"\w+", " ".join(lists)))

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
            if type_ in file.words and (body := _struct_body(file, type_)) is not None:
                return sum(self.declaration(member, depth - 1) for member in body.split(";")[:-1])
        return _UNKNOWN_TYPE_BYTES


def _apply(left: float, operator: str, right: float) -> float:
    if operator == "/":
        return left / max(right, 1)
    return min(_HUGE, left * (right if operator == "*" else 2.0 ** min(right, 40)))


@once_per_source
def _struct_body(source: Source, name: str) -> str | None:
    """The members of `struct name {…}` or of `typedef struct {…} name;`."""
    code = source.statements
    for word in source.find({name}):
        if source.directive_at(word.start):
            continue
        body = _STRUCT_BODY.match(code, word.end)
        if body and _STRUCT_HEAD.search(code, max(word.start - _LOOK_BACK, 0), word.start):
            return body[1]
        before = token_before(source, word.start)
        if before.name == "}" and _TYPEDEF_END.match(code, word.end):
            members = code[code.rfind("{", 0, before.start) + 1 : before.start]
            if "}" not in members:
                return members
    return None


@once_per_source
def _constants(source: Source) -> dict[str, list[str]]:
    constants: dict[str, list[str]] = {}
    for declaration in source.matches(_CONSTANT, {"const", "constexpr", "enum"}):
        for name, value in _ASSIGNED.findall(declaration[1]):
            constants.setdefault(name, []).append(value)
    return constants
