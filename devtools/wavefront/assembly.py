"""Turn the inline assembly that support headers use into calls of intrinsics.

It knows empty statements, and runs of `ds_bpermute_b32` that end in the `s_waitcnt` which their
results need. Other assembly is left for the host's assembler to refuse.
"""

import re

_STATEMENT = re.compile(
    r'^ +%([\w.]+) = (?:tail )?call (\{[^}]*\}) asm "(ds_bpermute[^"]*)", "([^"]*)"\((.*)\)'
    r"(?: #\d+)?(, !dbg !\d+)?.*",
    re.M,
)
_EMPTY = re.compile(
    r'(?:tail )?call (?:noundef |contract )*(.+) asm "", "=v,0"\(\1 (?:noundef )?(.*?)\)'
    r"(?: #\d+|,|$).*",
    re.M,
)
_READ = re.compile(r"ds_bpermute_b32 \$(\d+), \$(\d+), \$(\d+) offset:\$(\d+)")
_CALLEE = "@llvm.amdgcn.ds.bpermute"


def with_assembly_as_calls(ir: str) -> str:
    ir, count = _STATEMENT.subn(_calls, _EMPTY.sub(r"freeze \1 \2", ir))
    if count and not re.search(rf"^declare .*{_CALLEE}\(", ir, re.M):
        ir += f"declare i32 {_CALLEE}(i32, i32)\n"
    return ir


def _calls(statement: re.Match[str]) -> str:
    name, results, text, constraints, arguments, place = statement.groups("")
    *instructions, last = text.split(r"\0A")
    reads = [read for line in instructions if (read := _READ.fullmatch(line))]
    outputs = constraints.count("=&v")
    if last != "s_waitcnt lgkmcnt(0)" or not len(reads) == len(instructions) == outputs:
        return statement[0]
    operands = [""] * outputs + re.findall(r"i32 (?:noundef )?(\S+?)(?:, |$)", arguments)
    lines, whole = [], "poison"
    for read in reads:
        output = int(read[1])
        address, value, offset = (operands[int(number)] for number in read.groups()[1:])
        part = f"%asm.{name}.{output}"
        after = f"%{name}" if read is reads[-1] else f"{part}.whole"
        lines += [
            f"  {part}.at = add i32 {address}, {offset}",
            f"  {part} = call i32 {_CALLEE}(i32 {part}.at, i32 {value}){place}",
            f"  {after} = insertvalue {results} {whole}, i32 {part}, {output}",
        ]
        whole = after
    return "\n".join(lines)
