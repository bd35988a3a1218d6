import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from parabox_annotator.decoding import decode
from parabox_annotator.labels import Labels
from parabox_core.rules import check_derivation

NAME, NOUN, VERB, TRANSITIVE, ARTICLE = SUPERTAGS = [
    "PRO np",
    "CON n",
    r"ENS s:dcl\np",
    r"ENS (s:dcl\np)/np",
    "DEF np/n",
]
LABELS = Labels(SUPERTAGS, ["", "speaker\tPRO\tnp\t"], [], [])


def decoded(words, subject=None):
    """Each word is its supertags' probabilities. `subject` is that of an `ø` before the first."""
    supertags = np.log([[word.get(tag, 1e-9) for tag in SUPERTAGS] for word in words])
    gaps = np.log([[1, 1e-9]] * len(words))
    if subject:
        gaps[0] = np.log([1 - subject, subject])
    return decode(LABELS, supertags, gaps)


def tags(fragment):
    return [f"{sem} {cat}" for (sem, cat), _ in fragment.taggings]


def test_a_less_likely_category_is_taken_if_only_it_derives():
    [fragment] = decoded([{NAME: 1}, {VERB: 0.9, TRANSITIVE: 0.1}, {NAME: 1}])
    assert tags(fragment) == [NAME, TRANSITIVE, NAME]
    assert round(fragment.taggings[1].probability, 3) == 0.1


def test_a_word_that_fits_nowhere_is_passed_over_with_no_confidence():
    [fragment] = decoded([{NAME: 1}, {VERB: 1}, {ARTICLE: 1}])
    assert tags(fragment) == [NAME, VERB, "NIL ,"]
    assert fragment.taggings[2].probability == 0


def test_an_empty_element_is_kept_only_where_the_derivation_has_room():
    [without_subject] = decoded([{VERB: 1}], subject=0.8)
    [with_subject] = decoded([{NAME: 1}, {VERB: 1}], subject=0.8)
    assert [empty.sym for empty in without_subject.gaps[0]] == ["speaker"]
    assert with_subject.gaps == [(), ()]


@given(
    st.lists(
        st.dictionaries(st.sampled_from(SUPERTAGS), st.floats(0.01, 1)), min_size=1, max_size=12
    )
)
def test_any_scores_give_a_sound_derivation_of_every_word(words):
    fragments = decoded(words)
    assert sum(len(fragment.taggings) for fragment in fragments) == len(words)
    for fragment in fragments:
        check_derivation(fragment.derivation, [tag.cat for tag, _ in fragment.taggings])
