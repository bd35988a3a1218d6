"""Which schema a token gets, from its semtag and the shape of its category."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from parabox_boxer.discourse import Discourse
from parabox_boxer.meanings import Arguments, Meaning, curry
from parabox_boxer.schemas import (
    adverbs,
    auxiliaries,
    connectives,
    dependents,
    modifiers,
    phrases,
    predicates,
    questions,
)
from parabox_boxer.schemas.nouns import ADJECTIVES, NAME_SENSES
from parabox_boxer.shapes import ATTRIBUTIVE, Shape, alike, shape_of
from parabox_boxer.words import Schema, Word
from parabox_core.category import Category, Functor, parse_category
from parabox_core.document import Token
from parabox_core.semtags import EVENTS, TENSES

_EMPTY = frozenset({"NIL", "EMP", "HES", "XCL", "PRG"})
_CONJUNCTIONS = frozenset({"COO", "GRP", "AND", "DIS", "BUT", "NOT", "APP"})
_QUESTION_WORD = parse_category("s/(s/np)")


def _table(*rows: tuple[Iterable[str], Schema]) -> Mapping[str, Schema]:
    return {semtag: schema for semtags, schema in rows for semtag in semtags}


_PREDICATES = _table(
    (ADJECTIVES, predicates.adjective),
    ({*TENSES, "EQU", "NIL"}, predicates.copula),
    (["GPO"], predicates.origin),
    (["QUC"], predicates.age),
    (["ITJ", "GRE"], predicates.interjection),
    (["EMP"], predicates.exclamation),
    (["QUE"], questions.how_about),
)
"""For a word that makes a clause out of no other clause."""

_CLAUSE_MODIFIERS = _table(
    (ADJECTIVES, adverbs.manner),
    (["MOR", "LES", "EQU", "INT", "TOP", "BOT"], adverbs.grading),
    (TENSES, adverbs.temporal),
    (["POS", "NEC"], auxiliaries.operator),
    (["QUC", "QUV"], adverbs.frequency),
    (["QUE", "HAS"], questions.question),
    (["EMP"], questions.fronted),
)
"""For a word that has a clause as its core. Each table below adds to this one."""

_WITH_NOTHING = _table(
    (["NOT", "AND"], adverbs.quantifying),
    (["NIL", "ALT", "SUB", "BUT", "COO", "IMP", "GRP", "ITJ", "GRE", "REL"], auxiliaries.auxiliary),
)
_WITH_A_PHRASE = _table(
    (["SUB", "BUT", "IMP", "COO"], connectives.subordinator),
    (["NIL"], auxiliaries.auxiliary),
    (["DEG"], adverbs.adjunct),
)
_WITH_A_CLAUSE = _table(
    (["SUB", "BUT", "IMP", "COO", "AND"], connectives.subordinator),
    (["NIL"], connectives.purpose_or_tag),
    (["DIS"], auxiliaries.auxiliary),
)


def meaning_of(token: Token, category: Category, index: int, discourse: Discourse) -> Meaning:
    """The lexical meaning of the token at `index`."""
    schema, shape = _entry(token.sem, category)
    if schema is None:
        return _identity
    word = Word(token, (index,), shape, discourse)
    return curry(len(shape.slots), partial(schema, word)) if shape.slots else schema(word, ())


def _identity(meaning: Meaning) -> Meaning:
    return meaning


def _particle(word: Word, given: Arguments) -> Word:
    """A particle or a stop means nothing. A conjunction is read by the rule that uses it."""
    return word if word.shape.core is None else word.core(given)


@lru_cache(maxsize=8192)
def _entry(semtag: str, category: Category) -> tuple[Schema | None, Shape]:
    shape = shape_of(category)
    endocentric = isinstance(category, Functor) and alike(category.result, category.argument)
    if endocentric and semtag in _EMPTY:
        return None, shape
    if _is_conjunction(semtag, shape):
        return connectives.conjunction, shape
    choose = {"s": _clausal, "n": _nominal, "np": _phrasal, "pp": _prepositional}
    name = shape.result.name
    return (choose[name](semtag, shape) if name in choose else _particle), shape


def _is_conjunction(semtag: str, shape: Shape) -> bool:
    r"""Whether this is `(X\X)/X`, and not `a glass of wine` or `without paying`."""
    if not (semtag in _CONJUNCTIONS and shape.modifies and (shape.core, shape.own) == (1, (0,))):
        return False
    first, second = shape.slots[:2]
    if shape.result.name == "s":
        return first is second or (alike(first, second) and semtag not in ("NOT", "BUT"))
    return alike(first, second) and (semtag, first.text) != ("AND", "np")


def _clausal(semtag: str, shape: Shape) -> Schema:
    if semtag in EVENTS:
        return predicates.verb
    if shape.core is None:
        return _PREDICATES.get(semtag, predicates.nominal_predicate)
    predicative = shape.result.feature in ("adj", "pss") and not shape.modifies
    if predicative and semtag in ADJECTIVES - {"MOR", "TOP"}:
        return predicates.adjective
    if not shape.own:
        own, default = _WITH_NOTHING, adverbs.nominal
    elif shape.own_kind != "s":
        own, default = _WITH_A_PHRASE, adverbs.adjunct
    elif semtag == "REL" and alike(shape.slots[shape.own[0]], _QUESTION_WORD):
        return questions.pied_piping
    else:
        own, default = _WITH_A_CLAUSE, connectives.circumstance
    return own.get(semtag) or _CLAUSE_MODIFIERS.get(semtag, default)


def _nominal(semtag: str, shape: Shape) -> Schema:
    if shape.core is None:
        return phrases.noun
    numeric = alike(shape.slots[shape.core], ATTRIBUTIVE) and not shape.gap
    if numeric and (semtag in modifiers.BOUNDS or semtag == "NOT"):
        return modifiers.bound
    return modifiers.noun_modifier


def _phrasal(semtag: str, shape: Shape) -> Schema:
    possessive = semtag == "HAS" or semtag in NAME_SENSES
    if semtag in EVENTS:
        return phrases.phrase
    if "n" in shape.kinds and (shape.core is None or (possessive and "s" not in shape.kinds)):
        return phrases.determiner
    if semtag == "HAS":
        return phrases.genitive
    return phrases.phrase if shape.core is None else phrases.phrase_modifier


def _prepositional(semtag: str, shape: Shape) -> Schema:
    return dependents.preposition if shape.core is None else dependents.pp_modifier
