"""Looking through a name that the file defines exactly once."""

from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source, once_per_source

_MAX_DEPTH = 8
_ASSIGNED = regex(r"\s*=(?!=)([^;{}]+)")


def spelled_out(source: Source, code: str) -> str:
    """What a constant, a macro or a type alias stands for, without blanks; else `code` itself."""
    for _ in range(_MAX_DEPTH):
        values = _values(source, code.strip()) if code.strip().isidentifier() else set()
        if len(values) != 1:
            break
        (code,) = values
    return "".join(code.split())


@once_per_source
def _values(source: Source, name: str) -> set[str]:
    code, index = source.statements, index_of(source)
    found = [macro.code for macro in source.macros_by_name.get(name, ())]
    for word in source.find({name}):
        declared = index.at(word)
        if declared and declared.kind == "template parameter":
            return set()
        if declared and declared.kind == "alias":
            found.append(declared.type + declared.indirection or name)
        elif declared and declared.value:
            found.append(declared.value.of(source.code))
        elif code.startswith(name, word.start) and code[word.start - 1] not in ".>":
            found += assigned.groups() if (assigned := _ASSIGNED.match(code, word.end)) else ()
    return {value.strip() for value in found} - {name}
