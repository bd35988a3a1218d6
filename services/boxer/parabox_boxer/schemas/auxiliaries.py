"""Auxiliaries, negation and modals: the words that add tense or an operator to a frame."""

from functools import partial

from parabox_boxer.discourse import Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    UNSAID,
    Dependent,
    Frame,
    Noun,
    NounPhrase,
    Statement,
    Tense,
    known,
)
from parabox_boxer.schemas.dependents import by_role
from parabox_boxer.schemas.determiners import (
    NEGATION,
    each_of,
    indefinite,
    negative,
    pronoun,
    universal,
)
from parabox_boxer.schemas.nouns import PRONOUN_SENSES
from parabox_boxer.schemas.predicates import enter
from parabox_boxer.shapes import kind
from parabox_boxer.tense import TENSE_OF, TIME
from parabox_boxer.words import Arguments, Word, saturate

_MODALS = {"POS": "POSSIBILITY", "NEC": "NECESSITY"}


def inner_clause(word: Word, given: Arguments) -> Statement:
    """The clause that the word belongs to. A subject left unsaid is in the word's own symbol."""
    shape = word.shape
    unsaid = pronoun(word) if None in shape.fills and word.token.sym in PRONOUN_SENSES else None
    statement: Statement = word.core(given, unsaid or EXPLETIVE)
    return statement


def auxiliary(word: Word, given: Arguments) -> Statement:
    statement = _with_object(word, given) if word.shape.own else inner_clause(word, given)
    semtag = TENSE_OF.get(word.token.sem)
    if not semtag:
        return statement
    adverb = word.shape.modifies

    def tensed(box: Box, frame: Frame) -> Referent:
        if not (adverb and frame.tense):
            frame.tense = Tense(semtag, word.tokens)
        return statement(box, frame)

    return tensed


def _with_object(word: Word, given: Arguments) -> Statement:
    """`He had his car stolen`, `there is a man singing`: the object is the verb's subject."""
    shape = word.shape
    slot, meaning = next(word.own(given))
    fill = shape.fills[-1] if shape.fills else None
    if kind(slot) != "np" or fill is None or kind(shape.slots[fill]) != "np":
        return inner_clause(word, given)
    subject = saturate(shape.slots[fill], given[fill])
    swapped = [*given[:fill], meaning, *given[fill + 1 :]]

    def statement(box: Box, frame: Frame) -> Referent:
        box, referent = enter(box, frame, subject)
        frame = frame.inherited()
        frame.dependents.append(by_role(word, word.role(), known(referent)))
        return inner_clause(word, swapped)(box, frame)

    return statement


def negation(word: Word, given: Arguments) -> Statement:
    statement = inner_clause(word, given)
    questioned = word.shape.result.feature == "q"

    def negated(box: Box, frame: Frame) -> Referent:
        scope = partial(word.open, relation=NEGATION)
        (frame.above if questioned else frame.below).append(scope)
        return statement(box, frame)

    return negated


def modal(word: Word, given: Arguments) -> Statement:
    statement = inner_clause(word, given)
    shape = word.shape
    sentential = shape.result.feature == "q" or (shape.modifies and not shape.fills)

    def modalised(box: Box, frame: Frame) -> Referent:
        scope = partial(word.open, relation=_MODALS[word.token.sem])
        if sentential:
            frame.above += frame.below
            frame.below.clear()
        (frame.above if sentential else frame.below).append(scope)
        return statement(box, frame)

    return modalised


def with_dependent(statement: Statement, dependent: Dependent) -> Statement:
    def modified(box: Box, frame: Frame) -> Referent:
        frame.dependents.append(dependent)
        return statement(box, frame)

    return modified


def time_quantifier(word: Word, given: Arguments) -> Statement:
    """`never` and `always` bind the verb's time."""
    sense = TIME if word.token.sym == "time" else word.sense("n")
    some = indefinite(word, Noun(lambda box, time: word.classify(box, time, sense), sort="t"))
    phrase = negative(word, some) if word.token.sem == "NOT" else universal(word, some)
    return with_dependent(inner_clause(word, given), by_role(word, "Time", phrase))


def floating_quantifier(word: Word, given: Arguments) -> Statement:
    """`The cups are all broken` says it of each."""
    shape = word.shape
    fill = shape.fills[-1] if shape.fills else None
    if fill is None or shape.slots[fill].text != "np":
        return inner_clause(word, given)
    subject: NounPhrase = each_of(word, given[fill])
    return inner_clause(word, [*given[:fill], subject, *given[fill + 1 :]])


def argument(word: Word, given: Arguments, phrase: NounPhrase) -> Statement:
    """A noun phrase that takes its verb, as a reflexive or a clitic may."""
    if None in word.shape.fills:
        statement: Statement = word.core(given, phrase)
        return statement
    dependent = by_role(word, word.role(), phrase if word.token.rol else known(UNSAID))
    return with_dependent(word.core(given), dependent)
