// The limits that cuDNN 8 and 9 define as macros. They stay macros, so that `#if` can test them.
#pragma once

#define HIPIFY_DNN_DIM_MAX 8
#define HIPIFY_DNN_BN_MIN_EPSILON 0.0
#define HIPIFY_DNN_LRN_MIN_N 1
#define HIPIFY_DNN_LRN_MAX_N 16
#define HIPIFY_DNN_LRN_MIN_K 1e-5
#define HIPIFY_DNN_LRN_MIN_BETA 0.01
