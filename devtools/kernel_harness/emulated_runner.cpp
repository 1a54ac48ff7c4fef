// The runner and the mirrors as one file, which is what the wavefront emulator takes.
#include "../../kernels/hip/gemm_kernels.cpp"
#include "../../kernels/hip/half_gemm_kernels.cpp"
#include "../../kernels/hip/half_linear_kernels.cpp"
#include "../../kernels/hip/layer_norm_kernels.cpp"
#include "../../kernels/hip/linear_kernels.cpp"

#ifndef __HIP_DEVICE_COMPILE__
#include "bindings.cpp"
#include "runner.cpp"
#endif
