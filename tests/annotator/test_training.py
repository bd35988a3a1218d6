import gzip
from pathlib import Path

import pytest

from parabox import Pipeline
from parabox.examples import FOLDER as EXAMPLES
from parabox.settings import Settings
from parabox.training import annotator
from parabox.training.bitext import is_held_out, read_bitext, text_key
from parabox.training.selection import select_pairs
from parabox_annotator.service import open_library
from parabox_core.equality import same_drs
from parabox_core.errors import ParaboxError

BITEXT = [
    ("The dog sleeps.", "Der Hund schläft."),
    ("The cat sleeps.", "Die Katze schläft."),
    ("The woman buys a book.", "Die Frau kauft ein Buch."),
    ("The man sees a dog.", "Der Mann sieht einen Hund."),
    ("The child drinks milk.", "Das Kind trinkt Milch."),
    ("The teacher sleeps.", "Der Bäcker tanzt nicht."),
]


def write_bitext(data: Path, language: str, pairs) -> Path:
    path = data / "bitext" / f"en-{language}.tsv"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{english}\t{other}\n" for english, other in pairs), encoding="utf-8")
    return path


def test_a_sentence_is_held_out_in_every_spelling_and_never_trained_on(tmp_path):
    pairs = [(f"It's number {number}.", "x") for number in range(2000)]
    write_bitext(tmp_path, "de", pairs)
    kept, held = (set(read_bitext(tmp_path, "de", held_out)) for held_out in (False, True))
    assert kept | held == set(pairs)
    assert not kept & held
    assert 10 <= len(held) <= 30
    assert all(is_held_out(english.lower().replace("'", " '")) for english, _ in held)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"a\tb\n\nno tab\n"), "line 3: expected English"),
        (gzip.compress(b"a\tb\n")[:-4], "damaged"),
    ],
    ids=["row", "file"],
)
def test_bad_bitext_is_named(tmp_path, content, cause):
    (tmp_path / "bitext").mkdir()
    (tmp_path / "bitext" / "en-de.tsv.gz").write_bytes(content)
    with pytest.raises(ParaboxError, match=f"en-de.tsv.gz.*{cause}"):
        list(read_bitext(tmp_path, "de"))


def test_selection_takes_gold_english_then_english_that_languages_share(tmp_path):
    write_bitext(tmp_path, "de", BITEXT)
    write_bitext(tmp_path, "nl", [("The man sees a dog.", "De man ziet een hond.")])
    selected = select_pairs(tmp_path, ["de", "nl", "sw"], {text_key("The cat sleeps.")}, 1)
    assert selected["de"] == [BITEXT[1], BITEXT[3]]
    assert selected["sw"] == []


def test_the_cycle_learns_a_language_from_the_identical_pairs_of_a_bitext(tmp_path):
    write_bitext(tmp_path / "data", "de", BITEXT * 4)
    annotator.train(tmp_path / "data", tmp_path / "out", ["de"])
    counted = open_library(tmp_path / "out").model("de").readings.prototypes.senses
    assert "dog.n.01" in counted
    assert "teacher.n.01" not in counted
    result = Pipeline(Settings(models=tmp_path / "out")).annotate(
        "Die Frau sieht einen Hund.", "de"
    )
    assert [token.sym for token in result.document.tokens if token.sns] == ["woman", "see", "dog"]


def test_english_is_learnt_from_gold(tmp_path, monkeypatch, wordnet):
    monkeypatch.setattr("parabox_annotator.fitting._FIRST_EPOCHS", 25)
    (tmp_path / "english").mkdir()
    # A ranker learns to trust counts from words that other documents have too.
    gold = (EXAMPLES / "en.conll").read_text("utf-8")
    copies = (gold.replace("# newdoc id = ", f"# newdoc id = {copy}") for copy in range(4))
    (tmp_path / "english" / "train.conll").write_text("\n".join(copies), "utf-8")
    annotator.train(tmp_path, tmp_path, ["en"])
    learnt = Pipeline(Settings(models=tmp_path))
    gold = learnt.box((EXAMPLES / "en.conll").read_text("utf-8").split("\n\n")[0])
    assert same_drs(gold.drs, learnt.annotate(gold.document.text, "en").drs)
    assert vars(open_library(tmp_path).wordnet()) == vars(wordnet)
    assert learnt.stages.annotator.version("en") != Pipeline().stages.annotator.version("en")


def test_a_language_with_no_data_is_refused(tmp_path):
    with pytest.raises(ParaboxError, match="no annotated or projected sentence in 'sw'"):
        annotator.train(tmp_path, tmp_path, ["sw"])
