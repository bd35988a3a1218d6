import gzip
import zipfile

import pytest

from parabox.training.tokenizer import train
from parabox_core.document import Document
from parabox_core.errors import ParaboxError, SetupError
from parabox_core.formats import read_documents
from parabox_tokenizer import TokenizerService


def spans(document):
    return {(token.start, token.end) for token in document.tokens}


def gold(data, language):
    name = "english/dev.conll" if language == "en" else f"pairs/{language}/dev.gold.conll"
    return [each for each in read_documents(data / name, language) if isinstance(each, Document)]


@pytest.mark.parametrize("language", ["en", "de", "it", "nl"])
def test_token_f_score_on_the_gold(data, language):
    wanted = gold(data, language)
    found = TokenizerService().segment(wanted)
    pairs = [(spans(a), spans(b)) for a, b in zip(wanted, found, strict=True)]
    matched, size = sum(len(a & b) for a, b in pairs), sum(len(a) + len(b) for a, b in pairs)
    assert 200 * matched / size >= 98.8


@pytest.mark.parametrize("language", ["en", "de", "it", "nl"])
def test_texts_joined_in_fives_keep_their_sentences(data, language):
    texts = [each for each in gold(data, language) if each.text.endswith((".", "?", "!"))]
    groups = [texts[start : start + 5] for start in range(0, len(texts), 5)]
    joined = [Document("", language, " ".join(each.text for each in group)) for group in groups]
    right = sum(
        len(found.sentences) == sum(len(each.sentences) for each in group)
        for group, found in zip(groups, TokenizerService().segment(joined), strict=True)
    )
    assert right / len(groups) >= 0.97


def write_silver(folder, content):
    (folder / "segmentation").mkdir()
    with gzip.open(folder / "segmentation" / "sv-silver.tok.iob.gz", "wt") as file:
        file.write(content)


def test_a_new_language_learns_its_own_conventions(tmp_path):
    texts = [
        ("Annas katt sover i dag.", "SIIITOTIIIOTIIIIOTIIIIT"),
        ("Hon sover i bilen.", "SIIOTIIIIOTOTIIIIT"),
    ]
    rows = ("".join(map("{} {}\n".format, map(ord, text), labels)) for text, labels in texts * 10)
    write_silver(tmp_path, "\n".join(rows))
    train(tmp_path, tmp_path / "out", ["sv"])
    trained = TokenizerService(tmp_path / "out")
    [found] = trained.segment([Document("", "sv", "Annas hund sover i dag.")])
    assert [token.form for token in found.tokens] == ["Anna", "s", "hund", "sover", "i~dag", "."]
    assert trained.version("sv") != TokenizerService().version("sv")


def test_malformed_silver_is_named(tmp_path):
    write_silver(tmp_path, "A S\n")
    with pytest.raises(ParaboxError, match=r"sv-silver\.tok\.iob\.gz: expected a code point"):
        train(tmp_path, tmp_path / "out", ["sv"])


@pytest.mark.parametrize(("language", "name"), [("de", "de.zip"), ("ja", "ja.toml")])
def test_a_damaged_model_is_named(tmp_path, language, name):
    (tmp_path / "tokenizer").mkdir()
    (tmp_path / "tokenizer" / name).write_text("not a model")
    with pytest.raises(SetupError, match=name):
        TokenizerService(tmp_path).segment([Document("", language, "Hallo")])


def test_a_model_of_another_format_version_is_refused(tmp_path):
    (tmp_path / "tokenizer").mkdir()
    with zipfile.ZipFile(tmp_path / "tokenizer" / "de.zip", "w") as archive:
        archive.writestr("words.json", '{"format_version": 99}')
    with pytest.raises(ParaboxError, match="format version 99"):
        TokenizerService(tmp_path).load()
