"""What the programs of the stand-in toolkit do. `hipify-py exec` puts them on `PATH`."""

import os
import shutil
from collections.abc import Sequence

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, in_reading_order
from hipify_py.reporting import printable, render
from hipify_py.toolchain.stand_in.call import Call, Failed
from hipify_py.toolchain.stand_in.host import run_host_compiler
from hipify_py.toolchain.stand_in.nvcc import run_nvcc
from hipify_py.toolchain.stand_in.probes import version_text
from hipify_py.toolchain.stand_in.server import Obey, Request
from hipify_py.toolchain.stand_in.toolkit import LAUNCHER, MESON_COMPILERS


def answer(request: Request, obey: Obey) -> int:
    """The program's exit status."""
    (toolkit, program, *words), folder, variables = request
    try:
        os.chdir(folder)
        with Call(toolkit, variables, obey, _as_text) as call:
            _run(call, program, words)
    except Failed as failure:
        return failure.status
    except HipifyError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or program}: {error.strerror}"
    except Exception as error:  # A fault of ours must cost one compile, not the server.
        message = f"{program} failed ({type(error).__name__}: {error}). Please report this."
    else:
        return 0
    lines = map(printable, f"hipify-py: error: {message}".split("\n"))
    obey(("write", 2, os.fsencode("\n".join([*lines, ""]))))
    return 2


def _run(call: Call, program: str, words: list[str]) -> None:
    if program == "nvcc":
        run_nvcc(call, words)
    elif program == LAUNCHER and words:
        run_host_compiler(call, words[0], words[1:])
    elif program == "meson":
        # No variable tells Meson its nvcc, and its folder would keep only the bare name.
        compilers = [f"--native-file={call.toolkit.folder}/{MESON_COMPILERS}"]
        given = [*words[:1], *compilers * (words[:1] == ["setup"]), *words[1:]]
        real = shutil.which(program, path=call.search_path)
        if real is None:
            raise HipifyError(f"{program}: no such program")
        call.become([real, *given], keeps_stand_in=True)
    elif "--version" in words:
        call.write(version_text(program), 1)
    else:
        advice = "Keep this step for NVIDIA builds, or use its ROCm counterpart."
        raise HipifyError(f"{program} works only on NVIDIA's code. {advice}")


def _as_text(findings: Sequence[Finding]) -> str:
    return render(in_reading_order(findings), "text")
