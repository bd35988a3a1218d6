"""Best-first search for derivations that state the English facts, each once.

A phrase's cost is what its tokens' readings cost over their best ones, so the cheapest complete
derivation comes first. Indices keep the chart small: phrases join only as they do in English.
A derivation with a fault, a fact too many or too few, waits a while for one that has none.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple, Protocol

from parabox_core.category import FORWARD, NP, Atom, Category, Functor, Slash, head
from parabox_projector.binding import FAULT, Candidate
from parabox_projector.frames import BARE
from parabox_projector.graph import Graph
from parabox_projector.indices import ANYTHING, Indices, Step, joins, reach, type_changes, unify

PATIENCE = 7.0
"""How much dearer a faultless derivation may be than the cheapest one, and still come first."""
_SCHEDULE = ((0.2, 14), (1.0, 14), (2.5, 20), (6.0, 30))
"""A head start for each token of a phrase, and for how many steps a token it holds. The longer
the search takes, the more it prefers finishing long phrases to finding cheap ones."""
_FEWEST_TOKENS = 5
_MINOR_DROP = 1.0
_LOST_ARTICLE = 2.0
_OTHER_MOOD = 3.0
_MOODS = ("dcl", "q", "wq")
_ODD_ROOT = 5.0
_REDUCED_CLAUSE = 6.0
_PHRASES_PER_SPAN = 16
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
    faulty: bool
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
    faulty: bool
    phrase: Phrase


class _Due(NamedTuple):
    """A token's next readings."""

    cost: float
    position: int


