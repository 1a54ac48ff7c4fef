"""A project on disk, checked in this process, which is far quicker than by the command."""

import shutil
from pathlib import Path

from hipify_py.mirrors.pairing.selection import select
from hipify_py.mirrors.run import BaselineUse, run_check
from hipify_py.project.settings import find_settings
from tests.commandline import write_tree
from tests.paths import ROOT

EXAMPLE = ROOT / "fixtures" / "drift" / "project"
SOURCE = "src/cuda/ops/scale_kernels.cu"
MIRROR = "src/hip/ops/scale_kernels.cpp"
HEADER = "include/kernels/scale_kernels_gpu.h"


class Project:
    """Its root must be the working folder."""

    def __init__(self, root):
        self.root = root

    def copy_example(self):
        shutil.copytree(EXAMPLE, self.root, dirs_exist_ok=True)
        return self

    def write(self, files):
        write_tree(self.root, files)
        return self

    def read(self, name):
        return (self.root / name).read_text()

    def edit(self, name, old, new):
        assert old in self.read(name), old
        return self.write({name: self.read(name).replace(old, new, 1)})

    def line_of(self, name, text):
        return self.read(name).partition(text)[0].count("\n") + 1

    def run(self, *paths, **use):
        selections = select([Path(path) for path in paths or ["."]], find_settings)
        return run_check(selections, BaselineUse(**use), jobs=1)

    def check(self, *paths, **use):
        return [f for f in self.run(*paths, **use).findings if f.severity != "note"]

    def codes(self, *paths):
        return [finding.code for finding in self.check(*paths)]

    def pairs(self, *paths):
        return [(each["source"], each["mirror"]) for each in self.run(*paths).sets]

    def compare(self, cuda, hip, header=None):
        lead = '#include "k.h"\n' * bool(header)
        self.write({"cuda/k.cu": lead + cuda, "hip/k.cpp": lead + hip, "include/k.h": header or ""})
        return self.check()
