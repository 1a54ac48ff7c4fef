import json
import os
from pathlib import Path

import pytest

from hipify_py.mirrors.pairing.selection import select
from hipify_py.mirrors.pairing.workspace import PastWorkspace
from hipify_py.mirrors.signatures.history import changes_since
from hipify_py.project.settings import find_settings
from tests.commandline import commit_all, git, hipify, read_tree
from tests.mirrors.project import HEADER, MIRROR, SOURCE

EDITS = {
    SOURCE: ("float factor) {", "double factor) {"),
    MIRROR: ("float factor) {", "double factor) {"),
    HEADER: ("float factor =", "double factor ="),
}


@pytest.fixture
def committed(example):
    commit_all(example.root)
    return example


def changes():
    (selection,) = select([Path()], find_settings)
    return list(changes_since(selection, PastWorkspace(selection.workspace, "HEAD")))


def outcomes():
    return [(c.kind, c.signature.item.bare_name, c.mirror, c.header) for c in changes()]


def test_the_listing_is_sorted_and_free_of_layout(example):
    expected = [
        SOURCE,
        "  void demo::scale::gpu_forward(cudaStream_t stream, ScaleState const &state, "
        "float const *input, float *output, index_t count, float factor)",
        "  void demo::scale::gpu_normalise(cudnnHandle_t handle, cudnnTensorDescriptor_t tensor, "
        "float const *input, float *output)",
        "  template <typename T, int Unroll> __launch_bounds__(256) __global__ void "
        "demo::scale::scale_kernel(T const *input, T *output, index_t count, T factor, "
        "Range range)",
    ]
    example.write({SOURCE: example.read(SOURCE).replace(" *", "\n* ").replace("x\n* ", "x * ")})
    assert hipify("signatures").out.splitlines() == expected


@pytest.mark.parametrize("followers", [(), (MIRROR,), (HEADER,), (MIRROR, HEADER)])
def test_who_followed_a_change(committed, followers):
    for name in (SOURCE, *followers):
        committed.edit(name, *EDITS[name])
    assert outcomes() == [("changed", "gpu_forward", MIRROR in followers, HEADER in followers)]


def test_what_is_no_change(committed):
    committed.edit(
        SOURCE, "cudaStream_t stream, ScaleState const", "gpuStream_t s, const ScaleState"
    )
    committed.edit(SOURCE, "0.5f", "0.25f")
    assert changes() == []


def test_a_rename_is_a_removal_and_an_addition(committed):
    committed.edit(SOURCE, "gpu_normalise", "gpu_softmax")
    assert outcomes() == [
        ("removed", "gpu_normalise", False, False),
        ("added", "gpu_softmax", False, None),
    ]
    committed.edit(MIRROR, "gpu_normalise", "gpu_softmax")
    committed.edit(HEADER, "gpu_normalise", "gpu_softmax")
    assert [outcome[2:] for outcome in outcomes()] == [(True, True), (True, True)]


def test_deleted_and_moved_files(committed):
    os.rename(SOURCE, "src/cuda/scale_kernels.cu")
    assert changes() == []
    os.remove("src/cuda/scale_kernels.cu")
    assert {(kind, mirror) for kind, _, mirror, _ in outcomes()} == {("removed", False)}


def test_markdown_keeps_code_inside_its_cell(committed):
    added = "bool operator|(Range a, Range b) { return true; }\n"
    committed.edit(SOURCE, "void gpu_forward", added + "void gpu_forward")
    git(committed.root, "tag", "a`b")
    row = hipify("signatures", "--against", "a`b", "--format", "markdown").out.splitlines()
    assert row[2] == "1 signature change since `` a`b ``; 1 not followed."
    assert row[-1] == (
        f"| `{SOURCE}` | added | `+ bool demo::scale::operator\\|(Range a, Range b)` "
        "| **did not follow** | none |"
    )


def test_the_command_leaves_the_work_tree_alone(committed):
    committed.edit(SOURCE, *EDITS[SOURCE])
    before = read_tree(committed.root), git(committed.root, "status", "--porcelain").stdout
    done = hipify("signatures", "--against", "HEAD", "--format", "json")
    document = json.loads(done.out)
    assert done.returncode == 1
    assert document["findings"][0]["code"] == "signature-not-followed"
    assert document["changes"][0]["new"].endswith("double factor)")
    assert (
        read_tree(committed.root),
        git(committed.root, "status", "--porcelain").stdout,
    ) == before
    done = hipify("signatures", "--against", "no-such-branch")
    assert (done.returncode, "no commit 'no-such-branch'" in done.err) == (2, True)
