# libcu++. ROCm 6.4 has none, so what has an exact equivalent goes to the standard library: directly
# if it exists only at compile time, else through hipify::device_std, which is cuda::std on NVIDIA.
# Any name in namespace cuda that is not listed here is reported.
version: 1
library: libcudacxx
advice: >-
  ROCm has no libcu++, and nothing else is exactly the same. Use HIP's own functions, or the
  standard library in host code.
headers:
  cuda/std/cassert: cassert
  cuda/std/cfloat: cfloat
  cuda/std/climits: climits
  cuda/std/cmath: cmath
  cuda/std/cstddef: cstddef
  cuda/std/cstdint: cstdint
  cuda/std/cstdlib: cstdlib
  cuda/std/cstring: cstring
  cuda/std/functional: functional
  cuda/std/initializer_list: initializer_list
  cuda/std/iterator: iterator
  cuda/std/limits: limits
  cuda/std/numeric: numeric
  cuda/std/ratio: ratio
  cuda/std/type_traits: type_traits
  cuda/std/utility: utility
  cuda/std/algorithm: algorithm
  cuda/std/memory: memory
  cuda/type_traits: type_traits
  cuda/cmath: cmath
  cuda/functional: functional
  cuda/std/array: {support: std_containers.h}
  cuda/std/tuple: {support: std_containers.h}
  cuda/std/complex: {support: std_complex.h}
  cuda/std/ccomplex: {support: std_complex.h}
  cuda/std/atomic: {support: std_atomic.h}
  cuda/atomic: {support: std_atomic.h}
  cuda/std/span: span
  cuda/std/bit: bit
  cuda/std/numbers: numbers
  cuda/std/*: null
  cuda/bit: null
  cuda/mdspan: null
  cuda/numeric: null
  cuda/version: null
  cuda/work_stealing: null
  cuda/barrier: {support: async_barrier.h}
  cuda/std/barrier: {support: async_barrier.h}
  cuda/latch: {support: async_latch.h}
  cuda/std/latch: {support: async_latch.h}
  cuda/pipeline: {support: async_pipeline.h}
  cuda/semaphore: &semaphore
    unsupported: >-
      Lanes of an AMD wavefront run in step, so one that waits for another can hang. Use atomic
      updates, or let one lane for each wavefront take the lock.
  cuda/std/semaphore: *semaphore
  cuda/annotated_ptr: &cache
    unsupported: >-
      This is a hint for NVIDIA's caches. Use a plain pointer.
  cuda/discard_memory: *cache
  cuda/ptx: &ptx
    unsupported: >-
      This wraps NVIDIA instructions. Use HIP's device functions.
  cuda/warp: *ptx
  cuda/stream_ref: &stream
    unsupported: >-
      ROCm has no counterpart. Pass a hipStream_t, and allocate with hipMallocAsync.
  cuda/memory_resource: *stream
  cuda/iterator: &iterators
    unsupported: >-
      Use rocThrust's iterators, such as thrust::counting_iterator.
  cuda/std/chrono: &clock
    unsupported: >-
      Use std::chrono in host code, and wall_clock64() in device code.
  cuda/std/ctime: *clock
  cuda/std/optional: &optional
    unsupported: >-
      std::optional is only partly usable in device code. Use thrust::optional, or a value and a
      flag.
names:
  cuda::std: std
  cuda::binary_semaphore: *semaphore
  cuda::counting_semaphore: *semaphore
  cuda::std::binary_semaphore: *semaphore
  cuda::std::counting_semaphore: *semaphore
  cuda::std::atomic_flag: *semaphore
  cuda::access_property: *cache
  cuda::annotated_ptr: *cache
  cuda::apply_access_property: *cache
  cuda::associate_access_property: *cache
  cuda::discard_memory: *cache
  cuda::ptx: *ptx
  cuda::device: *ptx
  cuda::stream_ref: *stream
  cuda::execution: *stream
  cuda::mr: *stream
  cuda::std::execution: *stream
  cuda::counting_iterator: *iterators
  cuda::constant_iterator: *iterators
  cuda::discard_iterator: *iterators
  cuda::make_counting_iterator: *iterators
  cuda::make_strided_iterator: *iterators
  cuda::make_transform_iterator: *iterators
  cuda::make_zip_iterator: *iterators
  cuda::strided_iterator: *iterators
  cuda::transform_iterator: *iterators
  cuda::zip_iterator: *iterators
  cuda::std::chrono: *clock
  cuda::std::optional: *optional
  cuda::std::make_optional: *optional
  cuda::std::nullopt: *optional
  cuda::proclaim_return_type:
    unsupported: >-
      hipcc deduces the result of a device lambda by itself. Pass the lambda alone.

  # Atomics
  cuda::atomic: {to: "hipify::atomic", support: std_atomic.h}
  cuda::atomic_ref: {to: "hipify::atomic_ref", support: std_atomic.h}
  cuda::atomic_thread_fence: {to: "hipify::atomic_thread_fence", support: std_atomic.h}
  cuda::thread_scope: {to: "hipify::thread_scope", support: std_atomic.h}
  cuda::thread_scope_block: {to: "hipify::thread_scope_block", support: std_atomic.h}
  cuda::thread_scope_device: {to: "hipify::thread_scope_device", support: std_atomic.h}
  cuda::thread_scope_system: {to: "hipify::thread_scope_system", support: std_atomic.h}
  cuda::thread_scope_thread: {to: "hipify::thread_scope_thread", support: std_atomic.h}
  cuda::memory_order: {to: "hipify::memory_order", support: std_atomic.h}
  cuda::memory_order_acq_rel: {to: "hipify::memory_order_acq_rel", support: std_atomic.h}
  cuda::memory_order_acquire: {to: "hipify::memory_order_acquire", support: std_atomic.h}
  cuda::memory_order_consume: {to: "hipify::memory_order_consume", support: std_atomic.h}
  cuda::memory_order_relaxed: {to: "hipify::memory_order_relaxed", support: std_atomic.h}
  cuda::memory_order_release: {to: "hipify::memory_order_release", support: std_atomic.h}
  cuda::memory_order_seq_cst: {to: "hipify::memory_order_seq_cst", support: std_atomic.h}
  cuda::std::atomic: {to: "hipify::device_std::atomic", support: std_atomic.h}
  cuda::std::atomic_ref: {to: "hipify::device_std::atomic_ref", support: std_atomic.h}
  cuda::std::atomic_thread_fence: {to: "hipify::device_std::atomic_thread_fence", support: std_atomic.h}
  cuda::std::memory_order: {to: "hipify::device_std::memory_order", support: std_atomic.h}
  cuda::std::memory_order_acq_rel: {to: "hipify::device_std::memory_order_acq_rel", support: std_atomic.h}
  cuda::std::memory_order_acquire: {to: "hipify::device_std::memory_order_acquire", support: std_atomic.h}
  cuda::std::memory_order_consume: {to: "hipify::device_std::memory_order_consume", support: std_atomic.h}
  cuda::std::memory_order_relaxed: {to: "hipify::device_std::memory_order_relaxed", support: std_atomic.h}
  cuda::std::memory_order_release: {to: "hipify::device_std::memory_order_release", support: std_atomic.h}
  cuda::std::memory_order_seq_cst: {to: "hipify::device_std::memory_order_seq_cst", support: std_atomic.h}

  # Barriers and pipelines
  cuda::aligned_size_t: {to: "hipify::aligned_size_t", support: async_barrier.h}
  cuda::async_contract_fulfillment: {to: "hipify::async_contract_fulfillment", support: async_barrier.h}
  cuda::barrier: {to: "hipify::barrier", support: async_barrier.h}
  cuda::memcpy_async: {to: "hipify::memcpy_async", support: async_barrier.h}
  cuda::std::barrier: {to: "hipify::device_std::barrier", support: async_barrier.h}
  cuda::device::barrier_arrive_tx: {to: "hipify::device::barrier_arrive_tx", support: async_barrier.h}
  cuda::device::barrier_expect_tx: {to: "hipify::device::barrier_expect_tx", support: async_barrier.h}
  cuda::device::barrier_native_handle: {to: "hipify::device::barrier_native_handle", support: async_barrier.h}
  cuda::device::memcpy_async_tx: {to: "hipify::device::memcpy_async_tx", support: async_barrier.h}
  cuda::latch: {to: "hipify::latch", support: async_latch.h}
  cuda::std::latch: {to: "hipify::device_std::latch", support: async_latch.h}
  cuda::make_pipeline: {to: "hipify::make_pipeline", support: async_pipeline.h}
  cuda::pipeline: {to: "hipify::pipeline", support: async_pipeline.h}
  cuda::pipeline_consumer_wait_prior: {to: "hipify::pipeline_consumer_wait_prior", support: async_pipeline.h}
  cuda::pipeline_producer_commit: {to: "hipify::pipeline_producer_commit", support: async_pipeline.h}
  cuda::pipeline_role: {to: "hipify::pipeline_role", support: async_pipeline.h}
  cuda::pipeline_shared_state: {to: "hipify::pipeline_shared_state", support: async_pipeline.h}
  cuda::std::chrono::duration: {to: "hipify::device_std::chrono::duration", support: async_durations.h}
  cuda::std::chrono::duration_cast: {to: "hipify::device_std::chrono::duration_cast", support: async_durations.h}
  cuda::std::chrono::nanoseconds: {to: "hipify::device_std::chrono::nanoseconds", support: async_durations.h}
  cuda::std::chrono::microseconds: {to: "hipify::device_std::chrono::microseconds", support: async_durations.h}
  cuda::std::chrono::milliseconds: {to: "hipify::device_std::chrono::milliseconds", support: async_durations.h}
  cuda::std::chrono::seconds: {to: "hipify::device_std::chrono::seconds", support: async_durations.h}

  # Containers
  cuda::std::apply: {to: "hipify::device_std::apply", support: std_containers.h}
  cuda::std::array: {to: "hipify::device_std::array", support: std_containers.h}
  cuda::std::get: {to: "hipify::device_std::get", support: std_containers.h}
  cuda::std::ignore: {to: "hipify::device_std::ignore", support: std_containers.h}
  cuda::std::make_pair: {to: "hipify::device_std::make_pair", support: std_containers.h}
  cuda::std::make_tuple: {to: "hipify::device_std::make_tuple", support: std_containers.h}
  cuda::std::pair: {to: "hipify::device_std::pair", support: std_containers.h}
  cuda::std::tie: {to: "hipify::device_std::tie", support: std_containers.h}
  cuda::std::tuple: {to: "hipify::device_std::tuple", support: std_containers.h}
  cuda::std::tuple_element: {to: "hipify::device_std::tuple_element", support: std_containers.h}
  cuda::std::tuple_element_t: {to: "hipify::device_std::tuple_element_t", support: std_containers.h}
  cuda::std::tuple_size: {to: "hipify::device_std::tuple_size", support: std_containers.h}
  cuda::std::tuple_size_v: {to: "hipify::device_std::tuple_size_v", support: std_containers.h}

  # Numbers
  cuda::std::numeric_limits: {to: "hipify::device_std::numeric_limits", support: std_limits.h}
  cuda::std::arg: {to: "hipify::device_std::arg", support: std_complex.h}
  cuda::std::complex: {to: "hipify::device_std::complex", support: std_complex.h}
  cuda::std::conj: {to: "hipify::device_std::conj", support: std_complex.h}
  cuda::std::imag: {to: "hipify::device_std::imag", support: std_complex.h}
  cuda::std::norm: {to: "hipify::device_std::norm", support: std_complex.h}
  cuda::std::polar: {to: "hipify::device_std::polar", support: std_complex.h}
  cuda::std::real: {to: "hipify::device_std::real", support: std_complex.h}

  # Utilities
  cuda::std::exchange: {to: "hipify::device_std::exchange", support: std_utility.h}
  cuda::std::identity: {to: "hipify::device_std::identity", support: std_utility.h}
  cuda::std::remove_cvref: {to: "hipify::device_std::remove_cvref", support: std_utility.h}
  cuda::std::remove_cvref_t: {to: "hipify::device_std::remove_cvref_t", support: std_utility.h}
  cuda::std::swap: {to: "hipify::device_std::swap", support: std_utility.h}
  cuda::std::type_identity: {to: "hipify::device_std::type_identity", support: std_utility.h}
  cuda::std::type_identity_t: {to: "hipify::device_std::type_identity_t", support: std_utility.h}
  cuda::ceil_div: {to: "hipify::ceil_div", support: std_utility.h}
  cuda::maximum: {to: "hipify::maximum", support: std_utility.h}
  cuda::minimum: {to: "hipify::minimum", support: std_utility.h}

  # libcu++ offers these before C++20, and the standard library does not.
  cuda::std::span:
    to: std::span
    include: span
    warning: &cpp20 The standard library has this only from C++20 on. Compile with -std=c++20.
  cuda::std::dynamic_extent: {to: "std::dynamic_extent", include: span, warning: *cpp20}
  cuda::std::bit_cast: {to: "std::bit_cast", include: bit, warning: *cpp20}
  cuda::std::bit_ceil: {to: "std::bit_ceil", include: bit, warning: *cpp20}
  cuda::std::bit_floor: {to: "std::bit_floor", include: bit, warning: *cpp20}
  cuda::std::bit_width: {to: "std::bit_width", include: bit, warning: *cpp20}
  cuda::std::countl_one: {to: "std::countl_one", include: bit, warning: *cpp20}
  cuda::std::countl_zero: {to: "std::countl_zero", include: bit, warning: *cpp20}
  cuda::std::countr_one: {to: "std::countr_one", include: bit, warning: *cpp20}
  cuda::std::countr_zero: {to: "std::countr_zero", include: bit, warning: *cpp20}
  cuda::std::has_single_bit: {to: "std::has_single_bit", include: bit, warning: *cpp20}
  cuda::std::popcount: {to: "std::popcount", include: bit, warning: *cpp20}
  cuda::std::rotl: {to: "std::rotl", include: bit, warning: *cpp20}
  cuda::std::rotr: {to: "std::rotr", include: bit, warning: *cpp20}
  cuda::std::numbers: {to: "std::numbers", include: numbers, warning: *cpp20}

  # Functions that the standard library already offers in device code
  cuda::std::abs: {to: "hipify::device_std::abs", support: std_core.h}
  cuda::std::acos: {to: "hipify::device_std::acos", support: std_core.h}
  cuda::std::acosh: {to: "hipify::device_std::acosh", support: std_core.h}
  cuda::std::asin: {to: "hipify::device_std::asin", support: std_core.h}
  cuda::std::asinh: {to: "hipify::device_std::asinh", support: std_core.h}
  cuda::std::atan: {to: "hipify::device_std::atan", support: std_core.h}
  cuda::std::atan2: {to: "hipify::device_std::atan2", support: std_core.h}
  cuda::std::atanh: {to: "hipify::device_std::atanh", support: std_core.h}
  cuda::std::cbrt: {to: "hipify::device_std::cbrt", support: std_core.h}
  cuda::std::ceil: {to: "hipify::device_std::ceil", support: std_core.h}
  cuda::std::copysign: {to: "hipify::device_std::copysign", support: std_core.h}
  cuda::std::cos: {to: "hipify::device_std::cos", support: std_core.h}
  cuda::std::cosh: {to: "hipify::device_std::cosh", support: std_core.h}
  cuda::std::erf: {to: "hipify::device_std::erf", support: std_core.h}
  cuda::std::erfc: {to: "hipify::device_std::erfc", support: std_core.h}
  cuda::std::exp: {to: "hipify::device_std::exp", support: std_core.h}
  cuda::std::exp2: {to: "hipify::device_std::exp2", support: std_core.h}
  cuda::std::expm1: {to: "hipify::device_std::expm1", support: std_core.h}
  cuda::std::fabs: {to: "hipify::device_std::fabs", support: std_core.h}
  cuda::std::fdim: {to: "hipify::device_std::fdim", support: std_core.h}
  cuda::std::floor: {to: "hipify::device_std::floor", support: std_core.h}
  cuda::std::fma: {to: "hipify::device_std::fma", support: std_core.h}
  cuda::std::fmax: {to: "hipify::device_std::fmax", support: std_core.h}
  cuda::std::fmin: {to: "hipify::device_std::fmin", support: std_core.h}
  cuda::std::fmod: {to: "hipify::device_std::fmod", support: std_core.h}
  cuda::std::frexp: {to: "hipify::device_std::frexp", support: std_core.h}
  cuda::std::hypot: {to: "hipify::device_std::hypot", support: std_core.h}
  cuda::std::ilogb: {to: "hipify::device_std::ilogb", support: std_core.h}
  cuda::std::isfinite: {to: "hipify::device_std::isfinite", support: std_core.h}
  cuda::std::isinf: {to: "hipify::device_std::isinf", support: std_core.h}
  cuda::std::isnan: {to: "hipify::device_std::isnan", support: std_core.h}
  cuda::std::ldexp: {to: "hipify::device_std::ldexp", support: std_core.h}
  cuda::std::lgamma: {to: "hipify::device_std::lgamma", support: std_core.h}
  cuda::std::llrint: {to: "hipify::device_std::llrint", support: std_core.h}
  cuda::std::llround: {to: "hipify::device_std::llround", support: std_core.h}
  cuda::std::log: {to: "hipify::device_std::log", support: std_core.h}
  cuda::std::log10: {to: "hipify::device_std::log10", support: std_core.h}
  cuda::std::log1p: {to: "hipify::device_std::log1p", support: std_core.h}
  cuda::std::log2: {to: "hipify::device_std::log2", support: std_core.h}
  cuda::std::logb: {to: "hipify::device_std::logb", support: std_core.h}
  cuda::std::lrint: {to: "hipify::device_std::lrint", support: std_core.h}
  cuda::std::lround: {to: "hipify::device_std::lround", support: std_core.h}
  cuda::std::modf: {to: "hipify::device_std::modf", support: std_core.h}
  cuda::std::nearbyint: {to: "hipify::device_std::nearbyint", support: std_core.h}
  cuda::std::nextafter: {to: "hipify::device_std::nextafter", support: std_core.h}
  cuda::std::pow: {to: "hipify::device_std::pow", support: std_core.h}
  cuda::std::remainder: {to: "hipify::device_std::remainder", support: std_core.h}
  cuda::std::rint: {to: "hipify::device_std::rint", support: std_core.h}
  cuda::std::round: {to: "hipify::device_std::round", support: std_core.h}
  cuda::std::scalbn: {to: "hipify::device_std::scalbn", support: std_core.h}
  cuda::std::signbit: {to: "hipify::device_std::signbit", support: std_core.h}
  cuda::std::sin: {to: "hipify::device_std::sin", support: std_core.h}
  cuda::std::sinh: {to: "hipify::device_std::sinh", support: std_core.h}
  cuda::std::sqrt: {to: "hipify::device_std::sqrt", support: std_core.h}
  cuda::std::tan: {to: "hipify::device_std::tan", support: std_core.h}
  cuda::std::tanh: {to: "hipify::device_std::tanh", support: std_core.h}
  cuda::std::tgamma: {to: "hipify::device_std::tgamma", support: std_core.h}
  cuda::std::trunc: {to: "hipify::device_std::trunc", support: std_core.h}
  cuda::std::cosf: {to: "hipify::device_std::cosf", support: std_core.h}
  cuda::std::expf: {to: "hipify::device_std::expf", support: std_core.h}
  cuda::std::fabsf: {to: "hipify::device_std::fabsf", support: std_core.h}
  cuda::std::fmaxf: {to: "hipify::device_std::fmaxf", support: std_core.h}
  cuda::std::fminf: {to: "hipify::device_std::fminf", support: std_core.h}
  cuda::std::logf: {to: "hipify::device_std::logf", support: std_core.h}
  cuda::std::powf: {to: "hipify::device_std::powf", support: std_core.h}
  cuda::std::sinf: {to: "hipify::device_std::sinf", support: std_core.h}
  cuda::std::sqrtf: {to: "hipify::device_std::sqrtf", support: std_core.h}
  cuda::std::tanhf: {to: "hipify::device_std::tanhf", support: std_core.h}
  cuda::std::addressof: {to: "hipify::device_std::addressof", support: std_core.h}
  cuda::std::as_const: {to: "hipify::device_std::as_const", support: std_core.h}
  cuda::std::begin: {to: "hipify::device_std::begin", support: std_core.h}
  cuda::std::byte: {to: "hipify::device_std::byte", support: std_core.h}
  cuda::std::clamp: {to: "hipify::device_std::clamp", support: std_core.h}
  cuda::std::data: {to: "hipify::device_std::data", support: std_core.h}
  cuda::std::empty: {to: "hipify::device_std::empty", support: std_core.h}
  cuda::std::end: {to: "hipify::device_std::end", support: std_core.h}
  cuda::std::forward: {to: "hipify::device_std::forward", support: std_core.h}
  cuda::std::gcd: {to: "hipify::device_std::gcd", support: std_core.h}
  cuda::std::lcm: {to: "hipify::device_std::lcm", support: std_core.h}
  cuda::std::max: {to: "hipify::device_std::max", support: std_core.h}
  cuda::std::min: {to: "hipify::device_std::min", support: std_core.h}
  cuda::std::move: {to: "hipify::device_std::move", support: std_core.h}
  cuda::std::size: {to: "hipify::device_std::size", support: std_core.h}
  cuda::std::to_integer: {to: "hipify::device_std::to_integer", support: std_core.h}
  cuda::std::iterator_traits: {to: "hipify::device_std::iterator_traits", support: std_core.h}
  cuda::std::memcpy: {to: "hipify::device_std::memcpy", support: std_core.h}
  cuda::std::memset: {to: "hipify::device_std::memset", support: std_core.h}
  cuda::std::ratio: {to: "hipify::device_std::ratio", support: std_core.h}
  cuda::std::bit_and: {to: "hipify::device_std::bit_and", support: std_core.h}
  cuda::std::bit_not: {to: "hipify::device_std::bit_not", support: std_core.h}
  cuda::std::bit_or: {to: "hipify::device_std::bit_or", support: std_core.h}
  cuda::std::bit_xor: {to: "hipify::device_std::bit_xor", support: std_core.h}
  cuda::std::divides: {to: "hipify::device_std::divides", support: std_core.h}
  cuda::std::equal_to: {to: "hipify::device_std::equal_to", support: std_core.h}
  cuda::std::greater: {to: "hipify::device_std::greater", support: std_core.h}
  cuda::std::greater_equal: {to: "hipify::device_std::greater_equal", support: std_core.h}
  cuda::std::less: {to: "hipify::device_std::less", support: std_core.h}
  cuda::std::less_equal: {to: "hipify::device_std::less_equal", support: std_core.h}
  cuda::std::logical_and: {to: "hipify::device_std::logical_and", support: std_core.h}
  cuda::std::logical_not: {to: "hipify::device_std::logical_not", support: std_core.h}
  cuda::std::logical_or: {to: "hipify::device_std::logical_or", support: std_core.h}
  cuda::std::minus: {to: "hipify::device_std::minus", support: std_core.h}
  cuda::std::modulus: {to: "hipify::device_std::modulus", support: std_core.h}
  cuda::std::multiplies: {to: "hipify::device_std::multiplies", support: std_core.h}
  cuda::std::negate: {to: "hipify::device_std::negate", support: std_core.h}
  cuda::std::not_equal_to: {to: "hipify::device_std::not_equal_to", support: std_core.h}
  cuda::std::plus: {to: "hipify::device_std::plus", support: std_core.h}

  # Traits and types
  cuda::std::add_const: {to: "std::add_const", include: type_traits}
  cuda::std::add_const_t: {to: "std::add_const_t", include: type_traits}
  cuda::std::add_cv: {to: "std::add_cv", include: type_traits}
  cuda::std::add_cv_t: {to: "std::add_cv_t", include: type_traits}
  cuda::std::add_lvalue_reference: {to: "std::add_lvalue_reference", include: type_traits}
  cuda::std::add_lvalue_reference_t: {to: "std::add_lvalue_reference_t", include: type_traits}
  cuda::std::add_pointer: {to: "std::add_pointer", include: type_traits}
  cuda::std::add_pointer_t: {to: "std::add_pointer_t", include: type_traits}
  cuda::std::add_rvalue_reference: {to: "std::add_rvalue_reference", include: type_traits}
  cuda::std::add_rvalue_reference_t: {to: "std::add_rvalue_reference_t", include: type_traits}
  cuda::std::add_volatile: {to: "std::add_volatile", include: type_traits}
  cuda::std::add_volatile_t: {to: "std::add_volatile_t", include: type_traits}
  cuda::std::aligned_storage: {to: "std::aligned_storage", include: type_traits}
  cuda::std::aligned_storage_t: {to: "std::aligned_storage_t", include: type_traits}
  cuda::std::alignment_of: {to: "std::alignment_of", include: type_traits}
  cuda::std::alignment_of_v: {to: "std::alignment_of_v", include: type_traits}
  cuda::std::bool_constant: {to: "std::bool_constant", include: type_traits}
  cuda::std::common_type: {to: "std::common_type", include: type_traits}
  cuda::std::common_type_t: {to: "std::common_type_t", include: type_traits}
  cuda::std::conditional: {to: "std::conditional", include: type_traits}
  cuda::std::conditional_t: {to: "std::conditional_t", include: type_traits}
  cuda::std::conjunction: {to: "std::conjunction", include: type_traits}
  cuda::std::conjunction_v: {to: "std::conjunction_v", include: type_traits}
  cuda::std::decay: {to: "std::decay", include: type_traits}
  cuda::std::decay_t: {to: "std::decay_t", include: type_traits}
  cuda::std::declval: {to: "std::declval", include: utility}
  cuda::std::disjunction: {to: "std::disjunction", include: type_traits}
  cuda::std::disjunction_v: {to: "std::disjunction_v", include: type_traits}
  cuda::std::enable_if: {to: "std::enable_if", include: type_traits}
  cuda::std::enable_if_t: {to: "std::enable_if_t", include: type_traits}
  cuda::std::extent: {to: "std::extent", include: type_traits}
  cuda::std::extent_v: {to: "std::extent_v", include: type_traits}
  cuda::std::false_type: {to: "std::false_type", include: type_traits}
  cuda::std::has_virtual_destructor: {to: "std::has_virtual_destructor", include: type_traits}
  cuda::std::has_virtual_destructor_v: {to: "std::has_virtual_destructor_v", include: type_traits}
  cuda::std::index_sequence: {to: "std::index_sequence", include: utility}
  cuda::std::index_sequence_for: {to: "std::index_sequence_for", include: utility}
  cuda::std::initializer_list: {to: "std::initializer_list", include: initializer_list}
  cuda::std::int16_t: {to: "std::int16_t", include: cstdint}
  cuda::std::int32_t: {to: "std::int32_t", include: cstdint}
  cuda::std::int64_t: {to: "std::int64_t", include: cstdint}
  cuda::std::int8_t: {to: "std::int8_t", include: cstdint}
  cuda::std::int_fast16_t: {to: "std::int_fast16_t", include: cstdint}
  cuda::std::int_fast32_t: {to: "std::int_fast32_t", include: cstdint}
  cuda::std::int_fast64_t: {to: "std::int_fast64_t", include: cstdint}
  cuda::std::int_fast8_t: {to: "std::int_fast8_t", include: cstdint}
  cuda::std::int_least16_t: {to: "std::int_least16_t", include: cstdint}
  cuda::std::int_least32_t: {to: "std::int_least32_t", include: cstdint}
  cuda::std::int_least64_t: {to: "std::int_least64_t", include: cstdint}
  cuda::std::int_least8_t: {to: "std::int_least8_t", include: cstdint}
  cuda::std::integer_sequence: {to: "std::integer_sequence", include: utility}
  cuda::std::integral_constant: {to: "std::integral_constant", include: type_traits}
  cuda::std::intmax_t: {to: "std::intmax_t", include: cstdint}
  cuda::std::intptr_t: {to: "std::intptr_t", include: cstdint}
  cuda::std::invoke_result: {to: "std::invoke_result", include: type_traits}
  cuda::std::invoke_result_t: {to: "std::invoke_result_t", include: type_traits}
  cuda::std::is_abstract: {to: "std::is_abstract", include: type_traits}
  cuda::std::is_abstract_v: {to: "std::is_abstract_v", include: type_traits}
  cuda::std::is_aggregate: {to: "std::is_aggregate", include: type_traits}
  cuda::std::is_aggregate_v: {to: "std::is_aggregate_v", include: type_traits}
  cuda::std::is_arithmetic: {to: "std::is_arithmetic", include: type_traits}
  cuda::std::is_arithmetic_v: {to: "std::is_arithmetic_v", include: type_traits}
  cuda::std::is_array: {to: "std::is_array", include: type_traits}
  cuda::std::is_array_v: {to: "std::is_array_v", include: type_traits}
  cuda::std::is_assignable: {to: "std::is_assignable", include: type_traits}
  cuda::std::is_assignable_v: {to: "std::is_assignable_v", include: type_traits}
  cuda::std::is_base_of: {to: "std::is_base_of", include: type_traits}
  cuda::std::is_base_of_v: {to: "std::is_base_of_v", include: type_traits}
  cuda::std::is_class: {to: "std::is_class", include: type_traits}
  cuda::std::is_class_v: {to: "std::is_class_v", include: type_traits}
  cuda::std::is_compound: {to: "std::is_compound", include: type_traits}
  cuda::std::is_compound_v: {to: "std::is_compound_v", include: type_traits}
  cuda::std::is_const: {to: "std::is_const", include: type_traits}
  cuda::std::is_const_v: {to: "std::is_const_v", include: type_traits}
  cuda::std::is_constructible: {to: "std::is_constructible", include: type_traits}
  cuda::std::is_constructible_v: {to: "std::is_constructible_v", include: type_traits}
  cuda::std::is_convertible: {to: "std::is_convertible", include: type_traits}
  cuda::std::is_convertible_v: {to: "std::is_convertible_v", include: type_traits}
  cuda::std::is_copy_assignable: {to: "std::is_copy_assignable", include: type_traits}
  cuda::std::is_copy_assignable_v: {to: "std::is_copy_assignable_v", include: type_traits}
  cuda::std::is_copy_constructible: {to: "std::is_copy_constructible", include: type_traits}
  cuda::std::is_copy_constructible_v: {to: "std::is_copy_constructible_v", include: type_traits}
  cuda::std::is_default_constructible: {to: "std::is_default_constructible", include: type_traits}
  cuda::std::is_default_constructible_v: {to: "std::is_default_constructible_v", include: type_traits}
  cuda::std::is_destructible: {to: "std::is_destructible", include: type_traits}
  cuda::std::is_destructible_v: {to: "std::is_destructible_v", include: type_traits}
  cuda::std::is_empty: {to: "std::is_empty", include: type_traits}
  cuda::std::is_empty_v: {to: "std::is_empty_v", include: type_traits}
  cuda::std::is_enum: {to: "std::is_enum", include: type_traits}
  cuda::std::is_enum_v: {to: "std::is_enum_v", include: type_traits}
  cuda::std::is_final: {to: "std::is_final", include: type_traits}
  cuda::std::is_final_v: {to: "std::is_final_v", include: type_traits}
  cuda::std::is_floating_point: {to: "std::is_floating_point", include: type_traits}
  cuda::std::is_floating_point_v: {to: "std::is_floating_point_v", include: type_traits}
  cuda::std::is_function: {to: "std::is_function", include: type_traits}
  cuda::std::is_function_v: {to: "std::is_function_v", include: type_traits}
  cuda::std::is_fundamental: {to: "std::is_fundamental", include: type_traits}
  cuda::std::is_fundamental_v: {to: "std::is_fundamental_v", include: type_traits}
  cuda::std::is_integral: {to: "std::is_integral", include: type_traits}
  cuda::std::is_integral_v: {to: "std::is_integral_v", include: type_traits}
  cuda::std::is_invocable: {to: "std::is_invocable", include: type_traits}
  cuda::std::is_invocable_r: {to: "std::is_invocable_r", include: type_traits}
  cuda::std::is_invocable_r_v: {to: "std::is_invocable_r_v", include: type_traits}
  cuda::std::is_invocable_v: {to: "std::is_invocable_v", include: type_traits}
  cuda::std::is_lvalue_reference: {to: "std::is_lvalue_reference", include: type_traits}
  cuda::std::is_lvalue_reference_v: {to: "std::is_lvalue_reference_v", include: type_traits}
  cuda::std::is_member_function_pointer: {to: "std::is_member_function_pointer", include: type_traits}
  cuda::std::is_member_function_pointer_v: {to: "std::is_member_function_pointer_v", include: type_traits}
  cuda::std::is_member_object_pointer: {to: "std::is_member_object_pointer", include: type_traits}
  cuda::std::is_member_object_pointer_v: {to: "std::is_member_object_pointer_v", include: type_traits}
  cuda::std::is_member_pointer: {to: "std::is_member_pointer", include: type_traits}
  cuda::std::is_member_pointer_v: {to: "std::is_member_pointer_v", include: type_traits}
  cuda::std::is_move_assignable: {to: "std::is_move_assignable", include: type_traits}
  cuda::std::is_move_assignable_v: {to: "std::is_move_assignable_v", include: type_traits}
  cuda::std::is_move_constructible: {to: "std::is_move_constructible", include: type_traits}
  cuda::std::is_move_constructible_v: {to: "std::is_move_constructible_v", include: type_traits}
  cuda::std::is_nothrow_constructible: {to: "std::is_nothrow_constructible", include: type_traits}
  cuda::std::is_nothrow_constructible_v: {to: "std::is_nothrow_constructible_v", include: type_traits}
  cuda::std::is_nothrow_copy_constructible: {to: "std::is_nothrow_copy_constructible", include: type_traits}
  cuda::std::is_nothrow_copy_constructible_v: {to: "std::is_nothrow_copy_constructible_v", include: type_traits}
  cuda::std::is_nothrow_default_constructible: {to: "std::is_nothrow_default_constructible", include: type_traits}
  cuda::std::is_nothrow_default_constructible_v: {to: "std::is_nothrow_default_constructible_v", include: type_traits}
  cuda::std::is_nothrow_move_assignable: {to: "std::is_nothrow_move_assignable", include: type_traits}
  cuda::std::is_nothrow_move_assignable_v: {to: "std::is_nothrow_move_assignable_v", include: type_traits}
  cuda::std::is_nothrow_move_constructible: {to: "std::is_nothrow_move_constructible", include: type_traits}
  cuda::std::is_nothrow_move_constructible_v: {to: "std::is_nothrow_move_constructible_v", include: type_traits}
  cuda::std::is_null_pointer: {to: "std::is_null_pointer", include: type_traits}
  cuda::std::is_null_pointer_v: {to: "std::is_null_pointer_v", include: type_traits}
  cuda::std::is_object: {to: "std::is_object", include: type_traits}
  cuda::std::is_object_v: {to: "std::is_object_v", include: type_traits}
  cuda::std::is_pointer: {to: "std::is_pointer", include: type_traits}
  cuda::std::is_pointer_v: {to: "std::is_pointer_v", include: type_traits}
  cuda::std::is_polymorphic: {to: "std::is_polymorphic", include: type_traits}
  cuda::std::is_polymorphic_v: {to: "std::is_polymorphic_v", include: type_traits}
  cuda::std::is_reference: {to: "std::is_reference", include: type_traits}
  cuda::std::is_reference_v: {to: "std::is_reference_v", include: type_traits}
  cuda::std::is_rvalue_reference: {to: "std::is_rvalue_reference", include: type_traits}
  cuda::std::is_rvalue_reference_v: {to: "std::is_rvalue_reference_v", include: type_traits}
  cuda::std::is_same: {to: "std::is_same", include: type_traits}
  cuda::std::is_same_v: {to: "std::is_same_v", include: type_traits}
  cuda::std::is_scalar: {to: "std::is_scalar", include: type_traits}
  cuda::std::is_scalar_v: {to: "std::is_scalar_v", include: type_traits}
  cuda::std::is_signed: {to: "std::is_signed", include: type_traits}
  cuda::std::is_signed_v: {to: "std::is_signed_v", include: type_traits}
  cuda::std::is_standard_layout: {to: "std::is_standard_layout", include: type_traits}
  cuda::std::is_standard_layout_v: {to: "std::is_standard_layout_v", include: type_traits}
  cuda::std::is_trivial: {to: "std::is_trivial", include: type_traits}
  cuda::std::is_trivial_v: {to: "std::is_trivial_v", include: type_traits}
  cuda::std::is_trivially_constructible: {to: "std::is_trivially_constructible", include: type_traits}
  cuda::std::is_trivially_constructible_v: {to: "std::is_trivially_constructible_v", include: type_traits}
  cuda::std::is_trivially_copy_assignable: {to: "std::is_trivially_copy_assignable", include: type_traits}
  cuda::std::is_trivially_copy_assignable_v: {to: "std::is_trivially_copy_assignable_v", include: type_traits}
  cuda::std::is_trivially_copy_constructible: {to: "std::is_trivially_copy_constructible", include: type_traits}
  cuda::std::is_trivially_copy_constructible_v: {to: "std::is_trivially_copy_constructible_v", include: type_traits}
  cuda::std::is_trivially_copyable: {to: "std::is_trivially_copyable", include: type_traits}
  cuda::std::is_trivially_copyable_v: {to: "std::is_trivially_copyable_v", include: type_traits}
  cuda::std::is_trivially_default_constructible: {to: "std::is_trivially_default_constructible", include: type_traits}
  cuda::std::is_trivially_default_constructible_v: {to: "std::is_trivially_default_constructible_v", include: type_traits}
  cuda::std::is_trivially_destructible: {to: "std::is_trivially_destructible", include: type_traits}
  cuda::std::is_trivially_destructible_v: {to: "std::is_trivially_destructible_v", include: type_traits}
  cuda::std::is_trivially_move_assignable: {to: "std::is_trivially_move_assignable", include: type_traits}
  cuda::std::is_trivially_move_assignable_v: {to: "std::is_trivially_move_assignable_v", include: type_traits}
  cuda::std::is_trivially_move_constructible: {to: "std::is_trivially_move_constructible", include: type_traits}
  cuda::std::is_trivially_move_constructible_v: {to: "std::is_trivially_move_constructible_v", include: type_traits}
  cuda::std::is_union: {to: "std::is_union", include: type_traits}
  cuda::std::is_union_v: {to: "std::is_union_v", include: type_traits}
  cuda::std::is_unsigned: {to: "std::is_unsigned", include: type_traits}
  cuda::std::is_unsigned_v: {to: "std::is_unsigned_v", include: type_traits}
  cuda::std::is_void: {to: "std::is_void", include: type_traits}
  cuda::std::is_void_v: {to: "std::is_void_v", include: type_traits}
  cuda::std::is_volatile: {to: "std::is_volatile", include: type_traits}
  cuda::std::is_volatile_v: {to: "std::is_volatile_v", include: type_traits}
  cuda::std::make_index_sequence: {to: "std::make_index_sequence", include: utility}
  cuda::std::make_integer_sequence: {to: "std::make_integer_sequence", include: utility}
  cuda::std::make_signed: {to: "std::make_signed", include: type_traits}
  cuda::std::make_signed_t: {to: "std::make_signed_t", include: type_traits}
  cuda::std::make_unsigned: {to: "std::make_unsigned", include: type_traits}
  cuda::std::make_unsigned_t: {to: "std::make_unsigned_t", include: type_traits}
  cuda::std::max_align_t: {to: "std::max_align_t", include: cstddef}
  cuda::std::negation: {to: "std::negation", include: type_traits}
  cuda::std::negation_v: {to: "std::negation_v", include: type_traits}
  cuda::std::nullptr_t: {to: "std::nullptr_t", include: cstddef}
  cuda::std::ptrdiff_t: {to: "std::ptrdiff_t", include: cstddef}
  cuda::std::rank: {to: "std::rank", include: type_traits}
  cuda::std::rank_v: {to: "std::rank_v", include: type_traits}
  cuda::std::remove_all_extents: {to: "std::remove_all_extents", include: type_traits}
  cuda::std::remove_all_extents_t: {to: "std::remove_all_extents_t", include: type_traits}
  cuda::std::remove_const: {to: "std::remove_const", include: type_traits}
  cuda::std::remove_const_t: {to: "std::remove_const_t", include: type_traits}
  cuda::std::remove_cv: {to: "std::remove_cv", include: type_traits}
  cuda::std::remove_cv_t: {to: "std::remove_cv_t", include: type_traits}
  cuda::std::remove_extent: {to: "std::remove_extent", include: type_traits}
  cuda::std::remove_extent_t: {to: "std::remove_extent_t", include: type_traits}
  cuda::std::remove_pointer: {to: "std::remove_pointer", include: type_traits}
  cuda::std::remove_pointer_t: {to: "std::remove_pointer_t", include: type_traits}
  cuda::std::remove_reference: {to: "std::remove_reference", include: type_traits}
  cuda::std::remove_reference_t: {to: "std::remove_reference_t", include: type_traits}
  cuda::std::remove_volatile: {to: "std::remove_volatile", include: type_traits}
  cuda::std::remove_volatile_t: {to: "std::remove_volatile_t", include: type_traits}
  cuda::std::size_t: {to: "std::size_t", include: cstddef}
  cuda::std::true_type: {to: "std::true_type", include: type_traits}
  cuda::std::uint16_t: {to: "std::uint16_t", include: cstdint}
  cuda::std::uint32_t: {to: "std::uint32_t", include: cstdint}
  cuda::std::uint64_t: {to: "std::uint64_t", include: cstdint}
  cuda::std::uint8_t: {to: "std::uint8_t", include: cstdint}
  cuda::std::uint_fast16_t: {to: "std::uint_fast16_t", include: cstdint}
  cuda::std::uint_fast32_t: {to: "std::uint_fast32_t", include: cstdint}
  cuda::std::uint_fast64_t: {to: "std::uint_fast64_t", include: cstdint}
  cuda::std::uint_fast8_t: {to: "std::uint_fast8_t", include: cstdint}
  cuda::std::uint_least16_t: {to: "std::uint_least16_t", include: cstdint}
  cuda::std::uint_least32_t: {to: "std::uint_least32_t", include: cstdint}
  cuda::std::uint_least64_t: {to: "std::uint_least64_t", include: cstdint}
  cuda::std::uint_least8_t: {to: "std::uint_least8_t", include: cstdint}
  cuda::std::uintmax_t: {to: "std::uintmax_t", include: cstdint}
  cuda::std::uintptr_t: {to: "std::uintptr_t", include: cstdint}
  cuda::std::underlying_type: {to: "std::underlying_type", include: type_traits}
  cuda::std::underlying_type_t: {to: "std::underlying_type_t", include: type_traits}
  cuda::std::void_t: {to: "std::void_t", include: type_traits}
