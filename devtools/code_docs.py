"""Write docs/codes.md from `codes.yaml`: `python -m devtools.code_docs`."""

from pathlib import Path

from hipify_py.codes import all_codes

PAGE = Path(__file__).resolve().parents[1] / "docs" / "codes.md"
_HEAD = """\
<!-- Written by `python -m devtools.code_docs`, from hipify_py/codes.yaml. -->

# Findings

A finding has a `code`, a `severity`, a `path`, a `line` and `column` of the input (both from 1), a
`message` with the next step, and a `symbol`: the qualified name of its function, or null.

| `--format` | Output |
|---|---|
| `text` | `path:line:column: severity: message [code]` |
| `json` | One object, whose `findings` is a list of objects with the fields above |
| `sarif` | A SARIF 2.1.0 log |
| `github` | Workflow commands, which GitHub shows as annotations |

Where standard output holds a translation or a diff, findings go to standard error.

| Exit status | Meaning |
|---|---|
| 0 | Done, with at most warnings and notes |
| 1 | Errors or drift. All output is still written |
| 2 | Misuse, or a file could not be processed. The other files are still written |

## Codes

`hipify-py explain CODE` prints these too. [Markers](settings.md#markers) silence single findings.

| Code | Meaning | Next step |
|---|---|---|
"""


def current_page() -> str:
    rows = ((f"`{name}`", *code) for name, code in sorted(all_codes().items()))
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows)
    return _HEAD + "".join(f"| {' | '.join(row)} |\n" for row in cells)


if __name__ == "__main__":
    PAGE.write_text(current_page())
