"""Flags reach ROCm converted, and NVIDIA as they were."""

import pytest

HEAD = "from torch.utils.cpp_extension import CUDAExtension, load\n"
BUILD = '\nCUDAExtension("x", ["a.cu"], extra_compile_args={"cxx": ["-G"], "nvcc": flags})\n'
LINES = "-gline-tables-only"
FAST = [
    "-fgpu-flush-denormals-to-zero",
    "-fgpu-approx-transcendentals",
    "-fno-hip-fp32-correctly-rounded-divide-sqrt",
]
# `-G` and `--threads` convert only where they are followed to the build.
SPELLINGS = [
    ('flags = ["-O3", "-G", "--threads", "4"]', ["-O3", "-g"]),
    ('é = "é"; flags = ["-O3", ("-G"), "-t8"]', ["-O3", "-g"]),
    ('flags = list(("-G",))', ["-g"]),
    ('flags = [\n  "-O3",\n  "-G",  # why\n  "--use_fast_math"\n]', ["-O3", "-g", *FAST]),
    (
        'flags = []\nflags += ["-G"]\nflags.extend(("-t", "2"))\nflags.insert(0, "-keep")',
        ["-save-temps", "-g"],
    ),
    ('flags = []\nflags.append("-gencode")\nflags.append("arch=compute_80,code=sm_80")', []),
    ('flags = []\nflags.append("-Xcompiler")\nflags.append("-Wall,-fPIC")', ["-Wall", "-fPIC"]),
    ('flags = []\nif flags == []: flags.append("--use_fast_math")', FAST),
    (
        'flags = []\nfor a in (80, 90):\n  flags += ["-gencode", f"arch=compute_{a},code=sm_{a}"]',
        [],
    ),
    ('flags = [f"-gencode=arch=compute_{a},code=sm_{a}" for a in (80, 90)] + ["-O3"]', ["-O3"]),
    ('flags = list("-arch=sm_%d" % a for a in (80, 90))', []),
    ('flags = sum((["-gencode", "arch={}".format(a)] for a in "ab"), [])', []),
    ('n = len("ab")\nflags = ["--threads", str(n), f"-t{n}", f"-Xcompiler=-O{n}"]', ["-O2"]),
    ('fast = "--use_fast_math"\nflags = [fast]', FAST),
    ('arch = "-arch=sm_80"\nif __file__:\n  arch = "-arch=sm_90"\nflags = [arch, "-O1"]', ["-O1"]),
    ('flags = ["-std=c++11"]', ["-std=c++14"]),
    ('flags = ["-G" if __file__ else "-lineinfo"]', ["-g"]),
    ('flags = ["--use_fast_math" if __file__ else "-O2"]', FAST),
    ('flags = []\nfor f in ("-G", "--use_fast_math"):\n  flags.append(f)', ["-g", *FAST]),
    ('flags = "-O3 -G -Xptxas -O2".split()', ["-O3", "-g"]),
    ('import shlex\nflags = shlex.split("--use_fast_math")', FAST),
    ('def more(given, n="4"):\n  return given + ["--threads", n]\nflags = more(["-G"])', ["-g"]),
    ('def add(to):\n  to.append("-G")\nflags = []\nadd(flags)', ["-g"]),
    ('def both():\n  return ["-x"], ["-G"]\n_, flags = both()', ["-g"]),
    ('all = {"a": []}\nall["a"] += ["-G"]\nall["a"].append("-t2")\nflags = all["a"]', ["-g"]),
    (
        'class C:\n  def f(self):\n    self.own = ["-G"]\n    return self.own\nflags = C().f()',
        ["-g"],
    ),
    ('from types import SimpleNamespace as N\nflags = N(gpu=["-G"]).gpu', ["-g"]),
    ('flags = []\nsame = flags\nsame.append("-G")', ["-g"]),
    ('import os\nflags = os.getenv("NO_SUCH_NAME", "--use_fast_math").split()', FAST),
    (
        "from types import SimpleNamespace as N\nflags = []\n"
        'e = N(extra_compile_args={"nvcc": flags})\n'
        'e.extra_compile_args["nvcc"] += ["-G"]',
        ["-g"],
    ),
    ('torch = 1\nflags = ["-G"]', ["-g"]),
    (
        'flags = ["-U__CUDA_NO_HALF_OPERATORS__", "-U__CUDA_NO_HALF2_OPERATORS__",'
        ' "--expt-extended-lambda", "-DWITH_CUDA=1"]',
        ["-U__HIP_NO_HALF_OPERATORS__", "-D", "WITH_CUDA=1"],
    ),
]


