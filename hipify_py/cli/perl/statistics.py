"""Statistics in hipify-perl's layout, which scripts parse."""

from collections import Counter
from dataclasses import dataclass, field

from hipify_py.reporting import printable


@dataclass
class Statistics:
    conversions: Counter[tuple[str, str]] = field(default_factory=Counter)
    lines: int = 0
    warnings: int = 0

    def add(self, other: "Statistics") -> None:
        self.conversions += other.conversions
        self.lines += other.lines
        self.warnings += other.warnings

    def text(self, name: str) -> str:
        lines = (
            "",
            f"[HIPIFY] info: file '{name}' statistics:",
            f"  CONVERTED refs count: {self.conversions.total()}",
            f"  TOTAL lines of code: {self.lines}",
            f"  WARNINGS: {self.warnings}",
            "[HIPIFY] info: CONVERTED refs by names:",
            *(f"  {old} => {new}: {n}" for (old, new), n in sorted(self.conversions.items())),
        )
        return "".join(f"{printable(line)}\n" for line in lines)
