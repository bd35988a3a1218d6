"""Each clause must keep its tense. A perfect counts as a past."""

from parabox_core.category import head
from parabox_core.semtags import EVENTS
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.predicates import Predicate
from parabox_projector.support.word import Word

_TENSE_OF_SEMTAG = {
    "NOW": "present",
    "ENS": "present",
    "PST": "past",
    "EPS": "past",
    "FUT": "future",
    "EFS": "future",
}
_SEMTAGS = {"past": ("PST", "EPS"), "present": ("NOW", "ENS"), "future": ("FUT", "EFS")}
"""For each tense, the semtag of an auxiliary and that of a full verb."""
_DATES = frozenset({"CLO", "DOW", "DOM", "MOY"})
_NOT_PAST = ("present", "future", "conditional", "state")
_CONDITIONALS = frozenset({"would", "'d"})


def check_tense(pairing: Pairing, predicate: Predicate) -> None:
    expected = _english_tenses(predicate)
    if not expected or ("state" in expected and predicate.has_present_copula):
        return
    verdict = predicate.tenses
    if verdict is None:
        # A language that has a word list may leave the present unsaid.
        is_sure = not predicate.words and "present" in expected and not pairing.lexicon.is_empty
    elif expected & verdict.likely:
        is_sure = not (predicate.is_pluperfect and _is_plain_past(predicate))
    elif "future" in expected and "present" in verdict.likely:
        is_sure = _names_a_time(pairing) or _comes_to_be(predicate)
    elif "past" in expected and "present" in verdict.likely and _is_reported(pairing, predicate):
        is_sure = True
    elif expected & verdict.possible:
        is_sure = _is_glossed_alike(predicate)
    elif "conditional" in expected | verdict.likely:
        # In a subordinate clause, English says with a past what others say with a conditional.
        is_sure = "past" in expected | verdict.likely and _is_subordinate(pairing, predicate)
    elif pairing.lexicon.is_empty:
        # With no word list, an auxiliary that would explain the form goes unseen.
        is_sure = False
    else:
        if pairing.report("tense", True, predicate.english, predicate.words):
            _retag(pairing, predicate, verdict.likely)
        return
    if not is_sure:
        pairing.report("tense", False, predicate.english, predicate.words)


def _names_a_time(pairing: Pairing) -> bool:
    """A present can tell of the future, but only a word such as "tomorrow" shows that it does."""
    is_scheduled = any(word.token.sem in _DATES for word in pairing.source)
    return is_scheduled or any(word.has("time.future") for word in pairing.target)


def _comes_to_be(predicate: Predicate) -> bool:
    """A future's auxiliary may do without a copula: "das wird schön"."""
    is_state = predicate.main.token.sem not in EVENTS or predicate.main.has("auxiliary.be")
    return is_state and any(word.has("future.finite") for word in predicate.words)


def _is_reported(pairing: Pairing, predicate: Predicate) -> bool:
    """A subjunctive tells of the time of speaking: "sagte, er sei krank" is "said he was ill"."""
    subject = predicate.clause.subject
    if subject is None or pairing.source[subject.head].token.sym in ("speaker", "hearer"):
        return False
    follows_past = any(
        _TENSE_OF_SEMTAG.get(word.token.sem) == "past" for word in pairing.source[: subject.start]
    )
    return follows_past and any(word.has("mood.reported") for word in predicate.words)


def _is_subordinate(pairing: Pairing, predicate: Predicate) -> bool:
    before = pairing.source[: predicate.english[0].index]
    return any(word.token.sem in ("SUB", "EPS", "ENS") for word in before)


def _is_glossed_alike(predicate: Predicate) -> bool:
    """Whether the commonest translation of a lone verb is in the English verb's tense."""
    if predicate.auxiliaries or predicate.verb is None:
        return False
    main = predicate.main
    is_present = predicate.english[0].token.sem in ("ENS", "NOW")
    return predicate.verb.gloss.english == (main.token.sym if is_present else main.entry.key)


def _is_plain_past(predicate: Predicate) -> bool:
    finite = predicate.english[0]
    return finite.token.sem in ("EPS", "NOW") or not finite.has("auxiliary.have")


def _english_tenses(predicate: Predicate) -> set[str]:
    """The tenses that could translate the clause: none if it has no tense of its own."""
    if not predicate.english:
        return set()
    finite, *rest = predicate.english
    tense = _finite_tense(finite)
    if tense == "future":
        # "The train leaves at nine" is a future with a present form.
        return {"future"} if finite.has("tense.future") else {"future", "present"}
    forms = [head(word.token.cat).feature for word in rest if word.token.cat]
    if not tense and finite.has("modal.maybe"):
        return {"past", "perfect", "conditional"} if "pt" in forms else set(_NOT_PAST)
    if tense == "past" and "pss" in forms:
        # "ist geschlossen" is a perfect of "closed", but not of "was closed".
        return {"past-state"} if predicate.has_present_copula else {"past-state", "past"}
    if tense != "present":
        return {tense} if tense else set()
    if any(word.token.sem == "FUT" for word in rest):
        return {"future"}
    if "pt" in forms:
        return {"past", "perfect", "past-state"} if "pss" in forms else {"past", "perfect"}
    # After "is", a participle or an adjective names a state, as it may after a perfect's auxiliary.
    is_state = finite.has("auxiliary.be") and ("ng" not in forms or "pss" in forms)
    return {"present", "state"} if is_state else {"present"}


def _finite_tense(verb: Word) -> str:
    token = verb.token
    if token.sem == "FUT" and verb.entry.key in _CONDITIONALS:
        return "conditional"
    if token.sym == "let" and token.sem == "FUT":
        return ""
    if token.sem in _TENSE_OF_SEMTAG:
        return _TENSE_OF_SEMTAG[token.sem]
    # A modal or a timeless truth has no tense in the DRS, but a past form would still change it.
    if token.cat is None or head(token.cat).feature not in ("dcl", "q"):
        return ""
    if token.sem == "EXS" and verb.entry.key in (token.sym, f"{token.sym}s"):
        return "present"
    return min(verb.entry.values("tense"), default="")


def _retag(pairing: Pairing, predicate: Predicate, found: frozenset[str]) -> None:
    found = frozenset("present" if tense == "state" else tense for tense in found)
    semtags = next((_SEMTAGS[tense] for tense in _SEMTAGS if tense in found), None)
    for word in predicate.words:
        if semtags and word.token.sem in _TENSE_OF_SEMTAG:
            pairing.rewrite(word, sem=semtags[word.token.sem.startswith("E")])
