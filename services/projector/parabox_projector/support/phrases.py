"""The translation's noun phrases as they stand, whatever its derivation makes of them."""

from typing import NamedTuple

from parabox_core.category import NP
from parabox_core.semtags import NAMES
from parabox_projector.support.clauses import Phrase
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

INDIVIDUALS = NAMES - {"GPO"} | {"PRO", "ROL"}
NOMINALS = INDIVIDUALS | {"CON"}

_MODIFIERS = frozenset({"HAS", "QUC", "QUV", "ORD", "INT", "IST", "COL", "DEG", "GPO", "TOP"})
_DETERMINERS = frozenset({"DEF", "DIS", "PRX", "DST", "AND"})
_CONJUNCTIONS = frozenset({"and", "or", "but", "although", "because", "if", "when"})
_NO_ADPOSITIONS = frozenset({"SUB", "GRP", "COO", "EQU"})


class Participant(NamedTuple):
    """An English noun phrase, the target word for its head, and how the translation marks that."""

    phrase: Phrase
    english: Word
    word: Word
    adposition: Word | None
    is_subject: bool
    is_oblique: bool
    is_dative: bool = False


def participant(pairing: Pairing, phrase: Phrase) -> Participant | None:
    english = pairing.source[phrase.head]
    if (word := counterpart(english)) is None:
        return None
    is_subject, is_oblique = word.has("case.subject"), word.has("case.object")
    is_dative = False
    for before in reversed(pairing.target[: word.place]):
        is_own = stands_for(before, phrase)
        if is_adposition(before):
            if not any(p.token.sem == "REL" and phrase.holds(p.index) for p in before.partners):
                return Participant(phrase, english, word, before, False, True)
        elif not (is_own or (english.token.sem != "PRO" and _is_prenominal(before))):
            break
        elif is_own or not before.partners:
            is_subject |= before.has("marker.subject") or before.has("marker.mostly_subject")
            is_oblique |= before.has("marker.object")
            is_dative |= before.has("marker.dative")
    return Participant(phrase, english, word, None, is_subject, is_oblique, is_dative)


def counterpart(word: Word) -> Word | None:
    """The target word that stands for a noun phrase's head, unless that is a verb's ending."""
    own = word.partners
    if "pronoun" in word.entry.families:
        own = [partner for partner in own if "pronoun" in partner.entry.families]
    if len(own) > 1:
        return min(own, key=lambda partner: partner.entry.is_filler)
    return own[0] if own else None


def stands_for(word: Word, phrase: Phrase) -> bool:
    """Whether a target word translates some of an English phrase."""
    return any(phrase.start <= partner.index < phrase.end for partner in word.partners)


def is_adposition(word: Word) -> bool:
    """Whether a target word governs the phrase after it."""
    families = word.entry.families
    if "degree" in families and any(p.token.sym in ("than", "as") for p in word.partners):
        return any(partner.token.rol for partner in word.partners)
    if "relation" not in families or word.has("marker.follows"):
        return False
    if word.has("marker.infinitive") and not any(p.token.sem == "REL" for p in word.partners):
        return False
    # A conjunction governs no case, and "del" may be an article.
    is_partitive = word.has("article.a") and not any(
        p.token.sem in ("REL", "HAS") for p in word.partners
    )
    is_conjunction = families["relation"] <= _CONJUNCTIONS or any(
        partner.token.sem in _NO_ADPOSITIONS for partner in word.partners
    )
    return not (is_conjunction or is_partitive)


def _is_prenominal(word: Word) -> bool:
    if not word.partners:
        return "article" in word.entry.families
    return any(
        p.token.sem in _MODIFIERS or (p.token.sem in _DETERMINERS and p.token.cat is not NP)
        for p in word.partners
    ) or ("article" in word.entry.families and "pronoun" not in word.entry.families)


def nearest_noun(pairing: Pairing, word: Word, step: int) -> Word | None:
    """The first noun on one side of a word, if only determiners and modifiers come between."""
    place = word.place + step
    while 0 <= place < len(pairing.target):
        neighbour = pairing.target[place]
        if is_noun(neighbour):
            return neighbour
        if not _is_prenominal(neighbour):
            break
        place += step
    return None


def is_noun(word: Word) -> bool:
    nouns = [partner for partner in word.partners if partner.token.sem in NOMINALS]
    return any(not word.entry.is_filler or noun in word.backers for noun in nouns)
