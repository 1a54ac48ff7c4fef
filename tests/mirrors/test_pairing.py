import pytest

from hipify_py.errors import HipifyError
from hipify_py.mirrors.pairing.pairs import mirror_path
from hipify_py.project.templates import Template
from tests.commandline import commit_all
from tests.mirrors.project import HEADER, MIRROR, SOURCE

CUDA = "__global__ void k(int *p) { *p = 1; }\n"
HIP = "#include <hip/hip_runtime.h>\n" + CUDA


@pytest.mark.parametrize(
    ("source", "mirror"),
    [
        ("src/cuda/ops/x_kernels.cu", "src/hip/ops/x_kernels.cpp"),
        ("src/cuda/ops/x_kernels.cu", "src/hip/x_kernels.cpp"),
        ("src/x_kernels.cu", "src/x_kernels.cpp"),
        ("src/x.cu", "src/x.hip"),
        ("src/x.cu", "src/x.hip.cpp"),
        ("src/x.cu", "src/hip/x.cpp"),
        ("src/x.cu", "hip/x.cpp"),
        ("cuda/x.cu", "hip/x.cu"),
        ("cuda/x.cuh", "hip/x.cuh"),
        ("cuda/cuda_helper.cu", "hip/hip_helper.cpp"),
        ("sort-cuda/main.cu", "sort-hip/main.cpp"),
        ("hip_port/cuda/x.cu", "hip_port/rocm/x.cc"),
        ("a b/cuda/é.cu", "a b/hip/é.cpp"),
    ],
)
def test_layouts(project, source, mirror):
    project.write({source: CUDA, mirror: HIP})
    for path in (".", source, mirror):
        assert project.pairs(path) == [(source, mirror)]
    assert project.check() == []


def test_namesakes_pair_within_their_own_folders(project):
    pairs = [(f"{lib}/cuda/{op}/x.cu", f"{lib}/hip/{op}/x.cpp") for lib in "ab" for op in "cd"]
    project.write({name: HIP if "hip" in name else CUDA for pair in pairs for name in pair})
    assert project.pairs() == pairs


def test_host_code_beside_a_source_is_no_mirror(project):
    project.write({"x.cu": CUDA, "x.cpp": "void k_launch();\nint main() { k_launch(); }\n"})
    assert project.pairs() == [("x.cu", None)]
    assert project.check() == []


def test_a_mirror_that_includes_its_source_is_in_step(project):
    project.write({"cuda/x.cu": CUDA, "hip/x.hip": '#include "../cuda/x.cu"\n'})
    assert project.check() == []


def test_missing_mirrors_and_orphans_name_each_other(project):
    project.write({"cuda/a_kernels.cu": CUDA, "hip/a_kernels.cpp": HIP, "tests/t.cu": CUDA})
    project.write({"cuda/adam_kernels.cu": CUDA, "hip/adam_kernel.cpp": HIP})
    project.write({"cuda/sum_kernels.cu": CUDA, "hip/old_kernels.cpp": HIP})
    project.write({"cuda/host.cc": "", "hip/host.cc": HIP})
    found = {f.path: (f.code, f.message) for f in project.check()}
    assert {path: code for path, (code, _) in found.items()} == {
        "cuda/adam_kernels.cu": "missing-mirror",
        "cuda/sum_kernels.cu": "missing-mirror",
        "hip/adam_kernel.cpp": "orphan-mirror",
        "hip/old_kernels.cpp": "orphan-mirror",
    }
    assert "hip/adam_kernel.cpp" in found["cuda/adam_kernels.cu"][1]
    assert "cuda/adam_kernels.cu" in found["hip/adam_kernel.cpp"][1]
    assert "Create hip/sum_kernels.cpp" in found["cuda/sum_kernels.cu"][1]


def test_any_of_the_three_files_selects_the_set(example):
    example.write({"src/cuda/other.cu": CUDA, "src/hip/other.cpp": HIP, "README.md": ""})
    for path in (SOURCE, MIRROR, HEADER, "include", "src/hip/ops", example.root / MIRROR):
        assert example.pairs(path) == [(SOURCE, MIRROR)]
    assert example.pairs(SOURCE, MIRROR, HEADER, "README.md") == [(SOURCE, MIRROR)]
    assert example.pairs("README.md", "include/kernels/device.h", "src/scale_kernels.cc") == []


def test_the_set_is_found_from_a_folder_inside(example, monkeypatch):
    monkeypatch.chdir("src/cuda/ops")
    assert example.pairs() == [("scale_kernels.cu", "../../hip/ops/scale_kernels.cpp")]


@pytest.mark.parametrize(
    ("deleted", "codes"),
    [(MIRROR, ["missing-mirror"]), (SOURCE, ["orphan-mirror"]), ("src/scale_kernels.cc", [])],
)
def test_deleted_files(example, deleted, codes):
    commit_all(example.root)
    (example.root / deleted).unlink()
    assert example.codes(deleted) == codes


def test_a_mistyped_path_is_an_error(example):
    with pytest.raises(HipifyError, match="scr: no such file"):
        example.check("scr")


@pytest.mark.parametrize("in_git", [True, False])
def test_ignored_and_excluded_files_are_left_out(project, in_git):
    project.write({f"{folder}/x.cu": CUDA for folder in ("src", "build", "vendor")})
    project.write({".gitignore": "build/\n", "hipify.toml": 'exclude = ["vendor/"]\n'})
    if in_git:
        commit_all(project.root)
    assert project.pairs() == project.pairs("src/x.cu", "vendor/x.cu") == [("src/x.cu", None)]


def test_templates_and_explicit_pairs(project):
    settings = """
    [[pairs]]
    source = "green/a/odd.cu"
    mirror = "elsewhere/strange.cpp"
    header = "api/all.h"
    [[pairs]]
    source = "green/{dir}/{name}.cu"
    mirror = "red/{dir}/{name}_red.cpp"
    """
    project.write({"hipify.toml": settings, "api/all.h": "__global__ void k(long *p);"})
    project.write({"green/a/odd.cu": CUDA, "green/x.cu": CUDA, "green/b/y.cu": CUDA})
    project.write({"elsewhere/strange.cpp": HIP, "red/x_red.cpp": HIP})
    assert project.pairs("red/x_red.cpp") == [("green/x.cu", "red/x_red.cpp")]
    assert project.pairs("api/all.h") == [("green/a/odd.cu", "elsewhere/strange.cpp")]
    header, missing = project.check()
    assert (header.code, header.path) == ("signature-mismatch", "api/all.h")
    assert "Create red/b/y_red.cpp" in missing.message


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ('source = "a.cu", miror = "a.cpp"', "Did you mean 'mirror'"),
        ('source = "a.cu"', "needs a source, and a mirror or a header"),
        ('source = "a.cu", mirror = "{name}.cpp"', "is not in the source's path"),
        ('source = "{stem}.cu", mirror = "a.cpp"', "the placeholders are"),
    ],
)
def test_bad_pairs(project, entry, complaint):
    project.write({"hipify.toml": f"pairs = [{{{entry}}}]"})
    with pytest.raises(HipifyError, match=rf"hipify\.toml.*{complaint}"):
        project.check()


def test_where_a_new_mirror_belongs():
    assert mirror_path("cuda/lib/cuda/ops/x.cu") == "cuda/lib/hip/ops/x.cpp"
    assert mirror_path("src/x.cu", suffix=".hip") == "src/x.hip"
    assert mirror_path("src/x.cu", suffix=".cu") == "src/x.hip.cu"
    assert mirror_path("a/x.cu", [Template("a/{name}.cu", "b/{name}.cc")]) == "b/x.cc"
