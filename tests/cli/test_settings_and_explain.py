import pytest

from tests.commandline import hipify, read_tree, write_tree

LAUNCH = "void f() { k<<<1, 2>>>(mine); }\n"


@pytest.mark.parametrize(
    ("name", "head"), [("hipify.toml", ""), ("pyproject.toml", "[tool.hipify-py]\n")]
)
def test_settings_apply_and_flags_override_them(tmp_path, name, head):
    settings = 'launch = "chevrons"\nsuffix = ".hip"\nexclude = ["/src/old"]\nmappings = ["m.yaml"]'
    files = {name: head + settings, "m.yaml": "names: {mine: ours}"}
    write_tree(tmp_path, {**files, "src/x.cu": LAUNCH, "src/old/y.cu": LAUNCH})
    hipify("translate", "src", "-o", "out", cwd=tmp_path)
    assert list(read_tree(tmp_path / "out")) == ["x.hip"]
    assert "k<<<1, 2>>>(ours)" in (tmp_path / "out/x.hip").read_text()
    assert "0, 0, ours)" in hipify("translate", "src/x.cu", "--launch", "ggl", cwd=tmp_path).out


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('lanch = "ggl"', "unknown setting 'lanch'. Did you mean 'launch'?"),
        ('launch = "macro"', "launch must be one of ggl, chevrons"),
        ("exclude = [1]", "exclude must be a list"),
        ("version = 2", "has format version 2"),
        ("launch = ", "is not valid TOML"),
    ],
)
def test_bad_settings_name_the_file_and_the_cause(tmp_path, settings, cause):
    write_tree(tmp_path, {"hipify.toml": settings, "x.cu": LAUNCH})
    done = hipify("translate", "x.cu", cwd=tmp_path)
    assert done.returncode == 2
    assert f"hipify.toml: {cause}" in done.err


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cudaMalloc", "cudaMalloc (runtime) becomes hipMalloc"),
        ("cudaEventCreate", "-> hipEventCreateWithFlags("),
        ("cudaGraphConditionalHandleCreate", "has no counterpart in ROCm"),
        ("cuda_runtime.h", "becomes hip/hip_runtime.h"),
        ("__CUDACC__", "defined(__HIPCC__)"),
        ("hipStream_t", "CUstream"),
        ("unsupported-api", "Next step:"),
    ],
)
def test_explain(tmp_path, name, expected):
    assert expected in hipify("explain", name, cwd=tmp_path).out


def test_explain_suggests_near_matches(tmp_path):
    done = hipify("explain", "cudamaloc", cwd=tmp_path)
    assert done.returncode == 2
    assert "Did you mean cudaMalloc" in done.err
