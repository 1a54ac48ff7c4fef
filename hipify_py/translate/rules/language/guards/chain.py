"""One `#if` chain that tests CUDA's macros: what it selects for given values of them."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from hipify_py.mapping import Condition
from hipify_py.semantics.idle_branches import does_work, fills
from hipify_py.source.conditions import Node, evaluate, parse_condition, parse_expression
from hipify_py.source.directives import Branch, Chain
from hipify_py.translate.contract import Unit

# The values that stand in for CUDA's version macros on AMD, where not the newest.
Choice = Mapping[str, int]

_LOGICAL = ("&&", "||", "!", "()")
# A threshold that cannot be resolved is taken to lie between the oldest and the newest version.
_SOME_THRESHOLD = 2
_MAX_MACRO_DEPTH = 8


class GuardChain:
    def __init__(self, unit: Unit, chain: Chain) -> None:
        self._unit = unit
        self.chain = chain
        self._selections: dict[frozenset[tuple[str, int]], list[Branch]] = {}
        self.tests = {b: parse_condition(unit.source.code, b) for b in chain.branches}
        nodes = [node for test in self.tests.values() if test for node in test.walk()]
        known = unit.tables.conditions
        self.macros = {n.text: known[n.text] for n in nodes if n.text in known}
        self.device_only = any(condition.device_only for condition in self.macros.values())
        self.has_fixed_architecture = unit.copy is not None

    def atoms(self, node: Node | None, parent: str = "") -> Iterator[tuple[Node, str]]:
        """The smallest whole tests that involve a CUDA macro, each with the operator above it."""
        if node and node.kind in _LOGICAL:
            for operand in node.operands:
                yield from self.atoms(operand, node.kind)
        elif node and self.conditions_in(node):
            yield node, parent

    def conditions_in(self, node: Node) -> list[Condition]:
        return [self.macros[each.text] for each in node.walk() if each.text in self.macros]

    @cached_property
    def thresholds(self) -> frozenset[tuple[str, int]]:
        """The values with which each version macro is compared."""
        found = set()
        for atom, _ in (pair for test in self.tests.values() for pair in self.atoms(test)):
            names = {n.text for n in atom.walk() if n.text in self.macros}
            values = {self._constant(n) for n in atom.walk() if n.text not in self.macros}
            for name in names:
                if self.macros[name].newest == 1:
                    found.add((name, 1))
                elif self.macros[name].newest:
                    found |= {(name, value) for value in values if value and value > 1}
        return frozenset(found)

    def choices(self) -> Iterator[Choice]:
        """The newest versions, then ever older ones, and last those beyond the newest."""
        yield {}
        values = {(name, v) for name, value in self.thresholds for v in (value, value - 1)}
        newest = {name: condition.newest or 1 for name, condition in self.macros.items()}
        older = sorted(((v, name) for name, v in values if v < newest[name]), reverse=True)
        newer = sorted((v, name) for name, v in values if v > newest[name])
        yield from ({name: value} for value, name in older + newer)

    def everywhere(self, value: int, device_only: bool = False) -> Choice:
        return {n: value for n, c in self.macros.items() if c.device_only or not device_only}

    def holds(self, atom: Node, choice: Choice) -> bool:
        def value_of(name: str) -> int | None:
            condition = self.macros.get(name)
            return choice.get(name, condition.newest or 1) if condition else None

        return bool(evaluate(self._resolved(atom), value_of))

    def selected(self, choice: Choice) -> list[Branch]:
        """The branches that can be compiled; the user's own macros may leave several."""
        key = frozenset(choice.items())
        if key not in self._selections:
            self._selections[key] = self._select(choice)
        return self._selections[key]

    def _select(self, choice: Choice) -> list[Branch]:
        possible = []
        for branch, test in self.tests.items():
            value = evaluate(test and self._decided(test, choice), lambda _: None)
            if value != 0:
                possible.append(branch)
                if value is not None:
                    break
        return possible

    def _decided(self, node: Node, choice: Choice) -> Node:
        if node.kind in _LOGICAL:
            return node._replace(operands=tuple(self._decided(n, choice) for n in node.operands))
        if self.conditions_in(node):
            return Node("number", node.span, str(int(self.holds(node, choice))))
        return node

    def _resolved(self, node: Node) -> Node:
        if node.kind in ("name", "call") and node.text not in self.macros:
            return Node("number", node.span, str(self._constant(node)))
        return node._replace(operands=tuple(map(self._resolved, node.operands)))

    def _constant(self, node: Node) -> int | None:
        if node.kind not in ("name", "call", "number"):
            return None
        value = evaluate(node, self._macro_value)
        return _SOME_THRESHOLD if value is None or value < 0 else value

    def _macro_value(self, name: str, depth: int = 0) -> int | None:
        macros = self._unit.macros_named(name)
        if not macros or depth > _MAX_MACRO_DEPTH:
            return None
        body = parse_expression(macros[0].code)
        return evaluate(body, lambda inner: self._macro_value(inner, depth + 1))

    def does_work(self, branch: Branch) -> bool:
        return does_work(self._unit.source, branch)

    def only_includes(self, branch: Branch) -> bool:
        return not re.sub(r"#\s*include\b.*", "", branch.body.of(self._unit.source.code)).strip()

    def refuses(self, branch: Branch) -> bool:
        return not self.does_work(branch) and bool(branch.body.of(self._unit.source.code).strip())

    def skips_a_part(self, choice: Choice) -> bool:
        """Whether a function goes on without its code for newer GPUs than the fixed one."""
        return (
            self.has_fixed_architecture
            and self.device_only
            and self.holds_device_work
            and not self.is_a_whole_body
            and not any(self.does_work(b) or self.refuses(b) for b in self.selected(choice))
            and any(map(self.does_work, set(self.tests) - set(self.selected(self.everywhere(1)))))
        )

    @cached_property
    def holds_device_work(self) -> bool:
        """Whether the chain is in a function or around a kernel, and not among declarations."""
        source, chain = self._unit.source, self.chain
        in_function = source.outline.function_at(chain.start) is not None
        return in_function or "__global__" in source.code[chain.start : chain.end]

    @cached_property
    def is_a_whole_body(self) -> bool:
        source, chain = self._unit.source, self.chain
        function = source.outline.function_at(chain.start)
        if not function:
            return self.holds_device_work
        return fills(source, chain, function.body, self.has_fixed_architecture)


def cuda_macros_in(unit: Unit, branch: Branch) -> list[str]:
    words = re.findall(r"\w+", branch.directive.rest.of(unit.source.code))
    return [word for word in words if word in unit.tables.conditions]
