- id: hipify-check
  name: HIP mirrors and headers are in step
  description: Fails when a .cu file, its HIP mirror and its header have drifted apart.
  entry: hipify-py check
  language: python
  files: '\.(cu|cuh|cpp|cc|hip|h|hpp)$'
  require_serial: true
- id: hipify-sync
  name: Merge CUDA changes into HIP mirrors
  description: Creates missing mirrors and merges .cu changes into existing ones, keeping hand edits.
  entry: hipify-py sync
  language: python
  files: '\.cu$'
  require_serial: true
