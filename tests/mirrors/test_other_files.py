"""Some repairs depend on what another file mentions. No verdict on a mirror may."""

import pytest
from click.testing import CliRunner

from hipify_py.cli import main
from tests.commandline import commit_all

EXTENSION = "#include <torch/extension.h>\n"
IN_ITS_BRANCH = "void f(int n) {\n#ifdef __HIP_PLATFORM_AMD__\n  cudaSetDevice(n + 1);\n#endif\n}\n"
CASES = [
    ("k.cuh", "k.cuh", "int f(int n) { return std::max(n + 1, 2); }\n", EXTENSION),
    ("k.cu", "k.cpp", "__device__ int f(int n) { return WARP_SHFL(n + 1, 0); }\n", EXTENSION),
    ("k.cu", "k.cpp", IN_ITS_BRANCH, EXTENSION),
    (
        "k.cu",
        "k.cpp",
        "void f(cublasHandle_t h, int n) { cublasSetStream(h, streams[n + 1]); }\n",
        "void g() { cublasSetWorkspace(h, 0, 0); }\n",
    ),
]


def sync():
    assert CliRunner().invoke(main, ["sync", "cuda"], catch_exceptions=False).exit_code == 0


@pytest.mark.parametrize(("source", "mirror", "code", "other"), CASES)
def test_a_commit_elsewhere_changes_neither_a_mirror_nor_its_verdict(
    project, source, mirror, code, other
):
    source, mirror = f"cuda/{source}", f"hip/{mirror}"
    project.write({source: "int first;\n", mirror: "int first;\n"})
    commit_all(project.root)
    written = []
    for before, after in ((other, ""), ("", other)):
        project.write(
            {source: "int first;\n" + code, mirror: "int first;\n", "tools/other.cpp": before}
        )
        sync()
        written.append(project.read(mirror))
        assert project.codes() == []
        project.write({"tools/other.cpp": after})
        sync()
        assert (project.read(mirror), project.codes()) == (written[-1], [])
        assert project.edit(mirror, "n + 1", "n + 2").codes() == ["body-drift"]
    assert written[0] != written[1]
