// Statuses of CUDA and its libraries that their HIP counterparts never return. They keep `case`
// labels and comparisons compiling, and each has a number that its HIP enum leaves free.
#pragma once

namespace hipify {
namespace status {

// Converts to whichever status type it meets, so this file needs no library's header.
template <int Value> struct absent {
  template <typename Enum> constexpr operator Enum() const {
    return static_cast<Enum>(Value);
  }
  template <typename Enum> friend constexpr bool operator==(Enum other, absent) {
    return static_cast<int>(other) == Value;
  }
  template <typename Enum> friend constexpr bool operator==(absent, Enum other) {
    return static_cast<int>(other) == Value;
  }
  template <typename Enum> friend constexpr bool operator!=(Enum other, absent) {
    return static_cast<int>(other) != Value;
  }
  template <typename Enum> friend constexpr bool operator!=(absent, Enum other) {
    return static_cast<int>(other) != Value;
  }
};

constexpr absent<34> stub_library{};
constexpr absent<36> call_requires_newer_driver{};
constexpr absent<46> devices_unavailable{};
constexpr absent<221> jit_compiler_not_found{};
constexpr absent<222> unsupported_ptx_version{};
constexpr absent<711> too_many_peers{};
constexpr absent<714> hardware_stack_error{};
constexpr absent<715> illegal_instruction{};
constexpr absent<716> misaligned_address{};
constexpr absent<717> invalid_address_space{};
constexpr absent<718> invalid_pc{};
constexpr absent<800> not_permitted{};
constexpr absent<802> system_not_ready{};
constexpr absent<803> system_driver_mismatch{};
constexpr absent<804> compat_not_supported_on_device{};
constexpr absent<909> timeout{};

constexpr absent<15> fft_license_error{};
constexpr absent<17> fft_missing_dependency{};
constexpr absent<18> fft_nvrtc_failure{};
constexpr absent<19> fft_nvjitlink_failure{};
constexpr absent<20> fft_nvshmem_failure{};

constexpr absent<15> solver_invalid_license{};

}  // namespace status
}  // namespace hipify
