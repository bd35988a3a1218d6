"""To be is not to have, to become or to seem, though parallel text links them all."""

from parabox_projector.support.pairing import Pairing
from parabox_projector.support.phrases import participant
from parabox_projector.support.predicates import Predicate

_ADJECTIVES = frozenset({"IST", "COL", "DEG", "MOR", "TOP"})
_THINGS = frozenset({"CON", "ROL", "PER"})


def check_copulas(pairing: Pairing, predicates: list[Predicate]) -> None:
    for predicate in predicates:
        if predicate.english and predicate.english[-1].token.sym in ("be", "have"):
            _check_copula(pairing, predicate)


def _check_copula(pairing: Pairing, predicate: Predicate) -> None:
    main, verb, clause = predicate.main, predicate.english[-1], predicate.clause
    # "There is" and "it is cold" take any light verb.
    if not clause.subject or pairing.source[clause.subject.head].token.sem == "NIL":
        return
    kinds = {kind for word in predicate.auxiliaries for kind in word.entry.values("auxiliary")}
    if main.token.sem in _ADJECTIVES:
        # "was surprised" may be an event, as well as a state.
        is_event = verb.token.sem == "PST" and main.entry.key.endswith("ed")
        if kinds == {"become"} and not predicate.verb and not is_event:
            pairing.report_mistranslated("word", True, verb, predicate.auxiliaries)
        elif not kinds and predicate.verb and predicate.verb.partners == [verb]:
            pairing.report("word", False, [verb], [predicate.verb])
    elif clause.objects and not predicate.verb:
        complement = participant(pairing, clause.objects[0])
        if complement is None or complement.english.token.sem not in _THINGS:
            return
        if kinds and verb.token.sym not in kinds:
            pairing.report_mistranslated("word", True, verb, predicate.auxiliaries)
        elif complement.adposition and pairing.source[complement.phrase.start].has("article.a"):
            pairing.report("relation", False, [verb], [complement.adposition])
