import pytest

from parabox.training.support import train
from parabox_core.errors import ParaboxError
from parabox_projector.support.lexicon import Lexicon
from parabox_projector.support.sightings import EnglishReader
from parabox_projector.support.verbs import Sighting, VerbModel
from parabox_projector.support.vetter import SHIPPED_MODELS

VERBS = [
    ("work", "worked", "werk"),
    ("cook", "cooked", "kook"),
    ("dance", "danced", "dans"),
    ("smoke", "smoked", "rook"),
    ("laugh", "laughed", "lach"),
    ("fish", "fished", "vis"),
]


@pytest.mark.parametrize(
    ("sentence", "reading"),
    [
        ("She sang a song .", ("she", "past", "active", 1)),
        ("We never sing .", ("we", "present", "active", 2)),
        ("I will not sing .", ("I", "future", "active", 3)),
        ("They have sung it .", ("they", "perfect", "active", 2)),
        ("The door was opened .", ("", "past-state", "passive", 3)),
        ("He is tall .", ("he", "present", "", None)),
        ("I think she sings .", None),
        ("Does she sing ?", None),
    ],
)
def test_reading_english(sentence, reading):
    lexicon = Lexicon.read(SHIPPED_MODELS / "en.words.toml")
    reader = EnglishReader(lexicon, [["He", "sang"], ["She", "sings"]])
    assert reader.read(sentence.split()) == reading


def test_an_exception_stands_against_its_ending():
    sightings = [Sighting("tense", "", f"{stem}te", "past") for *_, stem in VERBS]
    model = VerbModel.fit([*sightings, *[Sighting("tense", "", "warte", "present")] * 20])
    assert model.judge("tense", "", "warte").likely == {"present"}
    assert model.judge("tense", "", "fietste").likely == {"past"}
    assert model.judge("tense", "have", "fietste") is None


def test_training_learns_the_tense_of_unseen_forms(tmp_path):
    lines = [
        line
        for present, past, stem in VERBS
        for line in (f"He {present}s.\tHij {stem}t.", f"He {past}.\tHij {stem}te.")
    ]
    (tmp_path / "bitext").mkdir()
    (tmp_path / "bitext" / "en-nl.tsv").write_text("\n".join(lines))
    train(tmp_path, tmp_path / "models", ["nl"])
    model = VerbModel.read(tmp_path / "models" / "projector" / "nl.verbs.json.gz")
    assert model.judge("tense", "", "fietste").likely == {"past"}
    assert model.judge("tense", "", "fietst").likely == {"present"}


def test_training_leaves_a_language_without_bitext_alone(tmp_path):
    train(tmp_path, tmp_path / "models", ["nl"])
    assert not list((tmp_path / "models").rglob("*.gz"))


def test_a_damaged_model_is_named(tmp_path):
    path = tmp_path / "nl.verbs.json.gz"
    path.write_bytes(b"not gzip")
    with pytest.raises(ParaboxError, match=r"nl\.verbs\.json\.gz"):
        VerbModel.read(path)
