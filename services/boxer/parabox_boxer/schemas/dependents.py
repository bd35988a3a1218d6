"""Arguments and adjuncts: tying a phrase to its head by a role."""

from parabox_boxer.discourse import Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    UNSAID,
    Dependent,
    Frame,
    Meaning,
    NounPhrase,
    Statement,
    known,
)
from parabox_boxer.schemas.determiners import bare, determine, own_phrase, possessor
from parabox_boxer.schemas.nouns import ENTITY
from parabox_boxer.shapes import kind
from parabox_boxer.tense import TIME
from parabox_boxer.words import Arguments, Word, filler, saturate
from parabox_core.category import Category, Functor, arguments

_REGIONS = {
    "above": "SZP",
    "under": "SZN",
    "below": "SZN",
    "behind": "SXP",
    "in~front~of": "SXN",
    "inside": "STI",
    "outside": "STO",
    "beside": "SY1",
    "between": "SY2",
    "around": "SXY",
    "near": "APX",
}
"""The symbols that stand for a region of their object, and not the object itself."""
_PLACE_ROLES = frozenset({"Location", "Destination", "Source", "Path"})


def by_role(word: Word, role: str, phrase: NounPhrase) -> Dependent:
    def link(box: Box, head: Referent, referent: Referent) -> None:
        word.relate(box, role, head, referent)

    def equate(box: Box, head: Referent, referent: Referent) -> None:
        identify(word, box, head, referent)

    def date(box: Box, head: Referent, referent: Referent) -> None:
        word.relate(box, role, head, referent)
        if referent.concept == TIME and not head.time:
            head.time = referent

    return Dependent(equate if role == "Equal" else date if role == "Time" else link, phrase, role)


def identify(word: Word, box: Box, first: Referent, second: Referent) -> None:
    if first.box and first.box is second.box:
        word.discourse.identify(second, first)
    else:
        word.relate(box, "EQU", first, second)


def embed(word: Word, box: Box, head: Referent, statement: Statement) -> None:
    """Make a statement the content of an attitude."""
    content = word.discourse.new_box(box, "ATTRIBUTION")
    word.discourse.clauses[(box.clause or box).name, "ATTRIBUTION", (content.name,)] = word.tokens
    word.relate(box, "Proposition", head, content)
    statement(content, Frame())


def as_dependent(word: Word, role: str, slot: Category, meaning: Meaning) -> Dependent:
    """Any argument at all, as a dependent of the word that takes it."""
    match kind(slot):
        case "np":
            return by_role(word, role, saturate(slot, meaning))
        case "pp":
            dependent: Dependent = saturate(slot, meaning)
            return dependent
        case "n":
            return by_role(word, role, bare(word, saturate(slot, meaning)))
        case "s" if isinstance(slot, Functor):
            return _controlled(word, role, slot, meaning)
        case "s":
            return Dependent(lambda box, head, _: embed(word, box, head, meaning))
    return NO_DEPENDENT


def _controlled(word: Word, role: str, slot: Category, meaning: Meaning) -> Dependent:
    """A verb phrase whose subject is the head's. With an object gap too, that is the gap."""

    def link(box: Box, head: Referent, _: Referent) -> None:
        phrase, statement = known(head.subject or head), meaning
        for wanted in arguments(slot):
            statement = statement(filler(wanted, phrase))
            phrase = NounPhrase(lambda box: (box, word.instance(box, ENTITY)))
        frame = Frame(dependents=[Dependent(lambda b, event, _: word.relate(b, role, head, event))])
        statement(box, frame)

    return Dependent(link, role=role)


def possession(word: Word, owner: NounPhrase) -> Dependent:
    role = word.role("Of")

    def link(box: Box, head: Referent, referent: Referent) -> None:
        word.relate(box, role, head.role or head if role == "Of" else head, referent)

    return Dependent(link, owner, role)


def preposition(word: Word, given: Arguments) -> Dependent:
    """The word with its object, or by itself if it has the object in it: `mi`, `somewhere`."""
    role = word.role()
    for slot, meaning in word.own(given):
        if kind(slot) == "n":
            return _governing(word, role, determine(word, saturate(slot, meaning)))
        if kind(slot) == "np":
            return _governing(word, role, saturate(slot, meaning))
        if kind(slot) in ("s", "pp"):
            return as_dependent(word, role, slot, meaning)
    if word.token.sem == "HAS":
        return possession(word, possessor(word))
    return by_role(word, role, own_phrase(word) if role else EXPLETIVE)


def _governing(word: Word, role: str, phrase: NounPhrase) -> Dependent:
    operator = _REGIONS.get(word.token.sym)
    if not (operator and role in _PLACE_ROLES):
        return by_role(word, role, phrase)

    def link(box: Box, head: Referent, referent: Referent) -> None:
        if referent is not UNSAID:
            region = word.instance(box, "location.n.01")
            word.relate(box, operator, region, referent)
            word.relate(box, role, head, region)

    return Dependent(link, phrase, role)
