"""What the translation does with asm statements. test_recorded.py checks the values."""

import pytest

from devtools.recording.programs import ROOT
from hipify_py import Options, translate_text, translate_tree
from tests import paths

FIXTURES = paths.ROOT / "fixtures" / "ptx"


def in_kernel(statement, before=""):
    head = "__global__ void k(unsigned a, unsigned b, float f, unsigned *p) {"
    return f"{before}{head}\n  {statement}\n}}\n"


def written(translation, folder):
    for name, text in {"out.cpp": translation.text, **translation.support_files}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder / "out.cpp"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_layouts(newline):
    source, expected = (
        (FIXTURES / name).read_text().replace("\n", newline)
        for name in ("layouts.cu", "layouts.cpp")
    )
    translation = translate_text(source)
    assert translation.text == expected
    assert [(each.line, each.severity) for each in translation.findings] == [(25, "note")]


@pytest.mark.parametrize("path", [FIXTURES / "layouts.cu", ROOT / "ptx" / "statements.cu"])
def test_a_second_run_changes_nothing(path):
    once = translate_text(path.read_text()).text
    twice = translate_text(once)
    assert twice.text == once
    assert not [finding for finding in twice.findings if finding.severity == "error"]


def test_other_assembly_is_left_alone():
    source = (FIXTURES / "not_ptx.cu").read_text()
    translation = translate_text(source)
    assert translation.text.replace("#include <hip/hip_runtime.h>\n", "").strip() == source.strip()
    assert not [finding for finding in translation.findings if finding.severity != "note"]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (
            'asm("mma.sync.aligned.m8n8k4.row.col.f32 {%0}, {%0};" : "+f"(f));',
            ["`mma.sync.aligned.m8n8k4.row.col.f32`", "mfma"],
        ),
        ('asm("wgmma.fence.sync.aligned;");', ["`wgmma.fence.sync.aligned`", "rocWMMA"]),
        ('asm("mma.sync." SHAPE ".f32 {%0};" : "+f"(f));', ["`mma.sync", "rocWMMA"]),
        (
            'asm("cp.async.bulk.tensor.1d.global.shared::cta [%0, {0}], [%1];" :: "l"(p), "r"(a));',
            ["`cp.async.bulk.tensor", "plain loads"],
        ),
        (
            'asm("add.u32 %0, %0, 1; ldmatrix.sync.aligned.x1.b16 {%0}, [%0];" : "+r"(a));',
            ["`ldmatrix", "m8n8"],
        ),
        ('asm("mbarrier.arrive.shared::cluster.b64 _, [%0];" :: "r"(a));', ["no clusters"]),
        ('asm("exit;");', ["`exit`", "return"]),
        ('asm("add.rz.f64 %0, %0, %0;" : "+d"(*(double *)p));', ["`add.rz.f64`", "C++"]),
        ('asm("frob.b32 %0;" : "=r"(a));', ["`frob.b32`"]),
        ('asm("mov.u32 %0, %%nsmid;" : "=r"(a));', ["`%nsmid`"]),
        ('asm("@p mov.u32 %0, 1;" : "=r"(a));', ["`p`", "join"]),
        ('asm("{ .reg .b32 t<2>; mov.u32 %0, t2; }" : "=r"(a));', ["`t2`"]),
        ('asm("{ { .reg .b32 t; } mov.u32 %0, t; }" : "=r"(a));', ["`t`"]),
        ('asm("{");', ["Join"]),
        ('asm("bra ELSEWHERE;");', ["`ELSEWHERE`"]),
        ('asm(".shared .b32 cell;");', ["`.shared`"]),
        ('asm("ld.global.u32 %0, [%1];" : "=r"(a) : "r"(b));', ["pointer"]),
        ('asm("ld.global.u32 %0, [table];" : "=r"(a));', ["`table`"]),
        ('asm("ld.global.v2.u32 %0, [%1];" : "=r"(a) : "l"(p));', ["shape"]),
        ('asm("add.u32 %0, %1, %2;" : "=r"(a) : "r"(b));', ["%2"]),
        ('asm("add.u32 %0, %1.b1, %1;" : "=r"(a) : "r"(b));', ["`.b1`"]),
        ('asm("add%1.f32 %0, %0, %0;" : "+f"(f) : "C"(mode));', ["`add`"]),
        ('asm(OPCODE " %0, %0;" : "+r"(a));', ["`OPCODE`"]),
        ('asm("ld.global" HINT ".u32 %0, [%1];" : "=r"(a) : "l"(p));', ["`HINT`"]),
        ('asm("mov.u32 %0, 1;" : OUTPUTS);', ["operands"]),
        ("asm(TEXT);", ["`TEXT`"]),
    ],
)
def test_what_cannot_be_lowered_is_an_error_at_its_line(statement, words):
    translation = translate_text(in_kernel(statement))
    (finding,) = translation.findings
    assert (finding.code, finding.severity, finding.column) == ("unsupported-ptx", "error", 3)
    assert finding.line == 2
    assert all(word in finding.message for word in words), finding.message
    assert f"{{\n  {statement}\n}}" in translation.text


