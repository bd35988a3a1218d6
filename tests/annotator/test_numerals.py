import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox_annotator.numerals import Numerals
from parabox_core.errors import SetupError


@pytest.mark.parametrize(
    ("language", "key", "sem", "forms"),
    [
        ("en", "forty-two", "QUC", ["42"]),
        ("en", "12,500", "QUC", ["12500"]),
        ("en", "0.125", "QUC", ["0.125"]),
        ("en", "1.5~million", "QUC", ["1500000"]),
        ("en", "two~dozen", "QUC", ["24"]),
        ("en", "3/4", "QUC", ["0.75"]),
        ("en", "-7", "QUC", ["-7"]),
        ("de", "12.500", "QUC", ["12500"]),
        ("de", "2,5", "QUC", ["2.5"]),
        ("de", "dreihundertvierzehn", "QUC", ["314"]),
        ("it", "settantasei", "QUC", ["76"]),
        ("nl", "negenentachtig", "QUC", ["89"]),
        ("en", "twenty-sixth", "DOM", ["26"]),
        ("de", "elften", "ORD", ["11"]),
        ("en", "nineteen~eighty~four", "YOC", ["1984"]),
        ("en", "814", "YOC", ["0814"]),
        ("en", "1930s", "YOC", ["193X", "1930"]),
        ("en", "sixties", "YOC", ["196X", "0060"]),
        ("en", "seven~to~two", "SCO", ["7-2"]),
        ("en", "9:20", "CLO", ["09:20", "21:20"]),
        ("en", "9:20~p.m.", "CLO", ["21:20"]),
        ("en", "12~a.m.", "CLO", ["00:00"]),
        ("en", "nine-fifteen", "CLO", ["09:15", "21:15"]),
        ("en", "a~quarter~to~one", "CLO", ["00:45", "12:45"]),
        ("en", "twenty~past~three", "CLO", ["03:20", "15:20"]),
        ("de", "17.05~uhr", "CLO", ["17:05"]),
        ("de", "halb~fünf", "CLO", ["04:30", "16:30"]),
        ("de", "viertel~nach~acht", "CLO", ["08:15", "20:15"]),
        ("nl", "kwart~voor~zes", "CLO", ["05:45", "17:45"]),
        ("it", "tre~meno~un~quarto", "CLO", ["02:45", "14:45"]),
        ("it", "sette~e~mezza", "CLO", ["07:30", "19:30"]),
        ("ja", "5:30", "CLO", ["05:30", "17:30"]),
        ("sw", "250", "QUC", ["250"]),
        ("en", "several", "QUC", []),
        ("en", "seven", "CON", []),
    ],
)
def test_normal_forms(library, language, key, sem, forms):
    assert library.numerals(language).normal_forms(key, sem) == forms


@given(st.text("0123456789٣.,:/-~apm "), st.sampled_from(["QUC", "ORD", "YOC", "SCO", "CLO"]))
def test_a_normal_form_is_digits_and_marks(library, key, sem):
    for form in library.numerals("en").normal_forms(key, sem):
        assert re.fullmatch(r"[-\d.:X]+", form)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("format_version = 1\nrewrites.CLO = [['(', '']]", "not a file of numerals"),
        ("format_version = 1", "not a file of numerals"),
        ("format_version = 9", "format version 9"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    path = tmp_path / "sw.numerals.toml"
    path.write_text(content)
    with pytest.raises(SetupError, match=f"sw.numerals.toml.*{cause}"):
        Numerals.read("sw", path)
