"""The layout of a clause, which is the same whatever the order of its words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from parabox_boxer.discourse import CONTINUATION, NEGATION, UNSAID, Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    Coordination,
    Dependent,
    Frame,
    NounPhrase,
    Statement,
    known,
)
from parabox_boxer.tense import locate
from parabox_boxer.words import Word

Head = Callable[[Box, Referent], Referent]
"""Makes the event or state, given its subject."""

_RELATIONS = {"BUT": "CONTRAST", "DIS": "ALTERNATION", "NOT": ""}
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
    if subject.coordination or any(it.phrase and it.phrase.coordination for it in dependents):
        distributed = _distributed(word, subject, head, dependents, box, frame)
        if distributed:
            return distributed
    if dependents and _is_habitual(dependents[0]) and not (frame.operators or subject.scopal):
        box, dependents[0] = _raised(box, dependents[0])
    box, first = enter(word, box, frame, subject)
    discourse, start = word.discourse, word.discourse.clause
    for index, dependent in enumerate(dependents):
        if dependent.phrase and dependent.phrase.scopal:
            box, dependents[index] = _raised(box, dependent)
    event = head(box, first)
    if event.box:
        event.subject = first
    tense = frame.tense
    for dependent in dependents:
        if tense and not dependent.role.startswith("Time"):
            locate(discourse, box, event, tense)
            tense = None
        discourse.subject, discourse.clause = first, start
        dependent.attach(box, event)
    if tense:
        locate(discourse, box, event, tense)
    return event


def _order(dependent: Dependent) -> tuple[bool, bool, str]:
    return not dependent.role.startswith("Time"), not dependent.phrase, dependent.role


def _is_habitual(dependent: Dependent) -> bool:
    """`always` and `every day` outscope the subject; `never` does not."""
    return dependent.role == "Time always"


def _raised(box: Box, dependent: Dependent) -> tuple[Box, Dependent]:
    """Open a quantifier's scope ahead of the event, and leave its referent in its place."""
    box, referent = (dependent.phrase or EXPLETIVE).introduce(box)
    return box, Dependent(dependent.link, known(referent), dependent.role)


def _distributed(
    word: Word,
    subject: NounPhrase,
    head: Head,
    dependents: list[Dependent],
    box: Box,
    frame: Frame,
) -> Referent | None:
    """`tea or coffee` and `not tea but coffee` make one clause for each conjunct."""

    def of_subject(member: NounPhrase, inner: Box) -> Referent:
        return clause(word, member, head, dependents, inner, replace(frame, dependents=()))

    if (joined := subject.coordination) and joined.semtag in _DISTRIBUTIVE:
        return conjoin(word, joined, box, [partial(of_subject, it) for it in joined.members])
    for index, dependent in enumerate(dependents):
        joined = dependent.phrase.coordination if dependent.phrase else None
        if joined and joined.semtag in _DISTRIBUTIVE:
            box, first = enter(word, box, frame, subject)
            before, after = dependents[:index], dependents[index + 1 :]
            variants = [[*before, replace(dependent, phrase=it), *after] for it in joined.members]
            shared = Frame(frame.tense)
            parts = [partial(clause, word, known(first), head, it, frame=shared) for it in variants]
            return conjoin(word, joined, box, parts)
    return None


def conjoin(
    word: Word, coordination: Coordination, box: Box, parts: Iterable[Callable[[Box], Referent]]
) -> Referent:
    """Give each conjunct its box. The first stays where it is, unless they are alternatives."""
    relation = _RELATIONS.get(coordination.semtag, CONTINUATION)
    alternatives = coordination.semtag == "DIS"
    events: list[Referent] = []
    for part in parts:
        inner = box
        if relation and (events or alternatives):
            inner = word.discourse.open(box, relation, coordination.tokens)
        events.append(part(inner))
        box = box if alternatives else inner
    return events[0] if events else UNSAID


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
