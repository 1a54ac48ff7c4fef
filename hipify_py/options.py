"""The choices that change what a translation looks like."""

import re
from dataclasses import dataclass
from typing import Literal

from hipify_py.errors import HipifyError

ROCM_RELEASES = ("6.4", "7.2")  # Those whose headers the tables are made from, oldest first.
CHOICES = {
    "launch": ("ggl", "chevrons"),
    "warp": ("32", "native"),
    "suffix": (".cpp", ".hip", ".cu"),
    "rocm": ROCM_RELEASES,
}


class _Default(str):
    """A value that nobody chose."""


class _DefaultTargets(tuple[str, ...]):
    """The same, for a list."""


_TARGETS = _DefaultTargets(["gfx942"])


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to translate. Each field matches the flag and the setting of the same name."""

    launch: Literal["ggl", "chevrons"] = "ggl"
    warp: Literal["32", "native"] = "32"
    suffix: Literal[".cpp", ".hip", ".cu"] = _Default(".cpp")  # type: ignore[assignment]
    arch: tuple[str, ...] = _TARGETS
    rocm: Literal["6.4", "7.2"] = "6.4"  # The oldest release that the output is for.

    @property
    def has_suffix_set(self) -> bool:
        """If not, the kernels of a PyTorch extension keep `.cu`."""
        return not isinstance(self.suffix, _Default)

    @property
    def has_arch_set(self) -> bool:
        """If not, a build that names no target goes on leaving the choice to its compiler."""
        return not isinstance(self.arch, _DefaultTargets)

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise HipifyError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if isinstance(self.arch, str) or not self.arch:
            raise HipifyError("arch must be a list of AMD targets, such as gfx942")
        for target in self.arch:
            if not re.fullmatch(r"gfx[0-9a-f]{3,4}(:\w+[+-])*", target):
                raise HipifyError(f"arch must name AMD targets, such as gfx942, not {target!r}")
