from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parabox.inputs import pretokenised
from parabox_annotator import AnnotatorService, storage
from parabox_core.document import Document, Sentence, Token
from parabox_core.errors import SetupError
from parabox_core.result import Status
from parabox_core.wellformed import check

JUMBLE = 'the not and who Tom 7 is of , ? " ø 😀 sleeps if'
SENTENCES = {
    "en": "The farmer did not buy three horses.",
    "de": "Der Bauer hat drei Pferde nicht gekauft.",
    "it": "Il contadino non ha comprato tre cavalli.",
    "nl": "De boer heeft drie paarden niet gekocht.",
    "ja": "その農夫は3頭の馬を買わなかった。",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_every_language_gets_english_senses_roles_and_a_negation(pipeline, language):
    result = pipeline.annotate(SENTENCES[language], language)
    clauses = {(clause.operator, clause.arguments[-1]) for clause in result.drs.clauses}
    assert result.document.automatic
    assert {"horse.n.01", "buy.v.01"} <= {token.sns for token in result.document.tokens}
    assert {"NEGATION", "Agent", "Theme"} <= {operator for operator, _ in clauses}
    assert ("Quantity", '"3"') in clauses


@pytest.mark.parametrize(
    ("text", "form", "layers"),
    [
        ("The geese flew away.", "geese", {"sym": "goose", "sns": "goose.n.01"}),
        ("She gave up her job.", "gave", {"sym": "give~up", "sem": "EPS"}),
        ("Ingrid moved to Lisbon.", "Ingrid", {"sym": "ingrid", "sns": "female.n.02"}),
        ("Ingrid moved to Lisbon.", "Lisbon", {"sem": "GPE", "sns": "city.n.01"}),
        ("The shop closes at 6:15 p.m.", "6:15~p.m.", {"sym": "18:15", "sem": "CLO"}),
        ("The bag weighs 4 kg.", "kg", {"sym": "kilogram", "sem": "UOM"}),
        ("He bought a snorfle.", "snorfle", {"sym": "snorfle", "sns": "snorfle.n.01"}),
    ],
)
def test_english_layers(pipeline, text, form, layers):
    [token] = [it for it in pipeline.annotate(text, "en").document.tokens if it.form == form]
    assert {layer: getattr(token, layer) for layer in layers} == layers


def test_a_pronoun_finds_its_antecedent_in_an_earlier_sentence(pipeline):
    document = pipeline.annotate("Anna opened the window. She was tired.", "en").document
    assert [it.antecedent for it in document.tokens if it.form == "She"] == [(0, 4)]


def test_nonsense_is_less_certain_than_plain_words(pipeline):
    def least(text):
        return min(token.confidence for token in pipeline.annotate(text, "en").document.tokens)

    assert 0 <= least("Of the than sleeps who the.") < 0.2 < least("I bought a bicycle.") <= 1


def test_an_answer_is_the_same_alone_in_a_batch_and_from_threads(pipeline):
    texts = [*SENTENCES.items(), ("en", "Snow fell all night. We stayed at home.")]
    documents = pipeline.segment_batch([Document("", *text) for text in texts])
    annotate = pipeline.stages.annotator.annotate
    with ThreadPoolExecutor(3) as threads:
        alone = list(threads.map(lambda document: annotate([document])[0], documents))
    assert annotate(documents) == alone == annotate(documents[::-1])[::-1]


def test_layers_that_a_document_has_are_not_looked_at(pipeline):
    annotate = pipeline.stages.annotator.annotate
    once = annotate([pipeline.segment("The children were singing.", "en")])
    assert annotate(once) == once


def test_a_bad_item_costs_no_other_its_answer(pipeline):
    empty, unknown, long, good = pipeline.stages.annotator.annotate(
        [
            Document("", "en", "Not tokenised."),
            pretokenised(["Habari"], "sw"),
            Document("", "en", "a", (Sentence((Token("a", 0, 1),) * 251),)),
            pretokenised(["Birds", "sing"], "en"),
        ]
    )
    assert "no tokens" in empty.message
    assert "no model for 'sw'" in unknown.message
    assert long.code == "limit"
    assert good.sentences[0].derivation


def test_a_very_long_sentence_keeps_every_word(pipeline):
    words = ("the old man sold a boat to his neighbour , and " * 19).split()[:-2]
    [document] = pipeline.stages.annotator.annotate([pretokenised(words, "en")])
    assert [token.form for token in document.tokens] == words
    assert [token.sym for token in document.tokens].count("sell") == 19
    assert pipeline.box(document).status is Status.BOXED


@settings(max_examples=25)
@given(st.lists(st.sampled_from(JUMBLE.split()), min_size=1, max_size=8))
def test_any_words_give_a_well_formed_drs(pipeline, words):
    [document] = pipeline.stages.annotator.annotate([pretokenised(words, "en")])
    result = pipeline.box(document)
    assert result.status is Status.BOXED
    assert not result.drs.clauses or not check(result.drs)


@pytest.mark.parametrize("fault", ["not a file of the annotator", "format version 2"])
def test_an_unusable_model_is_named(tmp_path, monkeypatch, fault):
    path = tmp_path / "annotator" / "en.model.safetensors"
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT_VERSION", 2 if "2" in fault else 1)
        storage.write(path, {}, {})
    with pytest.raises(SetupError, match=f"en.model.safetensors.*{fault}"):
        AnnotatorService(tmp_path).annotate([pretokenised(["Hello"], "en")])
