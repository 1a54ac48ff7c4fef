"""A mirror may keep a spin lock as it is written, as release 0.1.0 did, or have the repair."""

import pytest

from hipify_py import translate_text

KERNEL = """__global__ void add(int* lock, int* sum) {
  __syncwarp();
  LOOP
  for (int i = 0; i < 4; ++i) {
    if (!sum[i]) continue;
    sum[i] += 1;
  }
  atomicExch(lock, 0);
}
"""
LOOPS = [
    "while (atomicCAS(lock, 0, 1));",
    "while (atomicCAS(lock, 0, 1)) __threadfence();",
    "do { __threadfence(); } while (atomicExch(lock, 1));",
]


@pytest.mark.parametrize("loop", LOOPS)
def test_a_lock_is_in_step_with_and_without_its_repair(project, loop):
    cuda = KERNEL.replace("LOOP", loop)
    plain, repaired = cuda.replace("__syncwarp", "hipify::syncwarp"), translate_text(cuda).text
    assert "in_step" in repaired
    for mirror in (plain, repaired):
        assert project.compare(cuda, mirror) == []
        drifted = project.compare(cuda, mirror.replace("+= 1", "+= 2"))
        assert [finding.code for finding in drifted] == ["body-drift"]
