"""What CUDA's own functions and inline PTX do: atomics, meetings, and the numbers of lanes."""

import re
from abc import abstractmethod

from tree_sitter import Node

from hipify_py.semantics.lockstep import values
from hipify_py.semantics.lockstep.events import Meeting, Poll, PollKind, Write
from hipify_py.semantics.lockstep.expressions import Evaluator, address_of, last_name, text_of
from hipify_py.semantics.lockstep.signals import Use, ptx_operand, uses_in_ptx
from hipify_py.semantics.lockstep.suspects import ARRIVALS, BARRIERS, WAITS, WARP_MEETINGS
from hipify_py.semantics.lockstep.values import WARP, Value, number, ranks, uniform, unknown
from hipify_py.source.patterns import regex

OPAQUE = "in_step"  # What a repaired loop's condition goes through.

_ATOMIC = regex(r"atomic(CAS|Exch|Or|And|Xor|Add|Sub|Inc|Dec|Max|Min)(?:_block|_system)?")
_METHODS = {
    **{f"fetch_{name}": name for name in ("add", "sub", "or", "and", "xor", "max", "min")},
    **dict.fromkeys(("compare_exchange_strong", "compare_exchange_weak"), "cas"),
    **dict.fromkeys(("exchange", "test_and_set"), "exch"),
    **dict.fromkeys(("load", "test"), "ld"),
    **dict.fromkeys(("store", "clear"), "st"),
}
_FUNCTIONS = {
    **dict.fromkeys(("__ldcv", "__ldcg", "__atomic_load_n", "__nv_atomic_load_n"), "ld"),
    **dict.fromkeys(("__stcg", "__stwt", "__atomic_store_n", "__nv_atomic_store_n"), "st"),
}
_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast", "atomic_ref"})
_SAME_IN_A_WARP = ("__ballot", "__all", "__any", "__uni", "__reduce", "__activemask")
_BLOCK = "thread_block"
_UNNAMED = "a lambda"
_THREADS_PIPELINE = regex(r"\bpipeline\b.*thread_scope_thread")


