"""One output for ROCm 6.4 and 7.2, and the `rocm` setting for those who need only the newer."""

import json
import re

import pytest

from devtools.toolchains.rocm import ALL_ARCHS
from devtools.wavefront import Wavefront
from hipify_py import HipifyError, Options, translate_text, translate_tree
from hipify_py.project.tables import load_tables
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/tables"
NEWER = Options(rocm="7.2")
CASES = [
    path.parent
    for path in sorted((ROOT / "fixtures/cases").rglob("expect.json"))
    if json.loads(path.read_bytes())["outcome"] != "finding"
]


@pytest.fixture(params=["rocm6", "rocm7"])
def each_rocm(request):
    return request.getfixturevalue(request.param)


def written(text, folder):
    result = translate_text(text)
    assert [finding for finding in result.findings if finding.severity == "error"] == []
    for name, content in {"main.cpp": result.text, **result.support_files}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)
    return folder / "main.cpp"


@pytest.mark.parametrize(
    ("toolchain", "archs"),
    [
        ("rocm7", ("gfx942", "gfx950", "gfx1201")),
        ("rocm6", ("gfx90a", "gfx1100")),
        pytest.param("rocm7", ALL_ARCHS, marks=pytest.mark.slow),
        pytest.param("rocm6", ALL_ARCHS, marks=pytest.mark.slow),
    ],
)
def test_one_output_compiles_for_every_target(toolchain, archs, request, tmp_path):
    rocm = request.getfixturevalue(toolchain)
    source = written((FIXTURES / "both_releases.cu").read_text(), tmp_path)
    assert rocm.compile(source, "--cuda-device-only", archs=archs).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_case_compiles_for_every_target(case, each_rocm, tmp_path):
    """Except for targets for which the translation gives an error, or asks for ROCm 7."""

    def is_clean(arch):
        findings = translate_tree(case, tmp_path / arch, options=Options(arch=(arch,))).findings
        is_too_old = each_rocm.version < (7,) and any("rocPRIM" in f.message for f in findings)
        return not is_too_old and all(finding.severity != "error" for finding in findings)

    archs = list(filter(is_clean, ALL_ARCHS))
    source = tmp_path / archs[0] / "input.cpp"
    assert each_rocm.compile(source, "-std=c++17", archs=archs).returncode == 0


@pytest.mark.parametrize("header", ["cub/cub.cuh", "thrust/sort.h"])
def test_rocprim_needs_the_newer_release_for_gfx950(header):
    def codes(**options):
        found = translate_text(f"#include <{header}>\n", options=Options(**options)).findings
        return [finding.code for finding in found]

    assert codes(arch=("gfx950",)) == ["target-limit"]
    assert codes(arch=("gfx950",), rocm="7.2") == codes(arch=("gfx942",)) == []


def test_warps_compute_the_same_with_the_older_release(rocm6, tmp_path):
    case = ROOT / "fixtures/cases/device/run-group-reduce"
    source = written((case / "input.cu").read_text(), tmp_path)
    assert Wavefront(rocm6).run(source) == (case / "expected.txt").read_text()


@pytest.mark.parametrize(
    ("cuda", "hip", "otherwise"),
    [
        ("cudaStreamGetId(s, &id);", "hipStreamGetId(s, &id);", "keep it for NVIDIA"),
        ("cuMemsetD2D32(p, 8, 0, 2, 2);", "hipMemsetD2D32((hipDeviceptr_t)p, 8,", "Remove it"),
        ("CUlibrary library;", "hipLibrary_t library;", "hipModuleLoadData"),
        ("#include <cuda_fp4.h>", "#include <hip/hip_fp4.h>", "with a table"),
        ("ncclCommFinalize(comm);", "ncclCommFinalize(comm);", "your rccl.h"),
    ],
)
def test_what_only_the_newer_release_has_needs_the_setting(cuda, hip, otherwise):
    source = f"void f() {{\n{cuda}\n}}\n"
    default, newer = translate_text(source), translate_text(source, options=NEWER)
    assert cuda in default.text
    [finding] = default.findings
    assert (finding.line, finding.severity) == (2, "error")
    assert "`--rocm 7.2`" in finding.message
    assert otherwise in finding.message
    assert hip in newer.text
    assert not newer.findings


def test_no_row_suggests_the_setting_in_vain():
    newer = load_tables(rocm="7.2")
    rows = [row for row in load_tables().rows() if "--rocm" in str(row.target.remark)]
    assert len(rows) > 200
    assert not [row.name for row in rows if newer.row(row.name).target.unsupported]


@pytest.mark.parametrize("setting", ['"7.2"', "7.2"])
def test_the_setting_is_read_from_a_file(setting, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/hipify.toml").write_text(f"version = 1\nrocm = {setting}\n")
    (tmp_path / "in/a.cu").write_text("cudaLibrary_t library;\n")
    assert not translate_tree(tmp_path / "in", tmp_path / "out").findings
    assert "hipLibrary_t" in (tmp_path / "out/a.cpp").read_text()


def test_other_releases_are_refused(tmp_path):
    with pytest.raises(HipifyError, match=r"rocm must be one of 6\.4, 7\.2, not '7\.0'"):
        Options(rocm="7.0")
    (tmp_path / "own.yaml").write_text('names: {myCuda: {to: myHip, since: "8"}}')
    with pytest.raises(HipifyError, match="since must be one of"):
        translate_text("", mappings=[tmp_path / "own.yaml"])


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [
        ("k<<<1, 1>>>(); cudaDeviceSynchronize();\ncheck(cudaGetLastError());", True),
        ("k<<<1, 1>>>(); cudaEventRecord(stop);\ncudaPeekAtLastError();", True),
        ("k<<<1, 1>>>();\ncudaGetErrorString(cudaGetLastError());", False),
        ("k<<<1, 1>>>(); cudaGetLastError(); cudaDeviceSynchronize();\ncudaGetLastError();", False),
        ("k<<<1, 1>>>(); } void g() { cudaFree(p);\ncudaGetLastError();", False),
        ("cudaMemPoolProps p;\np.location.type = cudaMemLocationTypeHost;", True),
        ("cudaMemAdvise(p, n, a,\ncudaMemLocation{cudaMemLocationTypeHost});", False),
    ],
)
def test_what_the_older_release_does_otherwise_is_reported(body, is_reported):
    source = f"void f() {{ {body} }}\n"
    found = [(f.line, f.severity) for f in translate_text(source).findings]
    assert found == [(2, "warning")] * is_reported
    assert not translate_text(source, options=NEWER).findings


def test_the_host_location_is_rocms_own_where_it_has_one(rocm7, tmp_path):
    source = written("static_assert(cudaMemLocationTypeHost == 2);\n", tmp_path)
    assert rocm7.syntax_check(source, "--cuda-host-only").returncode == 0


def test_the_graph_apis_numbers_are_miopens(each_rocm, tmp_path):
    """The support header declares them where miopen.h does not."""
    header = (ROOT / "hipify_py/support/include/dnn_graph.h").read_text()
    numbers = re.findall(r"(MIOPEN_\w+) = (\d+),", header)
    assert len(numbers) > 180
    checks = "".join(f"static_assert({name} == {number});\n" for name, number in numbers)
    source = written((FIXTURES / "graph_api.cu").read_text() + checks, tmp_path)
    flags = ("-D__HIP_PLATFORM_AMD__", "-DMIOPEN_BETA_API", "-fsyntax-only")
    assert each_rocm.run(each_rocm.clang, *flags, source).returncode == 0
