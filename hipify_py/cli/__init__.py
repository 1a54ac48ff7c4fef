"""The `hipify-py` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
import importlib
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from hipify_py._version import __version__
from hipify_py.errors import HipifyError

COMMANDS = (
    "exec",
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
        with _reporting_failure():
            return super().invoke(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reporting_failure():  # `--help` and `--version` print from here.
            return super().parse_args(ctx, args)


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except HipifyError as error:
        _leave(2, f"error: {error}")
    except BrokenPipeError:  # The reader has had enough, as `head` does, and needs no message.
        _leave(2)
    except OSError as error:
        _leave(
            2, f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}"
        )
    except KeyboardInterrupt:
        _leave(128 + signal.SIGINT, "interrupted")


def _leave(status: int, message: str = "") -> NoReturn:
    from hipify_py.reporting import printable

    if message:
        with suppress(OSError):
            click.echo("hipify-py: " + "\n".join(map(printable, message.split("\n"))), err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again on the way out, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hipify-py")
def main() -> None:
    """Translate CUDA to HIP, and keep HIP mirrors in step with their CUDA sources.

    Exit status: 0 when done, with at most warnings; 1 for errors or drift; 2 for misuse or a
    file that could not be processed.
    """
    # Leaving by an exception lets a write that is under way remove its draft.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
