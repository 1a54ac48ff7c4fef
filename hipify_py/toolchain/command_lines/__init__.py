"""Reading the command lines of nvcc and of host compilers."""
