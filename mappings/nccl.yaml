version: 1
library: nccl
advice: >-
  RCCL 2.13, whose header the tables follow, does not declare it. RCCL keeps NCCL's names, so if
  your rccl.h has this one, leave it and silence this finding.

headers:
  nccl.h: rccl/rccl.h
  nccl_net.h: rccl/nccl_net.h
