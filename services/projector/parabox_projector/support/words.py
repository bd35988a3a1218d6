"""Every word that no other check has settled needs a counterpart that translates it."""

from itertools import pairwise

from parabox_core.semtags import NAMES, TENSES
from parabox_projector.support.clauses import is_auxiliary
from parabox_projector.support.function_words import (
    check_function_word,
    code_of,
    is_function_word,
)
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.phrases import is_noun
from parabox_projector.support.word import Word

_OFTEN_UNLINKED = 0.5
_SILENT_SEMTAGS = frozenset({"NIL", "EMP", "PFT", "PRG"})
_MODAL_SEMTAGS = frozenset({"POS", "NEC"})
_SECOND_HALVES = frozenset({"REL", "NIL", "CON", "IST"})
_GRADABLE = frozenset({"IST", "DEG", "QUV"})
_NEVER_IDLE = frozenset({"modal", "quantifier", "number"})


def check_words(pairing: Pairing) -> None:
    for word in pairing.source:
        if not word.settled and word.token.sem not in _SILENT_SEMTAGS:
            _check_english(pairing, word)
    for word in pairing.target:
        if word.settled or word.is_backed:
            continue
        if word.entry.is_filler:
            _check_filler(pairing, word)
        elif not word.shares_meaning():
            _check_target(pairing, word)


def _check_english(pairing: Pairing, word: Word) -> None:
    if is_function_word(word):
        check_function_word(pairing, word)
    elif not (_is_backed(word) or word.shares_meaning() or _says_little(pairing, word)):
        pairing.report_untranslated("word", word)


def _is_backed(english: Word) -> bool:
    """The "hat" of "hat gelesen" goes with any past, so the participle must speak for itself."""
    sense = english.token.sns
    own = [it for it in english.partners if "auxiliary" not in it.entry.families]
    if english.is_backed and len(own) < len(english.partners) and english.vetoed:
        return any(it in english.backers for it in own) or all(it.token.sns != sense for it in own)
    return english.is_backed


def _says_little(pairing: Pairing, word: Word) -> bool:
    """Whether a translation may do without this English word."""
    token = word.token
    if is_auxiliary(token) and token.sem not in _MODAL_SEMTAGS:
        return True
    if token.sym == "do" and token.sem in TENSES:
        return True
    if token.sym == "be":
        return not any(partner.has("auxiliary.have") for partner in word.partners)
    if token.sem == "DEG" and any("auxiliary" in it.entry.families for it in word.partners):
        # A unit may name its own scale, and leave only a copula for the adjective: 歳, "years old".
        return any(it.token.sem == "UOM" for backer in word.backers for it in backer.partners)
    if token.sns and pairing.is_light_verb(word):
        # "get up" is one verb in other languages, and its second half vouches for that verb.
        return any(
            half.index > word.index and half.token.sem in _SECOND_HALVES and half in verb.backers
            for verb in word.partners
            if not verb.entry.is_filler
            for half in verb.partners
        )
    return word.entry.is_filler and not token.sns


def _check_filler(pairing: Pairing, word: Word) -> None:
    """Before an adjective or a number, a spare "zu" is "too" and a spare "über" is "more than"."""
    if word.partners or "degree" not in word.entry.families:
        return
    graded = {"QUC"} if word.has("degree.more") else _GRADABLE if word.has("degree.too") else ()
    following = pairing.target[word.place + 1 : word.place + 2]
    if any(partner.token.sem in graded for other in following for partner in other.partners):
        _check_target(pairing, word)


def _check_target(pairing: Pairing, word: Word) -> None:
    if "auxiliary" in word.entry.families or _helps_to_translate(pairing, word):
        return
    if _strengthens_demonstrative(pairing, word):
        return
    is_open = not word.entry.meanings and word.entry.number is None
    if is_open and word.gloss.unlinked >= _OFTEN_UNLINKED:
        return
    code = "number" if word.entry.number is not None else code_of(word.entry.families, "added")
    # Languages scatter words such as "schon" and "noch" more freely than English does.
    is_known = (
        bool(word.gloss.english) and not word.partners and "adverb" not in word.entry.families
    )
    contradicts = word.vetoed or is_known or code in _NEVER_IDLE or word.has("degree.less")
    pairing.report(code, contradicts, [], [word])


def _strengthens_demonstrative(pairing: Pairing, word: Word) -> bool:
    """ "das hier" and "das Buch hier" are "this" and "this book"."""
    before = pairing.target[max(word.place - 2, 0) : word.place]
    if before[1:] and not is_noun(before[1]):
        before = before[1:]
    pointed = (partner for other in before for partner in other.partners)
    return any(word.entry.values("pointer") & it.entry.values("article") for it in pointed)


def _helps_to_translate(pairing: Pairing, word: Word) -> bool:
    """Whether a target word is a part of some English word's translation."""
    is_adverb = not word.entry.families.keys().isdisjoint(("degree", "adverb"))
    if not is_adverb and any(b.token.sns and b.token.sem not in NAMES for b in word.backers):
        return True
    halves = [
        half for p in word.partners if p.token.sns for half in p.backers if half in p.partners
    ]
    # A verb may take its object through a preposition: "gegen das Gesetz verstoßen".
    governs = word.token.sem == "REL" and word.entry.values("relation") - {"without"}
    if halves and (word.has("filler.light") or governs):
        return True
    if word.has("filler.motion") and any("relation" in half.entry.families for half in halves):
        return True
    return _is_half_of_phrase(pairing, word) or any(
        word.entry.meanings & _unsaid_meanings(english) for english in pairing.source
    )


def _is_half_of_phrase(pairing: Pairing, word: Word) -> bool:
    """Whether the word and its neighbour are listed together, as "immer noch" is."""
    neighbours = pairing.target[max(word.place - 1, 0) : word.place + 2]
    return any(
        pairing.lexicon.lists(f"{first.entry.key}~{second.entry.key}")
        for first, second in pairwise(neighbours)
        if first.partners or second.partners
    )


def _unsaid_meanings(word: Word) -> frozenset[str]:
    return word.entry.meanings.difference(*(partner.entry.meanings for partner in word.partners))
