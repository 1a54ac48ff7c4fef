"""`hipify-py exec`."""

import os
import shutil
import sys
from functools import partial
from pathlib import Path

import click

from hipify_py.cli.common import PATH, SettingsFlags, hipcc_option, settings_options
from hipify_py.errors import HipifyError
from hipify_py.project.cache import prune
from hipify_py.project.files import write_file
from hipify_py.toolchain.hipcc import find_hipcc
from hipify_py.toolchain.stand_in import client
from hipify_py.toolchain.stand_in.environment import RECORD, build_environment
from hipify_py.toolchain.stand_in.server import Answer, start_server
from hipify_py.toolchain.stand_in.toolkit import Choices, make_toolkit
from hipify_py.toolchain.verify.database import FILE_NAME, read_database


@click.command("exec", context_settings={"allow_interspersed_args": False})
@click.argument("words", nargs=-1, required=True, type=click.UNPROCESSED, metavar="-- COMMAND...")
@hipcc_option
@click.option(
    "-p",
    "--compile-commands",
    type=PATH,
    help=f"Record the build's commands in this {FILE_NAME}, for verify.",
)
@partial(settings_options, writes_files=False)
def command(
    words: tuple[str, ...], hipcc: str | None, compile_commands: Path | None, flags: SettingsFlags
) -> None:
    """Run a CUDA build, such as make or cmake, so that it builds for AMD.

    Its nvcc translates each source and calls hipcc. Your files are not changed.
    """
    if sys.platform != "linux":
        raise HipifyError("exec runs only on Linux. Use translate instead.")
    program, *arguments = find_hipcc(hipcc, "exec")
    choices = Choices(
        [os.path.abspath(shutil.which(program) or program), *arguments],
        {key: value for key, value in flags.overrides.items() if value},
        [os.path.abspath(path) for path in flags.mappings],
        os.path.abspath(flags.config) if flags.config else None,
    )
    tables = flags.settings_for(Path.cwd()).tables()
    toolkit = make_toolkit(choices, tables, f"{__package__}.stand_in")
    variables = build_environment(os.environ, toolkit.folder)
    if compile_commands:
        variables[RECORD] = _ready_for_recording(compile_commands)
    variables[client.SERVER] = start_server(_load)
    client.become(list(words), variables)


def _ready_for_recording(path: Path) -> str:
    path = path / FILE_NAME if path.is_dir() or not path.suffix else path
    if path.exists():
        read_database(path)  # Anything else of that name is refused, and so not overwritten.
    else:
        write_file(path, b"[]\n")
    return os.path.realpath(path)


def _load() -> Answer:
    """In the server, when the first compile comes."""
    from hipify_py.cli.stand_in import answer
    from hipify_py.project.cache import own_version
    from hipify_py.toolchain.stand_in.heard import builds_folder
    from hipify_py.toolchain.stand_in.overlay import translations_folder

    own_version()
    prune(translations_folder())
    prune(builds_folder())
    return answer
