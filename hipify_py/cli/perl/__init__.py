"""`hipify-py perl`."""

import sys
from functools import partial

import click

from hipify_py._version import __version__
from hipify_py.cli.common import emit, emit_bytes
from hipify_py.cli.perl.flags import read_flags, usage
from hipify_py.cli.perl.run import run


class _ReadsItsOwnFlags(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.params["arguments"] = args
        return []


@click.command("perl", cls=_ReadsItsOwnFlags)
def command(arguments: list[str]) -> None:
    """Stand in for hipify-perl, with its flags and defaults."""
    flags = read_flags(arguments)
    say = partial(emit, err=True)
    if "help" in flags or not arguments:
        # Like the other commands for a bare `--help`; otherwise standard output is for code.
        emit(usage(), err=arguments != ["--help"])
    if "version" in flags:
        say(f"hipify-py, version {__version__}\n")
    sys.exit(run(flags, emit_bytes, say))
