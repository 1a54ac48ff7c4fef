"""Time the translated HIP kernels beside their CUDA originals, cuBLAS and PyTorch."""
