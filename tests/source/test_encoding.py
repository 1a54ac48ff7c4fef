"""Whatever a file's encoding, its syntax is read right and its bytes come back."""

import codecs
import random
import re
import subprocess
import sys

import pytest

from hipify_py import translate_tree
from hipify_py.errors import HipifyError
from hipify_py.source.encoding import decode

# Many of the Japanese and Chinese words hold the byte of a backslash.
WORDS = {
    "shift_jis": "表示 可能 ソ 予約 構造 十 行列 を計算する カーネル ｶﾀｶﾅ 申 貼",
    "cp932": "① 表 Ⅲ 髙 可能 ソート 初期化 です",
    "gbk": "缓冲区 乗 计算 矩阵 线程 的 癨 運算 錦 診",
    "latin-1": "Größe é © café über à µs °C ±",
    "cp1251": "размер блока и ядро я",
    "cp1252": "“quoted” — € …",
    "euc_kr": "계산 행렬 결과",
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-32"), "表 é 😀 Größe"),
    **dict.fromkeys(("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"), "表 é 😀 Größe"),
}
CODE = ["cudaFree(p);", 'printf("a\\n");', "#define X(a) \\\n  a", "for (;;) x[i] = ~y | z;", ""]
PLACES = ["// {}", "/* {} */", 'puts("{}");', "int a;  // {}"]


def syntax(text):
    return re.sub(r'[^\\"\n/*;]', "", text)


@pytest.mark.parametrize("codec", WORDS)
def test_syntax_and_bytes_survive(codec):
    chance = random.Random(codec)
    for _ in range(100):
        lines = chance.choices(CODE, k=chance.choice([0, 2, 20, 300]))
        for _ in range(chance.choice([1, 2, 8])):
            words = chance.choice(["", " "]).join(chance.choices(WORDS[codec].split(), k=3))
            lines.insert(chance.randint(0, len(lines)), chance.choice(PLACES).format(words))
        original = "\n".join(["#include <a>", *lines, ""])
        data = original.replace("\n", chance.choice(["\n", "\r\n", "\r"])).encode(codec)
        text, encoding = decode(data, "a.cu")
        assert syntax(text) == syntax(original)
        assert encoding.encode(text) == data


def test_any_bytes_without_a_nul_come_back():
    """That includes CP932's second codes for one character, which would not encode back."""
    chance = random.Random(0)
    pieces = [*(bytes([byte]) for byte in range(1, 256)), b"\x87\x90", b"\xed\x40", b"\x95\x5c"]
    for _ in range(1000):
        start = chance.choice([b"// ", codecs.BOM_UTF8])
        data = start + b"".join(chance.choices(pieces, k=chance.randint(0, 9))) + b"\ncudaFree(p);"
        text, encoding = decode(data, "a.cu")
        assert encoding.encode(text) == data
        assert text.endswith("\ncudaFree(p);")
        assert encoding.mark == start.strip(b"/ ")


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00", "binary data"),
        (b"int a;\0\n", "binary data"),
        (b"\x89PNG\r\n\x1a\n\x00\x01", "binary data"),
        ("int a;".encode("utf-16")[:-1], "cut off or damaged"),
        ("int a;".encode("utf-32")[:-1], "cut off or damaged"),
    ],
)
def test_what_is_no_text_is_refused(data, complaint):
    with pytest.raises(HipifyError, match=rf"a\.cu: .*{complaint}"):
        decode(data, "a.cu")


@pytest.mark.parametrize(
    ("codec", "word"), [("shift_jis", "可能"), ("cp932", "①表"), ("gbk", "缓乗")]
)
def test_a_hidden_backslash_is_reported(tmp_path, codec, word):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.cu").write_bytes(f"int a;\n// {word}\ncudaStream_t s;\n".encode(codec))
    findings = translate_tree(tmp_path / "in", tmp_path / "out").findings
    assert [(finding.code, finding.line) for finding in findings] == [("encoding-hazard", 2)]
    assert b"hipStream_t s;" in (tmp_path / "out/a.cpp").read_bytes()


def test_utf8_does_not_load_the_detector():
    code = "from hipify_py.source.encoding import decode; import sys; decode(b'\\xc3\\xa9', '');"
    subprocess.run(
        [sys.executable, "-c", code + "sys.exit('charset_normalizer' in sys.modules)"], check=True
    )
