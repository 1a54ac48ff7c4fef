"""A project's macros never reach into a support header, and are all there again behind it."""

import re

import pytest

from hipify_py import support
from hipify_py.support.free_names import is_free
from hipify_py.support.shield import hidden_names
from hipify_py.translate.rewriting.embedding import embed
from tests.paths import ROOT

SHIPPED = ROOT / "hipify_py/support/include"
RUNTIME = "#include <hip/hip_runtime.h>\n"
FOR_AMD = ("-x", "hip", "-std=c++17", "--offload-arch=gfx942", "--cuda-device-only", "-w")
NAMES = sorted(support.header_names())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("headers")
    for name, data in support.headers_for(NAMES).items():
        (folder / name).write_bytes(data)
    return folder


def includes(names):
    return "".join(f'#include "{name}"\n' for name in names)


def preprocessed(rocm, path, text, *flags):
    path.write_text(text)
    return rocm.run(rocm.clang, *FOR_AMD, "-E", *flags, path).stdout


def ours(output):
    """The tokens that come from support headers."""
    pieces = re.split(r'(?m)^# \d+ "(?:.*/)?(.*)".*\n', output)[1:]
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    code = "".join(text for file, text in pairs if file in NAMES)
    return re.findall(r'"(?:\\.|[^"\\])*"|\w+|\S', re.sub(r"(?m)^#.*", "", code))


def test_no_plain_identifier_can_be_taken_over(rocm, folder):
    outer = "".join(f"#include <{name}>\n" for name in their_headers())
    plain = preprocessed(rocm, folder / "plain.hip", outer + includes(NAMES), "-dD")
    macros = set(re.findall(r"(?m)^#define (\w+)", plain))
    tokens = ours(plain)
    hostile = {t for t in tokens if re.fullmatch(r"[A-Za-z_]\w*", t) and is_free(t)} - macros
    assert {"T", "A", "value", "lane", "width", "min", "Base", "hipify", "float"} <= hostile
    defined = "".join(f"#define {name} @{len(name)}\n" for name in hostile)
    probe = "BEHIND " + " ".join(sorted(hostile))
    output = preprocessed(rocm, folder / "hostile.hip", outer + defined + includes(NAMES) + probe)
    assert ours(output) == tokens, "for pasted names, run `python -m devtools.header_words`"
    assert output.partition("BEHIND")[2].split() == [f"@{len(name)}" for name in sorted(hostile)]


def their_headers():
    """Those of ROCm and the C++ library that the support headers include on AMD."""
    texts = "".join(path.read_text() for path in SHIPPED.glob("*.h"))
    names = dict.fromkeys(["hip/hip_runtime.h", *sorted(re.findall(r"#include <(.+)>", texts))])
    return [name for name in names if not name.startswith(("cu", "coop", "nvtx", "mma"))]


def test_no_macro_of_a_vendor_is_hidden(rocm, hip_on_nvidia, folder):
    hidden = {word for name in NAMES for word in hidden_names(name, (SHIPPED / name).read_text())}
    on_amd = preprocessed(rocm, folder / "amd.hip", includes(NAMES), "-dD")
    (folder / "nvidia.cu").write_text(includes(["warp.h", "half_math.h", "groups.h", "wmma.h"]))
    on_nvidia = hip_on_nvidia.run("-E", "-Xcompiler", "-dD", folder / "nvidia.cu").stdout
    for output in (on_amd, on_nvidia):
        macros = set(re.findall(r"(?m)^#define (\w+)", output))
        assert len(macros) > 1000
        assert macros & hidden == set()


def test_rocms_headers_are_shielded_too_also_when_embedded(rocm, tmp_path):
    names = ["half_compare.h", "half_atomics.h", "warp.h", "groups.h", "blas_half.h"]
    words = ["T", "A", "B", "C", "D", "N", "value", "lane", "width", "half", "Base", "r", "val"]
    text = RUNTIME + "".join(f"#define {word} 7\n" for word in words)
    text += includes(f"{support.DEFAULT_FOLDER}/{name}" for name in names)
    text += f"static_assert({' + '.join(words)} == {7 * len(words)});\n"
    (tmp_path / "a.cpp").write_text(embed(text, names))
    rocm.syntax_check(tmp_path / "a.cpp", "--cuda-device-only", "-std=c++17", "-Werror")


def test_switches_stay_in_sight():
    body = "#if defined(useFast) && NDEBUG\n#define rename other\nint x = EXTRA_SIZE;\n#endif\n"
    assert hidden_names("hints.h", body) == ["int", "other", "x"]
