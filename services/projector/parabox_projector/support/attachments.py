"""A preposition, a possessive or an adjective must stay with its own noun."""

from itertools import combinations

from parabox_core.category import BACKWARD, Functor
from parabox_projector.support.clauses import Phrase, Structure
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.phrases import (
    NOMINALS,
    counterpart,
    is_adposition,
    is_noun,
    nearest_noun,
    participant,
    stands_for,
)
from parabox_projector.support.predicates import Predicate
from parabox_projector.support.word import Word

_ATTRIBUTES = frozenset({"HAS", "QUC", "ORD", "IST", "COL", "DEG", "GPO", "TOP"})
_BETWEEN_CONJUNCTS = frozenset({"GRP", "DIS", "PER", "NIL", "NOT", "AND"})


def check_attachments(pairing: Pairing, structure: Structure, predicates: list[Predicate]) -> None:
    for governor, phrase in structure.governed.items():
        if pairing.source[phrase.head].token.sem in NOMINALS:
            _check_governor(pairing, structure, pairing.source[governor], phrase)
    for modifier, phrase in structure.modified.items():
        if pairing.source[modifier].token.sem in _ATTRIBUTES:
            _check_modifier(pairing, pairing.source[modifier], phrase)
    _check_order(pairing, structure, predicates)


def _report(pairing: Pairing, source: list[Word], target: list[Word]) -> None:
    pairing.report("roles", not pairing.lexicon.is_empty, source, target)


def _check_governor(pairing: Pairing, structure: Structure, governor: Word, phrase: Phrase) -> None:
    is_possessive = governor.token.sem == "HAS"
    for word in governor.partners:
        if is_possessive and is_noun(word):
            # The owner shows the genitive itself ("Toms Hut"), or follows ("der Hut des Mannes").
            follower = None if stands_for(word, phrase) else nearest_noun(pairing, word, 1)
            noun: Word | None = follower or word
            if not (follower or word.entry.key.endswith(tuple(pairing.lexicon.grammar.genitives))):
                pairing.report("roles", False, [governor], [word])
        elif word.has("marker.follows") or is_adposition(word):
            noun = nearest_noun(pairing, word, -1 if word.has("marker.follows") else 1)
        elif "article" in word.entry.families and word.token.rol:
            # An article goes with the noun after it, whichever way the analysis has it lean.
            is_owned = is_possessive and not _leans_back(word)
            noun = None if is_owned else nearest_noun(pairing, word, 1)
        else:
            continue
        if noun is None or stands_for(noun, phrase):
            continue
        own = participant(pairing, phrase)
        rivals = [
            pairing.source[rival]
            for rival, governed in structure.governed.items()
            if stands_for(noun, governed) and not governed.holds(phrase.head)
        ]
        # The link may be at fault, if the word suits the noun's own preposition as well.
        suits_only_this = _suits(word, governor) and not any(_suits(word, r) for r in rivals)
        if own and (suits_only_this if rivals else not own.adposition):
            _report(pairing, [own.english, governor], [word, noun])


def _leans_back(word: Word) -> bool:
    return isinstance(word.token.cat, Functor) and word.token.cat.slash == BACKWARD


def _suits(word: Word, preposition: Word) -> bool:
    return bool(word.entry.meanings & preposition.entry.meanings)


def _check_modifier(pairing: Pairing, modifier: Word, phrase: Phrase) -> None:
    for word in modifier.partners:
        if word.entry.is_filler or word.has("case.object") or is_noun(word):
            continue
        after = nearest_noun(pairing, word, 1)
        if after and stands_for(after, phrase):
            continue
        before = nearest_noun(pairing, word, -1)
        if before and stands_for(before, phrase):
            continue
        if (noun := after or before) and pairing.source[phrase.head].token.sem in NOMINALS:
            _report(pairing, [modifier, pairing.source[phrase.head]], [word, noun])


def _check_order(pairing: Pairing, structure: Structure, predicates: list[Predicate]) -> None:
    """Two people who change places need a reason to, even where no one verb relates them."""
    subjects = {p.clause.subject.head: p for p in predicates if p.clause.subject}
    people = [
        (word, own)
        for word in pairing.source
        if (word.token.sem == "PER" or word.index in subjects) and (own := counterpart(word))
    ]
    for (first, first_own), (second, second_own) in combinations(people, 2):
        moved = first_own.index > second_own.index
        if first.index in subjects and second.index in subjects:
            is_explained = moved in _clauses_moved(subjects[first.index], subjects[second.index])
        else:
            is_explained = (
                not moved
                or first.token.sem != second.token.sem
                or _may_change_places(pairing, structure, first, second)
            )
        if not is_explained:
            _report(pairing, [first, second], [first_own, second_own])


def _clauses_moved(first: Predicate, second: Predicate) -> set[bool]:
    """Whether two clauses have changed places, going by any of their verbs."""
    if not (first.words and second.words and first.english and second.english):
        return {True, False}
    in_order = first.english[0].index < second.english[0].index
    return {(a.index < b.index) != in_order for a in first.words for b in second.words}


def _may_change_places(pairing: Pairing, structure: Structure, first: Word, second: Word) -> bool:
    """Conjuncts may, and so may two names whose order the check on their verb rules on."""
    between = pairing.source[first.index + 1 : second.index]
    if all(word.token.sem in _BETWEEN_CONJUNCTS for word in between) and between:
        return True
    for clause in structure.clauses:
        heads = [phrase.head for phrase in (*clause.objects, *structure.obliques(clause).values())]
        if clause.subject and clause.subject.head == first.index and second.index in heads:
            return True
    return any(
        (own := participant(pairing, phrase))
        and own.adposition in pairing.source[governor].partners
        for governor, phrase in structure.governed.items()
        if phrase.head in (first.index, second.index)
    )
