import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.samples import GARDEN, HORSE, LETTER, body, span, token
from parabox import Correction, Layer, Status
from parabox.corrections import checked_layer
from parabox.corrections.file import read_corrections
from parabox_core.equality import same_drs
from parabox_core.errors import ParaboxError
from parabox_core.formats import conll, jsonl

TEXT = LETTER.translations["de"]
ENGLISH = "The old teacher wrote a letter."


def on(part, layer, value="", text=TEXT):
    return Correction("target", *span(text, part), layer, value)


@pytest.fixture
def project(pipeline):
    def project(*corrections, text=TEXT, source=LETTER.source):
        return pipeline.project(source, text, "de", corrections=corrections)

    return project


def test_without_corrections_every_layer_is_bronze(project):
    assert set(project().layer_status.values()) == {"bronze"}


def test_a_corrected_sense_changes_the_drs(project):
    result = project(on("Brief", "sns", "letter.n.02"))
    assert result.status is not Status.IDENTICAL
    assert ['letter "n.02"' in str(clause) for clause in result.differences.target] == [True]
    assert (result.layer_status["sns"], result.layer_status["cat"]) == ("silver", "bronze")


def test_a_corrected_category_is_a_constraint_that_its_neighbours_follow(pipeline, project):
    result = project(on("hat", "cat", r"(S[dcl]\NP)/(S[b]\NP)"))
    assert str(token(result, "geschrieben").cat) == r"(s:b\np)\np"
    assert not result.conflicts
    assert same_drs(pipeline.box(conll.write(result)).drs, result.drs)


def test_a_corrected_link_vouches_for_an_unknown_word(project):
    text = TEXT.replace("Brief", "Wisch")
    assert project(text=text).status is not Status.IDENTICAL
    result = project(on("Wisch", "link", "{},{}".format(*span(ENGLISH, "letter")), text), text=text)
    assert (result.status, result.conflicts) == (Status.IDENTICAL, ())
    assert token(result, "Wisch").sns == "letter.n.01"


def test_a_link_does_not_hide_a_missing_negation(project):
    text = "Anna verkaufte ihr Pferd."
    link = on("Pferd", "link", "{},{}".format(*span("Anna did not sell her horse.", "horse")), text)
    assert project(link, text=text, source=HORSE.source).status is Status.DIFFERS


def test_a_source_correction_reaches_the_translation(project):
    result = project(Correction("source", *span(ENGLISH, "letter"), "sns", "letter.n.02"))
    assert (result.status, token(result, "Brief").sns) == (Status.IDENTICAL, "letter.n.02")


def test_source_tokens_can_be_joined(project):
    place = span(ENGLISH, "old teacher")
    result = project(Correction("source", *place, "tok"), on("alte Lehrer", "tok"))
    assert [t.form for t in result.source.tokens][:2] == ["The", "old~teacher"]
    assert token(result, "alte~Lehrer").sns == "teacher.n.01"


def test_a_value_survives_new_boundaries_before_it(project):
    result = project(on("Brief", "sym", "note"), on("alte Lehrer ", "tok"), on("ei", "tok"))
    forms = [t.form for t in result.document.tokens if not t.is_empty_element]
    assert forms == ["Der", "alte~Lehrer", "hat", "ei", "nen", "Brief", "geschrieben", "."]
    assert (token(result, "Brief").sym, result.conflicts) == ("note", ())


def test_a_sentence_boundary_repairs_a_document(project):
    text = "Anna verkaufte ihr Pferd nicht drei Katzen schlafen im Garten."
    source = "# newdoc id = two\n" + body(HORSE) + body(GARDEN)
    boundary = on("Anna verkaufte ihr Pferd nicht", "sentence", text=text)
    result = project(boundary, on("Katzen", "sym", "kitten", text), text=text, source=source)
    assert result.sentence_statuses == (Status.IDENTICAL, Status.IDENTICAL)
    assert (token(result, "Katzen").sym, result.conflicts) == ("kitten", ())


