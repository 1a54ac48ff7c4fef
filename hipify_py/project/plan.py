"""Deciding which files a translation covers, and where each one goes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hipify_py import support
from hipify_py.builds import BuildContext, kept_kernels
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project.discovery import Patterns, list_tree
from hipify_py.project.files import dangles, shown
from hipify_py.project.scripts import read_scripts
from hipify_py.project.settings import Settings
from hipify_py.project.surroundings import ProjectFiles


@dataclass
class Plan:
    root: Path  # The folder that holds all inputs.
    destination: Path  # The folder that stands for it in the output; the same, in place.
    settings: Settings
    outputs: dict[str, Path] = field(default_factory=dict)  # By each input's shown path.
    named: set[str] = field(default_factory=set)  # Given by name, so source whatever the suffix.
    folder_links: dict[str, str] = field(default_factory=dict)
    dangling_links: list[str] = field(default_factory=list)  # From the root. They keep their names.
    findings: list[Finding] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # Those given by name, from the root.

    @cached_property
    def targets(self) -> frozenset[Path]:
        """The absolute path of every output and link, without the support headers."""
        links = (self.destination / name for name in (*self.folder_links, *self.dangling_links))
        outputs = (
            p if p.is_absolute() else Path(os.path.abspath(p)) for p in self.outputs.values()
        )
        return frozenset((*outputs, *links))

    @property
    def in_place(self) -> bool:
        return self.destination == self.root

    @property
    def support_dir(self) -> Path:
        """The configured folder, as long as nothing is then written outside the output."""
        wanted = self.settings.support_dir
        if wanted and not self.in_place:
            for base in (self.destination, self.root):
                if wanted.is_relative_to(os.path.abspath(base)):
                    return self.destination / wanted.relative_to(os.path.abspath(base))
        return wanted if wanted and self.in_place else self.destination / support.DEFAULT_FOLDER

    def surroundings(self) -> ProjectFiles:
        suffix = self.settings.options.suffix
        return ProjectFiles(suffix, self.support_dir, self.outputs, self.outputs)


def plan_translation(
    paths: Sequence[Path], output: Path | None, settings: Settings, exclude: Sequence[str] = ()
) -> Plan:
    """`output` is a folder, a file name for a single input, or None for in place."""
    for path in paths:
        if not os.path.lexists(path):
            raise HipifyError(f"{shown(path)}: no such file or folder")
    root = common_folder(paths)
    if output and len(paths) == 1 and not paths[0].is_dir() and _names_a_file(output):
        if output.resolve() == paths[0].resolve():
            raise HipifyError(f"{shown(output)}: is the input itself. Use --in-place for that.")
        name = shown(paths[0])
        return Plan(root, Path(os.path.abspath(output.parent)), settings, {name: output}, {name})
    if output and output.exists() and not output.is_dir():
        raise HipifyError(f"{shown(output)}: is a file, and the output here is a folder")
    if output and output.resolve() == root.resolve() and any(path.is_dir() for path in paths):
        raise HipifyError(f"{shown(output)}: is the input folder itself. Use --in-place for that.")
    plan = Plan(root, Path(os.path.abspath(output)) if output else root, settings)
    # Among several names, as a shell's `*` gives them, a dangling link is one of a tree's entries.
    links = [path for path in paths if len(paths) > 1 and dangles(path)]
    plan.dangling_links += (shown(os.path.relpath(link, root)) for link in links)
    others = (path for path in paths if path not in links)
    relatives = [name for path in others for name in _list(plan, path, exclude, output)]
    _assign_outputs(plan, list(dict.fromkeys(relatives)))
    return plan


def _names_a_file(output: Path) -> bool:
    return output.is_file() or (bool(output.suffix) and not output.is_dir())


def common_folder(paths: Sequence[Path]) -> Path:
    folders = [path if path.is_dir() else path.parent for path in paths]
    if len(folders) == 1:
        return folders[0]
    common = os.path.commonpath([os.path.abspath(folder) for folder in folders])
    return Path(common if paths[0].is_absolute() else os.path.relpath(common))


def _list(plan: Plan, path: Path, exclude: Sequence[str], output: Path | None) -> list[str]:
    relative = shown(os.path.relpath(path, plan.root))
    if not path.is_dir():
        plan.named.add(shown(plan.root / relative))
        return [relative]
    plan.folders.append(relative)
    patterns = [Patterns(plan.settings.folder, plan.settings.exclude), Patterns(path, exclude)]
    listing = list_tree(path, patterns, skip=output)
    prefix = "" if relative == "." else f"{relative}/"
    plan.findings += listing.findings
    plan.folder_links |= {prefix + a: prefix + b for a, b in listing.folder_links.items()}
    plan.dangling_links += (prefix + name for name in listing.dangling_links)
    return [prefix + name for name in listing.files]


def _kept_kernels(plan: Plan, relatives: list[str]) -> set[str]:
    options = plan.settings.options
    if options.has_suffix_set or not any(name.endswith(".py") for name in relatives):
        return set()
    names = {shown(plan.root / name): name for name in relatives}
    scripts = {names[path]: text for path, (text, _) in read_scripts(names).items()}
    kept = kept_kernels(BuildContext(options, relatives, scripts=scripts))
    if kept and kept.issuperset(name for name in relatives if name.endswith(".cu")):
        plan.settings = plan.settings.overridden({"suffix": ".cu"}, plan.settings.extra_mappings)
    return kept


def _assign_outputs(plan: Plan, relatives: list[str]) -> None:
    kept = _kept_kernels(plan, relatives)
    suffix = plan.settings.options.suffix
    # Compared without case, since the output may land on a file system that ignores it.
    taken = {name.lower() for name in (*relatives, *plan.dangling_links)}

    def is_taken(name: str) -> bool:
        return name.lower() in taken or (plan.in_place and os.path.lexists(plan.root / name))

    for relative in relatives:
        name, path = relative, shown(plan.root / relative)
        if relative.endswith(".cu") and suffix != ".cu" and relative not in kept:
            wanted = name = relative.removesuffix(".cu") + suffix
            while is_taken(name):
                name = f"{name.removesuffix(suffix)}.cu{suffix}"
            taken.add(name.lower())
            if name != wanted:
                plan.findings.append(_clash(path, Path(wanted).name, Path(name).name))
        plan.outputs[path] = plan.destination / name


def _clash(path: str, wanted: str, chosen: str) -> Finding:
    message = (
        f"{wanted} already exists, so this file's translation is named {chosen}. If {wanted} is "
        "its HIP mirror, use `hipify-py sync` instead; otherwise rename one of the two."
    )
    return Finding(code="name-clash", severity="warning", path=path, message=message)
