"""The `hipify-py` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
import importlib
import signal
import sys
from typing import Any

import click

from hipify_py._version import __version__
from hipify_py.errors import HipifyError

COMMANDS = (
    "translate",
    "check",
    "signatures",
    "verify",
    "sync",
    "report",
    "perl",
    "explain",
    "support",
)


class _Commands(click.Group):
    """Imports only the command that runs, and turns bad input into a message and status 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Little here is garbage, and looking for it takes time, above all on the way out.
        gc.set_threshold(50_000, 2, 2)
        atexit.register(gc.freeze)
        from hipify_py.reporting import printable

        try:
            return super().invoke(ctx)
        except HipifyError as error:
            lines = map(printable, str(error).split("\n"))
            click.echo("hipify-py: error: " + "\n".join(lines), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("hipify-py: interrupted", err=True)
            ctx.exit(128 + signal.SIGINT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hipify-py")
def main() -> None:
    """Translate CUDA to HIP, and keep HIP mirrors in step with their CUDA sources.

    Exit status: 0 when done, with at most warnings; 1 for errors or drift; 2 for misuse or a
    file that could not be processed.
    """
    # Leaving by an exception lets a write that is under way remove its draft.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
