import shlex
import shutil

import pytest

from devtools.kernel_harness.build import KERNELS
from devtools.toolchains import process


def configure_and_build(run, folder, *options, project=KERNELS):
    """Build a project, with `run` running each command, and give what the compilers said."""
    run("cmake", "-S", project, "-B", folder, *options)
    done = run("cmake", "--build", folder)
    return done.stdout + done.stderr


def build_with_nvcc(nvcc, folder, *options, project=KERNELS):
    if not shutil.which("cmake"):
        pytest.skip("needs CMake")
    compiler, *flags = nvcc.command
    options += (
        f"-DCMAKE_CUDA_COMPILER={compiler}",
        f"-DCMAKE_CUDA_FLAGS={shlex.join([*flags, '-Xptxas=-v'])}",
    )
    return configure_and_build(
        lambda *command: process.run(command), folder, *options, project=project
    )
