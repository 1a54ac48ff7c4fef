// Questions about the arguments of a product, of any element type.
#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>

#include "gemm_kernels.h"
#include "packs.cuh"

namespace kernels {
namespace {

template <typename Args>
int stored_width_a(const Args& args) {
  return args.transpose_a ? args.m : args.k;
}

template <typename Args>
int stored_width_b(const Args& args) {
  return args.transpose_b ? args.k : args.n;
}

template <typename T>
bool allows_vectors(const T* matrix, int width, int ld, int64_t stride) {
  return misalignment(matrix) == 0 && (width | ld | stride) % kVectorWidth<T> == 0;
}

template <typename Args>
bool allows_vectors_a(const Args& args) {
  return allows_vectors(args.a, stored_width_a(args), args.lda, args.stride_a);
}

template <typename Args>
bool allows_vectors_b(const Args& args) {
  return allows_vectors(args.b, stored_width_b(args), args.ldb, args.stride_b);
}

template <typename Args>
bool is_empty(const Args& args) {
  return args.m == 0 || args.n == 0 || args.batch == 0;
}

// Saturates, so that the product cannot overflow.
template <typename Args>
int64_t count_tiles(const Args& args, int rows, int cols) {
  const int64_t each = int64_t{(args.m - 1) / rows + 1} * ((args.n - 1) / cols + 1);
  return std::min<int64_t>(each, int64_t{INT_MAX} + 1) * args.batch;
}

template <typename Args>
const char* find_mistake(const Args& args, Workspace workspace) {
  if (args.m < 0 || args.n < 0 || args.k < 0 || args.batch < 0) {
    return "gemm: m, n, k or batch is negative";
  }
  if (args.activation < Activation::kNone || args.activation > Activation::kGelu) {
    return "gemm: unknown activation";
  }
  if (workspace.bytes > 0 && !workspace.memory) return "gemm: the workspace has bytes but is null";
  if (is_empty(args)) return nullptr;
  if (!args.c) return "gemm: c is null";
  if (args.ldc < args.n) return "gemm: ldc is less than n";
  if (args.batch > 1 && args.stride_c == 0) return "gemm: stride_c is 0, so the results overlap";
  if (args.k == 0 || args.alpha == 0.0f) return nullptr;
  if (!args.a || !args.b) return "gemm: a or b is null";
  if (args.lda < stored_width_a(args)) return "gemm: lda is less than a stored row of A";
  if (args.ldb < stored_width_b(args)) return "gemm: ldb is less than a stored row of B";
  return nullptr;
}

constexpr const char* kTooManyTiles = "gemm: too many tiles; split the batch";

}  // namespace
}  // namespace kernels
