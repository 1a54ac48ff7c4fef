"""Bring the lists in docs/ptx.md up to date: `python -m devtools.ptx_docs`."""

import re
from collections.abc import Iterator
from pathlib import Path

from hipify_py.translate.ptx.advice import ADVICE
from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table import SECTIONS
from hipify_py.translate.ptx.table.threads import SPECIAL_REGISTERS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "ptx.md"
_GENERATED = re.compile(r"(?<=<!-- From the table: python -m devtools.ptx_docs -->\n).*", re.DOTALL)


def _spelling(form: Form) -> str:
    opcodes, *groups = form.groups
    words = ["|".join(opcodes.choices)]
    for group in groups:
        choices = "|".join(f".{choice}" for choice in group.choices)
        words.append(f"[{choices}]" if group.optional else choices)
    return f"`{' '.join(words)}`"


def _tolerance(form: Form) -> str:
    bounds = zip(form.tolerance or (), ("relative", "absolute"), strict=False)
    stated = " or ".join(f"{bound:g} {kind}" for bound, kind in bounds if bound)
    return f": within {stated}" if stated else ""


def _lists() -> Iterator[str]:
    for title, forms in SECTIONS.items():
        yield from ("", f"### {title}", "")
        yield from dict.fromkeys(f"- {_spelling(form)}{_tolerance(form)}" for form in forms)
    yield from ("", "### Special registers", "")
    plain = (name for name, register in SPECIAL_REGISTERS.items() if not register.caveat)
    yield ", ".join(f"`{name}`" for name in plain) + ". These come with a warning:"
    yield ""
    yield from (f"- `{name}` {r.caveat}" for name, r in SPECIAL_REGISTERS.items() if r.caveat)
    yield from ("", "## What is reported", "", "| Unless listed above | Next step |", "|---|---|")
    for starts, advice in ADVICE.items():
        yield f"| {', '.join(f'`{start}`' for start in starts)} | {advice} |"


def current_page() -> str:
    return _GENERATED.sub(lambda _: "\n".join(_lists()) + "\n", PAGE.read_text())


if __name__ == "__main__":
    PAGE.write_text(current_page())
