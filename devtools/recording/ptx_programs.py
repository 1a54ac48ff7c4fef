"""Write the programs that try the PTX table: `python -m devtools.recording.ptx_programs`.

The table allows more spellings than PTX does, so nvcc sorts them out. Of the valid ones, enough are
kept for every two modifiers or types of a form to meet; for memory, for each to appear.
"""

import argparse
import math
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from devtools.recording.programs import ROOT
from devtools.recording.ptx_cases import Case
from devtools.toolchains.nvidia import Nvcc, find_nvcc
from hipify_py.translate.ptx.forms import Form, Match
from hipify_py.translate.ptx.table import SECTIONS, matches

PROGRAMS = {
    "integers": ("Integer arithmetic", "Carry chains", "Bits and moves", "Packed integers"),
    "comparisons": ("Comparison and selection", "Loads, stores and copies", "Atomics", "Warps"),
    "floats": ("Floating point", "Approximate maths", "Conversions"),
}
# statements.cu has these, as they need more than a set of operands.
_BY_HAND = frozenset({"cvta", "cp", "prefetch", "createpolicy", "bar", "activemask"})
_SAMPLE = 3000
_CASES_PER_KERNEL = 32
_TRUTH_TABLES = (0x00, 0x1A, 0x80, 0x96, 0xCA, 0xE8, 0xFE, 0xFF)
_REGISTERS = {"h": "b16", "r": "b32", "l": "b64", "f": "f32", "d": "f64"}


def _spellings(form: Form) -> list[Match]:
    choices = [(*group.choices, *[""] * group.optional) for group in form.groups]
    every: Iterator[tuple[str, ...]] = product(*choices)
    if math.prod(map(len, choices)) > _SAMPLE:
        dice = random.Random(form.pattern)
        every = (
            tuple(
                "" if g.optional and dice.random() < 0.55 else dice.choice(g.choices)
                for g in form.groups
            )
            for _ in range(_SAMPLE)
        )
    found = (Match(form, chosen) for chosen in dict.fromkeys(every) if "const" not in chosen)
    return [
        match
        for match in found
        if match in matches(match.chosen[0], tuple(filter(None, match.chosen[1:])))
    ]


def _valid(nvcc: Nvcc, candidates: list[Match]) -> list[Match]:
    head = ".version 8.4 .target sm_90 .address_size 64 .visible .entry k() { "
    head += " ".join(f".reg .{kind} {letter}_<9>;" for letter, kind in _REGISTERS.items())
    lines = {
        (*match.chosen, match.form.operands, match.form.pattern): _as_ptx(Case(match))
        for match in candidates
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "spellings.ptx")
        while True:
            file.write_text("\n".join((head, *lines.values(), "}")))
            done = nvcc.run("-arch=sm_90", "-cubin", file, "-o", f"{file}.cubin", check=False)
            if not done.returncode:
                return [
                    m for m in candidates if (*m.chosen, m.form.operands, m.form.pattern) in lines
                ]
            wrong = {
                int(line) - 2 for line in re.findall(r"line (\d+); (?:error|fatal)", done.stderr)
            }
            if not wrong:
                raise OSError(done.stderr)
            lines = {key: line for i, (key, line) in enumerate(lines.items()) if i not in wrong}


def _as_ptx(case: Case) -> str:
    letters = [letter for letter, _ in (*case.outputs, *case.inputs)]
    return re.sub(r"%(\d)", lambda found: f"{letters[int(found[1])]}_{found[1]}", case.text)


def _covering(spellings: list[Match]) -> Iterator[Match]:
    def meetings(match: Match) -> set[tuple[tuple[int, str], ...]]:
        size = 1 if "addr" in match.form.sources or match.chosen[0] in ("set", "slct") else 2
        return set(combinations(enumerate(match.chosen), size))

    covers = [meetings(match) for match in spellings]
    left = set().union(*covers)
    while left:
        best = max(range(len(covers)), key=lambda index: len(covers[index] & left))
        left -= covers[best]
        yield spellings[best]


def _program(cases: list[Case]) -> str:
    lines = ["// Written by `python -m devtools.recording.ptx_programs`.", '#include "cases.h"']
    starts = range(0, len(cases), _CASES_PER_KERNEL)
    for start in starts:
        lines += ["", f"CASES(from_{start}) {{"]
        lines.append("  uint16_t h[4]; uint32_t r[4]; uint64_t l[4]; float f[4]; double d[4];")
        lines += (
            f"  {line}" for case in cases[start:][:_CASES_PER_KERNEL] for line in case.lines()
        )
        lines.append("}")
    lines += ["", "int main() {", "  recording::Buffer<Operands> sets(all_operands());"]
    lines += [
        "  recording::Buffer<Cell> cells(kSets);",
        *(f"  RUN(from_{n});" for n in starts),
        "}",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "ptx", help="the folder to write to")
    parser.add_argument("--all", action="store_true", help="keep every valid spelling")
    arguments, nvcc = parser.parse_args(), find_nvcc()
    for name, sections in PROGRAMS.items():
        forms = [form for section in sections for form in SECTIONS[section]]
        forms = [form for form in forms if form.groups[0].choices[0] not in _BY_HAND]
        valid = _valid(nvcc, [match for form in forms for match in _spellings(form)])
        cases: list[Case] = []
        for form in forms:
            spellings = [match for match in valid if match.form is form]
            for match in spellings if arguments.all else _covering(spellings):
                tables = _TRUTH_TABLES if "u8" in form.sources else (0,)
                cases += (Case(match, table) for table in tables)
        (arguments.out / f"{name}.cu").write_text(_program(cases))
        print(f"{name}.cu: {len(cases)} of {len(valid)} spellings")


if __name__ == "__main__":
    main()
