import unicodedata

import pytest

from parabox_core.document import Document
from parabox_tokenizer import TokenizerService

TOKENIZER = TokenizerService()


def segment(text):
    [document] = TOKENIZER.segment([Document("", "ja", text)])
    return document


@pytest.mark.parametrize(
    "expected",
    [
        "猫 が 魚 を 食べました 。",
        "私たち は 毎晩 練習しています 。",
        "財布 が 盗まれてしまった 。",
        "彼の 妹 は 来 なかっ た 。",
        "雨 は 降り ません でした 。",
        "海 は 青かっ た 。",
        "あれ は 鳥 ではあり ません 。",
        "弟 は 漢字 が 書 け ない 。",
        "早く 帰ら なければならない 。",
        "彼女 は 歌う ことができる 。",
        "雪 が 降る かもしれない 。",
        "水 が 飲み たかった 。",
        "箱 の中に 六枚の 写真 が ある 。",
        "ジョン・スミス は 静かな 部屋 で 寝ている んです 。",
        "誰か が 走れ ！",
    ],
)
def test_units(expected):
    tokens = segment(expected.replace(" ", "")).tokens
    assert " ".join(token.form for token in tokens) == expected


@pytest.mark.parametrize(
    ("text", "symbol"),
    [
        ("三百二十五", "325"),
        ("３２５", "325"),
        ("二万円", "20000"),
        ("七匹", "7"),
        ("２００４年", "2004"),
        ("九時半", "9:30"),
        ("１０時５分", "10:05"),
    ],
)
def test_a_number_has_its_value_as_symbol(text, symbol):
    assert segment(text).tokens[0].sym == symbol


@pytest.mark.parametrize(
    ("text", "symbol", "word_class"),
    [
        ("読みました", "読む", "EPS"),
        ("読んでいる", "読む", "ENS"),
        ("読まない", "読む", "EXS"),
        ("運転した", "運転", "EPS"),
        ("美しかった", "美しい", "IST"),
        ("あなた", "貴方", "PRO"),
        ("彼女の本", "彼女の", "HAS"),
        ("学生たち", "学生", "CON"),
    ],
)
def test_dictionary_forms_and_word_classes(text, symbol, word_class):
    token = segment(text).tokens[0]
    assert (token.sym, token.sem) == (symbol, word_class)


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", "ガラスが３枚割れた。"),
        "ｶﾞﾗｽが3枚割れた｡",
        "\u3000ガラス が\r\n三枚 割れた。",
    ],
    ids=["decomposed", "half-width", "spaced"],
)
def test_offsets_are_into_the_text_as_typed(text):
    tokens = segment(text).tokens
    assert [token.sym for token in tokens] == ["ガラス", "が", "3", "割れる", "。"]
    assert all(text[token.start : token.end] == token.form for token in tokens)


def test_a_quotation_stays_in_its_sentence():
    assert len(segment("「行こう！」と兄が言った。私は立った。").sentences) == 2
