"""Compare a program's output with its recording."""

import math
import re
from collections.abc import Iterator
from itertools import zip_longest

_APPROXIMATE = re.compile(
    r"(?P<head>.* ~ rel (?P<relative>\S+) abs (?P<absolute>\S+):)(?P<values>.*)"
)


def differences(recorded: str, actual: str) -> Iterator[str]:
    """Lines must be equal, except those that state a tolerance."""
    for want, got in zip_longest(recorded.splitlines(), actual.splitlines(), fillvalue=""):
        if want != got:
            wanted, found = _APPROXIMATE.fullmatch(want), _APPROXIMATE.fullmatch(got)
            if wanted and found and wanted["head"] == found["head"]:
                yield from _out_of_tolerance(wanted, found)
            else:
                yield f"recorded {want}\n     got {got}"


def _out_of_tolerance(wanted: re.Match[str], found: re.Match[str]) -> Iterator[str]:
    tolerance = {"rel_tol": float(wanted["relative"]), "abs_tol": float(wanted["absolute"])}
    pairs = zip_longest(wanted["values"].split(), found["values"].split())
    for index, (want, got) in enumerate(pairs):
        if want != got and not (
            want and got and math.isclose(float(want), float(got), **tolerance)
        ):
            yield f"{wanted['head']} value {index}: recorded {want}, got {got}"
