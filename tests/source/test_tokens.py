import pytest

from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.token_lists import split, texts
from hipify_py.source.tokens import token_after, token_before, tokenize_text


def test_tokens_are_those_that_baselines_were_made_from():
    code = "a<<=1'000 +1e-3f/*c*/>>b->c...d::e!=R\"(x y)\" ' ' &&++f##g<=h"
    assert "|".join(texts(tokenize_text(code))) == (
        "a|<|<|=|1'000|+|1e-3f|>|>|b|->|c|...|d|::|e|!=|R|\"(x y)\"|' '|&&|++|f|##|g|<|=|h"
    )


@pytest.mark.parametrize("token", ["::", "->", "+=", "==", "...", "++", "<", "name"])
def test_neighbours_are_the_same_tokens(token):
    source = Source(f"a {token} b", "x.cu")
    assert token_after(source, 1).name == token_before(source, len(token) + 3).name == token


@pytest.mark.parametrize(
    ("listed", "items"),
    [
        ("expressions", ["f(a, b)", "g<1, 2>(c)", "T{1, 2}", "x[1, 2]"]),
        ("expressions", ["a < b", "c > d"]),
        ("expressions", ["a < b && c", "d > (e)"]),
        ("expressions", ["a << b", "c > (d)", "e <= f", "g > (h)"]),
        ("expressions", ["A<B<1, 2>, T&&>::c", "D<1 << 2, (3 > 4)>()"]),
        ("declarations", ["A<int, B<1, 2>> a", "If<x || y, int> b", "If<n <= 2, int> c"]),
    ],
)
def test_text_and_tokens_split_alike(listed, items):
    code = ", ".join(items)
    spans = Source(f"({code})", "x.cu").brackets.split(Span(1, len(code) + 1), listed)
    assert [span.of(f"({code})") for span in spans] == items
    parts = split(tokenize_text(code), listed)
    assert [code[part[0].offset : part[-1].end] for part in parts] == items


def test_the_preprocessor_knows_only_parentheses():
    parts = split(tokenize_text("f(a, b), T<c, d>(), {e, g}"), "macro arguments")
    assert ["".join(texts(part)) for part in parts] == ["f(a,b)", "T<c", "d>()", "{e", "g}"]


@pytest.mark.parametrize("arguments", ["<int>", "<A<B>, (1 > 2), 1 << 2>", "<n <= 2, a ? b : c>"])
def test_templates_match_from_either_end(arguments):
    brackets = Source(f"k{arguments}(x);", "x.cu").brackets
    assert brackets.template_end(1, 100) == len(arguments) + 1
    assert brackets.template_start(len(arguments)) == 1
