# CUB to hipCUB. Every name that hipCUB 3.4 shares with CUB is listed, because any other name in
# namespace cub is reported. cub_warp.yaml has the rows that depend on the width of a warp.
version: 1
library: cub
advice: hipCUB lacks it. Look for it in rocPRIM, or build it from hipCUB's other parts.
headers:
  # CUB's headers include much of each other and hipCUB's do not, so all lead to the whole library.
  cub/*.cuh: hipcub/hipcub.hpp
  cub/agent/*.cuh: &internal
    unsupported: hipCUB has none of CUB's internals. Use its block and device classes, or rocPRIM.
  cub/detail/*.cuh: *internal
  cub/device/dispatch/*.cuh: *internal
names:
  cub: {to: hipcub, namespace: true}
  CUB_NS_QUALIFIER: ::hipcub
  CubDebug: HipcubDebug
  CubDebugExit:
    calls:
      - params: [status]
        to: if (HipcubDebug($status)) { exit(1); }
  CUB_MAX: HIPCUB_MAX
  CUB_MIN: HIPCUB_MIN
  CUB_QUOTIENT_CEILING: HIPCUB_QUOTIENT_CEILING
  CUB_QUOTIENT_FLOOR: HIPCUB_QUOTIENT_FLOOR
  CUB_ROUND_DOWN_NEAREST: HIPCUB_ROUND_DOWN_NEAREST
  CUB_ROUND_UP_NEAREST: HIPCUB_ROUND_UP_NEAREST
  CUB_RUNTIME_FUNCTION: HIPCUB_RUNTIME_FUNCTION
  CUB_STDERR: HIPCUB_STDERR

  cub::DeviceFor: &for_each
    unsupported: >-
      hipCUB 3.4 lacks this class. Use thrust::for_each or thrust::transform, with
      thrust::hip::par.on(stream).
  cub::DeviceTransform:
    {to: "hipcub::DeviceTransform", since: "7.2", otherwise: "Use thrust::transform."}
  cub::DeviceMerge:
    {to: "hipcub::DeviceMerge", since: "7.2", otherwise: "Use rocprim::merge or thrust::merge."}
  cub::DeviceTopK:
    unsupported: >-
      hipCUB 3.4 lacks this class. Sort with hipcub::DeviceRadixSort, and take the first k.
  cub::DeviceScan::InclusiveScanInit:
    unsupported: >-
      hipCUB 3.4 lacks it. Combine the initial value with the first element, and call InclusiveScan.
  cub::CurrentDevice: &query
    unsupported: >-
      hipCUB has none of CUB's device queries. Call the HIP runtime.
  cub::DeviceCount: *query
  cub::MaxSmOccupancy: *query
  cub::PtxVersion: *query
  cub::SmVersion: *query
  cub::SwitchDevice: *query
  cub::SyncStream: *query
  cub::ThreadReduce: &thread
    unsupported: >-
      hipCUB has no public form of it. Write the loop over the array.
  cub::ThreadScanExclusive: *thread
  cub::ThreadScanInclusive: *thread
  cub::BlockRadixRankMatchEarlyCounts: &inner
    unsupported: >-
      hipCUB has none of CUB's internals. Use its block and device classes, or rocPRIM.
  cub::ChainedPolicy: *inner
  cub::DispatchRadixSort: *inner
  cub::DispatchReduce: *inner
  cub::DispatchScan: *inner
  cub::ScanBySegmentOp: *inner
  cub::ScanTileState: *inner
  cub::TilePrefixCallbackOp: *inner
  cub::detail: *inner

  cub::AliasTemporaries: hipcub::AliasTemporaries
  cub::AlignBytes: hipcub::AlignBytes
  cub::ArgIndexInputIterator: hipcub::ArgIndexInputIterator
  cub::ArgMax: hipcub::ArgMax
  cub::ArgMin: hipcub::ArgMin
  cub::BAR: hipcub::BAR
  cub::BFE: hipcub::BFE
  cub::BFEDigitExtractor: hipcub::BFEDigitExtractor
  cub::BFI: hipcub::BFI
  cub::BLOCK_HISTO_ATOMIC: hipcub::BLOCK_HISTO_ATOMIC
  cub::BLOCK_HISTO_SORT: hipcub::BLOCK_HISTO_SORT
  cub::BLOCK_LOAD_DIRECT: hipcub::BLOCK_LOAD_DIRECT
  cub::BLOCK_LOAD_STRIPED: hipcub::BLOCK_LOAD_STRIPED
  cub::BLOCK_LOAD_TRANSPOSE: hipcub::BLOCK_LOAD_TRANSPOSE
  cub::BLOCK_LOAD_VECTORIZE: hipcub::BLOCK_LOAD_VECTORIZE
  cub::BLOCK_LOAD_WARP_TRANSPOSE: hipcub::BLOCK_LOAD_WARP_TRANSPOSE
  cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED: hipcub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
  cub::BLOCK_REDUCE_RAKING: hipcub::BLOCK_REDUCE_RAKING
  cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY: hipcub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY
  cub::BLOCK_REDUCE_WARP_REDUCTIONS: hipcub::BLOCK_REDUCE_WARP_REDUCTIONS
  cub::BLOCK_SCAN_RAKING: hipcub::BLOCK_SCAN_RAKING
  cub::BLOCK_SCAN_RAKING_MEMOIZE: hipcub::BLOCK_SCAN_RAKING_MEMOIZE
  cub::BLOCK_SCAN_WARP_SCANS: hipcub::BLOCK_SCAN_WARP_SCANS
  cub::BLOCK_STORE_DIRECT: hipcub::BLOCK_STORE_DIRECT
  cub::BLOCK_STORE_STRIPED: hipcub::BLOCK_STORE_STRIPED
  cub::BLOCK_STORE_TRANSPOSE: hipcub::BLOCK_STORE_TRANSPOSE
  cub::BLOCK_STORE_VECTORIZE: hipcub::BLOCK_STORE_VECTORIZE
  cub::BLOCK_STORE_WARP_TRANSPOSE: hipcub::BLOCK_STORE_WARP_TRANSPOSE
  cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED: hipcub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
  cub::BaseDigitExtractor: hipcub::BaseDigitExtractor
  cub::BaseTraits: hipcub::BaseTraits
  cub::BinaryFlip: hipcub::BinaryFlip
  cub::BlockAdjacentDifference: hipcub::BlockAdjacentDifference
  cub::BlockDiscontinuity: hipcub::BlockDiscontinuity
  cub::BlockExchange: hipcub::BlockExchange
  cub::BlockHistogram: hipcub::BlockHistogram
  cub::BlockHistogramAlgorithm: hipcub::BlockHistogramAlgorithm
  cub::BlockLoad: hipcub::BlockLoad
  cub::BlockLoadAlgorithm: hipcub::BlockLoadAlgorithm
  cub::BlockMergeSort: hipcub::BlockMergeSort
  cub::BlockMergeSortStrategy: hipcub::BlockMergeSortStrategy
  cub::BlockRadixRank: hipcub::BlockRadixRank
  cub::BlockRadixRankMatch: hipcub::BlockRadixRankMatch
  cub::BlockRadixSort: hipcub::BlockRadixSort
  cub::BlockRakingLayout: hipcub::BlockRakingLayout
  cub::BlockReduce: hipcub::BlockReduce
  cub::BlockReduceAlgorithm: hipcub::BlockReduceAlgorithm
  cub::BlockRunLengthDecode: hipcub::BlockRunLengthDecode
  cub::BlockScan: hipcub::BlockScan
  cub::BlockScanAlgorithm: hipcub::BlockScanAlgorithm
  cub::BlockShuffle: hipcub::BlockShuffle
  cub::BlockStore: hipcub::BlockStore
  cub::BlockStoreAlgorithm: hipcub::BlockStoreAlgorithm
  cub::CTA_SYNC: hipcub::CTA_SYNC
  cub::CacheLoadModifier: hipcub::CacheLoadModifier
  cub::CacheModifiedInputIterator: hipcub::CacheModifiedInputIterator
  cub::CacheModifiedOutputIterator: hipcub::CacheModifiedOutputIterator
  cub::CacheStoreModifier: hipcub::CacheStoreModifier
  cub::CachingDeviceAllocator: hipcub::CachingDeviceAllocator
  cub::CastOp: hipcub::CastOp
  cub::Category: hipcub::Category
  cub::ConstantInputIterator: hipcub::ConstantInputIterator
  cub::CountingInputIterator: hipcub::CountingInputIterator
  cub::CubVector: hipcub::CubVector
  cub::Debug: hipcub::Debug
  cub::DeviceAdjacentDifference: hipcub::DeviceAdjacentDifference
  cub::DeviceAdjacentDifference::SubtractLeft: hipcub::DeviceAdjacentDifference::SubtractLeft
  cub::DeviceAdjacentDifference::SubtractLeftCopy: hipcub::DeviceAdjacentDifference::SubtractLeftCopy
  cub::DeviceAdjacentDifference::SubtractRight: hipcub::DeviceAdjacentDifference::SubtractRight
  cub::DeviceAdjacentDifference::SubtractRightCopy: hipcub::DeviceAdjacentDifference::SubtractRightCopy
  cub::DeviceCopy: hipcub::DeviceCopy
  cub::DeviceCopy::Batched: hipcub::DeviceCopy::Batched
  cub::DeviceHistogram: hipcub::DeviceHistogram
  cub::DeviceHistogram::HistogramEven: hipcub::DeviceHistogram::HistogramEven
  cub::DeviceHistogram::HistogramRange: hipcub::DeviceHistogram::HistogramRange
  cub::DeviceHistogram::MultiHistogramEven: hipcub::DeviceHistogram::MultiHistogramEven
  cub::DeviceHistogram::MultiHistogramRange: hipcub::DeviceHistogram::MultiHistogramRange
  cub::DeviceMemcpy: hipcub::DeviceMemcpy
  cub::DeviceMemcpy::Batched: hipcub::DeviceMemcpy::Batched
  cub::DeviceMergeSort: hipcub::DeviceMergeSort
  cub::DeviceMergeSort::SortKeys: hipcub::DeviceMergeSort::SortKeys
  cub::DeviceMergeSort::SortKeysCopy: hipcub::DeviceMergeSort::SortKeysCopy
  cub::DeviceMergeSort::SortPairs: hipcub::DeviceMergeSort::SortPairs
  cub::DeviceMergeSort::SortPairsCopy: hipcub::DeviceMergeSort::SortPairsCopy
  cub::DeviceMergeSort::StableSortKeys: hipcub::DeviceMergeSort::StableSortKeys
  cub::DeviceMergeSort::StableSortKeysCopy: hipcub::DeviceMergeSort::StableSortKeysCopy
  cub::DeviceMergeSort::StableSortPairs: hipcub::DeviceMergeSort::StableSortPairs
  cub::DevicePartition: hipcub::DevicePartition
  cub::DevicePartition::Flagged: hipcub::DevicePartition::Flagged
  cub::DevicePartition::If: hipcub::DevicePartition::If
  cub::DeviceRadixSort: hipcub::DeviceRadixSort
  cub::DeviceRadixSort::SortKeys: hipcub::DeviceRadixSort::SortKeys
  cub::DeviceRadixSort::SortKeysDescending: hipcub::DeviceRadixSort::SortKeysDescending
  cub::DeviceRadixSort::SortPairs: hipcub::DeviceRadixSort::SortPairs
  cub::DeviceRadixSort::SortPairsDescending: hipcub::DeviceRadixSort::SortPairsDescending
  cub::DeviceReduce: hipcub::DeviceReduce
  cub::DeviceReduce::ArgMax:
    to: hipcub::DeviceReduce::ArgMax
    calls:
      - params: [work, bytes, input, output, count, stream, debug]
        when: {debug: ["false", "true"]}
        to: hipcub::DeviceReduce::ArgMax($work, $bytes, $input, $output, $count, $stream, $debug)
      - params: [work, bytes, input, value, index, count, stream]
        unsupported: hipCUB 3.4 has only the form with one output. Give it a hipcub::KeyValuePair.
  cub::DeviceReduce::ArgMin:
    to: hipcub::DeviceReduce::ArgMin
    calls:
      - params: [work, bytes, input, output, count, stream, debug]
        when: {debug: ["false", "true"]}
        to: hipcub::DeviceReduce::ArgMin($work, $bytes, $input, $output, $count, $stream, $debug)
      - params: [work, bytes, input, value, index, count, stream]
        unsupported: hipCUB 3.4 has only the form with one output. Give it a hipcub::KeyValuePair.
  cub::DeviceReduce::Max: hipcub::DeviceReduce::Max
  cub::DeviceReduce::Min: hipcub::DeviceReduce::Min
  cub::DeviceReduce::Reduce: hipcub::DeviceReduce::Reduce
  cub::DeviceReduce::ReduceByKey: hipcub::DeviceReduce::ReduceByKey
  cub::DeviceReduce::Sum: hipcub::DeviceReduce::Sum
  cub::DeviceReduce::TransformReduce: hipcub::DeviceReduce::TransformReduce
  cub::DeviceRunLengthEncode: hipcub::DeviceRunLengthEncode
  cub::DeviceRunLengthEncode::Encode: hipcub::DeviceRunLengthEncode::Encode
  cub::DeviceRunLengthEncode::NonTrivialRuns: hipcub::DeviceRunLengthEncode::NonTrivialRuns
  cub::DeviceScan: hipcub::DeviceScan
  cub::DeviceScan::ExclusiveScan: hipcub::DeviceScan::ExclusiveScan
  cub::DeviceScan::ExclusiveScanByKey: hipcub::DeviceScan::ExclusiveScanByKey
  cub::DeviceScan::ExclusiveSum: hipcub::DeviceScan::ExclusiveSum
  cub::DeviceScan::ExclusiveSumByKey: hipcub::DeviceScan::ExclusiveSumByKey
  cub::DeviceScan::InclusiveScan: hipcub::DeviceScan::InclusiveScan
  cub::DeviceScan::InclusiveScanByKey: hipcub::DeviceScan::InclusiveScanByKey
  cub::DeviceScan::InclusiveSum: hipcub::DeviceScan::InclusiveSum
  cub::DeviceScan::InclusiveSumByKey: hipcub::DeviceScan::InclusiveSumByKey
  cub::DeviceSegmentedRadixSort: hipcub::DeviceSegmentedRadixSort
  cub::DeviceSegmentedRadixSort::SortKeys: hipcub::DeviceSegmentedRadixSort::SortKeys
  cub::DeviceSegmentedRadixSort::SortKeysDescending: hipcub::DeviceSegmentedRadixSort::SortKeysDescending
  cub::DeviceSegmentedRadixSort::SortPairs: hipcub::DeviceSegmentedRadixSort::SortPairs
  cub::DeviceSegmentedRadixSort::SortPairsDescending: hipcub::DeviceSegmentedRadixSort::SortPairsDescending
  cub::DeviceSegmentedReduce: hipcub::DeviceSegmentedReduce
  cub::DeviceSegmentedReduce::ArgMax: hipcub::DeviceSegmentedReduce::ArgMax
  cub::DeviceSegmentedReduce::ArgMin: hipcub::DeviceSegmentedReduce::ArgMin
  cub::DeviceSegmentedReduce::Max: hipcub::DeviceSegmentedReduce::Max
  cub::DeviceSegmentedReduce::Min: hipcub::DeviceSegmentedReduce::Min
  cub::DeviceSegmentedReduce::Reduce: hipcub::DeviceSegmentedReduce::Reduce
  cub::DeviceSegmentedReduce::Sum: hipcub::DeviceSegmentedReduce::Sum
  cub::DeviceSegmentedSort: hipcub::DeviceSegmentedSort
  cub::DeviceSegmentedSort::SortKeys: hipcub::DeviceSegmentedSort::SortKeys
  cub::DeviceSegmentedSort::SortKeysDescending: hipcub::DeviceSegmentedSort::SortKeysDescending
  cub::DeviceSegmentedSort::SortPairs: hipcub::DeviceSegmentedSort::SortPairs
  cub::DeviceSegmentedSort::SortPairsDescending: hipcub::DeviceSegmentedSort::SortPairsDescending
  cub::DeviceSegmentedSort::StableSortKeys: hipcub::DeviceSegmentedSort::StableSortKeys
  cub::DeviceSegmentedSort::StableSortKeysDescending: hipcub::DeviceSegmentedSort::StableSortKeysDescending
  cub::DeviceSegmentedSort::StableSortPairs: hipcub::DeviceSegmentedSort::StableSortPairs
  cub::DeviceSegmentedSort::StableSortPairsDescending: hipcub::DeviceSegmentedSort::StableSortPairsDescending
  cub::DeviceSelect: hipcub::DeviceSelect
  cub::DeviceSelect::Flagged: hipcub::DeviceSelect::Flagged
  cub::DeviceSelect::FlaggedIf: hipcub::DeviceSelect::FlaggedIf
  cub::DeviceSelect::If: hipcub::DeviceSelect::If
  cub::DeviceSelect::Unique: hipcub::DeviceSelect::Unique
  cub::DeviceSelect::UniqueByKey: hipcub::DeviceSelect::UniqueByKey
  cub::DeviceSpmv: hipcub::DeviceSpmv
  cub::DeviceSpmv::CsrMV: hipcub::DeviceSpmv::CsrMV
  cub::Difference: hipcub::Difference
  cub::DiscardOutputIterator: hipcub::DiscardOutputIterator
  cub::DivideAndRoundUp: hipcub::DivideAndRoundUp
  cub::Division: hipcub::Division
  cub::DoubleBuffer: hipcub::DoubleBuffer
  cub::Equality: hipcub::Equality
  cub::FLOATING_POINT: hipcub::FLOATING_POINT
  cub::FpLimits: hipcub::FpLimits
  cub::FutureValue: hipcub::FutureValue
  cub::GRID_MAPPING_DYNAMIC: hipcub::GRID_MAPPING_DYNAMIC
  cub::GRID_MAPPING_RAKE: hipcub::GRID_MAPPING_RAKE
  cub::GRID_MAPPING_STRIP_MINE: hipcub::GRID_MAPPING_STRIP_MINE
  cub::GridBarrier: hipcub::GridBarrier
  cub::GridBarrierLifetime: hipcub::GridBarrierLifetime
  cub::GridEvenShare: hipcub::GridEvenShare
  cub::GridMappingStrategy: hipcub::GridMappingStrategy
  cub::GridQueue: hipcub::GridQueue
  cub::IADD3: hipcub::IADD3
  cub::If: hipcub::If
  cub::Inequality: hipcub::Inequality
  cub::InequalityWrapper: hipcub::InequalityWrapper
  cub::Int2Type: hipcub::Int2Type
  cub::IsPointer: hipcub::IsPointer
  cub::IsVolatile: hipcub::IsVolatile
  cub::KeyValuePair: hipcub::KeyValuePair
  cub::LOAD_CA: hipcub::LOAD_CA
  cub::LOAD_CG: hipcub::LOAD_CG
  cub::LOAD_CS: hipcub::LOAD_CS
  cub::LOAD_CV: hipcub::LOAD_CV
  cub::LOAD_DEFAULT: hipcub::LOAD_DEFAULT
  cub::LOAD_LDG: hipcub::LOAD_LDG
  cub::LOAD_VOLATILE: hipcub::LOAD_VOLATILE
  cub::LoadDirectBlocked: hipcub::LoadDirectBlocked
  cub::LoadDirectBlockedVectorized: hipcub::LoadDirectBlockedVectorized
  cub::LoadDirectStriped: hipcub::LoadDirectStriped
  cub::LoadDirectWarpStriped: hipcub::LoadDirectWarpStriped
  cub::Log2: hipcub::Log2
  cub::LowerBound: hipcub::LowerBound
  cub::MAX_VEC_ELEMENTS: hipcub::MAX_VEC_ELEMENTS
  cub::MakeBinaryFlip: hipcub::MakeBinaryFlip
  cub::Max: hipcub::Max
  cub::MergePath: hipcub::MergePath
  cub::MergePathSearch: hipcub::MergePathSearch
  cub::MidPoint: hipcub::MidPoint
  cub::Min: hipcub::Min
  cub::NOT_A_NUMBER: hipcub::NOT_A_NUMBER
  cub::NullType: hipcub::NullType
  cub::NumericTraits: hipcub::NumericTraits
  cub::PRMT: hipcub::PRMT
  cub::PowerOfTwo: hipcub::PowerOfTwo
  cub::RadixSortTwiddle: hipcub::RadixSortTwiddle
  cub::ReduceByKeyOp: hipcub::ReduceByKeyOp
  cub::ReduceBySegmentOp: hipcub::ReduceBySegmentOp
  cub::RemoveQualifiers: hipcub::RemoveQualifiers
  cub::RowMajorTid: hipcub::RowMajorTid
  cub::SHL_ADD: hipcub::SHL_ADD
  cub::SHR_ADD: hipcub::SHR_ADD
  cub::SIGNED_INTEGER: hipcub::SIGNED_INTEGER
  cub::STORE_CG: hipcub::STORE_CG
  cub::STORE_CS: hipcub::STORE_CS
  cub::STORE_DEFAULT: hipcub::STORE_DEFAULT
  cub::STORE_VOLATILE: hipcub::STORE_VOLATILE
  cub::STORE_WB: hipcub::STORE_WB
  cub::STORE_WT: hipcub::STORE_WT
  cub::SerialMerge: hipcub::SerialMerge
  cub::ShiftDigitExtractor: hipcub::ShiftDigitExtractor
  cub::StableOddEvenSort: hipcub::StableOddEvenSort
  cub::StoreDirectBlocked: hipcub::StoreDirectBlocked
  cub::StoreDirectBlockedVectorized: hipcub::StoreDirectBlockedVectorized
  cub::StoreDirectStriped: hipcub::StoreDirectStriped
  cub::StoreDirectWarpStriped: hipcub::StoreDirectWarpStriped
  cub::Sum: hipcub::Sum
  cub::Swap: hipcub::Swap
  cub::SwizzleScanOp: hipcub::SwizzleScanOp
  cub::TexObjInputIterator: hipcub::TexObjInputIterator
  cub::TexRefInputIterator:
    unsupported: ROCm 7 removed it from hipCUB. Use TexObjInputIterator, or a plain pointer.
  cub::ThreadLoad: hipcub::ThreadLoad
  cub::ThreadStore: hipcub::ThreadStore
  cub::Traits: hipcub::Traits
  cub::TransformInputIterator: hipcub::TransformInputIterator
  cub::UNSIGNED_INTEGER: hipcub::UNSIGNED_INTEGER
  cub::Uninitialized: hipcub::Uninitialized
  cub::UnitWord: hipcub::UnitWord
  cub::UpperBound: hipcub::UpperBound
  cub::WARP_EXCHANGE_SHUFFLE: hipcub::WARP_EXCHANGE_SHUFFLE
  cub::WARP_EXCHANGE_SMEM: hipcub::WARP_EXCHANGE_SMEM
  cub::WARP_LOAD_DIRECT: hipcub::WARP_LOAD_DIRECT
  cub::WARP_LOAD_STRIPED: hipcub::WARP_LOAD_STRIPED
  cub::WARP_LOAD_TRANSPOSE: hipcub::WARP_LOAD_TRANSPOSE
  cub::WARP_LOAD_VECTORIZE: hipcub::WARP_LOAD_VECTORIZE
  cub::WARP_STORE_DIRECT: hipcub::WARP_STORE_DIRECT
  cub::WARP_STORE_STRIPED: hipcub::WARP_STORE_STRIPED
  cub::WARP_STORE_TRANSPOSE: hipcub::WARP_STORE_TRANSPOSE
  cub::WARP_STORE_VECTORIZE: hipcub::WARP_STORE_VECTORIZE
  cub::WarpExchangeAlgorithm: hipcub::WarpExchangeAlgorithm
  cub::WarpLoadAlgorithm: hipcub::WarpLoadAlgorithm
  cub::WarpStoreAlgorithm: hipcub::WarpStoreAlgorithm
