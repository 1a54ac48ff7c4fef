import re

import pytest

from hipify_py.source.patterns import regex


def test_a_pattern_is_compiled_on_first_use():
    broken = regex("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")


def test_a_pattern_keeps_its_flags():
    assert regex("a.b", re.DOTALL | re.IGNORECASE).findall("A\nb axb") == ["A\nb", "axb"]
