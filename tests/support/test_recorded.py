"""Translated programs print, on an emulated AMD GPU, what their originals printed on NVIDIA's."""

import shutil
import subprocess
import sys

import pytest

from devtools.recording.compare import differences
from devtools.recording.programs import ROOT, Program, Recording, all_programs


@pytest.fixture(scope="module")
def program(request):
    return request.param


@pytest.fixture(scope="module")
def translated(program, tmp_path_factory):
    cuda, hip = tmp_path_factory.mktemp("cuda"), tmp_path_factory.mktemp("hip") / "out"
    for source in program.sources():
        copy = cuda / source.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
    command = [sys.executable, "-m", "hipify_py", "translate", cuda, "-o", hip]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return hip / f"{program.name}.cpp"


ON_BOTH_WIDTHS = ("warp/intrinsics", "warp/groups", "warp/wmma")
RUNS = [
    pytest.param(
        program,
        lanes,
        id=f"{program.name}-{lanes}",
        marks=[pytest.mark.slow] * (lanes == 32 and program.name not in ON_BOTH_WIDTHS),
    )
    for program in all_programs()
    for lanes in ([64] if program.name.startswith("intrinsics/") else [64, 32])  # No lanes meet.
]


@pytest.mark.parametrize(("program", "lanes"), RUNS, indirect=["program"])
def test_translation_prints_the_recorded_values(program, translated, wavefront, lanes):
    assert_as_recorded(program, wavefront.run(translated, lanes=lanes))


@pytest.mark.slow
@pytest.mark.parametrize("arch", ["gfx90a", "gfx950", "gfx1201", "gfx1030"])
@pytest.mark.parametrize(
    "program",
    [p for p in all_programs() if p.name in ("ptx/matrices", "ptx/matrix_texts", "warp/wmma")],
    ids=lambda program: program.name,
    indirect=True,
)
def test_matrix_products_on_the_other_targets(program, translated, wavefront, arch):
    assert_as_recorded(program, wavefront.run(translated, arch=arch))


@pytest.mark.slow
@pytest.mark.parametrize("arch", ["gfx908", "gfx90a", "gfx950", "gfx1201"])
@pytest.mark.parametrize(
    "program", [p for p in all_programs() if p.name == "warp/patterns"], indirect=True
)
def test_constant_shuffles_on_the_other_targets(program, translated, wavefront, arch):
    assert_as_recorded(program, wavefront.run(translated, arch=arch))


def assert_as_recorded(program, output):
    again = f"run `python -m devtools.recording {program.name}` on an NVIDIA GPU"
    assert program.recording_path.exists(), f"there is no recording: {again}"
    recording = Recording.load(program.recording_path)
    assert recording.digest == program.digest(), f"the program has changed: {again}"
    assert recording.output.strip()
    wrong = list(differences(recording.output, output))
    assert not wrong, f"{len(wrong)} differences from {recording.card}:\n" + "\n".join(wrong[:40])


@pytest.mark.parametrize(
    ("recorded", "actual", "count"),
    [
        ("a: 1 2\nb: 3\n", "a: 1 2\nb: 3\n", 0),
        ("a: 1 2\nb: 3\n", "a: 1 3\n", 2),
        ("a: 1.0\n", "a: 1.00\n", 1),
        ("a ~ rel 1e-3 abs 0: 1 nan inf\n", "a ~ rel 1e-3 abs 0: 1.0005 nan inf\n", 0),
        ("a ~ rel 1e-3 abs 0: 1 nan inf 4\n", "a ~ rel 1e-3 abs 0: 1.01 0 1e38\n", 4),
        ("a ~ rel 0 abs 0.1: 0\n", "a ~ rel 0 abs 0.1: 0.05\n", 0),
        ("a ~ rel 0 abs 0: 0\n", "a ~ rel 0 abs 0.1: 0.05\n", 1),
    ],
)
def test_only_lines_with_a_tolerance_may_differ(recorded, actual, count):
    assert len(list(differences(recorded, actual))) == count


def test_digest_follows_code_and_headers_but_not_comments(tmp_path):
    def digest(code, header):
        (tmp_path / "a.cu").write_text(f'#include "a.h"\n{code}')
        (tmp_path / "a.h").write_text(header)
        return Program(tmp_path / "a.cu").digest()

    original = digest('f("//a", 1);', "int x;")
    assert digest('f( "//a",\n 1); // why', "/* what */ int x;") == original
    assert digest('f("//b", 1);', "int x;") != original
    assert digest('f("//a", 1);', "int y;") != original
