"""Builds CUDA source that calls every function which the tables translate."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from devtools.tablegen.c_types import CType
from devtools.tablegen.declarations import Declaration, Parameter
from hipify_py.mapping import CallForm, Row

PRELUDE = (
    "template <typename T> using probe_type = T; __global__ void probe_kernel(float *); "
    "texture<float, 1> probe_texture;"
)
# What to pass where CUDA's prototype has a template parameter.
_GENERIC_ARGUMENTS = {
    **dict.fromkeys(("func", "entry", "kernel"), "probe_kernel"),
    "tex": "probe_texture",
    "args": "nullptr",
    "blockSizeToDynamicSMemSize": "[](int) { return 0; }",
}


_DEVICE_ONLY = ("cudaGridDependencySynchronize", "cudaTriggerProgrammaticLaunchCompletion")


class Probe(NamedTuple):
    name: str
    form: CallForm | None
    line: str


def probes(row: Row, cuda: Declaration) -> Iterator[Probe]:
    """One function a line, for each overload, number of arguments and form that may fit it."""
    serial = 0
    no_form: list[CallForm | None] = [None]
    for signature in cuda.signatures:
        for arity in signature.arities:
            given = signature.parameters[:arity]
            forms = [form for form in row.calls if _may_fit(form, given)]
            for form in forms or no_form:
                serial += 1
                yield Probe(row.name, form, _line(f"probe_{row.name}_{serial}", cuda, given, form))


def _may_fit(form: CallForm, given: tuple[Parameter, ...]) -> bool:
    """`when` lists numbers, enumerators and null pointers, which a struct cannot be."""
    return len(form.params) == len(given) and not any(
        name in form.when and parameter.type.canonical().kind == "record"
        for name, parameter in zip(form.params, given, strict=True)
    )


def _line(
    probe: str, cuda: Declaration, given: tuple[Parameter, ...], form: CallForm | None
) -> str:
    declared, passed = [], []
    for index, parameter in enumerate(given):
        spellings = form.when.get(form.params[index]) if form else None
        if spellings:
            passed.append(str(spellings[0]))
        elif parameter.type.is_generic and parameter.name in _GENERIC_ARGUMENTS:
            passed.append(_GENERIC_ARGUMENTS[parameter.name])
        else:
            declared.append(f"probe_type<{_spelling(parameter.type)}> a{index}")
            passed.append(f"a{index}")
    on_device = cuda.header.startswith("curand_") and not cuda.header.endswith("host.h")
    qualifier = "__device__ " if on_device or cuda.name in _DEVICE_ONLY else ""
    explicit = "<float>" if cuda.name == "cudaCreateChannelDesc" and not given else ""
    call = f"{cuda.name}{explicit}({', '.join(passed)})"
    return f"{qualifier}void {probe}({', '.join(declared)}) {{ (void){call}; }}"


def _spelling(of: CType) -> str:
    if of.kind == "generic":
        return "const float" if of.const else "float"
    if of.kind in ("pointer", "reference"):
        return f"probe_type<{_spelling(of.inner)}>{str(of).removeprefix(str(of.inner))}"
    return str(of)
