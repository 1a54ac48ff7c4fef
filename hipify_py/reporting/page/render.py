"""Filling in the page's templates."""

import base64
import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from hipify_py._version import __version__
from hipify_py.findings import Finding, in_reading_order
from hipify_py.options import Options
from hipify_py.project.alignment import Parts
from hipify_py.project.files import shown
from hipify_py.project.survey import FileSurvey
from hipify_py.reporting import printable
from hipify_py.reporting.page.causes import group_findings
from hipify_py.reporting.page.summary import libraries_of, listings_of, tally_of

_TEMPLATES = Path(__file__).parent / "templates"
# These would make a line read in another order than the compiler's.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Project(NamedTuple):
    title: str
    root: Path
    options: Options
    outputs: Mapping[str, Path]


class MirrorDrift(NamedTuple):
    sets: int
    findings: Sequence[Finding]
    known: int  # What the baseline hides.


def render_page(project: Project, files: Sequence[FileSurvey], drift: MirrorDrift | None) -> str:
    listings = listings_of(files)
    script = (_TEMPLATES / "page.js").read_text("utf-8")
    return (
        _environment(project.root)
        .get_template("page.html")
        .render(
            title=project.title,
            version=__version__,
            options=project.options,
            files=files,
            tally=tally_of(*files),
            groups=group_findings(in_reading_order(f for file in files for f in file.findings)),
            libraries=libraries_of(files),
            listings=listings,
            anchors={listing.file.path: f"f{index}" for index, listing in enumerate(listings, 1)},
            outputs=project.outputs,
            drift=drift,
            drift_groups=group_findings(drift.findings if drift else ()),
            style=Markup((_TEMPLATES / "page.css").read_text("utf-8")),
            script=Markup(script),
            script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
        )
    )


def _environment(root: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: _visible(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "relative": lambda path: shown(os.path.relpath(path, root)),
        "number": "{:,}".format,
        "counted": lambda number, noun: f"{number:,} {noun}{'' if number == 1 else 's'}",
        "marked": _marked,
        "prose": partial(_prose, _root_prefix(root)),
    }
    return environment


def _visible(text: str) -> str:
    """With control characters and bytes that are not text spelled out."""
    return _DIRECTION_MARKS.sub(lambda match: f"\\u{ord(match[0]):04x}", printable(text))


def _in_turn(parts: Sequence[str], tag: str) -> Markup:
    """Escaped text, with every second part inside the tag."""
    texts = (escape(_visible(part)) for part in parts)
    return Markup("".join(f"<{tag}>{t}</{tag}>" if i % 2 else t for i, t in enumerate(texts)))


def _marked(parts: Parts) -> Markup:
    return _in_turn(parts, "b")


def _root_prefix(root: Path) -> re.Pattern[str]:
    """How messages may spell the project's folder, which the page's reader has elsewhere."""
    spellings = sorted({shown(root), shown(os.path.abspath(root)), shown(os.path.relpath(root))})
    return re.compile(rf"(?<![^\s(])(?:{'|'.join(map(re.escape, spellings))})/")


def _prose(root_prefix: re.Pattern[str], message: str) -> Markup:
    """Backquotes become code. Lines after the first are an excerpt, and keep their layout."""
    first, *rest = message.split("\n")
    excerpt = Markup("\n").join(_visible(root_prefix.sub("", line)) for line in rest)
    prose = _in_turn(re.split(r"`([^`]+)`", root_prefix.sub("", first)), "code")
    return prose + Markup('<span class="excerpt">{}</span>').format(excerpt) if rest else prose
