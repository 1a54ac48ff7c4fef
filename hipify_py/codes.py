"""What each finding code means, from `codes.yaml`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Code(NamedTuple):
    meaning: str
    next_step: str


@cache
def all_codes() -> dict[str, Code]:
    import yaml

    entries = yaml.safe_load(Path(__file__).with_name("codes.yaml").read_bytes())
    return {name: Code(entry["meaning"], entry["next"]) for name, entry in entries.items()}