def test_an_antecedent_can_be_removed(project):
    text = HORSE.translations["de"]
    result = project(on("ihr", "antecedent", "", text), text=text, source=HORSE.source)
    assert token(result, "ihr").antecedent is None
    assert result.status is Status.PARTIAL


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (on("Brief", "cat", "np/("), "malformed category"),
        (on("Brief", "sem", "NOUN"), "not a semantic tag"),
        (on("Brief", "sns", "letter"), "not a sense"),
        (on("Brief", "link", "1,2"), "the result has"),
        (on(" ", "tok"), "no text"),
        (Correction("target", 5, 500, "sym", "x"), "not within"),
        (Correction("target", 4, 4, "sym", "x"), "no such token"),
    ],
)
def test_a_correction_that_cannot_be_met_is_reported(project, correction, cause):
    (conflict,) = project(correction).conflicts
    assert (conflict.code, conflict.correction) == ("unmet", correction)
    assert cause in conflict.message


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (on("Brief", "sym", "note"), on("Brief", "sym", "mail")),
        (on("Brief", "sym", "note"), on("einen Brief", "tok")),
    ],
)
def test_of_two_that_contradict_the_earlier_is_reported(project, earlier, later):
    result = project(earlier, later)
    assert [(c.code, c.correction) for c in result.conflicts] == [("contradicted", earlier)]
    assert result.corrections == (earlier, later)


@pytest.mark.parametrize("layer", list(Layer))
def test_marking_a_layer_as_gold_changes_nothing_else(project, layer):
    plain = project()
    result = project(*checked_layer(plain, layer))
    assert (result.layer_status[layer], result.conflicts) == ("gold", ())
    assert same_drs(result.drs, plain.drs)


def test_a_gold_value_stands_against_a_new_run_and_is_listed(project):
    gold = checked_layer(project(on("Lehrer", "sem", "CON")), Layer.SEM)
    result = project(*gold)
    assert (token(result, "Lehrer").sem, result.layer_status["sem"]) == ("CON", "gold")
    (conflict,) = result.conflicts
    assert conflict.code == "overrules"
    assert "a new run has ROL" in conflict.message


OFFSETS = st.integers(-1, len(TEXT) + 1)
VALUES = st.sampled_from(["", "CON", "np", "s/s", "dog.n.01", "[Agent]", "0,3", "4,7 8,15", "<b>"])
CORRECTIONS = st.builds(
    Correction,
    st.sampled_from(["source", "target"]),
    OFFSETS,
    OFFSETS,
    st.sampled_from(Layer),
    VALUES,
)


@given(st.lists(CORRECTIONS, max_size=5))
def test_no_correction_is_lost_and_none_breaks_the_pipeline(pipeline, corrections):
    result = pipeline.project(LETTER.source, TEXT, "de", corrections=corrections)
    assert result.corrections == tuple(corrections)
    assert not result.reason or result.reason.code != "internal"
    written = [t.form for t in result.document.tokens if not t.is_empty_element]
    assert "".join(written).replace("~", "") == TEXT.replace(" ", "")
    assert jsonl.result_from_dict(jsonl.result_to_dict(result)).conflicts == result.conflicts


def test_a_file_may_hold_corrections_and_corrected_results(tmp_path, project):
    line = '{"id": "00/0030", "side": "target", "start": 0, "end": 3, "layer": "tok"}'
    result = project(on("Brief", "sym", "note"))
    result.layer_status["cat"] = "gold"
    (tmp_path / "c.jsonl").write_text(f"\ufeff{line}\r\n\r\n{jsonl.write(result)}")
    found = read_corrections(tmp_path / "c.jsonl")
    assert found["p00/d0030"] == [Correction("target", 0, 3, "tok")]
    assert found["letter"] == [on("Brief", "sym", "note"), *checked_layer(result, Layer.CAT)]


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_as_a_data_frame_writes_it_is_read(tmp_path, indent):
    row = {"id": 7, "side": "target", "start": 0.0, "end": "3", "layer": "tok", "value": None}
    (tmp_path / "c.json").write_text(json.dumps([row], indent=indent))
    assert read_corrections(tmp_path / "c.json") == {"7": [Correction("target", 0, 3, "tok")]}


def test_a_bad_line_refuses_the_file(tmp_path):
    (tmp_path / "c.jsonl").write_text('\n{"id": "a", "side": "left"}\n')
    with pytest.raises(ParaboxError, match=r"c\.jsonl, line 2: .*left"):
        read_corrections(tmp_path / "c.jsonl")
