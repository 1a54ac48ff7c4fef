"""The timings as a Markdown table and as a plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HEADER = "| Work | HIP | Against peer | Of a copy | Against CUDA |\n|---|--:|--:|--:|--:|"


@dataclass(frozen=True)
class Row:
    name: str
    flops: int
    bytes_moved: int
    seconds: dict[str, float]
    against_cuda: dict[str, float]
    """The speeds of the mirror, and of the original timed again, from closer turns."""

    def against(self, contender: str) -> float:
        """The mirror's speed as a multiple of the contender's."""
        return self.seconds[contender] / self.seconds["hip"]

    def markdown(self) -> str:
        rate = (self.flops or self.bytes_moved) / self.seconds["hip"] / 1e12
        cells = (
            self.name,
            f"{rate:.1f} TFLOP/s" if self.flops else f"{rate:.2f} TB/s",
            f"{self.against('peer'):.2f}",
            f"{self.against('copy'):.0%}" if self.bytes_moved else "",
            f"{self.against_cuda['hip']:.3f}",
        )
        return f"| {' | '.join(cells)} |"


def noise(rows: Sequence[Row]) -> float:
    """The widest gap between two timings of the same code."""
    return max(abs(row.against_cuda["cuda_again"] - 1) for row in rows)


def plot(rows: Sequence[Row], machine: str, path: Path) -> None:
    from matplotlib.figure import Figure

    panels = (
        ("GEMM ", "peer", "GEMM, as a multiple of cuBLAS's speed"),
        ("Layer norm ", "copy", "Layer norm, as a multiple of a copy's speed"),
    )
    figure = Figure(figsize=(12, 9), layout="constrained")
    for axes, (prefix, rival, label) in zip(figure.subplots(1, 2), panels, strict=True):
        chosen = [row for row in rows if row.name.startswith(prefix)]
        names = [row.name.removeprefix(prefix) for row in chosen]
        bars = axes.barh(names, [row.against(rival) for row in chosen], 0.7, color="#2a6fb0")
        axes.bar_label(bars, fmt="%.2f", label_type="center", color="white", size=8, weight="bold")
        axes.axvline(1, color="#333333", linewidth=0.8, linestyle="--")
        axes.set_ylim(len(chosen) - 0.4, -0.6)
        axes.set_xlabel(label)
        axes.tick_params(labelsize=9)
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"The HIP mirrors on {machine}; float32 unless marked")
    figure.savefig(path, dpi=90)
