// CUTLASS's device-level Gemm and GemmBatched, over hipBLAS. Link with -lhipblas.
// The tuning parameters are accepted and ignored: hipBLAS chooses its own kernel.
#pragma once

#include "cutlass_product.h"

#if defined(__HIP_PLATFORM_AMD__)

namespace hipify {
namespace cutlass {

namespace arch {
struct OpClassSimt {};
struct OpClassTensorOp {};
struct OpClassWmmaTensorOp {};
struct OpMultiplyAdd {};
struct OpMultiplyAddSaturate {};
struct OpMultiplyAddFastF16 {};
struct OpMultiplyAddFastBF16 {};
struct OpMultiplyAddFastF32 {};
template <int Capability>
struct Sm { static constexpr int kMinComputeCapability = Capability; };
using Sm50 = Sm<50>;
using Sm60 = Sm<60>;
using Sm61 = Sm<61>;
using Sm70 = Sm<70>;
using Sm72 = Sm<72>;
using Sm75 = Sm<75>;
using Sm80 = Sm<80>;
using Sm86 = Sm<86>;
using Sm89 = Sm<89>;
using Sm90 = Sm<90>;
}  // namespace arch

namespace epilogue {
namespace thread {

struct ScaleType {
  enum Kind { Default, NoBetaScaling, OnlyAlphaScaling, Nothing = 5 };
};

template <class Output, int Count, class Accumulator = Output, class Compute = Output,
          ScaleType::Kind Scale = ScaleType::Default,
          FloatRoundStyle = FloatRoundStyle::round_to_nearest>
struct LinearCombination {
  using ElementOutput = Output;
  using ElementAccumulator = Accumulator;
  using ElementCompute = Compute;
  static constexpr int kCount = Count;
  static constexpr ScaleType::Kind kScale = Scale;

  struct Params {
    Compute alpha = Compute(1), beta = Compute(0);
    const Compute *alpha_ptr = nullptr, *beta_ptr = nullptr;

