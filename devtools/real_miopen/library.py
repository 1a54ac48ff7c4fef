"""Fetching Debian's libMIOpen, which the ROCm sysroot leaves out."""

import tempfile
from pathlib import Path

from devtools.toolchains.cache import ToolchainUnavailable, cache_folder, fetch_once, run_installer
from devtools.toolchains.rocm import Rocm
from devtools.toolchains.rocm_sysroot import RELEASES

_RELEASE = RELEASES[7]
_LIBRARIES = "usr/lib/x86_64-linux-gnu"
# The stub runtime stands in for rocBLAS, and the data is only for MIOpen's own tests.
_LEFT_OUT = ("librocblas", "libmiopen-tests-data")


def fetch_miopen(rocm: Rocm) -> Path:
    """The folder of the library and of what it loads. `rocm` is the sysroot of ROCm 7."""
    name = "miopen-{}.{}".format(*_RELEASE.version)
    return fetch_once(cache_folder(name), lambda folder: _unpack(rocm, folder)) / _LIBRARIES


def _unpack(rocm: Rocm, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "partial").mkdir()
        state = (f"-oDir::State::Lists={scratch}", f"-oDir::Cache={scratch}")
        options = (*state, "-oAPT::Sandbox::User=root", "-oAcquire::Languages=none")
        apt = (*rocm.prefix, "env", "-C", scratch, "apt-get", "-q", *options)
        run_installer(*apt, "update")
        wanted = (f"--target-release={_RELEASE.suite}", "libmiopen1")
        listing = rocm.run("apt-cache", *options, "depends", "--important", *wanted, check=False)
        needed = [line.split()[-1] for line in listing.stdout.splitlines() if "Depends:" in line]
        # A second copy of the compiler's libraries would not find its headers.
        status = (rocm.include_dir.parents[1] / "var/lib/dpkg/status").read_text()
        absent = (name for name in needed if f"Package: {name}\n" not in status)
        run_installer(
            *apt, "download", *wanted, *(n for n in absent if not n.startswith(_LEFT_OUT))
        )
        (package,) = Path(scratch).glob("libmiopen1_*.deb")
        if not package.name.startswith("libmiopen1_{}.{}.".format(*_RELEASE.version)):
            raise ToolchainUnavailable(f"got {package.name}: update RELEASES in rocm_sysroot.py")
        for package in Path(scratch).glob("*.deb"):
            run_installer(*rocm.prefix, "dpkg", "-x", package, folder)
    empty = ("-shared", "-x", "c", "/dev/null", "-o", folder / _LIBRARIES / "librocblas.so.5")
    run_installer(*rocm.prefix, rocm.clang, *empty)
