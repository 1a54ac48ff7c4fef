"""`nvcc -lib` in a Makefile."""

import pytest

from hipify_py import Options, translate_tree
from tests.builds.scripts import translate
from tests.commandline import write_tree

HEAD = "OBJS = a.o b.o\nOPT = -O2\nx.a: a.o b.o\n\t"


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        ("nvcc -lib a.o b.o -o x.a", "$(AR) rcs x.a a.o b.o"),
        ("@$(NVCC) $(OPT) $(LDFLAGS) -arch sm_80 --lib -o $@ $^", "@$(AR) rcs $@ $^"),
        (
            "rm -f $@; -nvcc -lib $(OBJS) -o $@ && touch y",
            "rm -f $@; -$(AR) rcs $@ $(OBJS) && touch y",
        ),
        ("nvcc -lib $(SRCS:.cu=.o) -o $@", "$(AR) rcs $@ $(SRCS:.cpp=.o)"),
    ],
)
def test_objects_go_to_ar(recipe, expected):
    assert translate(f"{HEAD}{recipe}\n", "Makefile") == (f"{HEAD}{expected}\n", [])


@pytest.mark.parametrize("inputs", ["a.cu", "a.o main.cpp", "a.o $(UNKNOWN)"])
def test_anything_else_is_an_error(inputs):
    _, findings = translate(f"{HEAD}nvcc -lib {inputs} -o $@\n", "Makefile")
    assert ["hipcc has no -lib" in f.message for f in findings if f.severity == "error"] == [True]


@pytest.mark.slow
def test_relocatable_device_code_links_from_the_archive(rocm, tmp_path):
    files = {
        "Makefile": "app: main.o libx.a\n\tnvcc $^ -o $@\nlibx.a: a.o\n\tnvcc -lib $^ -o $@\n"
        "%.o: %.cu\n\tnvcc -dc $< -o $@\n",
        "a.cu": "__device__ int one() { return 1; }\n",
        "main.cu": "__device__ int one();\n__global__ void k(int *p) { *p = one(); }\n"
        "int main() {}\n",
    }
    options = Options(arch=("gfx90a",))
    translate_tree(write_tree(tmp_path / "in", files), tmp_path / "out", options=options)
    rocm.run("make", cwd=tmp_path / "out")
    assert b"amdhsa--gfx90a" in (tmp_path / "out/app").read_bytes()
