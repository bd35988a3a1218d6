"""Verbs, adjectives and copulas: the words that a clause's frame ends at."""

from collections.abc import Callable, Sequence

from parabox_boxer.discourse import Box, Referent, constant
from parabox_boxer.meanings import (
    EXPLETIVE,
    UNSAID,
    Dependent,
    Frame,
    NounPhrase,
    Statement,
    Tense,
)
from parabox_boxer.schemas.dependents import as_dependent, by_role, identify
from parabox_boxer.schemas.determiners import definite, own_phrase, pronoun
from parabox_boxer.schemas.nouns import MEASURE, PRONOUN_SENSES, named_place, own_noun
from parabox_boxer.shapes import kind
from parabox_boxer.tense import TENSE_OF, TIME, describe_time, locate
from parabox_boxer.words import Arguments, Word, saturate
from parabox_core.category import Functor

Head = Callable[[Box, Referent], Referent]
"""Makes the event or state, given its subject."""

_SUBJECT_ROLES = ("Equal", "Agent", "Causer", "Pivot", "Experiencer", "Theme", "Patient")
_SUBJECT_RANK = {role: rank for rank, role in enumerate(_SUBJECT_ROLES)}
"""The subject is told by its role, as languages order the same arguments differently."""
_INVERSE_ROLES = {"Attribute": "AttributeOf", "Colour": "ColourOf"}


def enter(box: Box, frame: Frame, subject: NounPhrase) -> tuple[Box, Referent]:
    """Introduce the subject, and open the frame's operators around and below it."""
    for scope in frame.above:
        box = scope(box)
    box, referent = subject.introduce(box)
    for scope in frame.below:
        box = scope(box)
    return box, referent


def predicate(
    word: Word,
    box: Box,
    frame: Frame,
    subject: NounPhrase,
    head: Head,
    arguments: Sequence[Dependent] = (),
) -> Referent:
    """Lay out a clause: subject, operators, quantified dependents, event, the rest, tense."""
    box, first = enter(box, frame, subject)
    dependents = [*arguments, *frame.dependents]
    if len(dependents) > 1:
        dependents.sort(key=_order)
    quantified = []
    for dependent in dependents:
        if dependent.phrase.scopal:
            box, referent = dependent.phrase.introduce(box)
            quantified.append(referent)
    event = head(box, first)
    event.subject = first
    mentions = word.discourse.mentions
    for dependent in dependents:
        phrase = dependent.phrase
        referent = quantified.pop(0) if phrase.scopal else phrase.introduce(box)[1]
        if mentions and mentions[-1].referent is referent:
            mentions[-1].event = event
        dependent.link(box, event, referent)
    if frame.tense:
        locate(word.discourse, box, event, frame.tense)
    return event


def _order(dependent: Dependent) -> tuple[bool, str]:
    return dependent.phrase is EXPLETIVE, dependent.role


def _arguments(word: Word, given: Arguments) -> tuple[str, NounPhrase, list[Dependent]]:
    """The subject's role, the subject, and the other arguments."""
    roles = list(word.token.rol)
    phrases: list[tuple[str, NounPhrase]] = []
    others: list[Dependent] = []
    for slot, meaning in zip(word.shape.slots, given, strict=True):
        name = kind(slot)
        role = roles.pop(0) if roles and name in ("np", "n", "s") else ""
        if name == "np":
            phrases.append((role, saturate(slot, meaning)))
        elif name != "pr":
            others.append(as_dependent(word, role, slot, meaning))
    if "Equal" in roles or not phrases:
        phrases.append(("Equal", EXPLETIVE))
    if len(phrases) > 1:
        phrases.sort(key=lambda it: (_SUBJECT_RANK.get(it[0], len(_SUBJECT_RANK)), it[0]))
    (role, subject), *objects = phrases
    return role, subject, [by_role(word, *it) for it in objects] + others


def _controlling(dependent: Dependent) -> Dependent:
    def link(box: Box, event: Referent, referent: Referent) -> None:
        dependent.link(box, event, referent)
        event.subject = referent

    return dependent._replace(link=link)


def verb(word: Word, given: Arguments) -> Statement:
    role, subject, others = _arguments(word, given)
    controls = any(isinstance(slot, Functor) and kind(slot) == "s" for slot in word.shape.slots)
    if controls and others[0].phrase is not EXPLETIVE:
        others[0] = _controlling(others[0])
    tense = TENSE_OF.get(word.token.sem)

    def head(box: Box, first: Referent) -> Referent:
        event = word.instance(box, word.sense("v"), "e")
        if role != "Equal":
            word.relate(box, role, event, first)
        return event

    def statement(box: Box, frame: Frame) -> Referent:
        if tense:
            frame.tense = Tense(tense, word.tokens)
        return predicate(word, box, frame, subject, head, others)

    return statement


def compare(word: Word, box: Box, state: Referent, bearer: Referent, sense: str) -> None:
    state.degree = word.instance(box, sense, "s")
    word.relate(box, "Degree", state, state.degree)
    word.relate(box, "Theme", state.degree, bearer)


def to_degree(dependent: Dependent) -> Dependent:
    """`than Tom` and `a head` in `a head taller than Tom` belong to the comparison."""
    link = dependent.link
    return dependent._replace(link=lambda box, state, it: link(box, state.degree or state, it))


