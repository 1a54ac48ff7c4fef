// What the headers for half and bfloat16 share. In all of them CUDA's functions keep their names,
// and on NVIDIA they are CUDA's own.
#ifndef HIPIFY_SUPPORT_HALF_TYPES_H
#define HIPIFY_SUPPORT_HALF_TYPES_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(T) HIPIFY_M(__bfloat162float) HIPIFY_M(__float2half) HIPIFY_M(__half) HIPIFY_M(__half2) HIPIFY_M(__half2float)
HIPIFY_M(a) HIPIFY_M(a_nan) HIPIFY_M(address) HIPIFY_M(aligned) HIPIFY_M(always_inline) HIPIFY_M(b) HIPIFY_M(b_nan)
HIPIFY_M(bf16) HIPIFY_M(bf162) HIPIFY_M(bf162_raw) HIPIFY_M(c) HIPIFY_M(cond) HIPIFY_M(data) HIPIFY_M(define)
HIPIFY_M(delta) HIPIFY_M(device) HIPIFY_M(enable_if) HIPIFY_M(f) HIPIFY_M(fl) HIPIFY_M(float) HIPIFY_M(float2)
HIPIFY_M(fp16) HIPIFY_M(fr) HIPIFY_M(fval) HIPIFY_M(h) HIPIFY_M(h2ceil) HIPIFY_M(h2cos) HIPIFY_M(h2exp)
HIPIFY_M(h2exp10) HIPIFY_M(h2exp2) HIPIFY_M(h2floor) HIPIFY_M(h2log) HIPIFY_M(h2log10) HIPIFY_M(h2log2) HIPIFY_M(h2r)
HIPIFY_M(h2rcp) HIPIFY_M(h2rint) HIPIFY_M(h2rsqrt) HIPIFY_M(h2sin) HIPIFY_M(h2sqrt) HIPIFY_M(h2trunc) HIPIFY_M(half)
HIPIFY_M(half2) HIPIFY_M(halves) HIPIFY_M(hceil) HIPIFY_M(hcos) HIPIFY_M(hexp) HIPIFY_M(hexp10) HIPIFY_M(hexp2)
HIPIFY_M(hfloor) HIPIFY_M(hipify) HIPIFY_M(hlog) HIPIFY_M(hlog10) HIPIFY_M(hlog2) HIPIFY_M(host) HIPIFY_M(hr)
HIPIFY_M(hrcp) HIPIFY_M(hrint) HIPIFY_M(hrsqrt) HIPIFY_M(hsin) HIPIFY_M(hsqrt) HIPIFY_M(htrunc) HIPIFY_M(i) HIPIFY_M(in)
HIPIFY_M(is_lower) HIPIFY_M(l) HIPIFY_M(lane_delta) HIPIFY_M(lane_mask) HIPIFY_M(make_half2) HIPIFY_M(mask)
HIPIFY_M(nearest) HIPIFY_M(out) HIPIFY_M(ptr) HIPIFY_M(r) HIPIFY_M(ret) HIPIFY_M(saturate) HIPIFY_M(si) HIPIFY_M(src)
HIPIFY_M(src_lane) HIPIFY_M(tmp) HIPIFY_M(true_type) HIPIFY_M(type) HIPIFY_M(u) HIPIFY_M(ui) HIPIFY_M(us) HIPIFY_M(usi)
HIPIFY_M(val) HIPIFY_M(value) HIPIFY_M(var) HIPIFY_M(vec_fp162) HIPIFY_M(vec_short2) HIPIFY_M(vs2) HIPIFY_M(wide)
HIPIFY_M(width) HIPIFY_M(x) HIPIFY_M(xx) HIPIFY_M(y) HIPIFY_M(yy) HIPIFY_M(z)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef T
#undef __bfloat162float
#undef __float2half
#undef __half
#undef __half2
#undef __half2float
#undef a
#undef a_nan
#undef address
#undef aligned
#undef always_inline
#undef b
#undef b_nan
#undef bf16
#undef bf162
#undef bf162_raw
#undef c
#undef cond
#undef data
#undef define
#undef delta
#undef device
#undef enable_if
#undef f
#undef fl
#undef float
#undef float2
#undef fp16
#undef fr
#undef fval
#undef h
#undef h2ceil
#undef h2cos
#undef h2exp
#undef h2exp10
#undef h2exp2
#undef h2floor
#undef h2log
#undef h2log10
#undef h2log2
#undef h2r
#undef h2rcp
#undef h2rint
#undef h2rsqrt
#undef h2sin
#undef h2sqrt
#undef h2trunc
#undef half
#undef half2
#undef halves
#undef hceil
#undef hcos
#undef hexp
#undef hexp10
#undef hexp2
#undef hfloor
#undef hipify
#undef hlog
#undef hlog10
#undef hlog2
#undef host
#undef hr
#undef hrcp
#undef hrint
#undef hrsqrt
#undef hsin
#undef hsqrt
#undef htrunc
#undef i
#undef in
#undef is_lower
#undef l
#undef lane_delta
#undef lane_mask
#undef make_half2
#undef mask
#undef nearest
#undef out
#undef ptr
#undef r
#undef ret
#undef saturate
#undef si
#undef src
#undef src_lane
#undef tmp
#undef true_type
#undef type
#undef u
#undef ui
#undef us
#undef usi
#undef val
#undef value
#undef var
#undef vec_fp162
#undef vec_short2
#undef vs2
#undef wide
#undef width
#undef x
#undef xx
#undef y
#undef yy
#undef z

