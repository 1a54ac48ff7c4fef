"""Following a kernel through its statements and calls, with the threads that may be at each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from hipify_py.semantics.lockstep import values
from hipify_py.semantics.lockstep.calls import OPAQUE, Intrinsics
from hipify_py.semantics.lockstep.events import (
    Fork,
    Meeting,
    Moment,
    Poll,
    Signal,
    Step,
    Wait,
    Write,
)
from hipify_py.semantics.lockstep.expressions import Frame, TooMuchWork, last_name, text_of
from hipify_py.semantics.lockstep.program import Program, Routine
from hipify_py.semantics.lockstep.signals import Use
from hipify_py.semantics.lockstep.values import Value, number, ranks, uniform, unknown
from hipify_py.source.patterns import regex
from hipify_py.source.syntax import unwrap

_MOST_CALLS = 12
_MOST_WAITS = 200
_SHORT_FUNCTION = 400  # Characters. Such a one may well compute the number of a lane.
_LOOPS = ("while_statement", "do_statement", "for_statement", "for_range_loop")
_CLASSES = ("type_identifier", "qualified_identifier", "template_type")
_STEPPED = regex(
    r"(?<![.>] )\b(\w+) (?:\+\+|--|(?:[-+*/]|<<|>>)=|= \1 [-+*/])|(?:\+\+|--) (\w+)\b(?! [.\[]| ->)"
)
_ASSIGNED = regex(r"(?<![.>] )\b(\w+) [|&^%]?= ")


@dataclass(eq=False)
class _Loop:
    """It is also an origin: that of each value which one round hands to the next."""

    frame: Frame
    label: str = ""  # For a loop that a `goto` makes.
    is_switch: bool = False
    counter: object = field(default_factory=object)  # The origin of what each round steps.
    exits: frozenset[object] = frozenset()  # The origins of what ends it.
    tests: list[Value] = field(default_factory=list)
    has_jumps: bool = False
    continuing: int = 0
    outer_sides: int = 0  # How many branches it stands in.
    # Its condition differs between threads that may go round a different number of times.
    leaving: Fork = field(default_factory=lambda: Fork(number(0)))

    def may_end_by(self, *tests: Value) -> None:
        self.leaving.condition = unknown("leaving", self.leaving.condition, *tests)


class Walk(Intrinsics):
    def __init__(
        self,
        program: Program,
        routine: Routine,
        involved: frozenset[str],
        threads: int,
        row: int,
    ):
        super().__init__(program, routine, threads, row)
        self.called: set[Routine] = set()
        self.given_up_at: Moment | None = None
        self._waits_left = _MOST_WAITS
        self._involved = involved
        self._loops: list[_Loop] = []

    def run(self) -> "Walk":
        routine = self.frame.routine
        start = self.now(routine.root)
        try:
            if routine.definition:
                self._enter(routine.definition, [])
        except (TooMuchWork, RecursionError):
            self.given_up_at = start
        return self

    def own_call(
        self, node: Node, name: str, this: Value | None, arguments: list[Value]
    ) -> Value | None:
        caller = self.frame
        calls = (*caller.calls, Step(caller.routine, node))
        closure = caller.variables.get(name, number(0)).closure
        if len(calls) > _MOST_CALLS or name == OPAQUE:
            return None
        if isinstance(closure, tuple):
            home, definition = closure
            variables, in_memory = dict(home.variables), dict(home.in_memory)
            self.frame = replace(
                home, calls=calls, variables=variables, in_memory=in_memory, result=None
            )
        elif routine := self._callee(name, this, len(arguments)):
            self.called.add(routine)
            self.frame, definition = Frame(routine, calls, this or caller.this), routine.definition
        else:
            return None
        before = self.active, self.sides, self.control
        references = self._enter(definition, arguments)
        callee, self.frame = self.frame, caller
        self.active, self.sides, self.control = before
        listed = node.child_by_field_name("arguments")
        for index, given in enumerate(listed.named_children if listed else ()):
            if text_of(given) in caller.variables and references.get(index) in callee.variables:
                self.assign(given, callee.variables[references[index]])
        return callee.result or uniform(name)

    def _callee(self, name: str, this: Value | None, count: int) -> Routine | None:
        """Overloads are told apart by their class and their number of parameters."""
        if any(
            last_name(call.node.child_by_field_name("function")) == name
            for call in self.frame.calls[:-1]
        ):
            return None
        classes = set(re.findall(r"\w+", this.type)) if this else set()
        ranked = []
        for source, function in self.program.functions(name):
            if (
                name not in self._involved
                and function.body.end - function.body.start > _SHORT_FUNCTION
            ):
                continue
            routine = self.program.routine(source, function.parameters, function.body)
            if routine.definition and (spare := len(_parameters(routine.definition)) - count) >= 0:
                ranked.append((classes.isdisjoint(function.name.split("::")), spare, routine))
        return min(ranked, key=lambda each: each[:2])[2] if ranked else None

    def _enter(self, definition: Node, arguments: Sequence[Value]) -> dict[int, str]:
        """Gives the parameters that are references, by their positions."""
        references = {}
        for index, parameter in enumerate(_parameters(definition)):
            declarator = parameter.child_by_field_name("declarator")
            name = text_of(unwrap(declarator).name)
            given = arguments[index] if index < len(arguments) else None
            if not given and (default := parameter.child_by_field_name("default_value")):
                given = self.value(default)
            if not given:
                given = uniform(name)._replace(place=name)
                given = given._replace(address=given) if "&" in text_of(declarator) else given
            self._bind(parameter, declarator, given)
            if "&" in text_of(declarator) and "const" not in text_of(parameter):
                references[index] = name
        self._statement(definition.child_by_field_name("body"))
        return references

    def _bind(self, declaration: Node, declarator: Node | None, value: Value | None) -> str:
        parts, frame = unwrap(declarator), self.frame
        name, layers = text_of(parts.name), {layer.type for layer in parts.layers}
        head = [
            child
            for child in declaration.children
            if child.type.endswith(("_specifier", "_qualifier"))
        ]
        type_ = " ".join(map(text_of, (*head, declaration.child_by_field_name("type"))))
        is_volatile = self.program.is_volatile(type_)
        is_shared = not {"static", "extern"}.isdisjoint(type_.split()) and "const" not in type_
        own = uniform(name)._replace(place=name, is_volatile=is_volatile, type=type_)
        frame.variables.pop(name, None)
        frame.in_memory.pop(name, None)
        self.shared |= {name: type_} if is_shared and "extern" not in type_ else {}
        if is_shared and "array_declarator" in layers:
            frame.variables[name] = own
        elif is_shared:
            frame.in_memory[name] = own._replace(is_volatile=is_volatile and not layers)
        elif (
            value and value.address and ("reference_declarator" in layers or "atomic_ref" in type_)
        ):
            is_volatile |= value.address.is_volatile
            frame.in_memory[name] = value.address._replace(is_volatile=is_volatile, type=type_)
        else:
            value = value or unknown(name, ranks())
            is_volatile = value.is_volatile or (is_volatile and bool(layers))
            type_ = value.type if "auto" in type_ else type_
            frame.variables[name] = value._replace(
                address=None, is_volatile=is_volatile, type=type_
            )
        return name

    def _declare(self, node: Node) -> Value:
        """Gives the last value, as a declaration in a condition does."""
        value = None
        for declarator in node.children_by_field_name("declarator"):
            given = declarator.child_by_field_name("value") or node.child_by_field_name("value")
            arguments = (
                given.named_children
                if given and given.type.endswith("_list")
                else [given]
                if given
                else []
            )
            listed = list(map(self.value, arguments))
            if (
                declarator.type == "function_declarator"
            ):  # As the grammar reads `Guard guard(lock)`.
                listed = [self.named(text_of(each)) for each in _parameters(declarator)]
            value = listed[0] if len(listed) == 1 else unknown("list", *listed) if listed else None
            value = self._constructed(node, declarator, listed) or value
            self._bind(node, declarator, value)
        return value or uniform("declared")

    def _constructed(self, node: Node, declarator: Node, arguments: list[Value]) -> Value | None:
        """The object that a declaration makes, unless it is a copy of another."""
        type_ = node.child_by_field_name("type")
        layers = {layer.type for layer in unwrap(declarator).layers}
        if (
            not type_
            or type_.type not in _CLASSES
            or layers - {"init_declarator", "function_declarator"}
        ):
            return None
        if " = " in text_of(declarator) or "static" in text_of(node).split():
            return None
        made = self.new_object(text_of(unwrap(declarator).name), text_of(type_))
        return (
            made
            if self.own_call(node, last_name(type_), made, arguments) or not arguments
            else None
        )

    def _test(self, node: Node | None) -> Value:
        if node is None:
            return number(1)
        if node.type == "condition_clause":
            self._statement(node.child_by_field_name("initializer"))
            node = node.child_by_field_name("value")
        test = self._declare(node) if node and node.type == "declaration" else self.value(node)
        for loop in self._loops:
            loop.tests.append(test)
        return test

    def _statement(self, node: Node | None) -> None:
        if node is None or not self.active:
            return
        match node.type:
            case "compound_statement":
                self._block(node.named_children)
            case "declaration":
                self._declare(node)
            case "if_statement":
                self._if(node)
            case "switch_statement":
                self._switch(node)
            case "return_statement":
                self._return(node)
            case "break_statement" | "continue_statement" | "goto_statement":
                self._jump(node)
            case kind if kind in _LOOPS:
                self._statement(node.child_by_field_name("initializer"))
                if kind == "for_range_loop":
                    self._bind(node, node.child_by_field_name("declarator"), None)
                self._loop(node, [node.child_by_field_name("body")])
            case kind if kind.endswith("expression"):
                self.value(node)
            case _:
                for child in node.named_children:
                    self._statement(child)

    def _block(self, nodes: Sequence[Node]) -> None:
        frame = self.frame
        names = {
            text_of(unwrap(declarator).name)
            for node in nodes
            for declarator in node.children_by_field_name("declarator")
        }
        hidden = [
            {name: table[name] for name in names & table.keys()}
            for table in (frame.variables, frame.in_memory)
        ]
        index = 0
        while index < len(nodes):
            end = _last_jump_to(nodes, index) if nodes[index].type == "labeled_statement" else -1
            if end >= 0 and self.active:
                label = text_of(nodes[index].child_by_field_name("label"))
                self._loop(nodes[index], nodes[index : end + 1], label)
            else:
                self._statement(nodes[index])
            index = max(index, end) + 1
        for table, outer in zip((frame.variables, frame.in_memory), hidden, strict=True):
            for name in names:
                table.pop(name, None)
            table.update(outer)

    def _if(self, node: Node) -> None:
        condition = self._test(node.child_by_field_name("condition"))
        frame, fork = self.frame, Fork(condition)
        active, sides, control, variables = self.active, self.sides, self.control, frame.variables
        ends = []
        branches = map(node.child_by_field_name, ("consequence", "alternative"))
        for side, threads, branch in zip(
            (True, False), values.truth_of(condition), branches, strict=True
        ):
            self.active, frame.variables = active & threads, dict(variables)
            self.sides, self.control = (*sides, (fork, side)), control | condition.origins
            self._statement(branch)
            ends.append((self.active, self.sides, self.control, frame.variables))
        going_on = [end for end in ends if end[0]]
        if len(going_on) < 2:  # What follows an early exit is the other branch.
            self.active, self.sides, self.control, frame.variables = (going_on or ends)[0]
            if not all(active & threads for threads in values.truth_of(condition)):
                self.control = control
            return
        self.active, self.sides = ends[0][0] | ends[1][0], sides
        has_exit = any(
            len(end[1]) > len(sides) + 1 and end[2] != control | condition.origins for end in ends
        )
        self.control = ends[0][2] | ends[1][2] if has_exit else control
        for name, second in ends[1][3].items():
            if (first := ends[0][3].get(name, second)) is not second:
                frame.variables[name] = values.choice(condition, first, second)

    def _switch(self, node: Node) -> None:
        chosen, body = (
            self._test(node.child_by_field_name("condition")),
            node.child_by_field_name("body"),
        )
        active, sides, control = self.active, self.sides, self.control
        self._loops.append(_Loop(self.frame, is_switch=True))
        others, earlier, self.active = active, sides, 0
        for case in body.named_children if body else ():
            label = case.child_by_field_name("value")
            matches = (
                values.combine("==", chosen, self.value(label), active) if label else number(1)
            )
            true, false = values.truth_of(matches)
            fork, falling = Fork(matches), self.active
            self.active, others = falling | others & true, others & false
            self.sides, self.control = (
                sides if falling else (*earlier, (fork, True)),
                control | chosen.origins,
            )
            earlier = (*earlier, (fork, False))
            self._block([child for child in case.named_children if child != label])
        self._loops.pop()
        self.active, self.sides, self.control = active, sides, control

    def _return(self, node: Node) -> None:
        frame = self.frame
        if node.named_child_count:
            result, earlier = (
                self.value(node.named_children[0]).influenced_by(self.control),
                frame.result,
            )
            if earlier:
                condition = unknown("return", *(fork.condition for fork, _ in self.sides[-1:]))
                result = values.choice(condition, earlier, result)
            frame.result = result
        self._leave([loop for loop in self._loops if loop.frame is frame])

    def _jump(self, node: Node) -> None:
        loops = [loop for loop in self._loops if loop.frame is self.frame]
        label = text_of(node.child_by_field_name("label"))
        is_break = node.type == "break_statement"
        targets = [
            each for each in loops if each.label == label and (is_break or not each.is_switch)
        ]
        inner = loops[loops.index(targets[-1]) + (not is_break) :] if targets else loops
        active = self.active
        if targets and not is_break:
            targets[-1].continuing |= active
            targets[-1].exits |= self.control if label else frozenset()
        self._leave(inner)
        if not targets:  # A jump ahead is not followed, so its threads may be anywhere after it.
            self.active = active

    def _leave(self, loops: list[_Loop]) -> None:
        for loop in loops:
            loop.exits |= self.control
            loop.has_jumps = True
            loop.may_end_by(*(fork.condition for fork, _ in self.sides[loop.outer_sides :]))
        self.active = 0

    def _loop(self, node: Node, body: Sequence[Node | None], label: str = "") -> None:
        loop, start = _Loop(self.frame, label, has_jumps=bool(label)), self.now(node)
        loop.outer_sides = len(self.sides)
        condition, update = map(node.child_by_field_name, ("condition", "update"))
        if node.type == "do_statement" and text_of(condition) in ("( 0 )", "( false )"):
            loop.is_switch = True
        else:
            self._loosen(loop, " ".join(map(text_of, (condition, update, *body))))
        self._loops.append(loop)
        known = len(self.events)
        test = number(1) if node.type == "do_statement" else self._test(condition)
        threads = start.threads & values.truth_of(test)[0]
        # The second round sees what the first has left in the variables.
        for _ in range(2):
            del self.events[known:]
            began, loop.exits, loop.tests = self.time, frozenset(), []
            self.active, self.sides, self.control = (
                threads or start.threads,
                start.sides,
                start.control,
            )
            for statement in body:
                self._statement(statement)
            self.active, self.sides, self.control = start.threads, start.sides, start.control
            self.value(update)
            again = self._test(condition)
            loop.exits |= again.origins
            loop.may_end_by(test, again)
            polls = [each for each in loop.exits if isinstance(each, Poll) and each.time > began]
            if not polls or loop.counter in loop.exits or loop.is_switch:
                polls = []
                break
        self._loops.pop()
        self.events += list(self._waits(loop, start, polls, known))
        self._waits_left -= bool(polls)
        if not self._waits_left:
            raise TooMuchWork

    def _loosen(self, loop: _Loop, code: str) -> None:
        """Makes the variables that a loop changes stand for their values in any round."""
        variables = self.frame.variables
        stepped = {a or b for a, b in _STEPPED.findall(code)}
        for name in variables.keys() & {*stepped, *_ASSIGNED.findall(code)}:
            old = variables[name]
            base = old.base if old.base != "" else f"{name} in a loop"
            origins = old.origins | {
                loop,
                loop.leaving,
                *([loop.counter] if name in stepped else []),
            }
            variables[name] = old._replace(base=base, truth=None, origins=origins)

    def _waits(self, loop: _Loop, start: Moment, polls: list[Poll], known: int) -> Iterator[Wait]:
        """A loop that reads another address in each round searches, and does not wait."""
        writes = (each.poll for each in self.events[known:] if isinstance(each, Write))
        retried = {poll.address.place for poll in writes if poll and poll.kind == "retry"}
        for poll in sorted(polls, key=lambda poll: poll.time):
            if not poll.is_awaited and loop not in poll.address.origins:
                poll.kind = "retry" if poll.address.place in retried else poll.kind
                test = unknown("test", *(test for test in loop.tests if poll in test.origins))
                yield Wait(start, self.time, poll, test, loop.has_jumps)
            poll.is_awaited = True

    def signal(self, node: Node, use: Use) -> None:
        if use.barrier is None:
            self.events.append(Meeting(self.now(node), use.name, None))
            return
        loops = tuple(loop.leaving for loop in self._loops if not loop.is_switch)
        kind = use.is_numbered, use.arrives, use.waits
        self.events.append(Signal(self.now(node), use.name, use.barrier, *kind, loops))

    def wait_for_change(self, node: Node, seen: Value) -> None:
        for poll in (
            each for each in seen.origins if isinstance(each, Poll) and not each.is_awaited
        ):
            poll.is_awaited = True
            self.events.append(Wait(self.now(node), self.time, poll, seen, True))


def _last_jump_to(nodes: Sequence[Node], labelled: int) -> int:
    """The index of the last statement that jumps back to a label; else -1."""
    jump = f"goto {text_of(nodes[labelled].child_by_field_name('label'))} ;"
    return max((i for i in range(labelled, len(nodes)) if jump in text_of(nodes[i])), default=-1)


def _parameters(function: Node) -> list[Node]:
    listed = function.child_by_field_name("parameters")
    if not listed and (declarator := function.child_by_field_name("declarator")):
        listed = declarator.child_by_field_name("parameters")
    return [each for each in listed.named_children if text_of(each) != "void"] if listed else []
