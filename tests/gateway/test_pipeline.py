import random
import subprocess
import sys
from dataclasses import replace

import pytest

from gateway.samples import GARDEN, HORSE, LETTER, SHE_LAUGHED, body, token
from parabox import Item, Pipeline, Status
from parabox.examples import EXAMPLES
from parabox.status import judge
from parabox_core.document import Document, Sentence, Token
from parabox_core.equality import same_drs
from parabox_core.formats import conll, parse_documents, read_documents, read_pairs
from parabox_core.limits import MAX_DOCUMENT_CHARACTERS
from parabox_core.stages import Finding

STORY = "# newdoc id = story\n" + body(HORSE) + SHE_LAUGHED + body(GARDEN)


@pytest.mark.parametrize("language", ["de", "it", "nl", "ja"])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.id)
def test_the_exported_layers_of_an_example_box_to_the_english_drs(pipeline, example, language):
    result = pipeline.project(example.source, example.translations[language], language)
    assert (result.status, result.reason) == (Status.IDENTICAL, None)
    assert same_drs(pipeline.box(conll.write(result)).drs, pipeline.box(example.source).drs)


def test_identical_needs_the_boxer_and_not_just_the_projectors_word(pipeline):
    class Careless:
        version = pipeline.stages.projector.version

        def project(self, requests):
            answers = pipeline.stages.projector.project(requests)
            return [tuple(map(with_a_cat, analyses)) for analyses in answers]

    def with_a_cat(analysis):
        tokens = analysis.document.tokens
        changed = (t._replace(sns="cat.n.01") if t.form == "Brief" else t for t in tokens)
        return replace(analysis, document=analysis.document.with_tokens(changed))

    careless = Pipeline(pipeline.settings)
    careless.stages.projector = Careless()
    result = careless.project(LETTER.source, LETTER.translations["de"], "de")
    assert result.status is Status.PARTIAL
    assert "'Brief'" in result.reason.message
    assert [clause.operator for clause in result.differences.target] == ["cat"]


@pytest.mark.parametrize(
    ("same", "contradicts", "supported", "status"),
    [
        (True, None, True, Status.IDENTICAL),
        (True, None, False, Status.UNVERIFIED),
        (True, False, True, Status.UNVERIFIED),
        (True, True, True, Status.DIFFERS),
        (False, True, True, Status.DIFFERS),
        (False, False, True, Status.PARTIAL),
        (False, None, True, Status.PARTIAL),
    ],
)
def test_status(same, contradicts, supported, status):
    findings = [] if contradicts is None else [Finding("word", contradicts, (0,), (0,))]
    document = Document("", "de", "a", (Sentence((Token("a", 0, 1, supported=supported),)),))
    assert judge(same, findings, document) is status


def test_a_shift_names_its_words_and_clauses(pipeline):
    result = pipeline.project(GARDEN.source, "Vier Katzen schlafen im Garten.", "de")
    assert (result.status, result.reason.code) == (Status.DIFFERS, "number")
    assert "'Three' is translated as 'Vier'" in result.reason.message
    assert '"3"' in str(result.differences.source[0])
    assert '"4"' in str(result.differences.target[0])


def test_names_can_keep_the_translations_spelling(pipeline):
    source = HORSE.source.replace("Anna", "Mary").replace("anna", "mary")
    results = [
        pipeline.project(source, "Maria verkaufte ihr Pferd nicht.", "de", names=names)
        for names in ("source", "target")
    ]
    assert [result.status for result in results] == [Status.IDENTICAL] * 2
    assert [token(result, "Maria").sym for result in results] == ["mary", "maria"]


def test_antecedents_run_across_sentences(pipeline):
    text = "Anna verkaufte ihr Pferd nicht. Sie lachte. Drei Katzen schlafen im Garten."
    result = pipeline.project(STORY, text, "de")
    assert result.sentence_statuses == (Status.IDENTICAL,) * 3
    assert token(result, "Sie").antecedent is not None
    assert same_drs(pipeline.box(conll.write(result)).drs, result.source_drs)
    english, german = result.source.tokens, result.document.tokens
    linked = {(english[link.source].form, german[link.target].form) for link in result.links}
    assert {("laughed", "lachte"), ("cats", "Katzen")} <= linked


def test_one_shifted_sentence_costs_the_others_nothing(pipeline):
    text = "Anna verkaufte ihr Pferd nicht. Sie lachte. Zehn Katzen schlafen im Garten."
    result = pipeline.project(STORY, text, "de")
    assert result.status is Status.DIFFERS
    assert result.sentence_statuses == (Status.IDENTICAL, Status.IDENTICAL, Status.DIFFERS)
    assert set(result.differences.target) < set(result.drs.clauses)
    forms = {result.document.tokens[n].form for c in result.differences.target for n in c.tokens}
    assert forms == {"Zehn"}


