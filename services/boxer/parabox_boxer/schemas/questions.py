"""Question words, and other words that take a clause with a gap."""

from functools import partial

from parabox_boxer.discourse import Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    Arguments,
    Dependent,
    Frame,
    Meaning,
    Noun,
    NounPhrase,
    Statement,
    applied,
    filler,
    known,
)
from parabox_boxer.schemas.clauses import clause, with_dependent
from parabox_boxer.schemas.dependents import as_dependent, by_role
from parabox_boxer.schemas.determiners import determine, indefinite, modified
from parabox_boxer.schemas.nouns import ENTITY, ask, concept, own_noun, pronoun_sense
from parabox_boxer.shapes import PREDICATIVE, alike, kind
from parabox_boxer.tense import TIME
from parabox_boxer.words import Word
from parabox_core.category import Category

_ADJUNCT_ROLES = {"location": "Location", "manner": "Manner", "reason": "Causer"}
_ASKING_ROLES = frozenset({"Name", "Equal", "Quantity", "Unit", "ClockTime", "YearOfCentury"})


def asked_noun(word: Word, noun: Noun | None) -> Noun:
    """What is asked for: `who`, `which dog` or `whose dog`."""
    if word.token.sem == "HAS":
        owner = indefinite(word, _asking(word, concept(word, pronoun_sense(word)), "Name"))
        return modified(noun or concept(word, ENTITY), by_role(word, word.role("Of"), owner))
    role = next((it for it in word.token.rol[::-1] if it in _ASKING_ROLES), "Equal")
    return _asking(word, noun or concept(word, pronoun_sense(word)), role)


def _asking(word: Word, noun: Noun, role: str) -> Noun:
    def describe(box: Box, referent: Referent) -> None:
        ask(word, box, referent, role)
        noun.describe(box, referent)

    return Noun(describe, noun.sort)


def question(word: Word, given: Arguments) -> Statement:
    shape, token = word.shape, word.token
    if any(alike(wanted, PREDICATIVE) for wanted in shape.wanted):
        return _degree_question(word, given)
    asking = shape.result.feature != "q" and (token.rol or token.sns)
    if not (asking or shape.gap or shape.own):
        statement: Statement = word.core(given)  # a question mark, or a tag such as `right?`
        return statement
    adjunct = not shape.gap or kind(shape.gap) != "np"
    default = _ADJUNCT_ROLES.get(token.sym, "Time")
    role = next((it for it in token.rol if it not in _ASKING_ROLES), default)
    noun = word.own_of_kind(given, "n")
    if noun and adjunct and role == "Time":
        part = "ClockTime" if "ClockTime" in token.rol else "YearOfCentury"
        noun = _asking(word, concept(word, TIME, "t"), part)
    else:
        noun = asked_noun(word, noun)
    phrase = indefinite(word, modified(noun, word.own_of_kind(given, "pp") or NO_DEPENDENT))

    def asked(box: Box, frame: Frame) -> Referent:
        box, referent = phrase.introduce(box)
        referent.asked = True
        dependent = by_role(word, role, known(referent))
        body: Statement = word.core(given, known(referent), dependent)
        return (body if shape.gap else with_dependent(body, dependent))(box, frame)

    return asked


def _some_state(word: Word, subject: NounPhrase) -> Statement:
    def head(box: Box, bearer: Referent) -> Referent:
        state = word.instance(box, "state.a.01", "s")
        word.relate(box, "Attribute", bearer, state)
        ask(word, box, state, "Equal")
        return state

    return partial(clause, word, subject, head, ())


def _degree_question(word: Word, given: Arguments) -> Statement:
    """`How tall is she?`, or with no adjective, `How is she?`."""
    statement = fronted(word, given)
    if word.shape.gap:
        return statement
    return with_dependent(statement, Dependent(lambda box, it, _: ask(word, box, it, "Value")))


def fronted(word: Word, given: Arguments) -> Statement:
    """The word's own argument, put back in the gap that it came from: `how slow you are`."""
    shape = word.shape
    assert shape.core is not None
    phrase = determine(word, word.own_of_kind(given, "n") or own_noun(word))

    def own_filler(wanted: Category) -> Meaning:
        return partial(_some_state, word) if alike(wanted, PREDICATIVE) else filler(wanted, phrase)

    fillers = [
        own_filler(wanted) if fill is None else given[fill]
        for wanted, fill in zip(shape.wanted, shape.fills, strict=True)
    ]
    statement: Statement = applied(given[shape.core], fillers)
    return statement


def pied_piping(word: Word, given: Arguments) -> Statement:
    """`With whom ...?`: the preposition fills the gap, with the question word's referent."""

    def body(phrase: NounPhrase) -> Meaning:
        dependent = by_role(word, word.role(), phrase)
        statement = word.core(given, phrase, dependent)
        return statement if word.shape.gap else with_dependent(statement, dependent)

    asked: Statement = word.own(given)[0][1](body)
    return asked


def how_about(word: Word, given: Arguments) -> Statement:
    """A question word with no verb."""
    dependents = map(partial(as_dependent, word, ""), word.shape.slots, given)
    phrases = [it.phrase for it in dependents if it.phrase and it.phrase is not EXPLETIVE]
    return _some_state(word, phrases[0] if phrases else indefinite(word, own_noun(word)))
