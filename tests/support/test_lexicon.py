import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox_core.errors import ParaboxError
from parabox_core.models import ModelStore
from parabox_projector.support import Support
from parabox_projector.support.lexicon import MEANING_FAMILIES, Lexicon
from parabox_projector.support.vetter import SHIPPED_MODELS

SUPPORT = Support(ModelStore("projector", SHIPPED_MODELS))
UNITS = ["", "ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun"]
TENS = ["zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig"]


@pytest.mark.parametrize(
    ("language", "word", "value"),
    [
        ("de", "neunzehnhundertvierundachtzig", 1984),
        ("de", "Zwölfte", 12),
        ("de", "2.500,75", 2500.75),
        ("de", "1,5~Millionen", 1_500_000),
        ("de", "halbes~Dutzend", 6),
        ("de", "Zweifel", None),
        ("it", "centottantuno", 181),
        ("it", "ventitreesimo", 23),
        ("it", "treno", None),
        ("nl", "tweeëntwintigduizend", 22_000),
        ("nl", "achtste", 8),
        ("en", "2,500.75", 2500.75),
        ("xx", "12~000", 12_000),
        ("xx", "٣٣", 33),
    ],
)
def test_numbers(language, word, value):
    assert SUPPORT.lexicon(language).entry(word).number == value


@given(st.integers(1, 9), st.integers(1, 9), st.integers(2, 9), st.integers(1, 9))
def test_german_compound_numerals(thousands, hundreds, tens, units):
    word = f"{UNITS[thousands]}tausend{UNITS[hundreds]}hundert{UNITS[units]}und{TENS[tens - 2]}"
    value = 1000 * thousands + 100 * hundreds + 10 * tens + units
    assert SUPPORT.lexicon("de").entry(word).number == value


@given(st.text(alphabet="0123456789.,'~-²٣ eintausd", max_size=400))
def test_any_word_has_an_entry(word):
    number = SUPPORT.lexicon("de").entry(word).number
    assert number is None or number >= 0


def test_a_capital_tells_only_inside_a_sentence():
    german = SUPPORT.lexicon("de")
    assert german.entry("Sie", "", False).values("pronoun") == {"you"}
    assert {"you", "she"} <= german.entry("Sie", "", True).values("pronoun")
    assert "you" not in german.entry("sie").values("pronoun")


def test_a_listed_word_outranks_an_affix():
    lexicon = Lexicon({"tense": {"past": "*{t,d}e", "present": "bade"}})
    tenses = [lexicon.entry(word).values("tense") for word in ("lachte", "bade", "lache")]
    assert tenses == [{"past"}, {"present"}, set()]


@pytest.mark.parametrize("language", ["de", "it", "nl"])
def test_every_meaning_is_one_that_english_has(language):
    def meanings(code):
        path = SHIPPED_MODELS / f"{code}.words.toml"
        tables = tomllib.loads(path.read_text("utf-8"))
        return {f"{name}.{mark}" for name in MEANING_FAMILIES for mark in tables.get(name, ())}

    assert meanings(language) - meanings("en") <= {"negation.concord"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format_version = 1\n[pronoun\n", "line 2"),
        ("format_version = 1\n[pronuon]\nI = 'ek'\n", "pronuon"),
        ("format_version = 1\n[grammar]\nhead = 'final'\n", "head"),
        ("format_version = 2\n", "format version 2"),
    ],
)
def test_a_bad_word_list_is_named(tmp_path, text, cause):
    path = tmp_path / "af.words.toml"
    path.write_text(text)
    with pytest.raises(ParaboxError, match=f"af.words.toml.*{cause}"):
        Lexicon.read(path)
