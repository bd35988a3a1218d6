"""A little data never takes the place of a shipped model, unless the user asks for that."""

import shutil

import pytest

from gateway.samples import GERMAN, SOURCES, parabox
from parabox import Item, Pipeline
from parabox.examples import FOLDER
from parabox.training import Step
from parabox.training.bitext import read_bitext
from parabox.training.steps import run
from parabox.training.stock import SHIPPED, Kind, Stock
from parabox_aligner.service import SHIPPED_MODELS
from parabox_aligner.storage import read_model
from parabox_aligner.thesaurus import THESAURUS_FILE, Thesaurus
from parabox_core.errors import ParaboxError
from parabox_core.formats import read_pairs, write_results
from parabox_projector.model import Model

BITEXT = "The dog sleeps.\tDer Hund schläft.\nHe worked.\tEr arbeitete.\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_gold(data, language, translations=GERMAN):
    pairs = read_pairs(SOURCES, translations, language)
    results = Pipeline().project_batch(Item(en, it.text, language) for en, it in pairs)
    (data / "pairs" / language).mkdir(parents=True)
    write_results(results, "conll", data / "pairs" / language / "train.gold.conll")
    shutil.copy(SOURCES, data / "pairs" / language / "train.en.conll")


def files_in(out):
    return sorted(path.relative_to(out).as_posix() for path in out.glob("*/*"))


@pytest.fixture
def little(tmp_path):
    data = tmp_path / "data"
    write(data / "bitext" / "en-de.tsv", BITEXT)
    write(data / "english" / "train.conll", SOURCES.read_text("utf-8"))
    write_gold(data, "de")
    return data


def test_a_little_of_everything_replaces_no_shipped_model(little, tmp_path):
    stages = [part for step in Step for part in ("--stage", step)]
    done = parabox("train", little, "--out", tmp_path / "out", *stages)
    assert (done.returncode, files_in(tmp_path / "out")) == (0, ["projector/de.npz"])
    assert "Keeping the aligner for de: it comes from 165,000 pairs" in done.stderr
    assert "Keeping the annotator for en" in done.stderr


def test_as_much_gold_as_was_shipped_fits_the_projector_afresh(little, tmp_path, monkeypatch):
    for language in SHIPPED:
        monkeypatch.setitem(SHIPPED, language, {Kind.GOLD: 3} if language in ("en", "de") else {})
    run(little, tmp_path / "out", [], [Step.PROJECTOR])
    assert files_in(tmp_path / "out") == ["projector/any.npz", "projector/de.npz"]
    names = Model.load(tmp_path / "out" / "projector" / "de.npz").contexts.names
    assert "@ lehrer" in names
    assert "@ hund" not in names


def test_the_user_can_replace_them_all_the_same(little, tmp_path):
    run(little, tmp_path / "out", ["de"], [Step.TOKENIZER, Step.SUPPORT], replace=True)
    assert files_in(tmp_path / "out") == ["projector/de.verbs.json.gz", "tokenizer/de.zip"]


@pytest.mark.parametrize(
    ("language", "translations", "reason"),
    [("af", GERMAN, "Unicode's rules"), ("ja", FOLDER / "ja.tsv", "it comes from")],
)
def test_a_few_gold_pairs_train_no_tokenizer(tmp_path, caplog, language, translations, reason):
    write_gold(tmp_path, language, translations)
    with caplog.at_level("INFO"), pytest.raises(ParaboxError, match="no model was trained"):
        run(tmp_path, tmp_path / "out", [], [Step.TOKENIZER])
    assert reason in caplog.text


def test_a_small_table_stays_out_of_the_thesaurus_of_other_languages(tmp_path):
    write(tmp_path / "bitext" / "en-af.tsv", "zebra\tkwagga\nwalrus\tkwagga\n" * 9)
    run(tmp_path, tmp_path / "out", [], [Step.ALIGNER])
    shipped, rebuilt = (
        read_model(Thesaurus, folder / THESAURUS_FILE)
        for folder in (SHIPPED_MODELS, tmp_path / "out" / "aligner")
    )
    assert rebuilt.paraphrases.get("zebra") == shipped.paraphrases.get("zebra")


def test_an_unreadable_corrected_result_is_named(tmp_path):
    write(tmp_path / "corrected" / "a.jsonl", '{"id": "letter", "side": "target"}\n')
    with pytest.raises(ParaboxError, match=r"a\.jsonl, line 1"):
        run(tmp_path, tmp_path / "out", [], list(Step))


def test_parallel_text_from_a_spreadsheet_is_read_as_meant(tmp_path):
    rows = ["My corpus\t", '"He said ""no""."\tEr sagte nein.\t', '"Go."\t"Geh."', '"Go."\t„Geh.“']
    write(tmp_path / "bitext" / "en-de.tsv", "\r\n".join(rows))
    assert list(read_bitext(tmp_path, "de")) == [
        ('He said "no".', "Er sagte nein."),
        ("Go.", "Geh."),
        ('"Go."', "„Geh.“"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Der Hund.\tThe dog.\nUnd du?\tAnd you?\n", "English is in the second column"),
        ("1\tThe dog.\tDer Hund.\n", "line 1: .* found 2 tabs"),
    ],
)
def test_parallel_text_with_other_columns_is_refused(tmp_path, text, cause):
    write(tmp_path / "bitext" / "en-de.tsv", text)
    with pytest.raises(ParaboxError, match=cause):
        list(read_bitext(tmp_path, "de"))


def test_the_data_of_the_shipped_models_is_enough_to_fit_them_again(data):
    stock = Stock(data)
    for language, amounts in SHIPPED.items():
        for kind, amount in amounts.items():
            assert stock.count(language, kind) == pytest.approx(amount, rel=0.02)