    Params() = default;
    Params(Compute alpha_) : alpha(alpha_) {}
    template <class Alpha, class Beta,
              class = std::enable_if_t<std::is_convertible<Alpha, Compute>::value>>
    Params(Alpha alpha_, Beta beta_) : alpha(Compute(alpha_)), beta(Compute(beta_)) {}
    Params(const Compute* alpha_, const Compute* beta_ = nullptr)
        : alpha(0), alpha_ptr(alpha_), beta_ptr(beta_) {}
  };
};

}  // namespace thread
}  // namespace epilogue

namespace detail {

// A scalar in device memory is fetched once the stream has caught up.
template <class T>
bool fetch(T& value, const T* pointer, hipStream_t stream) {
  return !pointer ||
         (hipMemcpyAsync(&value, pointer, sizeof(T), hipMemcpyDefault, stream) == hipSuccess &&
          hipStreamSynchronize(stream) == hipSuccess);
}

// What Gemm and GemmBatched share. Only a LinearCombination is defined as the epilogue.
template <class A, class LA, class B, class LB, class C, class LC, class Sum, class Epilogue>
class Product;

template <class A, class LA, class B, class LB, class C, class LC, class Sum, int Count,
          class Compute, epilogue::thread::ScaleType::Kind Scale>
class Product<A, LA, B, LB, C, LC, Sum,
              epilogue::thread::LinearCombination<C, Count, Sum, Compute, Scale>> {
  using Scalar = typename BlasTypes<A, C>::Scalar;
  static_assert(std::is_same<A, B>::value, "hipBLAS needs A and B of one type");
  static_assert(sizeof(Sum) <= sizeof(Scalar), "hipBLAS cannot sum in so wide a type");
  static_assert(std::is_integral<Compute>::value == std::is_integral<Scalar>::value,
                "hipBLAS scales an integer product only by integers");

 public:
  using ElementA = A;
  using ElementB = B;
  using ElementC = C;
  using LayoutA = LA;
  using LayoutB = LB;
  using LayoutC = LC;
  using TensorRefA = TensorRef<const A, LA>;
  using TensorRefB = TensorRef<const B, LB>;
  using TensorRefC = TensorRef<const C, LC>;
  using TensorRefD = TensorRef<C, LC>;
  using ElementAccumulator = Sum;
  using EpilogueOutputOp = epilogue::thread::LinearCombination<C, Count, Sum, Compute, Scale>;

  Status run(hipStream_t stream = nullptr) const {
    using epilogue::thread::ScaleType;
    Compute alpha = scaling_.alpha, beta = scaling_.beta;
    if (!fetch(alpha, scaling_.alpha_ptr, stream) || !fetch(beta, scaling_.beta_ptr, stream)) {
      return Status::kErrorInternal;
    }
    if (Scale == ScaleType::Nothing) alpha = Compute(1);
    if (Scale != ScaleType::Default) beta = Compute(Scale == ScaleType::NoBetaScaling ? 1 : 0);
    return multiply(size_, batches_, Scalar(alpha), a_, b_, Scalar(beta), c_, d_, stream);
  }

 protected:
  template <class Arguments>
  void point_at(const Arguments& args) {
    a_.data = args.ref_A.data(), b_.data = args.ref_B.data();
    c_.data = args.ref_C.data(), d_.data = args.ref_D.data();
  }

  gemm::GemmCoord size_;
  int batches_ = 1;
  Operand<const A> a_{};
  Operand<const B> b_{};
  Operand<const C> c_{};
  Operand<C> d_{};
  typename EpilogueOutputOp::Params scaling_;
};

}  // namespace detail

namespace gemm {

namespace threadblock {
template <int = 1>
struct GemmIdentityThreadblockSwizzle {};
struct GemmHorizontalThreadblockSwizzle {};
struct GemmBatchedIdentityThreadblockSwizzle {};
}  // namespace threadblock

namespace device {

#define HIPIFY_GEMM_PARAMETERS                                                                  \
  class A, class LA, class B, class LB, class C, class LC, class Sum = C,                       \
      class Class = arch::OpClassSimt, class Arch = arch::Sm70,                                 \
      class Block = GemmShape<128, 128, 8>, class Warp = GemmShape<32, 64, 8>,                  \
      class Instruction = GemmShape<>,                                                          \
      class Epilogue = epilogue::thread::LinearCombination<C, 1, Sum, Sum>, class Swizzle = void, \
      int Stages = 2, int AlignmentA = 1, int AlignmentB = 1

#define HIPIFY_GEMM_MEMBERS                                                                     \
  using OperatorClass = Class;                                                                  \
  using ArchTag = Arch;                                                                         \
  using ThreadblockShape = Block;                                                               \
  using WarpShape = Warp;                                                                       \
  using InstructionShape = Instruction;                                                         \
  static constexpr int kStages = Stages, kAlignmentA = AlignmentA, kAlignmentB = AlignmentB;    \
  static size_t get_workspace_size(const Arguments&) { return 0; }                              \
  Status operator()(hipStream_t stream = nullptr) const { return this->run(stream); }           \
  Status operator()(const Arguments& args, void* = nullptr, hipStream_t stream = nullptr) {     \
    const Status status = initialize(args);                                                     \
    return status == Status::kSuccess ? this->run(stream) : status;                             \
  }

template <HIPIFY_GEMM_PARAMETERS, bool SplitKSerial = false, class Operator = arch::OpMultiplyAdd,
          bool GatherA = false, bool GatherB = false, bool ScatterD = false>
class Gemm : public detail::Product<A, LA, B, LB, C, LC, Sum, Epilogue> {
  static_assert(!GatherA && !GatherB && !ScatterD, "hipBLAS cannot gather or scatter");

