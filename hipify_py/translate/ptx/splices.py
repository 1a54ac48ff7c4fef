"""Text that templates put into an asm statement: `"C"` strings, and `"n"` numbers inside a name.

Their values are the compiler's to know. So each one that gives valid PTX is lowered, and the
compiler picks.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.translate.ptx.bindings import Binding
from hipify_py.translate.ptx.dialect import instruction_names
from hipify_py.translate.ptx.lowering import Lowering, braced
from hipify_py.translate.ptx.strings import literal_text, quoted, tokenise
from hipify_py.translate.ptx.syntax import PtxError
from hipify_py.translate.ptx.table import forms_of, matches
from hipify_py.translate.ptx.values import marker

_MAX_TRIED = 10_000
_MAX_KEPT = 64
_IN_NAME = regex(r"(?<![\w%.:])[a-z]\w*\.[\w.:%]+")
_PLACEHOLDER = regex(r"(?<!%)%(\d+)")
_INITIALISER = regex(r"(?:\s*<[^;=]{0,200}>)?\s*\[[^\];]*\]\s*[={]([^;]{0,4000});")
_UNKNOWN = '"hipify-py did not lower the asm statement for these template arguments"'
_ADVICE = "Spell each instruction out, in the branches of an `if constexpr`."

Lower = Callable[[str, Sequence[Binding]], Lowering]


def spliced_operands(text: str, operands: Sequence[Binding]) -> list[int]:
    in_names = {int(n) for name in _IN_NAME.findall(text) for n in _PLACEHOLDER.findall(name)}
    return [
        number
        for number, operand in enumerate(operands)
        if operand.constraint == "C" or (operand.constraint == "n" and number in in_names)
    ]


def lower_each_way(
    text: str, operands: Sequence[Binding], files: Sequence[Source], lower: Lower
) -> Lowering:
    numbers = spliced_operands(text, operands)
    constants = [o._replace(constraint="n") if o.constraint == "C" else o for o in operands]
    ways: list[tuple[str, Lowering]] = []
    failure = PtxError("no value in sight makes an instruction of its text", _ADVICE)
    for values, whole in _valid_texts(text, numbers, operands, files):
        tests = (
            f"hipify::ptx::same_text({marker(number)}, {quoted(value)})"
            if operands[number].constraint == "C"
            else f"({marker(number)}) == {value}"
            for number, value in values.items()
        )
        try:
            ways.append((" && ".join(tests), lower(whole, constants)))
        except PtxError as error:
            failure = error
        if len(ways) > _MAX_KEPT:
            raise PtxError(f"templates give it more than {_MAX_KEPT} different texts", _ADVICE)
    if not ways:
        raise failure
    names = [f"ptx_is{100 + index}" for index in range(len(ways))]
    lines = [f"constexpr bool {n} = {test};" for n, (test, _) in zip(names, ways, strict=True)]
    lines.append(f"static_assert({' || '.join(names)}, {_UNKNOWN});")
    for name, (_, lowering) in zip(names, ways, strict=True):
        lines += [f"if ({name}) {lowering.lines[0]}", *lowering.lines[1:]]
    return Lowering.of_choice(braced(lines), [lowering for _, lowering in ways])


def _valid_texts(
    text: str, numbers: Sequence[int], operands: Sequence[Binding], files: Sequence[Source]
) -> Iterator[tuple[dict[int, str], str]]:
    choices = [
        _strings(operands[number].expression, files)
        if operands[number].constraint == "C"
        else _numbers(text)
        for number in numbers
    ]
    if math.prod(map(len, choices)) > _MAX_TRIED:
        raise PtxError("templates give it too many different texts", _ADVICE)
    for chosen in product(*choices):
        values = dict(zip(numbers, chosen, strict=True))
        whole = _filled(text, values)
        names = (name.split(".") for name in instruction_names(whole))
        if all(op == "bra" or matches(op, tuple(modifiers)) for op, *modifiers in names):
            yield values, whole


def _filled(text: str, values: dict[int, str]) -> str:
    return _PLACEHOLDER.sub(lambda found: values.get(int(found[1]), found[0]), text)


def _numbers(text: str) -> list[str]:
    """Those in any spelling of the text's opcodes."""
    opcodes = {name.partition(".")[0] for name in instruction_names(text)}
    patterns = " ".join(form.pattern for opcode in opcodes for form in forms_of(opcode))
    return sorted(set(re.findall(r"\d+", patterns)), key=int)


def _strings(expression: str, files: Sequence[Source]) -> list[str]:
    """What the arrays of `char` with the operand's name are initialised with, in any scope."""
    names = re.findall(r"[A-Za-z_]\w*", re.sub(r"<.*>", "", expression))[-1:]
    found: dict[str, None] = {}
    for file in files:
        for word in file.find(set(names)):
            value = _INITIALISER.match(file.code, word.end)
            if value and '"' in (spelled := file.text[value.start(1) : value.end(1)]):
                found[literal_text(tokenise(spelled))] = None
    return list(found)
