"""Each clause must keep its tense. A perfect counts as a past."""

from parabox_core.category import head
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.predicates import Predicate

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
_MODAL_TENSES = {"can": "present", "ca": "present", "must": "present"}
_CONDITIONALS = frozenset({"would", "'d"})


def check_tense(pairing: Pairing, predicate: Predicate) -> None:
    expected = _english_tenses(predicate)
    if not expected:
        return
    verdict = predicate.tenses
    if verdict and expected & verdict.likely:
        return
    if "state" in expected and predicate.has_present_auxiliary and not predicate.verb:
        return
    if verdict and "present" in verdict.likely and "future" in expected:
        # A present can tell of the future, but only a word such as "tomorrow" shows that it does.
        if not any(word.has("time.future") for word in pairing.target):
            pairing.report("tense", False, predicate.english, predicate.words)
        return
    if not predicate.words and "present" in expected and not pairing.lexicon.is_empty:
        return
    if verdict is None or expected & verdict.possible or "conditional" in expected:
        pairing.report("tense", False, predicate.english, predicate.words)
    elif pairing.report("tense", True, predicate.english, predicate.words):
        _retag(pairing, predicate, verdict.likely)


def _english_tenses(predicate: Predicate) -> set[str]:
    """The tenses that could translate the clause: none if it has no tense of its own."""
    if not predicate.english:
        return set()
    finite, *rest = predicate.english
    if finite.token.sem == "FUT" and finite.entry.key in _CONDITIONALS:
        return {"conditional"}
    tense = _TENSE_OF_SEMTAG.get(finite.token.sem) or _MODAL_TENSES.get(finite.entry.key)
    if tense is None or finite.token.sym == "let":
        return set()
    if tense == "future":
        # "The train leaves at nine" is a future with a present form.
        return {"future"} if finite.has("tense.future") else {"future", "present"}
    forms = [head(word.token.cat).feature for word in rest if word.token.cat]
    if tense == "past":
        # "ist geschlossen" is a perfect of "closed", but not of "was closed".
        is_ambiguous = predicate.has_present_auxiliary and any(
            word.has("auxiliary.be") for word in predicate.auxiliaries
        )
        if "pss" in forms:
            return {"past-state"} if is_ambiguous else {"past-state", "past"}
        return {"past"}
    if any(word.token.sem == "FUT" for word in rest):
        return {"future"}
    if "pt" in forms:
        return {"past", "perfect", "past-state"} if "pss" in forms else {"past", "perfect"}
    # After "is", a participle or an adjective names a state, as it may after a perfect's auxiliary.
    is_state = finite.has("auxiliary.be") and "ng" not in forms
    return {"present", "state"} if is_state else {"present"}


def _retag(pairing: Pairing, predicate: Predicate, found: frozenset[str]) -> None:
    found = frozenset("present" if tense == "state" else tense for tense in found)
    semtags = next((_SEMTAGS[tense] for tense in _SEMTAGS if tense in found), None)
    for word in predicate.words:
        if semtags and word.token.sem in _TENSE_OF_SEMTAG:
            pairing.rewrite(word, sem=semtags[word.token.sem.startswith("E")])
