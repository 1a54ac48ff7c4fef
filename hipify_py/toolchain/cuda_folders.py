"""Telling the folders of a CUDA toolkit, real or stand-in, from those of a project."""

import os
import re

_USUAL = re.compile(
    r"/(?:usr/local|opt)/cuda(?:-[\d.]+)?/(?:include|lib|lib64|targets|nvvm)(?:/|\Z)"
)
# Distributions and conda put the toolkit among everything else.
_SHARED_WITH_OTHERS = ("stdio.h", "zlib.h", "libz.so", "libz.so.1")
_INSTALLED = ("/usr/include/", "/usr/lib/", "/usr/local/include/", "/opt/rocm")


def is_toolkit_folder(folder: str | os.PathLike[str]) -> bool:
    """With NVIDIA's headers or libraries in reach, what was left untranslated would not show."""
    path = os.path.abspath(folder)
    holder = path.removesuffix("/cccl").removesuffix("/stubs")

    def has(name: str) -> bool:
        return os.path.exists(f"{holder}/{name}")

    is_toolkits = (has("cuda_runtime.h") and has("driver_types.h")) or has("libcudadevrt.a")
    return bool(_USUAL.match(path)) or (is_toolkits and not any(map(has, _SHARED_WITH_OTHERS)))


def is_installed(path: str | os.PathLike[str]) -> bool:
    """Whether this is among the system's headers, which are not translated."""
    return f"{os.path.abspath(path)}/".startswith(_INSTALLED)
