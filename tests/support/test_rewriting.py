"""A shift shows in the translation's own layers, unless a person has set them."""

import pytest

from parabox import Pipeline
from parabox_core.correction import Correction, Layer, Side
from parabox_core.result import Status
from support.english import annotate

PIPELINE = Pipeline(encoder="off")


def project(english, text, language="de", corrections=()):
    return PIPELINE.project(annotate(english), text, language, corrections=corrections)


def token(result, form):
    return next(token for token in result.document.tokens if token.form == form)


def correct(text, form, layer, value):
    start = text.index(form)
    return Correction(Side.TARGET, start, start + len(form), layer, value)


@pytest.mark.parametrize(
    ("english", "text", "form", "layers"),
    [
        ("Tom has 30 books .", "Tom hat 33 Bücher.", "33", {"sym": "33"}),
        ("Tom has 30 books .", "Tom hat dreizehn Bücher.", "dreizehn", {"sym": "13"}),
        ("Tom sleeps .", "Simon schläft.", "Simon", {"sym": "simon"}),
        ("She is tired .", "Er ist müde.", "Er", {"sym": "male", "sns": "male.n.02"}),
        ("Tom worked .", "Tom arbeitet.", "arbeitet", {"sem": "ENS"}),
        ("Tom is tired .", "Tom war müde.", "war", {"sem": "PST"}),
        ("Tom bought a book .", "Tom hat ein Buch verkauft.", "verkauft", {"sns": ""}),
        ("Tom wrote a letter .", "Tom hat ein Buch geschrieben.", "Buch", {"sym": "book"}),
        ("Tom has a dog .", "Tom hat eine Katze.", "Katze", {"sym": "cat", "sns": ""}),
    ],
)
def test_a_word_at_fault_gets_its_own_layers(english, text, form, layers):
    result = project(english, text)
    culprit = token(result, form)
    assert {layer: getattr(culprit, layer) for layer in layers} == layers
    assert not culprit.supported and culprit.confidence <= 0.1
    assert result.status is Status.DIFFERS and result.differences.target
    assert token(result, ".").supported


def test_swapped_participants_get_their_own_roles():
    clauses = project("Tom loves Mary .", "Mary liebt Tom.").drs.clauses
    names = {c.arguments[0]: c.arguments[1] for c in clauses if c.operator == "Name"}
    (lover,) = (names[c.arguments[1]] for c in clauses if c.operator == "Experiencer")
    assert lover == '"mary"'


def test_an_added_negation_is_in_the_drs():
    result = project("Tom sleeps .", "Tom schläft nicht.")
    assert "NEGATION" in {clause.operator for clause in result.drs.clauses}


def test_an_unknown_word_keeps_its_guessed_sense():
    result = project("Tom has a dog .", "Tom hat einen Schnurpfel.")
    guess = token(result, "Schnurpfel")
    assert result.status is Status.UNVERIFIED
    assert (guess.sns, guess.supported) == ("dog.n.01", False)


@pytest.mark.parametrize(("layer", "value"), [(Layer.SNS, "dog.n.01"), (Layer.LINK, "10,13")])
def test_a_correction_vouches_for_a_word(layer, value):
    text = "Tom hat einen Schnurpfel."
    result = project(
        "Tom has a dog .", text, corrections=[correct(text, "Schnurpfel", layer, value)]
    )
    assert result.status is Status.IDENTICAL


def test_a_correction_to_another_sense_confirms_the_shift():
    text = "Tom hat einen Schnurpfel."
    corrections = [correct(text, "Schnurpfel", Layer.SNS, "hamster.n.01")]
    result = project("Tom has a dog .", text, corrections=corrections)
    assert (result.status, token(result, "Schnurpfel").sns) == (Status.DIFFERS, "hamster.n.01")


def test_a_correction_settles_only_what_it_bears_on():
    text = "Tom arbeitet."
    sense = correct(text, "arbeitet", Layer.SNS, "work.v.02")
    tense = correct(text, "arbeitet", Layer.SEM, "EPS")
    assert project("Tom worked .", text, corrections=[sense]).reason.code == "tense"
    assert project("Tom worked .", text, corrections=[tense]).status is Status.IDENTICAL


@pytest.mark.parametrize("joined", ["schwarze Katze", "keine Katze"])
def test_a_multiword_token_hides_no_word(joined):
    text = f"Tom hat {joined}."
    result = project("Tom has a cat .", text, corrections=[correct(text, joined, Layer.TOK, "")])
    assert result.status in (Status.DIFFERS, Status.UNVERIFIED)


def test_english_needs_no_evidence_for_itself():
    source = annotate("Tom gave the book to Mary .")
    assert PIPELINE.project(source, source.text, "en").status is Status.IDENTICAL


def test_a_language_with_no_models_is_unverified():
    assert project("Tom sleeps .", "Tom slaap.", "af").status is Status.UNVERIFIED
