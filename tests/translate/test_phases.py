"""The order of the rules within a phase means nothing."""

import random

import pytest

from hipify_py import Options
from hipify_py.project.files import read_source
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.project.tables import load_tables
from hipify_py.source.span import Regions
from hipify_py.translate.contract import Unit
from hipify_py.translate.engine import translate_source
from hipify_py.translate.phases import PHASES
from hipify_py.translate.rewriting.edits import Edit
from tests.paths import ROOT

TABLES = load_tables()
FOLDERS = ("fixtures/cases", "fixtures/translate", "fixtures/types", "fixtures/warps", "kernels")
each_folder = pytest.mark.parametrize("folder", FOLDERS)


def inputs(folder):
    return sorted((ROOT / folder).rglob("*.cu"))


def translation(path, options, phases):
    outcome = translate_source(read_source(path), TABLES, options, ProjectFiles(".cpp"), phases)
    return outcome.text, outcome.findings, outcome.support_headers


@each_folder
def test_shuffling_the_rules_of_each_phase_changes_nothing(folder):
    chance = random.Random(0)
    for path in inputs(folder):
        options = Options(warp=chance.choice(("32", "native")))
        backwards = tuple(phase._replace(rules=phase.rules[::-1]) for phase in PHASES)
        shuffled = tuple(
            p._replace(rules=tuple(chance.sample(p.rules, len(p.rules)))) for p in PHASES
        )
        expected = translation(path, options, PHASES)
        assert translation(path, options, backwards) == expected, path
        assert translation(path, options, shuffled) == expected, path


def test_the_order_of_the_phases_does_matter():
    path = ROOT / "fixtures/cases/core/include-implicit-runtime/input.cu"
    assert translation(path, Options(), PHASES[::-1]) != translation(path, Options(), PHASES)


@each_folder
@pytest.mark.parametrize("warp", ["32", "native"])
def test_no_two_rules_of_a_phase_replace_the_same_text(folder, warp):
    for path in inputs(folder):
        unit = Unit(read_source(path), TABLES, Options(warp=warp), ProjectFiles(".cpp"))
        unit.header_so_far = lambda header: Unit(header, TABLES, Options(), ProjectFiles(".cpp"))
        for phase in PHASES:
            results, taken = [], Regions()
            for rule in phase.rules:
                own = list(rule(unit))
                dropped = [s for edit in own if isinstance(edit, Edit) for s in edit.dropped()]
                clashes = [s for s in dropped if any(at in taken for at in range(*s))]
                assert [s.of(unit.source.text) for s in clashes] == [], (path, rule.__name__)
                results, taken = results + own, Regions(taken, dropped)
            unit.end_phase(results)
