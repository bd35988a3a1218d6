import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aligner.pairs import align, best_cells, pair
from parabox_aligner import AlignerService
from parabox_core.alignment import Alignment, Evidence, Link
from parabox_core.errors import Failure, SetupError
from parabox_core.limits import MAX_SENTENCE_TOKENS

ENGLISH_WORDS = "the a dog dogs saw not New~York 3.5 , . wombat of ~ - 's"
GERMAN_WORDS = "der ein Hund Hunde sah nicht New~York 3,5 , . Gartenstuhl von ~ \u00ad ロボット"


def texts(words):
    word = st.sampled_from(words.split()) | st.text(
        st.characters(codec="utf-8", exclude_characters=" /|ø"), min_size=1
    )
    sentence = st.lists(word, min_size=1, max_size=8).map(" ".join)
    return st.lists(sentence, max_size=4).map(" | ".join)


def test_links_follow_the_words_and_not_their_order(aligner):
    cells = best_cells(aligner, "We have sold the house .", "Das Haus haben wir verkauft .", "de")
    assert cells == {(0, 3), (1, 2), (2, 4), (3, 0), (4, 1), (5, 5)}


def test_neighbours_tell_repeated_words_apart(aligner):
    english, dutch = "my old cat sees my young cow", "mijn jonge koe ziet mijn oude kat"
    cells = best_cells(aligner, english, dutch, "nl")
    assert {(i, j) for i, j in cells if i in (0, 4)} == {(0, 4), (4, 0)}


def test_two_tokens_may_share_a_partner(aligner):
    assert {(2, 2), (3, 2)} <= best_cells(aligner, "We sit in the park", "Wir sitzen im Park", "de")


def test_a_spare_italian_article_goes_with_its_noun(aligner):
    assert best_cells(aligner, "Cats sleep", "I gatti dormono", "it") == {(0, 0), (0, 1), (1, 2)}


def test_unknown_words_are_linked_by_elimination(aligner):
    cells = best_cells(aligner, "The wombat eats a quince", "Der Xulpo isst eine Zrenka", "de")
    assert cells == {(index, index) for index in range(5)}


def test_an_empty_element_is_never_linked(aligner):
    assert best_cells(aligner, "ø dogs bark", "Hunde bellen", "de") == {(1, 0), (2, 1)}


@given(st.lists(st.sampled_from(ENGLISH_WORDS.split()), min_size=1, max_size=30))
def test_english_links_to_itself_perfectly(aligner, words):
    text = " ".join(words)
    links = align(aligner, text, text, "en").links
    for index in range(len(words)):
        best = max((link for link in links if link.source == index), key=lambda link: link.score)
        assert (best.target, best.evidence) == (index, Evidence.FOR)


@given(texts(ENGLISH_WORDS), texts(GERMAN_WORDS), st.sampled_from(["de", "fr"]))
def test_any_alignment_keeps_the_contract(aligner, english, translation, language):
    source, target = pair(english, translation, language)
    alignment = align(aligner, english, translation, language)
    assert [i for it in alignment.sentences for i in it.source] == [*range(len(source.sentences))]
    assert [j for it in alignment.sentences for j in it.target] == [*range(len(target.sentences))]
    assert len(alignment.glosses) == len(target.tokens)
    source_sentence, target_sentence = (
        [index for index, sentence in enumerate(side.sentences) for _ in sentence.tokens]
        for side in (source, target)
    )
    for link in alignment.links:
        assert 0 < link.score <= 1
        i, j = source_sentence[link.source], target_sentence[link.target]
        assert any(i in it.source and j in it.target for it in alignment.sentences)


def test_a_word_repeated_throughout_has_few_links_each(aligner):
    links = align(aligner, " ".join(["dog"] * 100), " ".join(["Hund"] * 100), "de").links
    assert {(index, index) for index in range(100)} <= {link[:2] for link in links}
    assert len(links) < 2000


def test_the_longest_sentence_is_aligned_and_a_longer_one_fails_alone(aligner):
    longest = " ".join(f"word{index}" for index in range(MAX_SENTENCE_TOKENS))
    fits, too_long = aligner.align([pair(longest, longest + it, "nl") for it in ("", " more")])
    assert [link[:2] for link in fits.best_links()] == [(i, i) for i in range(MAX_SENTENCE_TOKENS)]
    assert isinstance(too_long, Failure)
    assert too_long.code == "limit"


@pytest.mark.parametrize(
    ("scores", "kept"), [([], 0), ([0.99, 0.98, 0.4], 2), ([0.4, 0.35, 0.3, 0.05], 3)]
)
def test_the_bar_for_a_link_is_lower_where_all_are_in_doubt(scores, kept):
    links = [Link(index, index, score) for index, score in enumerate(scores)]
    assert Alignment((), tuple(links), ()).best_links() == links[:kept]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not gzip", "not an aligner's model"),
        (gzip.compress(b"[1]"), "not an aligner's model"),
        (gzip.compress(b'{"format_version": 99}'), "format version 99"),
    ],
)
def test_a_damaged_table_is_named(tmp_path, content, cause):
    path = tmp_path / "aligner" / "de.table.json.gz"
    path.parent.mkdir()
    path.write_bytes(content)
    with pytest.raises(SetupError, match=cause) as caught:
        AlignerService(tmp_path).align([pair("dog", "Hund", "de")])
    assert caught.value.file == str(path)
