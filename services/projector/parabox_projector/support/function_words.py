"""Quantifiers, modals, prepositions and their kin, where one choice rules out the others."""

from collections.abc import Collection

from parabox_core.category import PR
from parabox_core.semtags import EVENTS
from parabox_projector.graph import is_prop_word
from parabox_projector.support.lexicon import family_of
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_CODE_OF_FAMILY = {
    "quantifier": "quantifier",
    "modal": "modal",
    "wh": "question",
    "relation": "relation",
    "degree": "relation",
    "article": "article",
}
_FAMILIES_OF_SEMTAG = {
    **dict.fromkeys(["AND", "DIS", "QUV"], ("quantifier", "article", "relation")),
    **dict.fromkeys(["REL", "SUB", "COO", "GRP", "BUT", "IMP"], ("relation", "degree")),
    **dict.fromkeys(["MOR", "LES", "TOP", "BOT", "APX"], ("degree",)),
    **dict.fromkeys(["DEF", "PRX", "DST"], ("article",)),
    **dict.fromkeys(["POS", "NEC"], ("modal",)),
    "QUE": ("wh",),
}
"""The families in which an English word's marks rule out all others, given its semtag."""
_IDIOMATIC_ROLES = frozenset({"Theme", "Stimulus", "Topic", "Patient", "Causer", "Experiencer"})
_TELLING_PARTICLES = frozenset({"on", "off", "in", "out", "up", "down"})


def is_function_word(word: Word) -> bool:
    entry = word.entry
    return (
        bool(entry.meanings and word.token.sem in _FAMILIES_OF_SEMTAG) or "sort" in entry.families
    )


def code_of(families: Collection[str], otherwise: str) -> str:
    """The code for a finding about a word of these families."""
    return next((code for family, code in _CODE_OF_FAMILY.items() if family in families), otherwise)


def check_function_word(pairing: Pairing, word: Word) -> None:
    if others := _of_another_sort(word):
        pairing.report_mistranslated(_code(word), True, word, others)
    elif word.shares_meaning():
        if _loses_its_sort(word):
            pairing.report_mistranslated(_code(word), False, word, word.partners)
    elif _is_idiomatic(pairing, word):
        for partner in word.partners:
            partner.settled = partner.settled or "relation" in partner.entry.families
    elif rivals := [partner for partner in word.partners if _is_rival(pairing, word, partner)]:
        code = _code(word)
        # Languages disagree on definiteness too often for it to prove a shift.
        pairing.report_mistranslated(code, code != "article", word, rivals)
    elif unfit := _unfit_for_role(pairing, word):
        pairing.report_mistranslated("relation", False, word, unfit)
    elif not (word.is_backed or _may_go_unsaid(pairing, word)):
        pairing.report_untranslated(_code(word), word)


def _code(word: Word) -> str:
    if "sort" in word.entry.families and word.token.sem != "QUE":
        return "quantifier"
    families = word.entry.families.keys() & _FAMILIES_OF_SEMTAG.get(word.token.sem, ())
    return code_of(families, "word")


def _of_another_sort(word: Word) -> list[Word]:
    """The partners that range over something else: "niemand" for "nothing"."""
    if "sort" not in word.entry.families or _keeps_its_sort(word, word.partners):
        return []
    return [partner for partner in word.partners if "sort" in partner.entry.families]


def _keeps_its_sort(word: Word, others: list[Word]) -> bool:
    return any(word.entry.values("sort") & other.entry.values("sort") for other in others)


def _loses_its_sort(word: Word) -> bool:
    """Whether the translation says less, as "nicht" does for "never", with no word for the rest."""
    if "sort" not in word.entry.families or word.token.sem not in ("NOT", "AND"):
        return False
    return not _keeps_its_sort(word, word.partners) and not any(
        partner.backers and not partner.entry.meanings for partner in word.partners
    )


def _is_idiomatic(pairing: Pairing, word: Word) -> bool:
    """Whether the verb chooses the word, so that another verb may choose any: "suffer from"."""
    if word.token.sem != "REL" or not word.entry.is_filler:
        return False
    if word.token.cat is PR:
        verb = _verb_before(pairing, word)
        return "~" in verb.token.sym and not pairing.is_light_verb(verb)
    if not _IDIOMATIC_ROLES.intersection(word.token.rol):
        return False
    theirs = [mark for partner in word.partners for mark in partner.entry.meanings]
    opposites = pairing.english.opposites
    return not any({mark, other} in opposites for mark in word.entry.meanings for other in theirs)


def _verb_before(pairing: Pairing, word: Word) -> Word:
    return next((w for w in pairing.source[word.index :: -1] if w.token.sem in EVENTS), word)


def _is_rival(pairing: Pairing, word: Word, partner: Word) -> bool:
    """Whether the partner means something else of the same kind: "nach" for "before"."""
    families = _FAMILIES_OF_SEMTAG.get(word.token.sem, ())
    return any(
        _rules_out(pairing, word, partner, mark, other)
        for mark in word.entry.meanings
        if (family := family_of(mark)) in families
        for other in partner.entry.meanings
        if family_of(other) == family
    )


def _rules_out(pairing: Pairing, word: Word, partner: Word, mark: str, other: str) -> bool:
    family, is_backed = family_of(mark), partner in word.backers
    # A gloss is only the commonest of a word's meanings.
    if pairing.lexicon.is_empty and is_backed:
        return False
    if {mark, other} in pairing.english.opposites:
        # "A whale is a mammal" speaks of the kind, with either article.
        return not (family == "article" and word.token.sem == "AND")
    # Languages choose their demonstratives and their commonest prepositions by idiom.
    if family == "article" or (word.entry.is_filler and partner.entry.is_filler):
        return False
    return not (is_backed and family in ("relation", "wh"))


def _unfit_for_role(pairing: Pairing, word: Word) -> list[Word]:
    """The adpositions that cannot express a preposition's role, as "über" cannot a destination."""
    roles = word.token.rol if word.token.sem == "REL" else ()
    fitting = pairing.english.relations_of_role.get(roles[0]) if roles else None
    adpositions = [w for w in word.partners if w.entry.families.keys() & {"relation", "degree"}]
    if not fitting or any(fitting & other.entry.values("relation") for other in adpositions):
        return []
    return adpositions


def _may_go_unsaid(pairing: Pairing, word: Word) -> bool:
    if word.token.cat is PR and word.entry.key in _TELLING_PARTICLES:
        verb = _verb_before(pairing, word)
        if pairing.is_light_verb(verb) and verb.token.sym.count("~") < 2:
            # After a verb that says little, the particle is the meaning: "turn on", "go out".
            return any(partner in word.backers for partner in verb.partners)
    if is_prop_word(word.token) or (word.token.sem == "DIS" and word.has("article.a")):
        return True
    if word.token.sem == "CON":
        # The noun in "each person" and "no one" only says which sort is meant.
        return _keeps_its_sort(word, pairing.source[word.index - 1].partners)
    return (word.entry.is_filler and word.token.sem != "APX") or word.token.sem in ("DST", "PRX")
