"""kernels/hip is what the tool writes, and agrees with the originals and the headers."""

import json
import shutil
import subprocess
import sys

import pytest

from devtools.kernel_harness.build import KERNELS


def findings_of(*arguments):
    command = [sys.executable, "-m", "hipify_py", *map(str, arguments), "--format=json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["findings"]


def files_under(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(KERNELS, tmp_path / "kernels")


def test_mirrors_are_what_sync_writes(copy):
    shutil.rmtree(copy / "hip")
    assert [each for each in findings_of("sync", copy) if each["severity"] != "note"] == []
    fresh, stored = files_under(copy / "hip"), files_under(KERNELS / "hip")
    stale = sorted(name for name in fresh | stored if fresh.get(name) != stored.get(name))
    assert not stale, "run: rm -r kernels/hip && hipify-py sync kernels"


def test_check_finds_no_drift():
    assert findings_of("check", KERNELS) == []


def test_check_compares_the_launchers_with_their_headers(copy):
    header = copy / "include/gemm_kernels.h"
    header.write_text(header.read_text().replace("Stream stream", "int device, Stream stream"))
    assert "kernels::gemm" in {finding["symbol"] for finding in findings_of("check", header)}
