"""Training, on a made-up language whose every word is known."""

from itertools import product

import pytest

from aligner.pairs import evidence
from parabox.training.aligner import train
from parabox_aligner import AlignerService
from parabox_core.alignment import Evidence
from parabox_core.errors import ParaboxError

pytest.importorskip("eflomal", reason="needs the extra `train`")

NOUNS = {"dog": "wuku", "cat": "mirra", "king": "talo", "cook": "pesh", "bird": "zirin"}
VERBS = {"sees": "oku", "helps": "banti", "hears": "sulme"}


def clause(subject, verb, goal, case="ka"):
    translation = f"{NOUNS[subject]} {NOUNS[goal]}{case} {VERBS[verb]}."
    return f"The {subject} {verb} the {goal}.\t{translation}\n"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    data, out = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("models")
    lines = [clause(*words) for words in product(NOUNS, VERBS, NOUNS)]
    # Were there an article beside every noun, some runs would take it for the noun's translation.
    lines += [line.replace("The ", "").replace("the ", "") for line in lines] * 3
    lines += [f"The {noun} is unkind.\t{word} nai dobra.\n" for noun, word in NOUNS.items()]
    lines += [f"The {noun} is not old.\t{word} nai stara.\n" for noun, word in NOUNS.items()] * 4
    lines += [f"The {noun} is old.\t{word} stara.\n" for noun, word in NOUNS.items()] * 4
    lines += ["The goat sees the dog.\tyemba wukuka oku.\n"] * 3
    (data / "bitext").mkdir()
    (data / "bitext" / "en-tlh.tsv").write_text("".join(lines), encoding="utf-8")
    train(data, out, ["tlh"])
    return AlignerService(out)


@pytest.mark.parametrize(
    ("english", "translation", "expected"),
    [
        ("The *dog helps the cat .", "*wuku mirraka banti .", Evidence.FOR),
        ("The *dog helps the cat .", "*talo mirraka banti .", Evidence.AGAINST),
        ("The dog helps the *goat .", "wuku *yembaka banti .", Evidence.FOR),
        ("The dog is *unkind .", "wuku *dobra .", Evidence.UNKNOWN),
    ],
    ids=["translation", "veto", "learnt ending", "one-sided negation"],
)
def test_a_new_table_gives_evidence(trained, english, translation, expected):
    assert evidence(trained, english, translation, "tlh") is expected


def test_the_shipped_languages_still_answer(trained):
    assert evidence(trained, "*dog", "*Hund", "de") is Evidence.FOR
    assert trained.version("tlh") != AlignerService().version("tlh")


def test_a_new_language_needs_parallel_text_and_a_shipped_one_does_not(tmp_path):
    train(tmp_path, tmp_path / "models", ["de"])
    assert list((tmp_path / "models").iterdir()) == []
    with pytest.raises(ParaboxError, match=r"bitext/en-fi\.tsv"):
        train(tmp_path, tmp_path / "models", ["fi"])


def test_empty_parallel_text_is_refused(tmp_path):
    (tmp_path / "bitext").mkdir()
    (tmp_path / "bitext" / "en-fi.tsv").write_text("\n")
    with pytest.raises(ParaboxError, match="no pair of sentences"):
        train(tmp_path, tmp_path / "models", ["fi"])
