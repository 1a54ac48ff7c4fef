"""The branches that the AMD build leaves out, in a tree that stands in for one GPU and toolkit.

Libraries seldom test `__CUDA_ARCH__` where they use an instruction. They test a feature macro that
another header defines, so macros are followed through every header in reach. One that no header
defines may come from the build, and decides nothing.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.idle_branches import only_prepares
from hipify_py.source.conditions import Node, evaluate, parse_condition, parse_expression
from hipify_py.source.directives import Branch, Chain, Macro
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source

SKIPPED_PART = (
    "AMD leaves this out, and has nothing in its place: in a tree that carries CUTLASS it stands "
    "in for sm_80. Check that the function does its work on that GPU."
)
_ARCHITECTURE = "__CUDA_ARCH__"
_FEATURE = regex(r"__CUDA_ARCH_(?:FEAT_\w+|(?:FAMILY_)?SPECIFIC__)")
_NEWER_ARCHITECTURES = (890, 900, 1000, 1010, 1030, 1200, 1210)
_FIXED = {
    **dict.fromkeys(("__HIP__", "__HIPCC__", "__HIP_PLATFORM_AMD__", "__clang__", "true"), 1),
    **dict.fromkeys(("__CUDACC__", "__NVCC__"), 1),  # Their tests are made to hold on AMD.
    **dict.fromkeys(("__CUDA__", "__CUDACC_RTC__", "__HIPCC_RTC__", "_NVHPC_CUDA", "false"), 0),
}


class _Meaning(NamedTuple):
    """Of a macro. None is for what is not known."""

    defined: int | None
    value: int | None


_UNKNOWN, _UNDEFINED = _Meaning(None, None), _Meaning(0, 0)


class Pass:
    """One run of the preprocessor. `architecture` is 0 for the host's."""

    def __init__(self, context: Context, architecture: int, is_newer: bool = False) -> None:
        self._context = context
        self._architecture = architecture
        self._is_newer = is_newer
        self._meanings: dict[str, _Meaning] = {}
        self._tests: dict[tuple[Source, str, str, bool], int | None] = {}

    def takes(self, source: Source, chain: Chain, is_open: bool = False) -> dict[Branch, bool]:
        """The branches that it may compile, each with whether it surely does. An open chain may
        be given any version."""
        taken: dict[Branch, bool] = {}
        for branch in chain.branches:
            value = self._test(source, branch, is_open)
            if value != 0:
                taken[branch] = value is not None and not taken
                if value is not None:
                    break
        return taken

    def _test(self, source: Source, branch: Branch, is_open: bool) -> int | None:
        key = source, branch.directive.keyword, branch.directive.rest.of(source.code), is_open
        if key not in self._tests:
            self._tests[key] = self._evaluate(source, parse_condition(source.code, branch), is_open)
        return self._tests[key]

    def _evaluate(self, source: Source, node: Node | None, is_open: bool = False) -> int | None:
        return evaluate(node and self._resolved(source, node, is_open), lambda _: None)

    def _resolved(self, source: Source, node: Node, is_open: bool) -> Node:
        if node.kind not in ("name", "call", "defined"):
            operands = (self._resolved(source, each, is_open) for each in node.operands)
            return node._replace(operands=tuple(operands))
        if is_open and node.text in self._context.tables.conditions:
            return node
        meaning = self._built_in(source, node.text) or self._of_macro(node.text)
        value = meaning.defined if node.kind == "defined" else meaning.value
        return node if value is None else Node("number", node.span, str(value))

    def _built_in(self, source: Source, name: str) -> _Meaning | None:
        value: int | None
        if name == _ARCHITECTURE:
            value = self._architecture
        elif name == "__HIP_DEVICE_COMPILE__":
            value = int(self._architecture > 0)
        elif _FEATURE.fullmatch(name):
            value = self._architecture if self._is_newer else 0
        elif name in _FIXED:
            value = _FIXED[name]
        elif name in self._context.tables.conditions:
            if not (value := self._version(source, name)):
                return _UNKNOWN
        else:
            return None
        return _Meaning(int(value > 0), value)

    def _version(self, source: Source, name: str) -> int | None:
        """Outside the copy, each test of the toolkit's version makes a choice of its own."""
        tables, copy = self._context.tables.base, self._context.copy
        if self._is_newer:
            return tables.conditions[name].newest
        return copy.of.versions_inside.get(name) if copy and copy.holds(source.path) else None

    def _of_macro(self, name: str) -> _Meaning:
        if name not in self._meanings:
            # What a test sees that guards the macro's own definition. A build may set a switch.
            is_switch = all(m.parameters is None for m in self._context.macros_named(name))
            self._meanings[name] = _UNKNOWN if is_switch and not self._is_newer else _UNDEFINED
            self._meanings[name] = self._from_definitions(name)
        return self._meanings[name]

    def _from_definitions(self, name: str) -> _Meaning:
        files = (self._context.source, *self._context.all_headers)
        definitions = [(f, macro) for f in files for macro in f.macros_by_name.get(name, ())]
        reached = [(f, m, self._reaches(f, m)) for f, m in definitions]
        live = [(file, macro, surely) for file, macro, surely in reached if surely is not False]
        if not live:
            return _UNDEFINED if definitions else _UNKNOWN
        if not any(surely for *_, surely in live) or any(name in _undefined(f) for f in files):
            return _UNKNOWN
        values = {self._evaluate(file, parse_expression(macro.code)) for file, macro, _ in live}
        return _Meaning(1, values.pop() if len(values) == 1 else None)

    def _reaches(self, source: Source, macro: Macro) -> bool | None:
        offset = macro.directive.start
        verdict: bool | None = True
        for chain in source.chains:
            if chain.start < offset < chain.end:
                taken = self.takes(source, chain)
                branch = next((b for b in taken if b.body.holds(offset)), None)
                if branch is None:
                    return False
                verdict = verdict if taken[branch] else None
        return verdict


