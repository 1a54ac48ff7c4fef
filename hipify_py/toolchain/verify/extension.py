"""The flags that PyTorch's build would give the units of an extension."""

import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from hipify_py.findings import Finding
from hipify_py.project.scripts import read_scripts
from hipify_py.toolchain import pytorch
from hipify_py.toolchain.verify.flags import Flags

_HALF_SWITCH = re.compile(r"^(-[DU])?__CUDA_NO_HALF2?_")


class Extension:
    """`files` are all that are being verified, and `given` is the user's choice of PyTorch."""

    def __init__(self, files: Iterable[Path], given: Path | None, scratch: Path) -> None:
        self._scripts = [path for path in files if path.suffix == ".py"]
        self._given = given
        self._scratch = scratch
        self._own_flags = cache(_own_flags)
        self.findings: list[Finding] = []

    def without_headers(self, flags: Flags) -> Flags:
        """A CUDA build's flags name PyTorch's headers, which are not the project's to translate."""
        theirs = [folder for folder in flags.folders if pytorch.is_header_folder(folder)]
        self._given = self._given or next((folder.parent for folder in theirs), None)
        paths = [pair for pair in flags.paths if not any(map(pair[1].is_relative_to, theirs))]
        return replace(flags, paths=paths)

    def is_built(self, unit: Path) -> bool:
        return self._script_flags(unit, for_host=False) is not None

    def flags(self, unit: Path, given: Flags, *, for_host: bool, with_headers: bool) -> Flags:
        """The user's own come last, and so win."""
        words = [*pytorch.FLAGS, *(() if for_host else pytorch.HIPCC_FLAGS)]
        words += self._header_flags if with_headers else ()
        words += _with_hips_switches([*(self._script_flags(unit, for_host) or ()), *given.plain])
        return replace(given, plain=words, own=_with_hips_switches(given.own))

    def _script_flags(self, unit: Path, for_host: bool) -> list[str] | None:
        """Those of the nearest Python file above the unit that builds an extension."""
        for folder in unit.parents:
            beside = (script for script in self._scripts if script.parent == folder)
            for script in (folder / "setup.py", *beside):
                if (flags := self._own_flags(script, for_host)) is not None:
                    return flags
            if os.path.exists(folder / ".git"):
                break
        return None

    @cached_property
    def _header_flags(self) -> list[str]:
        found = pytorch.find_installation(self._given)
        if found.renames_classes:
            message = (
                "This PyTorch renames classes such as at::cuda::CUDAGuard when it builds, and "
                "verify does not. If errors name those, verify with a newer PyTorch: --pytorch DIR."
            )
            path = str(found.package)
            self.findings.append(
                Finding(code="pytorch-hipify", severity="warning", path=path, message=message)
            )
        # A compiler in a container sees the scratch folder, but has a /usr of its own.
        python = self._scratch / "python-headers"
        if found.python_headers.is_dir():
            shutil.copytree(found.python_headers, python, dirs_exist_ok=True)
        return pytorch.header_flags(pytorch.rocm_headers(found.package), python)


def _with_hips_switches(words: Iterable[str]) -> list[str]:
    return [_HALF_SWITCH.sub(r"\1__HIP_NO_HALF_", word) for word in words]


def _own_flags(script: Path, for_host: bool) -> list[str] | None:
    for path, (text, _) in read_scripts([str(script)]).items():
        from hipify_py.builds.python.macros import macro_flags

        return macro_flags(text, path, for_host=for_host)
    return None
