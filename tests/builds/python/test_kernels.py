"""However a string is written, the compiler gets the translation of what it got before."""

import re

import pytest

HEAD = "import cupy as cp, string, textwrap\nfrom torch.utils.cpp_extension import load_inline\n"
KERNEL = (
    'extern "C" __global__ void k(int* p) {\n'
    "  *p = __shfl_sync(~0u, *p, 4);\n"
    '  asm("add.s32 %0, %0, %1;" : "+r"(*p) : "r"(4));\n'
    "}\n"
)
BRACED = KERNEL.replace("{", "{{").replace("}", "}}").replace("4", "{n}")
FIRST, _, REST = KERNEL.partition("\n")
FIXED = {
    "triple": f"s = '''{KERNEL}'''",
    "raw": f's = r"""\n{KERNEL}"""',
    "one line": f"s = {KERNEL!r}",
    "bytes": f"s = b{KERNEL!r}",
    "adjacent": "s = (\n" + "".join(f"  {line!r}  # é\n" for line in KERNEL.splitlines(True)) + ")",
    "raw adjacent": "s = " + r" '\n' ".join(f"r'{line}'" for line in KERNEL.splitlines()),
    "sum": f"a = {FIRST!r}\ns = a + '\\n' + {REST!r}",
    "added": f"s = {FIRST!r}\ns += {REST!r}",
    "joined": f"s = '\\n'.join([{FIRST!r}, {REST!r}])",
    "dedent": f"def f():\n  return textwrap.dedent('''{KERNEL}''').strip()\ns = f()",
    "updated": f"s = {FIRST!r}\n" + "s = s + ''\n" * 20 + f"s = s + {REST!r}",
    "named part": f"rest = {REST!r}\ns = f'''{FIRST}{{{{rest}}'''",
}
FILLED_IN = {
    "f-string": f"n = len('four')\ns = f'''{BRACED}'''",
    "format": f"s = '''{BRACED}'''.format(n=4)",
    "percent": f"s = '''{KERNEL.replace('%', '%%').replace('4', '%(n)d')}''' % {{'n': 4}}",
    "template": f"s = string.Template('''{KERNEL.replace('4', '$n')}''').substitute(n=4)",
    "replace": f"s = '''{KERNEL.replace('4', '@N@')}'''.replace('@N@', '4')",
}


def words(code):
    return re.findall(r"\w+|\S", code.decode() if isinstance(code, bytes) else code)


@pytest.fixture
def compiled(port):
    def compile_(code):
        ported = port(f'{HEAD}{code}\ncp.RawKernel(s, "k")', "a.py")
        return words(ported.on_rocm()[0]["code"]), ported.problems

    return compile_


@pytest.mark.parametrize("name", [*FIXED, *FILLED_IN])
def test_spellings(compiled, name):
    code = {**FIXED, **FILLED_IN}[name]
    found, problems = compiled(code)
    text = "".join(found).replace("hipify_std::int32_t(4)", "4")  # A field may have any type.
    assert "#defineHIPIFY_SUPPORT_WARP_H" in text and "*p=hipify::shfl_sync(~0u,*p,4);" in text
    assert text == "".join(compiled(FIXED["triple"])[0])
    assert problems == [(code.count("\n") + 4, "warning")] * (name in FILLED_IN)


def test_a_kernel_that_needs_nothing_keeps_its_bytes(port):
    code = "s = '__global__ void k(int* p) { p[threadIdx.x] = 1; }'\ncp.RawModule(code=s)\n"
    ported = port(f'{HEAD}{code}load_inline("x", "void f();", s)', "a.py")
    assert (ported.text, ported.findings) == (ported.original, [])


def test_load_inline(port):
    code = "gpu = ['__global__ void k() {}', 'void f(cudaStream_t s) { k<<<1, 1, 0, s>>>(); }']\n"
    call = 'load_inline("x", "void f(cudaStream_t);", gpu, extra_cuda_cflags=["-G"])'
    [built] = port(HEAD + code + call, "a.py").on_rocm()
    assert built["cpp_sources"].endswith("void f(hipStream_t);")
    assert (
        built["cuda_sources"][1] == "void f(hipStream_t s) { hipLaunchKernelGGL(k, 1, 1, 0, s); }"
    )
    assert built["extra_cuda_cflags"] == ["-g"]


def test_kernels_share_one_copy_of_the_support_code(port):
    code = f"common = '// Shared.\\n'\nfor s in ({KERNEL!r}, {KERNEL.replace('k(', 'j(')!r}):\n"
    ported = port(f'{HEAD}{code}  cp.RawKernel(common + s, "k")', "a.py")
    assert ported.text.count("#define HIPIFY_SUPPORT_WARP_H") == 1
    assert all("hipify::shfl_sync" in call["code"] for call in ported.on_rocm())


def test_options(port):
    options = '("--gpu-architecture=sm_80", "--fmad=false", "-DA")'
    ported = port(f'{HEAD}cp.RawKernel("", "k", {options})', "a.py")
    assert ported.on_rocm()[0]["options"] == ("-ffp-contract=off", "-DA")
    assert ported.keeps_nvidia()


def test_a_preamble_is_translated(port):
    preamble = "__device__ int f(int x) { return __any_sync(~0u, x); }"
    ported = port(
        f'{HEAD}cp.ElementwiseKernel("T x", "T y", "y = f(x)", preamble={preamble!r})', "a.py"
    )
    assert "hipify::any_sync" in ported.on_rocm()[0]["preamble"] and not ported.problems


@pytest.mark.parametrize(
    ("code", "problems"),
    [
        (
            "cp.RawModule(code='''\n__global__ void k() {\ncudaGetParameterBuffer(1, 1);}''')",
            [(5, "error")],
        ),
        ('cp.RawKernel(open("k.cu").read(), "k")', [(3, "warning")]),
        ('cp.RawModule(path="k.cubin")', [(3, "warning")]),
        ('cp.ElementwiseKernel("T x", "T y", "y = __shfl_sync(~0u, x, 0)")', [(3, "warning")]),
        (f"from pycuda.compiler import SourceModule\nSourceModule({KERNEL!r})", [(4, "error")]),
        (f"FOR_ANOTHER_MODULE = {KERNEL!r}", [(3, "warning")]),
        (f"def f():\n  {KERNEL!r}", []),
        (f"cp.RawKernel(\n{KERNEL!r}.replace('T', 'int'))", [(4, "error"), (4, "warning")]),
        (f"# hipify-py: off\ns = {KERNEL!r}\n# hipify-py: on\ncp.RawKernel(s)", []),
    ],
)
def test_what_stays(port, code, problems):
    ported = port(HEAD + code, "a.py")
    assert (ported.text, sorted(ported.problems)) == (ported.original, problems)
