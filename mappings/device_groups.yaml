# Cooperative groups. rules/warp_libraries.py reports the members that AMD cannot have.
version: 1
library: device
headers:
  cooperative_groups.h: {support: groups.h}
  cooperative_groups/reduce.h: {support: groups_reduce.h}
  cooperative_groups/scan.h: {support: groups_reduce.h}
  cooperative_groups/memcpy_async.h: {support: groups_copy.h}
  cooperative_groups/details/*.h:
    unsupported: This is private to CUDA. Include cooperative_groups.h, and use only its interface.
names:
  cooperative_groups: {to: "hipify::cooperative_groups", namespace: true, support: groups.h}
