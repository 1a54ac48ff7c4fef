"""Calls written from cuBLAS's real prototypes, against hipBLAS's real header."""

import re

import pytest

from hipify_py import translate_text
from hipify_py.project.tables import load_tables
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/libraries"
HOST = ("-std=c++14", "-D__HIP_PLATFORM_AMD__", "-Wall", "-Werror", "-Wno-unused-function")
ADAPTED = r"cublas(Gemm\w*Ex|Hgemm\w*|[SC]gemmEx|Cgemm3mEx)(_64)?"
# What hipBLAS's header calls a parameter of cuBLAS's, in lower case.
ROCM_NAMES = {"aarray": "a", "barray": "b", "carray": "c", "ap": "a", "bp": "b", "cp": "c"}
ENUMERATORS = {
    "transa": ("CUBLAS_OP_T", 112),
    "transb": ("CUBLAS_OP_C", 113),
    "atype": ("CUDA_R_16F", 2),
    "btype": ("CUDA_R_16BF", 14),
    "ctype": ("CUDA_R_32F", 0),
    "computetype": ("CUBLAS_COMPUTE_32F_FAST_TF32", 2),
    "algo": ("CUBLAS_GEMM_ALGO3", 160),
}


def prototypes(header, prefix):
    """Each function's result type, and its parameters as pairs of a declaration and a name."""
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", header.read_text(), flags=re.S)
    pattern = rf"(\w+)\s+(?:CUBLASWINAPI\s+)?({prefix}\w+)\(([^()]*)\);"
    found = {}
    for result, name, inside in re.findall(pattern, code):
        parameters = [" ".join(p.split()) for p in inside.split(",") if p not in ("", "void")]
        if result != "return":
            found[name] = result, [(p, re.findall(r"[A-Za-z_]\w*", p)[-1]) for p in parameters]
    return found


def forwarders(functions):
    """A function for each one that is translated, which passes on CUDA's own parameter types."""
    tables = load_tables()
    for name, (result, parameters) in functions.items():
        if (row := tables.row(name)) and not row.target.unsupported and result != "CUBLASWINAPI":
            declared, names = (", ".join(p[i] for p in parameters) for i in (0, 1))
            yield f"{result} via_{name}({declared}) {{ return {name}({names}); }}\n"


def common_name(name):
    return ROCM_NAMES.get(name.lower(), name.lower())


@pytest.fixture(scope="module")
def cublas(cuda_headers):
    return prototypes(cuda_headers[0] / "cublas_api.h", "cublas")


@pytest.fixture(scope="module")
def every_call(cublas, cuda_headers, translated):
    short = {re.sub("_v2", "", name): prototype for name, prototype in cublas.items()}
    lt = prototypes(cuda_headers[0] / "cublasLt.h", "cublasLt")
    calls = list(forwarders(cublas | short | lt))
    assert len(calls) > 650
    return translated("#include <cublas_v2.h>\n#include <cublasLt.h>\n" + "".join(calls))


@pytest.fixture(scope="module")
def record(rocm, tmp_path_factory):
    """Runs a program against doubles that print what each parameter of the header receives."""
    functions = prototypes(rocm.include_dir / "hipblas/hipblas.h", "hipblas")
    functions |= prototypes(rocm.include_dir / "hipblaslt/hipblaslt.h", "hipblasLt")

    def run(program, wanted):
        if rocm.version < (7, 0):  # There the routines that take hipDataType have a suffix.
            wanted = wanted.replace("Ex", "Ex_v2")
        double = [f'#include "{FIXTURES / "recording.h"}"']
        double += ["#include <hipblaslt/hipblaslt.h>"] * ("Lt" in wanted)
        for name in filter(re.compile(wanted).fullmatch, functions):
            parameters = functions[name][1]
            shown = "".join(f'show("{p}", {p}); ' for _, p in parameters)
            double.append(
                f"hipblasStatus_t {name}({', '.join(p for p, _ in parameters)}) "
                f'{{ printf("{name}"); {shown}return done(); }}'
            )
        path = program.with_name("double.cpp")
        path.write_text("\n".join(double))
        rocm.run(rocm.clang, *HOST, program, path, "-o", program.with_suffix(""))
        lines = rocm.run(program.with_suffix("")).stdout.splitlines()
        return [
            (
                name.replace("_v2", ""),
                {common_name(k): v for k, v in (pair.split("=") for pair in pairs)},
            )
            for name, *pairs in map(str.split, lines)
        ]

    return run


