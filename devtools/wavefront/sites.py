"""Numbers the sites at which a lane gives way to the others of its wavefront.

AMD's compiler makes control flow structured, and the wavefront then goes through it once, with a
mask of the lanes that take each block. Here the sites of that structured code are numbered in that
order, and the scheduler always resumes the lanes at the lowest. A loop's back edge comes after all
of its body and before its exits, so lanes that have left a loop wait for those that have not.

Only what another lane can tell apart is a site: cross-lane calls, barriers, atomics, volatile
accesses, `printf`, and the calls and loops that hold any of these.
"""

import re
from collections.abc import Iterable

from devtools.wavefront.control_flow import Block, Loop, in_order, read_blocks
from devtools.wavefront.places import Places

# The passes that AMDGPU's back end runs on control flow before it selects instructions.
_STRUCTURIZER = (
    "function(flatten-cfg,sink,lower-switch,unreachableblockelim,"
    "amdgpu-unify-divergent-exit-nodes,fix-irreducible,unify-loop-exits,structurizecfg)"
)

# Intrinsics that call `meet`, and the barrier.
_MEETING = (
    r"@emu\.(?:ds\.bpermute|ds\.permute|ds\.swizzle|ballot|icmp|readfirstlane|readlane|"
    r"wave\.barrier|update\.dpp|mov\.dpp|permlane|mfma|wmma|s\.barrier)"
)
_ACCESS = r" (?:atomicrmw|cmpxchg|(?:load|store) (?:atomic|volatile)) |@printf\("
_INDIRECT_CALL = r" call [^@(]*(?:\([^@()]*\)[^@(]*)*%[\w.]+\("
_SITE = re.compile(f"{_MEETING}|{_ACCESS}|{_INDIRECT_CALL}")
_FUNCTION = re.compile(r"^(define [^@\n]*@([\w.$]+)\(.*\n)((?:.*\n)*?)(?=\}$)", re.M)
_CALLEE = re.compile(r"@([\w.$]+)\(")
_READ = re.compile(
    r" +(%[\w.]+) = (?:atomicrmw|cmpxchg|load) .*?\bptr ([%@][\w.$]+|\w+ [^(]*\(.*\))"
)
_VALUE = re.compile(r"%[\w.]+")
_OPERAND = re.compile(r"%[\w.]++(?! =)")
_BRANCH = re.compile(r" +br i1 (\S+), ")
_DECLARATIONS = """
@emu_site = external global i32
declare void @emu.step(i32)
declare void @emu.poll(i32, ptr, i32)
declare void @emu.repeat(i32, i1, i1, i1)
declare void @emu.call(i32)
declare void @emu.return()
"""


def passes_for(ir: str) -> str:
    """Without an access to share, nothing shows which branch goes first, and the many copies in
    structured code would only slow the host down."""
    return _STRUCTURIZER if re.search(_ACCESS, ir) else "function(lower-switch,fix-irreducible)"


def with_sites(ir: str) -> str:
    return _Numbering(ir).result()


