// Load the built library with torch.ops.load_library, and call torch.ops.rows.center and so on.
#include <torch/library.h>

TORCH_LIBRARY(rows, m) {
  m.def("center(Tensor x) -> Tensor");
  m.def("cumsum(Tensor x) -> Tensor");
  m.def("add_at(Tensor(a!) totals, Tensor index, Tensor x) -> ()");
}
