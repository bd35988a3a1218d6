"""Each negation on one side needs its own on the other."""

from parabox_core.category import is_modifier
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_NOT = "negation.not"
_CONCORD = "negation.concord"
_RESTRICTIVE = frozenset(
    {"few", "little", "only", "at~most", "hardly", "scarcely", "seldom", "rarely"}
)


def check_negations(pairing: Pairing) -> None:
    english, negators = (
        [word for word in side if _NOT in word.entry.marks and not word.settled]
        for side in (pairing.source, pairing.target)
    )
    answered = []
    for negation in english:
        if negation.token.sem in ("NIL", "ITJ"):
            answered += negation.partners
            continue
        own = [word for word in negation.partners if word.has(_NOT)]
        # Of two plain negators, the second undoes the first.
        plain = [word for word in own if not word.has(_CONCORD)]
        answered += [word for word in own if word not in plain[1:]]
        if not own:
            _report_dropped(pairing, negation)
    answered += _restrictions(pairing, negators)
    for word in negators:
        if word not in answered and not _is_excused(word, answered, pairing):
            word.settled = True
            if pairing.report("negation", True, [], [word]) and _can_negate(word):
                pairing.rewrite(word, sem="NOT", sym="not", sns="", rol=())
        elif word.has("sort.time") and not any(other.has("sort.time") for other in pairing.source):
            # "nie" says more than "not".
            pairing.report("quantifier", False, word.partners, [word])


def _restrictions(pairing: Pairing, negators: list[Word]) -> list[Word]:
    """The negators that only complete a word for "few" or "only": ほとんど…ない, しか…ない."""
    found = []
    for word in pairing.target:
        restricts = any(partner.entry.key in _RESTRICTIVE for partner in word.partners)
        if restricts and word.has("negation.restrictive"):
            own = [it for it in negators if it.place > word.place][:1]
            if own and not any(partner.has(_NOT) for partner in own[0].partners):
                own[0].settled = True
                found += own
            else:
                pairing.report("negation", True, word.partners, [word])
    return found


def check_negated_modals(pairing: Pairing) -> None:
    """A negation turns modals apart: "must not" is "darf nicht", and "muss nicht" only excuses."""
    for modal in pairing.source:
        if modal.token.sem != "NEC" or not (meaning := modal.entry.values("negated")):
            continue
        neighbours = pairing.source[max(modal.index - 1, 0) : modal.index + 2]
        own = [word for word in modal.partners if word.entry.values("negated")]
        if own and any(word.has(_NOT) for word in neighbours):
            for word in (modal, *own):
                word.settled = True
            if all(meaning.isdisjoint(word.entry.values("negated")) for word in own):
                pairing.report("modal", True, [modal], own)


def _report_dropped(pairing: Pairing, negation: Word) -> None:
    negation.settled = True
    if pairing.lexicon.is_empty and negation.is_backed:
        return
    certain = not pairing.lexicon.is_empty or all(w.gloss.english for w in negation.partners)
    if pairing.report("negation", certain, [negation], negation.partners) and certain:
        for word in negation.partners:
            if word.token.sem == "NOT" and _can_negate(word):
                pairing.rewrite(word, sem="NIL", sym=word.entry.key)


def _is_excused(word: Word, answered: list[Word], pairing: Pairing) -> bool:
    """Whether a negator that translates no negation leaves the meaning as it is."""
    if word.has(_CONCORD):
        agrees = any(other.index < word.index for other in answered) or any(
            other.has(_CONCORD) for other in answered
        )
        # Some are negative only in such company: "noch", "mai".
        excused = agrees or word.has("filler.homonym") or _answers_any(word)
    else:
        excused = any(other.has(_CONCORD) and other.index > word.index for other in answered)
    word.settled = word.settled or (
        excused and not word.partners and not word.has("filler.homonym")
    )
    return excused


def _answers_any(word: Word) -> bool:
    return any(p.has("quantifier.any") and p.has("sort.time") for p in word.partners)


def _can_negate(word: Word) -> bool:
    return word.token.cat is not None and is_modifier(word.token.cat)
