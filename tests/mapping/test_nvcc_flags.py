import re

import pytest

from hipify_py.mapping import link_libraries, nvcc_flags


def converted(line):
    words = line.split()
    for change in reversed(list(nvcc_flags.convert_flags(words, ["gfx90a"], for_nvcc=True))):
        if change.replacement is not None:
            words[change.index : change.index + change.count] = change.replacement
    return " ".join(words)


@pytest.mark.parametrize(
    ("nvcc", "hipcc"),
    [
        ("-arch sm_70 -gencode=arch=compute_80,code=sm_80 -code sm_70", "--offload-arch=gfx90a"),
        ("-Xcompiler -fPIC,-Wall --compiler-options=-Wl,-z,now", "-fPIC -Wall -Wl,-z,now"),
        ("-Xlinker -rpath,/x", "-Xlinker -rpath -Xlinker /x"),
        ("--include-path a,b -Ic,d --define-macro X=1", "-Ia -Ib -Ic -Id -DX=1"),
        ("-lcublas_static,m -lculibos --library cufft", "-lhipblas -lm -lhipfft"),
        ("--default-stream per-thread", "-fgpu-default-stream=per-thread"),
        ("-fmad false -ftz=false -rdc=false", "-ffp-contract=off"),
        ("-Werror all-warnings -Werror -Werror=return-type", "-Werror -Werror=return-type"),
        ("-x cu -std c++20 -t4", "-x hip -std=c++20"),
        ("-O3 -g -DG -lm -o out -Wall -rdc=$(RDC)", "-O3 -g -DG -lm -o out -Wall -rdc=$(RDC)"),
    ],
)
def test_conversion(nvcc, hipcc):
    assert converted(nvcc) == hipcc
    assert converted(hipcc) == hipcc


def test_the_compiler_knows_every_flag_that_is_written(rocm, tmp_path):
    choices = (text for values in nvcc_flags._CHOICES.values() for text in values.values())
    texts = [*nvcc_flags._SWITCHES.values(), *choices, nvcc_flags.DEVICE_ONLY]
    flags = [word for text in texts if "{" not in text for word in text.split()]
    (tmp_path / "x.cpp").touch()
    result = rocm.run(rocm.clang, "-###", "--offload-arch=gfx90a", *flags, tmp_path / "x.cpp")
    assert "error:" not in result.stderr


def test_rocm_has_every_library_package_and_target_that_is_written(rocm):
    root = rocm.include_dir.parent
    for library in filter(lambda library: library.name, link_libraries._LIBRARIES.values()):
        assert list(root.glob(f"lib*/**/lib{library.name}.so*")), library
        if library.package:
            files = root.glob(f"lib*/**/cmake/{library.package}/*.cmake")
            definition = re.compile(rf"add_library\({library.target} ")
            assert any(definition.search(file.read_text()) for file in files), library
    assert all((rocm.include_dir / header).is_file() for header in link_libraries.HEADERS.values())
