"""The pre-commit hooks and the CI jobs, run by the real tools."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tests.cli.mirrored import HEADER, MIRROR, SOURCE, Operator
from tests.commandline import commit_all, git
from tests.paths import ROOT


def test_hooks_refuse_a_drifting_commit_and_mend_it(tmp_path, published_repository, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    revision = git(published_repository, "rev-parse", "HEAD").stdout.strip()
    hooks = [{"id": "hipify-check"}, {"id": "hipify-sync", "stages": ["manual"]}]
    config = {"repos": [{"repo": published_repository.as_uri(), "rev": revision, "hooks": hooks}]}
    files = {".pre-commit-config.yaml": yaml.safe_dump(config)}
    operator = Operator(tmp_path / "project", files).synced_and_committed()

    def pre_commit(*arguments):
        command = [sys.executable, "-m", "pre_commit", *arguments]
        return subprocess.run(command, cwd=operator.root, capture_output=True, text=True)

    assert pre_commit("install").returncode == 0
    operator.edit(SOURCE, "2.0f", "3.0f")
    refused = git(operator.root, "commit", "-am", "Drift", check=False)
    assert refused.returncode != 0
    assert MIRROR in refused.stderr
    assert "3.0f" in refused.stderr

    pre_commit("run", "hipify-sync", "--hook-stage", "manual", "--files", SOURCE)
    assert git(operator.root, "commit", "-am", "In step", check=False).returncode == 0
    assert "3.0f" in git(operator.root, "show", f"HEAD:{MIRROR}").stdout


def run_step(step, inputs, folder, environment):
    """As GitHub's runner does: expressions are filled into `env`, and bash runs the script."""
    assert "${{" not in step["run"]
    filled = {
        name: re.sub(r"\$\{\{ inputs\.(\w+) \}\}", lambda match: inputs[match[1]], value)
        for name, value in step["env"].items()
    }
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    environment = {**os.environ, **environment, **filled}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_action_annotates_drift_and_writes_a_summary(tmp_path, published_repository):
    upstream = Operator(tmp_path / "upstream").synced_and_committed()
    base = git(upstream.root, "rev-parse", "HEAD").stdout.strip()
    for name in (SOURCE, HEADER):
        upstream.edit(
            name, "void clear(float *values, int count)", "void clear(float *values, long count)"
        )
    commit_all(upstream.root)
    checkout = tmp_path / "checkout"
    git(tmp_path, "clone", "--depth=1", upstream.root.as_uri(), checkout)

    summary = tmp_path / "summary.md"
    environment = {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": str(published_repository),
        "GITHUB_STEP_SUMMARY": str(summary),
    }
    inputs = {"path": ".", "against": base, "python": sys.executable}
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    install, check, compare = (run_step(step, inputs, checkout, environment) for step in steps)
    assert install.returncode == 0, install.stderr
    assert check.returncode == 1
    assert f"::error file={MIRROR},line=" in check.stdout
    assert compare.returncode == 1, compare.stderr
    assert "clear" in summary.read_text()

    hostile = {**inputs, "path": "$(touch injected)", "against": "`touch injected`"}
    assert all(run_step(step, hostile, checkout, environment).returncode for step in steps[1:])
    assert not (checkout / "injected").exists()


def test_actionlint_accepts_the_example_workflow(tmp_path, actionlint):
    for source, target in [
        ("examples/ci/github.yml", ".github/workflows/hip-mirrors.yml"),
        ("action.yml", "tools/hipify-py/action.yml"),
    ]:
        (tmp_path / target).parent.mkdir(parents=True)
        shutil.copy(ROOT / source, tmp_path / target)
    git(tmp_path, "init", "-q")
    done = subprocess.run([actionlint], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_gitlab_example_fails_only_on_drift(tmp_path):
    operator = Operator(tmp_path).synced_and_committed()
    script = yaml.safe_load((ROOT / "examples/ci/gitlab.yml").read_text())["hip-mirrors"]["script"]
    environment = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD",
    }

    def status():
        command = ["bash", "-ec", "\n".join(script)]
        return subprocess.run(command, cwd=tmp_path, env=environment).returncode

    assert status() == 0
    operator.edit(SOURCE, "2.0f", "3.0f")
    assert status() == 1
