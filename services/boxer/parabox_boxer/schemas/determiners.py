"""From nouns to noun phrases: articles, quantifiers, pronouns and possessors."""

from functools import partial

from parabox_boxer.discourse import NEGATION, PRESUPPOSITION, Box, Mention, Referent, constant
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    NO_NOUN,
    Dependent,
    Noun,
    NounPhrase,
    known,
)
from parabox_boxer.schemas.nouns import (
    DEICTIC,
    ENTITY,
    NAME_SENSES,
    count,
    describe_pronoun,
    own_noun,
    pronoun_sense,
)
from parabox_boxer.tense import TIME
from parabox_boxer.words import Word

DEFINITES = frozenset({"DEF", "PRX", "MED", "DST", "DXP", "DXT", "DXD"})
_PRONOUNS = DEFINITES | {"PRO", "REF"}


def indefinite(word: Word, noun: Noun) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        referent = word.new(box, noun.sort)
        noun.describe(box, referent)
        return box, referent

    return NounPhrase(introduce, False, noun.anchored, None, noun.human)


def definite(word: Word, noun: Noun) -> NounPhrase:
    """A presupposition. As in the PMB, one that rests on another is accommodated on the spot."""
    if noun.anchored or (noun.sort == "t" and not noun.named):
        return indefinite(word, noun)
    if noun.sort == "t":
        return NounPhrase(partial(_date, word, noun))

    def introduce(box: Box) -> tuple[Box, Referent]:
        presupposed = word.open(box, PRESUPPOSITION)
        referent = word.new(presupposed, noun.sort)
        noun.describe(presupposed, referent)
        return box, referent

    return NounPhrase(introduce, False, True, None, noun.human)


def _date(word: Word, noun: Noun, box: Box) -> tuple[Box, Referent]:
    """A date goes where tense puts its time, with an article or without."""
    word.discourse.presuppose(box.home, box, word.tokens)
    return box, indefinite(word, noun).introduce(box.home)[1]


def bare(word: Word, noun: Noun) -> NounPhrase:
    """A noun with no article."""
    if noun is NO_NOUN:
        return EXPLETIVE
    return definite(word, noun) if noun.named else indefinite(word, noun)


def negative(word: Word, phrase: NounPhrase) -> NounPhrase:
    return NounPhrase(lambda box: phrase.introduce(word.open(box, NEGATION)), scopal=True)


def universal(
    word: Word, phrase: NounPhrase, relations: tuple[str, str] = (NEGATION, NEGATION)
) -> NounPhrase:
    """`Every A is B` is `no A is not B`."""

    def introduce(box: Box) -> tuple[Box, Referent]:
        restrictor, referent = phrase.introduce(word.open(box, relations[0]))
        return word.open(restrictor, relations[1]), referent

    return NounPhrase(introduce, scopal=True)


def parts_of(word: Word, whole: NounPhrase, role: str = "SubOf") -> NounPhrase:
    def describe(box: Box, part: Referent) -> None:
        word.classify(box, part, ENTITY)
        box, referent = whole.introduce(box)
        word.relate(box, role, part, referent)

    return indefinite(word, Noun(describe))


def each_of(word: Word, whole: NounPhrase, role: str = "SubOf") -> NounPhrase:
    """Brings in a group, and speaks of every part of it. `Both` counts it too."""

    def introduce(box: Box) -> tuple[Box, Referent]:
        box, group = whole.introduce(box)
        if word.token.sym == "both":
            word.relate(box, "Quantity", group, constant("2"))
        return universal(word, parts_of(word, known(group), role)).introduce(box)

    return NounPhrase(introduce, scopal=True)


def determine(word: Word, noun: Noun) -> NounPhrase:
    """The noun phrase that the word, as a determiner, makes of a noun."""
    if noun is NO_NOUN:
        return EXPLETIVE
    match word.token.sem:
        case "DIS":
            return indefinite(word, noun)
        case semtag if semtag in DEFINITES:
            return definite(word, noun)
        case "NOT":
            return negative(word, indefinite(word, noun))
        case "AND":
            quantifier = each_of if word.token.sym == "both" else universal
            return quantifier(word, indefinite(word, noun))
        case "QUC" | "QUV":
            return indefinite(word, modified(noun, counting(word)))
        case "ALT":
            return indefinite(word, other(word, noun))
    return bare(word, noun)


def counting(word: Word) -> Dependent:
    return Dependent(lambda box, referent, _: count(word, box, referent))


def other(word: Word, noun: Noun) -> Noun:
    """`Another round` presupposes a first one."""
    return modified(noun, differing(word, definite(word, noun)))


def differing(word: Word, phrase: NounPhrase) -> Dependent:
    return Dependent(lambda box, head, it: word.relate(box, "NEQ", head, it), phrase)


def modified(noun: Noun, dependent: Dependent) -> Noun:
    def describe(box: Box, referent: Referent) -> None:
        noun.describe(box, referent)
        dependent.attach(box, referent)

    return Noun(describe, noun.sort, noun.named, noun.anchored or dependent.anchored, noun.human)


def restricted(core: NounPhrase, dependent: Dependent) -> NounPhrase:
    if dependent is NO_DEPENDENT or core is EXPLETIVE:
        return core

    def introduce(box: Box) -> tuple[Box, Referent]:
        box, referent = core.introduce(box)
        # What modifies a quantifier narrows its range.
        dependent.attach((core.scopal and referent.box) or box, referent)
        return box, referent

    return NounPhrase(introduce, core.scopal, core.anchored or dependent.anchored)


def pronoun(word: Word) -> NounPhrase:
    """The speaker or hearer, on the spot; anyone else as a presupposition, to be resolved."""
    discourse, sense = word.discourse, pronoun_sense(word)
    if word.token.sem == "REF":
        if word.token.sym in DEICTIC and not word.shape.slots:
            return NounPhrase(known(constant(word.token.sym)).introduce, pronoun="REF")
        return NounPhrase(partial(_reflexive, word), pronoun="REF")
    if word.token.sym in DEICTIC or sense == TIME:
        introduce_here = indefinite(word, Noun(partial(describe_pronoun, word))).introduce
        return NounPhrase(introduce_here, pronoun=word.token.sem)

    def introduce(box: Box) -> tuple[Box, Referent]:
        referent = word.instance(word.open(box, PRESUPPOSITION), sense)
        mention = Mention(referent, word.tokens[0], discourse.subject, discourse.clause)
        discourse.mentions.append(mention)
        return box, referent

    return NounPhrase(introduce, anchored=True, pronoun=word.token.sem)


def _reflexive(word: Word, box: Box) -> tuple[Box, Referent]:
    subject = word.discourse.subject
    if not (subject and subject.box):
        return indefinite(word, own_noun(word)).introduce(box)
    if subject.box.relation == PRESUPPOSITION:
        word.discourse.presuppose(subject.box, box, word.tokens)
    return box, subject


def possessor(word: Word) -> NounPhrase:
    """Whom `my`, `her` or a name in the genitive stands for."""
    if word.token.sem in NAME_SENSES:
        return definite(word, own_noun(word))
    return known(constant(word.token.sym)) if word.token.sym in DEICTIC else pronoun(word)


def own_phrase(word: Word) -> NounPhrase:
    """The word as a whole noun phrase, whatever its category."""
    semtag = word.token.sem
    if semtag in _PRONOUNS:
        return pronoun(word)
    if semtag == "NIL":
        return EXPLETIVE
    if semtag == "QUC":
        return known(constant(word.symbol))
    noun = own_noun(word)
    return determine(word, noun) if semtag in ("NOT", "AND") else bare(word, noun)
