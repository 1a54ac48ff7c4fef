version: 1
library: nccl
advice: >-
  RCCL 2.27, of ROCm 7.2, does not declare it. RCCL keeps NCCL's names, so if your rccl.h has this
  one, leave it and silence this finding.
advice_before: >-
  RCCL 2.27, of ROCm 7.2, has it, and 2.13, which Debian pairs with ROCm 6.4, does not. Translate with
  `--rocm 7.2`; or if your rccl.h has this name, leave it and silence this finding.

headers:
  nccl.h: rccl/rccl.h
  nccl_net.h:
    unsupported: Network plugins follow one NCCL release. Build yours against the header in the RCCL source.
