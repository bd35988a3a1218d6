"""The heads of noun phrases: nouns with complements, determiners, pronouns and genitives."""

from dataclasses import replace
from functools import partial

from parabox_boxer.discourse import Box, Referent, constant
from parabox_boxer.meanings import (
    NO_DEPENDENT,
    NO_NOUN,
    Arguments,
    Dependent,
    Noun,
    NounPhrase,
    known,
    saturate,
)
from parabox_boxer.schemas.dependents import as_dependent, by_role, possession
from parabox_boxer.schemas.determiners import (
    DEFINITES,
    bare,
    counting,
    definite,
    determine,
    each_of,
    indefinite,
    modified,
    negative,
    own_phrase,
    parts_of,
    possessor,
    restricted,
    universal,
)
from parabox_boxer.schemas.modifiers import modification, relative
from parabox_boxer.schemas.nouns import ENTITY, NAME_SENSES, concept, own_noun, vague_amount
from parabox_boxer.schemas.questions import asked_noun
from parabox_boxer.words import Word
from parabox_core.category import Functor

_DETERMINERS = DEFINITES | {"DIS", "AND", "NOT", "QUC", "QUV", "ALT", "NIL"}


def _complements(word: Word, given: Arguments) -> list[Dependent]:
    roles = iter(word.token.rol)
    return [
        as_dependent(word, "" if kind == "pp" else next(roles, "Theme"), slot, meaning)
        for slot, kind, meaning in zip(word.shape.slots, word.shape.kinds, given, strict=True)
    ]


def noun(word: Word, given: Arguments) -> Noun:
    """A noun with its complements. Those of a role, as in `friend of Tom`, belong to the role."""
    own = own_noun(word) if word.token.sem != "NIL" else NO_NOUN
    if not given:
        return own
    complements = _complements(word, given)
    if word.token.sem == "QUV":
        own = Noun(partial(vague_amount, word))

    def describe(box: Box, referent: Referent) -> None:
        own.describe(box, referent)
        for complement in complements:
            complement.attach(box, referent.role or referent)

    anchored = any(complement.anchored for complement in complements)
    return Noun(describe, own.sort, own.named, anchored, own.human)


def determiner(word: Word, given: Arguments) -> NounPhrase:
    semtag, index = word.token.sem, word.shape.kinds.index("n")
    slot, meaning = word.shape.slots[index], given[index]
    if semtag == "HAS" or semtag in NAME_SENSES:
        owner = word.core(given) if word.shape.core is not None else possessor(word)
        owned = possession(word, owner)
        if isinstance(slot, Functor):
            return definite(word, saturate(slot, meaning, pp=owned))
        return definite(word, modified(meaning, owned))
    if len(given) > 1 or isinstance(slot, Functor):
        meaning = saturate(slot, meaning, pp=word.own_of_kind(given, "pp") or NO_DEPENDENT)
    if semtag in _DETERMINERS:
        return determine(word, meaning)
    if semtag == "QUE":
        return indefinite(word, asked_noun(word, meaning))
    return bare(word, modified(meaning, _own(word)))


def _own(word: Word) -> Dependent:
    """A word that is no determiner, in a determiner's place, is an attribute all the same."""
    alone = Word(word.token, word.tokens, replace(word.shape, own=()), word.discourse)
    return modification(alone, ())


def genitive(word: Word, given: Arguments) -> NounPhrase:
    """`Tom's` and `mine`, with no noun."""
    if word.shape.core is None:
        return indefinite(word, modified(concept(word, ENTITY), possession(word, possessor(word))))
    if word.shape.own:
        return phrase_modifier(word, given)
    thing = concept(word, word.token.sns or ENTITY)
    return definite(word, modified(thing, possession(word, word.core(given))))


def phrase(word: Word, given: Arguments) -> NounPhrase:
    """A pronoun, quantifier, name or gerund, with whatever restricts it."""
    semtag, kinds = word.token.sem, word.shape.kinds
    if not given:
        return own_phrase(word)
    complements = [relative(word, given)] if kinds == ("s",) else _complements(word, given)
    described = own_noun(word)
    if semtag == "NIL":
        described = concept(word, ENTITY)
    elif semtag == "QUV":
        # `Many of the votes` are some of them; `plenty of money` is the money.
        partitive = complements[0].role != "Equal"
        described = modified(concept(word, ENTITY) if partitive else NO_NOUN, counting(word))
    for complement in complements:
        described = modified(described, complement)
    return (indefinite if semtag in ("QUC", "QUV", "ALT") else determine)(word, described)


def phrase_modifier(word: Word, given: Arguments) -> NounPhrase:
    core: NounPhrase = word.core(given)
    semtag, shape, role = word.token.sem, word.shape, word.role()
    if not shape.own:
        if semtag == "NOT":
            return _negated(word, core)
        if semtag == "AND":
            if word.token.sym == "both" or core.coordination:
                return each_of(word, core, role or "SubOf")
            return universal(word, parts_of(word, core, role or "SubOf"))
        if role == "SubOf":  # `you guys`
            return restricted(own_phrase(word), by_role(word, role, core))
    elif semtag in ("CON", "UOM") and shape.own_kind in ("np", "n"):
        return _operation(word, core, given)
    elif shape.own_kind == "np" and semtag == "AND":
        return _contained(word, core, saturate(*word.own(given)[0]))
    whole = restricted(core, modification(word, given))
    return universal(word, whole, ("CONDITION", "CONSEQUENCE")) if semtag == "IMP" else whole


def _negated(word: Word, core: NounPhrase) -> NounPhrase:
    """In `not A but B` and `neither A nor B`, the first word denies only A."""
    joined = core.coordination
    if not (joined and joined.semtag in ("BUT", "NOT")):
        return negative(word, core)
    members = (negative(word, joined.members[0]), *joined.members[1:])
    denied = negative(word, core)
    return NounPhrase(denied.introduce, True, core.anchored, joined._replace(members=members))


def _contained(word: Word, container: NounPhrase, stuff: NounPhrase) -> NounPhrase:
    """`A kilo of plums` and `a glass of wine` are the plums and the wine."""
    role = word.role("Quantity")

    def link(box: Box, head: Referent, measure: Referent) -> None:
        word.relate(box, role, *((measure, head) if role == "Content" else (head, measure)))

    return restricted(stuff, Dependent(link, container))


def _operation(word: Word, first: NounPhrase, given: Arguments) -> NounPhrase:
    """`eight plus two`, `miles per hour`."""
    slot, meaning = word.own(given)[0]
    second = saturate(slot, meaning)
    if word.shape.own_kind == "n":
        one = by_role(word, "Quantity", known(constant("1")))
        second = indefinite(word, modified(second, one))
    result = modified(concept(word, word.sense("n")), by_role(word, "Theme", first))
    return indefinite(word, modified(result, by_role(word, "Co-Theme", second)))
