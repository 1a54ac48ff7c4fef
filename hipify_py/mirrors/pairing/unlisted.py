"""Folders that cannot be listed, and so may hide a source or a mirror."""

import os
from collections.abc import Iterator
from pathlib import Path

from hipify_py.findings import Finding
from hipify_py.mirrors.pairing.selection import Selection
from hipify_py.mirrors.pairing.workspace import walk
from hipify_py.project.discovery import list_tree, unlisted


def unlisted_folders(selection: Selection) -> Iterator[Finding]:
    """Those below the folders that were named, and those where a missing mirror would be."""
    workspace = selection.workspace
    for name in selection.names:
        folder = Path(workspace.shown(name))
        errors: list[OSError] = []
        if os.path.isdir(folder):
            for _ in walk(folder, errors.append):
                pass
        if errors:  # Only now is it worth the time to see whether they are ignored or excluded.
            yield from list_tree(folder, workspace.exclude).findings
    lacking = (each.key for each in selection.sets if not each.mirror)
    wanted = {folder for key in lacking for folder in Path(workspace.new_mirror(key)).parents}
    for name in workspace.not_excluded(f"{folder.as_posix()}/" for folder in wanted):
        folder = Path(workspace.shown(name))
        try:
            os.scandir(folder).close()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            if os.path.isdir(folder):
                yield unlisted(folder, error)
