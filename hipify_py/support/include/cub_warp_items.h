// hipCUB's classes that move several items for each lane, with CUB's default of 32 lanes.
#pragma once

#include <hipcub/hipcub.hpp>

namespace hipify {

#if defined(__HIP_PLATFORM_NVIDIA__)

using ::cub::WarpExchange;
using ::cub::WarpLoad;
using ::cub::WarpMergeSort;
using ::cub::WarpStore;

#else

template <class T, int Items, hipcub::WarpLoadAlgorithm How = hipcub::WARP_LOAD_DIRECT,
          int Lanes = 32, int = 0>
using WarpLoad = hipcub::WarpLoad<T, Items, How, Lanes>;

template <class T, int Items, hipcub::WarpStoreAlgorithm How = hipcub::WARP_STORE_DIRECT,
          int Lanes = 32, int = 0>
using WarpStore = hipcub::WarpStore<T, Items, How, Lanes>;

// What follows the width only picks an algorithm, and has moved between releases of CUB.
template <class T, int Items, int Lanes = 32, int = 0, int = 0>
using WarpExchange = hipcub::WarpExchange<T, Items, Lanes>;

template <class Key, int Items, int Lanes = 32, class Value = hipcub::NullType, int = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Items, Lanes, Value>;

#endif

}  // namespace hipify
