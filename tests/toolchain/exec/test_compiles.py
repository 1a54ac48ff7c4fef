"""What one compile sees and says."""

import json
import re

import pytest

from tests.commandline import hipify

REFUSED = "inline void refused() { cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n"
SHUFFLE = "__device__ inline int first(int x) { return __shfl_sync(~0u, x, 0); }\n"


def test_errors_debug_lines_and_rules_name_the_users_files(project):
    project.write(
        {
            "my include/$warp.h": f"#pragma once\n{SHUFFLE}"
            '#if 0\n#include <cuda.h>\n#endif\nstatic_assert(__LINE__ == 6, "");\n',
            "a b.cu": '#include "$warp.h"\n__global__ void k(int* p) { *p = first(*p); }\n'
            'const char* raw = R"(\n)";\nvoid run() {\n  k<<<1,\n    32>>>(0);\n'
            "#ifdef BROKEN\n  missing();\n#endif\n}\n"
            'static_assert(sizeof TEXT == sizeof "a \\"b\\", $c", "");\n',
        }
    )
    flags = ["-Imy include", '-DTEXT="a \\"b\\", $c"', "-c", "a b.cu"]
    failed = project.exec("nvcc", "-DBROKEN", *flags, check=False)
    assert "a b.cu:9:3: error: use of undeclared identifier 'missing'" in failed.stderr
    project.exec("nvcc", "-g", "-MMD", "-MP", *flags, "-o", '$(x) "y".o')
    assert (project.folder / '$(x) "y".d').read_text() == (
        '$$(x)\\ "y".o: a\\ b.cu \\\n  my\\ include/$$warp.h\n\nmy\\ include/$$warp.h:\n'
    )
    table = project.run("readelf", "--debug-dump=decodedline", '$(x) "y".o').stdout
    lines = {int(line) for line in re.findall(r"(?m)^a b\.cu +(\d+)", table)}
    assert {5, 6, 11} <= lines <= {0, 2, 5, 6, 7, 11}


def test_an_error_fails_only_the_compiles_that_reach_it_and_shows_once(project):
    project.write(
        {
            "video.h": f"\n#ifdef VIDEO\n{REFUSED}#endif\n",
            **dict.fromkeys(("a.cpp", "b.cpp"), '#include "video.h"\n'),
        }
    )
    done = project.sh("g++ -c a.cpp; ! g++ -DVIDEO -c b.cpp; ! g++ -DVIDEO -c a.cpp -o c.o")
    [finding] = [line for line in done.stderr.splitlines() if "VDPAU" in line]
    assert finding.startswith("video.h:3:25: error: ")
    assert done.stderr.count("was not compiled, because of the error at video.h:3") == 2
    assert [path.name for path in project.folder.glob("*.o")] == ["a.o"]


def test_a_header_that_a_macro_names_is_translated(project):
    project.write(
        {
            "kinds/gpu.h": "#include <cuda_runtime_api.h>\ncudaStream_t stream;\n",
            "a.cpp": "#define TEXT(x) #x\n#define HEADER(x) TEXT(kinds/x.h)\n"
            "#include HEADER(KIND)\n",
        }
    )
    project.exec("g++", "-DKIND=gpu", "-c", "a.cpp")


def test_warnings_show_once_in_each_build_and_markers_and_settings_apply(recorded):
    recorded.write(
        {
            "common.h": "void f(){ cudaProfilerStart(); }\nint x = WARNED;\n",
            "ours.yaml": "version: 1\nlibrary: ours\nnames:\n"
            "  WARNED: {to: HEARD, warning: Mind this.}\n",
            "hipify.toml": 'arch = ["gfx1100"]\nlaunch = "chevrons"\nmappings = ["ours.yaml"]\n'
            'exclude = ["theirs/"]\n',
            "theirs/own.h": "cudaStream_t kept;\n",
            "a.cu": '#include "common.h"\n#include "theirs/own.h"\nvoid g() { k<<<1, 1>>>(); }\n',
            "b.cu": '#include "common.h"\nint y = WARNED;  // hipify-py: ignore\n',
        }
    )
    for _ in range(2):  # The second time from the cache.
        said = recorded.sh("nvcc -c a.cu & nvcc -c b.cu; wait").stderr
        assert re.findall(r"(?m)^(\S+) warning: .*Mind this", said) == ["common.h:2:9:"]
    words, texts = next(call for call in recorded.calls() if "a.cu" in call[1])
    assert "--offload-arch=gfx1100" in words
    assert "k<<<1, 1>>>()" in texts["a.cu"]
    assert "HEARD" in texts["common.h"]
    assert "own.h" not in texts


