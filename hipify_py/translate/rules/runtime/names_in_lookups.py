"""CUDA's functions and libraries, loaded by name at run time."""

import re
from collections.abc import Iterator

from hipify_py.source.patterns import regex
from hipify_py.translate.contract import Report, Result, Unit

_LOADERS = frozenset({"dlopen", "dlsym", "GetProcAddress", "LoadLibrary", "LoadLibraryA"})
_NVIDIA_LIBRARY = regex(r"\b(?:lib)?(?:nv)?cu(?:da|dart|blas|dnn|fft|rand)[\d_]*\.(?:so|dll)")


def report_names_in_lookups(unit: Unit) -> Iterator[Result]:
    """Strings are never translated, so a function or library loaded by name stays NVIDIA's."""
    source = unit.source
    for word in unit.find(_LOADERS):
        call = source.brackets.call_after(word.end)
        for argument in call.arguments if call else ():
            literal = re.fullmatch(r'L?"(.*)"', argument.of(source.text))
            if literal and (literal[1] in unit.tables.names or _NVIDIA_LIBRARY.search(literal[1])):
                message = (
                    f"{word.name} asks for {literal[0]} at run time, which ROCm does not have. "
                    "Change the string to ROCm's name."
                )
                yield Report(argument.start, "warning", "name-in-string", message)
