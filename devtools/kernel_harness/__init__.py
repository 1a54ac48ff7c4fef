"""Builds the launchers in kernels/ and calls them from Python, for tests and benchmarks."""
