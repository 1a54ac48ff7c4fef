"""The recorded programs, and the file in which each one's output is kept."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2] / "fixtures" / "recorded"

_FORMAT = "# recording 1"
_LOCAL_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|[^\s\\])""", re.S
)


@dataclass(frozen=True)
class Recording:
    card: str
    compiler: str
    digest: str
    output: str

    def dump(self) -> str:
        facts = f"# card: {self.card}\n# compiler: {self.compiler}\n# program: {self.digest}"
        return f"{_FORMAT}\n{facts}\n{self.output}"

    @classmethod
    def load(cls, path: Path) -> "Recording":
        parts = path.read_text().split("\n", 4)
        if len(parts) < 5 or parts[0] != _FORMAT:
            raise ValueError(f"{path}: is not a recording")
        card, compiler, digest = (line.partition(": ")[2] for line in parts[1:4])
        return cls(card, compiler, digest, parts[4])


@dataclass(frozen=True)
class Program:
    path: Path

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem}"

    @property
    def recording_path(self) -> Path:
        return self.path.with_suffix(".txt")

    def sources(self) -> list[Path]:
        """The program and the headers of ours that it includes."""
        found = [self.path]
        for source in found:
            for name in _LOCAL_INCLUDE.findall(source.read_text()):
                header = (source.parent / name).resolve()
                if header.is_file() and header not in found:
                    found.append(header)
        return found

    def digest(self) -> str:
        """Comments and layout do not count, so that tidying a program needs no GPU."""
        text = "\n".join(source.read_text() for source in self.sources())
        tokens = " ".join(filter(None, _TOKEN.findall(text)))
        return hashlib.sha256(tokens.encode()).hexdigest()[:16]


def all_programs() -> list[Program]:
    return [Program(path) for path in sorted(ROOT.glob("*/*.cu"))]
