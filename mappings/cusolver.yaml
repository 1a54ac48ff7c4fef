version: 1
library: cusolver
advice: >-
  hipSOLVER has no counterpart. Look for the routine in rocSOLVER, or run it on the host with
  LAPACK or SuiteSparse.

headers:
  # These two bring cuBLAS and cuSPARSE with them.
  cusolverDn.h: {to: hipsolver/hipsolver.h, include: hipblas/hipblas.h}
  cusolverSp.h: {to: hipsolver/hipsolver.h, include: hipsparse/hipsparse.h}
  cusolverRf.h: hipsolver/hipsolver.h
  cusolver_common.h: hipsolver/hipsolver.h
  cusolverSp_LOWLEVEL_PREVIEW.h:
    unsupported: >-
      hipSOLVER has no separate analysis and factorisation steps. Solve in one call, with
      hipsolverSpDcsrlsvchol or hipsolverSpDcsrlsvqr.
  cusolverMg.h: {unsupported: "hipSOLVER works on one GPU. Use its hipsolverDn calls, or SLATE."}

names:
  CUSOLVER_VER_MAJOR:
    to: hipsolverVersionMajor
    warning: &version This now counts hipSOLVER's releases. Check the code that compares the number.
  CUSOLVER_VER_MINOR: {to: hipsolverVersionMinor, warning: *version}
  CUSOLVER_VER_PATCH: {to: hipsolverVersionPatch, warning: *version}
  CUSOLVER_VERSION:
    to: (hipsolverVersionMajor * 1000 + hipsolverVersionMinor * 100 + hipsolverVersionPatch)
    warning: *version

  CUSOLVER_STATUS_INVALID_LICENSE:
    to: hipify::status::solver_invalid_license
    support: statuses.h
    note: ROCm never returns this status, so a test for it is always false.

  cusolver_int_t: int

  # Options of the mixed-precision solvers, whose calls are reported.
  cusolverPrecType_t: {to: "hipify::option::solver_precision", support: idle_options.h}
  CUSOLVER_R_8I: {to: "hipify::option::r_8i", support: idle_options.h}
  CUSOLVER_R_8U: {to: "hipify::option::r_8u", support: idle_options.h}
  CUSOLVER_R_64F: {to: "hipify::option::r_64f", support: idle_options.h}
  CUSOLVER_R_32F: {to: "hipify::option::r_32f", support: idle_options.h}
  CUSOLVER_R_16F: {to: "hipify::option::r_16f", support: idle_options.h}
  CUSOLVER_R_16BF: {to: "hipify::option::r_16bf", support: idle_options.h}
  CUSOLVER_R_TF32: {to: "hipify::option::r_tf32", support: idle_options.h}
  CUSOLVER_R_AP: {to: "hipify::option::r_ap", support: idle_options.h}
  CUSOLVER_C_8I: {to: "hipify::option::c_8i", support: idle_options.h}
  CUSOLVER_C_8U: {to: "hipify::option::c_8u", support: idle_options.h}
  CUSOLVER_C_64F: {to: "hipify::option::c_64f", support: idle_options.h}
  CUSOLVER_C_32F: {to: "hipify::option::c_32f", support: idle_options.h}
  CUSOLVER_C_16F: {to: "hipify::option::c_16f", support: idle_options.h}
  CUSOLVER_C_16BF: {to: "hipify::option::c_16bf", support: idle_options.h}
  CUSOLVER_C_TF32: {to: "hipify::option::c_tf32", support: idle_options.h}
  CUSOLVER_C_AP: {to: "hipify::option::c_ap", support: idle_options.h}
  cusolverIRSRefinement_t: {to: "hipify::option::solver_refinement", support: idle_options.h}
  CUSOLVER_IRS_REFINE_NOT_SET: {to: "hipify::option::refine_not_set", support: idle_options.h}
  CUSOLVER_IRS_REFINE_NONE: {to: "hipify::option::refine_none", support: idle_options.h}
  CUSOLVER_IRS_REFINE_CLASSICAL: {to: "hipify::option::refine_classical", support: idle_options.h}
  CUSOLVER_IRS_REFINE_CLASSICAL_GMRES: {to: "hipify::option::refine_classical_gmres", support: idle_options.h}
  CUSOLVER_IRS_REFINE_GMRES: {to: "hipify::option::refine_gmres", support: idle_options.h}
  CUSOLVER_IRS_REFINE_GMRES_GMRES: {to: "hipify::option::refine_gmres_gmres", support: idle_options.h}
  CUSOLVER_IRS_REFINE_GMRES_NOPCOND: {to: "hipify::option::refine_gmres_nopcond", support: idle_options.h}
