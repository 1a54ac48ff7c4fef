"""A small operator, laid out as projects with HIP mirrors have it."""

from tests.commandline import commit_all, hipify, write_tree

SOURCE = "cuda/scale_kernels.cu"
MIRROR = "hip/scale_kernels.cpp"
HEADER = "include/scale_kernels.h"
FILES = {
    HEADER: """\
#pragma once
namespace ops {
void scale(float *values, int count);
void clear(float *values, int count);
}
""",
    SOURCE: """\
#include "scale_kernels.h"

namespace ops {

__global__ void scale_kernel(float *values, int count) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) values[at] *= 2.0f;
}

void scale(float *values, int count) {
  int threads = 256;
  scale_kernel<<<(count + threads - 1) / threads, threads>>>(values, count);
}

void clear(float *values, int count) {
  cudaMemset(values, 0, count * sizeof(float));
}

}  // namespace ops
""",
}


class Operator:
    def __init__(self, root, extra=None):
        self.root = write_tree(root, {**FILES, **(extra or {})})

    def synced_and_committed(self):
        assert self.run("sync").returncode == 0
        commit_all(self.root)
        return self

    def run(self, *arguments):
        return hipify(*arguments, cwd=self.root)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def edit(self, name, old, new):
        assert old in self.read(name)
        (self.root / name).write_bytes(self.read(name).replace(old, new).encode())
