"""Running the real command, and laying out the files that it works on."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "hipify_py"]
_BOUND_BY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


def hipify(*arguments, cwd=None, stdin=b"", seconds=120, as_plain_user=False):
    lead = _BOUND_BY_PERMISSIONS if as_plain_user and os.geteuid() == 0 else []
    command = [*lead, *COMMAND, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, timeout=seconds)
    done.out = done.stdout.decode("utf-8", "replace")
    done.err = done.stderr.decode("utf-8", "replace")
    assert "Traceback" not in done.err, done.err
    return done


def findings_of(done):
    return json.loads(done.out)["findings"]


def write_tree(root, files):
    for name, contents in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return root


def read_tree(root, with_record=False):
    hidden = {".git"} if with_record else {".git", ".hipify-py"}
    files = (path for path in root.rglob("*") if path.is_file() and hidden.isdisjoint(path.parts))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def git(folder, *arguments, check=True):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, "-c", "init.defaultBranch=main", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=check, capture_output=True, text=True)


def commit_all(folder, message="Change"):
    if not (folder / ".git").exists():
        git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", message)
