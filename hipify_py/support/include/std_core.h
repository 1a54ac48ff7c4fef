// hipify::device_std stands for cuda::std. On AMD it is the standard library, whose constexpr and
// mathematical functions hipcc compiles for the device; the other std_*.h headers add the rest.
#pragma once

#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_AMD__)

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <functional>
#include <iterator>
#include <memory>
#include <numeric>
#include <ratio>
#include <utility>

namespace hipify {
namespace device_std {

using namespace ::std;
// HIP declares their device forms outside std.
using ::memcpy;
using ::memset;

}  // namespace device_std
}  // namespace hipify

#else

#include <cuda/std/cmath>
#include <cuda/std/cstddef>
#include <cuda/std/functional>
#include <cuda/std/ratio>
#include <cuda/std/utility>
#if __has_include(<cuda/std/numeric>)
#include <cuda/std/iterator>
#include <cuda/std/numeric>
#endif
#if __has_include(<cuda/std/cstring>)
#include <cuda/std/cstring>
#endif
#if __has_include(<cuda/std/algorithm>)
#include <cuda/std/algorithm>
#elif __has_include(<cuda/std/__algorithm_>)
#include <cuda/std/__algorithm_>
#endif

namespace hipify {
namespace device_std = ::cuda::std;
}

#endif
