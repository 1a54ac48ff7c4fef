"""Derives `mappings/generated/` from the real CUDA and ROCm headers."""
