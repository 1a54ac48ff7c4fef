"""Counting the instructions of a kernel's main loop, in AMD's assembly."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass, field

_LABEL = re.compile(r"(\.LBB\w+):")
_INSTRUCTION = re.compile(r"\s+([a-z]\w+)[ \t]*(\S*)")


@dataclass
class _Block:
    opcodes: list[str] = field(default_factory=list)
    target: str = ""
    falls_through: bool = True


@dataclass(frozen=True)
class MainLoop:
    taken: Counter[str]  # The opcodes of one round, as a whole wavefront runs it.
    whole: int  # All instructions in the loop, with the code for a lone warp.


def main_loop(assembly: str, products: int) -> MainLoop:
    """For one kernel with one barrier. A round is the shortest that has `products` MFMAs."""
    blocks, following = _graph(assembly)
    (start,) = (i for i, block in enumerate(blocks) if "s_barrier" in block.opcodes)
    way = _shortest_round(blocks, following, start, products)
    inside = (i for i in _reached(following, start) if start in _reached(following, i))
    return MainLoop(
        Counter(opcode for i in way for opcode in blocks[i].opcodes),
        sum(len(blocks[i].opcodes) for i in inside),
    )


def _graph(assembly: str) -> tuple[list[_Block], list[list[int]]]:
    blocks, labels = [_Block()], {}
    for line in assembly.partition(".Lfunc_end")[0].splitlines():
        if label := _LABEL.match(line):
            labels[label[1]] = len(blocks)
            blocks.append(_Block())
        elif found := _INSTRUCTION.match(f" {line}" if line.startswith(("ds_", "s_")) else line):
            block = blocks[-1]
            block.opcodes.append(found[1])
            if "branch" in found[1] or found[1] == "s_endpgm":
                block.target, block.falls_through = found[2], "cbranch" in found[1]
                blocks.append(_Block())
    following = [
        [i + 1] * (block.falls_through and i + 1 < len(blocks))
        + ([labels[block.target]] if block.target else [])
        for i, block in enumerate(blocks)
    ]
    return blocks, following


def _shortest_round(
    blocks: list[_Block], following: list[list[int]], start: int, products: int
) -> list[int]:
    pending = [(0, 0, [start])]
    seen = set()
    while pending:
        cost, done, way = heapq.heappop(pending)
        if way[-1] == start and len(way) > 1 and done == products:
            return way[1:]
        if done <= products and (way[-1], done) not in seen:
            seen.add((way[-1], done))
            opcodes = blocks[way[-1]].opcodes
            done += sum(opcode.startswith("v_mfma") for opcode in opcodes)
            for successor in following[way[-1]]:
                heapq.heappush(pending, (cost + len(opcodes), done, [*way, successor]))
    raise ValueError(f"no round of the loop has {products} MFMA instructions")


def _reached(following: list[list[int]], start: int) -> set[int]:
    found, pending = {start}, [start]
    while pending:
        new = set(following[pending.pop()]) - found
        found |= new
        pending += new
    return found