@pytest.mark.parametrize(
    ("macro", "word"),
    [
        ('#define OP(op, x) asm(#op ".b32 %0, %0; not.b32 %0, %0;" : "+r"(x))', "never uses"),
        ('#define F(clz, x) asm("clz.b32 %0, %0;" : "+r"(x))', "Rename"),
        ("#define ASM(...) asm volatile(__VA_ARGS__)", "ASM"),
        ('#define A B\n#define B A\n#define F() asm("mov.u32 " A)', "`A`"),
    ],
)
def test_macros_that_cannot_be_lowered(macro, word):
    (finding,) = translate_text(f"{macro}\n").findings
    assert (finding.code, finding.line) == ("unsupported-ptx", macro.count("\n") + 1)
    assert word in finding.message


@pytest.mark.parametrize(
    ("text", "count"),
    [('NAME ".b32 %0, %0;"', 1), ('"{" NAME " %0, %0; }"', 1), ('NAME " %0, %0"', 0)],
)
def test_in_a_plain_header_the_rest_of_the_text_tells_whether_it_is_ptx(text, count):
    findings = translate_text(f'#define F(x) asm({text} : "+r"(x))\n', path="f.h").findings
    assert [finding.code for finding in findings] == ["unsupported-ptx"] * count


@pytest.mark.parametrize(
    ("statement", "severity", "word"),
    [
        ('asm("mov.u32 %0, %smid;" : "=r"(a));', "warning", "gaps"),
        ('asm("vadd.u32.u32.u32.sat %0, %0, %0;" : "+r"(a));', "warning", "wraps"),
        ('asm("addc.u32 %0, %0, 0;" : "+r"(a));', "note", "shared memory"),
        ('asm("not.b32 %0, %0;" : "+r"(p[a++]));', "warning", "twice"),
        (
            'asm("{ .reg .pred q; L: atom.exch.b32 %0, [%1], 1; setp.ne.b32 q, %0, 0; @q bra L; }"'
            ' : "=r"(a) : "l"(p));',
            "warning",
            "overtake",
        ),
    ],
)
def test_differences_are_reported(statement, severity, word):
    translation = translate_text(in_kernel(statement))
    (finding,) = translation.findings
    assert (finding.severity, finding.line) == (severity, 2)
    assert word in finding.message
    assert "#ifdef __HIP_PLATFORM_AMD__" in translation.text


def test_lane_numbers_are_reported_where_warps_are_native():
    source = in_kernel('asm("mov.u32 %0, %%laneid;" : "=r"(a));')
    findings = translate_text(source, options=Options(warp="native")).findings
    assert [f.line for f in findings if "32 lanes" in f.message and f.severity == "warning"] == [2]


def test_a_header_warns_that_other_files_may_give_other_text():
    source = '#define OP(op, x) asm(#op ".b32 %0, %0;" : "+r"(x))\n' + in_kernel("OP(not, a);")
    assert not translate_text(source).findings
    (finding,) = translate_text(source, path="ops.cuh").findings
    assert (finding.severity, finding.line) == ("warning", 1)


def test_of_constraints_for_both_pointer_sizes_the_wide_one_counts():
    both = '#ifdef __LP64__\n#define PTR "l"\n#else\n#define PTR "r"\n#endif\n'
    translation = translate_text(in_kernel('asm("ld.u32 %0, [%1];" : "=r"(a) : PTR(p));', both))
    assert not translation.findings
    assert "a = hipify::ptx::load<uint32_t>(p);" in translation.text


def test_text_and_aliases_come_from_headers(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ptx.cuh").write_text('#define PTX asm volatile\n#define OP "brev"\n')
    source = in_kernel('PTX(OP ".b32 %0, %0;" : "+r"(a));', '#include "ptx.cuh"\n')
    (tmp_path / "in/k.cu").write_text(source)
    assert not translate_tree(tmp_path / "in", tmp_path / "out").findings
    assert "a = hipify::ptx::brev<uint32_t>(a);" in (tmp_path / "out/k.cpp").read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("shfl.bfly.b32 %0|q, %0, 4, 31", "shfl.sync.bfly.b32 %0|q, %0, 4, 31, 0xffffffff"),
        ("vote.any.pred q, !q", "vote.sync.any.pred q, !q, 0xffffffff"),
        ("vote.ballot.b32 %0, q", "vote.sync.ballot.b32 %0, q, 0xffffffff"),
    ],
)
def test_old_warp_instructions_are_the_recorded_ones_on_all_lanes(old, new):
    def for_amd(text):
        source = in_kernel(f'asm("{{ .reg .pred q; {text}; }}" : "+r"(a));')
        return translate_text(source).text.partition("#else")[0]

    assert "0xffffffff" in for_amd(old)
    assert for_amd(old) == for_amd(new)


