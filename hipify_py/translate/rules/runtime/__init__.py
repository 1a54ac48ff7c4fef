"""Rules for the names and types of CUDA's host interfaces."""
