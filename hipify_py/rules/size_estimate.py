"""A quick, generous guess at a size in bytes, which decides whether clang is worth asking."""

import math
import re
from functools import lru_cache

from hipify_py.rules.contract import Unit
from hipify_py.rules.plain_types import SCALARS, SIXTEEN_BIT, VECTORS, meanings
from hipify_py.source.text import Source

_BYTES = {"char": 1, "bool": 1, "short": 2, "long": 8, "double": 8}
_CONSTANT = re.compile(r"\b(?:const|constexpr|enum)\b([^;(){}]*(?:\{[^{};]*\}|=[^;{}]*))")
_ASSIGNED = re.compile(r"(\w+)\s*=(?!=)((?:[^,;{}()]|\((?:[^()]|\([^()]*\))*\))+)")
_STRUCT = r"\b(?:struct|union|class)\b[^;{{}}]*?\b{0}\s*\{{([^{{}}]*)|\{{([^{{}}]*)\}}\s*{0}\s*;"
_TOKEN = re.compile(
    r"sizeof\s*\((?P<type>[^()]*)\)|(?P<number>\d[\w']*)|(?P<name>\w+(?:\s*(?:\.|->|::)\s*\w+)*)"
    r"|<<|[-+*/(),?:]"
)
_TEMPLATE_ARGUMENTS = re.compile(r"\w\s*<(?!<)([\w\s,*+]*)>")
_CASTS = SCALARS | {"size_t", "static_cast", "uint32_t", "std::size_t"}
_UNKNOWN_TYPE_BYTES = 8
_MAX_DEPTH = 6
_HUGE = float(1 << 40)


class Estimator:
    """What is known only at run time counts as 1, and a template's parameter as the largest
    template argument in the file."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._files = (unit.source, *unit.headers)
        self._known: dict[str, float] = {}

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
        source = self._unit.source
        found = [macro.code for macro in self._unit.macros_named(name)]
        found += (c for f in self._files if name in f.words for c in _constants(f).get(name, ()))
        if not found and re.search(rf"\btemplate\s*<[^<>]*\b{name}\b", source.code):
            lists = _TEMPLATE_ARGUMENTS.findall(source.code)
            return [argument for arguments in lists for argument in arguments.split(",")]
        return found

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
        pattern = re.compile(_STRUCT.format(re.escape(type_)))
        files = (file for file in self._files if depth and type_ in file.words)
        if struct := next(filter(None, (pattern.search(f.statements) for f in files)), None):
            members = (struct[1] or struct[2] or "").split(";")[:-1]
            return sum(self.declaration(member, depth - 1) for member in members)
        return _UNKNOWN_TYPE_BYTES


def _apply(left: float, operator: str, right: float) -> float:
    if operator == "/":
        return left / max(right, 1)
    return min(_HUGE, left * (right if operator == "*" else 2.0 ** min(right, 40)))


@lru_cache(maxsize=256)
def _constants(source: Source) -> dict[str, list[str]]:
    constants: dict[str, list[str]] = {}
    for declaration in _CONSTANT.findall(source.statements):
        for name, value in _ASSIGNED.findall(declaration):
            constants.setdefault(name, []).append(value)
    return constants
