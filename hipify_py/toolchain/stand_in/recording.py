"""Keeping a `compile_commands.json` of the build's own commands, for `verify`."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from hipify_py.project.files import write_file
from hipify_py.project.locks import locked
from hipify_py.toolchain.command_lines.host import CommandLine, Stage
from hipify_py.toolchain.stand_in.environment import RECORD
from hipify_py.toolchain.stand_in.probes import is_probe
from hipify_py.toolchain.verify.database import read_items


def record(variables: Mapping[str, str], words: Sequence[str], line: CommandLine) -> None:
    """Entries for other files stay, so that a partial build adds to a whole one."""
    if RECORD not in variables or line.stage < Stage.ASSEMBLY:
        return
    path, folder = Path(variables[RECORD]), os.getcwd()
    sources = [source.path for source in line.sources if not is_probe(source.path)]
    if not sources:
        return
    new = [
        {
            "directory": folder,
            "file": os.path.abspath(source),
            "arguments": [word for word in words if word == source or word not in sources],
        }
        for source in sources
    ]
    files = {entry["file"] for entry in new}
    with locked(path.parent):
        old = [item for item in read_items(path) if item.get("file") not in files]
        lines = ",\n".join(map(json.dumps, [*old, *new]))
        write_file(path, f"[\n{lines}\n]\n".encode())
