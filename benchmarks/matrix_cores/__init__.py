"""A translated tensor-core GEMM beside the same tile in MFMA builtins, by instruction counts."""
