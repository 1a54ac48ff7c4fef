"""Findings for what compiles, and what ROCm's runtime then refuses or ignores."""

import pytest

from hipify_py import Options, translate_text

PITCH, ARRAY = "r.resType = cudaResourceTypePitch2D;", "r.resType = cudaResourceTypeArray;"
LINEAR, POINT = "t.filterMode = cudaFilterModeLinear;", "t.filterMode = cudaFilterModePoint;"
CREATE = "cudaCreateTextureObject(&o, &r, &t, 0);"
HEAD = "void f(int n, Holder *h) { cudaResourceDesc r = {}; cudaTextureDesc t = {};"


def check(lines, words, arch="gfx1100"):
    """The lines that start with `!`, and no others, get a warning with these words."""
    text = "\n".join(line.lstrip("!") for line in lines)
    findings = translate_text(text, options=Options(arch=(arch,))).findings
    found = [(f.line, words in f.message) for f in findings if f.code == "behaviour-differs"]
    assert found == [(n, True) for n, line in enumerate(lines, 1) if line[0] == "!"]


@pytest.mark.parametrize(
    "body",
    [
        (PITCH, f"!{LINEAR}", "!t.normalizedCoords = true;", CREATE),
        (PITCH, POINT, "t.normalizedCoords = 0;", CREATE),
        (PITCH, CREATE),
        (ARRAY, LINEAR, CREATE),
        (f"!{LINEAR}", PITCH, CREATE),
        (PITCH, "!t.filterMode = (cudaTextureFilterMode)n;", CREATE),
        (PITCH, "const int off = 0;", "t.normalizedCoords = off;", CREATE),
        (PITCH, POINT, CREATE, ARRAY, LINEAR, CREATE),
        (ARRAY, LINEAR, CREATE, PITCH, POINT, CREATE),
        (ARRAY, f"!{LINEAR}", CREATE, PITCH, CREATE),
        (f"if (n) {PITCH} else {ARRAY}", f"!if (h) {LINEAR}", f"else {POINT}", CREATE),
        (PITCH, "auto *p = &t;", "!p->normalizedCoords = 1;", CREATE),
        (PITCH, "!h->reading.normalizedCoords = 1;", CREATE),
        (PITCH, "!cudaTextureDesc u = {.filterMode = cudaFilterModeLinear};"),
        (PITCH, "t.mipmapFilterMode = cudaFilterModeLinear;", CREATE),
        (PITCH, "if (t.filterMode == cudaFilterModeLinear) return;", CREATE),
        (f"!{PITCH}", "cudaCreateTextureObject(&o, &r, h->reading, 0);"),
        ("d.resType = CU_RESOURCE_TYPE_PITCH2D;", "!u.flags |= CU_TRSF_NORMALIZED_COORDINATES;"),
        (PITCH, "}", "typedef cudaTextureDesc D; void g(D &t) {", f"!{LINEAR}"),
        (PITCH, CREATE, "}", HEAD, ARRAY, LINEAR, CREATE),
    ],
)
def test_sampling_over_pitched_memory(body):
    check((HEAD, *body, "}"), "pitched")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (("!t.maxAnisotropy = 1;", "t.maxAnisotropy = 0;"), "refuses"),
        (("!t.mipmapLevelBias = n;", "t.mipmapLevelBias = 0.0f;"), "refuses"),
        (("VkSamplerCreateInfo s;", "s.maxAnisotropy = 16;"), ""),
        (("!t.borderColor[n] = 1;", "t.borderColor[0] = t.borderColor[1] = 0.f;"), "ignores"),
        (("!memcpy(t.borderColor, h, 16);", "memcpy(h, t.borderColor, 16);"), "ignores"),
        (("t.addressMode[0] = a;", "t.addressMode[1] = a;", "!t.addressMode[2] = b;"), "every"),
        (("t.addressMode[0] = t.addressMode[1] = cudaAddressModeWrap;",), ""),
        (("!cudaMalloc3DArray(&a, &c, e, cudaArrayCubemap);",), "cubemaps"),
        (("!cudaMallocMipmappedArray(&a, &c, e, 4);",), "mipmaps"),
        (("if (r.resType == cudaResourceTypeMipmappedArray) return;",), ""),
        (("!cudaGraphInstantiate(&e, g, cudaGraphInstantiateFlagDeviceLaunch);",), "host"),
    ],
)
def test_other_settings(body, words):
    check((HEAD, *body, "}"), words)


@pytest.mark.parametrize(("arch", "mark"), [("gfx90a", "!"), ("gfx1100", "")])
def test_filtering_in_depth_depends_on_the_target(arch, mark):
    body = ("cudaMalloc3DArray(&a, &c, e);", ARRAY, mark + LINEAR, "t.normalizedCoords = 1;")
    check((HEAD, *body, CREATE, "}"), "gfx90a", arch)
