"""Run a one-file HIP program on the CPU, as an AMD GPU with 64 or 32 lanes would.

The device code is compiled for a real AMD target against the real HIP headers. Its LLVM IR is then
retargeted to the host, where the `.cpp` files in this folder supply the HIP runtime and the AMDGPU
intrinsics, with one fiber per lane. That shows what cross-lane code computes, and nothing about
speed or races.

Limits: a runtime call or intrinsic that no file here defines is a link error that names it. There
is no device printf, texture or AMD assembly. Diverged lanes rejoin in the order in which cross-lane
calls appear in the IR, so divergence inside a loop may group lanes differently from hardware.
"""

from devtools.wavefront.runner import Wavefront

__all__ = ["Wavefront"]
