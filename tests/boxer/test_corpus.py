"""The boxer against the PMB's gold."""

import pytest

from parabox_boxer import BoxerService
from parabox_core.chart import parse
from parabox_core.comparison import compare
from parabox_core.drs import Drs
from parabox_core.equality import same_drs
from parabox_core.formats import read_documents, read_drss
from parabox_core.rules import check_derivation
from parabox_core.stages import Boxed


def drss(path, language="en"):
    documents = list(read_documents(path, language))
    results = BoxerService().box(documents)
    return {
        document.id: result.drs if isinstance(result, Boxed) else Drs(())
        for document, result in zip(documents, results, strict=True)
    }


def nameless(drs):
    return Drs(
        tuple(
            it._replace(arguments=(it.arguments[0], '"name"'))
            if it.operator == "Name" and it.arguments[1] != '"?"'
            else it
            for it in drs.clauses
        )
    )


def test_english_gold(data):
    ours = drss(data / "english/dev.conll")
    comparisons = [compare(ours[id], gold) for id, gold in read_drss(data / "english/dev.clf")]
    matched = sum(len(it.matches) for it in comparisons)
    unmatched = [len(it.only_first) + len(it.only_second) for it in comparisons]
    assert 2 * matched / (2 * matched + sum(unmatched)) >= 0.985
    assert unmatched.count(0) / len(unmatched) >= 0.95
    assert sum(bool(drs.clauses) for drs in ours.values()) / len(ours) >= 0.995


@pytest.mark.parametrize("language", ["de", "it", "nl"])
def test_a_translation_has_the_drs_of_its_source(data, language):
    english = drss(data / f"pairs/{language}/dev.en.conll")
    translated = drss(data / f"pairs/{language}/dev.gold.conll", language)
    boxed = {id: drs for id, drs in translated.items() if drs.clauses}
    same = sum(same_drs(nameless(english[id]), nameless(drs)) for id, drs in boxed.items())
    assert len(boxed) / len(english) >= 0.98
    assert same / len(english) >= 0.88


def test_release_derivations_give_their_gold_drs(data):
    paths = sorted(data.glob("release/*/*/en.parse.tags"))
    assert len(paths) == 7
    for path in paths:
        (ours,) = drss(path).values()
        ((_, gold),) = read_drss(path.with_name("en.drs.clf"))
        assert same_drs(ours, gold), path


@pytest.mark.parametrize("language", ["en", "de", "it", "nl"])
def test_the_grammar_has_every_rule_of_the_gold_derivations(data, language):
    for document in read_documents(data / f"ccg/dev.{language}.parse.tags", language):
        for tokens, derivation in document.sentences:
            categories = [token.cat for token in tokens]
            check_derivation(derivation, categories)
            assert parse(categories)
