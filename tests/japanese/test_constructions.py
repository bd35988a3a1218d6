"""Each construction is confirmed, and never with a change to its meaning."""

import tomllib
from pathlib import Path

import pytest

from parabox import Pipeline, Status
from parabox_core.equality import same_drs
from parabox_core.formats import conll, read_documents

HERE = Path(__file__).parent
ENGLISH = {document.id: document for document in read_documents(HERE / "constructions.conll")}
TRANSLATIONS = tomllib.loads((HERE / "constructions.toml").read_text(encoding="utf-8"))
PIPELINE = Pipeline(encoder="off")


def cases(kind):
    return [(name, text) for name, texts in TRANSLATIONS.items() for text in texts[kind]]


@pytest.mark.parametrize(("name", "translation"), cases("same"))
def test_the_same_meaning_is_identical(name, translation):
    result = PIPELINE.project(ENGLISH[name], translation, "ja")
    assert (result.status, result.reason) == (Status.IDENTICAL, None)
    assert same_drs(PIPELINE.box(conll.write(result)).drs, result.source_drs)


@pytest.mark.parametrize(("name", "translation"), cases("other"))
def test_another_meaning_is_not(name, translation):
    result = PIPELINE.project(ENGLISH[name], translation, "ja")
    assert result.status in (Status.DIFFERS, Status.UNVERIFIED, Status.PARTIAL)


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("compound", {"春": "spring", "休み": "holiday"}),
        ("older", {"年": "year", "上": "old"}),
        ("how-old", {"何": "how", "歳": "old"}),
        ("front", {"の前": "front", "教会": "church"}),
        ("reflexive", {"自分": "male", "責めた": "blame"}),
        ("hearsay", {"そうだ": "hear", "売った": "sell"}),
    ],
)
def test_each_meaning_is_on_the_part_that_says_it(name, symbols):
    result = PIPELINE.project(ENGLISH[name], TRANSLATIONS[name]["same"][0], "ja")
    assert symbols.items() <= {token.form: token.sym for token in result.document.tokens}.items()
