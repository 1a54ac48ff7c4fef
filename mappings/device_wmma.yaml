# nvcuda::wmma.
version: 1
library: device
headers:
  mma.h: {support: wmma.h}
names:
  nvcuda: {to: "hipify::nvcuda", namespace: true, support: wmma.h}
