"""Findings in each format, with text that would break out of it if it were not escaped."""

import json
import re

import yaml
from sarif_pydantic import Sarif

from hipify_py.codes import all_codes
from hipify_py.findings import Finding
from hipify_py.project.tables import load_tables
from hipify_py.reporting import render
from tests.paths import ROOT

FINDING = Finding(
    code="unsupported-api",
    severity="note",
    path="a b/é,1:2.cu",
    line=3,
    column=7,
    message="100% \x1b[2J first\n::error::second",
    symbol="ns::f",
)


def test_text():
    assert render([FINDING], "text") == (
        "a b/é,1:2.cu:3:7: note: 100% \\x1b[2J first [unsupported-api]\n  | ::error::second\n"
    )


def test_github():
    assert render([FINDING], "github") == (
        "::notice file=a b/é%2C1%3A2.cu,line=3,col=7,title=unsupported-api"
        "::100%25 \\x1b[2J first%0A::error::second\n"
    )


def test_sarif():
    log = render([FINDING], "sarif")
    (run,) = Sarif.model_validate_json(log).runs
    (result,) = run.results
    assert json.loads(log)["version"] == "2.1.0"
    assert run.tool.driver.rules[result.rule_index].id == result.rule_id == "unsupported-api"
    assert result.message.text == FINDING.message
    place = result.locations[0].physical_location
    assert place.artifact_location.uri == "a%20b/%C3%A9%2C1%3A2.cu"
    assert (place.region.start_line, place.region.start_column) == (3, 7)


def test_every_code_in_use_is_explained_and_every_explained_code_is_in_use():
    source = "".join(path.read_text() for path in (ROOT / "hipify_py").rglob("*.py"))
    tables = load_tables()
    rows = [*tables.rows(), *map(tables.header, tables.headers)]
    targets = [target for row in rows for target in (row.target, *(f.target for f in row.calls))]
    used = {target.remark.code for target in targets if target.remark}
    patterns = (r'"(?:error|warning|note)",\s*"([a-z-]+)",', r'\bcode ?= ?"([a-z-]+)"')
    used.update(code for pattern in patterns for code in re.findall(pattern, source))
    assert used - {"warning", "note"} - set(all_codes()) == set()
    assert [code for code in all_codes() if code not in used and f'"{code}"' not in source] == []


def test_no_code_is_defined_twice():
    entries = yaml.compose((ROOT / "hipify_py/codes.yaml").read_text()).value
    assert len(entries) == len(all_codes())
