"""A word's English translations: those in the bitext, and guesses where it has none."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import cached_property
from itertools import product
from os.path import commonprefix
from typing import NamedTuple, TypeAlias

from rapidfuzz import fuzz, process

from parabox_annotator.wordnet import WordNet

Entries: TypeAlias = dict[str, dict[str, float]]
"""For each word, how often it was linked to each English word or phrase."""

_MOST = 6
_LEAST_SHARE = 0.02
_WELL_KNOWN = 3
_SHORTEST_STEM = 4
_LONGEST_ENDING = 4
_LONGEST_WORD = 40


class Route(IntEnum):
    """How a translation was found."""

    ITSELF = 0
    LINKED = 1
    PHRASE = 2
    SAME_STEM = 3
    COMPOUND = 4
    LAST_PART = 5
    COGNATE = 6


class Translation(NamedTuple):
    english: str
    route: Route
    strength: float


class Dictionary:
    """With no entries, as for English, a word translates only to itself."""

    def __init__(self, entries: Entries, wordnet: WordNet) -> None:
        self.entries = entries
        self._wordnet = wordnet
        self._keys = sorted(entries)

    @staticmethod
    def of_links(links: Iterable[tuple[str, str, float]], wordnet: WordNet) -> Dictionary:
        counts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for key, english, score in links:
            counts[key][english] += score
        return Dictionary({key: _likeliest(row) for key, row in counts.items()}, wordnet)

    def without_rare_words(self) -> Dictionary:
        """What the dictionary would be to a sentence that had not gone into it, roughly."""
        kept = {key: row for key, row in self.entries.items() if max(row.values()) > 1}
        return Dictionary(kept, self._wordnet)

    def count(self, key: str) -> float:
        return sum(self.entries.get(key, {}).values())

    def translate(self, key: str, companions: Iterable[str] = ()) -> Iterator[Translation]:
        """Translate a word alone, and as a phrase with each companion, such as a particle."""
        yield Translation(key, Route.ITSELF, 1)
        yield from _by(Route.LINKED, self._linked(key))
        for companion in companions:
            yield from _by(Route.PHRASE, self._phrases(key, companion))
            yield from _by(Route.PHRASE, self._same_stem(companion + key, len(companion)))
        if self.entries and self.count(key) < _WELL_KNOWN and len(key) <= _LONGEST_WORD:
            yield from _by(Route.SAME_STEM, self._same_stem(key))
            yield from self._compounds(key)
            yield from _by(Route.COGNATE, self._cognates(key))

    def _linked(self, key: str) -> dict[str, float]:
        total = self.count(key) + 0.5
        return {english: count / total for english, count in self.entries.get(key, {}).items()}

    def _same_stem(self, key: str, prefix: int = 0) -> dict[str, float]:
        """Pool the entries that differ from the word in its ending alone."""
        stem = key[: max(prefix + _SHORTEST_STEM, len(key) - _LONGEST_ENDING)]
        first, end = bisect_left(self._keys, stem), bisect_left(self._keys, stem + "\U0010ffff")
        pooled: defaultdict[str, float] = defaultdict(float)
        for other in self._keys[first:end]:
            shared = len(commonprefix([key, other]))  # noqa: RUF071
            closeness = (shared / max(len(key), len(other))) ** 3
            for english, share in self._linked(other).items():
                pooled[english] = max(pooled[english], closeness * share)
        return _likeliest(pooled)

    def _phrases(self, first: str, second: str) -> dict[str, float]:
        """The WordNet lemmas that translations of two words make together, in either order."""
        sides = [(self._linked(word) or {word: 1.0}).items() for word in (first, second)]
        return {
            phrase: (share * other_share) ** 0.5
            for (one, share), (other, other_share) in product(*sides)
            for phrase in (f"{one}~{other}", f"{other}~{one}", one + other)
            if self._wordnet.senses_of_word(phrase)
        }

    def _compounds(self, key: str) -> Iterator[Translation]:
        words = re.split(r"[~-]", key)
        if len(words) > 1:
            yield from _by(Route.COMPOUND, self._phrases(words[0], words[-1]))
            yield from _by(Route.LAST_PART, self._linked(words[0]) | self._linked(words[-1]))
            return
        cut = next((cut for cut in range(2, len(key) - 2) if key[cut:] in self.entries), None)
        if cut:
            yield from _by(Route.LAST_PART, self._linked(key[cut:]))
            # A letter or two may join the parts.
            for end in range(max(2, cut - 2), cut + 1):
                yield from _by(Route.COMPOUND, self._phrases(key[:end], key[cut:]))

    def _cognates(self, key: str) -> dict[str, float]:
        lemmas = self._lemmas_by_length
        close = [it for size in range(len(key) - 3, len(key) + 3) for it in lemmas.get(size, ())]
        found = process.extract(key, close, scorer=fuzz.ratio, limit=3, score_cutoff=72)
        return {lemma: (score / 100) ** 3 for lemma, score, _ in found}

    @cached_property
    def _lemmas_by_length(self) -> dict[int, list[str]]:
        lemmas = defaultdict(list)
        for lemma in filter(str.isalpha, self._wordnet.lemmas):
            lemmas[len(lemma)].append(lemma)
        return lemmas


def _likeliest(weights: Mapping[str, float]) -> dict[str, float]:
    least = _LEAST_SHARE * max(weights.values(), default=0)
    best = Counter(weights).most_common(_MOST)
    return {english: round(weight, 2) for english, weight in best if weight >= least}


def _by(route: Route, strengths: Mapping[str, float]) -> Iterator[Translation]:
    return (Translation(english, route, strength) for english, strength in strengths.items())
