"""A negation, an adverb or a participant must stay in its own clause.

A derivation can reach across a comma, and so read "weiß nicht, dass er kommt" as "knows that he
is not coming". This cuts the translation where its surface shows a new clause.
"""

from collections.abc import Iterator
from itertools import accumulate

from parabox_core.document import Document
from parabox_projector.graph import Graph
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.phrases import NOMINALS, counterpart
from parabox_projector.support.predicates import Predicate
from parabox_projector.support.word import Word

_CONJUNCTIONS = frozenset({"SUB", "COO", "BUT", "IMP"})
_OPENERS = frozenset({"if", "because", "although"})


def check_boundaries(pairing: Pairing, source: Document, predicates: list[Predicate]) -> None:
    if len(predicates) < 2:
        return
    stretch = list(accumulate(_opens_clause(pairing, word) for word in pairing.target))
    if not any(stretch):
        return
    homes = {it: {stretch[word.place] for word in _core(it)} for it in predicates}

    def hosts(word: Word, own: Predicate) -> list[Predicate]:
        """The other clauses that the word has strayed into."""
        if not homes[own] or stretch[word.place] in homes[own]:
            return []
        return [other for other in predicates if stretch[word.place] in homes[other]]

    for english, own in _modifiers(pairing, source, predicates):
        negators = [word for word in english.partners if word.has("negation.not")]
        words = negators or [word for word in english.partners if not word.entry.is_filler]
        if words and all(hosts(word, own) for word in words):
            # What an English adverb modifies is less certain than what `not` does.
            is_certain = bool(negators) and not pairing.lexicon.is_empty
            pairing.report("negation" if negators else "roles", is_certain, [english], words)
    for own in predicates:
        for english in _participants(pairing, own):
            others = hosts(word, own) if (word := counterpart(english)) else []
            if word and others and all(_is_independent(it, english) for it in others):
                pairing.report("roles", False, [english, own.main], [word])


def _core(predicate: Predicate) -> list[Word]:
    return predicate.words + [it for it in predicate.main.partners if not it.entry.is_filler]


def _opens_clause(pairing: Pairing, word: Word) -> bool:
    entry = word.entry
    if entry.key in (",", ";", ":") or any(it.token.sem in _CONJUNCTIONS for it in word.partners):
        return True
    if entry.key in pairing.lexicon.grammar.complementisers:
        return not any(it.token.sns or it.token.sem in ("DEF", "DST") for it in word.partners)
    is_question = "wh" in entry.families and any(it.token.sem == "QUE" for it in word.partners)
    return is_question or (bool(entry.values("relation") & _OPENERS) and not entry.is_filler)


def _modifiers(
    pairing: Pairing, source: Document, predicates: list[Predicate]
) -> Iterator[tuple[Word, Predicate]]:
    """Each English negation and adverb, with its clause."""
    graph = Graph(source.sentences)
    by_node = {predicate.main.index + 1: predicate for predicate in predicates}
    for word in graph.words:
        frame = word.frame
        is_adverb = frame.adjunct and frame.clausal and not frame.slots and word.bit & ~graph.minor
        if (is_adverb or "NOT" in frame.markers) and (
            own := by_node.get(graph.clause_of(word.nodes[0]))
        ):
            yield pairing.source[word.index], own


def _participants(pairing: Pairing, predicate: Predicate) -> Iterator[Word]:
    clause = predicate.clause
    for phrase in filter(None, (clause.subject, *clause.objects)):
        # A pronoun is too easily linked to its twin in another clause.
        if pairing.source[phrase.head].token.sem in NOMINALS - {"PRO"}:
            yield pairing.source[phrase.head]


def _is_independent(predicate: Predicate, noun: Word) -> bool:
    """Whether it has a subject of its own. An infinitive may borrow the noun."""
    subject = predicate.clause.subject
    return subject is not None and not subject.holds(noun.index)