@pytest.mark.parametrize(
    "earlier", [[], ["-DHIPBLAS_V2", "-DHIPBLAS_USE_HIP_HALF"]], ids=["default", "newer types"]
)
def test_every_call_compiles_though_hipblas_was_included_first(every_call, rocm, earlier):
    rocm.syntax_check(every_call, "--cuda-host-only", "-include", "hipblas/hipblas.h", *earlier)


def test_every_legacy_call_compiles_or_is_reported(cuda_headers, translated, rocm):
    calls = list(forwarders(prototypes(cuda_headers[0] / "cublas.h", "cublas")))
    findings = translate_text("#include <cublas.h>\n" + "".join(calls)).findings
    refused = {finding.symbol for finding in findings if finding.severity == "error"}
    assert refused == {f"via_cublas{p}trmm" for p in "SDCZ"} | {f"via_cublas{p}rotg" for p in "CZ"}
    kept = [call for call in calls if re.search(r"via_\w+", call)[0] not in refused]
    assert len(kept) > 140
    rocm.run(
        rocm.clang, *HOST, "-fsyntax-only", translated("#include <cublas.h>\n" + "".join(kept))
    )


def test_each_argument_of_a_product_reaches_the_parameter_of_its_name(cublas, translated, record):
    adapted = [name for name in cublas if re.fullmatch(ADAPTED, name) and "Grouped" not in name]
    statements, expected = [], []
    for name in adapted:
        arguments, arrivals = [], {"computetype": "2", "algo": "160"} if "Ex" in name else {}
        for position, (declaration, parameter) in enumerate(cublas[name][1], start=1):
            kind = declaration.replace(f" {parameter}[]", "*").removesuffix(parameter)
            number = position + (1 << 33) * ("int64_t" in kind or "long" in kind)
            text, value = ENUMERATORS.get(parameter.lower(), (f"({kind}){number}", number))
            arguments.append(f"same({text})")
            arrivals[common_name(parameter)] = str(value)
        statements.append(f"{name}({', '.join(arguments)});\n")
        routine = re.sub(r"^cublas(?:[SC]gemm(?:3m)?|(Gemm\w*))Ex", r"cublas\1Ex", name)
        expected.append(
            (routine.replace("cublasEx", "cublasGemmEx").replace("cu", "hip"), arrivals)
        )
    program = translated(
        "#include <cublas_v2.h>\ntemplate <class T> T same(T value) { return value; }\n"
        f"int main() {{\n{''.join(statements)}}}\n"
    )
    assert len(adapted) == 18
    assert record(program, r"hipblas(Gemm\w*Ex|Hgemm\w*)(_64)?") == expected


def test_compute_types_and_settings_arrive_as_amd_accepts_them(translated, record):
    program = translated((FIXTURES / "blas_settings.cu").read_text())
    calls = record(program, r"hipblas(GemmEx|SetMathMode|SetWorkspace|LtMatmulDescCreate)")
    f16, f32, f64, i32 = "0", "2", "7", "9"
    assert [arrived["computetype"] for name, arrived in calls if name == "hipblasGemmEx"] == [
        *(f16, f16, f32, f32, f32, f32, f32, f64, f64, i32, i32),
        *(f16, f32, f32, f64, f64, i32),
        f32,
    ]
    assert [call for call in calls if call[0] not in ("hipblasGemmEx", "hipblasSetWorkspace")] == [
        *[("hipblasSetMathMode", {"handle": "7", "mode": "0"})] * 4,
        ("hipblasLtMatmulDescCreate", {"matmuldesc": "8", "computetype": f32, "scaletype": "0"}),
    ]


def test_the_legacy_interface_gets_a_handle_enumerators_and_pointers(translated, wavefront):
    program = translated((FIXTURES / "blas_legacy.cu").read_text())
    output = wavefront.run(program, host_sources=[FIXTURES / "blas_legacy_double.cpp"])
    assert output == (FIXTURES / "blas_legacy.txt").read_text()


def test_a_c_file_compiles_as_c(rocm, tmp_path):
    result = translate_text((FIXTURES / "blas_from_c.c").read_text(), path="input.c")
    for name, content in {"input.c": result.text, **result.support_files}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    rocm.run(rocm.clang, "-x", "c", *HOST[1:], "-fsyntax-only", tmp_path / "input.c")
    assert [finding.severity for finding in result.findings] == ["warning"]