class Intrinsics(Evaluator):
    @abstractmethod
    def own_call(
        self, node: Node, name: str, this: Value | None, arguments: list[Value]
    ) -> Value | None:
        """None if the project does not define the function."""

    @abstractmethod
    def wait_for_change(self, node: Node, seen: Value) -> None: ...

    @abstractmethod
    def signal(self, node: Node, use: Use) -> None: ...

    def call(self, node: Node) -> Value:
        function, listed = map(node.child_by_field_name, ("function", "arguments"))
        nodes = listed.named_children if listed else []
        name, arguments = last_name(function), list(map(self.value, nodes))
        this = (
            self.object_of(function) if function and function.type == "field_expression" else None
        )
        if this and this.is_volatile and (name in _METHODS or name == "wait"):
            return self._method(node, name, this, nodes, arguments)
        if not this and arguments:
            if atomic := _ATOMIC.fullmatch(name):
                return self._access(node, atomic[1].lower(), arguments[0], arguments[1:])
            if name in _FUNCTIONS:
                return self._access(node, _FUNCTIONS[name], arguments[0], arguments[1:])
            if name in _CASTS or (
                function and function.type in ("primitive_type", "parenthesized_expression")
            ):
                return self.converted(arguments[0], text_of(function))
        if name in BARRIERS or name in WARP_MEETINGS:
            lanes = None if name in BARRIERS else [*arguments, number(-1)][0]
            self.events.append(Meeting(self.now(node), name, lanes))
        elif not (this and (_ranks_in(this.type) or self._is_counting(name, this))) and (
            result := self.own_call(node, name, this, arguments)
        ):
            return result
        called = self.value(function) if function and function.type == "lambda_expression" else None
        if called:
            return self._lambda(node, called, arguments)
        for given in (each for each in arguments if each.closure):  # The callee may well call it.
            self._lambda(node, given, [])
        if result := self._of_counting_barriers(node, name, this, arguments):
            return result
        operands = [this, *arguments] if this else arguments
        return self._of_groups(node, name, text_of(function), operands) or _of_lanes(name, operands)

    def _lambda(self, node: Node, function: Value, arguments: list[Value]) -> Value:
        self.frame.variables[_UNNAMED] = function
        return self.own_call(node, _UNNAMED, None, arguments) or uniform(_UNNAMED)

    def _is_counting(self, method: str, this: Value) -> bool:
        """Whether it is CUDA's method, although the project may have one of that name."""
        return (method in ARRIVALS or method in WAITS) and any(
            map(self.program.is_counting, (this.type, self.shared.get(this.place, "")))
        )

    def _of_counting_barriers(
        self, node: Node, name: str, this: Value | None, arguments: list[Value]
    ) -> Value | None:
        """A pipeline stands for the address of its shared state."""
        if name == "make_pipeline":
            scope = "block" if arguments else "thread"
            state = arguments[1] if len(arguments) > 1 else uniform(name)
            return state._replace(type=f"cuda :: pipeline < thread_scope_{scope} >")
        if name == "barrier_native_handle" and arguments:
            return address_of(arguments[0])
        if name not in ARRIVALS and name not in WAITS:
            return None
        if name.startswith("__"):
            barrier = next(iter(arguments), None)
        elif name.endswith("_tx"):
            barrier = address_of(arguments[-(name == "memcpy_async_tx")]) if arguments else None
        else:
            barrier = this if this and not _THREADS_PIPELINE.search(this.type) else None
        if barrier is None:
            return None
        is_numbered = name == "__barrier_sync_count"
        self.signal(node, Use(name, barrier, is_numbered, name in ARRIVALS, name in WAITS))
        return uniform(name)

    def _method(
        self, node: Node, name: str, this: Value, nodes: list[Node], arguments: list[Value]
    ) -> Value:
        if name == "wait":
            self.wait_for_change(node, unknown(name, self.load(this), *arguments))
            return number(0)
        result = self._access(node, _METHODS[name], this, arguments)
        if _METHODS[name] == "cas" and nodes and text_of(nodes[0]) in self.frame.variables:
            self.assign(nodes[0], result)
        return result

    def _access(self, node: Node, operation: str, address: Value, operands: list[Value]) -> Value:
        first, second = [*operands, number(1), number(2)][:2]
        keeps = (operation in ("add", "sub", "or", "xor", "max") and first.constant == 0) or (
            operation == "cas" and first.constant is not None and first.constant == second.constant
        )
        if operation == "ld" or keeps:
            return self.load(address._replace(is_volatile=True))._replace(address=None)
        kind: PollKind = "take" if operation in ("cas", "exch", "or", "and") else "count"
        if any(_is_read_of(origin, address) for origin in first.origins):
            kind = "retry"
        poll = Poll(kind, address, self.time)
        self.events.append(Write(self.now(node), address, poll))
        # Each thread draws another number from a counter.
        base = f"ticket {self.time}" if operation in ("add", "sub", "inc", "dec") else None
        return Value(values.RANKS, base, address.origins | {poll})

    def _of_groups(
        self, node: Node, name: str, spelling: str, operands: list[Value]
    ) -> Value | None:
        """A cooperative group stands for the ranks of its threads."""
        group = operands[0] if operands else None
        if name == "this_thread_block":
            return ranks()._replace(type=_BLOCK)
        if name == "this_grid":
            return ranks()._replace(base="grid")
        if name in ("tiled_partition", "coalesced_threads"):
            written = re.search(r"< (\d+)", spelling)
            size = int(written[1]) if written else operands[-1].constant if operands else None
            type_ = f"thread_block_tile<{size}>" if size and name == "tiled_partition" else ""
            return ranks(modulus=size or WARP)._replace(type=type_)
        if name == "sync" and group and re.search(rf"\b{_BLOCK}\b", group.type):
            self.events.append(Meeting(self.now(node), "The block's sync()", None))
        elif name == "sync" and group and (lanes := _lanes_of_tile(group)):
            self.events.append(Meeting(self.now(node), "The tile's sync()", lanes))
        if name in ("thread_rank", "meta_group_rank") and group:
            is_known = len(group.keys) > 1 and group.base is not None
            own = group if is_known else _ranks_in(group.type) or ranks(modulus=WARP)
            return own if name == "thread_rank" else ranks(max(1, max(own.keys) + 1))
        return None

    def assembly(self, node: Node) -> Value:
        code = text_of(node.child_by_field_name("assembly_code")).replace('" "', "")
        outputs, inputs = (
            [each.child_by_field_name("value") for each in listed.named_children] if listed else []
            for listed in map(node.child_by_field_name, ("output_operands", "input_operands"))
        )
        operands = list(map(self.value, (*outputs, *inputs)))
        result = unknown("asm", ranks(), *operands[len(outputs) :])
        access = re.search(
            r"\b(atom|red|ld|st)((?:\.[\w:]+)+)[^;\[]*\[\s*%(\d+)[^\]]*\]([^;]*)", code
        )
        if uses := list(uses_in_ptx(code, operands)):
            result = uniform("signalled")
            for use in uses:
                self.signal(node, use)
        elif special := re.search(r"%(laneid|warpid|tid\.x)\b", code):
            result = {"laneid": ranks(modulus=WARP), "warpid": ranks(WARP)}.get(special[1], ranks())
        elif access and int(access[3]) < len(operands):
            modifiers, address = set(access[2].split(".")), operands[int(access[3])]
            given = [ptx_operand(text, operands) for text in access[4].split(",")[1:]]
            named = modifiers & {"cas", "exch", "or", "and", "add", "inc", "dec", "max", "min"}
            if access[1] != "ld" or modifiers & {"volatile", "acquire", "relaxed", "cv", "cg"}:
                result = self._access(node, min(named, default=access[1]), address, given)
        for output in outputs:
            self.assign(output, result)
        return result


