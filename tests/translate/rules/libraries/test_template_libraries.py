"""CUB, Thrust, libcu++ and the CUTLASS wrapper, with the real compilers."""

from hipify_py import support
from hipify_py.project.tables import load_tables
from tests.paths import ROOT

FIXTURES = ROOT / "fixtures/libraries"
NAMESPACES = ("cub", "cuda::std", "cuda::std::numbers", "thrust::cuda_cub")
SCALARS = "float x = 1; int n = 1; long m = 1;"
ARGUMENTS = {
    **dict.fromkeys(["frexp"], "x, &n"),
    **dict.fromkeys(["modf"], "x, &x"),
    **dict.fromkeys(["ldexp", "scalbn"], "x, n"),
    **dict.fromkeys(["fma", "clamp"], "x, x, x"),
    **dict.fromkeys(["gcd", "lcm"], "n, m"),
    "memcpy": "&x, &n, 4",
    "memset": "&x, 0, 4",
    **dict.fromkeys(["atan2", "copysign", "fdim", "fmax", "fmaxf", "fmin", "fminf"], "x, x"),
    **dict.fromkeys(["fmod", "hypot", "max", "min", "nextafter", "pow", "powf"], "x, x"),
    "remainder": "x, x",
}


def translated_rows(*libraries):
    rows = (row for row in load_tables().rows() if row.library in libraries and "::" in row.name)
    return [row for row in rows if row.target.to and not row.target.unsupported]


def use_of(row, rows):
    """A declaration that compiles only if the name exists."""
    owner = row.name.rpartition("::")[0]
    if owner.startswith("cub::Device"):
        return f"struct probe : {owner} {{ using {row.name}; }};"
    has_members = any(other.name.startswith(f"{row.name}::") for other in rows)
    if row.name in NAMESPACES or (has_members and not row.name.startswith("cub::")):
        return f"namespace probe = {row.name};"
    return f"using {row.name};"


def probes(*libraries):
    rows = translated_rows(*libraries)
    return "".join(f"namespace n{i} {{ {use_of(row, rows)} }}\n" for i, row in enumerate(rows))


def test_cub_and_thrust_compile_and_have_every_listed_name(translated, rocm):
    headers = ("future", "memory", "memory_resource", "vector")
    text = (FIXTURES / "cub_and_thrust.cu").read_text()
    text += "".join(f"#include <thrust/system/cuda/{name}.h>\n" for name in headers)
    rocm.syntax_check(translated(text + probes("cub", "thrust")), "--cuda-device-only")


def test_every_listed_name_of_libcudacxx_and_cutlass_exists(translated, rocm):
    tables = load_tables()
    headers = [tables.header(name) for name in tables.headers if "*" not in name]
    text = "".join(
        f"#include <{row.name}>\n"
        for row in headers
        if row.library in ("libcudacxx", "cutlass") and not row.target.unsupported
    )
    program = translated(text + probes("libcudacxx", "cutlass"))
    rocm.syntax_check(program, "--cuda-device-only", "-std=c++20")


def test_every_mathematical_function_can_be_called_in_a_kernel(translated, rocm):
    names = [row.name for row in translated_rows("libcudacxx")]
    functions = names[names.index("cuda::std::abs", 1) : names.index("cuda::std::addressof")]
    functions += [f"cuda::std::{name}" for name in ARGUMENTS]
    calls = [f"(void){name}({ARGUMENTS.get(name.split('::')[-1], 'x')});" for name in functions]
    assert len(calls) > 60
    text = f"#include <cuda/std/cmath>\n__global__ void k() {{ {SCALARS} {' '.join(calls)} }}\n"
    rocm.compile(translated(text), "--cuda-device-only", "-std=c++17")


def test_libcudacxx_computes_in_a_kernel(translated, wavefront):
    program = translated((FIXTURES / "libcudacxx.cu").read_text())
    assert wavefront.run(program) == "18 checks, and the host reads 6\n"


def test_libcudacxx_compiles_for_both_platforms(translated, rocm, hip_on_nvidia):
    program = translated((FIXTURES / "libcudacxx.cu").read_text())
    rocm.compile(program, "--cuda-device-only", "-std=c++17")
    # These HIP headers for NVIDIA predate hip_bf16.h.
    (program.parent / "hip").mkdir()
    (program.parent / "hip/hip_bf16.h").write_text(
        "#include <cuda_bf16.h>\nusing __hip_bfloat16 = __nv_bfloat16;\n"
    )
    assert "atom.add" in hip_on_nvidia.ptx(program, "-std=c++17", f"-I{program.parent}")


def test_cutlass_products_are_right_in_every_layout(translated, wavefront):
    program = translated((FIXTURES / "cutlass_products.cu").read_text())
    output = wavefront.run(program, host_sources=[FIXTURES / "reference_blas.cpp"])
    assert output == (FIXTURES / "cutlass_products.txt").read_text()


def test_the_support_headers_compile_as_cpp14_without_warnings(rocm, tmp_path):
    names = [n for n in support.header_names() if n.startswith(("blas_", "std_", "cutlass_"))]
    for name, content in support.headers_for(names).items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "all.cpp").write_text("".join(f'#include "{name}"\n' for name in sorted(names)))
    flags = ("--cuda-device-only", "-std=c++14", "-Wall", "-Wextra", "-Werror")
    rocm.syntax_check(tmp_path / "all.cpp", *flags)
