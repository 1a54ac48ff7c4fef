"""mappings/pytorch.yaml against the headers of PyTorch's builds for CUDA and for ROCm."""

import re

from hipify_py.project.tables import load_tables

TABLES = load_tables()
MOVED = ("ATen/cuda", "ATen/native/cuda", "ATen/native/transformers/cuda", "c10/cuda")


def reachable(include, header):
    """The header, and those of PyTorch that it includes itself."""
    return {header, *re.findall(r"#include <(.+)>", (include / header).read_text())}


def test_every_header_becomes_the_one_that_pytorch_makes_of_it(pytorch, tmp_path):
    cuda, rocm = (folder / "torch/include" for folder in (pytorch.for_cuda, pytorch.for_rocm))
    paths = (path for folder in MOVED for path in sorted((cuda / folder).rglob("*.*")))
    headers = [path.relative_to(cuda).as_posix() for path in paths]
    source = tmp_path / "all.cu"
    source.write_text("".join(f"#include <{header}>\n" for header in headers))
    [hipified] = pytorch.hipify(tmp_path, [source])
    theirs = re.findall(r"<(.+)>", hipified.read_text())
    assert len(headers) > 150
    for header, their_name in zip(headers, theirs, strict=True):
        reached = reachable(rocm, TABLES.header(header).target.to)
        # Its hipify misses the includes of a few, which its build moves all the same.
        assert their_name in reached or their_name == header, header


def test_every_header_that_is_written_exists(pytorch):
    rows = (row for row in map(TABLES.header, TABLES.headers) if row.library == "pytorch")
    written = [row.target.to for row in rows if row.target.to]
    assert len(written) > 10
    for header in written:
        assert any((pytorch.for_rocm / "torch/include").glob(header)), header


def test_every_name_is_pytorchs(pytorch):
    files = ("ATen/cuda/DeviceUtils.cuh", "ATen/native/cuda/block_reduce.cuh")
    files += ("ATen/cuda/CUDAContextLight.h", "torch/headeronly/macros/Macros.h")
    theirs = "".join((pytorch.for_cuda / "torch/include" / name).read_text() for name in files)
    names = [row.name.rpartition("::")[2] for row in TABLES.rows() if row.library == "pytorch"]
    assert len(names) > 15
    assert set(names) <= set(re.findall(r"\w+", theirs))
