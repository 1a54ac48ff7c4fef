"""An asm statement that tries one spelling of an instruction, for fixtures/recorded/ptx/cases.h."""

from hipify_py.translate.ptx.datatypes import DataType
from hipify_py.translate.ptx.forms import Match
from hipify_py.translate.ptx.table.memory import CACHE_POLICY

_ALL_LANES = "0xffffffff"
_FLOATING = ("f32", "f64", "f16", "bf16", "f16x2", "bf16x2", "tf32")


def spelling(match: Match) -> str:
    return ".".join(filter(None, match.chosen))


def _letter(datatype: DataType) -> str:
    if datatype.kind == "float":
        return "f" if datatype.bits == 32 else "d"
    return {8: "h", 16: "h", 64: "l"}.get(datatype.bits, "r")


def _comparable(datatype: DataType, code: str) -> str:
    return f"of_{datatype.name}({code})" if datatype.name in _FLOATING else code


class Case:
    """Predicates and the carry flag cannot be operands, so more instructions move them."""

    def __init__(self, match: Match, table: int = 0xE8) -> None:
        self._match, self._table = match, table
        self._opcode = match.chosen[0]
        self.label = spelling(match)
        self.outputs: list[tuple[str, str]] = []  # Constraint letters and C++ expressions.
        self.inputs: list[tuple[str, str]] = []
        self._results: list[tuple[DataType, str]] = []
        self._before: list[str] = []
        self._after: list[str] = []
        self._cell = "nearby" if any(c.startswith("shared") for c in match.chosen) else "cell"
        form = match.form
        has_one_result = match.chosen[-1] in ("f16", "bf16")
        kinds = form.results[:1] if has_one_result else form.results
        results = "|".join(self._result(kind) for kind in kinds)
        self._carry_out()
        sources = [self._source(kind, position) for position, kind in enumerate(form.sources)]
        self._carry_in()
        if CACHE_POLICY in match.chosen:
            self._before.append(".reg .b64 hint; createpolicy.fractional.L2::evict_last.b64 hint;")
            sources.append("hint")
        text = f"{spelling(match)} {', '.join(filter(None, (results, *sources)))};"
        self.text = (
            " ".join(("{", *self._before, text, *self._after, "}")) if self._before else text
        )

    def _output(self, datatype: DataType) -> str:
        letter, number = _letter(datatype), len(self.outputs)
        self.outputs.append((letter, f"{letter}[{number}]"))
        self._results.append((datatype, f"{letter}[{number}]"))
        return f"%{number}"

    def _input(self, letter: str, code: str) -> str:
        self.inputs.append((letter, code))
        return f"%{len(self.outputs) + len(self.inputs) - 1}"

    def _result(self, kind: str) -> str:
        datatype, count = self._match.shape(kind)
        if datatype.kind == "predicate":
            name = f"p{len(self.outputs)}"
            self._before.append(f".reg .pred {name};")
            self._after.append(f"selp.b32 {self._output(datatype)}, 1, 0, {name};")
            return name
        if count == 1:
            return self._output(datatype)
        self.label += " to parts" * (self._opcode == "mov")
        return "{" + ", ".join(self._part(datatype, None) for _ in range(count)) + "}"

    def _part(self, datatype: DataType, position: int | None) -> str:
        """`mov` wants bytes in registers of their own size."""
        operand = self._output(datatype) if position is None else self._value(datatype, position)
        if datatype.bits > 8 or self._opcode != "mov":
            return operand
        name = f"byte{len(self._before)}"
        self._before.append(f".reg .b8 {name};")
        if position is None:
            self._after.append(f"cvt.u16.u8 {operand}, {name};")
        else:
            self._before.append(f"cvt.u8.u16 {name}, {operand};")
        return name

    def _carry_out(self) -> None:
        if "cc" in self._match.chosen:
            self._after.append(f"addc.u32 {self._output(self._match.shape('u32')[0])}, 0, 0;")
            self._before.append(".reg .b32 t;")

    def _carry_in(self) -> None:
        if self._opcode in ("addc", "subc", "madc"):
            self._before += [] if self._before else [".reg .b32 t;"]
            self._before.append(f"add.cc.u32 t, {self._input('r', 'in.r[3] & 1')}, -1;")

    def _source(self, kind: str, position: int) -> str:
        if kind == "addr":
            if self._cell == "nearby":
                return f"[{self._input('r', 'shared')}]"
            return f"[{self._input('l', '&in' if self._opcode in ('ld', 'ldu') else '&cell')}]"
        if kind == "u8":
            self.label += f" {self._table:#x}"
            return f"{self._table:#x}"
        if "sync" in self._match.chosen and position == len(self._match.form.sources) - 1:
            return _ALL_LANES
        datatype, count = self._match.shape(kind)
        if count == 1:
            return self._value(datatype, position)
        self.label += f" from {count}" * (self._opcode == "mov")
        return "{" + ", ".join(self._part(datatype, index) for index in range(count)) + "}"

    def _value(self, datatype: DataType, position: int) -> str:
        if datatype.kind == "predicate":
            name = f"q{position}"
            # Some warps have the same vote in all lanes.
            bit = self._input("r", f"in.r[{position + (self._opcode == 'vote')}] & 1")
            self._before.append(f".reg .pred {name}; setp.ne.b32 {name}, {bit}, 0;")
            return name
        return self._input(_letter(datatype), self._operand(datatype, position))

    def _operand(self, datatype: DataType, position: int) -> str:
        if self._opcode in ("sin", "cos"):
            return "in.angle"
        if self._opcode in ("atom", "red") and datatype.name == "f32":
            return f"in.tame[{position}]"
        if self._opcode == "shfl" and position:
            return f"in.r[{position}]" if position == 1 else "in.r[2] ^ in.r[3] << 8"
        if self._opcode == "match":
            position = 1  # Neighbours have the same value there.
        array = datatype.name if "f16" in datatype.name else _letter(datatype)
        return f"in.{array}[{position}]"

    def lines(self) -> list[str]:
        """The statements in C++."""
        outputs = ", ".join(f'"={letter}"({code})' for letter, code in self.outputs)
        inputs = ", ".join(f'"{letter}"({code})' for letter, code in self.inputs)
        results = [_comparable(datatype, code) for datatype, code in self._results]
        setup, clobber = [], ""
        if "addr" in self._match.form.sources:
            datatype, cell, clobber = self._match.types["T"], self._cell, ' : "memory"'
            if self._opcode not in ("ld", "ldu") or cell == "nearby":
                setup = [f"{cell}.start_as({self._operand(datatype, 0)});"]
            if self._opcode in ("atom", "red"):
                results.append(_comparable(datatype, f"{cell}.as<{datatype.cpp}>()"))
            elif self._opcode == "st":
                results.append(f"{cell}.hash()")
        keyword = "asm volatile" if clobber or "sync" in self.label else "asm"
        asm = f'{keyword}("{self.text}" : {outputs} : {inputs}{clobber});'
        return [*setup, asm, *self._report(results)]

    def _report(self, results: list[str]) -> list[str]:
        tolerance = self._match.form.tolerance
        if not tolerance:
            return [f'out.put("{self.label}", {", ".join(results)});']
        ((datatype, code),) = self._results
        values = [code]
        if datatype.format:
            halves = [code, f"{code} >> 16"][: datatype.bits // 16]
            values = [f"value_{datatype.name.removesuffix('x2')}({half})" for half in halves]
        return [f'out.near("{self.label}", {x}, {tolerance[0]}, {tolerance[1]});' for x in values]
