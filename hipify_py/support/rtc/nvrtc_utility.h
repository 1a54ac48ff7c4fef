// The part of the standard library that NVRTC declares by itself, and hipRTC does not.
#if defined(__HIPCC_RTC__) && !defined(HIPIFY_RTC_UTILITY_H)
#define HIPIFY_RTC_UTILITY_H
namespace std {
template <class _T> struct __hipify_plain { using type = __remove_reference_t(_T); };
template <class _T> constexpr typename __hipify_plain<_T>::type&& move(_T&& __x) noexcept {
  return static_cast<typename __hipify_plain<_T>::type&&>(__x);
}
template <class _T> constexpr _T&& forward(typename __hipify_plain<_T>::type& __x) noexcept {
  return static_cast<_T&&>(__x);
}
template <class _T> constexpr _T&& forward(typename __hipify_plain<_T>::type&& __x) noexcept {
  return static_cast<_T&&>(__x);
}
template <class _T> class initializer_list {
  const _T* __first = nullptr;
  size_t __count = 0;
 public:
  constexpr size_t size() const noexcept { return __count; }
  constexpr const _T* begin() const noexcept { return __first; }
  constexpr const _T* end() const noexcept { return __first + __count; }
};
}  // namespace std
#endif
