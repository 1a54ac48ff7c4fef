"""fixtures/cudnn/types.cpp, translated and run against the real libMIOpen 7.2.

types.txt holds what cuDNN 9.19 gave on an H200. MIOpen's kernels are not run, so values are
compared only where ours did all the work.
"""

import shutil
from functools import cache
from typing import NamedTuple

import pytest

from devtools.real_miopen import find_real_miopen
from hipify_py import translate_tree
from tests.conftest import require
from tests.paths import ROOT

pytestmark = pytest.mark.slow

FIXTURES = ROOT / "fixtures/cudnn"
# One unit in the last place of the narrow types, and the digits that are printed of the others.
ERRORS = {"bfloat16": 2**-7, "half": 2**-10, "float": 1e-4, "double": 1e-10, "int8": 0}
# How many cases of each type our kernels must do alone.
OURS = {"float": 7, "half": 7, "bfloat16": 71, "double": 102, "int8": 55}


class Case(NamedTuple):
    status: str
    values: list[float]


def read(text):
    lines = map(str.split, text.splitlines())
    return {name: Case(status, [*map(float, values)]) for name, status, *values in lines}


def cudnn_results(kind):
    cases = read((FIXTURES / "types.txt").read_text()).items()
    # When it also changes the layout, cuDNN reads the float factors of these as doubles.
    misread = () if kind == "double" else (f"{kind}/transform-to-double/blended",)
    done = ((name, case) for name, case in cases if case.status == "done" and name not in misread)
    return {name: case for name, case in done if name.startswith(f"{kind}/")}


def expected(name, case):
    kind, call, _ = name.split("/")
    if name in ("int8/sigmoid/blended", "int8/tanh/blended"):  # 1.3 - 0.7 * 24 is all but a tie.
        return pytest.approx(case.values, abs=1)
    kinds = {kind, call.rpartition("-to-")[2]} & ERRORS.keys()
    error = max(ERRORS[each] for each in kinds)
    return pytest.approx(case.values, rel=error, abs=error / 100)


@pytest.fixture(scope="module")
def miopen(rocm7):
    return require("MIOpen", lambda: find_real_miopen(rocm7))


@pytest.fixture(scope="module")
def programs(miopen, tmp_path_factory):
    source, output = tmp_path_factory.mktemp("cudnn"), tmp_path_factory.mktemp("miopen")
    for name in ("types.cpp", "geometry.cpp"):
        shutil.copy(FIXTURES / name, source)
    translate_tree(source, output, jobs=1)
    types, empty, header = output / "types.cpp", output / "empty.hip", output / "header.hip"
    empty.touch()
    header.write_text('#include "hipify_support/dnn_activation.h"\n')
    sources = {
        "device": (types, []),
        "host": (empty, [types]),
        "both": (header, [types]),
        "geometry": (output / "geometry.cpp", []),
    }
    return cache(lambda name: miopen.link(sources[name][0], output / name, sources[name][1]))


@pytest.mark.parametrize("kind", ERRORS)
@pytest.mark.parametrize("compiler", ["device", "host"])
def test_what_cudnn_does_is_done_alike(miopen, programs, compiler, kind):
    results, wanted = read(miopen.execute(programs(compiler), kind)), cudnn_results(kind)
    assert [name for name in wanted if results[name].status == "refused"] == []
    ours = [name for name in wanted if results[name].status == "done"]
    assert len(ours) == OURS[kind]
    assert [name for name in ours if results[name].values != expected(name, wanted[name])] == []


@pytest.mark.parametrize(
    ("compiler", "status"), [("device", "done"), ("both", "done"), ("host", "refused")]
)
def test_only_a_kernel_can_be_captured(miopen, programs, compiler, status):
    """So a file of the host compiler's has used the kernel of another file."""
    results = read(miopen.execute(programs(compiler), "bfloat16", capturing=True))
    assert results["bfloat16/relu/plain"].status == status


def test_groups_strides_and_statistics_match_plain_loops(miopen, programs):
    errors = dict(map(str.split, miopen.execute(programs("geometry")).splitlines()))
    assert len(errors) == 9
    assert [name for name, error in errors.items() if not float(error) < 1e-12] == []
