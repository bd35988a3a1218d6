"""Indices, frames and the English graph."""

import pytest

from parabox_core.category import parse_category
from parabox_core.derivation import Rule
from parabox_projector.frames import Tag, frame_of
from parabox_projector.graph import Graph
from parabox_projector.indices import joins, reach, unify
from projector.asking import english


def step(left, right, rule):
    steps = joins(parse_category(left), parse_category(right))
    return next(it for it in steps if it.tree.rule is rule)


def test_a_verb_takes_only_its_own_object():
    applying = step(r"(s\np)/np", "np", Rule.FORWARD_APPLICATION)
    assert unify(applying, (2, 1, 3), (3,)) == (2, 1)
    assert unify(applying, (2, 1, 3), (1,)) is None


def test_an_auxiliary_hands_on_its_verbs_subject_and_object():
    composing = step(r"(s:dcl\np)/(s:pt\np)", r"(s:pt\np)\np", Rule.FORWARD_CROSSED_COMPOSITION)
    assert unify(composing, (2, -1, 2, -1), (2, 1, 3)) == (2, 1, 3)
    assert unify(composing, (5, -1, 5, -1), (2, 1, 3)) is None


def test_reach_rules_out_phrases_about_other_things():
    wants = reach(parse_category(r"(s\np)/np"), (2, 1, 3))[2]
    offers = [
        reach(parse_category(text), (node,))[0] for text, node in [("np", 3), ("np", 1), ("n", 3)]
    ]
    assert [bool(wants & it) for it in offers] == [True, False, False]


@pytest.mark.parametrize(
    ("tag", "heads", "slots", "markers", "grammatical"),
    [
        (r"EPS ((s:dcl\np)/pp)/np", True, 3, ("PST",), False),
        (r"ENS (s:dcl\np)/(s:to\np)", True, 2, ("NOW",), False),
        (r"NOW (s:dcl\np)/(s:pt\np)", False, 0, ("PST",), True),
        (r"NOW (s\np)\(s\np)", False, 0, (), False),
        (r"POS (s:dcl\np)/(s:b\np)", False, 0, (), False),
        ("NOT np/n", False, 0, ("NOT",), True),
        (r"REL ((s\np)\(s\np))/np", False, 1, (), True),
        ("CON n/pp", True, 1, (), False),
    ],
)
def test_frames(tag, heads, slots, markers, grammatical):
    frame = frame_of(*Tag.parse(tag))
    found = frame.heads, len(frame.slots), frame.markers, frame.grammatical
    assert found == (heads, slots, markers, grammatical)


def test_roles_are_edges_whichever_word_has_them():
    graph = Graph(english("My sister gave a book to Tom in 1984 .").sentences)
    forms = {word.own: word.token.form for word in graph.words}
    edges = {(forms[it.parent], it.role, forms[it.child]) for it in graph.edges}
    assert edges == {
        ("sister", "Of", "My"),
        ("gave", "Agent", "sister"),
        ("gave", "Theme", "book"),
        ("gave", "Recipient", "Tom"),
        ("gave", "Time", "1984"),
    }


def test_a_negative_pronoun_negates_its_clause():
    graph = Graph(english("Tom sees nothing .").sentences)
    assert {fact.value for fact in graph.markers[2]} == {"NOW", "NOT"}
