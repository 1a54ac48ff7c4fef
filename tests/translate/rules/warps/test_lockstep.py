"""Lockstep findings across files, and at the limits of the analysis."""

import subprocess
import sys

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import write_tree

LOCK = "while (atomicCAS(lock, 0, 1)) {}\nwork();\natomicExch(lock, 0);\n"


def severities(text):
    return [(f.line, f.severity) for f in translate_text(text).findings]


def test_a_headers_lock_is_judged_where_it_is_called(tmp_path):
    files = {
        "lock.cuh": "__device__ void take(int* p) {\n  while (atomicExch(p, 1)) {}\n}\n",
        "one.cu": '#include "lock.cuh"\n__global__ void k(int* p) { if (!threadIdx.x) take(p); }\n',
        "all.cu": '#include "lock.cuh"\n__global__ void k(int* p) { take(p); }\n',
    }
    write_tree(tmp_path / "in", files)
    findings = translate_tree(tmp_path / "in", tmp_path / "out").findings
    found = {f.path.rpartition("/")[2]: f for f in findings}
    assert {name: f.severity for name, f in found.items()} == {
        "all.cu": "warning",
        "lock.cuh": "note",
    }
    assert "lock.cuh:2" in found["all.cu"].message


def test_a_lock_that_is_taken_twice_is_repaired_twice():
    result = translate_text(f"__global__ void k(int* lock) {{\n{LOCK}{LOCK}}}\n")
    assert result.text.count("atomicExch(lock, 0);\n  waiting = false;\n}\n") == 2


def test_data_beside_the_lock_is_not_taken_for_its_release():
    text = "while (atomicCAS(p + 2 * k, 0, 1)) {}\np[2 * k + 1] = 5;\np[2 * k] = 0;\n"
    result = translate_text(f"__global__ void f(int* p) {{\nint k = p[threadIdx.x];\n{text}}}\n")
    assert "p[2 * k] = 0;\n  waiting = false;" in result.text


def test_a_row_that_a_function_reads_counts():
    text = (
        "__device__ int row() { return threadIdx.y; }\n__global__ void k() {\n"
        "if (row()) { a(); __syncthreads(); } else { __syncthreads(); b(); }\n}\n"
    )
    assert severities(text) == [(3, "warning")]


@pytest.mark.parametrize(("switch", "count"), [("USE_ROCM", 1), ("__HIP_PLATFORM_AMD__", 0)])
def test_only_a_branch_that_amd_compiles_counts(switch, count):
    branches = f"#ifdef {switch}\nf();\n#else\nwhile (atomicCAS(p, 0, 1));\n#endif\n"
    assert (
        severities(f"__global__ void k(int* p) {{\n{branches}}}\n").count((5, "warning")) == count
    )


def test_a_function_that_is_too_large_to_follow_says_so():
    result = translate_text(f"__global__ void k(int* lock) {{ if (!threadIdx.x) {{{LOCK * 300}}}}}")
    (finding,) = result.findings
    assert "too large to follow" in finding.message


def test_macros_and_functions_that_use_themselves_end():
    text = (
        "#define A(x) A(B(x) B(x))\n#define B(x) A(x x x)\n"
        "__device__ int f(int n) { return f(n - 1) + f(n - 2); }\n"
        f"__global__ void k(int* lock) {{ f(threadIdx.x);\n{LOCK} A(1); }}\n"
    )
    assert (5, "note") in severities(text)


def test_ordinary_kernels_do_not_load_the_analysis():
    kernel = "__global__ void k(int* p) { __syncthreads(); atomicAdd(p, 1); __syncthreads(); }"
    script = (
        f"import sys, hipify_py; hipify_py.translate_text({kernel!r})\n"
        "print([name for name in sys.modules if 'semantics.lockstep.' in name])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "['hipify_py.semantics.lockstep.suspects']\n"
