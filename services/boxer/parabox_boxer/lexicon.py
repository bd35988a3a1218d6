"""Which schema a token gets, from its semtag and the shape of its category."""

from functools import lru_cache

from parabox_boxer.meanings import Meaning
from parabox_boxer.schemas import (
    adverbs,
    auxiliaries,
    connectives,
    dependents,
    nominals,
    predicates,
    questions,
)
from parabox_boxer.shapes import Shape, alike, kind, shape_of
from parabox_boxer.words import Arguments, Schema, Word, curry
from parabox_core.category import Category, Functor, parse_category
from parabox_core.semtags import EVENTS, TENSES

_ADJECTIVES = frozenset({"IST", "SST", "PRI", "DEG", "COL", "MOR", "TOP"})
_CONJUNCTIONS = frozenset({"COO", "GRP", "AND", "DIS", "BUT", "NOT", "APP"})
_NUMBER = parse_category("n/n")
_WH = parse_category("s/(s/np)")


def meaning_of(word: Word) -> Meaning:
    token = word.token
    assert token.cat
    schema = _schema(token.sem, token.cat, token.sym if token.sym in ("day", "time") else "")
    if schema is None:
        return _identity
    if not word.shape.slots:
        return schema(word, ())
    return curry(len(word.shape.slots), lambda given: schema(word, given))


def _identity(meaning: Meaning) -> Meaning:
    return meaning


def _itself(word: Word, given: Arguments) -> Word:
    return word


def _core(word: Word, given: Arguments) -> Meaning:
    return word.core(given)


@lru_cache(maxsize=8192)
def _schema(semtag: str, category: Category, symbol: str) -> Schema | None:
    shape = shape_of(category)
    plain_modifier = shape.core == 0 and not shape.own and None not in shape.fills
    plain_modifier = plain_modifier and isinstance(category, Functor)
    plain_modifier = plain_modifier and alike(category.result, category.argument)  # type: ignore
    if plain_modifier and semtag in ("NIL", "EMP", "QUE", "HES", "XCL", "PRG"):
        return None
    slots = shape.slots
    if (
        semtag in _CONJUNCTIONS
        and shape.core == 1
        and shape.own == (0,)
        and shape.modifies
        and alike(slots[0], slots[1])
        and not (semtag == "AND" and slots[0].text == "np")
        and (semtag != "NOT" or kind(slots[0]) != "s")
        and (kind(slots[0]) != "s" or slots[0] is slots[1] or semtag != "BUT")
    ):
        return connectives.conjunction
    match shape.result.name:
        case "s":
            return _clausal(semtag, shape, symbol)
        case "n":
            if shape.core is None:
                return nominals.noun
            if alike(slots[shape.core], _NUMBER) and None not in shape.fills:
                if semtag in ("APX", "MOR", "LES", "TOP", "BOT"):
                    return nominals.bound
            return nominals.noun_modifier
        case "np":
            if semtag == "HAS" and (shape.core is not None or not slots):
                return nominals.genitive
            if semtag in EVENTS:
                return nominals.phrase
            if shape.core is not None:
                return nominals.phrase_modifier
            if any(kind(slot) == "n" for slot in slots):
                return nominals.determiner
            return nominals.phrase
        case "pp":
            return dependents.preposition if shape.core is None else _core
    return _itself if shape.core is None else _core


def _clausal(semtag: str, shape: Shape, symbol: str) -> Schema:
    own = [shape.slots[index] for index in shape.own]
    if semtag in EVENTS:
        return predicates.verb
    if shape.core is None:
        if semtag in _ADJECTIVES:
            return predicates.adjective
        if semtag in (*TENSES, "EQU", "NIL"):
            return predicates.copula
        return {
            "GPO": predicates.origin,
            "QUC": predicates.age,
            "ITJ": predicates.interjection,
            "GRE": predicates.interjection,
            "EMP": predicates.exclamation,
            "QUE": questions.how_about,
        }.get(semtag, predicates.nominal_predicate)
    core = shape.slots[shape.core]
    if semtag in ("QUE", "HAS") and (None in shape.fills or not shape.modifies):
        if shape.result.feature in ("wq", "qem") or None in shape.fills:
            return questions.question
        return _core
    if semtag == "QUE" and isinstance(core, Functor):
        return questions.question
    if semtag == "EMP":
        return questions.fronted
    if semtag == "REL" and own and alike(own[0], _WH):
        return questions.pied_piping
    if semtag in ("MOR", "LES", "EQU", "INT", "TOP", "BOT"):
        if semtag == "EQU" and kind_is_not_adjective(core):
            return _core
        return adverbs.grading
    if semtag in _ADJECTIVES:
        if not shape.modifies and shape.result.feature in ("adj", "pss"):
            return predicates.adjective
        if own and shape.modifies and semtag == "DEG":
            return adverbs.adjunct
        return adverbs.manner
    if semtag in TENSES:
        if symbol == "day":
            return adverbs.deictic_day
        if own and shape.modifies:
            return adverbs.ago
        return auxiliaries.auxiliary
    if semtag in ("NOT", "AND") and not own and symbol:
        return auxiliaries.time_quantifier
    if semtag == "NOT":
        return connectives.circumstance if own else auxiliaries.negation
    if semtag in ("POS", "NEC"):
        return auxiliaries.modal
    if semtag == "AND" and not own:
        return auxiliaries.floating_quantifier
    if semtag in ("SUB", "BUT", "IMP", "COO") and own:
        return connectives.subordinator
    if own and kind(own[0]) == "s":
        if semtag == "NIL":
            purpose = isinstance(own[0], Functor) and shape.modifies
            return connectives.subordinator if purpose else _core
        if semtag == "DIS":
            return _core
        return connectives.circumstance
    if semtag in ("QUC", "QUV"):
        return adverbs.frequency
    if own and semtag != "NIL":
        return adverbs.adjunct
    if semtag in ("NIL", "ALT", "SUB", "BUT", "COO", "IMP", "GRP", "ITJ", "GRE", "QUE", "REL"):
        return auxiliaries.auxiliary
    return adverbs.nominal


def kind_is_not_adjective(category: Category) -> bool:
    return not category.text.startswith("s:adj")
