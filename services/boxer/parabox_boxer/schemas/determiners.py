"""From nouns to noun phrases: articles, quantifiers, pronouns and possessors."""

from parabox_boxer.discourse import Box, Mention, Referent, constant
from parabox_boxer.meanings import EXPLETIVE, NO_NOUN, Dependent, Noun, NounPhrase
from parabox_boxer.schemas.nouns import (
    DEICTIC,
    ENTITY,
    NAME_SENSES,
    count,
    own_noun,
    pronoun_sense,
)
from parabox_boxer.words import Word

NEGATION = "NEGATION"
_DEFINITE = frozenset({"DEF", "PRX", "MED", "DST", "HAS"})
_PRONOUNS = frozenset({"PRO", "REF", "PRX", "MED", "DST", "DXP", "DXT", "DXD", "DEF"})


def indefinite(word: Word, noun: Noun) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        referent = word.new(box, noun.sort)
        noun.describe(box, referent)
        return box, referent

    return NounPhrase(introduce)


def definite(word: Word, noun: Noun) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        presupposed = word.presuppose(box)
        referent = word.new(presupposed, noun.sort)
        noun.describe(presupposed, referent)
        return box, referent

    return NounPhrase(introduce)


def bare(word: Word, noun: Noun) -> NounPhrase:
    """A noun with no article. Its clauses count as the noun's own."""
    if noun is NO_NOUN:
        return EXPLETIVE
    return definite(word, noun) if noun.named else indefinite(word, noun)


def negative(word: Word, phrase: NounPhrase) -> NounPhrase:
    return NounPhrase(lambda box: phrase.introduce(word.open(box, NEGATION)), scopal=True)


def universal(word: Word, phrase: NounPhrase) -> NounPhrase:
    """`Every A is B` is `no A is not B`."""

    def introduce(box: Box) -> tuple[Box, Referent]:
        restrictor, referent = phrase.introduce(word.open(box, NEGATION))
        return word.open(restrictor, NEGATION), referent

    return NounPhrase(introduce, scopal=True)


def each_of(word: Word, whole: NounPhrase, role: str = "SubOf") -> NounPhrase:
    """`All the cups` speaks of every part of them; `both` also counts the whole."""

    def introduce(box: Box) -> tuple[Box, Referent]:
        box, group = whole.introduce(box)
        if word.token.sym == "both":
            word.relate(box, "Quantity", group, constant("2"))
        restrictor = word.open(box, NEGATION)
        part = word.instance(restrictor, ENTITY)
        word.relate(restrictor, role, part, group)
        return word.open(restrictor, NEGATION), part

    return NounPhrase(introduce, scopal=True)


def determine(word: Word, noun: Noun) -> NounPhrase:
    """The noun phrase that the word, as a determiner, makes of a noun."""
    semtag = word.token.sem
    if noun is NO_NOUN:
        return EXPLETIVE
    if semtag in _DEFINITE:
        return definite(word, noun)
    if semtag == "NOT":
        return negative(word, indefinite(word, noun))
    if semtag == "AND":
        some = indefinite(word, noun)
        return each_of(word, some) if word.token.sym == "both" else universal(word, some)
    if semtag in ("QUC", "QUV"):
        return indefinite(word, counted(word, noun))
    if semtag == "ALT":
        return indefinite(word, other(word, noun))
    return indefinite(word, noun) if semtag == "DIS" else bare(word, noun)


def counted(word: Word, noun: Noun) -> Noun:
    def describe(box: Box, referent: Referent) -> None:
        count(word, box, referent)
        noun.describe(box, referent)

    return Noun(describe, noun.named, noun.sort)


def other(word: Word, noun: Noun) -> Noun:
    """`Another round` presupposes a first one."""

    def describe(box: Box, referent: Referent) -> None:
        noun.describe(box, referent)
        word.relate(box, "NEQ", referent, definite(word, noun).introduce(box)[1])

    return Noun(describe, noun.named, noun.sort)


def with_dependent(noun: Noun, dependent: Dependent) -> Noun:
    def describe(box: Box, referent: Referent) -> None:
        noun.describe(box, referent)
        dependent.attach(box, referent)

    return Noun(describe, noun.named, noun.sort)


def pronoun(word: Word) -> NounPhrase:
    """The speaker or hearer, on the spot; anyone else as a presupposition, to be resolved."""
    if word.token.sym in DEICTIC:
        if word.token.sem == "REF":
            return NounPhrase(lambda box: (box, constant(word.token.sym)))
        return indefinite(word, Noun(lambda box, referent: _deictic(word, box, referent)))

    def introduce(box: Box) -> tuple[Box, Referent]:
        referent = word.instance(word.presuppose(box), pronoun_sense(word))
        mention = Mention(referent, word.tokens[0], reflexive=word.token.sem == "REF")
        word.discourse.mentions.append(mention)
        return box, referent

    return NounPhrase(introduce)


def _deictic(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "EQU", referent, constant(word.token.sym))
    word.classify(box, referent, pronoun_sense(word))


def possessor(word: Word) -> NounPhrase:
    """Whom `my`, `her` or `Toms` stands for."""
    if word.token.sem in NAME_SENSES:
        return definite(word, own_noun(word))
    if word.token.sym in DEICTIC:
        return NounPhrase(lambda box: (box, constant(word.token.sym)))
    return pronoun(word)


def own_phrase(word: Word) -> NounPhrase:
    """The word as a whole noun phrase, whatever its category."""
    semtag = word.token.sem
    if semtag in _PRONOUNS:
        return pronoun(word)
    if semtag == "NIL":
        return EXPLETIVE
    if semtag == "QUC":
        return NounPhrase(lambda box: (box, constant(word.symbol)))
    noun = own_noun(word)
    return determine(word, noun) if semtag in ("NOT", "AND") else bare(word, noun)
