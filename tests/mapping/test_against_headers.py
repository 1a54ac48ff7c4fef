"""The merged tables against the real headers. One file, as reading the headers takes a while."""

import re
from collections import defaultdict

import pytest

import hipify_py
from devtools.tablegen.coverage import outcome, perl_names, standing
from devtools.tablegen.headers import CUDA_LIBRARIES, library_of, read_cuda, read_rocm
from devtools.tablegen.merging import merged_types
from devtools.tablegen.numbering import renumbered_types
from devtools.tablegen.prelude import prelude_text
from devtools.tablegen.probes import PRELUDE, probes
from devtools.tablegen.releases import NEWEST, OLDEST, tables_for_both
from devtools.tablegen.rows import merge_generations
from devtools.tablegen.signatures import fits_by_arity
from devtools.tablegen.writer import table_text
from devtools.toolchains.cuda_headers import include_dirs
from hipify_py.project.tables import load_tables
from hipify_py.translate.rules.runtime.device_pointers.members import MEMBERS
from hipify_py.translate.rules.runtime.integer_handles.spellings import HANDLES
from hipify_py.translate.rules.runtime.struct_members import STRUCTS, TYPEDEF_ONLY
from tests.paths import ROOT

TABLES, OLD_TABLES = load_tables(rocm=NEWEST), load_tables(rocm=OLDEST)
HOST_LIBRARIES = {
    "runtime": "cuda_runtime.h cuda_gl_interop.h",
    "driver": "cuda.h cudaGL.h",
    "nvrtc": "nvrtc.h",
    "curand": "curand.h curand_kernel.h curand_mtgp32_host.h",
    "cufft": "cufftXt.h",
    "cusparse": "cusparse.h",
    "cusolver": "cusolverDn.h cusolverSp.h cusolverRf.h",
    "nccl": "nccl.h",
    "nvtx": "nvtx3/nvToolsExt.h",
}
PROBED = HOST_LIBRARIES | {"cublas": "cublas_v2.h", "cublaslt": "cublasLt.h", "cudnn": "cudnn.h"}
# Calls that CUDA's prototypes allow and no program makes: edge data without their count, and a
# flag's name as that count. Also the launch of a cudaKernel_t, which that type's warning rules out.
SENSELESS = re.compile(
    r"EdgeData.* a5\) .*cudaStreamGetCaptureInfo\("
    r"|EdgeData.* a2\) .*cudaStreamUpdateCaptureDependencies\("
    r"|cudaKernel_t.*cudaLaunchKernelEx\("
)


@pytest.fixture(scope="module")
def cuda(rocm7, cuda_headers):
    generations = (cuda_headers, include_dirs(12), include_dirs(11))
    return merge_generations([read_cuda(folders, rocm7.include_dir) for folders in generations])


@pytest.fixture(scope="module")
def hip(rocm7):
    return read_rocm(rocm7.include_dir)


@pytest.fixture(scope="module")
def old_hip(rocm6):
    return read_rocm(rocm6.include_dir)


@pytest.fixture
def releases(old_hip, hip):
    return [(old_hip, OLD_TABLES), (hip, TABLES)]


def counterpart_types(hip):
    def counterpart(name):
        row = TABLES.row(name)
        other = hip.get(row.target.to or name if row else name)
        return other.type if other and other.kind == "type" else None

    return counterpart


def test_the_renumbered_types_are_those_whose_values_differ(cuda, releases):
    assert set(renumbered_types(cuda, releases)) == TABLES.renumbered


def test_the_merged_types_are_those_that_rocm_does_not_tell_apart(cuda, releases):
    assert merged_types(cuda, releases) == TABLES.merged


def test_generated_tables_are_what_the_headers_give(cuda, old_hip, hip):
    tables = tables_for_both(cuda, old_hip, hip)
    assert tables.keys() == CUDA_LIBRARIES.keys()
    stale = [
        library
        for library, rows in tables.items()
        if table_text(library, rows) != (ROOT / f"mappings/generated/{library}.yaml").read_text()
    ]
    assert not stale, "run `python -m devtools.tablegen tables`"


def test_the_prelude_for_libclang_is_current(cuda):
    stored = (ROOT / "hipify_py/semantics/clang/cuda_api.txt").read_text()
    assert prelude_text(cuda) == stored, "run `python -m devtools.tablegen tables`"


def test_parameter_lists_of_renamed_functions_agree(cuda, hip):
    compared, differing = 0, []
    for row in TABLES.rows():
        ours, theirs = cuda.get(row.name), hip.get(row.target.to)
        if not (ours and theirs and ours.kind == theirs.kind == "function"):
            continue
        rewritten = {len(form.params) for form in row.calls if not form.when}
        for arity, fit in fits_by_arity(ours, [theirs], counterpart_types(hip)).items():
            compared += 1
            unannounced = fit.narrowed and not row.target.remark
            if arity not in rewritten and (not fit.is_rename or unannounced):
                differing.append((row.name, fit.problems or fit.casts or fit.narrowed))
    assert not differing
    assert compared > 2000


def test_enumerators_stay_in_their_enum_and_stay_distinct(cuda, hip):
    """Otherwise a `switch` over them would not compile."""
    counterpart, faults, values = counterpart_types(hip), [], defaultdict(set)
    for row in TABLES.rows():
        ours, theirs = cuda.get(row.name), hip.get(row.target.to)
        if row.library in HOST_LIBRARIES and ours and theirs and ours.value is not None:
            enum = counterpart(ours.type.name)
            if enum and enum.canonical() != theirs.type:
                faults.append(row.name)
            if theirs.value is not None:
                values[ours.type, theirs.type, theirs.value].add(ours.value)
    assert not faults
    assert len(values) > 900
    assert not [key for key, merged in values.items() if len(merged) > 1]


