"""Runs the translated scenarios of fixtures/cudnn against a double built on MIOpen's header."""

import json
import re
import shutil

import pytest

from hipify_py import translate_tree
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/cudnn"
SCENARIOS = ("tensors", "layers", "convolutions")
OUTPUTS = {"y", "dx", "dw", "db"}
ELEMENTWISE = {"miopenSetTensor", "miopenScaleTensor", "miopenTransformTensor", "miopenOpTensor"}
RANKS = {"nbDims", "spatialDim"}


def shown(parameters):
    """For each parameter, its name in the header and the C++ that prints it."""
    rank = next((name for kind, name in parameters if name in RANKS and kind == "int"), None)
    previous = ("", "")
    for kind, name in parameters:
        if kind == "miopenTensorDescriptor_t":
            yield name, f"shape({name})"
        elif kind == "void*" and re.match("alpha|beta", name):
            yield name, f"factor({name})"
        elif kind == "int*" and rank and name.endswith("A"):
            yield name, f"ints({name}, {rank})"
        elif name == "seed" and "*" not in kind:
            yield name, "std::to_string(seed)"
        else:
            yield name, f"show({name})"
        if kind == "void*" and previous[1].lower() == f"{name}desc".lower():
            yield f"{name}_values", f"contents({previous[1]}, {name})"
        previous = kind, name


def definition(name, declared, behaviours):
    parameters = [
        re.fullmatch(r"(.*?) ?(\w+)", " ".join(re.sub(r"\bconst\b", "", text).split())).groups()
        for text in declared.split(",")
    ]
    names = [name for _, name in parameters]
    fields = ", ".join(f'{{"{field}", {code}}}' for field, code in shown(parameters))
    steps = [f'record("{name}", {{{fields}}});']
    if name in behaviours:
        steps.append(f"behave::{name}({', '.join(names)});")
    elif name.startswith("miopenDestroy"):
        steps.append(f"return destroy({names[0]});")
    for index, output in enumerate(names):
        written = re.search(rf",\s*void\* {output}\b", declared) and name not in ELEMENTWISE
        if written and output in {*OUTPUTS, "C"}:
            steps.append(f"produce({names[index - 1]}, {output});")
    return f"""miopenStatus_t {name}({declared}) try {{
      const std::lock_guard<std::recursive_mutex> guard(lock);
      {" ".join(steps)}
      return miopenStatusSuccess;
    }} catch (miopenStatus_t status) {{ return status; }}\n"""


def double_source(header, wanted):
    text = (FIXTURES / "double.cpp").read_text()
    behaviours = set(re.findall(r"^(?:void |auto \*)(miopen\w+)", text, re.MULTILINE))
    declared = dict(re.findall(r"MIOPEN_EXPORT miopenStatus_t\s+(\w+)\(([^)]*)\);", header))
    reached = sorted(wanted & declared.keys())
    return text + "".join(definition(name, declared[name], behaviours) for name in reached)


class Recording:
    def __init__(self):
        self.events = []
        self.memory = {}
        self.notes = {}

    def calls(self, name):
        return [event for event in self.events if event["call"] == name]

    def check(self, name, *expected):
        """The function was called once for each mapping, with at least these arguments."""
        calls = self.calls(name)
        assert len(calls) == len(expected), f"{name} was called {len(calls)} times"
        for call, wanted in zip(calls, expected, strict=True):
            assert {key: call[key] for key in wanted} == wanted


@pytest.fixture(scope="session")
def translated_scenarios(tmp_path_factory):
    source, output = tmp_path_factory.mktemp("cudnn"), tmp_path_factory.mktemp("miopen")
    for name in ("scenario.h", "harness.h", *(f"{name}.cu" for name in SCENARIOS)):
        shutil.copy(FIXTURES / name, source)
    findings = translate_tree(source, output, jobs=1).findings
    assert [finding for finding in findings if finding.severity == "error"] == []
    return output


@pytest.fixture(scope="session")
def recorded(rocm, translated_scenarios, tmp_path_factory):
    """A `Recording` for each scenario, by name."""
    folder = tmp_path_factory.mktemp("double")
    code = "".join(path.read_text() for path in translated_scenarios.rglob("?*.*"))
    header = (rocm.include_dir / "miopen/miopen.h").read_text()
    (folder / "double.cpp").write_text(double_source(header, set(re.findall(r"\w+", code))))
    (folder / "all.cpp").write_text("".join(f'#include "{name}.cpp"\n' for name in SCENARIOS))
    compiler = [rocm.clang, "-D__HIP_PLATFORM_AMD__", "-pthread", "-I", translated_scenarios]
    strict = ["-std=c++14", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    rocm.run(*compiler, *strict, "-c", "all.cpp", cwd=folder)
    rocm.run(*compiler, "-std=c++17", "double.cpp", "all.o", "-o", "run", cwd=folder)
    recordings = {}
    for event in map(json.loads, rocm.run(folder / "run").stdout.splitlines()):
        if event["call"] == "begin":
            recording = recordings[event["scenario"]] = Recording()
        elif event["call"] in ("memory", "note"):
            (recording.memory if event.pop("call") == "memory" else recording.notes).update(event)
        else:
            recording.events.append(event)
    return recordings
