"""Seeded random edits on both sides. `MERGE_SEEDS=5000` tries more of them."""

import copy
import os
import random
import re

import pytest
import tree_sitter
import tree_sitter_cpp

from hipify_py.merge import merge
from tests.merge.programs import Author, Layout, bodies

SEEDS = range(int(os.environ.get("MERGE_SEEDS", 100)))
BASE, HAND, UPSTREAM = 10000, 20000, 30000
PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
MARKED = re.compile(r"(?ms)^<{7} .*?\n(.*?)^\|{7} .*?^={7}\r?\n(.*?)^>{7} .*?\n")


def authors(seed):
    chance = random.Random(seed)
    return chance, *(Author(chance, first) for first in (BASE, HAND, UPSTREAM))


def merged(base, edited, new, **options):
    return merge(base, edited, new, "a.cpp", origin="a.cu", **options)


def without_comments(text):
    return re.sub("//.*", "", text)


def numbers(text):
    return [int(each) for each in re.findall(r"\d{5}", text)]


def in_code(text):
    return set(numbers(without_comments(text)))


def is_well_formed(text):
    plain = re.sub(r"<<<(.*)>>>", r"(\1)", text)
    tree = PARSER.parse(plain.encode()).root_node
    # The parser takes a stray `else` for the name of a type.
    return not tree.has_error and str(tree).count("(else_clause") == len(
        re.findall(r"(?<!#)else", text)
    )


@pytest.mark.parametrize("is_cpp", [True, False])
def test_no_edit_is_lost_without_a_conflict(is_cpp):
    clean = 0
    for seed in SEEDS:
        chance, first, hand, upstream = authors(seed)
        program, layout = first.program(), first.layout()
        own_layout = hand.layout() if is_cpp and seed % 2 else layout
        base = layout.text(program)
        edited = own_layout.text(hand.edited(program, chance.randint(1, 4)))
        new = layout.text(upstream.edited(program, chance.randint(1, 4)))
        result = merged(base, edited, new, conflicts="mark", is_cpp=is_cpp)
        own_side = MARKED.sub(r"\1", result.text)
        shown = "".join(finding.message for finding in result.findings)
        assert {n for n in numbers(edited) if n >= HAND} <= set(numbers(own_side)), seed
        missing = in_code(new) - in_code(base) - set(numbers(result.text + shown))
        assert not missing or "more lines" in shown, seed
        # By lines, one that was moved and indented anew is a new line.
        assert not (is_cpp and in_code(own_side) & in_code(base) - in_code(edited)), seed
        assert is_well_formed(own_side) or not is_cpp, seed
        left = merged(base, edited, new, is_cpp=is_cpp)
        if any(finding.code == "merge-conflict" for finding in result.findings):
            assert (left.text, left.base) == (edited, base), seed
            assert merged(base, edited, new, pending=left.pending, is_cpp=is_cpp) == left, seed
            resolved = merged(base, edited, new, pending=left.pending, resolved=True, is_cpp=is_cpp)
            assert resolved.text.split() == own_side.split(), seed
            continue
        clean += 1
        found = numbers(without_comments(result.text))
        assert left == result, seed
        assert len(found) == len(set(found)) or not is_cpp, seed
        assert not set(found) & in_code(base) - in_code(new), seed
        assert set(found) >= in_code(edited) & in_code(new), seed
        assert result.text.count("\r") == result.text.count("\n") * ("\r" in edited), seed
    assert len(SEEDS) / 2 < clean < len(SEEDS)


def test_changes_to_different_values_give_both_in_the_copys_style():
    for seed in SEEDS:
        chance, first, hand, upstream = authors(seed)
        program, layout, own_layout = first.program(), first.layout(), hand.layout()
        own, new, both = (copy.deepcopy(program) for _ in range(3))
        nodes = ([node for body in bodies(each) for node in body] for each in (own, new, both))
        for ours, theirs, expected in zip(*nodes, strict=True):
            for which in range(len(expected.values)):
                if chance.random() < 0.3 and expected.form[0] != "/":
                    author, node = chance.choice(((hand, ours), (upstream, theirs)))
                    author.change_a_value(node, which)
                    expected.values[which] = node.values[which]
        result = merged(layout.text(program), own_layout.text(own), layout.text(new))
        assert result[:2] == (own_layout.text(both), []), seed


def test_a_copy_that_differs_only_in_style_takes_any_change():
    for seed in SEEDS:
        chance, first, hand, upstream = authors(seed)
        program, layout = first.program(), Layout(spare_braces=bool(seed % 2))
        own_layout = hand.layout()
        new = upstream.edited(program, chance.randint(1, 6))
        result = merged(layout.text(program), own_layout.text(program), layout.text(new))
        assert result.findings == [], seed
        assert numbers(result.text) == numbers(layout.text(new)), seed
        assert is_well_formed(result.text), seed


def test_changes_that_the_copy_already_has_are_not_made_again():
    for seed in SEEDS:
        chance, first, hand, upstream = authors(seed)
        program, layout = first.program(), first.layout()
        new = upstream.edited(program, chance.randint(1, 6))
        edited = hand.layout().text([*new, hand.function()])
        result = merged(layout.text(program), edited, layout.text(new))
        assert result.findings == [], seed
        assert re.findall(r"\w+", result.text) == re.findall(r"\w+", edited), seed
