"""`hipify-py explain`."""

from pathlib import Path

import click

from hipify_py.cli.common import SettingsFlags, emit, settings_options
from hipify_py.reporting.explanations import explain


@click.command("explain")
@click.argument("name")
@settings_options
def command(name: str, flags: SettingsFlags) -> None:
    """Show what a CUDA name or header becomes, or what a finding code means."""
    emit(explain(name, flags.settings_for(Path()).tables()))