#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>

#include "overloads.h"

#ifdef __HIP__
#include <hip/hip_bf16.h>

namespace hipify {
namespace halves {

// Casts would fail in builds that define __HIP_NO_HALF_CONVERSIONS__, as PyTorch's do.
__host__ __device__ __forceinline__ float wide(__half x) { return __half2float(x); }
__host__ __device__ __forceinline__ float wide(__hip_bfloat16 x) { return __bfloat162float(x); }
template <class T>
__host__ __device__ __forceinline__ T nearest(float x) {
  return T(x);
}
template <>
__host__ __device__ __forceinline__ __half nearest<__half>(float x) {
  return __float2half(x);
}

}  // namespace halves
}  // namespace hipify

#define HIPIFY_HALF_FUNCTION HIPIFY_OVER_ROCM __host__ __device__ __forceinline__
#define HIPIFY_HALF_DEVICE_FUNCTION HIPIFY_OVER_ROCM __device__ __forceinline__
#define HIPIFY_FOR_BOTH_HALVES(define) define(__half, __half2) define(__hip_bfloat16, __hip_bfloat162)
#endif

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(T) HIPIFY_M(__bfloat162float) HIPIFY_M(__float2half) HIPIFY_M(__half) HIPIFY_M(__half2) HIPIFY_M(__half2float)
HIPIFY_M(a) HIPIFY_M(a_nan) HIPIFY_M(address) HIPIFY_M(aligned) HIPIFY_M(always_inline) HIPIFY_M(b) HIPIFY_M(b_nan)
HIPIFY_M(bf16) HIPIFY_M(bf162) HIPIFY_M(bf162_raw) HIPIFY_M(c) HIPIFY_M(cond) HIPIFY_M(data) HIPIFY_M(define)
HIPIFY_M(delta) HIPIFY_M(device) HIPIFY_M(enable_if) HIPIFY_M(f) HIPIFY_M(fl) HIPIFY_M(float) HIPIFY_M(float2)
HIPIFY_M(fp16) HIPIFY_M(fr) HIPIFY_M(fval) HIPIFY_M(h) HIPIFY_M(h2ceil) HIPIFY_M(h2cos) HIPIFY_M(h2exp)
HIPIFY_M(h2exp10) HIPIFY_M(h2exp2) HIPIFY_M(h2floor) HIPIFY_M(h2log) HIPIFY_M(h2log10) HIPIFY_M(h2log2) HIPIFY_M(h2r)
HIPIFY_M(h2rcp) HIPIFY_M(h2rint) HIPIFY_M(h2rsqrt) HIPIFY_M(h2sin) HIPIFY_M(h2sqrt) HIPIFY_M(h2trunc) HIPIFY_M(half)
HIPIFY_M(half2) HIPIFY_M(halves) HIPIFY_M(hceil) HIPIFY_M(hcos) HIPIFY_M(hexp) HIPIFY_M(hexp10) HIPIFY_M(hexp2)
HIPIFY_M(hfloor) HIPIFY_M(hipify) HIPIFY_M(hlog) HIPIFY_M(hlog10) HIPIFY_M(hlog2) HIPIFY_M(host) HIPIFY_M(hr)
HIPIFY_M(hrcp) HIPIFY_M(hrint) HIPIFY_M(hrsqrt) HIPIFY_M(hsin) HIPIFY_M(hsqrt) HIPIFY_M(htrunc) HIPIFY_M(i) HIPIFY_M(in)
HIPIFY_M(is_lower) HIPIFY_M(l) HIPIFY_M(lane_delta) HIPIFY_M(lane_mask) HIPIFY_M(make_half2) HIPIFY_M(mask)
HIPIFY_M(nearest) HIPIFY_M(out) HIPIFY_M(ptr) HIPIFY_M(r) HIPIFY_M(ret) HIPIFY_M(saturate) HIPIFY_M(si) HIPIFY_M(src)
HIPIFY_M(src_lane) HIPIFY_M(tmp) HIPIFY_M(true_type) HIPIFY_M(type) HIPIFY_M(u) HIPIFY_M(ui) HIPIFY_M(us) HIPIFY_M(usi)
HIPIFY_M(val) HIPIFY_M(value) HIPIFY_M(var) HIPIFY_M(vec_fp162) HIPIFY_M(vec_short2) HIPIFY_M(vs2) HIPIFY_M(wide)
HIPIFY_M(width) HIPIFY_M(x) HIPIFY_M(xx) HIPIFY_M(y) HIPIFY_M(yy) HIPIFY_M(z)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_HALF_TYPES_H
