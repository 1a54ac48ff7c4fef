// The tensor-core instructions, which need sm_80. A whole warp calls each.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include "hipify_support/half_compare.h"
#include "hipify_support/ptx_matrix_moves.h"
#include "hipify_support/ptx_mma.h"

#include <cstdint>
#include <type_traits>

#include "packs.cuh"

namespace kernels {
namespace {

// Loads four 8 x 8 matrices of 16-bit elements. Each lane names one line of one matrix.
template <bool kTransposed>
__device__ __forceinline__ void load_matrices(uint32_t (&to)[4], const void* line) {
#if !(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) || __CUDA_ARCH__ >= 800 || \
    (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))
  const unsigned address = shared_address(line);
  if constexpr (kTransposed) {
#ifdef __HIP_PLATFORM_AMD__
    {
      uint32_t ptx_out0 = 0;
      uint32_t ptx_out1 = 0;
      uint32_t ptx_out2 = 0;
      uint32_t ptx_out3 = 0;
      uint32_t ptx_in4 = address;
      {
        const auto ptx_values =
            hipify::ptx::load_tiles<4>(hipify::ptx::in_shared(ptx_in4), hipify::ptx::kTransposed);
        ptx_out0 = ptx_values[0];
        ptx_out1 = ptx_values[1];
        ptx_out2 = ptx_values[2];
        ptx_out3 = ptx_values[3];
      }
      to[0] = hipify::ptx::as_output(ptx_out0);
      to[1] = hipify::ptx::as_output(ptx_out1);
      to[2] = hipify::ptx::as_output(ptx_out2);
      to[3] = hipify::ptx::as_output(ptx_out3);
    }
#else
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
#endif
  } else {
#ifdef __HIP_PLATFORM_AMD__
    {
      uint32_t ptx_out0 = 0;
      uint32_t ptx_out1 = 0;
      uint32_t ptx_out2 = 0;
      uint32_t ptx_out3 = 0;
      uint32_t ptx_in4 = address;
      {
        const auto ptx_values = hipify::ptx::load_tiles<4>(hipify::ptx::in_shared(ptx_in4));
        ptx_out0 = ptx_values[0];
        ptx_out1 = ptx_values[1];
        ptx_out2 = ptx_values[2];
        ptx_out3 = ptx_values[3];
      }
      to[0] = hipify::ptx::as_output(ptx_out0);
      to[1] = hipify::ptx::as_output(ptx_out1);
      to[2] = hipify::ptx::as_output(ptx_out2);
      to[3] = hipify::ptx::as_output(ptx_out3);
    }
#else
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
#endif
  }
#endif
}

// Adds the product of a 16 x 16 and a 16 x 8 matrix of T to 16 x 8 sums.
template <typename T>
__device__ __forceinline__ void multiply_add(float (&sums)[4], const uint32_t (&a)[4], uint32_t b0,
                                             uint32_t b1) {
#if !(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) || __CUDA_ARCH__ >= 800 || \
    (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))
  if constexpr (std::is_same_v<T, __half>) {
#ifdef __HIP_PLATFORM_AMD__
    {
      float ptx_out0 = sums[0];
      float ptx_out1 = sums[1];
      float ptx_out2 = sums[2];
      float ptx_out3 = sums[3];
      uint32_t ptx_in4 = uint32_t(a[0]);
      uint32_t ptx_in5 = uint32_t(a[1]);
      uint32_t ptx_in6 = uint32_t(a[2]);
      uint32_t ptx_in7 = uint32_t(a[3]);
      uint32_t ptx_in8 = b0;
      uint32_t ptx_in9 = b1;
      {
        const auto ptx_values =
            hipify::ptx::mma<float, hipify::ptx::MmaFormat::f16, hipify::ptx::MmaFormat::f16>(
                hipify::ptx::Vector<uint32_t, 4>{{ptx_in4, ptx_in5, ptx_in6, ptx_in7}},
                hipify::ptx::Vector<uint32_t, 2>{{ptx_in8, ptx_in9}},
                hipify::ptx::Vector<float, 4>{{ptx_out0, ptx_out1, ptx_out2, ptx_out3}});
        ptx_out0 = ptx_values[0];
        ptx_out1 = ptx_values[1];
        ptx_out2 = ptx_values[2];
        ptx_out3 = ptx_values[3];
      }
      sums[0] = ptx_out0;
      sums[1] = ptx_out1;
      sums[2] = ptx_out2;
      sums[3] = ptx_out3;
    }
#else
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
#endif
  } else {
#ifdef __HIP_PLATFORM_AMD__
    {
      float ptx_out0 = sums[0];
      float ptx_out1 = sums[1];
      float ptx_out2 = sums[2];
      float ptx_out3 = sums[3];
      uint32_t ptx_in4 = uint32_t(a[0]);
      uint32_t ptx_in5 = uint32_t(a[1]);
      uint32_t ptx_in6 = uint32_t(a[2]);
      uint32_t ptx_in7 = uint32_t(a[3]);
      uint32_t ptx_in8 = b0;
      uint32_t ptx_in9 = b1;
      {
        const auto ptx_values =
            hipify::ptx::mma<float, hipify::ptx::MmaFormat::bf16, hipify::ptx::MmaFormat::bf16>(
                hipify::ptx::Vector<uint32_t, 4>{{ptx_in4, ptx_in5, ptx_in6, ptx_in7}},
                hipify::ptx::Vector<uint32_t, 2>{{ptx_in8, ptx_in9}},
                hipify::ptx::Vector<float, 4>{{ptx_out0, ptx_out1, ptx_out2, ptx_out3}});
        ptx_out0 = ptx_values[0];
        ptx_out1 = ptx_values[1];
        ptx_out2 = ptx_values[2];
        ptx_out3 = ptx_values[3];
      }
      sums[0] = ptx_out0;
      sums[1] = ptx_out1;
      sums[2] = ptx_out2;
      sums[3] = ptx_out3;
    }
#else
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
#endif
  }
#endif
}

}  // namespace
}  // namespace kernels
