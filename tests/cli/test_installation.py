"""The package works away from the checkout, from a wheel and from a git URL."""

import subprocess
import sys

import pytest

from tests.commandline import write_tree

CUDA = "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\ncudaStream_t s;\n"


@pytest.mark.parametrize("kind", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_installed_command_translates(kind, published_repository, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    package = f"git+{published_repository.as_uri()}"
    if kind == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", published_repository)
        (package,) = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    run(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "-q", package)
    (site,) = tmp_path.glob("env/lib/*/site-packages/hipify_py")
    assert (site / "mappings/index.json").exists()
    assert (site / "py.typed").exists()

    write_tree(tmp_path, {"in/x_kernels.cu": CUDA})
    assert "no findings" in run("env/bin/hipify-py", "translate", "in", "-o", "out")
    assert "hipStream_t s;" in (tmp_path / "out/x_kernels.cpp").read_text()
    assert (tmp_path / "out/hipify_support/warp.h").exists()
    assert "Next step" in run("env/bin/hipify-py", "explain", "launch-kept")
