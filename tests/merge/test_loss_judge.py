"""The replay benchmark's search for lost hand edits must be able to fail."""

import pytest

from benchmarks.hand_edits import Texts, lost_edits

OLD = "int threads = 256;\nwait(stream);\nrun(threads, 2);\n"
NEW = OLD.replace("2)", "3)")


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("256", "512", "lost: 512"),
        ("256;", "256;  // Tuned", "lost: / / Tuned"),
        ("wait(stream);\n", "", "back: ; wait ( stream )"),
    ],
)
def test_it_tells_a_merge_from_an_overwrite(before, after, verdict):
    mirror, both = OLD.replace(before, after), NEW.replace(before, after)
    assert list(lost_edits(Texts(OLD, OLD, NEW, mirror, both, both))) == []
    assert list(lost_edits(Texts(OLD, OLD, NEW, mirror, NEW, both))) == [verdict]
