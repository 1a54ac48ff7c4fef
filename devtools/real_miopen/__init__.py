"""Running a program against the real libMIOpen, with no GPU.

The program's own kernels run on the emulator. MIOpen checks its arguments, picks its solvers and
compiles its kernels, but the stub runtime launches none of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from devtools.real_miopen.library import fetch_miopen
from devtools.toolchains.cache import Argument, cache_folder
from devtools.toolchains.rocm import Rocm
from devtools.wavefront import Wavefront

_STUB = Path(__file__).with_name("stub_runtime.cpp")
# Debian's build cannot load its implicit-GEMM solvers, and the others need an assembler.
_SOLVERS_OFF = ("CONV_IMPLICIT_GEMM", "CONV_WINOGRAD", "GCN_ASM_KERNELS")


@dataclass(frozen=True)
class RealMiopen(Wavefront):
    libraries: Path

    def link(self, source: Path, output: Path, host_sources: Sequence[Path] = ()) -> Path:
        """Build a program for `execute`. No HIP compiler sees the `host_sources`."""
        return self.build(source, output=output, host_sources=[_STUB, *host_sources])

    def execute(self, program: Path, *arguments: Argument, capturing: bool = False) -> str:
        """With `capturing`, every stream says that it is being captured into a graph."""
        kernels = cache_folder("miopen-kernels")
        settings = [
            f"LD_LIBRARY_PATH={self.libraries}",
            f"MIOPEN_CUSTOM_CACHE_DIR={kernels}",
            f"MIOPEN_USER_DB_PATH={program.parent}",
            *(f"MIOPEN_DEBUG_{solvers}=0" for solvers in _SOLVERS_OFF),
            *["STUB_IS_CAPTURING=1"] * capturing,
        ]
        return self.rocm.run("env", *settings, program, *arguments).stdout

    def _clang(self, *arguments: Argument) -> None:
        library = (self.libraries / "libMIOpen.so.1", f"-Wl,-rpath-link,{self.libraries}")
        super()._clang(*arguments, *library * ("-rdynamic" in arguments))


def find_real_miopen(rocm: Rocm) -> RealMiopen:
    return RealMiopen(rocm, fetch_miopen(rocm))