@pytest.mark.parametrize(("code", "expected"), SPELLINGS)
def test_flags_are_followed(port, code, expected):
    ported = port(HEAD + code + BUILD)
    assert ported.on_rocm()[0]["extra_compile_args"] == {"cxx": ["-G"], "nvcc": expected}
    assert ported.keeps_nvidia()
    assert ported.problems == []


def test_hipcc_takes_the_flags(rocm, tmp_path):
    flags = [flag for _, expected in SPELLINGS for flag in expected if flag != "-save-temps"]
    (tmp_path / "a.hip").write_text("static_assert(WITH_CUDA == 1);\n")
    rocm.syntax_check(tmp_path / "a.hip", *flags, "--cuda-device-only")


@pytest.mark.parametrize(
    "call",
    [
        "import torch.utils.cpp_extension\ntorch.utils.cpp_extension.load(*[], name=1, {})",
        "import torch.utils.cpp_extension as ce\nce.load({})",
        "from torch.utils import cpp_extension\ncpp_extension.load({})",
        "from torch.utils.cpp_extension import load as jit\njit({})",
        "from torch.utils.cpp_extension import *\nload({})",
        "from torch.utils.cpp_extension import load\nmake = load if 1 else None\nmake({})",
        "from torch.utils.cpp_extension import load\nload(**dict({}))",
        "from torch.utils.cpp_extension import load\ndef f(**named):\n  load(**named)\nf({})",
        "def f():\n  from torch.utils.cpp_extension import load\n  load({})\nf()",
        "import functools, torch.utils.cpp_extension as c\nfunctools.partial(c.load, {})()",
    ],
)
def test_a_call_is_known_under_any_name(port, call):
    ported = port(
        call.format('extra_cuda_cflags=["-G", "-Xptxas -O3"], extra_ldflags=["-lcublas"]')
    )
    [built] = ported.on_rocm()
    assert (built["extra_cuda_cflags"], built["extra_ldflags"]) == (["-g"], ["-lhipblas"])
    assert ported.keeps_nvidia()


def test_libraries(port):
    ported = port(HEAD + 'CUDAExtension("x", [], libraries=["m", "cuda", "cudadevrt", "nvjpeg"])')
    assert ported.on_rocm()[0]["libraries"] == ["m", "amdhip64", "nvjpeg"]
    assert ported.problems == [(2, "error")]


def test_the_layout_is_kept(port):
    code = 'flags = [\n    "-O3",  # speed\n    "-lineinfo",\n]\nflags.append("-t4")  # many'
    assert port(HEAD + code + BUILD).text == (
        f'import torch\n{HEAD}flags = [\n    "-O3",  # speed\n'
        f'    *(["{LINES}"] if torch.version.hip else ["-lineinfo"]),\n]\n'
        f'if not torch.version.hip:\n    flags.append("-t4")  # many{BUILD}'
    )


@pytest.mark.parametrize(
    "code",
    [
        'import torch\nflags = ["-O3"] if torch.version.hip else ["-G"]',
        'import torch\nA = torch.version.hip is not None\nflags = []\nif not A:\n  flags += ["-G"]',
        'import torch\ndef f():\n if torch.version.hip: return []\n return ["-G"]\nflags = f()',
        '# hipify-py: off\nflags = ["-G"]\n# hipify-py: on',
        'flags = ["-O3"]\nother = ["nvcc", "-lineinfo"]\nx = "-G" in ["-lineinfo"]',
    ],
)
def test_what_stays(port, code):
    ported = port(HEAD + code + BUILD)
    assert (ported.text, ported.findings) == (ported.original, [])


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("from common import flags", "warning"),
        ("flags = [made()]", "warning"),
        ('flags = open("flags").read().split()', "warning"),
        ('flags = ["--no-such-flag"]', "warning"),
        ('flags = ["-rdc=true"]', "error"),
        ('flags = []; CUDAExtension("y", [], dlink=True)', "error"),
        ('flags = []; CUDAExtension("y", [], **settings())', "warning"),
        ("flags = [", "error"),
    ],
)
def test_what_cannot_be_followed_is_reported(port, code, problem):
    ported = port(HEAD + code + BUILD)
    assert (ported.text, ported.problems) == (ported.original, [(2, problem)])
