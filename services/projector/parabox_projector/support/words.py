"""Every word that no other check has settled needs a counterpart that translates it."""

from parabox_core.semtags import NAMES
from parabox_projector.support.clauses import is_auxiliary
from parabox_projector.support.lexicon import family_of
from parabox_projector.support.pairing import Pairing, Word

_OFTEN_UNLINKED = 0.5
_SILENT_SEMTAGS = frozenset({"NIL", "EMP", "PFT", "PRG"})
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
    **dict.fromkeys(["REL", "SUB", "COO", "GRP", "BUT", "IMP"], ("relation",)),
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
    elif not (word.is_backed() or _shares_meaning(word) or _is_light(word)):
        _report_unbacked(pairing, word, "word")


def _shares_meaning(word: Word) -> bool:
    meanings, kinds = word.entry.meanings, word.entry.values("auxiliary")
    return any(
        meanings & partner.entry.meanings or kinds & partner.entry.values("auxiliary")
        for partner in word.partners
    )


def _is_light(word: Word) -> bool:
    """Whether an English word says so little that a translation may do without it."""
    if word.token.sym == "be":
        return not any(partner.has("auxiliary.have") for partner in word.partners)
    return word.entry.is_filler and not word.token.sns


def _check_closed(pairing: Pairing, word: Word) -> None:
    if rivals := _rivals(pairing, word):
        _report(pairing, _code(word), True, word, rivals)
    elif _shares_meaning(word):
        sorts = word.entry.values("sort")
        if sorts and not any(sorts & partner.entry.values("sort") for partner in word.partners):
            # "nicht" says less than "never", unless a noun or an adverb supplies the rest.
            if not any(w.backers and not w.entry.meanings for w in word.partners):
                _report(pairing, _code(word), False, word, word.partners)
    elif not (word.is_backed() or _may_go_unsaid(word)):
        _report_unbacked(pairing, word, _code(word))


def _may_go_unsaid(word: Word) -> bool:
    return word.entry.is_filler or word.token.sem in ("DST", "PRX") and bool(word.token.sns)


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
        return not pairing.lexicon.is_empty or partner not in word.backers
    # Languages choose their commonest prepositions and articles by idiom.
    if word.entry.is_filler and partner.entry.is_filler:
        return False
    lenient = pairing.lexicon.is_empty or family_of(mark) in ("relation", "wh")
    return not (lenient and partner in word.backers)


def _code(word: Word) -> str:
    families = _FAMILIES_OF_SEMTAG.get(word.token.sem, ("quantifier",))
    return next((_CODES[family] for family in families if family in word.entry.families), "word")


def _report_unbacked(pairing: Pairing, word: Word, code: str) -> None:
    own = [w for w in word.partners if not w.is_backed() and not w.entry.is_filler]
    if (
        not own
        and not word.vetoed
        and not any(w.token.sym == word.token.sym for w in word.partners)
    ):
        # A word that was merged into its neighbour's translation may well be said by it.
        pairing.report("dropped", not word.partners and bool(word.token.sns), [word], word.partners)
    else:
        _report(pairing, code, word.vetoed, word, own or word.partners)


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
    if not entry.meanings and entry.number is None and word.gloss.unlinked >= _OFTEN_UNLINKED:
        return
    code = next((_CODES[family] for family in _CODES if family in entry.families), "added")
    if entry.number is not None:
        code = "number"
    contradicts = word.vetoed if word.partners else bool(word.gloss.english)
    pairing.report(code, contradicts, [], [word])


def _is_open(word: Word) -> bool:
    """Whether an English word is one that may take several words to translate."""
    return bool(word.token.sns) and word.token.sem not in NAMES
