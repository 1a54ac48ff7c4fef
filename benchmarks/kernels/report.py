"""The timings as a Markdown table and as a plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HEADER = (
    "| Work | HIP | Against peer | Target | Of a copy | Against CUDA |\n|---|--:|--:|--:|--:|--:|"
)


@dataclass(frozen=True)
class Row:
    name: str
    target: float | None
    flops: int
    bytes_moved: int
    seconds: dict[str, float]

    def against(self, contender: str) -> float:
        """The mirror's speed as a multiple of the contender's."""
        return self.seconds[contender] / self.seconds["hip"]

    def markdown(self) -> str:
        rate = (self.flops or self.bytes_moved) / self.seconds["hip"] / 1e12
        cells = (
            self.name,
            f"{rate:.1f} TFLOP/s" if self.flops else f"{rate:.2f} TB/s",
            f"{self.against('peer'):.2f}",
            f"{self.target:.2f}" if self.target else "",
            f"{self.against('copy'):.0%}" if self.bytes_moved else "",
            f"{self.against('cuda'):.3f}",
        )
        return f"| {' | '.join(cells)} |"


def noise(rows: Sequence[Row]) -> float:
    """The widest gap between two timings of the same code."""
    return max(abs(row.seconds["cuda_again"] / row.seconds["cuda"] - 1) for row in rows)


def plot(rows: Sequence[Row], machine: str, path: Path) -> None:
    """Draw the rows that have a target."""
    from matplotlib.figure import Figure

    rows = [row for row in rows if row.target]
    places = range(len(rows))
    figure = Figure(figsize=(8.5, 1.4 + 0.36 * len(rows)), layout="constrained")
    axes = figure.subplots()
    speeds = [row.against("peer") for row in rows]
    originals = [row.seconds["peer"] / row.seconds["cuda"] for row in rows]
    bars = axes.barh([y - 0.14 for y in places], speeds, 0.5, color="#2a6fb0", label="HIP mirror")
    thin = axes.barh([y + 0.25 for y in places], originals, 0.22, color="#b4bcc4")
    thin.set_label("CUDA original")
    spans = ([y - 0.44 for y in places], [y + 0.42 for y in places])
    targets = axes.vlines([row.target for row in rows], *spans, "#e8590c", lw=2.5, label="Target")
    for y, speed in zip(places, speeds, strict=True):
        axes.text(0.02, y - 0.12, f"{speed:.2f}", color="white", va="center", weight="bold", size=9)
    axes.axvline(1, color="#333333", linewidth=0.8, linestyle="--")
    axes.set_yticks(places, [row.name for row in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.set_xlabel("Speed as a multiple of cuBLAS (GEMM) or PyTorch; higher is faster")
    axes.set_title(f"float32 on {machine}", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(handles=[bars, thin, targets], loc="upper right", frameon=False)
    figure.savefig(path, dpi=110)