def _ranks_in(type_: str) -> Value | None:
    """For the types of cooperative groups."""
    if tile := re.search(r"thread_block_tile\W*(\d*)|coalesced_group", type_):
        return ranks(modulus=int(tile[1] or WARP) or WARP)
    return ranks() if re.search(r"\b(?:thread_block|grid_group)\b", type_) else None


def _lanes_of_tile(group: Value) -> Value | None:
    tile = re.search(r"thread_block_tile\W*(\d+)", group.type)
    if not tile or not 0 < (size := int(tile[1])) <= WARP:
        return None
    return Value(tuple((1 << size) - 1 << rank % WARP // size * size for rank in values.RANKS))


def _is_read_of(origin: object, address: Value) -> bool:
    if isinstance(origin, Poll):
        return origin.address.place == address.place
    return origin == address.place


def _of_lanes(name: str, operands: list[Value]) -> Value:
    if name in ("__lane_id", "LaneId"):
        return ranks(modulus=WARP)
    result = unknown(name, *operands)
    if name in ("__cvta_generic_to_shared", "__nvvm_get_smem_pointer") and operands:
        return address_of(operands[0]) if not operands[0].place else operands[0]
    if name in BARRIERS:
        return uniform(name)._replace(origins=result.origins)
    is_broadcast = name == "__shfl_sync" and len(operands) == 3 and len(operands[2].keys) == 1
    if is_broadcast and operands[1].base is not None:
        source = (operands[2].constant or 0) % WARP
        keys = tuple(operands[1].key(rank - rank % WARP + source) for rank in values.RANKS)
        return operands[1]._replace(keys=keys, truth=None, address=None)
    if is_broadcast or name.startswith(_SAME_IN_A_WARP):
        return Value(ranks(WARP).keys, None, result.origins)
    return unknown(name, result, ranks()) if name.startswith(("__shfl", "__match")) else result
