"""Arguments and adjuncts: tying a phrase to its head by a role."""

from collections.abc import Callable

from parabox_boxer.discourse import ATTRIBUTION, NEGATION, PRESUPPOSITION, UNSAID, Box, Referent
from parabox_boxer.meanings import (
    NO_DEPENDENT,
    Arguments,
    Dependent,
    Frame,
    Meaning,
    Noun,
    NounPhrase,
    Statement,
    filler,
    known,
    saturate,
)
from parabox_boxer.schemas.determiners import (
    bare,
    definite,
    determine,
    indefinite,
    own_phrase,
    possessor,
)
from parabox_boxer.schemas.nouns import ADJECTIVES, ENTITY, LOCATION, concept
from parabox_boxer.shapes import kind
from parabox_boxer.tense import TIME, TIME_RELATION
from parabox_boxer.words import Word
from parabox_core.category import Category, Functor, arguments

_PLACE_ROLES = frozenset({"Location", "Destination", "Source", "Path"})
_OWNING_ROLES = frozenset({"Owner", "User", "Creator"})
_BELONGING_ROLES = frozenset({"Of", "PartOf", "Bearer"})
"""Said of a person, these too are what English puts in the genitive: `il padre di Ada`."""
_REGIONS = {
    "above": ("SZP", False),
    "under": ("SZP", True),
    "below": ("SZP", True),
    "behind": ("SXP", False),
    "in~front~of": ("SXN", False),
    "inside": ("STI", False),
    "outside": ("STO", False),
    "beside": ("SY1", False),
    "between": ("SY2", False),
    "around": ("SXY", False),
    "near": ("APX", False),
}
"""The symbols that mean a place by their object: how it lies, and if the object is named first."""
_PERIODS = {"before": ("TPR", False), "after": ("TPR", True), "during": ("TIN", False)}


def by_role(word: Word, role: str, phrase: NounPhrase) -> Dependent:
    def link(box: Box, head: Referent, referent: Referent) -> None:
        if role == "Equal":
            identify(word, box, head, referent)
            return
        word.relate(box, "APX" if role == "Similar" else role, head, referent)
        if role == "Time" and referent.concept == TIME and head.box:
            if head.time:
                identify(word, box, head.time, referent)
            else:
                head.time = referent

    return Dependent(link, phrase, role)


def identify(word: Word, box: Box, first: Referent, second: Referent) -> None:
    if first.box and first.box is second.box:
        word.discourse.identify(second, first)
    else:
        word.relate(box, "EQU", first, second)


def describing(noun: Noun) -> Dependent:
    """A second description of the head itself: `the city of Sendai`."""
    return Dependent(lambda box, head, _: noun.describe(box, head))


def timing(
    word: Word, phrase: NounPhrase, describe: Callable[[Box, Referent, Referent], None]
) -> Dependent:
    """An adjunct that says how the time of its head lies to something else."""

    def link(box: Box, event: Referent, referent: Referent) -> None:
        if event.box and not event.time:
            event.time = word.instance(box, TIME, "t")
            word.relate(box, "Time", event, event.time)
        describe(box, event.time or UNSAID, referent)

    return Dependent(link, phrase, TIME_RELATION)


def embed(word: Word, box: Box, head: Referent, statement: Statement) -> None:
    """Make a statement the content of an attitude."""
    content = word.open(box.first, ATTRIBUTION)
    if head.box:
        content.parent = box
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
            return Dependent(lambda box, head, _: embed(word, box, head, meaning), None, role)
    return NO_DEPENDENT


def controlled_clause(word: Word, slot: Category, meaning: Meaning, head: Referent) -> Statement:
    """A verb phrase about the head's subject, which is the object in `easy to find`."""
    phrase = known(head.controller or head.subject or head)
    for wanted in arguments(slot):
        meaning = meaning(filler(wanted, phrase))
        phrase = indefinite(word, concept(word, ENTITY))
    statement: Statement = meaning
    return statement


def _controlled(word: Word, role: str, slot: Category, meaning: Meaning) -> Dependent:
    def link(box: Box, head: Referent, _: Referent) -> None:
        tie = Dependent(lambda inner, event, _: word.relate(inner, role, head, event))
        controlled_clause(word, slot, meaning, head)(box, Frame(None, (tie,)))

    return Dependent(link, None, role)


