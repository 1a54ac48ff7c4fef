"""The message for a statement that cannot be lowered."""

from collections.abc import Sequence
from typing import NamedTuple

from hipify_py.translate.ptx.advice import BY_HAND, advice_for
from hipify_py.translate.ptx.dialect import instruction_names
from hipify_py.translate.ptx.lowering import InstructionError
from hipify_py.translate.ptx.syntax import PtxError
from hipify_py.translate.ptx.table import matches

_MAX_NAMED = 3


class Refusal(NamedTuple):
    message: str


def refusal(error: PtxError, texts: Sequence[str]) -> Refusal:
    """An instruction that AMD lacks is the reason to give, whatever went wrong first."""
    names = list(dict.fromkeys(name for text in texts for name in instruction_names(text)))
    lacking = [name for name in names if advice_for(name) and not _is_in_table(name)]
    if lacking:
        listed = ", ".join(f"`{name[:100]}`" for name in lacking[:_MAX_NAMED])
        return Refusal(f"PTX {listed} cannot be translated. {advice_for(lacking[0])}")
    name = error.instruction if isinstance(error, InstructionError) else next(iter(names), "")
    subject = f"PTX `{name[:100]}`" if name else "This asm statement"
    return Refusal(f"{subject} cannot be translated: {error.reason}. {error.advice or BY_HAND}")


def _is_in_table(name: str) -> bool:
    opcode, *modifiers = name.split(".")
    return bool(matches(opcode, tuple(modifiers)))
