version: 1
library: cufft
advice: hipFFT has no counterpart. Use hipfftPlanMany and the hipfftExec calls without it.

headers:
  cufft.h: hipfft/hipfft.h
  cufftXt.h: hipfft/hipfftXt.h
  cudalibxt.h: hipfft/hipfftXt.h
  cufftw.h:
    unsupported: >-
      hipFFT has no FFTW interface in ROCm 6.4, and a part of one in 7.2, in hipfft/hipfftw.h. Use
      that, FFTW itself, or hipfftPlanMany.
  cufftMp.h: {unsupported: "Port the calls by hand to hipfft/hipfftMp.h, whose calls differ."}

names:
  CUFFT_VER_MAJOR:
    to: hipfftVersionMajor
    warning: &version This now counts hipFFT's releases. Check the code that compares the number.
  CUFFT_VER_MINOR: {to: hipfftVersionMinor, warning: *version}
  CUFFT_VER_PATCH: {to: hipfftVersionPatch, warning: *version}
  CUFFT_VERSION:
    to: (hipfftVersionMajor * 1000 + hipfftVersionMinor * 100 + hipfftVersionPatch)
    warning: *version

  cufftGetProperty:
    calls:
      - params: [type, value]
        to: hipfftGetProperty((hipfftLibraryPropertyType)$type, $value)
        warning: >-
          It gives hipFFT's version. Write MAJOR_VERSION, MINOR_VERSION and PATCH_LEVEL with the
          prefix HIPFFT_, and check the code that compares the number.
  cufftXtSetJITCallback: {unsupported: Pass a device function's address to hipfftXtSetCallback.}

  # Statuses that ROCm never returns, so that code which tests for them still compiles.
  CUFFT_LICENSE_ERROR: &never
    to: hipify::status::fft_license_error
    support: statuses.h
    note: ROCm never returns this status, so a test for it is always false.
  CUFFT_MISSING_DEPENDENCY: {<<: *never, to: "hipify::status::fft_missing_dependency"}
  CUFFT_NVRTC_FAILURE: {<<: *never, to: "hipify::status::fft_nvrtc_failure"}
  CUFFT_NVJITLINK_FAILURE: {<<: *never, to: "hipify::status::fft_nvjitlink_failure"}
  CUFFT_NVSHMEM_FAILURE: {<<: *never, to: "hipify::status::fft_nvshmem_failure"}
