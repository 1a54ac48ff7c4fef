"""Generated programs: their translations are in step, until one side changes in meaning."""

import re
import shutil
import subprocess
import sysconfig
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hipify_py import Options, translate_text
from tests.mirrors.project import EXAMPLE, MIRROR, SOURCE

# The project's files are written anew for each example.
quick = settings(max_examples=40, suppress_health_check=list(HealthCheck))

TYPES = ("int", "float", "double", "size_t", "Generated")
OPERATORS = ("+", "-", "*", "/", "<", "==", "&&")
CHOICES = {"TYPE": TYPES, "OP": OPERATORS, "NUM": ("2", "7", "64", "128")}
CHOICES |= {"GRID": ("n", "n / 2", "dim3(n, 2)", "4"), "STREAM": ("0", "stream", "other")}
TOP = (
    "#define SCALE_ID(x) ((x) OP NUM)\n",
    "constexpr TYPE kLimit_ID = NUM;\n",
    "struct Pair_ID { TYPE a[NUM]; __device__ TYPE get(TYPE i) const { return a[0] OP i; } };\n",
    "template <class T> __global__ void fill_ID(T *p, TYPE v) { *p = v OP NUM; }\n"
    "template __global__ void fill_ID<TYPE>(TYPE *, int);\n",
    "#if LEVEL > NUM\n__device__ TYPE pick_ID(TYPE a) { return a OP NUM; }\n#endif\n",
)
IN_KERNEL = (
    "p[threadIdx.x] = (TYPE)n OP NUM;",
    "__shared__ TYPE tile[NUM];",
    "for (TYPE i = NUM; i OP n; ++i) { if (i OP NUM) p[0] += i; else __syncthreads(); }",
    "p[1] = __shfl_down_sync(0xffffffff, p[0] OP n, NUM);",
    "if (__ballot_sync(0xffffffff, n OP NUM)) atomicAdd(p, NUM);",
)
IN_HOST = (
    "kernel<<<GRID, NUM, NUM, STREAM>>>(p, n OP NUM);",
    "if (n) other_kernel<TYPE, NUM><<<GRID, NUM>>>(p);",
    "CUDA_CHECK(cudaMemsetAsync(p, NUM, n * sizeof(TYPE), STREAM));",
    "cublasSscal(blas, n OP NUM, p, p, NUM);",
    "cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_FAST, mode, p, desc, p + NUM, p, desc, p);",
)
HOLE = re.compile("|".join(CHOICES))


@st.composite
def programs(draw):
    """A program, and the same with one type, operator, constant or launch parameter changed."""

    def some(parts, least):
        return draw(st.lists(st.sampled_from(parts), min_size=least, max_size=3))

    top = "".join(part.replace("_ID", f"_{n}") for n, part in enumerate(some(TOP, 0)))
    device, host = ("\n  ".join(some(parts, 1)) for parts in (IN_KERNEL, IN_HOST))
    text = (
        f"namespace demo {{\n{top}__global__ void kernel(float *p, TYPE n) {{\n  {device}\n}}\n"
        f"TYPE run(cudaStream_t stream, TYPE *p, int n) {{\n  {host}\n}}\n}}\n"
    )
    holes = HOLE.findall(text)
    values = [draw(st.sampled_from(CHOICES[hole])) for hole in holes]
    changed = list(values)
    at = draw(st.integers(0, len(holes) - 1))
    changed[at] = draw(st.sampled_from([v for v in CHOICES[holes[at]] if v != values[at]]))
    return tuple(filled(text, iter(each)) for each in (values, changed))


def filled(text, values):
    return HOLE.sub(lambda _: next(values), text)


def translated(text, launch="ggl"):
    return translate_text(text, options=Options(launch=launch)).text


@quick
@given(programs(), st.sampled_from(["ggl", "chevrons"]))
def test_a_fresh_translation_is_in_step(project, versions, launch):
    assert project.compare(versions[0], translated(versions[0], launch)) == []


@settings(quick, max_examples=60)
@given(programs(), st.booleans())
def test_a_change_on_one_side_is_found(project, versions, in_source):
    cuda, hip = versions[::-1] if in_source else versions
    codes = {finding.code for finding in project.compare(cuda, translated(hip))}
    assert codes and codes <= {"body-drift", "signature-mismatch", "declaration-drift"}


def reformatted(text, random):
    def gap(_):
        return random.choice([" ", "\t", "\n", "\r\n   ", " /* } */ ", " // ;\n"])

    lines = text.splitlines(keepends=True)
    around = re.compile(r" +|(?<=[(,;{])|(?=[);}])")
    return "".join(line if line[0] == "#" else around.sub(gap, line[:-1]) + "\n" for line in lines)


@quick
@given(programs(), st.integers().map(Random), st.booleans())
def test_reformatting_is_never_drift(project, versions, random, in_source):
    cuda, hip = versions[0], translated(versions[0])
    pair = (reformatted(cuda, random), hip) if in_source else (cuda, reformatted(hip, random))
    assert project.compare(*pair) == []


@pytest.mark.parametrize("style", ["LLVM", "GNU", "Mozilla"])
def test_clang_format_is_never_drift(example, style):
    program = shutil.which("clang-format", path=sysconfig.get_path("scripts"))
    options = "ColumnLimit: 50, InsertBraces: true, QualifierAlignment: Right"
    example.write({MIRROR: translated((EXAMPLE / SOURCE).read_text())})
    subprocess.run(
        [program, "-i", f"--style={{BasedOnStyle: {style}, {options}}}", MIRROR], check=True
    )
    assert example.check() == []
