"""Build a HIP program for the emulator, and run it."""

import hashlib
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from devtools.toolchains.cache import Argument, cache_folder, locked
from devtools.toolchains.rocm import Rocm
from devtools.wavefront.retarget import retarget, with_static_variables_joined
from devtools.wavefront.sites import passes_for

_HERE = Path(__file__).resolve().parent
_ARCH_BY_LANES = {64: "gfx942", 32: "gfx1100"}
_HOST_FLAGS = ("-std=c++17", "-O1", "-D__HIP_PLATFORM_AMD__", f"-I{_HERE}")
# Without the builtin, printf stays a call, which the host's answers.
_DEVICE_FLAGS = (
    "--cuda-device-only",
    "-emit-llvm",
    "-S",
    "-gline-tables-only",
    "-fno-builtin-printf",
)
_TIME_LIMIT_SECONDS = "300"  # Turns a kernel that never ends into a failure.


@dataclass(frozen=True)
class Wavefront:
    """Methods raise `CommandFailed` when the program does not build or does not exit with 0."""

    rocm: Rocm

    def run(
        self,
        source: Path | Sequence[Path],
        *flags: Argument,
        lanes: int = 64,
        arch: str | None = None,
        host_sources: Sequence[Path] = (),
    ) -> str:
        """Build and run `source`, and give its standard output. `build` explains the arguments."""
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "program")
            self.build(
                source, *flags, output=program, lanes=lanes, arch=arch, host_sources=host_sources
            )
            return self.execute(program)

    def execute(self, program: Path, *arguments: Argument) -> str:
        return self.rocm.run("timeout", _TIME_LIMIT_SECONDS, program, *arguments).stdout

    def build(
        self,
        source: Path | Sequence[Path],
        *flags: Argument,
        output: Path,
        lanes: int = 64,
        arch: str | None = None,
        host_sources: Sequence[Path] = (),
    ) -> Path:
        """Build a program for `execute`.

        Several sources are linked as with `-fgpu-rdc`.
        `arch` picks a target other than the usual one for `lanes`, and brings its own width.
        `host_sources` are plain C++ files, such as doubles of a library, compiled with `flags`.
        What they define takes precedence over the emulator's runtime.
        """
        arch = arch or _ARCH_BY_LANES[lanes]
        runtime = [self._runtime_object(part, arch) for part in sorted(_HERE.glob("*.cpp"))]
        with tempfile.TemporaryDirectory() as folder:
            sources = [source] if isinstance(source, Path) else source
            modules = [Path(folder, f"device{i}.ll") for i in range(len(sources))]
            hosts = [Path(folder, f"host{i}.o") for i in range(len(sources))]
            for file, module, host in zip(sources, modules, hosts, strict=True):
                hip = ["-x", "hip", f"--offload-arch={arch}", "-std=c++17", "-w", str(file)]
                if len(sources) > 1:
                    hip += ["-fgpu-rdc", "--no-offload-new-driver", f"-cuid={host.stem}"]
                self._clang(*hip, "-O2", *flags, *_DEVICE_FLAGS, "-o", module)
                self._clang(*hip, "-O1", *flags, "--cuda-host-only", "-c", "-o", host)
            device = Path(folder, "device.ll")
            device.write_text(retarget(self._structured(modules)))
            doubles = [Path(folder, f"double{i}.o") for i in range(len(host_sources))]
            for double, compiled in zip(host_sources, doubles, strict=True):
                self._clang(*_HOST_FLAGS, *flags, "-c", double, "-o", compiled)
            # The host half refers to the GPU binary, which is never built or read.
            halves = b"".join(map(Path.read_bytes, hosts))
            binaries = set(re.findall(rb"__hip_fatbin_[0-9a-f]+", halves))
            link = [f"-Wl,--defsym={name.decode()}=main" for name in binaries]
            if len(sources) > 1:
                handles = set(re.findall(rb"__hip_gpubin_handle_[0-9a-f]+", halves))
                link += [f"-Wl,--defsym={name.decode()}=emu_no_binary" for name in handles]
            # At fixed addresses, shared memory lies below 4 GiB, so 32 bits can point into it.
            link += ["-no-pie", "-Wl,--allow-multiple-definition", "-rdynamic", "-latomic"]
            self._clang("-w", device, *hosts, *doubles, *runtime, *link, "-o", output)
        return output

    def _structured(self, modules: Sequence[Path]) -> str:
        """The program's IR, with the control flow that AMD's back end gives it."""
        tools = Path(self.rocm.clang).parent
        structuring = passes_for("".join(map(Path.read_text, modules)))
        program, passes = modules[0], [f"-passes={structuring}"]
        if len(modules) > 1:
            for module in modules:
                module.write_text(with_static_variables_joined(module.read_text()))
            program = program.with_name("linked.bc")
            self.rocm.run(tools / "llvm-link", *modules, "-o", program)
            passes = [f"-passes=default<O2>,{structuring}", "-amdgpu-internalize-symbols"]
        return self.rocm.run(tools / "opt", *passes, "-S", program).stdout

    def _clang(self, *arguments: Argument) -> None:
        self.rocm.run(self.rocm.clang, *arguments)

    def _runtime_object(self, part: Path, arch: str) -> Path:
        flags = [*_HOST_FLAGS[:-1], f"-DLANES={64 if arch.startswith('gfx9') else 32}"]
        flags.append(f"-DSHARED_KIB={160 if arch == 'gfx950' else 64}")
        if b"ARCH_" in part.read_bytes():
            flags.append(f"-DARCH_{arch}")
        inputs = [part, *sorted(_HERE.glob("*.h")), self.rocm.include_dir / "hip/hip_version.h"]
        key = hashlib.sha256(repr([flags, *map(Path.read_bytes, inputs)]).encode()).hexdigest()
        compiled = cache_folder("wavefront") / f"{part.stem}-{key[:16]}.o"
        with locked(compiled):
            if not compiled.exists():
                partial = compiled.with_suffix(".partial")
                self._clang(*flags, "-c", part, "-o", partial)
                partial.replace(compiled)
        return compiled
