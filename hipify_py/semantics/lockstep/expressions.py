"""Working out expressions for all threads at once, and noting what they do to memory."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from tree_sitter import Node

from hipify_py.semantics.lockstep import values
from hipify_py.semantics.lockstep.events import Event, Fork, Moment, Poll, Step, Write
from hipify_py.semantics.lockstep.program import Program, Routine
from hipify_py.semantics.lockstep.values import WARP, Value, number, ranks, uniform, unknown

_MOST_NODES = 200_000
_INTEGER = r"(0[xX][\da-fA-F]+|0[bB][01]+|[1-9]\d*|0)[uUlL]*"
_SIGNS = {"and": "&&", "or": "||", "not": "!", "not_eq": "!="}


class TooMuchWork(Exception):
    pass


@dataclass
class Frame:
    routine: Routine
    calls: tuple[Step, ...] = ()
    this: Value | None = None  # A pointer.
    variables: dict[str, Value] = field(default_factory=dict)
    # Names for memory: references, and shared or static variables. Each has its address.
    in_memory: dict[str, Value] = field(default_factory=dict)
    result: Value | None = None


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def last_name(node: Node | None) -> str:
    """Of `a::b<c>`, it is `b`."""
    while node and (inner := node.child_by_field_name("name") or node.child_by_field_name("field")):
        node = inner
    return text_of(node)


class Evaluator(ABC):
    def __init__(self, program: Program, routine: Routine, threads: int, row: int) -> None:
        """`row` is the block's width, or 0 if it has one row."""
        self.program = program
        self.frame = Frame(routine)
        self.events: list[Event] = []
        self.active = (1 << threads) - 1
        self.reads_row = False
        self.shared: dict[str, str] = {}  # The types of the shared variables, by their names.
        self.sides: tuple[tuple[Fork, bool], ...] = ()
        self.control: frozenset[object] = frozenset()
        self.time = 0
        self._constants: dict[str, Value] = {}
        self._objects: dict[str | None, dict[str, Value]] = {}  # Members, by their object's base.
        self._built_in = {"threadIdx . x": ranks(modulus=row) if row else ranks()}
        if row:
            self._built_in |= {"threadIdx . y": ranks(row), "blockDim . x": number(row)}
            self._built_in["threadIdx . z"] = unknown("z", ranks(row))

    @abstractmethod
    def call(self, node: Node) -> Value: ...

    @abstractmethod
    def assembly(self, node: Node) -> Value: ...

    def now(self, node: Node) -> Moment:
        self.time += 1
        trail = (*self.frame.calls, Step(self.frame.routine, node))
        return Moment(self.time, self.active, trail, self.sides, self.control)

    def value(self, node: Node | None) -> Value:
        self.time += 1
        if self.time > _MOST_NODES:
            raise TooMuchWork
        if node is None:
            return uniform("missing")
        part = node.child_by_field_name
        match node.type:
            case "number_literal":
                digits = re.fullmatch(rf"([-+]?)\s*{_INTEGER}", text_of(node).replace("'", ""))
                return number(int(digits[1] + digits[2], 0)) if digits else uniform(text_of(node))
            case "true" | "false" | "null":
                return number(node.type == "true")
            case "identifier" | "qualified_identifier":
                return self.named(last_name(node))
            case "this":
                return self.frame.this or uniform("this")
            case "parenthesized_expression" | "condition_clause" | "comma_expression":
                return [number(0), *map(self.value, node.named_children)][-1]
            case "field_expression":
                return self._field(node)
            case "subscript_expression":
                array, index = self.value(part("argument")), self.value(part("indices"))
                return self.load(values.combine("+", array, index, self.active))
            case "subscript_argument_list" | "initializer_list" | "argument_list" if (
                node.named_child_count == 1
            ):
                return self.value(node.named_children[0])
            case "call_expression":
                return self.call(node)
            case "gnu_asm_expression":
                return self.assembly(node)
        return self._operation(node)

    def _operation(self, node: Node) -> Value:
        part = node.child_by_field_name
        match node.type:
            case "pointer_expression":
                operand = self.value(part("argument"))
                return (
                    self.load(operand) if text_of(part("operator")) == "*" else address_of(operand)
                )
            case "cast_expression":
                return self.converted(self.value(part("value")), text_of(part("type")))
            case "unary_expression":
                return self._unary(text_of(part("operator")), self.value(part("argument")))
            case "binary_expression":
                return self._binary(text_of(part("operator")), part("left"), part("right"))
            case "conditional_expression":
                return self._choice(
                    self.value(part("condition")), part("consequence"), part("alternative")
                )
            case "assignment_expression":
                new, sign = self.value(part("right")), text_of(part("operator"))[:-1]
                if sign:
                    new = values.combine(sign, self.value(part("left")), new, self.active)
                return self.assign(part("left"), new)
            case "update_expression":
                old, sign = self.value(part("argument")), text_of(part("operator"))[0]
                self.assign(part("argument"), values.combine(sign, old, number(1), self.active))
                return unknown(sign, old, ranks()) if old.address else old
            case "lambda_expression":
                return uniform("lambda")._replace(closure=(self.frame, node))
            case "sizeof_expression" | "string_literal" | "char_literal" | "template_function":
                return uniform(text_of(node))
        return unknown(node.type, *map(self.value, node.named_children))

    def new_object(self, name: str, type_: str) -> Value:
        """One in a variable, of which each thread has its own."""
        made = uniform(f"{name}@{self.time}")._replace(type=type_)
        self._objects[made.base] = {}
        return made

    def load(self, address: Value) -> Value:
        """What a pointer in memory points to goes by the same name as that memory."""
        read: object = Poll("read", address, self.time) if address.is_volatile else address.place
        loaded = unknown(f"*{address.place}", address).influenced_by(frozenset({read}))
        return loaded._replace(address=address, place=address.place, type=address.type)

    def assign(self, target: Node | None, new: Value) -> Value:
        variables, name = self.frame.variables, text_of(target)
        if name in variables:
            is_volatile = variables[name].is_volatile or new.is_volatile
            variables[name] = new.influenced_by(self.control)._replace(
                address=None, is_volatile=is_volatile
            )
        elif target and (address := self.value(target).address):
            if (members := self._objects.get(address.base)) is None:
                self.events.append(Write(self.now(target), address, None))
            elif address.place in members and self.sides:
                (fork, side), old = self.sides[-1], members[address.place]
                members[address.place] = values.choice(
                    fork.condition, *((new, old) if side else (old, new))
                )
            else:
                members[address.place] = new
        return new

    def converted(self, value: Value, type_: str) -> Value:
        if not self.program.is_volatile(type_):
            return value
        if "*" not in type_ and value.address:
            return self.load(value.address._replace(is_volatile=True))
        return value._replace(is_volatile=True)

    def named(self, name: str) -> Value:
        frame = self.frame
        if name in frame.variables:
            return frame.variables[name]
        if name in frame.in_memory:
            return self.load(frame.in_memory[name])
        if name == "warpSize":
            return number(WARP)
        declared = self.program.declarations(name)
        for source, each in declared:
            is_constant = each.kind == "enumerator" or each.specifiers & {"const", "constexpr"}
            if is_constant and each.value and not each.indirection:
                return self._constant(name, self.program.routine(source, None, each.value))
        if not declared:
            return uniform(name)
        is_member = any(each.reach == "member" for _, each in declared)
        return self._member(frame.this if frame.this and is_member else uniform(name), name)

    def _constant(self, name: str, routine: Routine) -> Value:
        if name not in self._constants:
            self._constants[name] = uniform(name)
            body = routine.definition and routine.definition.child_by_field_name("body")
            if body and body.named_child_count and body.named_children[0].named_child_count == 1:
                outer, self.frame = self.frame, Frame(routine)
                self._constants[name] = self.value(body.named_children[0].named_children[0])
                self.frame = outer
        return self._constants[name]

    def _field(self, node: Node) -> Value:
        if (text := text_of(node)) in self._built_in:
            return self._built_in[text]
        self.reads_row |= text in ("threadIdx . y", "threadIdx . z")
        if text.startswith(("threadIdx .", "blockIdx .", "blockDim .", "gridDim .")):
            return uniform(text)
        return self._member(self.object_of(node), last_name(node))

    def object_of(self, member: Node) -> Value:
        """A pointer to what stands before a `.` or `->`."""
        owner = self.value(member.child_by_field_name("argument"))
        is_pointer = text_of(member.child_by_field_name("operator")) == "->"
        return owner if is_pointer else address_of(owner)

    def _member(self, owner: Value, name: str) -> Value:
        declared = [each for _, each in self.program.declarations(name)]
        is_volatile = any(
            self.program.is_volatile(" ".join((*d.specifiers, d.type))) for d in declared
        )
        type_, indirection = (declared[0].type, declared[0].indirection) if declared else ("", "")
        address = Value(owner.keys, owner.base, owner.origins, place=name, type=type_)
        if (members := self._objects.get(owner.base)) is not None:
            held = members.get(name) or unknown(name, ranks())._replace(place=name, type=type_)
            if indirection.startswith("&") and held.address:
                return self.load(
                    held.address._replace(is_volatile=is_volatile or held.address.is_volatile)
                )
            return held._replace(
                address=address, is_volatile=held.is_volatile or (is_volatile and bool(indirection))
            )
        if indirection.startswith("*"):
            return self.load(address)._replace(is_volatile=is_volatile)
        address = address._replace(is_volatile=is_volatile or owner.is_volatile)
        return address if indirection.startswith("[") else self.load(address)

    def _unary(self, sign: str, operand: Value) -> Value:
        if _SIGNS.get(sign, sign) == "!":
            return values.negation(operand, self.active)
        if sign == "+":
            return operand
        return values.combine("-", number(-1 if sign == "~" else 0), operand, self.active)

    def _binary(self, sign: str, left: Node | None, right: Node | None) -> Value:
        first, sign = self.value(left), _SIGNS.get(sign, sign)
        if sign not in ("&&", "||"):
            return values.combine(sign, first, self.value(right), self.active)
        second = self._under(first, sign == "&&", right)
        second = (
            values.negation(values.negation(second, self.active), self.active)
            if second.base == ""
            else second
        )
        sides = (second, number(0)) if sign == "&&" else (number(1), second)
        return values.choice(first, *sides)

    def _choice(self, condition: Value, first: Node | None, second: Node | None) -> Value:
        return values.choice(
            condition, self._under(condition, True, first), self._under(condition, False, second)
        )

    def _under(self, condition: Value, side: bool, node: Node | None) -> Value:
        active = self.active
        self.active &= values.truth_of(condition)[not side]
        result = self.value(node)
        self.active = active
        return result


def address_of(value: Value) -> Value:
    """An object in a variable stands for its own address, so that its members are as uniform."""
    return value.address or value
