"""How many of NVIDIA's cuda-samples build through `exec`, and what the stand-in costs.

    python -m benchmarks.exec_samples CUDA_SAMPLES [--keep FOLDER]

The samples' own CMake files are configured and built once, with an empty cache. Every run of a
stand-in program is timed, and so is each hipcc or host compiler inside it: the rest is the
stand-in's own. A sample that does not build counts against it unless one of its files fails to
compile in `verify`, or a library that it links is not installed.
"""

import compileall
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

import hipify_py
from devtools.toolchains.rocm import find_rocm

_TIMED = """\
#!/bin/bash
label=$1 start=$EPOCHREALTIME
shift
"$@"
status=$?
echo "$label $start $EPOCHREALTIME" >> {log}
exit $status
"""
# The stand-in's programs are scripts of one line, which `exec` has just written.
_BUILD = (
    """sed -i "s|^exec |exec $1 stand-in |" "$CUDA_HOME"/bin/* && ninja -C "$2" -k 0 -j "$3" """
)
_HIPIFY = [sys.executable, "-m", "hipify_py"]
_NO_LIBRARY = re.compile(r"(?m)^.*(cannot find -l|no such file or directory: '/usr/lib).*")


class Bench:
    def __init__(self, samples: Path, scratch: Path) -> None:
        self.build = scratch / "build"
        self._samples = samples
        self._log = scratch / "times"
        self._timed = _script(scratch / "timed", _TIMED.format(log=shlex.quote(str(self._log))))
        for name in ("cc", "c++", "gcc", "g++"):
            line = f'exec {self._timed} host {shutil.which(name)} "$@"'
            _script(scratch / "bin" / name, f"#!/bin/sh\n{line}\n")
        self._variables = {**os.environ, "XDG_CACHE_HOME": str(scratch / "cache")}
        self._variables["PATH"] = f"{scratch / 'bin'}{os.pathsep}{os.environ['PATH']}"
        self._hipcc = find_rocm().hipcc
        self._exec = [*_HIPIFY, "exec", "--hipcc", f"{self._timed} hipcc {self._hipcc}"]

    def run(self) -> str:
        compileall.compile_dir(hipify_py.__path__[0], quiet=1)  # As installing it does.
        configure = ["cmake", "-G", "Ninja", "-S", self._samples, "-B", self.build]
        if (done := self._run(*self._exec, "--", *configure)).returncode:
            raise click.ClickException(done.stdout)
        self._log.write_text("")
        build = ["sh", "-c", _BUILD, "sh", self._timed, self.build, os.cpu_count()]
        return self._run(*self._exec, "-p", self.build, "--", *build).stdout

    def seconds(self) -> dict[str, float]:
        totals: dict[str, float] = {}
        for label, start, end in map(str.split, self._log.read_text().splitlines()):
            totals[label] = totals.get(label, 0) + float(end) - float(start)
        return totals

    def verifies(self, sample: str) -> bool:
        """Whether all its files compile, even if a finding is an error."""
        options = ["--hipcc", self._hipcc, "--rocm", "7.2", "-p", self.build]
        said = self._run(*_HIPIFY, "verify", *options, self._samples / sample).stdout
        return re.search(r"(?m)^(\d+) of \1 units? compiled", said) is not None

    def _run(self, *words: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            list(map(str, words)),
            env=self._variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )


def _script(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


def failures(output: str) -> dict[str, str]:
    """What Ninja printed for the failed steps, by sample."""
    found: dict[str, str] = {}
    for step in re.split(r"(?m)^(?=\[\d+/\d+\])", output):
        if failed := re.search(r"(?m)^FAILED: (?:\[.*?\] )?(Samples/[^/]+/[^/\s]+)", step):
            found[failed[1]] = found.get(failed[1], "") + step
    return found


def outcome(bench: Bench, sample: str, failed: str | None) -> str:
    if failed is None:
        return "built"
    others = re.sub(r".*linker command failed.*", "", _NO_LIBRARY.sub("", failed))
    if _NO_LIBRARY.search(failed) and "error:" not in others:
        return "compiled, and a library is not installed"
    return (
        "NOT BUILT, though its files compile"
        if bench.verifies(sample)
        else "does not compile in verify"
    )


@click.command()
@click.argument("samples", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--keep", type=click.Path(path_type=Path), help="Build in this new folder.")
def main(samples: Path, keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(samples, keep.absolute() if keep else Path(temporary))
        output = bench.run()
        (bench.build / "build.log").write_text(output)
        seconds, failed = bench.seconds(), failures(output)
        own = seconds["stand-in"] - seconds["hipcc"] - seconds.get("host", 0)
        share = own / seconds["hipcc"]
        print(f"The stand-in took {own:.1f} s, {share:.1%} of hipcc's {seconds['hipcc']:.0f} s.")
        commands = json.loads((bench.build / "compile_commands.json").read_text())
        words = " ".join(word for each in commands for word in each["arguments"])
        names = {*re.findall(r"-o (Samples/[^/]+/[^/\s]+)", words), *failed}
        outcomes = {name: outcome(bench, name, failed.get(name)) for name in sorted(names)}
    for name, result in outcomes.items():
        if result != "built":
            print(f"{name}: {result}")
    for result, number in Counter(outcomes.values()).most_common():
        print(f"{number:4} {result}")


if __name__ == "__main__":
    main()
