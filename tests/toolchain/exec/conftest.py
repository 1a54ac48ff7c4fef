import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from devtools.toolchains.cache import require_debian_program
from tests.commandline import COMMAND, write_tree

# It notes what it is given, with the translations behind the overlay, and writes its outputs.
RECORDER = """
import json, os, pathlib, shlex, sys
words = sys.argv[2:]
if words[-1].startswith("@"):
    words = shlex.split(pathlib.Path(words[-1][1:]).read_text())
    after = dict(zip(words, words[1:]))
    roots = json.load(open(after["-ivfsoverlay"]))["roots"] if "-ivfsoverlay" in after else []
    texts = {os.path.basename(r["name"]): open(r["external-contents"]).read() for r in roots}
    print(json.dumps([words, texts]), file=open(sys.argv[1], "a"))
    pathlib.Path(after["-o"]).write_text("")
"""


class Project:
    def __init__(self, root, hipcc):
        self.folder = root / "project"
        self.folder.mkdir()
        self.cache = root / "cache"
        self.hipcc = hipcc
        tools = Path(sys.executable).parent  # Meson and Ninja are there.
        path = f"{tools}{os.pathsep}{os.environ['PATH']}"
        self.variables = {**os.environ, "XDG_CACHE_HOME": str(self.cache), "PATH": path}

    def write(self, files):
        write_tree(self.folder, files)

    def command(self, *words, options=()):
        return [*COMMAND, "exec", "--hipcc", self.hipcc, *options, "--", *map(str, words)]

    def exec(self, *words, options=(), check=True, **variables):
        return self.run(*self.command(*words, options=options), check=check, **variables)

    def sh(self, script, **more):
        return self.exec("sh", "-ec", script, **more)

    def run(self, *words, check=True, **variables):
        done = subprocess.run(
            words,
            cwd=self.folder,
            env=self.variables | variables,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def holds_code_for(self, name, target="gfx942"):
        return f"hipv4-amdgcn-amd-amdhsa--{target}".encode() in (self.folder / name).read_bytes()


@pytest.fixture
def project(tmp_path, rocm):
    """A folder in which `exec` runs with the real hipcc, and this machine's own GCC."""
    for program in ("cmake", "make", "g++"):
        require_debian_program(program, program)
    return Project(tmp_path, rocm.hipcc)


@pytest.fixture
def recorded(tmp_path):
    """The same with a hipcc that only takes notes, which `calls()` gives."""
    script, log = tmp_path / "recorder.py", tmp_path / "log"
    script.write_text(RECORDER)
    log.touch()
    made = Project(tmp_path, shlex.join([sys.executable, "-S", str(script), str(log)]))
    made.calls = lambda: [json.loads(line) for line in log.read_text().splitlines()]
    return made
