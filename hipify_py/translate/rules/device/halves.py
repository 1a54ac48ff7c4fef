"""The headers that code on half and bfloat16 needs, whatever functions it calls."""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import BFLOATS, HALVES, PAIRS, SIXTEEN_BIT
from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.semantics.plain_types import variable
from hipify_py.translate.contract import Need, Result, Unit

_ALL_HALVES = frozenset(name for name in SIXTEEN_BIT if "bfloat" not in name)
_RELATION = re.compile(r"(?:\[[^\[\]]*\])*\s*(<=|>=|!=|<(?!<)|>(?![>(:]))")
_DECLARATORS = re.compile(r"[\s*&]+[^;(){}]*")
_DECLARED_NAME = re.compile(r"(?<![=\w])(\w+)\s*(?=[,=\[]|\Z)")


def supply_half_headers(unit: Unit) -> Iterator[Result]:
    if is_for_nvcc(unit):
        yield from _half_relations(unit)
        yield from _implied_half_header(unit)


def _half_relations(unit: Unit) -> Iterator[Need]:
    """ROCm's `<=` and `>=` on halves hold for a NaN, and pairs do not compare both elements."""
    source = unit.source
    if source.words.isdisjoint(SIXTEEN_BIT):
        return
    code = source.statements
    lists = (_DECLARATORS.match(code, word.end) for word in source.find(source.words & SIXTEEN_BIT))
    suspects = {name for found in lists if found for name in _DECLARED_NAME.findall(found[0])}
    for word in unit.find(suspects):
        relation = _RELATION.match(code, word.end)
        found = variable(source, word.name, word.start) if relation else None
        if relation and found and (not found.indirection or "[" in relation[0]):
            wrong = {"<=": HALVES, ">=": HALVES, "!=": BFLOATS}.get(relation[1], frozenset())
            if found.type in PAIRS | wrong:
                yield Need(word.start, "half_compare.h", support=True)


def _implied_half_header(unit: Unit) -> Iterator[Need]:
    """CUDA's header for bfloat16 includes the one for half, and HIP's does not."""
    included = {include.header for include in unit.source.includes}
    if "cuda_bf16.h" in included and "cuda_fp16.h" not in included:
        uses = unit.find(_ALL_HALVES | {"__float2half", "__half2float"})
        yield from (Need(use.start, "hip/hip_fp16.h") for use in uses[:1])
