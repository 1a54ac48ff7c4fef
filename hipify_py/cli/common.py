"""Flags and output that several commands share."""

import errno
import functools
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.options import CHOICES
from hipify_py.project.settings import Settings, find_settings, read_settings
from hipify_py.reporting import FORMATS, render

Command = Callable[..., None]
PATH = click.Path(path_type=Path, readable=False)

format_option = click.option(
    "--format", "format_", type=click.Choice(FORMATS), default="text", help="How to print findings."
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), help="Processes to use. [default: all cores]"
)
hipcc_option = click.option(
    "--hipcc", metavar="COMMAND", help="How to run the HIP compiler. [default: hipcc]"
)
exclude_option = click.option(
    "--exclude",
    multiple=True,
    metavar="PATTERN",
    help="Leave out what matches, written as in .gitignore. Repeatable.",
)
conflicts_option = click.option(
    "--conflicts",
    type=click.Choice(("leave", "mark")),
    default="leave",
    help="Leave a file with a conflict alone, or merge it and leave markers. [default: leave]",
)
resolved_option = click.option(
    "--resolved", is_flag=True, help="Settle every conflict in favour of the edited file."
)
_SUFFIX_OPTION = click.option(
    "--suffix",
    type=click.Choice(CHOICES["suffix"]),
    help="What .cu becomes. [default: .cpp; in place, .cu]",
)
_SUPPORT_DIR_OPTION = click.option(
    "--support-dir", type=PATH, help="Where the support headers live."
)
_SETTINGS_OPTIONS = (
    click.option(
        "--launch",
        type=click.Choice(CHOICES["launch"]),
        help="Write launches as hipLaunchKernelGGL, or keep <<<>>>. [default: ggl]",
    ),
    click.option(
        "--warp",
        type=click.Choice(CHOICES["warp"]),
        help="Keep 32-lane warps, or use the target's own width. [default: 32]",
    ),
    _SUFFIX_OPTION,
    click.option("--arch", multiple=True, help="AMD targets, by commas. [default: gfx942]"),
    click.option(
        "--rocm",
        type=click.Choice(CHOICES["rocm"]),
        help="The oldest ROCm that the output is for. [default: 6.4]",
    ),
    click.option("--mappings", multiple=True, type=PATH, help="A mapping table of your own."),
    _SUPPORT_DIR_OPTION,
    click.option("--config", type=PATH, help="The settings file. [default: the nearest one]"),
)


@dataclass(frozen=True)
class SettingsFlags:
    config: Path | None
    mappings: tuple[Path, ...]
    overrides: dict[str, Any]

    def settings_for(self, path: Path) -> Settings:
        found = read_settings(self.config) if self.config else find_settings(path)
        settings = found.overridden(self.overrides, self.mappings)
        _ = settings.options  # Reject a bad flag before any work is done.
        return settings


def settings_options(command: Command, writes_files: bool = True) -> Command:
    """Add the flags that override settings. The command gets them as one `flags` argument."""

    @functools.wraps(command)
    def with_flags(**given: Any) -> None:
        overrides = {name: given.pop(name, None) for name in CHOICES}
        overrides["arch"] = tuple(name for text in given.pop("arch") for name in text.split(","))
        support_dir = given.pop("support_dir", None)
        overrides["support-dir"] = support_dir and str(support_dir.absolute())
        flags = SettingsFlags(given.pop("config"), given.pop("mappings"), overrides)
        command(flags=flags, **given)

    decorated: Command = with_flags
    for option in reversed(_SETTINGS_OPTIONS):
        if writes_files or option not in (_SUFFIX_OPTION, _SUPPORT_DIR_OPTION):
            decorated = option(decorated)
    return decorated


def emit(text: str, err: bool = False) -> None:
    """Print UTF-8 whatever the locale, with bytes that were not valid text as they came."""
    emit_bytes(text.encode("utf-8", "surrogateescape"), err)


def emit_bytes(data: bytes, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    name = "standard error" if err else "standard output"
    if not data:
        return
    try:
        if stream is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        stream.flush()
        rest = memoryview(data)
        while rest:  # Unbuffered, a write may take only a part.
            rest = rest[stream.buffer.write(rest) :]
        stream.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise HipifyError(f"{name}: cannot be written: {error.strerror}") from error


def print_findings(
    findings: Sequence[Finding],
    format_: str,
    extra: Mapping[str, Any] | None = None,
    err: bool = False,
) -> None:
    emit(render(findings, format_, extra), err)


@contextmanager
def progress_bar(length: int, label: str) -> Iterator[Callable[[], None]]:
    """A function to call after each item. The bar shows only on a terminal."""
    if length < 2 or not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    with click.progressbar(length=length, label=label, file=sys.stderr, show_pos=True) as bar:
        yield lambda: bar.update(1)
