"""Verbs, adjectives and copulas: the words at which a clause's frame ends."""

from functools import partial

from parabox_boxer.discourse import UNSAID, Box, Referent, constant
from parabox_boxer.meanings import (
    EXPLETIVE,
    Arguments,
    Dependent,
    Frame,
    Meaning,
    NounPhrase,
    Statement,
    Tense,
    saturate,
)
from parabox_boxer.schemas.clauses import Head, clause, enter, with_dependent
from parabox_boxer.schemas.dependents import as_dependent, by_role, identify
from parabox_boxer.schemas.determiners import definite, own_phrase, pronoun
from parabox_boxer.schemas.nouns import PRONOUN_SENSES, named_place, own_noun, state_age
from parabox_boxer.shapes import alike
from parabox_boxer.tense import TENSE_OF, TIME, describe_time, locate
from parabox_boxer.valency import adjective_roles, last_phrase, valency
from parabox_boxer.words import Word
from parabox_core.category import NP, PR, Functor


def verb(word: Word, given: Arguments) -> Statement:
    token, shape = word.token, word.shape
    plan = valency(shape, token.rol, token.sym == "be")
    if plan.light:
        return _tensed(word, _light_verb(word, given))
    if given and given[-1] is EXPLETIVE and 0 < len(token.rol) < shape.kinds.count("np"):
        plan = valency(shape, (*token.rol, "Equal"), token.sym == "be")
    if plan.subject is not None and _is_reflexive(given[plan.subject]):
        plan = valency(shape, token.rol, False, reflexive=plan.subject)
    role, subject = "", EXPLETIVE
    if plan.subject is not None:
        role = plan.roles[plan.subject]
        subject = saturate(shape.slots[plan.subject], given[plan.subject])
    others = [as_dependent(word, plan.roles[i], shape.slots[i], given[i]) for i in plan.others]
    if role == "Stimulus" and (found := [it for it in others if it.role == "Experiencer"]):
        return _tensed(word, _experienced(word, found[0], [by_role(word, role, subject), *others]))
    if plan.controller is not None:
        others[plan.controller] = _controlling(others[plan.controller])
    return _tensed(
        word, partial(clause, word, subject, _event(word, word.sense("v"), role), others)
    )


def _is_reflexive(meaning: Meaning) -> bool:
    return isinstance(meaning, NounPhrase) and meaning.pronoun == "REF"


def _event(word: Word, sense: str, role: str) -> Head:
    def head(box: Box, subject: Referent) -> Referent:
        event = word.instance(box, sense, "e")
        word.relate(box, role, event, subject)
        return event

    return head


def _tensed(word: Word, statement: Statement) -> Statement:
    semtag = TENSE_OF.get(word.token.sem)
    if not semtag:
        return statement

    def tensed(box: Box, frame: Frame) -> Referent:
        frame.tense = Tense(semtag, word.tokens)
        return statement(box, frame)

    return tensed


def _experienced(word: Word, experiencer: Dependent, dependents: list[Dependent]) -> Statement:
    """`It pleases to me` is laid out as `I like it`."""

    def head(box: Box, subject: Referent) -> Referent:
        event = word.instance(box, word.sense("v"), "e")
        experiencer.link(box, event, subject)
        return event

    others = [it for it in dependents if it is not experiencer]
    return partial(clause, word, experiencer.phrase or EXPLETIVE, head, others)


def _controlling(dependent: Dependent) -> Dependent:
    def link(box: Box, event: Referent, referent: Referent) -> None:
        dependent.link(box, event, referent)
        event.controller = referent

    return Dependent(link, dependent.phrase, dependent.role)


def _light_verb(word: Word, given: Arguments) -> Statement:
    """`It took me an hour to eat` is my eating, with a duration."""
    shape = word.shape
    said = [given[index] for index, slot in enumerate(shape.slots) if alike(slot, NP)]
    said.sort(key=lambda it: (it is EXPLETIVE, not (it.pronoun or it.anchored)))
    agent, measure = said[:2] if said[1] is not EXPLETIVE else said[1::-1]
    index = shape.kinds.index("s")
    infinitive = saturate(shape.slots[index], given[index], agent)
    return with_dependent(infinitive, by_role(word, word.role(), measure))


def compare(word: Word, box: Box, state: Referent, bearer: Referent, sense: str) -> None:
    if state.box:
        state.degree = word.instance(box, sense, "s")
        word.relate(box, "Degree", state, state.degree)
        word.relate(box, "Theme", state.degree, bearer)


def to_degree(dependent: Dependent) -> Dependent:
    """`a head` and `than Tom` in `a head taller than Tom` belong to the comparison."""

    def link(box: Box, state: Referent, referent: Referent) -> None:
        dependent.link(box, state.degree or state, referent)

    return Dependent(link, dependent.phrase, dependent.role)


