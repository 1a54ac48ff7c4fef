"""The headers, libraries and packages that builds look for in a CUDA toolkit."""

import re
from collections.abc import Iterator

from hipify_py.mapping import Tables
from hipify_py.mapping.link_libraries import TOOLKIT_LIBRARIES, rocm_library

# Builds look for these to decide whether to use them, so they are there only if ROCm's are.
SEPARATE = ("cudnn", "nccl")
_VERSIONS = {
    "cuda.h": ["CUDA_VERSION"],
    "cuda_runtime_api.h": ["CUDART_VERSION"],
    "cudnn_version.h": ["CUDNN_MAJOR", "CUDNN_MINOR", "CUDNN_PATCHLEVEL"],
    "nccl.h": ["NCCL_MAJOR", "NCCL_MINOR", "NCCL_PATCH"],
}
_NOT_TRANSLATED = (
    '#error "hipify-py exec did not translate the file that includes this. Let the build name its '
    "compiler without a folder (g++, not /usr/bin/g++), keep the file out of the system's include "
    'folders and the exclude setting, and run the build through `hipify-py exec`."\n'
)
_NO_LIBRARY = "/* ROCm has no counterpart, or needs none. */\n"
# Builds copy these for NVRTC, and CMake knows a toolkit by the last.
_FOLDERS = (
    "include/cooperative_groups",
    "include/cuda",
    "include/nv",
    "include/cccl/cuda",
    "include/cccl/nv",
    "nvvm/libdevice",
)
# hipcc finds rocThrust and hipCUB by itself, so their targets have nothing to add.
_PACKAGE = """\
foreach(name CCCL::CCCL CCCL::CUB CCCL::Thrust CCCL::libcudacxx CUB::CUB Thrust::Thrust
    libcudacxx::libcudacxx)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED)
  endif()
endforeach()
function(thrust_create_target name)
  add_library(${name} INTERFACE IMPORTED)
endfunction()
"""
_ANY_VERSION = "set(PACKAGE_VERSION 2.8.2)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n"


def contents(tables: Tables, rocm: str | None, absent: set[str]) -> Iterator[tuple[str, str]]:
    """Each file's name and text. `rocm` is its folder, and it lacks the libraries in `absent`."""
    yield from _headers(tables, absent)
    yield from _libraries(rocm, absent)
    yield from ((f"{folder}/README", "Builds expect this folder.\n") for folder in _FOLDERS)
    yield "nvvm/include/nvvm.h", _NOT_TRANSLATED
    yield "nvvm/lib64/libnvvm.so", _NO_LIBRARY
    for name in ("cccl", "cub", "thrust", "libcudacxx"):
        yield f"lib64/cmake/{name}/{name}-config.cmake", _PACKAGE
        yield f"lib64/cmake/{name}/{name}-config-version.cmake", _ANY_VERSION


def _headers(tables: Tables, absent: set[str]) -> Iterator[tuple[str, str]]:
    """They are there to be found and searched for versions. Translated code includes none."""
    for name in tables.headers:
        row = tables.header(name) if re.fullmatch(r"\w+\.h", name) else None
        if row and row.library not in absent and (row.target.to or row.target.support):
            macros = (each for each in _VERSIONS.get(name, ()) if each in tables.conditions)
            versions = (f"#define {each} {tables.conditions[each].newest}\n" for each in macros)
            yield f"include/{name}", "".join([*versions, _NOT_TRANSLATED])


def _libraries(root: str | None, absent: set[str]) -> Iterator[tuple[str, str]]:
    """Linker scripts, so that they serve whatever drives the linker."""
    search = f'SEARCH_DIR("{root}/lib")\n' if root else ""
    for name in (*TOOLKIT_LIBRARIES, *(each for each in SEPARATE if each not in absent)):
        library = rocm_library(name)
        script = f"{search}INPUT(-l{library.name})\n" if library and library.name else _NO_LIBRARY
        is_archive = name in ("cudadevrt", "culibos")
        files = [f"lib{name}.a"] if is_archive else [f"lib{name}.so", f"lib{name}_static.a"]
        yield from ((f"lib64/{file}", script) for file in files)
