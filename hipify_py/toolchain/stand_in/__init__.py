"""The stand-in CUDA toolkit of `exec`, whose compilers translate and then call hipcc."""
