"""Build the originals and their mirrors for an NVIDIA GPU, with the same compiler."""

import hashlib
import tempfile
from dataclasses import dataclass
from pathlib import Path

from devtools.toolchains.nvidia import Nvcc

HARNESS = Path(__file__).resolve().parent
KERNELS = HARNESS.parent.parent / "kernels"
OPERATORS = ("gemm", "layer_norm", "linear")
VERSIONS = ("cuda", "hip")
FLAGS = ("-std=c++17", f"-I{KERNELS / 'include'}")


def source_of(operator: str, version: str) -> Path:
    return KERNELS / version / f"{operator}_kernels.{'cu' if version == 'cuda' else 'cpp'}"


def compiler_for(version: str, hip_on_nvidia: Nvcc) -> Nvcc:
    """The originals get the mirrors' nvcc without HIP, so that only the translation differs."""
    if version == "hip":
        return hip_on_nvidia
    return Nvcc(tuple(word for word in hip_on_nvidia.command if "__HIP_PLATFORM" not in word))


@dataclass(frozen=True)
class Build:
    folder: Path

    def library(self, version: str) -> Path:
        return self.folder / f"lib{version}_kernels.so"

    def runner(self, version: str) -> Path:
        return self.folder / f"{version}_runner"


def build(folder: Path, hip_on_nvidia: Nvcc, arch: str = "native") -> Build:
    folder.mkdir(parents=True, exist_ok=True)
    built = Build(folder.resolve())
    for version in VERSIONS:
        nvcc = compiler_for(version, hip_on_nvidia)
        sources = [source_of(operator, version) for operator in OPERATORS]
        sources += [HARNESS / "bindings.cpp", HARNESS / "runner.cpp"]
        with tempfile.TemporaryDirectory() as scratch:
            objects = [Path(scratch, f"{source.stem}.o") for source in sources]
            for source, compiled in zip(sources, objects, strict=True):
                nvcc.compile(source, *FLAGS, "-O2", "-Xcompiler=-fPIC", arch=arch, output=compiled)
            # Both libraries define the same names, and the benchmark loads both.
            shared = ("-shared", "-Xlinker=-Bsymbolic")
            nvcc.run(f"-arch={arch}", *shared, *objects[:-1], "-o", built.library(version))
            nvcc.run(f"-arch={arch}", *objects, "-o", built.runner(version))
    (folder / "sources.sha256").write_text(_fingerprint())
    return built


def prebuilt(folder: Path) -> Build:
    """An earlier `build`, perhaps from another machine. Stale programs would prove nothing."""
    stamp = folder / "sources.sha256"
    if not stamp.is_file() or stamp.read_text() != _fingerprint():
        raise OSError(
            f"{folder} holds no build of the present kernels; "
            f"run: python -m devtools.kernel_harness {folder}"
        )
    return Build(folder.resolve())


def _fingerprint() -> str:
    files = [path for part in ("include", *VERSIONS) for path in (KERNELS / part).rglob("*")]
    files += HARNESS.iterdir()
    code = sorted(path for path in files if path.suffix in (".h", ".cu", ".cpp"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in code)).hexdigest()
