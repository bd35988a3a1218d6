import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox_core.category import parse_category
from parabox_core.chart import parse, parses
from parabox_core.rules import check_derivation

VP, ADVERB = r"(s:dcl\np)", r"((s\np)\(s\np))"


def categories(text):
    return [parse_category(category) for category in text.split()]


def bracketed(derivation):
    rule, _, children = derivation
    return f"{rule}({' '.join(map(bracketed, children))})" if children else "_"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"n {VP} .", "rp(ba(lx(_) _) _)"),
        (f"np {VP}/np np/n n", "ba(_ fa(_ fa(_ _)))"),
        (rf"np {VP}/(s:b\np) {ADVERB} s:b\np", "ba(_ fa(bxc(_ _) _))"),
        (rf"s:wq/(s:dcl/np) np {VP}/np", "fa(_ fc(ftr(_) _))"),
        (f"np {VP}/s:dcl np {VP} {ADVERB}", "ba(_ fa(_ ba(_ ba(_ _))))"),
        (f"n conj n {VP}", "ba(ba(lx(_) conj(_ lx(_))) _)"),
        (rf"np/n n s:pss\np {VP}", "ba(fa(_ ba(_ lx(_))) _)"),
        (r"s:b\np", "_"),
    ],
)
def test_the_best_derivation(text, expected):
    assert bracketed(parse(categories(text))) == expected


@pytest.mark.parametrize("text", ["", ".", "np/n", f"{VP} np", "np np", "pr ."])
def test_no_derivation(text):
    assert parse(categories(text)) is None


def test_the_grammar_overrules_a_cheaper_category():
    np, n, verb, transitive = categories(f"np n {VP} {VP}/np")
    found = list(parses([[(np, 0.1)], [(verb, 0.2), (transitive, 2.2)], [(n, 0.3)]]))
    assert [it.category for it in found[0].derivation.leaves()] == [np, transitive, n]
    assert found[0].cost == pytest.approx(2, abs=0.1)
    assert [it.cost for it in found] == sorted(it.cost for it in found)


def test_the_caller_says_which_roots_count():
    n, np = categories("n np")
    assert [it.derivation.category for it in parses([[(n, 0)]])] == [np]
    assert [it.derivation.category for it in parses([[(n, 0)]], root={n: 0}.get)] == [n]


def test_a_search_that_runs_out_of_steps_still_finds_a_derivation():
    given = categories(" conj ".join([f"n {VP}/np np/n n/n n {ADVERB}/np n"] * 25))
    best = next(parses([[(category, 0)] for category in given], max_steps=100))
    check_derivation(best.derivation, given)


POOL = categories(rf"np n np/n n/n conj , . s\s {VP} {VP}/np {VP}\np {ADVERB} s:adj\np")


@given(st.lists(st.lists(st.sampled_from(POOL), min_size=2, max_size=5), min_size=1, max_size=7))
def test_whatever_is_found_is_a_valid_derivation(options):
    candidates = [[(category, rank) for rank, category in enumerate(it)] for it in options]
    for derivation, _ in parses(candidates):
        chosen = [it.category for it in derivation.leaves()]
        check_derivation(derivation, chosen)
        assert all(category in it for category, it in zip(chosen, options, strict=True))
