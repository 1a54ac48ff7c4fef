version: 1
library: curand
advice: hipRAND has no counterpart. Build the value from hiprand, hiprand_uniform or hiprand_normal.

headers:
  curand.h: hiprand/hiprand.h
  curand_kernel.h: hiprand/hiprand_kernel.h
  curand_mtgp32_host.h: hiprand/hiprand_mtgp32_host.h
  curand_mtgp32dc_p_11213.h: rocrand/rocrand_mtgp32_11213.h
  curand_discrete.h: hiprand/hiprand_kernel.h
  curand_discrete2.h: hiprand/hiprand_kernel.h
  curand_globals.h: hiprand/hiprand_kernel.h
  curand_lognormal.h: hiprand/hiprand_kernel.h
  curand_mrg32k3a.h: hiprand/hiprand_kernel.h
  curand_mtgp32.h: hiprand/hiprand_kernel.h
  curand_mtgp32_kernel.h: hiprand/hiprand_kernel.h
  curand_normal.h: hiprand/hiprand_kernel.h
  curand_normal_static.h: hiprand/hiprand_kernel.h
  curand_philox4x32_x.h: hiprand/hiprand_kernel.h
  curand_poisson.h: hiprand/hiprand_kernel.h
  curand_precalc.h: hiprand/hiprand_kernel.h
  curand_uniform.h: hiprand/hiprand_kernel.h

names:
  CURAND_VERSION:
    to: HIPRAND_VERSION
    warning: &version This now counts hipRAND's releases. Check the code that compares the number.
  CURAND_VER_MAJOR: {to: (HIPRAND_VERSION / 100000), warning: *version}
  CURAND_VER_MINOR: {to: (HIPRAND_VERSION / 100 % 1000), warning: *version}
  CURAND_VER_PATCH: {to: (HIPRAND_VERSION % 100), warning: *version}

  curand_init:
    to: hiprand_init
    warning: >-
      hipRAND gives other numbers than cuRAND for the same seed, from the same distributions, and
      its Sobol states take a 32-bit offset. Renew any stored reference output.
  mtgp32_kernel_params: mtgp32_kernel_params_t
  CURAND_NUM_MTGP32_PARAMS: {to: mtgpdc_params_11213_num, include: rocrand/rocrand_mtgp32_11213.h}
  curandGetProperty: {unsupported: Use hiprandGetVersion.}
  curand_Philox4x32_10:
    unsupported: Seed a hiprandStatePhilox4_32_10_t with hiprand_init, and draw with hiprand4.
