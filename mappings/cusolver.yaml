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