def test_one_unboxable_sentence_costs_the_others_nothing(pipeline):
    text = "Anna verkaufte ihr Pferd nicht. Sie lachte. Drei Katzen schlafen im Garten."
    result = pipeline.project(
        STORY.replace("laugh\tEPS\ts:dcl\\np", "laugh\tEPS\tpp/pr"), text, "de"
    )
    assert result.sentence_statuses == (Status.IDENTICAL, Status.ERROR, Status.IDENTICAL)
    assert "cat" in {clause.operator for clause in result.drs.clauses}


@pytest.mark.parametrize(
    ("source", "text", "code"),
    [
        (STORY, "Anna verkaufte ihr Pferd nicht. Sie lachte.", "dropped_sentence"),
        (
            "# newdoc id = two\n" + body(HORSE) + body(GARDEN),
            "Anna verkaufte ihr Pferd nicht. Morgen fährt mein Onkel mit dem Zug nach Berlin. "
            "Drei Katzen schlafen im Garten.",
            "added_sentence",
        ),
    ],
    ids=["dropped", "added"],
)
def test_an_unmatched_sentence_is_a_shift(pipeline, source, text, code):
    result = pipeline.project(source, text, "de")
    assert (result.status, result.reason.code) == (Status.DIFFERS, code)
    assert result.sentence_statuses[0] is Status.IDENTICAL


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (Item(LETTER.source, " \n", "de"), "empty"),
        (Item(LETTER.source, "Hallo", "xx"), "xx"),
        (Item(LETTER.source.replace("np/n", "np/(n", 1), "Hallo", "de"), "line 3"),
        (Item(LETTER.source.replace("\tROL\t", "\tXYZ\t"), "Hallo", "de"), "XYZ"),
        (Item(LETTER.source + "\n" + HORSE.source, "Hallo", "de"), "2 documents"),
        (Item(LETTER.source, "Hallo \ud800", "de"), "Unicode"),
        (Item("", "Hallo", "de"), "source"),
        (Item(LETTER.source, "a" * (MAX_DOCUMENT_CHARACTERS + 1), "de"), "characters"),
    ],
)
def test_a_bad_item_is_an_error_and_costs_no_other(pipeline, item, cause):
    good = Item(LETTER.source, LETTER.translations["de"], "de")
    before, bad, after = pipeline.project_batch([good, item, good])
    assert (before.status, bad.status) == (Status.IDENTICAL, Status.ERROR)
    assert before == after
    assert cause in bad.reason.message


def test_a_source_without_semantics_gives_a_derivation(pipeline):
    source = pipeline.box(LETTER.source).document
    bare = source.with_tokens(Token(t.form, t.start, t.end, cat=t.cat) for t in source.tokens)
    result = pipeline.project(bare, LETTER.translations["de"], "de")
    assert (result.status, result.drs) == (Status.DERIVED, None)
    assert str(result.document.sentences[0].derivation.category) == "s:dcl"


@pytest.mark.parametrize("lead", ["😀 ", "\r\n", "e\u0301\r\n"])
def test_offsets_count_code_points_of_the_text_as_given(pipeline, lead):
    text = lead + "Drei Katzen schlafen\r\nim Garten."
    result = pipeline.project(next(parse_documents(GARDEN.source, "")), text, "de")
    assert result.document.text == text
    for found in result.document.tokens:
        assert (
            found.is_empty_element or "~".join(text[found.start : found.end].split()) == found.form
        )


def test_a_result_does_not_depend_on_its_batch(pipeline, data):
    pairs = list(read_pairs(data / "pairs/it/dev.en.conll", data / "pairs/it/dev.tsv", "it"))
    items = [Item(source, target.text, "it") for source, target in pairs[:150]]
    alone = {
        item.source.id: Pipeline(pipeline.settings).project_batch([item])[0] for item in items[:2]
    }
    alone |= {item.source.id: pipeline.project_batch([item])[0] for item in items[2:]}
    random.Random(0).shuffle(items)
    assert {result.document.id: result for result in pipeline.project_batch(items)} == alone


def test_english_projects_onto_itself(pipeline, data):
    sources = read_documents(data / "english/dev.conll")
    results = pipeline.project_batch(Item(source, source.text, "en") for source in sources)
    same = [r.drs is not None and same_drs(r.drs, r.source_drs) for r in results]
    assert sum(same) >= 0.99 * len(same)


def test_importing_the_package_loads_no_extra_and_no_server():
    heavy = ["torch", "transformers", "sudachipy", "eflomal", "fastapi", "grpc", "httpx", "redis"]
    code = f"import sys, parabox.cli; print(*[name for name in {heavy} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
