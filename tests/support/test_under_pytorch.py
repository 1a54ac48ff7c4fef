"""The support headers in PyTorch's build, which runs its own hipify and sets its own macros."""

import pytest

from hipify_py import support
from hipify_py.translate.rewriting.embedding import embed

NAMES = sorted(support.header_names())
INCLUDES = "".join(f'#include "hipify_support/{n}"\n' for n in NAMES if n != "warp_nvidia.h")


def write_folder(root):
    (root / "hipify_support").mkdir()
    for name, data in support.headers_for(NAMES).items():
        (root / "hipify_support" / name).write_bytes(data)


def test_pytorchs_hipify_leaves_every_header_alone(pytorch, tmp_path):
    write_folder(tmp_path)
    (tmp_path / "own.h").write_text("#ifdef __CUDACC__\n#endif\n")
    source = tmp_path / "all.cu"
    source.write_text(f'{INCLUDES}#include "own.h"\n')
    [hipified] = pytorch.hipify(tmp_path, [source])
    assert hipified.read_text().endswith(f'{INCLUDES}#include "own_hip.h"\n')
    assert sorted(path.name for path in (tmp_path / "hipify_support").iterdir()) == NAMES


@pytest.mark.slow
@pytest.mark.parametrize("embedded", [False, True])
def test_every_header_compiles_in_pytorchs_build(embedded, pytorch, rocm, tmp_path):
    """Embedded, as in the source of `load_inline`, they are rewritten with the rest."""
    write_folder(tmp_path)
    source = tmp_path / "all.cu"
    text = embed(INCLUDES, NAMES) if embedded else INCLUDES
    source.write_text(f"#include <c10/util/BFloat16.h>\n#include <c10/util/Half.h>\n{text}")
    [hipified] = pytorch.hipify(tmp_path, [source])
    rocm.syntax_check(hipified, *pytorch.rocm_flags, "-w", archs=["gfx942"])
