"""Run a HIP program on the CPU, as an AMD GPU with 64 or 32 lanes would.

The device code is compiled for a real AMD target against the real HIP headers, and its control flow
is structured by the passes of AMD's back end. The LLVM IR is then retargeted to the host, where the
`.cpp` files in this folder supply the HIP runtime and the AMDGPU intrinsics, with one fiber per
lane. The lanes of a wavefront run in lockstep. That shows what cross-lane code computes and which
waits never end, and nothing about speed or races.

Limits: a runtime call or intrinsic that no file here defines is a link error that names it. There
is no texture or AMD assembly, and blocks run one after another.
"""

from devtools.wavefront.runner import Wavefront

__all__ = ["Wavefront"]
