"""The error check around a call, which each version may have or lack."""

import re
from typing import NamedTuple

from hipify_py.merge.expressions import Run, with_lead
from hipify_py.merge.launches import as_tokens
from hipify_py.merge.units import Words, words_of
from hipify_py.semantics.spelling import unchecked

_LIBRARY = re.compile(r"(?!hipLaunchKernelGGL)(?:hip|roc|miopen|nccl)[a-z]*(?=[A-Z_])")


class Checked(NamedTuple):
    before: Run
    call: Run
    after: Run  # With the `;`.

    @property
    def check(self) -> Words:
        """Empty if there is none."""
        return words_of(self.before + self.after) if self.before else ()

    @property
    def library(self) -> str:
        """The prefix of the name that is called, if it is a GPU library's."""
        names = (text for _, text in self.call[:3] if text not in ("hipify", "::"))
        match = _LIBRARY.match(next(names, ""))
        return match[0] if match else ""

    def around(self, call: Run) -> Run:
        return [*self.before, *with_lead(call, self.call[0].lead), *self.after]


def checked(run: Run) -> Checked | None:
    """None for a statement that is not one call."""
    if words_of(run[-2:]) != (")", ";"):
        return None
    tokens = as_tokens(run)
    kept = unchecked(tokens)
    start, end = kept[0].offset // 2, kept[-2].offset // 2 + 1
    if start:
        return Checked(run[:start], run[start:end], run[end:])
    as_void = [tokens[0]._replace(text=text) for text in ("(", "void", ")")]
    is_call = len(unchecked(as_void + tokens)) == len(tokens)
    return Checked([], run[:-1], run[-1:]) if is_call else None
