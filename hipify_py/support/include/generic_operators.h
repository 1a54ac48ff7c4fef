// Lets a project's operator templates, such as `template <class V> V operator*(V, V)`, win over
// HIP's operators on vectors. On NVIDIA all of this is empty.
//
// No attribute makes a template beat a more specialised function. So the project's templates go in
// an inline namespace, where they can be called by name, and each of HIP's operators gets a rival
// of its own shape that calls them.
#pragma once

#include "overloads.h"

#if defined(__clang__) && !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__NVCC__) && !defined(__CUDA__)
template <typename T, unsigned int rank>
struct HIP_vector_type;

namespace hipify {
template <class Type, class... On>
struct Dependent {
  using type = Type;
};
// A value of a type, whose use is checked only once the other types are known.
template <class Type, class... On>
typename Dependent<Type, On...>::type later();

// `++` and `--` have two forms, and `-` has too, so the symbol alone does not name a rival.
constexpr int operator_key(const char* symbol, int form) {
  return symbol[0] << 16 | symbol[1] << 8 | form;
}
}  // namespace hipify

#define HIPIFY_GENERIC_BEGIN inline namespace hipify_own {
#define HIPIFY_GENERIC_END }

#define HIPIFY_EVERYWHERE __attribute__((host, device, always_inline)) constexpr
#define HIPIFY_RIVAL HIPIFY_OVER_ROCM HIPIFY_EVERYWHERE
#define HIPIFY_CALLS(...) ->decltype(__VA_ARGS__) { return __VA_ARGS__; }

#define HIPIFY_EACH_LENGTH(make, op, T) make(op, T, 1) make(op, T, 2) make(op, T, 3) make(op, T, 4)
#define HIPIFY_EACH_SIGN(make, op, T) \
  HIPIFY_EACH_LENGTH(make, op, T) HIPIFY_EACH_LENGTH(make, op, unsigned T)
#define HIPIFY_EACH_VECTOR(make, op)                                    \
  HIPIFY_EACH_SIGN(make, op, char) HIPIFY_EACH_SIGN(make, op, short)    \
  HIPIFY_EACH_SIGN(make, op, int) HIPIFY_EACH_SIGN(make, op, long)      \
  HIPIFY_EACH_SIGN(make, op, long long)                                 \
  HIPIFY_EACH_LENGTH(make, op, float) HIPIFY_EACH_LENGTH(make, op, double)

// Where HIP's operator is a template for all vectors.
#define HIPIFY_GENERIC_BINARY(op)                                                          \
  template <class T, unsigned n>                                                           \
  HIPIFY_RIVAL auto operator op(const HIP_vector_type<T, n>& a, const HIP_vector_type<T, n>& b) \
      HIPIFY_CALLS(hipify_own::operator op(a, b))                                          \
  template <class T, unsigned n, class U, unsigned m>                                      \
  HIPIFY_RIVAL auto operator op(const HIP_vector_type<T, n>& a, const HIP_vector_type<U, m>& b) \
      HIPIFY_CALLS(hipify_own::operator op(a, b))                                          \
  template <class T, unsigned n, class U>                                                  \
  HIPIFY_RIVAL auto operator op(const HIP_vector_type<T, n>& a, const U& b)                \
      HIPIFY_CALLS(hipify_own::operator op(a, b))                                          \
  template <class T, unsigned n, class U>                                                  \
  HIPIFY_RIVAL auto operator op(const U& a, const HIP_vector_type<T, n>& b)                \
      HIPIFY_CALLS(hipify_own::operator op(a, b))

// Where it is a member template, the rival must name its vector.
#define HIPIFY_UNARY_RIVAL(op, T, n)                                                \
  template <class U = void>                                                         \
  HIPIFY_RIVAL auto operator op(const HIP_vector_type<T, n>& a)                     \
      ->decltype(hipify_own::operator op(hipify::later<decltype(a), U>())) {        \
    return hipify_own::operator op(typename hipify::Dependent<decltype(a), U>::type(a)); \
  }
#define HIPIFY_GENERIC_UNARY(op) HIPIFY_EACH_VECTOR(HIPIFY_UNARY_RIVAL, op)

#define HIPIFY_BITWISE_RIVAL(op, T, n)                                                    \
  template <class U = void>                                                               \
  HIPIFY_RIVAL auto operator op(HIP_vector_type<T, n>& a, const HIP_vector_type<T, n>& b) \
      ->decltype(hipify_own::operator op(hipify::later<decltype(a), U>(), b)) {           \
    return hipify_own::operator op(typename hipify::Dependent<decltype(a), U>::type(a), b); \
  }
