"""C types as plain values, so that a CUDA type and a ROCm type can be compared."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

Kind = Literal[
    "builtin", "typedef", "record", "enum", "pointer", "reference", "function", "generic"
]


@dataclass(frozen=True)
class CType:
    """`parts` holds the pointee, a typedef's meaning, or a function's result and parameters."""

    kind: Kind
    name: str = ""
    const: bool = False
    parts: tuple[CType, ...] = ()
    size: int = 0

    @property
    def inner(self) -> CType:
        return self.parts[0]

    @property
    def is_integer(self) -> bool:
        return self.kind == "builtin" and self.name not in ("void", "float", "double")

    @property
    def is_generic(self) -> bool:
        return self.kind == "generic" or any(part.is_generic for part in self.parts)

    @property
    def is_device_address(self) -> bool:
        """Whether this is `CUdeviceptr`, or points to one."""
        if self.kind == "pointer":
            return self.inner.is_device_address
        return self.kind == "typedef" and self.name.startswith("CUdeviceptr")

    def unqualified(self) -> CType:
        return replace(self, const=False)

    def canonical(self, counterpart: Callable[[str], CType | None] = lambda _: None) -> CType:
        """The type without typedefs, where each name that has a counterpart becomes that."""
        other = counterpart(self.name) if self.kind in ("typedef", "record", "enum") else None
        if other is not None:
            meaning = other.canonical()
        elif self.kind == "typedef":
            meaning = self.inner.canonical(counterpart)
        else:
            meaning = replace(self, parts=tuple(p.canonical(counterpart) for p in self.parts))
        return replace(meaning, const=meaning.const or self.const)

    def __str__(self) -> str:
        if self.kind in ("pointer", "reference"):
            sign = "*" if self.kind == "pointer" else "&"
            return f"{self.inner}{sign}{' const' if self.const else ''}"
        if self.kind == "function":
            return f"{self.inner}({', '.join(map(str, self.parts[1:]))})"
        return f"const {self.name}" if self.const else self.name
