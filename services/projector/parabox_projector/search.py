"""Best-first search for derivations that state the English facts, each once.

A phrase's cost is what its tokens' readings cost over their best ones, so the cheapest complete
derivation comes first. Indices keep the chart small: phrases join only as they do in English.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Protocol

from parabox_core.category import FORWARD, NP, Atom, Category, Functor, Slash, head
from parabox_projector.binding import UNFAITHFUL, Candidate
from parabox_projector.graph import Graph
from parabox_projector.indices import ANYTHING, Indices, Step, joins, reach, type_changes, unify

_GREED = 0.3
"""A head start for each token of a phrase, so that long phrases are finished before small ones."""
_MINOR_DROP = 1.0
_ODD_ROOT = 3.0
_REDUCED_CLAUSE = 6.0
_PHRASES_PER_SPAN = 24
_STEPS = 300
_STEPS_PER_TOKEN = 150
_EMPTIES = -1


@dataclass(slots=True)
class Phrase:
    cost: float
    start: int
    end: int
    category: Category | None
    """None for tokens that are passed over."""
    indices: Indices
    facts: int
    made_by: Candidate | Step | None
    """None where one part is passed over."""
    parts: tuple[Phrase, ...]
    mark: int
    """Tells apart phrases that fit the same context but may mean different things."""
    composed: Slash | None = None
    offers: int = ANYTHING
    wants_left: int = ANYTHING
    wants_right: int = 0


class Readings(Protocol):
    """A token's candidates, made only when the search can afford them."""

    def next_cost(self) -> float | None:
        """The least that the candidates still to come can cost."""

    def take(self) -> list[Candidate]: ...


class Parse(NamedTuple):
    cost: float
    phrase: Phrase