def possession(word: Word, owner: NounPhrase) -> Dependent:
    role = word.role("Of")

    def link(box: Box, head: Referent, referent: Referent) -> None:
        word.relate(box, role, (head.role or head) if role == "Of" else head, referent)
        # The PMB has the clause itself presuppose an owner who is known by a role.
        home = referent.box if referent.role else None
        if home and box.parent and home.relation == box.relation == PRESUPPOSITION:
            word.discourse.presuppose(home, box.parent, (referent.token,))

    return Dependent(link, owner, role)


def preposition(word: Word, given: Arguments) -> Dependent:
    """The word with its object, or alone if the object is in it, as in `somewhere`."""
    dependent = _preposition(word, given)
    return negated(word, dependent) if word.token.sem == "NOT" and word.shape.own else dependent


def _preposition(word: Word, given: Arguments) -> Dependent:
    role, semtag = word.role(), word.token.sem
    if not word.shape.own:
        if semtag == "HAS":
            return possession(word, possessor(word))
        role = role or ("Experiencer" if semtag == "PRO" else "")  # a dative clitic
        return by_role(word, role, own_phrase(word)) if role else NO_DEPENDENT
    slot, meaning = word.own(given)[0]
    if word.shape.own_kind == "np":
        phrase = saturate(slot, meaning)
    elif word.shape.own_kind != "n":
        return as_dependent(word, role, slot, meaning)
    elif role == "Equal":
        return describing(saturate(slot, meaning))
    elif semtag == "REL" and role != "Frequency":
        # A preposition that takes a bare noun has the article in it: `zur`, `nel`.
        phrase = definite(word, saturate(slot, meaning))
    else:
        phrase = (indefinite if semtag == "NOT" else determine)(word, saturate(slot, meaning))
    if semtag == "HAS" or role in _OWNING_ROLES or (phrase.human and role in _BELONGING_ROLES):
        return possession(word, phrase)
    dependent = _governing(word, role, phrase)
    dependent.anchored = phrase.anchored
    return dependent


def _governing(word: Word, role: str, phrase: NounPhrase) -> Dependent:
    table = _REGIONS if role in _PLACE_ROLES else _PERIODS if role == "Time" else {}
    if word.token.sym not in table:
        return by_role(word, role, phrase)
    operator, reverse = table[word.token.sym]

    def compare(box: Box, place: Referent, referent: Referent) -> None:
        word.relate(box, operator, *((referent, place) if reverse else (place, referent)))

    def link(box: Box, head: Referent, referent: Referent) -> None:
        region = word.instance(box, LOCATION)
        compare(box, region, referent)
        word.relate(box, role, head, region)

    return timing(word, phrase, compare) if role == "Time" else Dependent(link, phrase, role)


def negated(word: Word, dependent: Dependent) -> Dependent:
    return Dependent(lambda box, head, _: dependent.attach(word.open(box, NEGATION), head))


def qualifying(word: Word, role: str, sense: str, dependents: list[Dependent]) -> Dependent:
    """A state that the head has in some role, as an adverb gives it a manner."""

    def link(box: Box, head: Referent, _: Referent) -> None:
        state = word.instance(box, sense, "s")
        word.relate(box, role, head, state)
        for dependent in dependents:
            dependent.attach(box, state)

    return Dependent(link)


def pp_modifier(word: Word, given: Arguments) -> Dependent:
    """`next to`, `not in`."""
    core: Dependent = word.core(given)
    if word.token.sem in ADJECTIVES:
        return qualifying(word, word.role("Location"), word.sense("a"), [core])
    if word.token.sem == "NOT":
        return negated(word, core)
    if word.shape.own and word.token.rol:
        return together(core, preposition(word, given))
    return core


def together(first: Dependent, second: Dependent) -> Dependent:
    def link(box: Box, head: Referent, _: Referent) -> None:
        first.attach(box, head)
        second.attach(box, head)

    return Dependent(link, None, first.role, first.anchored or second.anchored)
