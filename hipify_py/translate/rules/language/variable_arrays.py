"""Initialisers of arrays whose length is a variable."""

import re
from collections.abc import Iterator

from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_INITIALISED_ARRAY = re.compile(r"\[([\w\s*+/-]+)\]\s*(=\s*)?\{")
_ZEROED = re.compile(r"\s*0?\s*\}\s*;")
_PLAIN_DECLARATION = re.compile(r"[;{}]\s*[\w:]+(?:\s+\w+)*[\s*]+(\w+)\s*\Z")
_INTEGER = r"(?:int|unsigned|long|short|size_t|u?int\d+_t)"


def initialise_variable_arrays(unit: Unit) -> Iterator[Result]:
    """GCC lets an array whose length is a variable have an initialiser, and clang does not."""
    source, code = unit.source, unit.source.statements
    for match in _INITIALISED_ARRAY.finditer(code) if is_for_nvcc(unit) else ():
        function = source.outline.function_at(match.start())
        declared = _PLAIN_DECLARATION.search(code[max(match.start() - 200, 0) : match.start()])
        if not function or not declared or not unit.is_open(match.start()):
            continue
        scope = code[function.parameters.start : match.start()]
        lengths = re.findall(r"[A-Za-z_]\w*", match[1])
        if "new" in declared[0].split() or not any(_is_variable(scope, n) for n in lengths):
            continue
        zeroed = _ZEROED.match(code, match.end())
        if zeroed and (
            "0" in zeroed[0] or re.search(rf"\b(?:{_INTEGER}|float|double)\b", declared[0])
        ):
            clearing = f"; __builtin_memset({declared[1]}, 0, sizeof({declared[1]}));"
            yield replace((match.end(1) + 1, zeroed.end()), clearing)
        else:
            message = (
                "clang takes no initialiser for an array whose length is a variable. Assign the "
                "elements afterwards, or use std::vector."
            )
            yield Report(match.start(), "error", "not-rewritten", message)


def _is_variable(scope: str, name: str) -> bool:
    """Whether the function's last declaration of the name makes a parameter or a plain variable."""
    found = [*re.finditer(rf"([(,;{{}}])([\w\s:]*)\b{_INTEGER}\s+{name}\s*([,)=;])", scope)]
    return bool(found) and (found[-1][3] in ",)" or "const" not in found[-1][2])
