"""Scores every tag that a token may get, and hands the search its readings, best first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, takewhile
from typing import ClassVar, NamedTuple

import numpy as np

from parabox_projector import features
from parabox_projector.binding import Candidate, bind, loosely_bound
from parabox_projector.constraints import Fixed
from parabox_projector.frames import SKIP, Frame, Tag
from parabox_projector.graph import Word
from parabox_projector.hints import Hints
from parabox_projector.layout import Layout
from parabox_projector.model import Matrix, Model
from parabox_projector.parts import Part, part_of
from parabox_projector.profile import Listed, Profile

_MOST_TAGS = 40
_DEAREST_TAG = 14.0
_DEAREST_SKIP = 10.0
_SKIPPED_WORD = 2.0
_OTHER_LINK = 8.0
_OTHER_PART = 6.0
_TRUSTED, _LENIENCE = 3.0, 0.4
"""A lenient search counts a tag's cost in full up to the first, and the rest by the second."""


class Menu(NamedTuple):
    """The tags for one kind of English word, or for none, and the vectors that score them."""

    tags: tuple[Tag, ...]
    vectors: Matrix
    costs: Matrix | None
    """For going against the language's head direction, or against the token's part of speech."""


class Offer(NamedTuple):
    anchor: Word | None
    tags: tuple[Tag, ...]
    scores: Matrix


class TokenReadings:
    """Most tokens need only their best tag, so the tags are ranked one at a time."""

    def __init__(self, layout: Layout, position: int, offers: list[Offer], fixed: Fixed | None):
        if fixed and (fixed.sem or fixed.cat):
            offers = [_corrected(offer, fixed) for offer in offers]
        self._layout, self._position, self._offers, self._fixed = layout, position, offers, fixed
        self._scores = np.concatenate([offer.scores for offer in offers])
        self._ranked: list[tuple[int, float]] = []
        self._rank_one_more()
        self._rank_one_more()
        self._top = self._ranked[0][1]
        self.rewind()

    def rewind(self, lenient: bool = False) -> None:
        """`lenient` makes unlikely tags cheaper, for a sentence unlike any that the model saw."""
        self._next, self._lenient = 0, lenient
        fixed = self._fixed
        self._may_skip = fixed is None or (fixed.sem in (None, "NIL") and fixed.cat is None)

    def next_cost(self) -> float | None:
        cost = self._cost(self._next)
        if self._may_skip and cost > _DEAREST_SKIP:
            return _DEAREST_SKIP
        return cost if cost < _DEAREST_TAG else None

    def take(self) -> list[Candidate]:
        if self._may_skip and self._cost(self._next) >= _DEAREST_SKIP:
            self._may_skip = False
            return self._constrained([Candidate(SKIP, _DEAREST_SKIP, margin=-_DEAREST_SKIP)])
        self._next += 1
        return self._candidates(self._next - 1)

    def best(self) -> Candidate:
        """The likeliest reading, whatever its neighbours'."""
        for rank in takewhile(lambda rank: self._cost(rank) < math.inf, count()):
            if found := self._candidates(rank):
                return min(found, key=lambda candidate: candidate.cost)
        return Candidate(SKIP, margin=-_DEAREST_SKIP)

    def _rank_one_more(self) -> None:
        index = int(self._scores.argmax())
        self._ranked.append((index, self._scores.item(index)))
        self._scores[index] = -math.inf

    def _cost(self, rank: int) -> float:
        if rank >= _MOST_TAGS:
            return math.inf
        if rank == len(self._ranked):
            self._rank_one_more()
        cost = self._top - self._ranked[rank][1]
        return min(cost, _TRUSTED + _LENIENCE * (cost - _TRUSTED)) if self._lenient else cost

    def _tag(self, rank: int) -> tuple[Tag, Word | None]:
        index = self._ranked[rank][0]
        for offer in self._offers:
            if index < len(offer.tags):
                break
            index -= len(offer.tags)
        return offer.tags[index], offer.anchor

    def _candidates(self, rank: int) -> list[Candidate]:
        cost, (tag, anchor) = self._cost(rank), self._tag(rank)
        if self._lenient and tag.cat is self._tag(0)[0].cat:
            # An unfamiliar word order is no reason to doubt a semtag.
            cost = self._top - self._ranked[rank][1]
        found = bind(self._layout, self._position, tag, anchor)
        if self._fixed and not found:
            found = [loosely_bound(tag, anchor)]
        margin = -cost if rank else self._cost(1)
        for candidate in found:
            candidate.cost += cost
            candidate.margin = margin
        return self._constrained(found)

    def _constrained(self, candidates: list[Candidate]) -> list[Candidate]:
        links, words = self._layout.links[self._position], self._layout.graph.words
        if self._fixed:
            for candidate in candidates:
                self._fixed.reconsider(candidate, words)
        if links and links[0].fixed:
            wanted = {link.source for link in links if link.fixed and words[link.source].bit}
            for candidate in candidates:
                if wanted and wanted.isdisjoint(candidate.sources):
                    candidate.cost += _OTHER_LINK
        return candidates