#define HIPIFY_GENERIC_BITWISE_ASSIGNMENT(op) HIPIFY_EACH_VECTOR(HIPIFY_BITWISE_RIVAL, op)

// Where it is no template, the rival cannot be one. It is defined as the friend of a template, so
// that its body is compiled only for the vectors that it is used with. If the project's template
// does not take a vector, the call comes from ROCm's own code, and gets HIP's meaning.
#define HIPIFY_DEFINE_RIVAL(op, form, parameters, arguments, hips)                           \
  template <class V, int key>                                                                \
  struct HipifyRival;                                                                        \
  template <class V>                                                                         \
  struct HipifyRival<V, hipify::operator_key(#op, form)> {                                   \
    template <class W>                                                                       \
    HIPIFY_EVERYWHERE static auto call(int, W& a, const V& b)                                \
        HIPIFY_CALLS(hipify_own::operator op arguments)                                      \
    template <class W>                                                                       \
    HIPIFY_EVERYWHERE static decltype(auto) call(long, W& a, const V& b) { return hips; }    \
    HIPIFY_RIVAL friend decltype(auto) operator op parameters
#define HIPIFY_DECLARE_RIVAL(op, T, n, form, ...)          \
  HIPIFY_RIVAL decltype(auto) operator op(__VA_ARGS__);    \
  static_assert(sizeof(HipifyRival<HIP_vector_type<T, n>, hipify::operator_key(#op, form)>), "");

#define HIPIFY_PRODUCT_RIVAL(op, T, n) \
  HIPIFY_DECLARE_RIVAL(op, T, n, 0, const HIP_vector_type<T, n>&, const HIP_vector_type<T, n>&)
#define HIPIFY_GENERIC_PRODUCT(op, assignment)                                                 \
  HIPIFY_GENERIC_BINARY(op)                                                                    \
  HIPIFY_DEFINE_RIVAL(op, 0, (const V& a, const V& b), (a, b), V(V(a).operator assignment(b))) \
  { return call(0, a, b); } };                                                                 \
  HIPIFY_EACH_VECTOR(HIPIFY_PRODUCT_RIVAL, op)

#define HIPIFY_ASSIGNMENT_RIVAL(op, T, n)                                                 \
  HIPIFY_DECLARE_RIVAL(op, T, n, 0, HIP_vector_type<T, n>&, const HIP_vector_type<T, n>&) \
  template <class U>                                                                      \
  HIPIFY_RIVAL auto operator op(HIP_vector_type<T, n>& a, const U& b)                     \
      HIPIFY_CALLS(hipify_own::operator op(a, b))
#define HIPIFY_GENERIC_ASSIGNMENT(op)                                      \
  HIPIFY_DEFINE_RIVAL(op, 0, (V& a, const V& b), (a, b), a.operator op(b)) \
  { return call(0, a, b); } };                                             \
  HIPIFY_EACH_VECTOR(HIPIFY_ASSIGNMENT_RIVAL, op)

#define HIPIFY_PREFIX_RIVAL(op, T, n) HIPIFY_DECLARE_RIVAL(op, T, n, 1, HIP_vector_type<T, n>&)
#define HIPIFY_GENERIC_PREFIX(op)                                                       \
  HIPIFY_DEFINE_RIVAL(op, 1, (V& a), (a), a.operator op()) { return call(0, a, a); } }; \
  HIPIFY_EACH_VECTOR(HIPIFY_PREFIX_RIVAL, op)

#define HIPIFY_POSTFIX_RIVAL(op, T, n) HIPIFY_DECLARE_RIVAL(op, T, n, 2, HIP_vector_type<T, n>&, int)
#define HIPIFY_GENERIC_POSTFIX(op)                                                               \
  HIPIFY_DEFINE_RIVAL(op, 2, (V& a, int), (a, 0), a.operator op(0)) { return call(0, a, a); } }; \
  HIPIFY_EACH_VECTOR(HIPIFY_POSTFIX_RIVAL, op)
#else
#define HIPIFY_GENERIC_BEGIN
#define HIPIFY_GENERIC_END
#define HIPIFY_GENERIC_BINARY(op)
#define HIPIFY_GENERIC_UNARY(op)
#define HIPIFY_GENERIC_BITWISE_ASSIGNMENT(op)
#define HIPIFY_GENERIC_PRODUCT(op, assignment)
#define HIPIFY_GENERIC_ASSIGNMENT(op)
#define HIPIFY_GENERIC_PREFIX(op)
#define HIPIFY_GENERIC_POSTFIX(op)
#endif
