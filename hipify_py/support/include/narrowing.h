// nvcc converts a value in braces as it would anywhere else, and clang refuses one that may not
// fit. For the rest of the file, this makes clang convert it too.
#pragma once

#ifdef __clang__
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
