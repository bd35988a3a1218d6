from itertools import permutations
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.samples import NOT_WAVING, disguised, drs, story, tangled_drss
from parabox_core.comparison import Score, combine, compare
from parabox_core.drs import Drs
from parabox_core.equality import same_drs
from parabox_core.facts import facts
from parabox_core.formats import jsonl, read_drss
from parabox_core.matching import MAX_CANDIDATES
from parabox_core.wordnet import synonyms


def most_matches(first, second):
    """By trying every renaming."""
    ours, theirs = facts(first), facts(second)
    names, others = (sorted({v for _, vs in side for v in vs}) for side in (ours, theirs))
    others += [None] * (len(names) - len(others))
    renamings = (dict(zip(names, order, strict=True)) for order in permutations(others, len(names)))
    return max(sum((s, tuple(map(r.get, vs))) in theirs for s, vs in ours) for r in renamings)


def rings(*sizes):
    return drs(
        ";".join(
            f"b Part r{ring}_{n} r{ring}_{(n + 1) % size}"
            for ring, size in enumerate(sizes)
            for n in range(size)
        )
    )


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("b PartOf x y; b Agent x x", "b Part y x; b Agent x x", True),
        ("b PartOf x y; b Agent x x", "b Part x y; b Agent x x", False),
        ('b EQU "now" t', 'b EQU t "now"', True),
        ('b TPR "now" t', 'b TPR t "now"', False),
        ('b REF x; b otter "n.01" x', 'b otter "n.01" x', True),
        ('a REF x; b otter "n.01" x', 'b otter "n.01" x', False),
        ('b car "n.01" x', 'b automobile "n.01" x', False),
        ("b Agent e x; b Theme e x", "b Agent e x; b Theme e y", False),
        ("b Agent e x; b Agent e x", "b Agent e x", True),
        (NOT_WAVING, NOT_WAVING.replace("b3 Agent", "b2 Agent"), False),
    ],
)
def test_what_counts_as_the_same(first, second, same):
    assert same_drs(drs(first), drs(second)) is same
    assert same_drs(drs(second), drs(first)) is same


def test_graphs_whose_variables_all_look_alike():
    assert not same_drs(rings(6), rings(3, 3))
    assert same_drs(rings(3, 6, 4, 3), disguised(rings(6, 3, 3, 4), 1))
    assert not same_drs(rings(*[3] * 30, 6), rings(*[3] * 32))


@given(
    st.lists(st.integers(1, 5), max_size=5), st.lists(st.integers(1, 5), max_size=5), st.integers()
)
def test_rings_are_the_same_if_their_sizes_are(ours, theirs, seed):
    assert same_drs(rings(*ours), disguised(rings(*ours[::-1]), seed))
    assert same_drs(rings(*ours), rings(*theirs)) is (sorted(ours) == sorted(theirs))


def test_a_text_of_a_thousand_sentences():
    text = story(1000)
    changed = Drs((*text.clauses[:-1], text.clauses[-1]._replace(arguments=("e999", "x998"))))
    assert same_drs(text, disguised(text, 1))
    assert not same_drs(changed, disguised(text, 1))
    comparison = compare(changed, disguised(text, 1))
    assert comparison.only_first == (changed.clauses[-1],)
    assert not comparison.exact


@settings(max_examples=150)
@given(tangled_drss(), tangled_drss())
def test_the_search_agrees_with_trying_every_renaming(first, second):
    comparison = compare(first, second)
    assert comparison.exact
    assert comparison.score.matched == most_matches(first, second)
    assert same_drs(first, second) is not bool(comparison.only_first or comparison.only_second)


@given(tangled_drss(7, 18), st.data())
def test_a_greedy_floor_costs_the_search_no_match(first, data):
    second = disguised(Drs(first.clauses[3:] + data.draw(tangled_drss(size=3)).clauses), 0)
    with patch("parabox_core.matching._SMALL", 0):
        floored = compare(first, second)
    with patch("parabox_core.matching._SMALL", MAX_CANDIDATES):
        assert floored.breakdown == compare(first, second).breakdown


@given(tangled_drss(), st.data())
def test_one_changed_clause_is_judged_as_trying_every_renaming_would(first, data):
    second = Drs(first.clauses[1:] + data.draw(tangled_drss(size=1)).clauses)
    same = most_matches(first, second) == len(facts(first)) == len(facts(second))
    assert same_drs(first, disguised(second, 0)) is same


@given(tangled_drss(7, 18), tangled_drss(7, 18), st.integers())
def test_names_and_order_change_no_comparison(first, second, seed):
    assert same_drs(first, disguised(first, seed))
    plain, other = compare(first, second), compare(disguised(first, seed), disguised(second, -seed))
    assert (plain.score, plain.breakdown) == (other.score, other.breakdown)
    assert compare(second, first).score.matched == plain.score.matched


def test_a_comparison_lists_its_clauses_and_its_parts():
    first = drs(NOT_WAVING.replace("wave", "nod").replace("Agent", "Theme"))
    comparison = compare(first, drs(NOT_WAVING + '; b3 Manner e1 "?"'))
    assert [*map(str, comparison.only_first)] == ['b3 nod "v.01" e1', "b3 Theme e1 x1"]
    assert comparison.score == Score(7, 9, 10)
    assert (comparison.score.precision, comparison.score.recall) == (7 / 9, 7 / 10)
    assert comparison.breakdown == {
        "operators": Score(3, 3, 3),
        "roles": Score(2, 3, 4),
        "concepts": Score(2, 3, 3),
    }
    assert jsonl.comparison_from_dict(jsonl.comparison_to_dict(comparison)) == comparison


def test_synonyms_match_only_when_asked():
    car, automobile = drs('b car "n.01" x'), drs('b automobile "n.01" x')
    assert compare(car, automobile).score.f == 0
    assert compare(car, automobile, synonyms=True).score.f == 1
    assert compare(drs('b car "n.02" x'), automobile, synonyms=True).score.f == 0
    assert "automobile" in synonyms("car.n.01")
    assert synonyms("car.n.99") == ()


@pytest.mark.parametrize(("with_synonyms", "matched"), [(True, 4395), (False, 4393)])
def test_the_counts_are_counters(data, with_synonyms, matched):
    sides = (read_drss(data / "counter" / name) for name in ("parsed.clf", "gold.clf"))
    total = combine(compare(a.drs, b.drs, with_synonyms) for a, b in zip(*sides, strict=True))
    assert total.exact
    assert total.score == Score(matched, 6066, 6103)
