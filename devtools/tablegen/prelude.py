"""The types of CUDA's names, as the short declarations that libclang is given for its headers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from devtools.tablegen.c_types import CType
from devtools.tablegen.declarations import Declaration, Declarations, Signature
from devtools.tablegen.headers import library_of

_HEADING = "# Written by `python -m devtools.tablegen tables`, from CUDA's headers.\n"
_LIBRARIES = ("runtime", "driver", "device", "curand")
_NUMBER = re.compile(r"\(?-?\d[\w.+-]*\)?")
_ANY_NUMBERS = "template <class... A> requires (__is_arithmetic(A) && ...)"


def prelude_text(cuda: Declarations) -> str:
    chosen = (d for _, d in sorted(cuda.items()) if _is_wanted(d))
    texts = ((entry.name, " ".join(dict.fromkeys(_declared(entry, cuda)))) for entry in chosen)
    return _HEADING + "".join(f"{name}: {text}\n" for name, text in texts if text)


def _is_wanted(entry: Declaration) -> bool:
    """Of the other libraries only the enumerations matter, as ROCm numbers some differently."""
    is_enumeration = entry.kind == "type" and entry.type and entry.type.canonical().kind == "enum"
    return bool(is_enumeration) or library_of(entry.header) in _LIBRARIES


def _declared(entry: Declaration, cuda: Declarations) -> Iterator[str]:
    name, type_ = entry.name, entry.type
    if entry.kind == "function":
        yield from _function(entry, cuda)
    elif entry.kind == "constant" and type_ and _is_writable(type_):
        yield f"constexpr auto {name} = {type_}({entry.value});"
    elif entry.kind == "constant" and _NUMBER.fullmatch(entry.macro or ""):
        yield f"constexpr auto {name} = {entry.macro};"
    elif entry.kind == "constant" or not type_ or not _is_writable(type_):
        return
    elif type_.name != name or type_.kind == "typedef":
        yield f"typedef {_written(type_.inner if type_.name == name else type_)} {name};"
    elif type_.kind == "enum":
        yield f"enum {name} : int;"
    else:
        members = {m.name: m.type for m in entry.members if m.name and _is_writable(m.type)}
        yield f"struct {name} {{ {''.join(f'{_written(t)} {n}; ' for n, t in members.items())}}};"


def _function(entry: Declaration, cuda: Declarations) -> Iterator[str]:
    name, signatures = entry.name, entry.signatures
    results = {signature.result for signature in signatures}
    is_for_device = library_of(entry.header) == "device" or len(results) > 1
    if name.startswith(("tex", "surf")) and any(result.is_generic for result in results):
        yield f"template <class T = void> T {name}(...);"
    elif is_for_device and all(map(_is_plain, signatures)):
        yield from (_prototype(name, signature) for signature in signatures)
        yield from _overloads_of_c_maths(entry, cuda.get(f"{name}f"))
    elif len(results) == 1 and _is_writable(result := results.pop()):
        yield f"template <class...> {_written(result)} {name}(...);"


def _overloads_of_c_maths(entry: Declaration, twin: Declaration | None) -> Iterator[str]:
    """C++ has `sqrt` for floats and integers too, which CUDA takes from the host's library."""
    if twin and "math_functions" in entry.header and twin.signatures:
        for_double = next((s for s in entry.signatures if "double" in str(s.parameters)), None)
        if for_double and "float" in str(twin.signatures[0].parameters):
            yield _prototype(entry.name, twin.signatures[0])
            yield f"{_ANY_NUMBERS} {for_double.result} {entry.name}(A...);"
            yield f"namespace std {{ using ::{entry.name}; }}"


def _prototype(name: str, signature: Signature) -> str:
    types = (
        _written(p.type.unqualified()) + " = {}" * bool(p.default) for p in signature.parameters
    )
    return f"{_written(signature.result)} {name}({', '.join(types)});"


def _is_plain(signature: Signature) -> bool:
    return all(map(_is_writable, (signature.result, *(p.type for p in signature.parameters))))


def _is_writable(type_: CType) -> bool:
    is_named = not re.search(r"[(<]", type_.name)
    return (
        type_.kind not in ("function", "generic")
        and is_named
        and all(map(_is_writable, type_.parts))
    )


def _written(type_: CType) -> str:
    """A pointer declares its struct, which may be opaque or come later."""
    if type_.kind == "pointer" and type_.inner.kind == "record":
        return f"{'const ' * type_.inner.const}struct {type_.inner.name}*"
    return str(type_)
