// What the support headers use of the standard library, for hipRTC, which has none. Embedded
// headers name this namespace in place of std.
#ifndef HIPIFY_RTC_LIBRARY_H
#define HIPIFY_RTC_LIBRARY_H
#ifndef __HIPCC_RTC__
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
namespace hipify_std = std;
#else
namespace hipify_std {

using size_t = __SIZE_TYPE__;
using ptrdiff_t = __PTRDIFF_TYPE__;
using intptr_t = __INTPTR_TYPE__;
using uintptr_t = __UINTPTR_TYPE__;
using int8_t = __INT8_TYPE__;
using int16_t = __INT16_TYPE__;
using int32_t = __INT32_TYPE__;
using int64_t = __INT64_TYPE__;
using uint8_t = __UINT8_TYPE__;
using uint16_t = __UINT16_TYPE__;
using uint32_t = __UINT32_TYPE__;
using uint64_t = __UINT64_TYPE__;

template <class _T, _T _V> struct integral_constant { static constexpr _T value = _V; };
template <bool _V> using bool_constant = integral_constant<bool, _V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <bool, class = void> struct enable_if {};
template <class _T> struct enable_if<true, _T> { using type = _T; };
template <bool _V, class _T = void> using enable_if_t = typename enable_if<_V, _T>::type;
template <bool, class _T, class> struct conditional { using type = _T; };
template <class _T, class _U> struct conditional<false, _T, _U> { using type = _U; };
template <bool _V, class _T, class _U> using conditional_t = typename conditional<_V, _T, _U>::type;

template <class _T> struct decay { using type = __decay(_T); };
template <class _T> using decay_t = typename decay<_T>::type;
template <class _T> struct remove_cv { using type = __remove_cv(_T); };
template <class _T> using remove_cv_t = typename remove_cv<_T>::type;
template <class _T> struct make_unsigned { using type = __make_unsigned(_T); };
template <class _T> using make_unsigned_t = typename make_unsigned<_T>::type;

template <class _T, class _U> struct is_same : bool_constant<__is_same(_T, _U)> {};
template <class _T, class _U> struct is_convertible : bool_constant<__is_convertible(_T, _U)> {};
template <class _T> struct is_arithmetic : bool_constant<__is_arithmetic(_T)> {};
template <class _T> struct is_empty : bool_constant<__is_empty(_T)> {};
template <class _T> struct is_enum : bool_constant<__is_enum(_T)> {};
template <class _T> struct is_floating_point : bool_constant<__is_floating_point(_T)> {};
template <class _T> struct is_integral : bool_constant<__is_integral(_T)> {};
template <class _T> struct is_pointer : bool_constant<__is_pointer(_T)> {};
template <class _T> struct is_reference : bool_constant<__is_reference(_T)> {};
template <class _T> struct is_scalar : bool_constant<__is_scalar(_T)> {};
template <class _T> struct is_signed : bool_constant<__is_signed(_T)> {};
template <class _T> struct is_trivially_copy_constructible
    : bool_constant<__is_trivially_constructible(_T, __add_lvalue_reference(const _T))> {};

}  // namespace hipify_std
#endif
#endif