def test_a_text_that_was_not_lowered_stops_the_build(rocm, tmp_path):
    default = '#ifndef OP\n#define OP "not"\n#endif\n'
    translation = translate_text(in_kernel('asm(OP ".b32 %0, %0;" : "+r"(a));', default))
    file = written(translation, tmp_path)
    flags = ("-fsyntax-only", "--cuda-device-only", "--offload-arch=gfx942", '-DOP="brev"')
    done = rocm.run(rocm.clang, "-x", "hip", *flags, file, check=False)
    assert "hipify-py did not lower this text" in done.stderr


def test_a_carry_chain_in_one_statement_takes_no_shared_memory(rocm, tmp_path):
    chain = 'asm("add.cc.u32 %0, %0, %2; addc.u32 %1, %1, 0;" : "+r"(p[0]), "+r"(p[1]) : "r"(a));'
    file = written(translate_text(in_kernel(chain)), tmp_path)
    flags = ("-O2", "-S", "--cuda-device-only", "--offload-arch=gfx942", "-o", "-")
    assert ".group_segment_fixed_size: 0" in rocm.run(rocm.clang, "-x", "hip", *flags, file).stdout


def test_operands_are_evaluated_once_and_trap_ends_the_program(wavefront, tmp_path):
    source = """#include <cstdio>
__global__ void k(unsigned *p) {
  unsigned *at = p;
  asm("add.u32 %0, %0, %0;" : "+r"(*at++));
  p[1] = at - p;
  if (p[0] > 50) asm("trap;");
}
int main() {
  unsigned *p;
  cudaMallocManaged(&p, 8);
  for (p[0] = 21;; fflush(stdout)) {
    k<<<1, 1>>>(p);
    printf("%u %u\\n", p[0], p[1]);
    if (p[0] > 50) return 0;
  }
}
"""
    program = wavefront.build(
        written(translate_text(source), tmp_path), output=tmp_path / "program"
    )
    done = wavefront.rocm.run(program, check=False)
    assert done.stdout == "42 1\n"
    assert done.returncode != 0


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """One file that uses every support header, and every way to write a statement."""
    folder = tmp_path_factory.mktemp("everything")
    programs = (ROOT / "ptx" / "statements.cu", ROOT / "simd" / "intrinsics.cu")
    parts = [f'#include "{name}"\n' for name in ("recording.h", "cuda_fp16.h", "cuda_pipeline.h")]
    for number, path in enumerate((FIXTURES / "layouts.cu", *programs)):
        lines = [line for line in path.read_text().splitlines() if not line.startswith("#include")]
        parts.append("\n".join((f"namespace part{number} {{", *lines, "}\n")))
    parts.append(in_kernel(EVERY_OTHER_HEADER))
    (folder / "in").mkdir()
    (folder / "in/recording.h").write_text((ROOT / "recording.h").read_text())
    (folder / "in/all.cu").write_text("".join(parts))
    findings = translate_tree(folder / "in", folder / "out").findings
    assert not [finding for finding in findings if finding.severity == "error"]
    return folder / "out" / "all.cpp"


EVERY_OTHER_HEADER = (
    'asm("vadd4.u32.u32.u32 %0, %0, %0, %0; cvt.rz.f16x2.f32 %0, %1, %1; brkpt;'
    ' red.add.noftz.f16x2 [%2], %0;" : "+r"(a) : "f"(f), "l"(p));'
)


def test_output_compiles_for_amd_as_cpp14_without_warnings_from_our_code(everything, rocm):
    flags = ("-std=c++14", "-O1", "-Wall", "-Wextra", "-ferror-limit=0")
    done = rocm.compile(everything, *flags, archs=("gfx942",))
    warnings = [line for line in done.stderr.splitlines() if "warning:" in line]
    assert not [line for line in warnings if "hipify_support" in line or "ptx_" in line]


def test_nvidia_still_gets_the_ptx(everything, hip_on_nvidia):
    ptx = hip_on_nvidia.ptx(everything, "-w")
    for kept in ("bfind.u32", "addc.u32", "%lanemask_ge", "cp.async.ca", "dp4a", "ld.global.cs"):
        assert kept in ptx