class Search:
    """With `varied`, phrases that differ only in their tokens' meanings are all kept."""

    def __init__(
        self,
        graph: Graph,
        readings: Sequence[Readings],
        empties: Readings,
        required: int,
        varied: bool = False,
    ) -> None:
        self._graph, self._required, self._varied = graph, required, varied
        self._readings, self._length = [*readings, empties], len(readings)
        self._agenda: list[tuple[float, int, Phrase | Parse | int]] = []
        self._order = count()
        self._spans: dict[tuple[int, int], set[object]] = {}
        self._starting: list[list[Phrase]] = [[] for _ in self._readings]
        self._ending: list[list[Phrase]] = [[] for _ in self._readings]
        self._unsaid: list[Phrase] = []

    def parses(self) -> Iterator[Parse]:
        """The derivations, cheapest first, until the steps run out."""
        agenda = self._agenda
        for position in range(_EMPTIES, self._length):
            self._await(position)
        for _ in range(_STEPS + _STEPS_PER_TOKEN * self._length):
            if not agenda:
                return
            entry = heappop(agenda)[2]
            if isinstance(entry, Phrase):
                self._add(entry)
            elif isinstance(entry, int):
                self._read(entry)
            else:
                yield entry
        finished = [entry for _, _, entry in agenda if isinstance(entry, Parse)]
        yield from sorted(finished, key=lambda parse: parse.cost)

    def _await(self, position: int) -> None:
        cost = self._readings[position].next_cost()
        if cost is not None:
            heappush(self._agenda, (cost - _GREED, next(self._order), position))

    def _read(self, position: int) -> None:
        start, end = (0, 0) if position == _EMPTIES else (position, position + 1)
        for it in self._readings[position].take():
            mark = _mark(position, it) if self._varied else 0
            self._push(Phrase(it.cost, start, end, it.tag.cat, it.indices, it.facts, it, (), mark))
        self._await(position)

    def _push(self, phrase: Phrase) -> None:
        priority = phrase.cost - _GREED * (phrase.end - phrase.start)
        heappush(self._agenda, (priority, next(self._order), phrase))

    def _add(self, phrase: Phrase) -> None:
        start, end, category, facts = phrase.start, phrase.end, phrase.category, phrase.facts
        if category is not None:
            phrase.offers, phrase.wants_left, phrase.wants_right = reach(category, phrase.indices)
        elif start == 0:
            # A token that is passed over leans to the left, unless it opens the sentence.
            phrase.wants_right = ANYTHING
        if start == end:
            self._add_empty(phrase)
            return
        whole = end - start == self._length
        known = self._spans.setdefault((start, end), set())
        key = category, phrase.indices, facts, phrase.mark, phrase.composed
        if key in known or (len(known) >= _PHRASES_PER_SPAN and not whole):
            return
        known.add(key)
        self._starting[start].append(phrase)
        self._ending[end].append(phrase)
        offers, wants_left, wants_right = phrase.offers, phrase.wants_left, phrase.wants_right
        for other in self._ending[start]:
            if (
                other.wants_right & offers or other.offers & wants_left
            ) and not other.facts & facts:
                self._join(other, phrase, other.start, end)
        for other in self._starting[end]:
            if (
                other.wants_left & offers or other.offers & wants_right
            ) and not other.facts & facts:
                self._join(phrase, other, start, other.end)
        if category is not None:
            for empty in self._unsaid:
                self._fill(phrase, empty)
            for step in type_changes(category):
                self._change(phrase, category, step)
            if whole:
                self._finish(phrase, category)

    def _add_empty(self, empty: Phrase) -> None:
        self._unsaid.append(empty)
        for phrases in self._starting:
            for phrase in phrases:
                if phrase.category is not None:
                    self._fill(phrase, empty)

    def _fill(self, phrase: Phrase, empty: Phrase) -> None:
        """Put an empty element on either side of a phrase."""
        if not phrase.facts & empty.facts:
            if empty.wants_right & phrase.offers or phrase.wants_left & empty.offers:
                self._join(empty, phrase, phrase.start, phrase.end)
            if empty.wants_left & phrase.offers or phrase.wants_right & empty.offers:
                self._join(phrase, empty, phrase.start, phrase.end)

    def _join(self, left: Phrase, right: Phrase, start: int, end: int) -> None:
        cost, facts, mark = left.cost + right.cost, left.facts | right.facts, left.mark + right.mark
        parts = left, right
        if left.category is None or right.category is None:
            if right.category is None or start == 0:
                it = right if left.category is None else left
                self._push(
                    Phrase(cost, start, end, it.category, it.indices, facts, None, parts, mark)
                )
            return
        for step in joins(left.category, right.category):
            way = step.redundant_after
            if way and way == (left if way == FORWARD else right).composed:
                continue
            indices = unify(step, left.indices, right.indices)
            if indices is not None:
                made, total = step.category, cost + step.cost
                self._push(
                    Phrase(
                        total, start, end, made, indices, facts, step, parts, mark, step.composes
                    )
                )

    def _change(self, phrase: Phrase, category: Category, step: Step) -> None:
        graph, node = self._graph, phrase.indices[0]
        cost, facts = phrase.cost, phrase.facts
        if head(category).name == "s":
            if not graph.reduced_clauses:
                return
            cost += 0.2 if node in graph.reduced_clauses else _REDUCED_CLAUSE
        elif fact := graph.determiners.get(node):
            if fact.value != graph.bare_determiner(node):
                cost += UNFAITHFUL
            facts |= fact.bit
        indices = unify(step, phrase.indices)
        assert indices is not None
        span = phrase.start, phrase.end
        self._push(Phrase(cost, *span, step.category, indices, facts, step, (phrase,), phrase.mark))

    def _finish(self, phrase: Phrase, category: Category) -> None:
        cost = _root_cost(self._graph, category, phrase.indices[0])
        if cost is not None:
            missing, minor = self._required & ~phrase.facts, self._graph.minor
            cost += phrase.cost + UNFAITHFUL * (missing & ~minor).bit_count()
            cost += _MINOR_DROP * (missing & minor).bit_count()
            priority = cost - _GREED * self._length
            heappush(self._agenda, (priority, next(self._order), Parse(cost, phrase)))


def _mark(position: int, candidate: Candidate) -> int:
    """A negation's category decides its scope. Other categories change no meaning."""
    sem, category = candidate.tag
    return hash((position, sem, candidate.roles, candidate.sources, sem == "NOT" and category))


def _root_cost(graph: Graph, category: Category, node: int) -> float | None:
    """What it costs for a sentence to have this category, or None if it cannot."""
    top = head(category)
    clause = category is top and top.name == "s"
    for english, about in graph.roots:
        if about == node and (category is english or (clause and isinstance(english, Atom))):
            return 0.0
    subjectless = isinstance(category, Functor) and (category.result, category.argument) == (
        top,
        NP,
    )
    return _ODD_ROOT if clause or category is NP or (subjectless and top.name == "s") else None
