"""Turns the declarations of both sides into table rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from devtools.tablegen.c_types import CType
from devtools.tablegen.caveats import caveat
from devtools.tablegen.declarations import Declaration, Declarations
from devtools.tablegen.headers import CUDA_LIBRARIES, library_of
from devtools.tablegen.naming import Namer
from devtools.tablegen.public import is_public
from devtools.tablegen.signatures import Fit, fits_by_arity

Row = str | dict[str, Any] | None

_NULLS = ["nullptr", "NULL", "0"]
# Headers that CUDA's libraries include for their users, or that have no twin in CUDA.
_EXTRA_INCLUDES = {
    "hip/amd_detail/amd_hip_complex.h": "hip/hip_complex.h",
    "hip/amd_detail/amd_hip_math_constants.h": "hip/hip_math_constants.h",
    "hip/amd_detail/amd_hip_bf16.h": "hip/hip_bf16.h",
    "hip/amd_detail/amd_hip_fp8.h": "hip/hip_fp8.h",
    "hip/amd_detail/amd_hip_fp6.h": "hip/hip_fp6.h",
    "hip/amd_detail/amd_hip_fp4.h": "hip/hip_fp4.h",
    "hip/amd_detail/amd_hip_gl_interop.h": "hip/hip_gl_interop.h",
    "hip/library_types.h": "hip/library_types.h",
}
# Where these are named and not called, no cast can help: device_pointer_calls.h has their twins.
_ADDRESS_ADAPTERS = frozenset(
    {
        *("hipMalloc", "hipMallocManaged", "hipMallocAsync", "hipFree", "hipFreeAsync"),
        *("hipMemcpyHtoD", "hipMemcpyDtoH", "hipMemcpyDtoD", "hipMemsetD8", "hipMemsetD32"),
        *("hipMemcpyHtoDAsync", "hipMemcpyDtoHAsync", "hipMemcpyDtoDAsync"),
    }
)


def merge_generations(newest_first: Sequence[Declarations]) -> Declarations:
    """The newest declaration of each name, with the overloads and members of all generations."""
    merged: Declarations = {}
    for generation in newest_first:
        for name, older in generation.items():
            newer = merged.setdefault(name, older)
            known = [[str(p.type) for p in s.parameters] for s in newer.signatures]
            more = [s for s in older.signatures if [str(p.type) for p in s.parameters] not in known]
            merged[name] = replace(newer, signatures=[*newer.signatures, *more])
    return merged


class RowMaker:
    def __init__(self, cuda: Declarations, rocm: Declarations) -> None:
        self._cuda, self._rocm = cuda, rocm
        self._namer = Namer(rocm)
        self._chosen = self._namer.constants_and_types(cuda)

    def tables(self) -> dict[str, dict[str, Row]]:
        tables: dict[str, dict[str, Row]] = {
            library: dict(self._namer.extra_rows.get(library, {})) for library in CUDA_LIBRARIES
        }
        for name, declaration in sorted(self._cuda.items()):
            library = library_of(declaration.header)
            assert library is not None
            # RCCL keeps NCCL's names, and their rows say which of them it has.
            stays = name in self._rocm and library != "nccl"
            if not stays and is_public(declaration, library):
                tables[library][name] = self._row(declaration)
        return tables

    def _counterpart_type(self, name: str) -> CType | None:
        return self._chosen[name].type if name in self._chosen else None

    def _row(self, cuda: Declaration) -> Row:
        if cuda.kind != "function":
            other = self._chosen.get(cuda.name)
            return _simplified(_rename(cuda, other)) if other else None
        same = self._rocm.get(cuda.name)
        targets = [same] if same else self._namer.candidates(cuda)
        if not targets:
            return None
        fits = list(fits_by_arity(cuda, targets, self._counterpart_type).values())
        for fit in fits:
            fit.defaults = [self._chosen[d].name if d in self._chosen else d for d in fit.defaults]
        return _function_row(cuda, fits)


def _function_row(cuda: Declaration, fits: list[Fit]) -> Row:
    widest = fits[-1]
    if all(fit.problems for fit in fits):
        return {"unsupported": _reason(widest)}
    if all(fit.is_rename and fit.target is widest.target for fit in fits):
        return _simplified(_rename(cuda, widest.target, widest.narrowed))
    calls = {"calls": [form for fit in fits for form in _forms(cuda, fit)]}
    if widest.target.name in _ADDRESS_ADAPTERS and cuda.name.startswith("cuMem"):
        adapter = widest.target.name.replace("hip", "hipify_", 1)
        return {"to": adapter, "support": "device_pointer_calls.h"} | calls
    return calls


def _forms(cuda: Declaration, fit: Fit) -> list[dict[str, Any]]:
    form: dict[str, Any] = {"params": fit.parameters}
    if fit.problems:
        return [form | {"unsupported": _reason(fit)}]
    arguments = [f"${name}" for name in fit.parameters if name != fit.dropped] + fit.defaults
    for index, wanted in fit.casts.items():
        arguments[index] = f"({wanted}){arguments[index]}"
    row = _rename(cuda, fit.target, fit.narrowed)
    row["to"] = f"{fit.target.name}({', '.join(arguments)})"
    if fit.dropped is None:
        return [form | row]
    reason = f"{fit.target.name} has no {fit.dropped}. Write nullptr for it, if you can do without."
    return [form | {"when": {fit.dropped: _NULLS}} | row, form | {"unsupported": reason}]


def _rename(cuda: Declaration, rocm: Declaration, narrowed: Sequence[str] = ()) -> dict[str, Any]:
    row = {"to": rocm.name}
    if rocm.header in _EXTRA_INCLUDES:
        row["include"] = _EXTRA_INCLUDES[rocm.header]
    warnings = [caveat(rocm)]
    if narrowed:
        warnings.append(f"{rocm.name} takes {', '.join(narrowed)}. Check that the value fits.")
    if any(warnings):
        row["warning"] = " ".join(filter(None, warnings))
    return row


def _simplified(row: dict[str, Any]) -> Row:
    return row["to"] if len(row) == 1 else row


def _reason(fit: Fit) -> str:
    problems = re.sub("; it takes ", ", and ", "; ".join(fit.problems[:2]))
    return f"{fit.target.name} differs: {problems}. Rewrite the call by hand."
