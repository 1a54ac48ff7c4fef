"""`hipify-py verify`."""

import sys
from pathlib import Path

import click

from hipify_py.cli.common import (
    PATH,
    SettingsFlags,
    emit,
    exclude_option,
    format_option,
    hipcc_option,
    jobs_option,
    print_findings,
    progress_bar,
    settings_options,
)
from hipify_py.findings import exit_status
from hipify_py.reporting import count, printable
from hipify_py.toolchain.hipcc import find_hipcc
from hipify_py.toolchain.verify.database import FILE_NAME, find_database, read_database
from hipify_py.toolchain.verify.flags import read_own_flags
from hipify_py.toolchain.verify.run import Request, translated

_MOST_NAMED = 5
_COMPILER_FLAGS = "hipify_py.compiler_flags"


class _TakesCompilerFlags(click.Command):
    """Sets aside what follows `--`, which click would take for more paths."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        ctx.meta[_COMPILER_FLAGS] = args[split + 1 :]
        return super().parse_args(ctx, args[:split])


@click.command("verify", cls=_TakesCompilerFlags)
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH... [-- FLAGS]")
@hipcc_option
@click.option(
    "-p",
    "--compile-commands",
    type=PATH,
    help="A compile_commands.json, or its folder. [default: the nearest one]",
)
@click.option(
    "--pytorch",
    type=PATH,
    help="The folder of the PyTorch to compile an extension with. [default: the installed one]",
)
@exclude_option
@format_option
@jobs_option
@settings_options
def command(
    paths: tuple[Path, ...],
    hipcc: str | None,
    compile_commands: Path | None,
    pytorch: Path | None,
    exclude: tuple[str, ...],
    format_: str,
    jobs: int | None,
    flags: SettingsFlags,
) -> None:
    """Compile the translation, and show errors at the CUDA lines.

    Flags after -- go to the compiler, and may be nvcc's. Your files are not changed.
    """
    database = compile_commands or find_database(paths[0])
    request = Request(
        paths=paths,
        settings=flags.settings_for(paths[0]),
        exclude=exclude,
        hipcc=find_hipcc(hipcc),
        flags=read_own_flags(click.get_current_context().meta[_COMPILER_FLAGS], Path.cwd()),
        database=read_database(database) if database else {},
        jobs=jobs,
        pytorch=pytorch,
    )
    with translated(request) as job, progress_bar(len(job.units), "Compiling") as advance:
        verdict = job.compile(advance)
    passed, total = sum(verdict.passed.values()), len(verdict.passed)
    units = [{"path": path, "passed": value} for path, value in verdict.passed.items()]
    guessed = [path for path in job.guessed if path in verdict.passed]
    fields = {"units": units, "passed": passed, "total": total}
    print_findings(verdict.findings, format_, fields | {"guessed": guessed, "unbuilt": job.unbuilt})
    if guessed:
        emit(_guessing(len(guessed), database), err=True)
    if job.unbuilt:
        emit(_left_out(job.unbuilt, database), err=True)
    summary = f"{passed} of {count(total, 'unit')} compiled.\n"
    emit(summary, err=format_ in ("json", "sarif"))
    sys.exit(exit_status(verdict.findings))


def _guessing(units: int, database: Path | None) -> str:
    cause = f"{database} has no command for them" if database else f"there is no {FILE_NAME}"
    return (
        printable(
            f"The flags of {count(units, 'unit')} are guessed, as {cause}, so the build may fare "
            f"otherwise. To record its flags: hipify-py exec -p {FILE_NAME} -- make"
        )
        + "\n"
    )


def _left_out(paths: list[str], database: Path | None) -> str:
    names = ", ".join(paths[:_MOST_NAMED]) + ", ..." * (len(paths) > _MOST_NAMED)
    cause = f"{database} does not build"
    return printable(f"Left out {count(len(paths), 'file')} that {cause}: {names}") + "\n"
