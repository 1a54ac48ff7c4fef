cmake_minimum_required(VERSION 3.21)
project(kernels LANGUAGES CXX)

set(KERNELS_PLATFORM CUDA CACHE STRING "CUDA builds cuda/, and HIP builds hip/")
set_property(CACHE KERNELS_PLATFORM PROPERTY STRINGS CUDA HIP)
option(KERNELS_EXAMPLE "Build the example program" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(KERNELS_PLATFORM STREQUAL "CUDA")
  enable_language(CUDA)
  set(sources cuda/gemm_kernels.cu cuda/half_gemm_kernels.cu cuda/half_linear_kernels.cu
    cuda/layer_norm_kernels.cu cuda/linear_kernels.cu)
elseif(KERNELS_PLATFORM STREQUAL "HIP")
  enable_language(HIP)
  set(sources hip/gemm_kernels.cpp hip/half_gemm_kernels.cpp hip/half_linear_kernels.cpp
    hip/layer_norm_kernels.cpp hip/linear_kernels.cpp)
else()
  message(FATAL_ERROR "KERNELS_PLATFORM is '${KERNELS_PLATFORM}'; set it to CUDA or HIP")
endif()

set_source_files_properties(${sources} PROPERTIES LANGUAGE ${KERNELS_PLATFORM})
add_library(kernels ${sources})
target_include_directories(kernels PUBLIC include)
target_compile_features(kernels PUBLIC cxx_std_17)
set_target_properties(kernels PROPERTIES ${KERNELS_PLATFORM}_STANDARD 17 POSITION_INDEPENDENT_CODE ON)

# Callers are plain C++, and need only the runtime's headers and library.
if(KERNELS_PLATFORM STREQUAL "CUDA")
  target_include_directories(kernels SYSTEM INTERFACE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # Not FindCUDAToolkit, which wants a libcudart.so that NVIDIA's wheels lack.
  find_library(KERNELS_CUDART cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  find_package(Threads REQUIRED)
  target_link_libraries(kernels INTERFACE
    ${KERNELS_CUDART} Threads::Threads ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Linux>:rt>)
else()
  find_package(hip REQUIRED)
  target_link_libraries(kernels PUBLIC hip::host)
endif()

if(KERNELS_EXAMPLE)
  add_executable(kernels_example example/main.cpp)
  target_link_libraries(kernels_example PRIVATE kernels)
endif()