def test_the_cache_follows_headers_settings_and_its_own_damage(recorded):
    recorded.write({"a.cu": '#include "a.h"\nvoid g() { cudaFree(0); }\n', "a.h": "\n"})

    def translation(*options):
        recorded.exec("nvcc", "-c", "a.cu", options=options)
        return recorded.calls()[-1][1]["a.cu"]

    first = translation()
    assert "hipFree(0)" in first
    for stored in (recorded.cache / "hipify-py/translations").glob("*/*"):
        if stored.is_file() and stored.suffix != ".json":
            stored.write_text(stored.read_text()[::-1])
    assert translation() == first
    recorded.write({"ours.yaml": "version: 1\nlibrary: ours\nnames: {cudaFree: ourFree}\n"})
    assert "ourFree(0)" in translation("--mappings", "ours.yaml")


def test_a_file_is_translated_again_when_only_its_header_changes(recorded):
    recorded.write({"a.cu": '#include "a.h"\n__device__ int f(T a) { return a; }\n'})
    recorded.sh(
        "echo 'typedef int T;' > a.h; nvcc -c a.cu; echo 'typedef float T;' > a.h; nvcc -c a.cu"
    )
    as_int, as_float = (texts["a.cu"] for _, texts in recorded.calls())
    assert "hipify::convert" in as_float
    assert "hipify::convert" not in as_int


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(recorded, encoding):
    text = f"// é\r\n{SHUFFLE}".replace("}\n", "}\r\n")
    recorded.write({"a.cu": text.encode(encoding), "b.cu": text.encode()})
    recorded.exec("nvcc", "-c", "a.cu", "b.cu")
    (_, first), (_, second) = recorded.calls()
    assert first["a.cu"] == second["b.cu"]


def test_cpp_under_x_cu_is_gpu_code_and_macros_are_translated(recorded):
    recorded.write({"a.cpp": "float3 f();\n"})
    macros = ["-DQUEUE=cudaStream_t", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"]
    recorded.exec("nvcc", "-c", "a.cpp", "-x", "cu", *macros)
    [(words, texts)] = recorded.calls()
    assert texts["a.cpp"].startswith("#include <hip/hip_runtime.h>\n")
    assert {"hip", "-DQUEUE=hipStream_t", "-DHIP_API_PER_THREAD_DEFAULT_STREAM"} <= set(words)


def test_a_macro_that_needs_a_support_header_brings_it(project):
    project.write({"a.cu": "__global__ void k(int* p) { *p = SHUFFLE(~0u, *p, 0); }\n"})
    project.exec("nvcc", "-DSHUFFLE=__shfl_sync", "-MMD", "-ptx", "a.cu")
    assert (project.folder / "a.d").read_text() == "a.ptx: a.cu\n"


def test_a_kernel_in_a_string_is_translated(recorded):
    text = '"#include <cuda_fp16.h>\\n__global__ void k(int* p) { *p = __shfl_sync(~0u, *p, 0); }"'
    call = f'nvrtcCreateProgram(&program, {text}, "k.cu", 0, 0, 0);'
    recorded.write({"a.cpp": f"#include <nvrtc.h>\nnvrtcProgram program;\nvoid f() {{ {call} }}\n"})
    recorded.exec("nvcc", "--default-stream", "per-thread", "-c", "a.cpp")
    [(words, texts)] = recorded.calls()
    assert "hipify::shfl_sync" in texts["a.cpp"]
    assert "-DHIP_API_PER_THREAD_DEFAULT_STREAM" in words


def test_a_folder_named_hip_does_not_make_a_file_hip(recorded):
    recorded.write({"a.cpp": "#include <cuda_runtime.h>\n"})
    recorded.exec("g++", "-I", "hip", "-c", "a.cpp")
    assert [texts["a.cpp"] for _, texts in recorded.calls()] == ["#include <hip/hip_runtime.h>\n"]


def test_plain_host_code_stays_with_its_own_compiler(recorded):
    recorded.write({"a.c": "int main(void) { int nested(void) { return 7; } return nested(); }\n"})
    assert recorded.sh("cc a.c -o a && ./a", check=False).returncode == 7
    assert recorded.calls() == []


def test_recorded_commands_tell_verify_what_is_built_and_how(project):
    project.write(
        {
            "built.cpp": "#include <cuda_runtime_api.h>\nint sizes[SIZE];\n",
            "other.cpp": "#include <cuda_runtime_api.h>\n",
            "windows.cu": "#include <windows.h>\n",
        }
    )

    def verify(path):
        done = hipify("verify", path, "--hipcc", project.hipcc, "--format=json", cwd=project.folder)
        return json.loads(done.out), done.err

    report, said = verify("built.cpp")
    assert (report["passed"], report["guessed"]) == (0, ["built.cpp"])
    assert "are guessed" in said
    options = ["-p", "compile_commands.json"]
    project.sh("nvcc -c other.cpp; g++ -DSIZE=-1 -c built.cpp", options=options, check=False)
    project.exec("g++", "-DSIZE=2", "-c", "built.cpp", options=options)
    report, said = verify(".")
    assert (report["passed"], report["total"]) == (2, 2)
    assert (report["guessed"], report["unbuilt"]) == ([], ["windows.cu"])
    assert "guessed" not in said
