"""The prelude, with vectors and `dim3` that accept what ROCm 6.4's accept."""

import re

from hipify_py.semantics.cuda_types import VECTORS, WIDE

_DEFINITION = re.compile(r"struct (alignas\(\d+\) )?(\w+) \{[^{}]*\};")
_SHAPE_CONVERSION = re.compile(r"constexpr (?:dim3\(uint3|operator uint3).*")


def as_in_hip(prelude: str) -> str:
    return _SHAPE_CONVERSION.sub("", _DEFINITION.sub(_as_class, prelude))


def _as_class(definition: re.Match[str]) -> str:
    alignment, name = definition[1] or "", definition[2]
    if name not in VECTORS or name in WIDE:
        return definition[0]
    element, length = VECTORS[name]
    axes = "xyzw"[:length]
    parameters = ", ".join(f"{axis.upper()} {axis}" for axis in axes)
    values = ", ".join(f"static_cast<{element}>({axis})" for axis in axes)
    # HIP copies a single value to all elements, which is as bad as refusing it.
    single = f"explicit {name}({element}) = delete;" if length > 1 else ""
    return (
        f"struct {alignment}__{name} {{ union {{ {element} __all[{length}];"
        f" struct {{ {element} {', '.join(axes)}; }}; }}; }};"
        f"struct {name} : __{name} {{ {name}() = default; {single}"
        f" template <{', '.join(f'class {axis.upper()}' for axis in axes)}>"
        f" {'explicit' * (length == 1)} constexpr {name}({parameters})"
        f" : __{name}{{{{{{{values}}}}}}} {{}} }};"
    )
