// Functions that CUDA also offers to host code, and HIP only to device code. They are templates, so
// that the C library's own are preferred where it has them.
#pragma once

#include <math.h>

#if defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
namespace hipify {
// The argument is reduced exactly, so that whole and half turns give exact zeros and ones.
inline double sine_of_half_turns(double turns) {
  const double x = remainder(turns, 2.0), folded = fabs(x) > 0.5 ? copysign(1.0, x) - x : x;
  return folded == 0 ? copysign(0.0, turns) : sin(3.14159265358979323846 * folded);
}
inline double cosine_of_half_turns(double turns) {
  return sine_of_half_turns(0.5 - fabs(remainder(turns, 2.0)));
}
}  // namespace hipify

#define HIPIFY_HOST_MATH(name, value)                                            \
  template <class = void> double name(double x) { return value; }                \
  template <class = void> float name(float x) { return float(name<>(1.0 * x)); } \
  template <class = void> float name##f(float x) { return name<>(x); }
HIPIFY_HOST_MATH(rsqrt, 1 / sqrt(x))
HIPIFY_HOST_MATH(rcbrt, 1 / cbrt(x))
HIPIFY_HOST_MATH(sinpi, hipify::sine_of_half_turns(x))
HIPIFY_HOST_MATH(cospi, hipify::cosine_of_half_turns(x))
HIPIFY_HOST_MATH(normcdf, erfc(-x / sqrt(2.0)) / 2)
#undef HIPIFY_HOST_MATH

template <class Real> void sincospi(double x, Real* sine, Real* cosine) {
  *sine = static_cast<Real>(sinpi<>(x));
  *cosine = static_cast<Real>(cospi<>(x));
}
template <class = void> void sincospif(float x, float* sine, float* cosine) {
  sincospi<float>(x, sine, cosine);
}
#endif