 public:
  struct Arguments {
    GemmCoord problem_size;
    TensorRef<const A, LA> ref_A;
    TensorRef<const B, LB> ref_B;
    TensorRef<const C, LC> ref_C;
    TensorRef<C, LC> ref_D;
    typename Epilogue::Params epilogue;
    int split_k_slices = 1;

    Arguments() = default;
    Arguments(GemmCoord size, TensorRef<const A, LA> a, TensorRef<const B, LB> b,
              TensorRef<const C, LC> c, TensorRef<C, LC> d, typename Epilogue::Params scaling = {},
              int slices = 1)
        : problem_size(size), ref_A(a), ref_B(b), ref_C(c), ref_D(d), epilogue(scaling),
          split_k_slices(slices) {}
  };
  HIPIFY_GEMM_MEMBERS

  static Status can_implement(const Arguments& args) {
    const bool may_split = SplitKSerial || args.split_k_slices <= 1;
    return may_split ? Status::kSuccess : Status::kErrorInvalidProblem;
  }

  Status initialize(const Arguments& args, void* = nullptr, hipStream_t = nullptr) {
    this->size_ = args.problem_size, this->scaling_ = args.epilogue;
    this->a_ = detail::operand(args.ref_A), this->b_ = detail::operand(args.ref_B);
    this->c_ = detail::operand(args.ref_C), this->d_ = detail::operand(args.ref_D);
    return can_implement(args);
  }

  // As in CUTLASS, the size and the leading dimensions stay.
  Status update(const Arguments& args, void* = nullptr) {
    this->point_at(args);
    this->scaling_ = args.epilogue;
    return Status::kSuccess;
  }
};

template <HIPIFY_GEMM_PARAMETERS, class Operator = arch::OpMultiplyAdd>
class GemmBatched : public detail::Product<A, LA, B, LB, C, LC, Sum, Epilogue> {
 public:
  struct Arguments {
    GemmCoord problem_size;
    TensorRef<const A, LA> ref_A;
    TensorRef<const B, LB> ref_B;
    TensorRef<const C, LC> ref_C;
    TensorRef<C, LC> ref_D;
    int64_t stride_A = 0, stride_B = 0, stride_C = 0, stride_D = 0;
    typename Epilogue::Params epilogue;
    int batch_count = 0;

    Arguments() = default;
    Arguments(GemmCoord size, TensorRef<const A, LA> a, int64_t next_a, TensorRef<const B, LB> b,
              int64_t next_b, TensorRef<const C, LC> c, int64_t next_c, TensorRef<C, LC> d,
              int64_t next_d, typename Epilogue::Params scaling, int batches)
        : problem_size(size), ref_A(a), ref_B(b), ref_C(c), ref_D(d), stride_A(next_a),
          stride_B(next_b), stride_C(next_c), stride_D(next_d), epilogue(scaling),
          batch_count(batches) {}
  };
  HIPIFY_GEMM_MEMBERS

  static Status can_implement(const Arguments&) { return Status::kSuccess; }

  Status initialize(const Arguments& args, void* = nullptr, hipStream_t = nullptr) {
    this->size_ = args.problem_size, this->batches_ = args.batch_count;
    this->scaling_ = args.epilogue;
    this->a_ = detail::operand(args.ref_A, args.stride_A);
    this->b_ = detail::operand(args.ref_B, args.stride_B);
    this->c_ = detail::operand(args.ref_C, args.stride_C);
    this->d_ = detail::operand(args.ref_D, args.stride_D);
    return Status::kSuccess;
  }

  // As in CUTLASS, only the four pointers change.
  Status update(const Arguments& args, void* = nullptr) {
    this->point_at(args);
    return Status::kSuccess;
  }
};

#undef HIPIFY_GEMM_PARAMETERS
#undef HIPIFY_GEMM_MEMBERS

}  // namespace device
}  // namespace gemm
}  // namespace cutlass
}  // namespace hipify

#else
#include <cutlass/gemm/device/gemm.h>
#include <cutlass/gemm/device/gemm_batched.h>
#endif
