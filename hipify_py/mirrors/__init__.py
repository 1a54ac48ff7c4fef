"""Keeping a CUDA source, its HIP mirror and its header in step."""
