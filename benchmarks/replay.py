"""How `sync` fares on the commits of a project that changed both a source and its mirror.

    python -m benchmarks.replay REPOSITORY [--revision HEAD] [--keep FOLDER]

For each such commit, a scratch clone gets the commit's files, but its parent's history and mirrors.
`sync` runs there; then again with the maintainers' own mirrors put in place, uncommitted; and then
from the start with `--conflicts mark`, whose result is searched for lost hand edits. As a control,
the same search runs on mirrors that were simply overwritten with the new translation.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.hand_edits import Texts, lost_edits
from hipify_py import Options, translate_text

MOST_CONFLICTS = 1 / 3
NEEDED = "*.c", "*.cc", "*.cpp", "*.cu", "*.cuh", "*.h", "*.hip", "*.hpp", ".clang-format"


class Commit(NamedTuple):
    name: str
    sources: dict[str, str]  # By mirror.


def git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    return done.stdout.decode(errors="replace")


def commits(clone: Path, revision: str) -> Iterator[Commit]:
    options = "--no-merges", "--no-renames", "--diff-filter=M", "--name-only", "--format=%x01%h"
    for entry in git(clone, "log", *options, revision).split("\x01")[1:]:
        name, *changed = filter(None, entry.split("\n"))
        sources = {
            mirror: source
            for source in changed
            if source.endswith(".cu")
            for stem in (source[:-3], f"/{source[:-3]}".replace("/cuda/", "/hip/")[1:])
            for mirror in (f"{stem}.cpp", f"{stem}.hip")
            if mirror in changed
        }
        if sources:
            yield Commit(name, sources)


def sync(clone: Path, commit: Commit, *options: str) -> list[dict[str, str]]:
    command = [sys.executable, "-m", "hipify_py", "sync", "--format", "json", *options]
    done = subprocess.run([*command, *commit.sources.values()], cwd=clone, capture_output=True)
    if done.returncode not in (0, 1):
        sys.exit(f"sync failed at {commit.name}:\n{done.stdout.decode()}{done.stderr.decode()}")
    findings = json.loads(done.stdout)["findings"]
    return [finding for finding in findings if finding["path"] in commit.sources]


def paths_with(findings: list[dict[str, str]], *codes: str) -> set[str]:
    return {finding["path"] for finding in findings if finding["code"] in codes}


def start_from_parent(clone: Path, commit: Commit) -> None:
    shutil.rmtree(clone / ".git/hipify-py", ignore_errors=True)
    git(clone, "checkout", "--force", "--detach", commit.name)
    git(clone, "clean", "-dfx")
    git(clone, "reset", f"{commit.name}^")
    git(clone, "restore", "--", *commit.sources)


def former_names(clone: Path, revision: str) -> dict[str, set[str]]:
    """What each CUDA file was called before it was moved."""
    options = "--reverse", "--format=", "--name-status", "-M", "--diff-filter=R"
    names: dict[str, set[str]] = {}
    for line in filter(None, git(clone, "log", *options, revision, "--", "*.cu").split("\n")):
        _, old, new = line.split("\t")
        names[new] = {old, *names.get(old, ()), *names.get(new, ())}
    return names


def followed(clone: Path, source: str, former: Iterable[str], mirror: str) -> Iterator[str]:
    """The versions of the source that the mirror may be at: from its own last commit back to the
    last commit of both files. To be at one of these is no hand edit."""
    of_mirror = git(clone, "log", "--format=%H", "--", mirror).split()
    options = "--format=%x01%H", "--name-only", "--no-renames", "--diff-filter=AM", of_mirror[0]
    for entry in git(clone, "log", *options, "--", source, *former).split("\x01")[1:]:
        name, *paths = entry.split()
        yield git(clone, "show", f"{name}:{source if source in paths else paths[0]}")
        if name in of_mirror:
            return
    yield git(clone, "show", f"HEAD:{source}")


def losses(versions: Iterable[Texts]) -> list[str]:
    """The fewest that any version of the source gives."""
    found = []
    for texts in versions:
        found.append(list(lost_edits(texts)))
        if not found[-1]:
            break
    return min(found, key=len)


def replay(
    clone: Path, commit: Commit, former: dict[str, set[str]], keep: Path | None
) -> Counter[str]:
    stops = "merge-conflict", "no-merge-base", "name-clash"
    start_from_parent(clone, commit)
    first = sync(clone, commit)
    results = {mirror: (clone / mirror).read_text(errors="replace") for mirror in commit.sources}
    git(clone, "restore", "--source", commit.name, "--", *commit.sources)
    second = sync(clone, commit)
    if stopped := {mirror: commit.sources[mirror] for mirror in paths_with(first, *stops)}:
        start_from_parent(clone, commit)
        sync(clone, commit._replace(sources=stopped), "--conflicts", "mark")
        results |= {mirror: (clone / mirror).read_text(errors="replace") for mirror in stopped}
    left_out = paths_with(first, "change-left-out").difference(stopped)
    tally: Counter[str] = Counter()
    for mirror, source in commit.sources.items():
        before, maintained = (git(clone, "show", f"{commit.name}{up}:{mirror}") for up in ("^", ""))
        options = Options(launch="ggl" if "hipLaunchKernelGGL" in before else "chevrons")
        new = translate_text(git(clone, "show", f"{commit.name}:{source}"), options=options).text
        versions = [
            Texts(
                old,
                translate_text(old, options=options).text,
                new,
                before,
                results[mirror],
                maintained,
            )
            for old in followed(clone, source, former.get(source, ()), mirror)
        ]
        lost = losses(versions)
        verdicts = {
            "mirrors": True,
            "conflict": mirror in stopped,
            "merge, with a change left out": mirror in left_out,
            "still conflict with the maintainers' mirror": mirror in paths_with(second, *stops),
            "lose a hand edit": bool(lost),
            "lose one if overwritten (control)": bool(
                losses(each._replace(merged=new) for each in versions)
            ),
        }
        tally.update({name: int(holds) for name, holds in verdicts.items()})
        if said := [name for name, holds in list(verdicts.items())[1:-1] if holds]:
            print(commit.name, mirror, "; ".join(said + lost), flush=True)
        if keep:
            folder = keep / commit.name / mirror.replace("/", "_")
            folder.mkdir(parents=True, exist_ok=True)
            findings = [[f for f in run if f["path"] == mirror] for run in (first, second)]
            for name, text in {**versions[0]._asdict(), "findings": json.dumps(findings)}.items():
                (folder / name).write_text(text)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--revision", default="HEAD", help="a commit, or a range of them")
    parser.add_argument("--keep", type=Path, help="a folder for each mirror's texts and findings")
    arguments = parser.parse_args()
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        git(Path(), "clone", "--shared", "--no-checkout", str(arguments.repository), str(clone))
        git(clone, "sparse-checkout", "set", "--no-cone", *NEEDED)
        former = former_names(clone, arguments.revision.rpartition("..")[2] or "HEAD")
        for commit in commits(clone, arguments.revision):
            tally.update({"commits": 1, **replay(clone, commit, former, arguments.keep)})
    for name, number in tally.items():
        print(f"{number:5} {name}")
    faults = tally["lose a hand edit"] + tally["still conflict with the maintainers' mirror"]
    is_within = 0 < tally["mirrors"] * MOST_CONFLICTS >= tally["conflict"]
    return int(bool(faults) or not is_within)


if __name__ == "__main__":
    sys.exit(main())
