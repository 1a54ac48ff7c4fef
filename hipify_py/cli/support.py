"""`hipify-py support`."""

from pathlib import Path

import click

from hipify_py import support
from hipify_py.cli.common import PATH, emit
from hipify_py.project.files import shown
from hipify_py.project.output import replace_safely
from hipify_py.project.settings import find_settings
from hipify_py.reporting import count, printable


@click.command("support")
@click.argument("folder", required=False, type=PATH)
def command(folder: Path | None) -> None:
    """Write the support headers that translated code may include.

    FOLDER defaults to the support-dir setting, or else to hipify_support. A header there that
    differs is first copied to NAME.prehip, unless git has it.
    """
    folder = folder or find_settings(Path()).support_dir or Path(support.DEFAULT_FOLDER)
    headers = support.headers_for(support.header_names())
    for name, data in headers.items():
        replace_safely(folder / name, data)
    emit(f"{count(len(headers), 'support header')} in {printable(shown(folder))}.\n")
