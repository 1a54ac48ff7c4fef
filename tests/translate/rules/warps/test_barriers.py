"""What barriers cost, that they stay NVIDIA's there, and warnings that the table lacks."""

import re

import pytest

from hipify_py import translate_text, translate_tree
from tests.commandline import write_tree
from tests.paths import ROOT

MEET = 'asm volatile("bar.sync 1, 128;" ::: "memory");'
BARRIER = "#include <cuda/barrier>\nusing Bar = cuda::barrier<cuda::thread_scope_block>;\n"


def warnings(text):
    return [f.message for f in translate_text(text).findings if f.code == "behaviour-differs"]


def roles(test, block="128", head=""):
    body = f"if ({test}) {{ a(); {MEET} }} else {{ {MEET} b(); }}"
    return f"{head} __global__ void k() {{ {body} }}\nvoid f() {{ k<<<1, {block}>>>(); }}\n"


@pytest.mark.parametrize(
    ("text", "is_reported"),
    [
        (roles("threadIdx.x < 64"), False),
        (roles("threadIdx.x >> 5 == 3"), True),
        (roles("blockIdx.x % 2"), False),
        (roles("threadIdx.x < N", head="template <int N>"), True),
        (roles("threadIdx.x / 64 == N", head="template <int N>"), False),
        (roles("threadIdx.y < 1", "dim3(64, 2)"), False),
        (roles("threadIdx.y < 2", "dim3(32, 4)"), False),
        (roles("threadIdx.y < 2", "dim3(16, 8)"), True),
        (roles("threadIdx.y < 2", "shape()"), True),
        (roles("threadIdx.y < 1", "shape", "dim3 shape(64, 2);\n"), False),
        (roles("threadIdx.z", "dim3(32, 1, 4)"), True),
    ],
)
def test_roles_are_reported_if_they_may_share_a_wavefront(text, is_reported):
    assert bool(warnings(text)) == is_reported


@pytest.mark.parametrize(
    ("wait", "arrive"),
    [
        ("s.bar.wait_parity(0);", "s.bar.arrive();"),
        ("auto& b = s.bar; b.wait_parity(0);", "(&s.bar)->arrive_and_drop();"),
        ("await(s.bar);", "cuda::device::barrier_arrive_tx(s.bar, 1, 0);"),
        ("[&] { s.bar.arrive_and_wait(); }();", "s.bar.arrive();"),
        ("while (!__mbarrier_test_wait_parity(&s.word, 0));", "__mbarrier_arrive(&s.word);"),
        ("SYNC(2);", "__barrier_sync_count(2, 64);"),
        ('asm("bar.red.popc.u32 %0, 2, 64, 1;" : "=r"(n));', 'asm("nanosleep.u32 1;"); SYNC(2);'),
    ],
)
def test_waits_are_found_however_they_are_spelled(wait, arrive):
    text = (
        f"{BARRIER}struct Shared {{ Bar bar; uint64_t word; }};\n"
        '#define SYNC(id) asm volatile("bar.sync " #id ", 64;")\n'
        "template <class B> __device__ void await(B& b) { b.wait_parity(0); }\n"
        "__global__ void k(int n) { __shared__ Shared s;\n"
        f"switch (threadIdx.x / WIDTH) {{ case 0: {{ {wait} }} break; default: {arrive} }} }}\n"
    )
    assert "same wavefront to arrive" in warnings(text.replace("WIDTH", "32"))[0]
    assert warnings(text.replace("WIDTH", "64")) == []


def test_a_warp_that_arrives_in_two_parts_is_reported():
    arrive = 'asm volatile("barrier.arrive 1, 64;");'
    text = f"__global__ void k() {{ if (threadIdx.x % 2) {{ a(); {arrive} }} else {{ {arrive} }} }}"
    (message,) = warnings(text)
    assert "counts twice" in message


def test_a_wait_whose_callers_are_in_other_files_is_reported():
    function = f"__device__ void meet() {{ {MEET} }}\n"
    (message,) = warnings(function)
    assert "only other files call" in message
    assert warnings(f"static {function}") == []
    assert warnings(f"{function}__global__ void k() {{ meet(); }}") == []


def test_only_a_barrier_with_a_count_takes_shared_memory(rocm, tmp_path):
    text = (
        f"__device__ __noinline__ void meet() {{ {MEET} }}\n"
        'extern "C" __global__ void counted() { meet(); }\n'
        'extern "C" __global__ void whole() { asm volatile("bar.sync 0;" ::: "memory"); }\n'
    )
    translate_tree(write_tree(tmp_path / "in", {"k.cu": text}), tmp_path / "out")
    flags = ("-x", "hip", "--offload-arch=gfx942", "--cuda-device-only", "-O2", "-S", "-o", "-")
    assembly = rocm.run(rocm.clang, *flags, tmp_path / "out/k.cpp").stdout
    sizes = re.findall(r"\.amdhsa_kernel (\w+)\s+\.amdhsa_group_segment_fixed_size (\d+)", assembly)
    assert dict(sizes) == {"counted": "128", "whole": "0"}
    assert "s_barrier" in assembly.partition("\nwhole:")[2]
    assert re.findall(r"user_sgpr_dispatch_id (\d)", assembly) == ["1", "0"]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = ROOT / "fixtures/recorded"
    sources = [folder / "recording.h", *folder.glob("async/*.cu"), folder / "async/run.h"]
    files = {str(path.relative_to(folder)): path.read_text() for path in sources}
    out = tmp_path_factory.mktemp("hip") / "out"
    assert not translate_tree(write_tree(tmp_path_factory.mktemp("cuda"), files), out).findings
    return out / "async"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["objects", "instructions"])
def test_nvidia_keeps_its_own_instructions(recorded, name, hip_on_nvidia):
    ptx = hip_on_nvidia.ptx(recorded / f"{name}.cpp", "-std=c++17", "-arch=sm_90")
    assert "mbarrier.try_wait" in ptx
    assert "cp.async.mbarrier.arrive" in ptx


@pytest.mark.slow
@pytest.mark.parametrize("name", ["objects", "instructions"])
@pytest.mark.parametrize(
    ("release", "target"), [("rocm6", "gfx90a"), ("rocm7", "gfx950"), ("rocm7", "gfx1201")]
)
def test_every_form_builds_for_amd(recorded, name, release, target, request, tmp_path):
    rocm = request.getfixturevalue(release)
    flags = ("-x", "hip", "-std=c++17", f"--offload-arch={target}", "-O2", "-c")
    done = rocm.run(rocm.clang, *flags, "-Wall", recorded / f"{name}.cpp", "-o", tmp_path / "a.o")
    assert not re.findall(r"hipify_support/.*warning.*", done.stderr)
