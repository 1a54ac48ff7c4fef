"""The emulator's lockstep, its printf, and programs of several files."""

import pytest

from devtools.toolchains.process import CommandFailed
from tests.paths import ROOT

FILES = [ROOT / "fixtures/devtools/two_files" / name for name in ("main.cpp", "other.cpp")]


@pytest.fixture(scope="module")
def run(wavefront, tmp_path_factory):
    program = wavefront.build(FILES, output=tmp_path_factory.mktemp("wide") / "program")
    return lambda name: wavefront.execute(program, name)


def test_files_share_functions_and_variables_but_not_static_ones(run):
    assert run("files") == "main: own 100, counter 15\nother: own 2, counter 15\n"


def test_lanes_print_in_step(run):
    rounds_and_lanes = ("0.0", "0.1", "1.0", "1.1")
    assert run("print") == "".join(f"{each} text 0.5 {1 << 40}|" for each in rounds_and_lanes)


def test_lanes_rejoin_in_each_round_and_behind_the_loop(run):
    assert run("rejoin") == "48362412 32\n3224 32\n"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (
            "spin",
            r"lanes 0x2 of wavefront 0 wait for ever in acquire \(main.cpp:33\), "
            r"called from spin \(main.cpp:36\); lanes 0x1 cannot go on",
        ),
        ("rally", r"wait for ever in rally \(main.cpp:45\)"),
        ("part", r"barrier in part \(main.cpp:5[48]\), after .* part \(main.cpp:5[48]\)"),
    ],
)
def test_a_wait_within_a_wavefront_fails_with_its_place(run, name, message):
    with pytest.raises(CommandFailed, match=message):
        run(name)


@pytest.mark.slow
def test_on_32_lanes_warps_wait_for_each_other(wavefront, tmp_path):
    program = wavefront.build(FILES, output=tmp_path / "program", lanes=32)
    assert wavefront.execute(program, "rally") == "6 strokes\n"
    assert wavefront.execute(program, "part") == ""
    with pytest.raises(CommandFailed, match="wait for ever in acquire"):
        wavefront.execute(program, "spin")
