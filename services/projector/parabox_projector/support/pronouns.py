"""Pronouns and possessives must keep their person, gender and number."""

from collections.abc import Collection

from parabox_core.category import head, is_modifier, is_punctuation
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.phrases import nearest_noun
from parabox_projector.support.predicates import Predicate
from parabox_projector.support.word import Word

_PRONOUN_SEMTAGS = frozenset({"PRO", "HAS", "REF", "EMP"})
_THIRD_PERSON_SEMTAGS = frozenset({"PER", "ROL", "CON", "AND", "DIS", "NOT", "QUE"})
_THIRD_PERSONS = frozenset({"he", "she", "it", "they"})
_LAYERS = {
    "I": {"sym": "speaker", "sns": ""},
    "we": {"sym": "speaker", "sns": ""},
    "he": {"sym": "male", "sns": "male.n.02"},
    "she": {"sym": "female", "sns": "female.n.02"},
    "they": {"sym": "person", "sns": "person.n.01"},
    "you": {"sym": "hearer", "sns": ""},
    "it": {"sym": "entity", "sns": "entity.n.01"},
}
"""The layers of each person, in the order in which an ambiguous pronoun is read."""


def check_pronouns(pairing: Pairing, predicates: list[Predicate]) -> None:
    subjects = {p.clause.subject.head: p for p in predicates if p.clause.subject}
    for word in pairing.source:
        if word.token.sem in _PRONOUN_SEMTAGS and _persons(word) and not word.settled:
            word.settled = True
            _check_pronoun(pairing, word, subjects.get(word.index))
    for word in pairing.target:
        if word.settled or not _persons(word):
            continue
        if not word.entry.is_filler or _is_added_clitic(word, predicates):
            _check_added(pairing, word)


def _persons(word: Word) -> frozenset[str]:
    return word.entry.values("pronoun")


def _check_pronoun(pairing: Pairing, pronoun: Word, predicate: Predicate | None) -> None:
    """`predicate` is the one whose subject the pronoun is."""
    fitting = [word for word in pronoun.partners if _fits(pairing, pronoun, word)]
    if pronoun.token.sem == "PRO" and not predicate and not _has_antecedent(pairing, pronoun):
        fitting = [word for word in fitting if not _is_only_reflexive(word)]
    if fitting:
        for word in fitting:
            word.settled = True
        if predicate and not pairing.lexicon.is_empty:
            _check_agreement(pairing, pronoun, fitting[0], predicate)
        return
    # A filler may be some other word of the same form, unless it stands for an object.
    is_object = pronoun.token.sem == "PRO" and predicate is None
    others = [w for w in pronoun.partners if _persons(w) and (is_object or not w.entry.is_filler)]
    if others:
        _report_other(pairing, pronoun, others, _persons(others[0]))
    elif predicate:
        _check_dropped_subject(pairing, pronoun, predicate)
    elif not _is_said_otherwise(pairing, pronoun):
        certain = is_object and "it" not in _persons(pronoun) and not pairing.lexicon.is_empty
        pairing.report("pronoun", certain, [pronoun], pronoun.partners)


def _fits(pairing: Pairing, pronoun: Word, word: Word) -> bool:
    if _persons(pronoun) & _persons(word):
        # An Italian article is spelt like an object pronoun.
        return not (pronoun.token.sem == "HAS" and word.has("article.the"))
    return pairing.lexicon.is_empty and word in pronoun.backers


def _is_only_reflexive(word: Word) -> bool:
    return word.has("case.reflexive") and {"he", "she"} <= _persons(word)


def _has_antecedent(pairing: Pairing, pronoun: Word) -> bool:
    """Whether it may be the subject again, as after a preposition: "she took it with her"."""
    return pairing.source[pronoun.index - 1].token.sem == "REL"


def _check_agreement(pairing: Pairing, pronoun: Word, word: Word, predicate: Predicate) -> None:
    """The verb tells which reading a subject has: "sie ist" is she, and "sie sind" is they."""
    is_object = word.has("case.object")
    if (_persons(word) == _persons(pronoun) and not is_object) or predicate.is_converse:
        return
    verdict = predicate.persons
    agreeing = (pronoun.has("pronoun.you") and word.entry.values("addressee")) or _persons(pronoun)
    if verdict is None or agreeing & verdict.possible:
        return
    if not is_object and (readings := _persons(word) & verdict.likely - _persons(pronoun)):
        _report_other(pairing, pronoun, [word], readings)
    elif is_object and predicate.main in predicate.english:
        # "mi ha sentito" is not "I heard", though "mi dispiace" is "I am sorry".
        pairing.report("pronoun", False, [pronoun], [word])


