"""Headers that choose their types by platform, and definitions that stand in several branches."""

import json

import pytest

from hipify_py import translate_text

CHOICES = [
    "#ifdef __HIPCC__\n{hip}\n#else\n{cuda}\n#endif\n",
    "#ifndef __HIP__\n{cuda}\n#else\n{hip}\n#endif\n",
    "#if defined __NVCC__\n{cuda}\n#elif defined(__HIP_PLATFORM_AMD__)\n{hip}\n#endif\n",
    "#ifdef __CUDACC__\n{cuda}\n#else\n{hip}\n#endif\n",
    "#ifdef __HIP_PLATFORM_NVIDIA__\n{cuda}\n#else\n{hip}\n#endif\n",
    "#ifndef USE_ROCM\n#define USE_ROCM 0\n#endif\n#if USE_ROCM\n{hip}\n#else\n{cuda}\n#endif\n",
    "#ifdef TEAM_RED\n{hip}\n#endif\n#ifndef TEAM_RED\n{cuda}\n#endif\n",
    "#if BACKEND == 1\n{cuda}\n#elif BACKEND == 2\n{hip}\n#endif\n",
    "#ifdef WITH_GPU\n#ifdef USE_HIP\n{hip}\n#else\n{cuda}\n#endif\n#endif\n",
    "#if __has_include(<hip/hip_runtime.h>)\n{hip}\n#else\n{cuda}\n#endif\n",
]
# For HIP, for CUDA, and what follows the choice.
DEFINITIONS = [
    ("using Queue = hipStream_t;", "using Queue = cudaStream_t;", ""),
    ("typedef hipStream_t Queue;", "typedef cudaStream_t Queue;", ""),
    ("#define Queue hipStream_t", "#define Queue cudaStream_t", ""),
    ("typedef struct ihipStream_t *Queue;", "typedef struct CUstream_st *Queue;", ""),
    ("#define GPU(x) hip##x", "#define GPU(x) cuda##x", "using Queue = GPU(Stream_t);\n"),
    ('#include "red.h"', '#include "green.h"', ""),
    (
        "namespace gpu { using A = hipStream_t; using B = hipStream_t; }",
        "namespace gpu { using A = cudaStream_t; using B = cudaStream_t; }",
        "using C = gpu::B;\nusing Queue = C;\n",
    ),
]
CASES = [(CHOICES[0], each) for each in DEFINITIONS[1:]]
CASES += [(CHOICES[6], each) for each in DEFINITIONS[1:]]
CASES += [(each, DEFINITIONS[0]) for each in CHOICES]
SOURCE = "cudaStream_t f(cudaStream_t q, const cudaStream_t *all) { return q; }\n"
MIRROR = SOURCE.replace("cuda", "hip")
HEADER = '#include "gpu.h"\nQueue f(Queue q, const Queue *all);\n'


def write_choice(project, choice, hip, cuda, rest=""):
    project.write(
        {
            "include/gpu.h": choice.format(hip=hip, cuda=cuda) + rest,
            "include/red.h": "using Queue = hipStream_t;\n",
            "include/green.h": "using Queue = cudaStream_t;\n",
        }
    )


@pytest.mark.parametrize(("choice", "definition"), CASES)
def test_each_way_of_choosing_is_followed_and_drift_is_still_found(project, choice, definition):
    write_choice(project, choice, *definition)
    assert project.compare(SOURCE, MIRROR, HEADER) == []
    (finding,) = project.compare(SOURCE, MIRROR.replace("(hipStream_t", "(hipEvent_t"), HEADER)
    assert "the mirror is the odd one out" in finding.message


@pytest.mark.parametrize("definition", DEFINITIONS[:3])
def test_a_change_to_one_platforms_type_is_found(project, definition):
    hip, cuda, _ = definition
    write_choice(project, CHOICES[0], hip.replace("Stream", "Event"), cuda)
    (finding,) = project.compare(SOURCE, MIRROR, HEADER)
    assert "on AMD `Queue` is `hipEvent_t`" in finding.message
    write_choice(project, CHOICES[0], hip, cuda.replace("Stream", "Event"))
    assert [f.code for f in project.compare(SOURCE, MIRROR, HEADER)] == ["signature-mismatch"]


def test_a_switch_that_chose_one_type_chooses_the_others(project):
    masks = "#ifdef TEAM_RED\nusing Mask = long;\n#else\nusing Mask = int;\n#endif\n"
    write_choice(project, CHOICES[6], *DEFINITIONS[0][:2], masks)
    header = '#include "gpu.h"\nvoid f(Queue q, Mask m);\n'
    cuda = "void f(cudaStream_t q, int m) {}"
    assert project.compare(cuda, "void f(hipStream_t q, long m) {}", header) == []
    assert project.compare(cuda, "void f(hipStream_t q, int m) {}", header) != []


@pytest.mark.parametrize("tensor", ["", "struct Tensor;", '#include "tensor.h"'])
def test_a_parameter_may_be_a_member_alias(project, tensor):
    project.write({"include/tensor.h": "struct Tensor { int n; };"})
    header = f"{tensor}\nstruct Op {{ using Input = Tensor; Op(Input const &in); Op(int); }};"
    code = "Op::Op(int) {}\nOp::Op(Tensor const &in) {}"
    assert project.compare(code, code, header) == []
    assert project.compare(code, code.replace("Tensor", "Input"), header) == []
    assert project.compare(code, code.replace("Tensor", "Matrix"), header) != []


