"""Compiling a translation with the user's hipcc, and reporting errors at the CUDA lines."""