class Search:
    """With `varied`, phrases that differ only in their tokens' meanings are all kept."""

    def __init__(
        self,
        graph: Graph,
        readings: Sequence[Readings],
        empties: Readings,
        required: int,
        patience: float = PATIENCE,
        varied: bool = False,
        effort: int = 1,
    ) -> None:
        self._graph, self._required, self._varied = graph, required, varied
        self._readings, self._length = [*readings, empties], len(readings)
        self._agenda: list[tuple[float, int, Phrase | Parse | _Due]] = []
        self._order = count()
        self._spans: dict[tuple[int, int, bool], set[object]] = {}
        self._starting: list[list[Phrase]] = [[] for _ in self._readings]
        self._ending: list[list[Phrase]] = [[] for _ in self._readings]
        self._unsaid: list[Phrase] = []
        self._waiting: list[Parse] = []
        self._patience, self._limit = patience, inf
        self._greed, self._effort = _SCHEDULE[0][0], effort

    def parses(self) -> Iterator[Parse]:
        """The derivations, cheapest first, until the steps run out."""
        self._await(_EMPTIES)
        for position in range(self._length):
            self._read(position)
        for greed, steps in _SCHEDULE:
            if self._waiting and greed == _SCHEDULE[-1][0]:
                break  # The last stage is for finding any derivation at all.
            if greed != self._greed:
                self._greed = greed
                self._agenda[:] = [(self._priority(it), order, it) for _, order, it in self._agenda]
                heapify(self._agenda)
            yield from self._faultless(steps * self._effort * max(self._length, _FEWEST_TOKENS))
        finished = self._waiting + [it for _, _, it in self._agenda if isinstance(it, Parse)]
        yield from sorted(finished, key=lambda parse: parse.cost + self._patience * parse.faulty)

    def _faultless(self, steps: int) -> Iterator[Parse]:
        agenda = self._agenda
        while agenda and steps:
            entry = heappop(agenda)[2]
            if entry.cost > self._limit:
                continue
            if isinstance(entry, Phrase):
                too_late = entry.faulty and self._waiting
                if not too_late and self._add(entry):
                    steps -= 1
            elif isinstance(entry, _Due):
                self._read(entry.position)
            elif not entry.faulty:
                yield entry
            else:
                self._wait_for_better(entry)

    def _priority(self, entry: Phrase | Parse | _Due) -> float:
        if isinstance(entry, Phrase):
            return entry.cost - self._greed * (entry.end - entry.start)
        return entry.cost - self._greed * (self._length if isinstance(entry, Parse) else 1)

    def _wait_for_better(self, parse: Parse) -> None:
        if not self._waiting:
            for phrases in (*self._starting, *self._ending):
                phrases[:] = [phrase for phrase in phrases if not phrase.faulty]
        self._waiting.append(parse)
        self._limit = min(self._limit, parse.cost + self._patience)

    def _await(self, position: int) -> None:
        cost = self._readings[position].next_cost()
        if cost is not None:
            heappush(self._agenda, (cost - self._greed, next(self._order), _Due(cost, position)))

    def _read(self, position: int) -> None:
        start, end = (0, 0) if position == _EMPTIES else (position, position + 1)
        for it in self._readings[position].take():
            mark = _mark(position, it) if self._varied else 0
            self._push(
                Phrase(
                    it.cost, start, end, it.tag.cat, it.indices, it.facts, it.faulty, it, (), mark
                )
            )
        self._await(position)

    def _push(self, phrase: Phrase) -> None:
        priority = phrase.cost - self._greed * (phrase.end - phrase.start)
        heappush(self._agenda, (priority, next(self._order), phrase))

    def _add(self, phrase: Phrase) -> bool:
        """Put a phrase in the chart and join it with its neighbours, if it is new."""
        start, end, category, facts = phrase.start, phrase.end, phrase.category, phrase.facts
        if category is not None:
            phrase.offers, phrase.wants_left, phrase.wants_right = reach(category, phrase.indices)
        elif start == 0:
            # A token that is passed over leans to the left, unless it opens the sentence.
            phrase.wants_right = ANYTHING
        if start == end:
            self._add_empty(phrase)
            return False
        whole = end - start == self._length
        known = self._spans.setdefault((start, end, phrase.faulty), set())
        key = category, phrase.indices, facts, phrase.mark, phrase.composed
        if key in known or (len(known) >= _PHRASES_PER_SPAN and not whole):
            return False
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
        return True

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
        parts, faulty = (left, right), left.faulty or right.faulty
        if left.category is None or right.category is None:
            if right.category is None or start == 0:
                it = right if left.category is None else left
                self._push(
                    Phrase(
                        cost, start, end, it.category, it.indices, facts, faulty, None, parts, mark
                    )
                )
            return
        if cost > self._limit:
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
                        total,
                        start,
                        end,
                        made,
                        indices,
                        facts,
                        faulty,
                        step,
                        parts,
                        mark,
                        step.composes,
                    )
                )

    def _change(self, phrase: Phrase, category: Category, step: Step) -> None:
        graph, node = self._graph, phrase.indices[0]
        cost, facts, faulty = phrase.cost, phrase.facts, phrase.faulty
        if head(category).name == "s":
            if not graph.reduced_clauses:
                return
            cost += 0.2 if node in graph.reduced_clauses else _REDUCED_CLAUSE
        elif fact := graph.determiners.get(node):
            if graph.mismatch(node, BARE):
                cost, faulty = cost + FAULT, True
            cost += _LOST_ARTICLE * (fact.source is not None)
            facts |= fact.bit
        indices = unify(step, phrase.indices)
        assert indices is not None
        span = phrase.start, phrase.end
        self._push(
            Phrase(cost, *span, step.category, indices, facts, faulty, step, (phrase,), phrase.mark)
        )

    def _finish(self, phrase: Phrase, category: Category) -> None:
        cost = _root_cost(self._graph, category, phrase.indices[0])
        if cost is not None:
            missing, minor = self._required & ~phrase.facts, self._graph.minor
            faults = (missing & ~minor).bit_count()
            cost += phrase.cost + FAULT * faults + _MINOR_DROP * (missing & minor).bit_count()
            parse = Parse(cost, phrase.faulty or faults > 0, phrase)
            priority = cost - self._greed * self._length
            heappush(self._agenda, (priority, next(self._order), parse))


def _mark(position: int, candidate: Candidate) -> int:
    """What of a reading may change the DRS. A negation's category decides its scope."""
    sem, category = candidate.tag
    shape = category and (category if sem == "NOT" else head(category).name)
    return hash((position, sem, shape, candidate.roles, candidate.sources))


def _root_cost(graph: Graph, category: Category, node: int) -> float | None:
    """What it costs for a sentence to have this category, or None if it cannot."""
    top = head(category)
    clause = category is top and top.name == "s"
    for english, about in graph.roots:
        if about == node and category is english:
            return 0.0
        if about == node and clause and isinstance(english, Atom) and top.feature in _MOODS:
            return _OTHER_MOOD
    if top.feature in ("em", "qem", "to"):
        return None
    subjectless = isinstance(category, Functor) and (category.result, category.argument) == (
        top,
        NP,
    )
    return _ODD_ROOT if clause or category is NP or (subjectless and top.name == "s") else None
