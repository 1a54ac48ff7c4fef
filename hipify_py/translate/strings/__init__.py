"""Kernel source that stands in the strings of another file, whether that is C++ or Python."""
