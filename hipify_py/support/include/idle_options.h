// Options that only calls with no counterpart in ROCm take. Those calls are reported; these keep
// the shared headers that merely name the options compiling. The numbers are CUDA's.
#pragma once

namespace hipify {
namespace option {

enum mantissa_control { mantissa_dynamic, mantissa_fixed };

enum solver_precision {
  r_8i = 1201, r_8u, r_64f, r_32f, r_16f, r_16bf, r_tf32, r_ap,
  c_8i = 1211, c_8u, c_64f, c_32f, c_16f, c_16bf, c_tf32, c_ap
};

enum solver_refinement {
  refine_not_set = 1100, refine_none, refine_classical, refine_classical_gmres, refine_gmres,
  refine_gmres_gmres, refine_gmres_nopcond
};

}  // namespace option
}  // namespace hipify
