"""Auxiliaries, negation and modals: the words that add tense or an operator to a frame."""

from parabox_boxer.discourse import NEGATION, Box, Referent
from parabox_boxer.meanings import (
    EXPLETIVE,
    Arguments,
    Frame,
    Operator,
    Statement,
    Tense,
    known,
    saturate,
)
from parabox_boxer.schemas.clauses import enter
from parabox_boxer.schemas.dependents import by_role
from parabox_boxer.schemas.determiners import pronoun
from parabox_boxer.schemas.nouns import PRONOUN_SENSES
from parabox_boxer.shapes import alike
from parabox_boxer.tense import TENSE_OF
from parabox_boxer.words import Word
from parabox_core.category import NP

_RELATIONS = {"NOT": NEGATION, "POS": "POSSIBILITY", "NEC": "NECESSITY"}


def inner_clause(word: Word, given: Arguments) -> Statement:
    """The clause that the word belongs to. A subject left unsaid is in the word's own symbol."""
    unsaid = None in word.shape.fills and word.token.sym in PRONOUN_SENSES
    statement: Statement = word.core(given, pronoun(word) if unsaid else EXPLETIVE)
    return statement


def auxiliary(word: Word, given: Arguments) -> Statement:
    return with_tense(word, inner_clause(word, given))


def with_tense(word: Word, statement: Statement) -> Statement:
    """A lower auxiliary overrules a higher, as in `has been`; an adverb overrules neither."""
    semtag, shape = TENSE_OF.get(word.token.sem), word.shape
    inverted = shape.result.feature == "q" and not shape.modifies
    if not (semtag or inverted):
        return statement

    def tensed(box: Box, frame: Frame) -> Referent:
        if semtag and not (shape.modifies and frame.tense):
            frame.tense = Tense(semtag, word.tokens)
        if inverted:
            frame.wide = len(frame.operators)
        return statement(box, frame)

    return tensed


def causative(word: Word, given: Arguments) -> Statement:
    """`He had his car stolen`, `there is a man singing`: the object is the verb's subject."""
    shape = word.shape
    fill = shape.fills[-1] if shape.fills else None
    if fill is None or not alike(shape.slots[fill], NP):
        return auxiliary(word, given)
    phrase = saturate(*word.own(given)[0])
    inner = inner_clause(word, [*given[:fill], phrase, *given[fill + 1 :]])

    def statement(box: Box, frame: Frame) -> Referent:
        box, referent = enter(word, box, frame, given[fill])
        affected = by_role(word, word.role(), known(referent))
        return inner(box, Frame(frame.tense, (*frame.dependents, affected)))

    return with_tense(word, statement)


def operator(word: Word, given: Arguments) -> Statement:
    """Negation or a modal. The subject stays outside, unless in a question or under `maybe`."""
    statement, shape, semtag = inner_clause(word, given), word.shape, word.token.sem
    sentential = semtag != "NOT" and shape.modifies and not shape.fills
    wide = sentential or shape.result.feature == "q"

    def scoped(box: Box, frame: Frame) -> Referent:
        frame.operators += (Operator(_RELATIONS[semtag], word.tokens),)
        if wide:
            frame.wide = len(frame.operators)
        return statement(box, frame)

    return scoped