def adjective(word: Word, given: Arguments) -> Statement:
    roles = word.token.rol
    slots = word.shape.slots
    last = max((index for index, slot in enumerate(slots) if kind(slot) == "np"), default=None)
    subject = EXPLETIVE if last is None else saturate(slots[last], given[last])
    role = roles[-1] if roles else "Attribute"
    remaining = list(roles[:-1])
    others = []
    for index, slot in enumerate(slots):
        if index != last:
            own_role = remaining.pop(0) if remaining and kind(slot) in ("np", "n", "s") else ""
            others.append(as_dependent(word, own_role or "Stimulus", slot, given[index]))
    semtag = word.token.sem
    if semtag == "MOR":
        others = [to_degree(dependent) for dependent in others]

    def head(box: Box, bearer: Referent) -> Referent:
        state = word.instance(box, word.sense("a"), "s")
        word.relate(box, _INVERSE_ROLES.get(role, role), state, bearer)
        if semtag == "MOR":
            compare(word, box, state, bearer, "more.r.01")
        elif semtag == "TOP":
            word.relate(box, "Degree", state, word.instance(box, "most.r.01", "s"))
        return state

    def statement(box: Box, frame: Frame) -> Referent:
        state = predicate(word, box, frame, subject, head, others)
        if semtag == "DEG" and not others and not state.measured and state.box:
            word.relate(state.box, "Value", state, constant("+"))
        return state

    return statement


def _subject(word: Word, given: Arguments) -> NounPhrase:
    phrases = [it for slot, it in zip(word.shape.slots, given, strict=True) if slot.text == "np"]
    return phrases[-1] if phrases else EXPLETIVE


def origin(word: Word, given: Arguments) -> Statement:
    """`is Italian`."""

    def head(box: Box, bearer: Referent) -> Referent:
        event = word.instance(box, "be.v.03", "e")
        word.relate(box, "Theme", event, bearer)
        word.relate(box, "Source", event, named_place(word, box))
        return event

    return lambda box, frame: predicate(word, box, frame, _subject(word, given), head)


def age(word: Word, given: Arguments) -> Statement:
    """`is seventeen`."""

    def head(box: Box, bearer: Referent) -> Referent:
        state, years = word.instance(box, "old.a.01", "s"), word.instance(box, MEASURE)
        word.relate(box, "Attribute", bearer, state)
        word.relate(box, "Value", state, years)
        word.relate(box, "Quantity", years, constant(word.symbol))
        word.relate(box, "Unit", years, constant("year"))
        return state

    return lambda box, frame: predicate(word, box, frame, _subject(word, given), head)


def copula(word: Word, given: Arguments) -> Statement:
    """`be` with no event of its own, and any other word that has no verb to lean on."""
    slots = word.shape.slots
    parts = [it for it in zip(slots, given, strict=True) if kind(it[0]) != "pr"]
    if sum(kind(slot) == "np" for slot in slots) > 1 or (parts and parts[-1][0].text == "np"):
        subject = saturate(*parts.pop()) if kind(parts[-1][0]) == "np" else EXPLETIVE
    else:
        subject = pronoun(word) if word.token.sym in PRONOUN_SENSES else EXPLETIVE
    semtag = TENSE_OF.get(word.token.sem)

    def statement(box: Box, frame: Frame) -> Referent:
        tense = Tense(semtag, word.tokens) if semtag else frame.tense
        box, first = enter(box, frame, subject)
        described = first
        for slot, meaning in parts:
            dependent = as_dependent(word, "", slot, meaning)
            box, second = dependent.phrase.introduce(box)
            if kind(slot) not in ("np", "n"):
                dependent.link(box, first, second)
            elif second is not UNSAID:
                identify(word, box, first, second)
                described = second
                if isinstance(slot, Functor) and tense:
                    locate(word.discourse, box, second.role or second, tense)
                elif tense and second.concept == TIME:
                    describe_time(word.discourse, second, tense)
        for dependent in frame.dependents:
            dependent.attach(box, described)
        return described

    return statement


def exclamation(word: Word, given: Arguments) -> Statement:
    """`What a view!` says of something that it is a view."""
    others = [
        as_dependent(word, "Co-Theme", slot, meaning)
        for slot, meaning in zip(word.shape.slots, given, strict=True)
    ]
    subject = definite(word, own_noun(word))

    def head(box: Box, first: Referent) -> Referent:
        event = word.instance(box, "be.v.01", "e")
        word.relate(box, "Theme", event, first)
        return event

    return lambda box, frame: predicate(word, box, frame, subject, head, others)


def interjection(word: Word, given: Arguments) -> Statement:
    def head(box: Box, _: Referent) -> Referent:
        event = word.instance(box, "say.v.01", "e")
        word.relate(box, "Agent", event, constant("speaker"))
        said = word.instance(box, word.token.sns or f"{word.symbol}.n.01")
        word.relate(box, "Theme", event, said)
        return event

    return lambda box, frame: predicate(word, box, frame, EXPLETIVE, head)


def occurrence(word: Word, dependent: Dependent) -> Statement:
    """A phrase that stands for a whole sentence is part of some event."""

    def head(box: Box, _: Referent) -> Referent:
        return word.instance(box, "event.v.01", "e")

    return lambda box, frame: predicate(word, box, frame, EXPLETIVE, head, [dependent])


def nominal_predicate(word: Word, given: Arguments) -> Statement:
    """A noun with a verb's category: it is said of the subject."""
    role, subject, others = _arguments(word, given)
    others.append(by_role(word, "Co-Theme", own_phrase(word)))

    def head(box: Box, first: Referent) -> Referent:
        event = word.instance(box, "be.v.01", "e")
        word.relate(box, "Theme", event, first)
        return event

    return lambda box, frame: predicate(word, box, frame, subject, head, others)
