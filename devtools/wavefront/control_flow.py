"""The blocks of a function in LLVM IR, in the order in which a wavefront goes through them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_LABEL = re.compile(r'([\w.$-]+|"[^"]*"):')
_TARGET = re.compile(r'label %([\w.$-]+|"[^"]*")')


@dataclass(eq=False)
class Block:
    name: str
    lines: list[str]
    successors: list["Block"] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Loop:
    header: Block
    blocks: set[Block]
    parts: list["Block | Loop"]


def read_blocks(body: str) -> list[Block]:
    """Each ends with its terminator, which is no `switch`."""
    blocks = [Block("", [])]
    for line in filter(None, body.splitlines()):
        if label := _LABEL.match(line):
            blocks.append(Block(label[1], []))
        blocks[-1].lines.append(line)
    blocks = [block for block in blocks if block.lines]
    by_name = {block.name: block for block in blocks}
    for block in blocks:
        block.successors = [by_name[name] for name in _TARGET.findall(block.lines[-1])]
    return blocks


def in_order(entry: Block, within: set[Block]) -> list[Block | Loop]:
    """No part comes before one that leads to it, and all of a loop comes before its exits."""
    parts: list[Block | Loop] = []
    for component in _components(entry, within):
        first = component[0]
        if len(component) > 1 or (first in first.successors and first is not entry):
            parts.append(Loop(first, set(component), in_order(first, set(component))))
        else:
            parts.append(first)
    return parts


def _components(entry: Block, within: set[Block]) -> Iterator[list[Block]]:
    """Kosaraju's strongly connected components, without the edges back to the entry."""
    predecessors: dict[Block, list[Block]] = {entry: []}
    finished: list[Block] = []
    path = [(entry, iter(entry.successors))]
    while path:
        block, successors = path[-1]
        following = next(successors, None)
        if following is None:
            finished.append(path.pop()[0])
        elif following in within and following is not entry:
            if following not in predecessors:
                path.append((following, iter(following.successors)))
            predecessors.setdefault(following, []).append(block)
    taken: set[Block] = set()
    for first in (block for block in reversed(finished) if block not in taken):
        component = [first]
        taken.add(first)
        for block in component:
            new = [each for each in dict.fromkeys(predecessors[block]) if each not in taken]
            taken.update(new)
            component += new
        yield component
