import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

from hipify_py.semantics import clang
from hipify_py.source.span import Span
from hipify_py.source.text import Source


def canonical(text, *headers, **options):
    facts = clang.parse(Source(text, "src/k.cu"), headers, **options)
    assert facts.failure is None
    return [each.type and each.type.canonical for each in facts.functions[-1].parameters]


def span(text, part):
    return Span(text.rindex(part), text.rindex(part) + len(part))


def test_functions_kernels_and_members():
    text = """
    namespace a::b {
    struct S { int get(int) const; };
    template <class T> __global__ void __launch_bounds__(64) k(T *out, const float in[]) {}
    extern "C" void run(size_t n) { k<<<1, 1>>>((int *)0, nullptr); }
    }"""
    facts = clang.parse(Source(text, "k.cu"))
    assert [(f.name, f.is_definition, f.is_kernel) for f in facts.functions] == [
        ("a::b::S::get", False, False),
        ("a::b::k", True, True),
        ("a::b::run", True, False),
    ]
    kernel = facts.functions[1]
    assert kernel.offset == text.index("k(T")
    assert [(p.name, p.type.canonical) for p in kernel.parameters] == [
        ("out", "type-parameter-0-0 *"),
        ("in", "const float *"),
    ]
    assert pickle.loads(pickle.dumps(facts)) == facts


@pytest.mark.parametrize(
    "written",
    ["State", "const State &", "Legion::coord_t", "std::optional<Mode>", "std::array<int, 3>"],
)
def test_a_type_from_a_missing_header_keeps_its_spelling(written):
    assert canonical(f'#include "generated.h"\nAPI Result f({written} x) {{}}') == [written]


def test_a_deduced_result():
    assert canonical("template <class... A> auto f(int n, A... rest) { return n; }")[0] == "int"


def test_a_typedef_that_cannot_be_read_is_unknown_and_not_int():
    assert canonical("typedef decltype(missing(1)) odd;\nvoid f(odd *x, int y);") == [None, "int"]


@pytest.mark.parametrize("switch", ["defined(MY_USE_CUDA)", "BACKEND == 1"])
@pytest.mark.parametrize(("platform", "stream"), [("cuda", "cudaStream_t"), ("hip", "hipStream_t")])
def test_each_platform_gets_its_own_typedefs(switch, platform, stream):
    text = f"#if {switch}\ntypedef cudaStream_t s_t;\n#else\ntypedef hipStream_t s_t;\n#endif\n"
    header = Source(text, "include/lib/device.h")
    assert canonical('#include "lib/device.h"\nvoid f(s_t);', header, platform=platform) == [stream]


def test_no_file_is_read_from_disk(tmp_path, monkeypatch):
    (tmp_path / "real.h").write_text("typedef double real;")
    monkeypatch.setenv("CPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    text = f'#include "{tmp_path}/real.h"\n#include <real.h>\n#include "real.h"\nvoid f(real);'
    with ProcessPoolExecutor(1) as pool:  # Its parser starts afresh, with this environment.
        assert pool.submit(canonical, text).result() == ["real"]


def test_offsets_survive_latin_1():
    source = Source.from_bytes(b'// caf\xe9\nconst char *s = "\xe9\xe9";\nvoid f() {}', "k.cu")
    assert clang.parse(source).functions[0].offset == source.text.index("f()")


def test_declared_names_are_told_from_uses():
    text = """
    #define DECLARE(name) int name
    void f(Handle *cudaStream) { DECLARE(cudaError) = 0; cudaFree(cudaStream); return cudaError; }
    """
    facts = clang.parse(Source(text, "k.cu"), names={"cudaStream", "cudaError", "cudaFree"})
    assert facts.declared == {text.index(name): name for name in ("cudaStream", "cudaError")}


def test_values_of_expressions():
    text = """
    #define TILE 32
    constexpr int rows = TILE / 4;
    void f(CUdeviceptr base, int n) {
      CHECK(use(rows * TILE, 0.5f, n + 1, sizeof(Unknown), sizeof(float4), MISSING, base + 8));
    }"""
    parts = ("rows * TILE", "0.5f", "n + 1", "sizeof(Unknown)", "sizeof(float4)", "MISSING")
    asked = [span(text, part) for part in parts]
    facts = clang.parse(Source(text, "k.cu"), values=asked)
    values = {where.of(text): value for where, value in facts.values.items()}
    assert values == {"rows * TILE": 256, "0.5f": 0.5, "sizeof(float4)": 16}


def test_shared_memory_for_each_instantiation():
    text = """
    __device__ void helper() { __shared__ double sums[4]; }
    template <class T, int N> __global__ void k() {
      __shared__ T tile[N][N]; __shared__ Unknown odd[2]; extern __shared__ int dynamic[];
      helper();
    }
    void run() { k<half, 8><<<1, 1>>>(); k<double, 64><<<1, 1>>>(); }
    """
    facts = clang.parse(Source(text, "k.cu"), shared=True)
    sizes = {k.template_arguments: [v.size for v in k.variables] for k in facts.shared}
    assert sizes == {
        "": [None, None, None, 32],
        "<__half, 8>": [128, None, None, 32],
        "<double, 64>": [32768, None, None, 32],
    }


def test_a_crash_costs_one_answer():
    deep = Source("int x = " + "!" * 200_000 + "1;", "deep.cu")
    assert clang.parse(deep).failure.startswith("libclang ")
    assert canonical("void f(int);") == ["int"]


def test_a_hang_costs_one_answer():
    doubling = "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(40))
    endless = Source(f"#define A0\n{doubling}A40\n", "endless.cu")
    assert clang.parse(endless, seconds=0.3).failure == "libclang took more than 0.3 seconds"
    assert canonical("void f(int);") == ["int"]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_pool_workers_parse(method):
    assert canonical("void f(char);") == ["char"]  # The parent has a parser of its own.
    with multiprocessing.get_context(method).Pool(1) as pool:
        facts = pool.apply(clang.parse, (Source("void f(short);", "k.cu"),))
    assert facts.functions[0].parameters[0].type.canonical == "short"
    assert canonical("void f(long);") == ["long"]
