import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.samples import NOT_WAVING, disguised, drs, sound_drss, story, tangled_drss
from parabox_core.formats import read_drss
from parabox_core.wellformed import check


def codes(checked):
    return sorted(fault.code for fault in check(checked))


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ("", []),
        ("b2 Friend x1 t1", ["operator"]),
        ("b2 Agent x1", ["arguments"]),
        ('b2 NEGATION "b4"', ["type"]),
        ('"b2" Agent e1 x1', ["type"]),
        ("b2 NEGATION x1", ["type"]),
        ("b3 Theme e1 x9", ["unbound"]),
        ("b3 REF x1", ["redeclared"]),
        ("b2 Theme e1 x1", ["inaccessible"]),
        ("b2 CONTINUATION b4; b4 Theme e1 x1", ["inaccessible"]),
        ("b2 CONTINUATION b4; b4 Time x1 t1", []),
        ("b3 NEGATION b2", ["loop"]),
        ("b1 Time x1 t1", ["inaccessible"]),
        ("b2 IMP b4 b5; b4 REF x2; b5 Part x1 x2", []),
        ("b2 DIS b4 b5; b4 REF x2; b5 Part x1 x2", ["inaccessible"]),
        ("b4 REF x2; b5 REF x3; b4 Part x2 x3; b5 Part x3 x2", ["loop"]),
    ],
)
def test_each_kind_of_fault(added, expected):
    assert codes(drs(f"{NOT_WAVING}; {added}")) == expected


def test_a_fault_names_its_clause():
    (fault,) = check(drs(f"{NOT_WAVING}; b3 Theme e1 x9"))
    assert fault.message == "no box introduces x9 in 'b3 Theme e1 x9'"
    assert str(fault.clause) == "b3 Theme e1 x9"


def test_no_clauses_are_no_drs():
    assert codes(drs("")) == ["empty"]


def test_a_long_text():
    assert codes(story(2000)) == []


@given(sound_drss())
def test_sound_drss_pass(sound):
    assert codes(sound) == []


@given(tangled_drss(), st.integers())
def test_the_verdict_does_not_depend_on_names_or_order(tangled, seed):
    assert bool(check(tangled)) is bool(check(disguised(tangled, seed)))


def test_the_gold_is_well_formed(data):
    assert [gold.id for gold in read_drss(data / "english" / "dev.clf") if check(gold.drs)] == []
