"""Write the program of all matrix instructions: `python -m devtools.recording.matrix_program`."""

import re
from collections.abc import Iterator
from itertools import count, product

from devtools.recording.programs import ROOT
from hipify_py.translate.ptx.forms import Form, Match
from hipify_py.translate.ptx.table.matrices import FORMS

PROGRAM = ROOT / "ptx" / "matrices.cu"
_TYPE = re.compile(r"[bsuf]\d+|[bt]f\d+|e\dm\d")
_REGISTERS = {"b32": ("r", "r"), "s32": ("r", "r"), "f32": ("f", "f"), "f64": ("d", "d")}


def _spellings(form: Form) -> Iterator[Match]:
    choices = [(*group.choices, *[""] * group.optional) for group in form.groups]
    return (Match(form, chosen) for chosen in product(*choices))


def _statement(match: Match) -> str:
    form, numbers = match.form, count()
    name = ".".join(filter(None, match.chosen))
    texts: list[str] = []
    bound: list[list[str]] = [[], []]
    for position, kind in enumerate((*form.results, *form.sources), start=not form.results):
        if kind == "addr":
            is_shared = any(choice.startswith("shared") for choice in match.chosen)
            texts.append(f"[%{next(numbers)}]")
            bound[1].append('"r"(lane.offset)' if is_shared else '"l"(lane.row)')
            continue
        datatype, length = match.shape(kind)
        constraint, member = _REGISTERS[datatype.name]
        registers = ", ".join(f"%{next(numbers)}" for _ in range(length))
        texts.append(f"{{{registers}}}" if "*" in kind else registers)
        operand = f"lane.{'dabc'[position] if 'addr' not in form.sources or not position else 'a'}"
        access = "" if position else "="
        bound[bool(position)] += (
            f'"{access}{constraint}"({operand}.{member}[{i}])' for i in range(length)
        )
    operands = " : ".join(", ".join(side) for side in bound)
    return f'asm volatile("{name} {", ".join(texts)};" : {operands} : "memory");'


def _case(match: Match) -> str:
    name = ".".join(filter(None, match.chosen))
    if match.chosen[0] != "mma":
        return f'MOVE("{name}")\n    {_statement(match)}'
    result, first, second, addend = filter(_TYPE.fullmatch, match.chosen)
    datatype, length = match.shape(match.form.results[0])
    types = ", ".join(f"k{kind.capitalize()}" for kind in (first, second, addend, result))
    return f'PRODUCT("{name}", {types}, {length * datatype.bits // 32})\n    {_statement(match)}'


def current_program() -> str:
    cases = (_case(match) for form in FORMS for match in _spellings(form))
    head = '// Written by `python -m devtools.recording.matrix_program`.\n#include "matrices.h"\n'
    body = "".join(f"  {case}\n" for case in cases)
    return f"{head}\n__device__ void cases(Lane& lane) {{\n  BEGIN_CASES\n{body}  END_CASES\n}}\n"


if __name__ == "__main__":
    PROGRAM.write_text(current_program())