class _Numbering:
    def __init__(self, ir: str) -> None:
        self._ir = ir
        self._places = Places(ir)
        self._sites = [""]  # The place of each. Lanes start at 0.
        self._barriers = 0
        self._giving_way = _functions_with_sites(ir)

    def result(self) -> str:
        ir = _FUNCTION.sub(self._function, self._ir)
        places = "".join(f"{place}\\00" for place in self._sites)
        length = len(re.sub(r"\\(?:\\|\w\w)", ".", places).encode())
        return f'{ir}{_DECLARATIONS}@emu_places = constant [{length} x i8] c"{places}"\n'

    def _function(self, function: re.Match[str]) -> str:
        head, name, body = function.groups()
        if name not in self._giving_way:
            return function[0]
        blocks = read_blocks(body)
        self._number(in_order(blocks[0], set(blocks)), set(_OPERAND.findall(body)))
        return head + "".join(f"{line}\n" for block in blocks for line in block.lines)

    def _new_site(self, instruction: str = "") -> int:
        self._sites.append(instruction and self._places.of(instruction))
        return len(self._sites) - 1

    def _number(self, parts: Iterable[Block | Loop], used: set[str]) -> None:
        for part in parts:
            if isinstance(part, Block):
                part.lines = [self._instruction(line, used) for line in part.lines]
                continue
            before, is_counted = len(self._sites) - self._barriers, _is_counted(part)
            self._number(part.parts, used)
            if len(self._sites) - self._barriers > before:  # Barriers keep lanes in step anyway.
                self._mark_back_edges(part, is_counted)

    def _instruction(self, line: str, used: set[str]) -> str:
        callee = _CALLEE.search(line) if " call " in line else None
        if callee and callee[1] not in self._giving_way and not _SITE.search(callee[0]):
            return line
        if not callee and not _SITE.search(line):
            return line
        if re.search(_MEETING, line):
            is_barrier = "@emu.s.barrier" in line
            self._barriers += is_barrier
            site = self._new_site(line if is_barrier else "")
            return f"  store volatile i32 {site}, ptr @emu_site\n{line}"
        if not re.search(_ACCESS, line):
            call = line.replace("tail call", "call")
            return (
                f"  call void @emu.call(i32 {self._new_site()})\n{call}\n  call void @emu.return()"
            )
        read = _READ.match(line)
        if read and read[1] in used:
            arguments = f"i32 {self._new_site(line)}, ptr {read[2]}, i32 {_bytes_read(line)}"
            return f"  call void @emu.poll({arguments})\n{line}"
        return f"  call void @emu.step(i32 {self._new_site()})\n{line}"

    def _mark_back_edges(self, loop: Loop, is_counted: bool) -> None:
        site = self._new_site()
        for latch in (block for block in loop.blocks if loop.header in block.successors):
            branch = _BRANCH.match(latch.lines[-1])
            repeats_on = int(latch.successors[0] is loop.header)
            flags = f"i1 {branch[1] if branch else 1}, i1 {repeats_on}, i1 {int(is_counted)}"
            latch.lines.insert(-1, f"  call void @emu.repeat(i32 {site}, {flags})")


def _functions_with_sites(ir: str) -> set[str]:
    bodies = {name: body for _, name, body in _FUNCTION.findall(ir)}
    callees = {name: set(_CALLEE.findall(body)) for name, body in bodies.items()}
    found = {name for name, body in bodies.items() if _SITE.search(body)}
    while callers := {name for name in bodies.keys() - found if callees[name] & found}:
        found |= callers
    return found


def _bytes_read(instruction: str) -> int:
    """No more than the instruction reads."""
    kind = re.search(
        r"\b(?:i(8|16|64)|(half|bfloat)|(double))\b", re.sub(r"\(.*\)", "", instruction)
    )
    return 4 if not kind else int(kind[1]) // 8 if kind[1] else 2 if kind[2] else 8


def _is_counted(loop: Loop) -> bool:
    """Whether a counter can end the loop, so that reading the same again and again is no hang."""
    lines = [line for block in loop.blocks for line in block.lines]
    defined = dict(line.strip().split(" = ", 1) for line in lines if " = " in line)
    carried = {line.split()[0] for line in loop.header.lines if " = phi " in line}
    exits = (block for block in loop.blocks if not loop.blocks.issuperset(block.successors))
    pending = [branch[1] for block in exits if (branch := _BRANCH.match(block.lines[-1]))]
    seen: set[str] = set()
    while pending:
        value = pending.pop()
        instruction = defined.get(value, "")
        if value in seen or re.match(r"load|atomicrmw|cmpxchg|(?:tail )?call", instruction):
            continue
        seen.add(value)
        operands = _VALUE.findall(instruction)
        if re.match("add|sub", instruction) and carried.intersection(operands):
            return True
        pending += operands
    return False
