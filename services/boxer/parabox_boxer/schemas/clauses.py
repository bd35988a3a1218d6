"""The layout of a clause, which is the same whatever the order of its words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from parabox_boxer.discourse import CONTINUATION, NEGATION, Box, Referent, Tokens
from parabox_boxer.meanings import (
    EXPLETIVE,
    Dependent,
    Frame,
    NounPhrase,
    Statement,
    known,
)
from parabox_boxer.tense import TIME_RELATION, locate
from parabox_boxer.words import Word

Head = Callable[[Box, Referent], Referent]
"""Makes the event or state, given its subject."""

ALTERNATION = "ALTERNATION"
_TEMPORAL = ("Time", TIME_RELATION)
_DISTRIBUTIVE = frozenset({"COO", "BUT", "DIS", "NOT"})


def enter(word: Word, box: Box, frame: Frame, subject: NounPhrase) -> tuple[Box, Referent]:
    """Introduce the subject, with the frame's operators around and below it."""
    discourse = word.discourse
    discourse.subject, discourse.clause = None, len(discourse.referents)
    if not frame.operators:
        box, discourse.subject = subject.introduce(box)
        return box, discourse.subject
    wide = len(frame.operators) if word.shape.result.feature == "q" else frame.wide
    for relation, tokens in frame.operators[:wide]:
        box = discourse.open(box, relation, tokens)
    box, discourse.subject = subject.introduce(box)
    for relation, tokens in frame.operators[wide:]:
        box = discourse.open(box, relation, tokens)
    return box, discourse.subject


def clause(
    word: Word,
    subject: NounPhrase,
    head: Head,
    arguments: Sequence[Dependent],
    box: Box,
    frame: Frame,
) -> Referent:
    """Subject, operators, quantified dependents, event, time, and then the other dependents."""
    dependents = [*arguments, *frame.dependents]
    if len(dependents) > 1:
        dependents.sort(key=_order)
    if _distributes(subject):
        return _for_each_subject(word, subject, head, dependents, box, frame)
    for index, dependent in enumerate(dependents):
        if dependent.phrase and _distributes(dependent.phrase):
            return _for_each_object(word, subject, head, dependents, box, frame, index)
        if dependent.outermost and not (frame.operators or subject.scopal):
            box, dependents[index] = _raised(box, dependent)
    box, first = enter(word, box, frame, subject)
    discourse, start, tense = word.discourse, word.discourse.clause, frame.tense
    for index, dependent in enumerate(dependents):
        if dependent.phrase and dependent.phrase.scopal:
            box, dependents[index] = _raised(box, dependent)
    event = head(box, first)
    event.subject = first
    for dependent in dependents:
        if tense and dependent.role not in _TEMPORAL:
            locate(discourse, box, event, tense)
            tense = None
        discourse.subject, discourse.clause = first, start
        dependent.attach(box, event)
    if tense:
        locate(discourse, box, event, tense)
    return event


def _order(dependent: Dependent) -> tuple[bool, bool, str]:
    return dependent.role not in _TEMPORAL, not dependent.phrase, dependent.role


def _raised(box: Box, dependent: Dependent) -> tuple[Box, Dependent]:
    """Open a quantifier's scope ahead of the event, and leave its referent in its place."""
    box, referent = (dependent.phrase or EXPLETIVE).introduce(box)
    return box, Dependent(dependent.link, known(referent), dependent.role)


def _distributes(phrase: NounPhrase) -> bool:
    """`tea or coffee` and `not tea but coffee` make one clause for each conjunct."""
    return phrase.coordination is not None and phrase.coordination.semtag in _DISTRIBUTIVE


def _for_each_subject(
    word: Word,
    subject: NounPhrase,
    head: Head,
    dependents: list[Dependent],
    box: Box,
    frame: Frame,
) -> Referent:
    assert subject.coordination
    members, semtag, tokens = subject.coordination
    shared = replace(frame, dependents=())
    parts = [partial(clause, word, member, head, dependents, frame=shared) for member in members]
    return conjoin(word, relation_of(semtag), tokens, box, parts)


def _for_each_object(
    word: Word,
    subject: NounPhrase,
    head: Head,
    dependents: list[Dependent],
    box: Box,
    frame: Frame,
    index: int,
) -> Referent:
    before, dependent, after = dependents[:index], dependents[index], dependents[index + 1 :]
    assert dependent.phrase and dependent.phrase.coordination
    members, semtag, tokens = dependent.phrase.coordination
    box, first = enter(word, box, frame, subject)
    variants = [[*before, replace(dependent, phrase=member), *after] for member in members]
    shared = Frame(frame.tense)
    parts = [partial(clause, word, known(first), head, it, frame=shared) for it in variants]
    return conjoin(word, relation_of(semtag), tokens, box, parts)


def relation_of(semtag: str) -> str:
    """What a conjunction puts between its conjuncts. Those of `nor` share a box."""
    return {"BUT": "CONTRAST", "DIS": ALTERNATION, "NOT": ""}.get(semtag, CONTINUATION)


def conjoin(
    word: Word, relation: str, tokens: Tokens, box: Box, parts: Sequence[Callable[[Box], Referent]]
) -> Referent:
    """Give each conjunct its box. The first stays where it is, unless they are alternatives."""
    if relation == ALTERNATION:
        events = [part(word.discourse.open(box, relation, tokens)) for part in parts]
        return events[0]
    event = parts[0](box)
    for part in parts[1:]:
        box = word.discourse.open(box, relation, tokens) if relation else box
        part(box)
    return event


def with_dependent(statement: Statement, dependent: Dependent) -> Statement:
    def extended(box: Box, frame: Frame) -> Referent:
        frame.dependents += (dependent,)
        return statement(box, frame)

    return extended


def denied(word: Word, statement: Statement) -> Statement:
    return lambda box, frame: statement(word.open(box, NEGATION), frame)


def occurrence(word: Word, dependent: Dependent) -> Statement:
    """A phrase that stands for a whole sentence takes part in some event."""
    return partial(
        clause, word, EXPLETIVE, lambda box, _: word.instance(box, "event.v.01", "e"), [dependent]
    )
