version: 1
library: nccl
advice: >-
  RCCL 2.13, whose header the tables follow, does not declare it. RCCL keeps NCCL's names, so if
  your rccl.h has this one, leave it and silence this finding.

headers:
  nccl.h: rccl/rccl.h
  nccl_net.h:
    unsupported: Network plugins follow one NCCL release. Build yours against the header in the RCCL source.
