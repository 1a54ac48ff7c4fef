"""An extension's kernels keep `.cu`, unless a suffix is set."""

import pytest

from hipify_py import Options, translate_tree

HEAD = "import glob, os, pathlib\nfrom torch.utils.cpp_extension import CUDAExtension, load\n"
OTHERS = {"ext/src/a.cu": "", "ext/src/b.cpp": "", "app/main.cu": "", "ext/x.py": "print 'a.cu'\n"}


@pytest.fixture
def translated(tmp_path):
    def translate(call, options=None, others=()):
        for name, text in {"ext/setup.py": HEAD + call, **OTHERS, **dict(others)}.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_text(text)
        findings = translate_tree(tmp_path / "in", tmp_path / "out", options=options).findings
        assert (tmp_path / "out/ext/x.py").read_text() == OTHERS["ext/x.py"]
        names = {path.name for path in (tmp_path / "out").rglob("?*.[ch]*")} - {"b.cpp"}
        return names, (tmp_path / "out/ext/setup.py").read_text().removeprefix(HEAD), findings

    return translate


CALLS = [
    'CUDAExtension("x", ["src/a.cu", "src/b.cpp"])',
    'CUDAExtension("x", glob.glob(os.path.join(os.path.dirname(__file__), "src", "*.cu")))',
    'load("x", [str(p) for p in pathlib.Path("src").rglob("*.cu")])',
    'load("x", sources=[f"src/{name}.cu" for name in names])',
    'load("x", "src/a.cu")',
]
LISTED = 'load("x", [f for f in os.listdir("src") if f[-1] == "u"])'


@pytest.mark.parametrize("call", [*CALLS, LISTED])
def test_only_the_extensions_kernels_keep_their_names(translated, call):
    assert translated(call, Options(arch=("gfx90a",))) == ({"a.cu", "main.cpp"}, call, ())


def test_a_file_that_is_read_for_cupy_keeps_its_name(translated):
    call = 'import cupy\ncupy.RawModule(code=open("src/a.cu").read())'
    names, text, findings = translated(call)
    assert (names, text, [f.code for f in findings]) == (
        {"a.cu", "main.cpp"},
        call,
        ["kernel-in-string"],
    )


@pytest.mark.parametrize("call", CALLS)
def test_names_follow_a_suffix(translated, call):
    expected = {"a.hip", "main.hip"}, call.replace(".cu", ".hip"), ()
    assert translated(call, Options(suffix=".hip")) == expected


@pytest.mark.parametrize(
    ("call", "suffix", "severity"), [(LISTED, ".hip", "warning"), (CALLS[0], ".cpp", "error")]
)
def test_a_suffix_that_may_not_build_is_reported(translated, call, suffix, severity):
    findings = translated(call, Options(suffix=suffix))[2]
    assert [(finding.line, finding.severity) for finding in findings] == [(3, severity)]


@pytest.mark.parametrize(
    ("rule", "name"), [("%.o: %.cu", "main.cu"), ("a: app/main.cu", "main.cpp")]
)
def test_a_makefile_that_shares_the_kernels_keeps_one_suffix(translated, tmp_path, rule, name):
    assert translated(CALLS[0], others={"Makefile": f"{rule}\n\tnvcc $<\n"})[0] == {"a.cu", name}
    assert (tmp_path / "out/Makefile").read_text().split("\n")[0].endswith(name[4:])


@pytest.mark.parametrize(("folder", "count"), [("my-cuda-port", 1), ("port", 0)])
def test_load_needs_a_path_that_pytorch_does_not_rename(tmp_path, folder, count):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/build.py").write_text(HEAD + 'load("x", ["a.cu"])')
    (tmp_path / "in/a.cu").write_text("")
    findings = translate_tree(tmp_path / "in", tmp_path / folder).findings
    assert [(f.line, f.severity) for f in findings] == [(3, "warning")] * count
