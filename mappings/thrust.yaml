# Thrust to rocThrust, which keeps the namespace and the headers. Only the CUDA system is renamed;
# its members are listed, because any other name in it is reported.
version: 1
library: thrust
advice: rocThrust 3.3 lacks it. Use thrust::transform or a kernel of your own.
headers:
  thrust/*.h: thrust/*.h
  thrust/system/cuda/*.h: thrust/system/hip/*.h
  thrust/system/cuda/detail/par.h: thrust/system/hip/detail/par.h
  thrust/system/cuda/detail/*.h:
    unsupported: rocThrust's internals differ. Use the public algorithm with thrust::hip::par.
  thrust/system/cuda/experimental/*.h: &pinned
    unsupported: >-
      rocThrust lacks it. For pinned memory, use thrust::mr::stateless_resource_allocator with
      thrust::system::hip::universal_host_pinned_memory_resource.
  thrust/iterator/offset_iterator.h: null
  thrust/iterator/strided_iterator.h: null
  thrust/iterator/shuffle_iterator.h: null
  thrust/iterator/tabulate_output_iterator.h: null
  thrust/type_traits/unwrap_contiguous_iterator.h: null
names:
  THRUST_DEVICE_SYSTEM_CUDA: THRUST_DEVICE_SYSTEM_HIP
  thrust::cuda_category: thrust::hip_category
  thrust::system::cuda_category: thrust::system::hip_category
  thrust::cuda::experimental: *pinned
  thrust::system::cuda::experimental: *pinned
  thrust::universal_host_pinned_allocator: *pinned
  thrust::universal_host_pinned_vector: *pinned
  thrust::offset_iterator: null
  thrust::shuffle_iterator: null
  thrust::strided_iterator: null
  thrust::tabulate_output_iterator: null
  thrust::make_shuffle_iterator: null
  thrust::make_strided_iterator: null
  thrust::make_tabulate_output_iterator: null

  # CUDA's other Thrust headers bring these with them, and rocThrust's do not.
  thrust::sequence: {include: thrust/sequence.h}
  thrust::tabulate: {include: thrust/tabulate.h}
  thrust::copy_if: {include: thrust/copy.h}
  thrust::constant_iterator: &constant {include: thrust/iterator/constant_iterator.h}
  thrust::make_constant_iterator: *constant
  thrust::discard_iterator: &discard {include: thrust/iterator/discard_iterator.h}
  thrust::make_discard_iterator: *discard
  thrust::zip_function: &zip {include: thrust/zip_function.h}
  thrust::make_zip_function: *zip

  thrust::cuda: thrust::hip
  thrust::cuda::allocator: thrust::hip::allocator
  thrust::cuda::event: thrust::hip::event
  thrust::cuda::execution_policy: thrust::hip::execution_policy
  thrust::cuda::free: thrust::hip::free
  thrust::cuda::future: thrust::hip::future
  thrust::cuda::malloc: thrust::hip::malloc
  thrust::cuda::memory_resource: thrust::hip::memory_resource
  thrust::cuda::par: thrust::hip::par
  thrust::cuda::par_nosync: thrust::hip::par_nosync
  thrust::cuda::pointer: thrust::hip::pointer
  thrust::cuda::reference: thrust::hip::reference
  thrust::cuda::tag: thrust::hip::tag
  thrust::cuda::unique_eager_event: thrust::hip::unique_eager_event
  thrust::cuda::unique_eager_future: thrust::hip::unique_eager_future
  thrust::cuda::universal_allocator: thrust::hip::universal_allocator
  thrust::cuda::universal_host_pinned_memory_resource: thrust::hip::universal_host_pinned_memory_resource
  thrust::cuda::universal_memory_resource: thrust::hip::universal_memory_resource
  thrust::cuda::universal_pointer: thrust::hip::universal_pointer
  thrust::cuda::universal_vector: thrust::hip::universal_vector
  thrust::cuda::vector: thrust::hip::vector
  thrust::cuda::when_all: thrust::hip::when_all

  thrust::system::cuda: thrust::system::hip
  thrust::system::cuda::allocator: thrust::system::hip::allocator
  thrust::system::cuda::execution_policy: thrust::system::hip::execution_policy
  thrust::system::cuda::free: thrust::system::hip::free
  thrust::system::cuda::malloc: thrust::system::hip::malloc
  thrust::system::cuda::memory_resource: thrust::system::hip::memory_resource
  thrust::system::cuda::par: thrust::system::hip::par
  thrust::system::cuda::par_nosync: thrust::system::hip::par_nosync
  thrust::system::cuda::pointer: thrust::system::hip::pointer
  thrust::system::cuda::reference: thrust::system::hip::reference
  thrust::system::cuda::tag: thrust::system::hip::tag
  thrust::system::cuda::unique_eager_event: thrust::system::hip::unique_eager_event
  thrust::system::cuda::unique_eager_future: thrust::system::hip::unique_eager_future
  thrust::system::cuda::universal_allocator: thrust::system::hip::universal_allocator
  thrust::system::cuda::universal_host_pinned_memory_resource: thrust::system::hip::universal_host_pinned_memory_resource
  thrust::system::cuda::universal_memory_resource: thrust::system::hip::universal_memory_resource
  thrust::system::cuda::universal_pointer: thrust::system::hip::universal_pointer
  thrust::system::cuda::universal_vector: thrust::system::hip::universal_vector
  thrust::system::cuda::vector: thrust::system::hip::vector
  thrust::system::cuda::when_all: thrust::system::hip::when_all

  thrust::cuda_cub: thrust::hip_rocprim
  thrust::cuda_cub::execution_policy: thrust::hip_rocprim::execution_policy
  thrust::cuda_cub::par: thrust::hip_rocprim::par
  thrust::cuda_cub::par_nosync: thrust::hip_rocprim::par_nosync
  thrust::cuda_cub::tag: thrust::hip_rocprim::tag
  thrust::cuda_cub::execute_on_stream: thrust::hip_rocprim::execute_on_stream
  thrust::cuda_cub::par_t: thrust::hip_rocprim::par_t
  thrust::cuda_cub::stream: thrust::hip_rocprim::stream
  thrust::cuda_cub::throw_on_error: thrust::hip_rocprim::throw_on_error
