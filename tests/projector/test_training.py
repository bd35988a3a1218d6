"""Training teaches the model in use a few corrections, and costs it nothing that it knew."""

import pytest

from parabox import Correction, Item, Layer, Pipeline, Settings, Side
from parabox.examples import EXAMPLES
from parabox.training.projector import train
from parabox_core.errors import ParaboxError
from parabox_core.formats import read_documents, write_results
from support.english import annotate

ARGUMENT = r"(s:dcl\np)/pp"
SHIPPED = Pipeline(encoder="off")
DIED = "Tom died in the war .", "Tom starb im Krieg.", "starb", Layer.CAT, ARGUMENT
TEACHER = "Tom loves the teacher .", "Tom liebt den Lehrer.", "Lehrer", Layer.SEM, "CON"


def corrected(english, translation, word, layer, value, language="de"):
    start = translation.index(word)
    correction = Correction(Side.TARGET, start, start + len(word), layer, value)
    return SHIPPED.project(annotate(english), translation, language, corrections=[correction])


def trained(folder, *results):
    (folder / "corrected").mkdir(exist_ok=True)
    write_results(results, "jsonl", folder / "corrected" / "results.jsonl")
    train(folder, folder / "out", [results[0].document.language])
    return Pipeline(Settings(models=folder / "out", encoder="off"))


def value_of(pipeline, english, translation, word, layer, language="de"):
    tokens = pipeline.project(annotate(english), translation, language).document.tokens
    return next(str(getattr(token, layer)) for token in tokens if token.form == word)


def layers(result):
    return [(it.form, it.sem, it.cat, it.sns, it.rol) for it in result.document.tokens]


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("data"), corrected(*DIED), corrected(*TEACHER))


@pytest.mark.parametrize(
    "case",
    [DIED, TEACHER, ("the man died in the war .", "Der Mann starb im Krieg.", *DIED[2:])],
    ids=["category", "semtag", "a like sentence"],
)
def test_one_correction_is_learnt(taught, case):
    *question, value = case
    assert value_of(taught, *question) == value != value_of(SHIPPED, *question)


@pytest.mark.parametrize("example", EXAMPLES[1:], ids=lambda example: example.id)
def test_other_sentences_stay_as_they_were(taught, example):
    pair = example.source, example.translations["de"], "de"
    assert layers(taught.project(*pair)) == layers(SHIPPED.project(*pair))


def test_the_dev_pairs_stay_as_good(taught, data):
    sources = {it.id: it for it in read_documents(data / "pairs/de/dev.en.conll")}
    gold = list(read_documents(data / "pairs/de/dev.gold.conll", "de"))

    def right(pipeline):
        results = pipeline.project_batch(Item(sources[it.id], it.text, "de") for it in gold)
        tags = (
            [{(it.start, it.end, it.sem, it.cat) for it in each.tokens} for each in both]
            for both in zip(gold, (result.document for result in results), strict=True)
        )
        return sum(len(wanted & found) for wanted, found in tags)

    assert right(taught) >= 0.995 * right(SHIPPED)


def test_a_second_run_keeps_what_the_first_learnt(tmp_path):
    trained(tmp_path, corrected(*DIED))
    pipeline = trained(tmp_path, corrected(*TEACHER))
    for *question, value in (DIED, TEACHER):
        assert value_of(pipeline, *question) == value


def test_a_language_with_no_model_goes_on_from_the_shared_one(tmp_path):
    *question, value = "Tom died in Paris .", "Tom sterf in Paris.", "sterf", Layer.CAT, ARGUMENT
    pipeline = trained(tmp_path, corrected(*question, value, "af"))
    assert [path.name for path in (tmp_path / "out" / "projector").iterdir()] == ["af.npz"]
    assert value_of(pipeline, *question, "af") == value != value_of(SHIPPED, *question, "af")


def test_a_language_with_no_gold_pairs_needs_no_model(tmp_path):
    train(tmp_path, tmp_path / "out", ["fr"])
    assert not (tmp_path / "out").exists()


def test_gold_without_its_english_is_refused(tmp_path):
    (tmp_path / "pairs" / "de").mkdir(parents=True)
    write_results([corrected(*DIED)], "conll", tmp_path / "pairs" / "de" / "train.gold.conll")
    with pytest.raises(ParaboxError, match=r"train\.en\.conll lacks the source"):
        train(tmp_path, tmp_path / "out", ["de"])
