"""Every word that no other check has settled needs a counterpart that translates it."""

from parabox_core.category import PR
from parabox_core.semtags import EVENTS, NAMES
from parabox_projector.support.clauses import is_auxiliary
from parabox_projector.support.lexicon import family_of
from parabox_projector.support.pairing import Pairing, Word

_OFTEN_UNLINKED = 0.5
_SILENT_SEMTAGS = frozenset({"NIL", "EMP", "PFT", "PRG"})
_TELLING_PARTICLES = frozenset({"on", "off", "in", "out", "up", "down"})
_NEVER_IDLE = frozenset({"modal", "quantifier", "number"})
_CODES = {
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


def check_words(pairing: Pairing) -> None:
    for word in pairing.source:
        if not word.settled and word.token.start < word.token.end:
            _check_english(pairing, word)
    for word in pairing.target:
        if not word.settled and not word.entry.is_filler:
            _check_target(pairing, word)


def _check_english(pairing: Pairing, word: Word) -> None:
    token, entry = word.token, word.entry
    if token.sem in _SILENT_SEMTAGS or (entry.is_filler and not entry.marks):
        return
    if entry.meanings and token.sem in _FAMILIES_OF_SEMTAG or "sort" in entry.families:
        _check_closed(pairing, word)
    elif is_auxiliary(token) and token.sem not in ("POS", "NEC"):
        return
    elif not (word.is_backed() or _shares_meaning(word) or _is_light(pairing, word)):
        _report_unbacked(pairing, word, "word")


def _shares_meaning(word: Word) -> bool:
    meanings, kinds = word.entry.meanings, word.entry.values("auxiliary")
    return any(
        meanings & partner.entry.meanings or kinds & partner.entry.values("auxiliary")
        for partner in word.partners
    )


def _is_light(pairing: Pairing, word: Word) -> bool:
    """Whether an English word says so little that a translation may do without it."""
    if word.token.sym == "be":
        return not any(partner.has("auxiliary.have") for partner in word.partners)
    if (
        word.token.sns
        and "filler.light" in pairing.english.entry(word.token.sym.partition("~")[0]).marks
    ):
        # "get up" and "take place" are one verb in other languages, which their other half vouches for.
        return any(
            other in partner.backers
            and other.index > word.index
            and other.token.sem in ("REL", "NIL", "CON", "IST")
            for partner in word.partners
            for other in partner.partners
            if not partner.entry.is_filler
        )
    return word.entry.is_filler and not word.token.sns


def _check_closed(pairing: Pairing, word: Word) -> None:
    if rivals := _rivals(pairing, word):
        code = _code(word)
        # Languages disagree on definiteness too often for it to prove a shift.
        _report(pairing, code, code != "article", word, rivals)
    elif _shares_meaning(word):
        sorts = word.entry.values("sort")
        if (
            sorts
            and word.token.sem not in ("CON", "QUC", "DIS")
            and not any(sorts & partner.entry.values("sort") for partner in word.partners)
        ):
            # "nicht" says less than "never", unless a noun or an adverb supplies the rest.
            if not any(w.backers and not w.entry.meanings for w in word.partners):
                _report(pairing, _code(word), False, word, word.partners)
    elif not (word.is_backed() or _may_go_unsaid(pairing, word)):
        _report_unbacked(pairing, word, _code(word))


def _may_go_unsaid(pairing: Pairing, word: Word) -> bool:
    if word.token.cat is PR and word.entry.key in _TELLING_PARTICLES:
        # After a verb that says little, the particle is the meaning: "turn on", "go out".
        verb = next((w for w in pairing.source[word.index :: -1] if w.token.sem in EVENTS), word)
        lemma = verb.token.sym.partition("~")[0]
        if "filler.light" in pairing.english.entry(lemma).marks:
            return any(partner in word.backers for partner in verb.partners)
    if word.token.sem == "CON":
        # The noun in "each person" and "no one" only says which sort is meant.
        sorts, quantifier = word.entry.values("sort"), pairing.source[word.index - 1]
        return any(sorts & partner.entry.values("sort") for partner in quantifier.partners)
    return word.entry.is_filler or word.token.sem in ("DST", "PRX")


def _rivals(pairing: Pairing, word: Word) -> list[Word]:
    """The partners that mean something else of the same kind: "before" for "after"."""
    ours = word.entry
    if sorts := ours.values("sort"):
        others = [p for p in word.partners if "sort" in p.entry.families]
        if others and not any(sorts & partner.entry.values("sort") for partner in others):
            return others
    if _shares_meaning(word):
        return []
    families = _FAMILIES_OF_SEMTAG.get(word.token.sem, ())
    return [
        partner
        for partner in word.partners
        if any(
            family_of(mark) == family_of(other) and _rules_out(pairing, word, partner, mark, other)
            for mark in ours.meanings
            if family_of(mark) in families
            for other in partner.entry.meanings
        )
    ]


def _rules_out(pairing: Pairing, word: Word, partner: Word, mark: str, other: str) -> bool:
    if {mark, other} in pairing.english.opposites:
        if family_of(mark) == "article" and word.token.sem == "AND":
            return False  # "A whale is a mammal" speaks of the kind.
        return not pairing.lexicon.is_empty or partner not in word.backers
    # Languages choose their demonstratives and their commonest prepositions by idiom.
    if family_of(mark) == "article" or (word.entry.is_filler and partner.entry.is_filler):
        return False
    lenient = pairing.lexicon.is_empty or family_of(mark) in ("relation", "wh")
    return not (lenient and partner in word.backers)


def _code(word: Word) -> str:
    if "sort" in word.entry.families and word.token.sem != "QUE":
        return "quantifier"
    families = _FAMILIES_OF_SEMTAG.get(word.token.sem, ())
    return next((_CODES[family] for family in families if family in word.entry.families), "word")


def _report_unbacked(pairing: Pairing, word: Word, code: str) -> None:
    own = [w for w in word.partners if not w.is_backed() and not w.entry.is_filler]
    if own:
        _report(pairing, code, word.vetoed, word, own)
    elif word.token.sns and all(partner.entry.is_filler for partner in word.partners):
        _report(pairing, "dropped", True, word, word.partners)
    else:
        # A word that was merged into its neighbour's translation may well be said by it.
        is_lost = not word.partners and not word.entry.is_filler
        pairing.report("dropped" if code == "word" else code, is_lost, [word], word.partners)


def _report(pairing: Pairing, code: str, contradicts: bool, word: Word, own: list[Word]) -> None:
    for partner in own:
        partner.settled = True
    if pairing.report(code, contradicts, [word], own) and contradicts:
        for partner in own:
            if partner.token.sym == word.token.sym:
                pairing.rewrite(partner, sym=partner.gloss.english or partner.entry.key, sns="")


def _check_target(pairing: Pairing, word: Word) -> None:
    entry = word.entry
    if _shares_meaning(word) or "auxiliary" in entry.families:
        return
    if word.is_backed() or any(_is_open(backer) for backer in word.backers):
        return
    if any(entry.meanings & w.entry.meanings and not _shares_meaning(w) for w in pairing.source):
        return
    if word.has("filler.light") and any(p.is_backed() and p.token.sns for p in word.partners):
        return
    if not entry.meanings and entry.number is None and word.gloss.unlinked >= _OFTEN_UNLINKED:
        return
    code = next((_CODES[family] for family in _CODES if family in entry.families), "added")
    if entry.number is not None:
        code = "number"
    is_known = bool(word.gloss.english) and not word.partners
    contradicts = word.vetoed or is_known or code in _NEVER_IDLE or word.has("degree.less")
    pairing.report(code, contradicts, [], [word])


def _is_open(word: Word) -> bool:
    """Whether an English word is one that may take several words to translate."""
    return bool(word.token.sns) and word.token.sem not in NAMES
