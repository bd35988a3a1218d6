"""The stage's contract: ranks, corrections, odd requests, and whatever links it is given."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox.inputs import pretokenised
from parabox_core.alignment import Alignment, Gloss, Link
from parabox_core.category import parse_category
from parabox_core.correction import Correction, Layer, Side
from parabox_core.document import Sentence
from parabox_core.errors import Failure, SetupError
from parabox_core.rules import check_derivation
from parabox_core.stages import Projection
from parabox_projector import ProjectorService
from projector.asking import PROJECTOR, best, english, keeps_meaning, request, rows

PERFECT = "Tom bought a book .", "Tom hat ein Buch gekauft .", "de"


def corrected(projection, form, layer, value=""):
    token = next(token for token in projection.target.tokens if token.form == form)
    correction = Correction(Side.TARGET, token.start, token.end, layer, value)
    return replace(projection, corrections=(*projection.corrections, correction))


def check(analysis):
    for tokens, derivation in analysis.document.sentences:
        assert all(token.sem and token.cat and 0 <= token.confidence <= 1 for token in tokens)
        if derivation:
            check_derivation(derivation, [token.cat for token in tokens])
    assert all(0 <= link.target < len(analysis.document.tokens) for link in analysis.links)


def test_skip_and_count_page_through_one_ranking():
    projection = request("Tom can not love Mary .", "Tom kann Mary nicht lieben .", "de")
    (ranking,) = PROJECTOR.project([replace(projection, count=3)])
    pages = PROJECTOR.project([replace(projection, skip=skip) for skip in range(len(ranking))])
    assert len({analysis.document for analysis in ranking}) == len(ranking) > 1
    assert tuple(page[0] for page in pages) == ranking


def test_a_corrected_category_repairs_its_neighbours():
    projection = request("Tom died in the war .", "Tom starb im Krieg .", "de")
    analysis = best(corrected(projection, "starb", Layer.CAT, r"(s:dcl\np)/pp"))
    assert rows(analysis)["im"] == "DEF pp/n Time"
    assert keeps_meaning(projection, analysis)


@pytest.mark.parametrize(
    ("layer", "value", "wanted"),
    [
        (Layer.CAT, r"(conj\pr)/pr", parse_category(r"(conj\pr)/pr")),
        (Layer.SEM, "HES", "HES"),
        (Layer.SYM, "tome", "tome"),
        (Layer.SNS, "O", ""),
        (Layer.ROL, "[Source,Goal]", ("Source", "Goal")),
    ],
)
@pytest.mark.parametrize("form", ["Buch", "hat", "."])
def test_a_correction_holds_even_if_it_would_never_be_proposed(form, layer, value, wanted):
    analysis = best(corrected(request(*PERFECT), form, layer, value))
    token = next(token for token in analysis.document.tokens if token.form == form)
    assert getattr(token, layer) == wanted
    check(analysis)


def test_a_corrected_token_is_not_joined():
    projection = request("Tom~Miller sleeps .", "Tom Miller schläft .", "de", "0 0 1 2")
    analysis = best(corrected(projection, "Miller", Layer.TOK))
    assert list(rows(analysis)) == ["Tom", "Miller", "schläft", "."]


def test_a_fixed_link_is_used():
    projection = request("Tom loves Mary .", "Tom liebt Mary .", "de", "2 1 0 3")
    links = tuple(link._replace(score=1.0, fixed=True) for link in projection.alignment.links)
    analysis = best(replace(projection, alignment=replace(projection.alignment, links=links)))
    assert {link[:2] for link in analysis.links} == {link[:2] for link in links}


def test_a_source_with_no_semantics_gives_a_derivation_alone():
    projection = request("I like coffee .", "Amo il caffè .", "it", "0+1 - 2 3")
    (sentence,) = projection.source.sentences
    tokens = tuple(it._replace(sym="", sem="", sns="", rol=()) for it in sentence.tokens)
    source = replace(projection.source, sentences=(Sentence(tokens, sentence.derivation),))
    document = best(replace(projection, source=source)).document
    assert [str(token.cat) for token in document.tokens] == [
        "s:dcl/np",
        "np/n",
        "n",
        r"s:dcl\s:dcl",
    ]
    assert document.sentences[0].derivation
    assert not document.has_semantics


def test_a_sentence_with_no_source_still_has_layers():
    projection = request(*PERFECT, links="- - - - - -")
    analysis = best(replace(projection, source=replace(projection.source, sentences=())))
    assert len(analysis.document.tokens) == 6
    assert not analysis.links


def test_two_translated_sentences_share_out_the_english():
    projection = request(
        "Tom sleeps and Mary works .", "Tom schläft . Mary arbeitet .", "de", "0 1 - 3 4 5"
    )
    tokens = projection.target.tokens
    target = replace(projection.target, sentences=(Sentence(tokens[:3]), Sentence(tokens[3:])))
    analysis = best(replace(projection, target=target))
    assert all(sentence.derivation for sentence in analysis.document.sentences)
    assert [it.sym for it in analysis.document.tokens if it.sns] == ["tom", "sleep", "mary", "work"]


def test_two_english_sentences_can_be_one():
    projection = request("Tom sleeps .", "Tom schläft , Mary arbeitet .", "de", "0 1 2 3 4 5")
    analysis = best(replace(projection, source=english("Tom sleeps .", "Mary works .")))
    assert [it.sym for it in analysis.document.tokens if it.sns] == ["tom", "sleep", "mary", "work"]
    assert analysis.document.sentences[0].derivation


def test_a_sentence_of_two_hundred_tokens_is_derived():
    source = " and ".join(["Tom bought a red car"] * 34) + " ."
    text = " und ".join(["Tom kaufte ein rotes Auto"] * 34) + " ."
    projection = request(source, text, "de", " ".join(map(str, range(204))))
    analysis = best(projection)
    assert analysis.document.sentences[0].derivation
    assert [it.sns for it in analysis.document.tokens] == [
        it.sns for it in projection.source.tokens
    ]


def test_a_source_with_no_derivation_fails_alone():
    good = request(*PERFECT)
    source = replace(good.source, sentences=(Sentence(good.source.tokens),))
    failed, projected = PROJECTOR.project([replace(good, source=source), good])
    assert isinstance(failed, Failure)
    assert "derivation" in failed.message
    assert projected == (best(good),)


def test_a_broken_model_is_named(tmp_path):
    (tmp_path / "projector").mkdir()
    (tmp_path / "projector" / "de.npz").write_bytes(b"not a model")
    with pytest.raises(SetupError, match=r"de\.npz: this is not a projector model"):
        ProjectorService(tmp_path).project([request(*PERFECT)])


SOURCES = [
    english(text)
    for text in (
        "My sister gave a book to Tom in 1984 .",
        "Tom is tired , is#4 he n't ?",
        "Who loves Tom 's father and a red dog ?",
        "Nobody knows that Tom does not sleep .",
    )
]
WORDS = ["Tom", "hat", "nicht", "im", "Buch", "gekauft", ",", "und", "kein", "?", "xyz"]


@given(st.data())
def test_any_words_and_links_give_well_formed_analyses(data):
    source = data.draw(st.sampled_from(SOURCES))
    forms = data.draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7))
    cells = st.tuples(st.integers(0, len(source.tokens) - 1), st.integers(0, len(forms) - 1))
    scores = data.draw(st.dictionaries(cells, st.floats(0, 1), max_size=10))
    links = tuple(Link(*cell, score) for cell, score in scores.items())
    target = pretokenised(forms, data.draw(st.sampled_from(["de", "af"])))
    projection = Projection(source, target, Alignment((), links, (Gloss(),) * len(forms)), count=2)
    (analyses,) = PROJECTOR.project([projection])
    assert analyses == PROJECTOR.project([projection])[0]
    for analysis in analyses:
        check(analysis)
        written = [it.form for it in analysis.document.tokens if not it.is_empty_element]
        assert "".join(written).replace("~", "") == "".join(forms)
        empty = [it for it in analysis.document.tokens if it.is_empty_element]
        assert not any(it.sem == "NOT" or (".v." in it.sns and it.sym != "be") for it in empty)
