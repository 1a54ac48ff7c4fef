"""Build files as text: what each idiom becomes, and what must stay."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hipify_py import translate_tree
from hipify_py.builds import BuildContext, is_build_file, translate_build_file
from tests.builds.scripts import FILES, translate
from tests.paths import ROOT

IDIOMS = ROOT / "fixtures/buildfiles/idioms"
INPUTS = sorted(path for path in IDIOMS.iterdir() if path.suffix in (".mk", ".cmake"))


def name_for(fixture):
    return "Makefile" if fixture.suffix == ".mk" else "CMakeLists.txt"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("fixture", INPUTS, ids=lambda path: path.name)
def test_idioms(fixture, newline):
    output, findings = translate(fixture.read_text().replace("\n", newline), name_for(fixture))
    assert output == Path(f"{fixture}.expected").read_text().replace("\n", newline)
    listed = [f"{f.line} {f.severity} {f.code}: {f.message}" for f in findings]
    assert listed == Path(f"{fixture}.findings").read_text().splitlines()


@pytest.mark.parametrize("suffix", [".cu", ".hip"])
@pytest.mark.parametrize("fixture", INPUTS, ids=lambda path: path.name)
def test_other_suffixes_need_no_narrowing(fixture, suffix):
    output, _ = translate(fixture.read_text(), name_for(fixture), suffix=suffix)
    assert "filter-out" not in output
    assert "EXCLUDE" not in output


@pytest.mark.parametrize(("suffix", "marked"), [(".cpp", True), (".cu", True), (".hip", False)])
def test_cmake_is_told_the_language_where_the_suffix_does_not(suffix, marked):
    output, _ = translate("add_library(x a.cu)\n", "CMakeLists.txt", suffix=suffix)
    assert (f"set_source_files_properties(a{suffix} PROPERTIES LANGUAGE HIP)" in output) == marked


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Makefile", "# nvcc -arch=sm_70 a.cu\nall:\n\t@echo nvcc -lcudart\n"),
        ("Makefile", "CFLAGS = -arch x86_64 -ftz -O2 -lcurl -lcups\nx: x.c\n\tcc -x c -G 0 $<\n"),
        ("Makefile", "CUDA_DIR = gpu\nFLAGS = -I$(CUDA_DIR)/include\nHEADERS = a.cuh b.cubin\n"),
        ("Makefile", "$(info nvcc was not found)\n"),
        ("Makefile", "# CMAKE generated file: DO NOT EDIT!\na.cu.o: a.cu\n"),
        ("CMakeLists.txt", 'project(CUDA CXX)\noption(USE_CUDA "Build with CUDA" ON)\n'),
        ("CMakeLists.txt", '#[[\nfind_package(CUDA)\n]]\nmessage(STATUS "nvcc a.cu")\n'),
        ("CMakeLists.txt", "add_library(cudnn x.cc)\ntarget_link_libraries(app cudnn)\n"),
        ("CMakeLists.txt", "# hipify-py: skip-file\nproject(x CUDA)\nadd_library(x a.cu)\n"),
    ],
)
def test_left_alone(path, text):
    assert translate(text, path) == (text, [])


def test_an_included_makefile_supplies_the_compiler_and_the_toolkit():
    config = "GPUCC = nvcc\nTOOLKIT = /opt/cuda\n"
    text = "include config.mk\na: a.cu\n\t$(GPUCC) -G -L$(TOOLKIT)/lib64 $<\n"
    output, findings = translate(text, "Makefile", others={"config.mk": config})
    assert output.endswith("\t$(GPUCC) -g -L$(ROCM_PATH)/lib $<\n")
    assert findings == []
    expected = "GPUCC = hipcc\nTOOLKIT = $(shell hipconfig --rocmpath)\n"
    assert translate(config, "config.mk") == (expected, [])


def test_namesakes_in_different_folders_stay_apart():
    files = ("x.cpp", "gpu/x.cu", "cpu/x.cpp")
    make, _ = translate("S = $(shell find . -name '*.cu')\n", "Makefile", files)
    assert make.startswith("S = $(filter-out %/cpu/x.cpp cpu/x.cpp x.cpp ./x.cpp,$(shell")
    cmake, _ = translate("file(GLOB_RECURSE S *.cu)\n", "CMakeLists.txt", files)
    assert 'list(FILTER S EXCLUDE REGEX "(^|/)(cpu/x[.]cpp)$")' in cmake
    assert 'list(REMOVE_ITEM S "${CMAKE_CURRENT_SOURCE_DIR}/x.cpp" x.cpp)' in cmake


def test_a_makefile_nested_past_the_limit_is_reported_and_nothing_changes():
    text = "CC = nvcc\nX = " + "$(strip " * 5000 + ")" * 5000
    output, [finding] = translate(text, "Makefile")
    assert (output, finding.line, finding.severity) == (text, 2, "error")


def test_an_unclosed_command_is_reported_and_nothing_changes():
    text = "project(x CUDA)\nadd_library(x a.cu\n"
    output, [finding] = translate(text, "CMakeLists.txt")
    assert (output, finding.line, finding.severity) == (text, 2, "error")


@pytest.mark.parametrize(
    "path", ["meson.build", "setup.py", "Makefile.am", "cmake/FindCUDNN.cmake"]
)
def test_other_build_systems_get_one_finding(path):
    assert is_build_file(path)
    output, [finding] = translate("x\nsources = 'a.cu b.cu'\n", path)
    assert (output, finding.line) == ("x\nsources = 'a.cu b.cu'\n", 2)
    assert translate("sources = 'a.c'\n", path)[1] == []


def test_a_tree_follows_a_name_clash_and_keeps_the_encoding(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("x.cu", "x.cpp"):
        (tmp_path / "in" / name).write_text("int x;\n")
    (tmp_path / "in/CMakeLists.txt").write_bytes(b"# caf\xe9\nadd_library(x x.cu x.cpp)\n")
    translate_tree(tmp_path / "in", tmp_path / "out")
    assert (tmp_path / "out/CMakeLists.txt").read_bytes() == (
        b"# caf\xe9\nadd_library(x x.cu.cpp x.cpp)\n"
        b"set_source_files_properties(x.cu.cpp PROPERTIES LANGUAGE HIP)\n"
    )


PIECES = st.sampled_from(
    [
        *"( ) $( ${ } \" ' # \\ : = ; , % * [[ $< > - .cu a.cu *.cu %.cu %.o .cu.o: nvcc".split(),  # noqa: SIM905
        *("\n", "\t", " ", "\\\n", "$(wildcard ", "$(filter ", "$(shell ", "$(addprefix "),
        *("set(", "project(", "file(GLOB ", "add_library(", "set_property(", "find_package("),
        *("target_link_libraries(", "cuda_add_library(", "set_target_properties(", "list("),
        *("CUDA", "CUDA::cublas", "CUDA_NVCC_FLAGS", "CUDA_SEPARABLE_COMPILATION", "PROPERTIES"),
        *("OPTIONS", "-Xcompiler", "-arch", "-rdc", "-lcudart", "/usr/local/cuda", "/include"),
    ]
)


@given(st.lists(st.lists(PIECES, max_size=25).map("".join), min_size=10, max_size=10))
def test_any_text_gives_findings_on_real_lines(texts):
    context = BuildContext(files=FILES, units={"a.cu": "a.cpp"})
    for text in texts:
        for path in ("Makefile", "CMakeLists.txt"):
            _, findings = translate_build_file(text, path, context)
            assert all(1 <= finding.line <= text.count("\n") + 1 for finding in findings)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Makefile", "X = 1\nEXT := cu\nS = $(wildcard *.$(EXT))\n"),
        ("CMakeLists.txt", 'file(GLOB S "*.${ending}")\ncollect(src "cu" S)\n'),
    ],
)
def test_a_suffix_that_is_joined_to_a_glob_later_is_an_error(path, text):
    assert [(f.line, f.severity) for f in translate(text, path)[1]] == [(2, "error")]
    assert translate(text, path, suffix=".cu")[1] == []


@pytest.mark.parametrize("test", ["X = $(wildcard {})", "x:\n\t[ -x {} ] && echo yes"])
def test_make_looks_for_hipcc_where_it_looked_for_nvccs_file(test):
    output, findings = translate(test.format("/usr/local/cuda/bin/nvcc"), "Makefile")
    assert (output, findings) == (test.format("$(shell command -v hipcc)"), [])


def test_cmake_reports_a_test_for_nvccs_file():
    text = "if(EXISTS /usr/bin/nvcc)\nendif()\n"
    output, [finding] = translate(text, "CMakeLists.txt")
    assert (output, finding.severity) == (text, "warning")


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("list(APPEND L /usr/local/cuda/lib64/libcudart_static.a)", "list(APPEND L hip::host)"),
        ('link_libraries("${CUDA_DIR}/lib/libcublas.so.12")', 'link_libraries("roc::hipblas")'),
        ("find_library(L NAMES libcudart_static.a)", "find_library(L NAMES amdhip64)"),
        ("link_libraries(own/libcublas.a)", "link_libraries(own/libcublas.a)"),
    ],
)
def test_cmake_libraries_by_their_files(cuda, hip):
    output, findings = translate(cuda, "CMakeLists.txt")
    assert (output.splitlines()[-1], findings) == (hip, [])
