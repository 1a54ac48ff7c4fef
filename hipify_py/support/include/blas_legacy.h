// The legacy interface of cublas.h: one hidden handle, letters for options, scalars by value,
// and errors kept for a later query. hipify::legacy_blas(hipblasSgemm) takes the arguments of the
// legacy cublasSgemm.
#pragma once

#include <hipblas/hipblas.h>

#include <type_traits>

namespace hipify {
namespace blas_detail {

inline hipblasHandle_t& shared_handle() {
  static hipblasHandle_t handle = nullptr;
  return handle;
}

inline hipblasStatus_t& last_error() {
  static thread_local hipblasStatus_t status = HIPBLAS_STATUS_SUCCESS;
  return status;
}

// As in cuBLAS, a routine may be called without cublasInit.
template <class Routine, class... Arguments>
void call(Routine routine, Arguments... arguments) {
  hipblasHandle_t& handle = shared_handle();
  last_error() = handle ? HIPBLAS_STATUS_SUCCESS : ::hipblasCreate(&handle);
  if (handle) last_error() = routine(handle, arguments...);
}

template <class Parameter>
struct Argument {
  Argument(Parameter given) : value(given) {}
  Parameter get() const { return value; }
  Parameter value;
};

// Either an array, or a scalar that hipBLAS wants the address of.
template <class T>
struct Argument<const T*> {
  Argument(const T* given) : array(given), is_scalar(false) {}
  template <class Scalar, class = std::enable_if_t<!std::is_pointer<Scalar>::value &&
                                                   std::is_convertible<Scalar, T>::value>>
  Argument(Scalar given) : scalar(given), is_scalar(true) {}
  const T* get() const { return is_scalar ? &scalar : array; }
  const T* array = nullptr;
  T scalar{};
  bool is_scalar;
};

// An unknown letter becomes a value that hipBLAS rejects.
template <class Option>
struct Letter {
  Letter(char letter, const char* capitals, int first) : value(Option(0)) {
    for (int i = 0; capitals[i]; ++i) {
      if ((letter & ~0x20) == capitals[i]) value = Option(first + i);
    }
  }
  Option get() const { return value; }
  Option value;
};

template <>
struct Argument<hipblasOperation_t> : Letter<hipblasOperation_t> {
  Argument(char letter) : Letter(letter, "NTC", HIPBLAS_OP_N) {}
};
template <>
struct Argument<hipblasFillMode_t> : Letter<hipblasFillMode_t> {
  Argument(char letter) : Letter(letter, "UL", HIPBLAS_FILL_MODE_UPPER) {}
};
template <>
struct Argument<hipblasDiagType_t> : Letter<hipblasDiagType_t> {
  Argument(char letter) : Letter(letter, "NU", HIPBLAS_DIAG_NON_UNIT) {}
};
template <>
struct Argument<hipblasSideMode_t> : Letter<hipblasSideMode_t> {
  Argument(char letter) : Letter(letter, "LR", HIPBLAS_SIDE_LEFT) {}
};

}  // namespace blas_detail

template <class... Parameters>
auto legacy_blas(hipblasStatus_t (*routine)(hipblasHandle_t, Parameters...)) {
  return [routine](blas_detail::Argument<Parameters>... arguments) {
    blas_detail::call(routine, arguments.get()...);
  };
}

// asum, nrm2, amax and amin return their result.
template <class T, class Result>
auto legacy_blas(hipblasStatus_t (*routine)(hipblasHandle_t, int, const T*, int, Result*)) {
  return [routine](int n, const T* x, int incx) {
    Result result{};
    blas_detail::call(routine, n, x, incx, &result);
    return result;
  };
}

// So does dot.
template <class T>
auto legacy_blas(hipblasStatus_t (*dot)(hipblasHandle_t, int, const T*, int, const T*, int, T*)) {
  return [dot](int n, const T* x, int incx, const T* y, int incy) {
    T result{};
    blas_detail::call(dot, n, x, incx, y, incy, &result);
    return result;
  };
}

inline hipblasStatus_t legacy_blas_init() {
  hipblasHandle_t& handle = blas_detail::shared_handle();
  return handle ? HIPBLAS_STATUS_SUCCESS : ::hipblasCreate(&handle);
}

inline hipblasStatus_t legacy_blas_shutdown() {
  const hipblasHandle_t handle = blas_detail::shared_handle();
  blas_detail::shared_handle() = nullptr;
  return handle ? ::hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t legacy_blas_error() {
  const hipblasStatus_t status = blas_detail::last_error();
  blas_detail::last_error() = HIPBLAS_STATUS_SUCCESS;
  return status;
}

inline hipblasStatus_t legacy_blas_set_stream(hipStream_t stream) {
  const hipblasStatus_t status = legacy_blas_init();
  return status ? status : ::hipblasSetStream(blas_detail::shared_handle(), stream);
}

inline hipblasStatus_t legacy_blas_alloc(int n, int elemSize, void** devicePtr) {
  if (n <= 0 || elemSize <= 0) return HIPBLAS_STATUS_INVALID_VALUE;
  const bool done = hipMalloc(devicePtr, size_t(n) * elemSize) == hipSuccess;
  return done ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED;
}

inline hipblasStatus_t legacy_blas_free(void* devicePtr) {
  return hipFree(devicePtr) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

}  // namespace hipify
