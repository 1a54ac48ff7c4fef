"""The variables that lead a build to the stand-in toolkit, and away from any other."""

import os
import re
import shlex
from collections.abc import Mapping

from hipify_py.toolchain.cuda_folders import is_toolkit_folder
from hipify_py.toolchain.stand_in.toolkit import HOST_COMPILER, LAUNCHER, MAKE_HOOK, is_stand_in

TOOLKIT = "HIPIFY_PY_TOOLKIT"
RECORD = "HIPIFY_PY_COMPILE_COMMANDS"
# Only NVIDIA's nvcc tries to open this, and then stops with the name as its message.
_GUARD = (
    "--options-file \"hipify-py exec: this build runs NVIDIA's nvcc by its path. "
    'Name plain nvcc instead - for CMake in a new build folder"'
)
_ROOTS = """CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_BIN_PATH CUDA_INSTALL_PATH CUDA_TOOLKIT_PATH
    CUDA_TOOLKIT_ROOT CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT CUDNN_ROOT CUDNN_HOME CUDNN_PATH
    NCCL_ROOT NCCL_HOME"""
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")


def build_environment(given: Mapping[str, str], toolkit: str) -> dict[str, str]:
    variables = without_stand_in(given)
    nvcc, launcher = f"{toolkit}/bin/nvcc", f"{toolkit}/bin/{LAUNCHER}"
    variables |= dict.fromkeys([*_ROOTS.split(), TOOLKIT], toolkit)
    variables |= dict.fromkeys(("CUDACXX", "CUDA_NVCC_EXECUTABLE"), nvcc)
    if "NVCC" in given:  # Set anew, it would get in the way of a makefile's `NVCC ?= nvcc -O3`.
        variables["NVCC"] = " ".join([shlex.quote(nvcc), *given["NVCC"].split(None, 1)[1:]])
    # These reach the compilers that a build names by their paths.
    for language in ("C", "CXX"):
        for step in ("COMPILER", "LINKER"):
            variables[f"CMAKE_{language}_{step}_LAUNCHER"] = launcher
    for name in ("CC", "CXX"):
        program = given.get(name, "").partition(" ")[0]
        if "/" in program and HOST_COMPILER.fullmatch(os.path.basename(program)):
            variables[name] = f"{shlex.quote(launcher)} {given[name]}"
    if not re.search(r"[\s:#$%]", toolkit):  # make could not name the file.
        others = (name for name in given.get("MAKEFILES", "").split() if MAKE_HOOK not in name)
        variables["MAKEFILES"] = " ".join([*others, f"{toolkit}/{MAKE_HOOK}"])
    variables["PATH"] = os.pathsep.join([f"{toolkit}/bin", *os.get_exec_path(variables)])
    for name, folder in (("LIBRARY_PATH", f"{toolkit}/lib64"), ("CMAKE_PREFIX_PATH", toolkit)):
        variables[name] = os.pathsep.join(filter(None, (folder, variables.get(name))))
    variables["NVCC_APPEND_FLAGS"] = f"{appended_flags(given)} {_GUARD}".strip()
    variables["HIP_PLATFORM"] = "amd"  # hipcc would take any nvcc for a wish for NVIDIA.
    variables["CCACHE_DISABLE"] = "1"  # It would not see that the target or a setting has changed.
    return variables


def appended_flags(variables: Mapping[str, str]) -> str:
    return variables.get("NVCC_APPEND_FLAGS", "").replace(_GUARD, "").strip()


def without_stand_in(given: Mapping[str, str]) -> dict[str, str]:
    """For the real compilers, some of which look for each other on `PATH`."""
    variables = dict(given)
    for name, is_unwanted in (
        ("PATH", is_stand_in),
        *((n, is_toolkit_folder) for n in _SEARCH_PATHS),
    ):
        folders = given.get(name, "").split(os.pathsep)
        kept = [folder for folder in folders if not folder or not is_unwanted(folder)]
        if kept != folders:
            variables[name] = os.pathsep.join(kept)
            if not kept:  # An empty one would mean the working folder.
                del variables[name]
    return variables
