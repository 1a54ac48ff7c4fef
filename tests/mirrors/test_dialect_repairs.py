"""A mirror needs neither the repairs for clang, nor a translation of a switch's CUDA side."""

import pytest

SWITCHED = "void f(int *p) {\n#ifdef USE_ROCM\nhipFree(p);\n#else\ncudaFree(p);\n#endif\n}\n"


@pytest.mark.parametrize(
    "code",
    [
        SWITCHED,
        "#ifndef USE_HIP\n#include <cuda_runtime.h>\nvoid f(int *p) { cudaFree(p); }\n#endif\n",
        "#ifdef USE_HIP\n#define cudaFree hipFree\n#endif\nvoid f(int *p) { cudaFree(p); }\n",
        "__device__ int f(int);\nstatic int f(int n) { float a[] = {n}; return a[0] > 0; }\n",
        "#ifdef __HIPCC__\n__device__ void __syncwarp() {}\n#endif\nvoid f() {}\n",
    ],
)
def test_code_that_the_first_release_copied_is_in_step(project, code):
    assert project.compare(code, code) == []


def test_a_change_on_the_cuda_side_is_still_drift(project):
    found = project.compare(SWITCHED.replace("cudaFree(p)", "cudaFree(p + 1)"), SWITCHED)
    assert len(found) == 1