@pytest.mark.parametrize(
    "test", ["#ifdef FAST", "#if __CUDA_ARCH__ >= 600", "#ifdef __CUDA_ARCH__", "#ifndef USE_HIP"]
)
def test_a_mirror_may_keep_one_of_the_sources_alternatives(project, test):
    first, second = "int f(int x) { return x + 1; }\n", "int f(int x) { return g(x, 2); }\n"
    cuda = f"{test}\n{first}#else\n{second}#endif\n"
    assert project.compare(cuda, second) == []
    assert "body-drift" in [f.code for f in project.compare(cuda, second.replace("2", "3"))]
    assert "function-missing" in [f.code for f in project.compare(cuda, "")]


def test_so_it_may_of_macros_constants_and_differing_signatures(project):
    kept = "#define N 4\nconst int m = 1;\nvoid f(float x) {}\n"
    cuda = (
        f"#ifdef WIDE\n#define N 8\nconst int m = 2;\nvoid f(double x) {{}}\n#else\n{kept}#endif\n"
    )
    assert project.compare(cuda, kept) == []


def test_a_mirror_that_keeps_the_choice_needs_both_and_an_overload_is_no_alternative(project):
    cuda = "#ifdef FAST\nvoid f(int) { a(); }\n#else\nvoid f(int) { b(); }\n#endif\n"
    (finding,) = project.compare(cuda, cuda.replace("void f(int) { b(); }", ""))
    assert finding.code == "function-missing"
    cuda = "#ifdef FAST\nvoid f(int) { a(); }\nvoid f(char) { b(); }\n#endif\n"
    assert "function-missing" in [f.code for f in project.compare(cuda, "void f(int) { a(); }")]


def test_a_declaration_that_nothing_ever_defined_is_only_a_warning(project):
    header, code = "void f(int n);\nvoid planned(int n);\n", "void f(int n) {}\n"

    def verdicts(cuda, hip):
        found = project.compare(cuda, hip, header)
        return [f.severity for f in found if f.code == "declared-not-defined"]

    assert verdicts(code, code) == ["warning"]
    assert verdicts(code, code + "void planned(int n) {}") == ["error"]
    renamed = code + "void intended(int n) {}"
    assert verdicts(renamed, renamed) == ["error"]


def test_a_source_with_nothing_to_translate_is_paired_with_its_copy(project):
    kernel = "__global__ void k() {}\n"
    project.write({"a.cu": kernel, "a.cpp": translate_text(kernel).text})
    project.write({"b.cu": "// Moved.\n", "b.cpp": "// Moved.\n"})
    assert project.pairs() == [("a.cu", "a.cpp"), ("b.cu", "b.cpp")]


def test_a_mirror_may_have_the_repairs_that_its_suffix_calls_for(project):
    cuda = "#include <torch/extension.h>\nint f(int a) { return std::max(a, 1); }\n"
    for mirror in (cuda, cuda.replace("std::max", "(std::max)")):
        assert project.write({"k.cu": cuda, "k.hip": mirror}).check() == []


def test_a_baseline_of_the_first_release_holds_where_the_verdicts_have_changed(project):
    """Release 0.1.0 wrote these records for these files."""
    known = {
        "f": {"signature-mismatch": "a3d59bf020d5"},
        "g": {"signature-mismatch": "75bf01d51405"},
        "h": {
            "body-drift": "3473604fee0f",
            "declaration-drift": "6e35c3e1ba4c",
            "function-missing": "a4d85fcabdfd",
        },
        "planned": {"declared-not-defined": "34b24da658b2"},
    }
    project.write(
        {"hipify-baseline.json": json.dumps({"version": 1, "known": {"cuda/k.cu": known}})}
    )
    header = CHOICES[0].format(hip=DEFINITIONS[0][0], cuda=DEFINITIONS[0][1])
    header += "void f(Queue q);\nvoid g(Queue q, int n);\nvoid planned(int n);\nint h(int x);\n"
    cuda = (
        "void f(cudaStream_t q) {}\nvoid g(cudaStream_t q, int n) {}\n#ifdef FAST\n"
        "int h(int x) { return x + 1; }\n#else\nint h(int x) { return slow(x, 2); }\n#endif\n"
    )
    hip = "void f(hipStream_t q) {}\nvoid g(hipStream_t q, long n) {}\n"
    assert project.compare(cuda, hip + "int h(int x) { return slow(x, 3); }\n", header) == []
    assert sorted(f.symbol for f in project.check(ignore=True)) == ["g", "h", "planned"]


@pytest.mark.parametrize(
    "choice",
    [
        "#ifdef A\n#ifdef B\n{}\n#endif\n#endif\n",
        "#if A || B\n{}\n#endif\n",
        "#if A\n#define cudaStream_t otherStream_t\n#elif B\n{}\n#endif\n",
    ],
)
def test_a_name_that_a_header_gives_hips_meaning_may_stay(project, choice):
    header = choice.format("#define cudaStream_t hipStream_t") + SOURCE.replace(
        " { return q; }", ";"
    )
    assert project.compare(SOURCE, MIRROR, header) == []
    assert project.compare(SOURCE, SOURCE, header) == []
    found = project.compare(SOURCE, SOURCE, f"#if 0\n{header}#endif\n")
    assert [finding.code for finding in found] == ["cuda-name-in-mirror"]


@pytest.mark.parametrize("names", [SOURCE, MIRROR])
def test_a_renaming_macro_under_any_switches_is_no_drift(project, names):
    lead = "#ifdef A\n#ifdef B\n#define cudaStream_t hipStream_t\n#endif\n#endif\n"
    assert project.compare(lead + SOURCE, lead + names) == []
    assert project.compare(lead + SOURCE, translate_text(lead + SOURCE).text) == []
    assert project.compare(lead + SOURCE, lead.replace("hipStream_t", "int") + MIRROR)
