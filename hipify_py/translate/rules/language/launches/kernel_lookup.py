"""nvcc finds a launched kernel through its arguments' namespaces, and hipcc does not."""

import re
from collections import Counter

from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Unit


def missing_qualifier(unit: Unit, callee: Span) -> str:
    """What must go before the kernel's name, such as `ops::`, for ordinary lookup to find it."""
    source = unit.source
    name = callee.of(source.code).partition("<")[0].strip()
    files = [each for each in (source, *unit.headers) if name in each.words]
    if not any(map(_opens_a_namespace, files)):
        return ""
    homes = [home for each in files for home in _kernel_homes(each).get(name, ())]
    caller = source.outline.function_at(callee.start)
    if len(set(homes)) != 1 or not caller or caller.name.startswith(homes[0]):
        return ""
    # A prototype or a using-declaration may well make it visible.
    declared = sum(_declared_names(each)[name] for each in files)
    wanted = {name, homes[0].split("::")[-2]}
    is_opened = any(not wanted.isdisjoint(_opened_names(each)) for each in (source, *unit.headers))
    return "" if is_opened or declared > len(homes) else homes[0]


@once_per_source
def _declared_names(source: Source) -> Counter[str]:
    return Counter(re.findall(r"(?:void|\)) *\s(\w+)\s*\(", source.code))


@once_per_source
def _opened_names(source: Source) -> set[str]:
    heads = re.findall(r"(?:using|inline)\s([\w\s:]*)", source.code)
    return set(re.findall(r"\w+", " ".join(heads)))


@once_per_source
def _opens_a_namespace(source: Source) -> bool:
    return "namespace" in source.words and bool(re.search(r"namespace\s+[\w:]+\s*\{", source.code))


@once_per_source
def _kernel_homes(source: Source) -> dict[str, list[str]]:
    """For each kernel's bare name, the qualifier of each definition."""
    homes: dict[str, list[str]] = {}
    for function in source.outline.functions:
        scope, colons, name = function.name.rpartition("::")
        if function.is_kernel:
            homes.setdefault(name, []).append(scope + colons)
    return homes
