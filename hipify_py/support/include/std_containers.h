// cuda::std's array, pair and tuple. Before C++20 device code cannot assign to the standard pair
// and tuple, nor fill or compare the standard array.
#pragma once

#include "std_utility.h"

#if defined(__HIP_PLATFORM_AMD__)

#include <tuple>

namespace hipify {
namespace device_std {

using ::std::get;

template <class T, size_t kN>
struct array {
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = T*;
  using const_iterator = const T*;

  T elements[kN ? kN : 1];

  constexpr T& operator[](size_t i) { return elements[i]; }
  constexpr const T& operator[](size_t i) const { return elements[i]; }
  constexpr T& at(size_t i) { return elements[checked(i)]; }
  constexpr const T& at(size_t i) const { return elements[checked(i)]; }
  constexpr T& front() { return elements[0]; }
  constexpr const T& front() const { return elements[0]; }
  constexpr T& back() { return elements[kN - 1]; }
  constexpr const T& back() const { return elements[kN - 1]; }
  constexpr T* data() { return elements; }
  constexpr const T* data() const { return elements; }
  constexpr T* begin() { return elements; }
  constexpr const T* begin() const { return elements; }
  constexpr const T* cbegin() const { return elements; }
  constexpr T* end() { return elements + kN; }
  constexpr const T* end() const { return elements + kN; }
  constexpr const T* cend() const { return elements + kN; }
  constexpr size_t size() const { return kN; }
  constexpr size_t max_size() const { return kN; }
  constexpr bool empty() const { return kN == 0; }

  constexpr void fill(const T& value) {
    for (T& element : *this) element = value;
  }
  constexpr void swap(array& other) { other = device_std::exchange(*this, ::std::move(other)); }

  friend constexpr bool operator==(const array& a, const array& b) {
    for (size_t i = 0; i != kN; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
  friend constexpr bool operator<(const array& a, const array& b) {
    for (size_t i = 0; i != kN; ++i) {
      if (a[i] < b[i] || b[i] < a[i]) return a[i] < b[i];
    }
    return false;
  }
  friend constexpr bool operator!=(const array& a, const array& b) { return !(a == b); }
  friend constexpr bool operator>(const array& a, const array& b) { return b < a; }
  friend constexpr bool operator<=(const array& a, const array& b) { return !(b < a); }
  friend constexpr bool operator>=(const array& a, const array& b) { return !(a < b); }

 private:
  static constexpr size_t checked(size_t i) { return i < kN ? i : (__builtin_trap(), i); }
};

template <size_t kI, class T, size_t kN>
constexpr T& get(array<T, kN>& a) { return a[kI]; }
template <size_t kI, class T, size_t kN>
constexpr const T& get(const array<T, kN>& a) { return a[kI]; }
template <size_t kI, class T, size_t kN>
constexpr T&& get(array<T, kN>&& a) { return ::std::move(a[kI]); }

template <class A, class B>
struct pair : ::std::pair<A, B> {
  using Base = ::std::pair<A, B>;

  // Inherited constructors would be host functions.
  constexpr pair() = default;
  constexpr pair(const pair&) = default;
  constexpr pair(pair&&) = default;
  constexpr pair(const A& a, const B& b) : Base(a, b) {}
  template <class... U, class = enable_if_t<is_constructible<Base, U...>::value>>
  constexpr pair(U&&... values) : Base(::std::forward<U>(values)...) {}

  constexpr pair& operator=(const pair& other) { return operator=<const pair&>(other); }
  template <class Other>
  constexpr pair& operator=(Other&& other) {
    this->first = ::std::get<0>(::std::forward<Other>(other));
    this->second = ::std::get<1>(::std::forward<Other>(other));
    return *this;
  }
  constexpr void swap(pair& other) { other = device_std::exchange(*this, ::std::move(other)); }
};

template <class... T>
struct tuple : ::std::tuple<T...> {
  using Base = ::std::tuple<T...>;

  constexpr tuple() = default;
  constexpr tuple(const tuple&) = default;
  constexpr tuple(tuple&&) = default;
  template <class = void>
  constexpr tuple(const T&... values) : Base(values...) {}
  template <class... U, class = enable_if_t<is_constructible<Base, U...>::value>>
  constexpr tuple(U&&... values) : Base(::std::forward<U>(values)...) {}

  constexpr tuple& operator=(const tuple& other) { return operator=<const tuple&>(other); }
  template <class Other>
  constexpr tuple& operator=(Other&& other) {
    assign(::std::forward<Other>(other), index_sequence_for<T...>());
    return *this;
  }

 private:
  template <class Other, size_t... kI>
  constexpr void assign(Other&& other, index_sequence<kI...>) {
    const int in_order[] = {
        0, (::std::get<kI>(*this) = device_std::get<kI>(::std::forward<Other>(other)), 0)...};
    (void)in_order;
  }
};

#if __cplusplus >= 201703L
template <class T, class... Rest> array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;
template <class A, class B> pair(A, B) -> pair<A, B>;
template <class... T> tuple(T...) -> tuple<T...>;
#endif

template <class A, class B>
constexpr pair<decay_t<A>, decay_t<B>> make_pair(A&& a, B&& b) {
  return {::std::forward<A>(a), ::std::forward<B>(b)};
}

template <class... T>
constexpr tuple<decay_t<T>...> make_tuple(T&&... values) {
  return tuple<decay_t<T>...>(::std::forward<T>(values)...);
}

template <class... T>
constexpr tuple<T&...> tie(T&... targets) { return tuple<T&...>(targets...); }

struct Ignored {
  template <class T>
  constexpr const Ignored& operator=(const T&) const { return *this; }
};
constexpr Ignored ignore{};

template <class F, class Tuple, size_t... kI>
constexpr decltype(auto) apply_at(F&& f, Tuple&& values, index_sequence<kI...>) {
  return ::std::forward<F>(f)(device_std::get<kI>(::std::forward<Tuple>(values))...);
}

template <class F, class Tuple>
constexpr decltype(auto) apply(F&& f, Tuple&& values) {
  return device_std::apply_at(::std::forward<F>(f), ::std::forward<Tuple>(values),
                              make_index_sequence<tuple_size<decay_t<Tuple>>::value>());
}

}  // namespace device_std
}  // namespace hipify

namespace std {

template <class T, size_t kN>
struct tuple_size<hipify::device_std::array<T, kN>> : integral_constant<size_t, kN> {};
template <size_t kI, class T, size_t kN>
struct tuple_element<kI, hipify::device_std::array<T, kN>> { using type = T; };
template <class A, class B>
struct tuple_size<hipify::device_std::pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t kI, class A, class B>
struct tuple_element<kI, hipify::device_std::pair<A, B>> : tuple_element<kI, pair<A, B>> {};
template <class... T>
struct tuple_size<hipify::device_std::tuple<T...>> : tuple_size<tuple<T...>> {};
template <size_t kI, class... T>
struct tuple_element<kI, hipify::device_std::tuple<T...>> : tuple_element<kI, tuple<T...>> {};

}  // namespace std

#else
#include <cuda/std/array>
#include <cuda/std/tuple>
#endif
