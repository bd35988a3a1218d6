"""The predicate of a clause in a head-final language, and the tense that its endings show."""

from itertools import takewhile

from parabox_core.category import head
from parabox_core.semtags import EVENTS
from parabox_projector.support.clauses import AUXILIARY_SEMTAGS, Clause
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_ENDINGS = frozenset({"negation", "modal", "auxiliary"})
_PAST_SEMTAGS = frozenset({"PST", "EPS", "EXT", "PFT"})
_VERBS = EVENTS | AUXILIARY_SEMTAGS
_PAST_MODALS = frozenset({"could", "would", "might"})
_PAST = frozenset({"past"})
_SPANS = (("Start",), ("Duration",))


def predicate_of(pairing: Pairing, clause: Clause) -> list[Word]:
    """The last word that stands for the clause's predicate, with the endings after it."""
    for index in (clause.predicate, *reversed(clause.auxiliaries)):
        partners = pairing.source[index].partners
        if own := [word for word in partners if "marker" not in word.entry.families]:
            verb = max(own, key=lambda it: (it.has("aspect.verb"), not is_ending(it), it.place))
            return [verb, *takewhile(_goes_on, pairing.target[verb.place + 1 :])]
    return []


def tenses_of(pairing: Pairing, clause: Clause) -> frozenset[str]:
    """The tenses that the clause may have."""
    group = predicate_of(pairing, clause)
    group += [word for index in clause.auxiliaries for word in pairing.source[index].partners]
    marked = [it for it in group if "tense" in it.entry.families and not _is_advice(pairing, it)]
    # つもり is a future, unless it is the verb `intend` itself.
    marked = [it for it in marked if not (it.has("tense.future") and it.token.sns)]
    if past := [word for word in marked if word.has("tense.past")]:
        # A change that has come about is a present state: 疲れた is "am tired".
        is_adjective = pairing.source[clause.predicate].token.sem not in EVENTS
        is_change = past[0] is group[0] and past[0].entry.values("aspect") == {"verb"}
        return _PAST | {"state"} if is_adjective and is_change else _PAST
    tenses = frozenset(pairing.lexicon.grammar.unmarked_tenses)
    if marked:
        tenses = max(marked, key=lambda word: word.place).entry.values("tense")
    if any(word.has("modal.probably") for word in pairing.target):
        # After `probably`, だろう may guess at the present.
        tenses |= {"present", "state"} if "future" in tenses else set()
    if _lasts_until_now(pairing, clause):
        tenses |= {"perfect"}
    # A clause that comes before the main one, with no past of its own, is at that one's time.
    later = pairing.target[group[0].place :] if group else []
    return tenses | _PAST if any(word.has("tense.past") for word in later) else tenses


def check_final_tense(pairing: Pairing) -> None:
    """A past at the very end needs one in the English, even after a modal: べきだった."""
    marked = [word for word in pairing.target if "tense" in word.entry.families]
    if not marked or not marked[-1].has("tense.past"):
        return
    if _is_advice(pairing, marked[-1]):
        return
    is_state = any(it.token.sns and it.token.sem not in EVENTS for it in marked[-1].partners)
    is_state = is_state and marked[-1].entry.values("aspect") == {"verb"}
    if not (is_state or any(map(_is_past, pairing.source))):
        pairing.report("tense", True, [], marked[-1:])


def check_moods(pairing: Pairing) -> None:
    """An order is no statement, and what only seems so is no fact."""
    categories = (it.token.cat for it in pairing.source if it.token.sem in _VERBS)
    first = next(filter(None, categories), None)
    is_statement = first is not None and head(first).feature != "b"
    for word in pairing.target:
        has_copula = any(it.has("auxiliary.be") for it in pairing.target[word.place + 1 :][:1])
        is_order = word.has("mood.order") and is_statement
        is_guess = word.has("mood.seeming") and has_copula
        if is_order or (is_guess and not word.partners):
            pairing.report("modal", False, [], [word])


def _is_past(english: Word) -> bool:
    """By its semtag, or by its form where the semtag has no tense."""
    token = english.token
    feature = head(token.cat).feature if token.cat and token.sem == "EXS" else ""
    if feature == "pt" or (
        feature == "dcl" and token.form.endswith("ed") and token.form != token.sym
    ):
        return True
    is_listed = english.has("tense.past") or english.entry.key in _PAST_MODALS
    return token.sem in _PAST_SEMTAGS or is_listed


def _is_advice(pairing: Pairing, verb: Word) -> bool:
    """Advice takes a past form, and tells of no past: 寝た方がいい."""
    return any(it.has("mood.advice") for it in pairing.target[verb.place + 1 :][:1])


def _lasts_until_now(pairing: Pairing, clause: Clause) -> bool:
    """A state with a start or a duration is in the present, where English has `has been`."""
    verbs = [pairing.source[index].token for index in (*clause.auxiliaries, clause.predicate)]
    is_state = any(it.sym == "be" for it in verbs) and verbs[-1].sem != "EXG"
    return is_state and any(it.token.rol in _SPANS for it in pairing.source[clause.predicate :])


def is_ending(word: Word) -> bool:
    return not _ENDINGS.isdisjoint(word.entry.families)


def _goes_on(word: Word) -> bool:
    """Whether a word still belongs to the predicate before it, as a light verb does."""
    if word.has("degree.too"):
        return True
    return is_ending(word) or (word.token.sem == "NIL" and word.token.form.isalnum())
