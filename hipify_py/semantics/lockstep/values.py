"""What an expression is worth in each thread of a block. A set of threads is a mask of bits."""

import operator
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

THREADS = 1024
EVERY_THREAD = (1 << THREADS) - 1
WARP, WAVEFRONT = 32, 64

Keys = tuple[int, ...]  # One for each thread, or a single one for all.
RANKS: Keys = tuple(range(THREADS))

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: a * b % (1 << 64) if a > 0 < b else a * b,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "/": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
    "<<": lambda a, b: (a << (b & 63)) % (1 << 64),
    ">>": lambda a, b: a >> (b & 63),
}


class Value(NamedTuple):
    """With a `base`, a thread's value is its key plus the base, an unknown that all share; the
    empty base is 0. With none, all that is known is that equal keys mean equal values."""

    keys: Keys = (0,)
    base: str | None = ""
    origins: frozenset[object] = frozenset()  # The reads and loop variables that went into it.
    truth: tuple[int, int] | None = None  # The threads in which it may be true, and may be false.
    place: str = ""  # The name of what it points to.
    is_volatile: bool = False  # Whether that is.
    address: "Value | None" = None  # Where it was read from.
    type: str = ""
    closure: object = None

    @property
    def constant(self) -> int | None:
        return self.keys[0] if self.base == "" and len(self.keys) == 1 else None

    def key(self, thread: int) -> int:
        return self.keys[thread % len(self.keys)]

    def influenced_by(self, origins: frozenset[object]) -> "Value":
        return self if origins <= self.origins else self._replace(origins=self.origins | origins)


def number(value: int) -> Value:
    return Value((value,))


def uniform(name: str, origins: frozenset[object] = frozenset()) -> Value:
    return Value((0,), name if len(name) < 60 else f"#{zlib.crc32(name.encode())}", origins)