def _corrected(offer: Offer, fixed: Fixed) -> Offer:
    scores = fixed.scores(offer.tags, offer.scores.tolist())
    return Offer(offer.anchor, tuple(scores), np.array(list(scores.values()), np.float32))


def _listed_offer(listed: Listed, others: Sequence[Offer]) -> Offer:
    """The data file's tags, each at its own cost over the model's best."""
    tags, costs = zip(*listed.tags, strict=True)
    best = max(offer.scores.max() for offer in others)
    return Offer(None, tags, best - np.array(costs, np.float32))


@dataclass
class Scorer:
    model: Model
    profile: Profile
    hints: Hints | None = None
    effort: ClassVar[int] = 1
    """How many times the usual number of steps a search over these readings may take."""

    def __post_init__(self) -> None:
        self._menu = lru_cache(maxsize=8192)(self._menu_for)
        self._rows = lru_cache(maxsize=32768)(self._rows_for)

    def readings(self, layout: Layout, fixed: Sequence[Fixed | None]) -> list[TokenReadings]:
        """For the first `len(fixed)` tokens of the sentence."""
        graph, context = layout.graph, features.Context(layout, self.hints)
        lexical = self.model.inventory.lexical_words(graph)
        links = [
            [] if it and it.unlinked else layout.anchors(position, lexical)
            for position, it in enumerate(fixed)
        ]
        bags = [context.of_token(position) for position in range(len(fixed))]
        owners = [link.target for found in links for link in found]
        bags += [context.of_link(link) for found in links for link in found]
        embedding = self.model.contexts
        hidden = embedding.sums(list(map(embedding.rows, bags)))
        hidden[len(fixed) :] += hidden.take(owners, axis=0)
        np.maximum(hidden, 0, out=hidden)

        found, row = [], len(fixed)
        for position, anchors in enumerate(links):
            token = layout.tokens[position]
            ruled_out = self.hints.ruled_out(token.form) if self.hints else frozenset()
            offers = [self._offer(None, hidden[position], ruled_out)]
            if token.form.isalpha():
                # The model has mostly seen punctuation passed over. Words seldom are.
                offers[0].scores[0] -= _SKIPPED_WORD
            for link in anchors:
                offers.append(self._offer(graph.words[link.source], hidden[row], ruled_out))
                row += 1
            if listed := self.profile.listed(token):
                offers.append(_listed_offer(listed, offers))
            found.append(TokenReadings(layout, position, offers, fixed[position]))
        return found

    def _offer(self, anchor: Word | None, hidden: Matrix, ruled_out: frozenset[Part]) -> Offer:
        tags, vectors, costs = self._menu(anchor.frame if anchor else None, ruled_out)
        scores = vectors.dot(hidden)
        return Offer(anchor, tags, scores if costs is None else scores - costs)

    def _menu_for(self, english: Frame | None, ruled_out: frozenset[Part]) -> Menu:
        if ruled_out:
            tags, vectors, costs = self._menu(english, frozenset())
            more = np.array([part_of(tag) in ruled_out for tag in tags], np.float32) * _OTHER_PART
            return Menu(tags, vectors, more if costs is None else costs + more)
        inventory = self.model.inventory
        tags = inventory.tags_for(english) if english else inventory.free
        changes = self.model.tags.rows([features.of_change(english, tag) for tag in tags])
        bags = [(*self._rows(tag), change) for tag, change in zip(tags, changes, strict=True)]
        costs = (
            np.fromiter(map(self.profile.cost, tags), np.float32)
            if self.profile.head_final
            else None
        )
        return Menu(tags, self.model.tags.sums(bags), costs)

    def _rows_for(self, tag: Tag) -> tuple[int, ...]:
        return self.model.tags.rows(features.of_tag(tag))