@pytest.mark.parametrize("name", STRUCTS)
def test_struct_members_are_listed_as_the_headers_have_them(name, cuda, old_hip, hip):
    def members(declarations, struct):
        found = declarations[declarations[struct].type.canonical().name].members
        return list(
            {m.name: 0 for m in found if not re.search("(?i)reserved|pad|unused|^_", m.name)}
        )

    struct, ours, target = STRUCTS[name], members(cuda, name), TABLES.row(name).target.to
    theirs = members(old_hip, target)
    assert [member for member in members(hip, target) if member in theirs] == theirs
    assert set(ours) - set(theirs) == {*struct.absent.split(), *struct.renamed}
    renamed = [struct.renamed.get(member, member).partition(".")[0] for member in ours]
    assert set(renamed) - set(theirs) == set(struct.absent.split())
    shared = list(dict.fromkeys(member for member in renamed if member in theirs))
    assert struct.reordered == (shared != [member for member in theirs if member in shared])


def test_tags_that_become_typedefs_are_listed(cuda, hip):
    pairs = ((cuda.get(row.name), hip.get(row.target.to), row.library) for row in TABLES.rows())
    assert {
        ours.name
        for ours, theirs, library in pairs
        if library in HOST_LIBRARIES and ours and theirs and ours.is_tag and not theirs.is_tag
    } == TYPEDEF_ONLY


@pytest.mark.parametrize("library", PROBED)
@pytest.mark.parametrize(
    ("toolchain", "oldest"),
    [
        ("rocm7", NEWEST),
        pytest.param("rocm7", OLDEST, marks=pytest.mark.slow),
        pytest.param("rocm6", OLDEST, marks=pytest.mark.slow),
    ],
)
def test_every_translated_call_compiles(library, toolchain, oldest, cuda, request, tmp_path):
    rocm, options = request.getfixturevalue(toolchain), hipify_py.Options(rocm=oldest)
    rows = [
        row
        for row in load_tables(rocm=oldest).rows()
        if row.name in cuda
        and library_of(cuda[row.name].header) == library
        and outcome(row) != "reported"
    ]
    candidates = [probe for row in rows for probe in probes(row, cuda[row.name])]
    candidates = [probe for probe in candidates if not SENSELESS.search(probe.line)]
    head = [*(f"#include <{header}>" for header in PROBED[library].split()), PRELUDE]

    def translate(chosen):
        text = "\n".join([*head, *(p.line for p in chosen), ""])
        return hipify_py.translate_text(text, options=options)

    # What is reported need not compile, such as an overload that takes a type which HIP lacks.
    reported = {f.line for f in translate(candidates).findings if f.severity == "error"}
    clean = [p for line, p in enumerate(candidates, len(head) + 1) if line not in reported]
    translation = translate(clean)
    source = tmp_path / "probes.cpp"
    source.write_text(translation.text)
    (tmp_path / "hipify_support").symlink_to(ROOT / "hipify_py/support/include")
    rocm.syntax_check(source, "--cuda-host-only", "-w", "-ferror-limit=0")

    exercised = {(p.name, p.form and p.form.target.to) for p in clean}
    forms = {(row.name, form.target.to) for row in rows for form in row.calls if form.target.to}
    assert not forms - exercised
    assert len(clean) > 0.9 * len(candidates)


def test_nearly_all_that_hipify_perl_maps_is_translated(rocm7, hip):
    names = perl_names(rocm7)
    standings = {name: standing(name, perls, OLD_TABLES, TABLES) for name, perls in names.items()}
    declared = [name for name, perls in names.items() if perls in hip]
    assert len(declared) > 5400
    missed = sorted(name for name in declared if standings[name] not in ("translated", "newer"))
    assert len(missed) <= 0.02 * len(declared), " ".join(missed)
    unknown = [name for name in names if standings[name] == "unknown"]
    assert not [
        n for n in unknown if not re.search("CUB_|Cub|CUDA_OPERATOR|CUDAContext|cuda_st", n)
    ]
    assert all(TABLES.header(name).target.unsupported for name in ("cutensor.h", "cufftw.h"))


def test_every_header_of_these_libraries_has_a_row(cuda_headers):
    headers = [path.name for path in cuda_headers[0].glob("*.h")]
    ours = [header for header in headers if library_of(header) in HOST_LIBRARIES]
    assert len(ours) > 40
    assert not [header for header in ours if not TABLES.header(header)]


def type_pairs(cuda, hip):
    """Each CUDA type that becomes one of ROCm's, with what both stand for."""
    for row in TABLES.rows():
        ours, theirs = cuda.get(row.name), hip.get(row.target.to)
        if ours and theirs and ours.kind == theirs.kind == "type" and ours.type and theirs.type:
            yield row, ours.type.canonical(), theirs.type.canonical()


def test_integers_that_become_pointers_are_listed(cuda, hip):
    pairs = type_pairs(cuda, hip)
    assert {row.name for row, a, b in pairs if a.is_integer and b.kind == "pointer"} == HANDLES


def test_members_that_hold_device_pointers_are_listed(cuda, hip):
    found = set()
    for row, ours, theirs in type_pairs(cuda, hip):
        is_struct = ours.kind == "record" and row.library == "driver"
        for member in cuda[ours.name].members if is_struct else ():
            twins = [m for m in hip[theirs.name].members if m.name == member.name]
            if member.type.is_device_address and twins:
                found.add(member.name)
                assert row.name in MEMBERS[member.name].structs
                assert {str(m.type) for m in twins} == {MEMBERS[member.name].hip_type}
    assert found | {"dst"} == MEMBERS.keys()  # That one is in a struct of memset_node.h.
