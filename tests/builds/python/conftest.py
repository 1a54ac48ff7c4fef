"""Runs a build file over a stand-in for PyTorch, to see what it would ask PyTorch to build."""

import sys
from types import ModuleType
from typing import NamedTuple
from unittest import mock

import pytest

from hipify_py import translate_text


def stand_ins(is_rocm, calls):
    names = ("torch", "torch.version", "torch.utils", "torch.utils.cpp_extension", "torch.cuda")
    modules = {name: ModuleType(name) for name in (*names, "cupy", "setuptools")}
    for name in names[1:]:
        parent, _, child = name.rpartition(".")
        setattr(modules[parent], child, modules[name])

    def recorder(*parameters):
        return lambda *given, **named: calls.append(
            dict(zip(parameters, given, strict=False), **named)
        )

    def nvcc(command, **_):
        assert not is_rocm, command
        return "Cuda compilation tools, release 12.4, V12.4.131"

    vars(modules["torch.version"]).update(
        hip="7.2.0" if is_rocm else None, cuda=None if is_rocm else "12.4"
    )
    vars(modules["torch.cuda"]).update(
        is_available=lambda: True, get_device_capability=lambda: (9, 0)
    )
    vars(modules["torch.utils.cpp_extension"]).update(
        CUDA_HOME=None if is_rocm else "/cuda",
        ROCM_HOME="/rocm" if is_rocm else None,
        BuildExtension=None,
        CppExtension=lambda *_, **__: None,
        CUDAExtension=recorder("name", "sources"),
        load=recorder("name", "sources", "extra_cflags", "extra_cuda_cflags"),
        load_inline=recorder("name", "cpp_sources", "cuda_sources"),
    )
    vars(modules["cupy"]).update(
        RawKernel=recorder("code", "name", "options"),
        cuda=mock.Mock(runtime=mock.Mock(is_hip=is_rocm)),
        RawModule=recorder(),
        ElementwiseKernel=recorder("in_params", "out_params", "operation", "name"),
    )
    modules["setuptools"].setup = lambda **_: None
    modules["subprocess"] = mock.Mock(check_output=nvcc)
    return modules


def run(text, is_rocm):
    calls = []
    with mock.patch.dict(sys.modules, stand_ins(is_rocm, calls)):
        exec(text, {"__file__": "setup.py"})
    return calls


class Ported(NamedTuple):
    original: str
    text: str
    findings: list

    @property
    def problems(self):
        return [(f.line, f.severity) for f in self.findings if f.severity != "note"]

    def on_rocm(self):
        return run(self.text, is_rocm=True)

    def keeps_nvidia(self):
        return run(self.text, is_rocm=False) == run(self.original, is_rocm=False) != []


@pytest.fixture
def port():
    """Also checks that a second run changes nothing, and that line ends are kept."""

    def translate(text, path="setup.py"):
        result = translate_text(text, path=path)
        assert translate_text(result.text, path=path).text == result.text
        crlf = translate_text(text.replace("\n", "\r\n"), path=path).text
        assert crlf == result.text.replace("\n", "\r\n")
        return Ported(text, result.text, list(result.findings))

    return translate
