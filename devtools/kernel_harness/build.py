"""Build the originals and their mirrors for an NVIDIA GPU, with the same compiler."""

import hashlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from devtools.toolchains.nvidia import Nvcc

HARNESS = Path(__file__).resolve().parent
KERNELS = HARNESS.parent.parent / "kernels"
OPERATORS = ("gemm", "half_gemm", "half_linear", "layer_norm", "linear")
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

    def mma_peak(self) -> Path:
        return self.folder / "libmma_peak.so"


def build(folder: Path, hip_on_nvidia: Nvcc, arch: str = "native") -> Build:
    folder.mkdir(parents=True, exist_ok=True)
    built = Build(folder.resolve())
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:

        def compiled(version: str, source: Path) -> Path:
            output = Path(scratch, f"{version}_{source.stem}.o")
            nvcc = compiler_for(version, hip_on_nvidia)
            nvcc.compile(source, *FLAGS, "-O2", "-Xcompiler=-fPIC", arch=arch, output=output)
            return output

        jobs = {
            version: [pool.submit(compiled, version, source) for source in _sources(version)]
            for version in VERSIONS
        }
        # Both libraries define the same names, and the benchmark loads both.
        link, shared = (
            partial(hip_on_nvidia.run, f"-arch={arch}"),
            ("-shared", "-Xlinker=-Bsymbolic"),
        )
        link(*shared, compiled("cuda", HARNESS / "mma_peak.cu"), "-o", built.mma_peak())
        for version in VERSIONS:
            objects = [job.result() for job in jobs[version]]
            link(*shared, *objects[:-1], "-o", built.library(version))
            link(*objects, "-o", built.runner(version))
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


def _sources(version: str) -> list[Path]:
    kernels = [source_of(operator, version) for operator in OPERATORS]
    return [*kernels, HARNESS / "bindings.cpp", HARNESS / "runner.cpp"]


def _fingerprint() -> str:
    files = [path for part in ("include", *VERSIONS) for path in (KERNELS / part).rglob("*")]
    files += HARNESS.iterdir()
    code = sorted(path for path in files if path.suffix in (".h", ".cu", ".cuh", ".cpp"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in code)).hexdigest()
