# nvcuda::wmma.
version: 1
library: device
headers:
  mma.h: {support: wmma.h}
names:
  nvcuda: {to: "hipify::nvcuda", namespace: true, support: wmma.h}
  nvcuda::experimental:
    unsupported: >-
      AMD has no asynchronous copies with pipelines and barriers. Copy with plain assignments, and
      call __syncthreads() before reading the result.