def _check_dropped_subject(pairing: Pairing, pronoun: Word, predicate: Predicate) -> None:
    grammar = pairing.lexicon.grammar
    verdict = predicate.persons if grammar.drops_subjects or pairing.lexicon.is_empty else None
    if grammar.drops_pronouns or (verdict and _persons(pronoun) & verdict.likely):
        return
    words = pronoun.partners or predicate.words
    if verdict and not _persons(pronoun) & verdict.possible:
        _report_other(pairing, pronoun, words, verdict.likely)
    else:
        pairing.report("pronoun", False, [pronoun], words)


def _is_said_otherwise(pairing: Pairing, pronoun: Word) -> bool:
    """Whether an object or a possessor needs no pronoun among its partners."""
    if pairing.lexicon.grammar.drops_pronouns or pronoun.token.sem == "EMP":
        return True
    persons = _persons(pronoun)
    if pronoun.token.sem == "HAS":
        # A possessor goes without saying where it takes part in the event: "wusch die Hände".
        return bool(persons & _participants(pairing, before=pronoun))
    if pronoun.token.sem == "REF" and any(word.has("adverb.self") for word in pronoun.partners):
        return True
    # It may lean on the word before it: "darüber" is "about it".
    hosts = (*pronoun.partners, *pairing.source[pronoun.index - 1].partners)
    if any(persons & word.entry.values("enclitic") for word in hosts):
        return True
    for word in pairing.target:
        if persons & _persons(word) and _is_spare_clitic(pairing, word):
            word.settled = True
            pronoun.pair(word)
            return True
    return False


def _is_spare_clitic(pairing: Pairing, word: Word) -> bool:
    """Whether the analysis took an object pronoun for a part of the verb, or for nothing."""
    is_free = not word.settled and not any(p.entry.meanings for p in word.partners)
    return is_free and word.has("case.object") and not nearest_noun(pairing, word, 1)


def _is_added_clitic(word: Word, predicates: list[Predicate]) -> bool:
    """Before a verb, a spare "le" is no article."""
    if word.partners or not (word.has("case.object") and word.has("article.the")):
        return False
    return any(verb.place == word.place + 1 for p in predicates for verb in p.words)


def _check_added(pairing: Pairing, word: Word) -> None:
    """A pronoun that translates none must be a reflexive, or some other word of the same form."""
    has_other_use = word.has("filler.homonym") or len(word.entry.meanings) > len(_persons(word))
    if word.partners and (has_other_use or pairing.lexicon.is_empty):
        return
    if "auxiliary" in word.entry.families:
        return
    word.settled = True
    if any(_stands_for(word, partner) for partner in word.partners):
        return
    if word.has("pronoun.you") and not word.has("case.object") and _is_order(pairing):
        return
    repeats = _persons(word) & _participants(pairing)
    if not (repeats and word.has("case.reflexive")):
        pairing.report("pronoun", not repeats, word.partners, [word])


def _stands_for(word: Word, partner: Word) -> bool:
    """Whether the English word is a pronoun in all but name: an impersonal "you", or "let's"."""
    persons = _persons(partner) or ({"we"} if partner.token.sym == "speaker" else set())
    return bool(_persons(word) & persons)


def _is_order(pairing: Pairing) -> bool:
    """Whether the English is an imperative, whose hearer another language may name."""
    categories = (word.token.cat for word in pairing.source if word.token.cat)
    first = next((it for it in categories if not (is_modifier(it) or is_punctuation(it))), None)
    return first is not None and head(first).feature == "b"


def _participants(pairing: Pairing, before: Word | None = None) -> set[str]:
    """The persons that the English speaks of: any pronoun's, and a noun's if it comes first."""
    persons = {"you"} if _is_order(pairing) else set()
    for word in pairing.source:
        if word.token.sem == "PRO":
            persons |= _persons(word) or {"we"}
        elif word.token.sem in _THIRD_PERSON_SEMTAGS and word.token.sns:
            persons |= _THIRD_PERSONS if before is None or word.index < before.index else set()
    return persons


def _report_other(
    pairing: Pairing, pronoun: Word, words: list[Word], persons: Collection[str]
) -> None:
    layers = next((_LAYERS[person] for person in _LAYERS if person in persons), None)
    is_reported = pairing.report("pronoun", True, [pronoun], words)
    for word in words:
        word.settled = word.settled or bool(_persons(word))
        if is_reported and layers and word.token.sym == pronoun.token.sym:
            pairing.rewrite(word, **layers)