@lru_cache(maxsize=32)
def ranks(divisor: int = 1, modulus: int = THREADS) -> Value:
    return Value(_compact(tuple(rank // divisor % modulus for rank in RANKS)))


def unknown(name: str, *operands: Value) -> Value:
    """Some function of the operands."""
    keys: Keys = (0,)
    origins: frozenset[object] = frozenset()
    for operand in operands:
        keys = _joint(keys, operand.keys)
        origins |= operand.origins
    if len(keys) > 1:
        return Value(keys, None, origins)
    terms = ",".join([f"{operand.base}+{operand.keys[0]}" for operand in operands])
    return uniform(f"{name}({terms})", origins)


def combine(sign: str, left: Value, right: Value, active: int) -> Value:
    origins = left.origins | right.origins
    base = _base_of(sign, left, right)
    if sign in _OPERATIONS and base is not None:
        result = Value(_apply(sign, left.keys, right.keys), base, origins)
    elif sign == "*" and (scaled := _scaled(left, right) or _scaled(right, left)):
        result = scaled._replace(origins=origins)
    else:
        result = unknown(sign, left, right)
        equal = (
            _equal(left, right, active) or _equal(right, left, active)
            if sign in ("==", "!=")
            else 0
        )
        if equal:
            sides = (equal, EVERY_THREAD)
            result = result._replace(truth=sides if sign == "==" else (sides[1], sides[0]))
    pointer = left if left.place else right
    if sign in ("+", "-") and pointer.place:
        return result._replace(
            place=pointer.place, is_volatile=pointer.is_volatile, type=pointer.type
        )
    return result


def _base_of(sign: str, left: Value, right: Value) -> str | None:
    """Of the result, if its keys follow from the operands'."""
    if left.base is None or right.base is None:
        return None
    if not left.base and not right.base:
        return ""
    if sign in ("+", "-"):
        is_plain = not right.base or (sign == "+" and not left.base)
        return (
            left.base + right.base if is_plain else uniform(f"({left.base}{sign}{right.base})").base
        )
    # An index that differs between threads is taken to start at a multiple of the block's size.
    if len(left.keys) > 1 and right.constant is not None:
        if sign in ("%", "&") and 0 < right.constant <= THREADS:
            return ""
        if sign in ("/", ">>", "*", "<<"):
            return uniform(f"({left.base}{sign}{right.constant})").base
    return None


def _scaled(index: Value, factor: Value) -> Value | None:
    """Indices that differ still differ when they are multiplied by a stride."""
    if index.base is None or len(index.keys) == 1 or len(factor.keys) > 1:
        return None
    base = uniform(f"({index.base}*{factor.base}+{factor.keys[0]})").base
    return Value(_apply("*", index.keys, (THREADS,)), base)


def _equal(index: Value, other: Value, active: int) -> int:
    """An index equals an unknown in one of its values. Which does not matter, so this picks it."""
    if index.base is None or len(index.keys) == 1:
        return 0
    chosen: dict[int, int] = {}
    if other.constant in index.keys and active >> index.keys.index(other.keys[0]) & 1:
        chosen[other.keys[0]] = other.keys[0]
    picked = (
        t
        for t in members(active)
        if chosen.setdefault(other.key(t), index.keys[t]) == index.keys[t]
    )
    return sum(1 << thread for thread in picked)


def truth_of(value: Value) -> tuple[int, int]:
    if value.truth or value.base != "":
        return value.truth or (EVERY_THREAD, EVERY_THREAD)
    true = _nonzero(value.keys)
    return true, EVERY_THREAD & ~true


def negation(value: Value, active: int) -> Value:
    if not value.truth:
        return combine("==", value, number(0), active)
    return unknown("!", value)._replace(truth=(value.truth[1], value.truth[0]))


def choice(condition: Value, first: Value, second: Value) -> Value:
    true, false = truth_of(condition)
    if not true or not false:
        return (first if true else second).influenced_by(condition.origins)
    if condition.base == "" and first.base == second.base is not None:
        keys = tuple(first.key(t) if condition.keys[t] else second.key(t) for t in RANKS)
        result = Value(
            _compact(keys), first.base, condition.origins | first.origins | second.origins
        )
    else:
        a, b = truth_of(first), truth_of(second)
        truth = (true & a[0] | false & b[0], true & a[1] | false & b[1])
        result = unknown("?", condition, first, second)._replace(truth=truth)
    pointer = first if first.place else second
    return result._replace(place=pointer.place, is_volatile=pointer.is_volatile)


def may_be_equal(first: Value, in_thread: int, second: Value, in_other: int) -> bool:
    is_comparable = first.base is not None and first.base == second.base
    return not is_comparable or first.key(in_thread) == second.key(in_other)


def members(threads: int) -> Iterator[int]:
    while threads:
        lowest = threads & -threads
        yield lowest.bit_length() - 1
        threads ^= lowest


def neighbours(first: int, second: int, width: int) -> Iterator[tuple[int, int]]:
    """Pairs of different threads, one of each set, from the first few groups that have both."""
    groups = (((1 << width) - 1) << start for start in range(0, THREADS, width))
    shared = [group for group in groups if first & group and second & group]
    for group in shared[:2]:
        others = list(members(second & group))
        yield from ((a, b) for a in members(first & group) for b in others if a != b)


def _compact(keys: Keys) -> Keys:
    return keys[:1] if keys.count(keys[0]) == len(keys) else keys


@lru_cache(maxsize=256)
def _apply(sign: str, left: Keys, right: Keys) -> Keys:
    length = max(len(left), len(right))
    both = (keys * (length // len(keys)) for keys in (left, right))
    return _compact(tuple(map(int, map(_OPERATIONS[sign], *both))))


def _joint(left: Keys, right: Keys) -> Keys:
    if len(left) == 1 or right is RANKS or left is right:
        return right
    return left if len(right) == 1 or left is RANKS else _pairs(left, right)


@lru_cache(maxsize=256)
def _pairs(left: Keys, right: Keys) -> Keys:
    first: dict[tuple[int, int], int] = {}
    keys = tuple(map(first.setdefault, zip(left, right, strict=True), RANKS))
    return RANKS if len(first) == THREADS else keys


@lru_cache(maxsize=256)
def _nonzero(keys: Keys) -> int:
    if len(keys) == 1:
        return EVERY_THREAD if keys[0] else 0
    return int("".join(["1" if key else "0" for key in reversed(keys)]), 2)
