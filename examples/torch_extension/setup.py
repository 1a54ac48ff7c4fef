from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="rows",
    ext_modules=[
        CUDAExtension(
            "rows",
            ["csrc/bindings.cpp", "csrc/rows.cu"],
            extra_compile_args={"cxx": ["-O2"], "nvcc": ["-O3", "-lineinfo"]},
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