@once_per_source
def _undefined(source: Source) -> frozenset[str]:
    lines = (line for line in source.directives if line.keyword == "undef")
    return frozenset(line.rest.of(source.code).strip() for line in lines)


class Choice(NamedTuple):
    """What becomes of one chain that the AMD build reaches."""

    chain: Chain
    on_device: Mapping[Branch, bool]  # As from `Pass.takes`.
    left_out: list[Branch]  # Neither the device's pass nor the host's compiles these.


class LeftOut:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.architecture = context.tables.conditions[_ARCHITECTURE].newest or 0
        self._device, self._host = Pass(context, self.architecture), Pass(context, 0)
        self._newer = [Pass(context, each, is_newer=True) for each in _NEWER_ARCHITECTURES]
        self.choices = list(self._choose())
        self.regions = Regions(b.body for choice in self.choices for b in choice.left_out)

    def on_newer_gpus(self, chain: Chain) -> Iterator[dict[Branch, bool]]:
        return (self._takes(each, chain) for each in self._newer)

    def empties(self, body: Span) -> bool:
        """Whether the device pass skips part of a function, and the rest does nothing."""
        first, last = (bisect_left(self.choices, at, key=lambda c: c.chain.start) for at in body)
        choices = self.choices[first:last]
        skipped = Regions(b.body for c in choices for b in c.chain.branches if b not in c.on_device)
        bounds = [body.start, *(at for span in skipped for at in span), body.end]
        code = self._context.source.statements
        rest = (code[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
        return bool(skipped) and all(map(only_prepares, rest))

    def _takes(self, run: Pass, chain: Chain) -> dict[Branch, bool]:
        """Outside the copy, a chain that tests a version by itself may be given another one."""
        return run.takes(self._context.source, chain, is_open=not self._context.is_in_copy)

    def _choose(self) -> Iterator[Choice]:
        source = self._context.source
        skipped: list[Branch] = []
        for chain in source.chains:
            skipped = [branch for branch in skipped if branch.body.end > chain.start]
            is_skipped = any(branch.body.holds(chain.start) for branch in skipped)
            # The project's tests for HIP have rules of their own. The copy's are an earlier run's.
            is_own = chain.start in source.platform_branches.conditions
            if not is_skipped and (self._context.is_in_copy or not is_own):
                device, host = self._takes(self._device, chain), self._takes(self._host, chain)
                left_out = [b for b in chain.branches if b not in device and b not in host]
                skipped += left_out
                yield Choice(chain, device, left_out)


@lru_cache(maxsize=4)  # Several rules ask, one after another.
def left_out(context: Context) -> LeftOut | None:
    """None unless the tree carries a library that fixes the versions."""
    return LeftOut(context) if context.copy else None