def adjective(word: Word, given: Arguments) -> Statement:
    semtag, slots = word.token.sem, word.shape.slots
    roles, bearer = adjective_roles(word.shape, word.token.rol, semtag), last_phrase(word.shape)
    subject = EXPLETIVE if bearer is None else saturate(slots[bearer], given[bearer])
    role = "" if bearer is None else roles[bearer]
    others = [
        as_dependent(word, roles[index], slot, given[index])
        for index, slot in enumerate(slots)
        if index != bearer and slot is not PR
    ]
    if semtag == "MOR":
        others = [to_degree(dependent) for dependent in others]

    def head(box: Box, referent: Referent) -> Referent:
        state = word.instance(box, word.sense("a"), "s")
        word.relate(box, role, state, referent)
        if semtag == "MOR":
            compare(word, box, state, referent, "more.r.01")
        elif semtag == "TOP":
            word.relate(box, "Degree", state, word.instance(box, "most.r.01", "s"))
        return state

    def above_the_norm(box: Box, state: Referent, _: Referent) -> None:
        if not state.asked:
            word.relate(box, "Value", state, constant("+"))

    if semtag == "DEG" and not others:
        others.append(Dependent(above_the_norm, None, "Value"))
    return partial(clause, word, subject, head, others)


def _split_subject(word: Word, given: Arguments, role: str) -> tuple[NounPhrase, list[Dependent]]:
    """The last noun phrase, and the other arguments in one role."""
    shape = word.shape
    last = last_phrase(shape)
    others = [
        as_dependent(word, role, slot, given[index])
        for index, slot in enumerate(shape.slots)
        if index != last
    ]
    return (EXPLETIVE if last is None else saturate(shape.slots[last], given[last])), others


def origin(word: Word, given: Arguments) -> Statement:
    """`is Italian`."""
    subject, others = _split_subject(word, given, "Theme")
    others.append(by_role(word, "Source", NounPhrase(lambda box: (box, named_place(word, box)))))
    return partial(clause, word, subject, _event(word, "be.v.03", word.role("Theme")), others)


def age(word: Word, given: Arguments) -> Statement:
    """`is seventeen`."""
    subject, others = _split_subject(word, given, "Theme")
    return partial(clause, word, subject, partial(state_age, word), others)


def nominal_predicate(word: Word, given: Arguments) -> Statement:
    """A noun with a verb's category is said of the subject."""
    subject, others = _split_subject(word, given, "Theme")
    others.append(by_role(word, "Co-Theme", own_phrase(word)))
    return partial(clause, word, subject, _event(word, "be.v.01", "Theme"), others)


def exclamation(word: Word, given: Arguments) -> Statement:
    """`What a view!` says of something that it is a view."""
    others = list(map(partial(as_dependent, word, "Co-Theme"), word.shape.slots, given))
    subject = definite(word, own_noun(word))
    return partial(clause, word, subject, _event(word, "be.v.01", "Theme"), others)


def interjection(word: Word, given: Arguments) -> Statement:
    def head(box: Box, _: Referent) -> Referent:
        event = word.instance(box, "say.v.01", "e")
        word.relate(box, "Agent", event, constant("speaker"))
        said = word.instance(box, word.token.sns or f"{word.symbol}.n.01")
        word.relate(box, "Theme", event, said)
        return event

    others = list(map(partial(as_dependent, word, "Recipient"), word.shape.slots, given))
    return partial(clause, word, EXPLETIVE, head, others)


def copula(word: Word, given: Arguments) -> Statement:
    """`be` with no event of its own. It equates, and its tense goes to a time or a role."""
    subject, complements = _split_subject(word, given, "Equal")
    if not complements and subject is not EXPLETIVE:
        complements = [by_role(word, "Equal", subject)]
        subject = pronoun(word) if word.token.sym in PRONOUN_SENSES else EXPLETIVE
    relational = any(isinstance(slot, Functor) for slot in word.shape.slots)

    def statement(box: Box, frame: Frame) -> Referent:
        box, first = enter(word, box, frame, subject)
        described = first
        for complement in complements:
            box, second = (complement.phrase or EXPLETIVE).introduce(box)
            if complement.role != "Equal":
                complement.link(box, first, second)
            elif second is not UNSAID:
                identify(word, box, first, second)
                described = second
        if frame.tense and described.concept == TIME:
            describe_time(word.discourse, box, described, frame.tense)
        elif frame.tense and (relational or word.token.sem != "NOW"):
            locate(word.discourse, box, described.role or described, frame.tense)
        for dependent in frame.dependents:
            dependent.attach(box, described)
        return described

    return _tensed(word, statement)
