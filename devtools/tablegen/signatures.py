"""Decides whether the arguments of a CUDA call can be given to a ROCm function."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from devtools.tablegen.c_types import CType
from devtools.tablegen.declarations import Declaration, Parameter, Signature

# Parameters that newer CUDA added, and that mean nothing when the argument is a null pointer.
_OPTIONAL = re.compile(r"edgeData(?:_out)?|dependencyData|blockSizeToDynamicSMemSize")
# No valid argument for these needs more than 32 bits.
_SMALL = re.compile(r"flags|sharedMem")
# These take `void*` on AMD, and on HIP's NVIDIA platform `hipDeviceptr_t`, which suits both.
_TAKE_ADDRESSES_ON_NVIDIA = re.compile(r"hipMem(?:Address(?:Free|Reserve)|[GS]etAccess|Map|Unmap)")

Counterpart = Callable[[str], CType | None]


@dataclass
class Fit:
    """What one call needs. With nothing set, a rename is enough."""

    target: Declaration
    parameters: list[str]
    casts: dict[int, str] = field(default_factory=dict)
    defaults: list[str] = field(default_factory=list)
    narrowed: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    wrong_count: bool = False
    dropped: str | None = None  # a parameter whose argument must be null, and is left out

    @property
    def cost(self) -> tuple[int, ...]:
        changes = len(self.casts) + len(self.defaults) + bool(self.dropped)
        return self.wrong_count, len(self.problems), changes, len(self.narrowed)

    @property
    def is_rename(self) -> bool:
        return not (self.problems or self.casts or self.defaults or self.dropped)


def fits_by_arity(
    cuda: Declaration, targets: Iterable[Declaration], counterpart: Counterpart
) -> dict[int, Fit]:
    """For each number of arguments that CUDA accepts, the target that serves all overloads best."""
    overloads: dict[int, list[Signature]] = {}
    for signature in cuda.signatures:
        for arity in signature.arities:
            overloads.setdefault(arity, []).append(signature)
    targets = list(targets)
    return {
        arity: min(
            (_fit_all(signatures, arity, target, counterpart) for target in targets),
            key=lambda fit: fit.cost,
        )
        for arity, signatures in sorted(overloads.items())
    }


def _fit_all(ours: list[Signature], arity: int, target: Declaration, names: Counterpart) -> Fit:
    fits = [
        min(
            (
                attempt(signature, arity, target, other, names)
                for other in target.signatures
                for attempt in (_fit, _fit_without_optional)
            ),
            key=lambda fit: fit.cost,
        )
        for signature in ours
    ]
    worst = max(fits, key=lambda fit: fit.cost)
    at_odds = (f.casts.items() - worst.casts.items() or f.dropped != worst.dropped for f in fits)
    if not worst.problems and any(at_odds):
        worst.problems.append("CUDA's overloads need different conversions")
    return worst


def _fit(
    ours: Signature, arity: int, target: Declaration, theirs: Signature, counterpart: Counterpart
) -> Fit:
    fit = Fit(target, [p.name or f"arg{i + 1}" for i, p in enumerate(ours.parameters[:arity])])
    given = arity if arity in theirs.arities else len(ours.parameters)
    if given not in theirs.arities:
        listed = ", ".join(p.name or str(p.type) for p in theirs.parameters)
        fit.problems.append(f"it takes ({listed})")
        fit.wrong_count = True
        return fit
    fit.defaults = [p.default or "" for p in ours.parameters[arity:given]]
    for index in range(given):
        _pass(fit, index, ours.parameters[index], theirs.parameters[index], counterpart)
    fit.problems += _moved(ours.parameters[:given], theirs.parameters[:given])
    result, other = ours.result.canonical(counterpart), theirs.result.canonical()
    if result.name != "void" and not _converts(other, result):
        fit.problems.append(f"it returns {theirs.result}, not {ours.result}")
    return fit


def _fit_without_optional(
    ours: Signature, arity: int, target: Declaration, theirs: Signature, counterpart: Counterpart
) -> Fit:
    whole = _fit(ours, arity, target, theirs, counterpart)
    optional = next(filter(_OPTIONAL.fullmatch, whole.parameters), None)
    if optional is None:
        return whole
    rest = replace(ours, parameters=tuple(p for p in ours.parameters if p.name != optional))
    fit = _fit(rest, arity - 1, target, theirs, counterpart)
    return whole if fit.problems else replace(fit, parameters=whole.parameters, dropped=optional)


def _pass(fit: Fit, index: int, ours: Parameter, theirs: Parameter, names: Counterpart) -> None:
    given, wanted = ours.type.canonical(names), theirs.type.canonical()
    name = ours.name or f"argument {index + 1}"
    if ours.type.is_device_address and _converts(given, wanted) and not wanted.is_generic:
        cast = str(theirs.type.unqualified())  # The translation keeps it an integer.
        is_typed = _TAKE_ADDRESSES_ON_NVIDIA.fullmatch(fit.target.name)
        fit.casts[index] = cast.replace("void*", "hipDeviceptr_t", 1) if is_typed else cast
    elif ours.type.is_device_address and wanted.is_generic:
        fit.problems.append(f"it takes a typed pointer for {name}")
    elif _converts(given, wanted):
        narrower = given.is_integer and wanted.is_integer and wanted.size < given.size
        if narrower and not _SMALL.fullmatch(name):
            fit.narrowed.append(f"{name} as {theirs.type.unqualified()}")
    elif _cast_is_exact(given, wanted):
        fit.casts[index] = str(theirs.type.unqualified())
    else:
        fit.problems.append(f"it takes {theirs.type} {theirs.name} for {ours.type} {name}")


def _moved(ours: tuple[Parameter, ...], theirs: tuple[Parameter, ...]) -> list[str]:
    """Parameters of one type can swap places without the compiler noticing."""
    names, others = [_stem(p.name) for p in ours], [_stem(p.name) for p in theirs]
    return [
        f"it takes {ours[index].name} in another position"
        for index, (name, other) in enumerate(zip(names, others, strict=True))
        if name and name != other and name in others and other in names
    ]


def _stem(parameter: str) -> str:
    """`hDst`, `pDst` and `dst_out` are all `dst`."""
    return re.sub(r"^p?[hp](?=[A-Z])|_out$|_", "", parameter).lower()


def _value(of: CType) -> CType:
    return (of.inner if of.kind == "reference" else of).unqualified()


def _converts(given: CType, wanted: CType) -> bool:
    """Whether C++ converts implicitly, and the meaning stays."""
    given, wanted = _value(given), _value(wanted)
    if given == wanted or wanted.kind == "generic":
        return True
    if wanted.is_integer:
        return given.is_integer or given.kind == "enum"
    if given.kind == wanted.kind == "pointer":
        pointee, other = given.inner, wanted.inner
        if other.is_generic:
            return other.kind == "generic" or _converts(pointee, other)
        if pointee.kind in ("generic", "function") and pointee != other:
            return False
        if other.name == "void":
            return other.const >= pointee.const and pointee.kind != "record"
        return _adds_const(pointee, other)
    return (given.name, wanted.name) == ("float", "double")


def _adds_const(pointee: CType, other: CType) -> bool:
    if pointee.unqualified() == other.unqualified():
        return other.const >= pointee.const
    both_pointers = pointee.kind == other.kind == "pointer"
    return both_pointers and other.const and _adds_const(pointee.inner, other.inner)


def _cast_is_exact(given: CType, wanted: CType) -> bool:
    """Pointers to the same bytes: only const, signedness or `void` differs."""
    if not given.kind == wanted.kind == "pointer" or wanted.is_generic:
        return False
    pointee, other = given.inner.unqualified(), wanted.inner.unqualified()
    if pointee == other or (other.name == "void" and pointee.kind != "record"):
        return True
    if pointee.name == "void":
        return other.kind == "builtin"
    if pointee.is_integer and other.is_integer:
        return pointee.size == other.size
    return _cast_is_exact(pointee, other)
