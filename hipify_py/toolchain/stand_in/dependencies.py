"""Rules for make and Ninja that name the user's files."""

import os
import re
from collections.abc import Iterable, Sequence

from hipify_py.toolchain.command_lines.host import Dependencies

TARGET = "unit"  # Asked of the compiler, so that its rule is easy to read.
_NAME = re.compile(r"(?:[^\s\\]+|\\[ #]|\\(?!\n))+")


def prerequisites(rules: str) -> list[str]:
    names = (name for name in _NAME.findall(rules) if name != f"{TARGET}:")
    return [name.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$") for name in names]


def rule_text(
    wanted: Dependencies, target: str, names: Iterable[str], sources: Sequence[str]
) -> str:
    targets = [_escaped(name) if escapes else name for name, escapes in wanted.targets]
    kept = list({_place(name): name for name in names if _is_visible(name)}.values())
    kept.sort(key=lambda name: name not in sources)
    lines = [" \\\n  ".join([f"{' '.join(targets) or _escaped(target)}:", *map(_escaped, kept)])]
    if wanted.with_empty_rules:
        lines += (f"\n{_escaped(name)}:" for name in kept if name not in sources)
    return "\n".join([*lines, ""]).replace(": \\\n  ", ": ", 1)


def _place(name: str) -> str:
    return name if name.startswith("/usr/") else os.path.abspath(name)


def _is_visible(name: str) -> bool:
    """A hipcc in a container reads system headers that make could not find."""
    return not name.startswith("/") or os.access(name, os.F_OK)


def _escaped(name: str) -> str:
    return name.replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$")
