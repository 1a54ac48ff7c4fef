"""Every function in CUDA's headers for device code compiles after translation, or is reported."""

import re

from hipify_py import support, translate_tree

HEADERS = (
    "cuda_fp16.h",
    "cuda_bf16.h",
    "crt/device_functions.h",
    "crt/device_double_functions.h",
    "crt/math_functions.h",
    "device_atomic_functions.h",
    "sm_20_atomic_functions.h",
    "sm_32_atomic_functions.h",
    "sm_60_atomic_functions.h",
    "sm_20_intrinsics.h",
    "sm_32_intrinsics.h",
    "crt/sm_70_rt.h",
    "crt/sm_90_rt.h",
)
TYPE = (
    r"(?:(?:const|unsigned|signed|long|short|int|char|float|double|void|bool|__half2?"
    r"|__nv_bfloat162?|u?(?:char|short|int|long|longlong|float|double)[1-4])\b[\s*]*)+"
)
PROTOTYPE = re.compile(
    rf"^(?:extern\s+)?(?:__[A-Za-z_\d]+__\s+)+({TYPE})(?:__cdecl\s+)?(\w+)\s*"
    rf"\(((?:\s*{TYPE}\w*\s*,?)*)\)",
    re.MULTILINE,
)
# Those that only CUDA's own headers call.
INTERNAL = re.compile(r"_+[A-Z]|__(?:nv_|internal|\w*_impl|[a-z]+Atomic|is[fin]|finite|signbit)")


def callers(folders):
    for name in HEADERS:
        path = next(folder / name for folder in folders if (folder / name).exists())
        for result, function, parameters in PROTOTYPE.findall(path.read_text()):
            types = re.findall(TYPE, parameters) if parameters.strip() != "void" else []
            if not INTERNAL.match(function) and "long double" not in parameters:
                declared = ", ".join(f"{type_.strip()} a{i}" for i, type_ in enumerate(types))
                call = f"{function}({', '.join(f'a{i}' for i in range(len(types)))})"
                yield " ".join(f"{result} NAME({declared}) {{ return {call}; }}".split())


def test_every_prototype_compiles_or_is_reported(cuda_headers, rocm, tmp_path):
    lines = [
        "__device__ " + caller.replace("NAME", f"call{index}")
        for index, caller in enumerate(dict.fromkeys(callers(cuda_headers)))
    ]
    assert len(lines) > 1000
    (tmp_path / "in").mkdir()
    (tmp_path / "in/all.cu").write_text("\n".join(["#include <cuda_bf16.h>", *lines]))
    findings = translate_tree(tmp_path / "in", tmp_path / "out").findings
    reported = {finding.symbol for finding in findings if finding.severity == "error"}
    flags = ("--cuda-device-only", "-ferror-limit=0", "-fno-caret-diagnostics", "-w")
    done = rocm.syntax_check(tmp_path / "out/all.cpp", *flags, check=False)
    output = (tmp_path / "out/all.cpp").read_text().splitlines()
    errors = re.findall(r"^(.*):(\d+):\d+: (?:fatal )?error: (.*)", done.stderr, re.MULTILINE)
    assert [error for error in errors if not error[0].endswith("all.cpp")] == []
    failed = {output[int(line) - 1] for _, line, _ in errors}
    assert sorted(line for line in failed if re.search(r"call\d+", line)[0] not in reported) == []
    assert len(reported) < 60


SUPPORT = (
    "atomics",
    "half_atomics",
    "half_compare",
    "half_convert",
    "half_math",
    "intrinsics",
    "min_max",
    "own_atomics",
    "rounding",
)


def all_headers(folder):
    for name, text in support.headers_for(f"{name}.h" for name in SUPPORT).items():
        (folder / name).write_bytes(text)
    (folder / "all.cpp").write_text("".join(f'#include "{name}.h"\n' for name in SUPPORT))
    return folder / "all.cpp"


def test_headers_compile_cleanly_without_half_conversions(rocm, tmp_path):
    flags = ("-D__HIP_NO_HALF_CONVERSIONS__", "-D__HIP_NO_HALF_OPERATORS__", "-Wall", "-Werror")
    assert rocm.syntax_check(all_headers(tmp_path), *flags, "-std=c++14").returncode == 0


def test_headers_add_no_code_on_nvidia(hip_on_nvidia, tmp_path):
    assert ".func" not in hip_on_nvidia.ptx(all_headers(tmp_path))
