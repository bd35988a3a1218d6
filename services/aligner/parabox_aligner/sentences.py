"""Pair the sentences of two documents, by their lengths and the words that they share."""

import math
from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple

from parabox_aligner.terms import EnglishTerm, EnglishWord, TargetTerm, TargetWord, is_content
from parabox_core.alignment import SentencePair

_SHAPE_COSTS = {(1, 1): 0.0, (1, 2): 2.5, (2, 1): 2.5, (1, 0): 2.2, (0, 1): 2.2}
_BEAM = 12
"""Paths kept at each step, which keeps the time in line with the number of sentences."""
_LENGTH_SPREAD = 0.3
_SHARED_WORD_GAIN = 2.0


class Summary(NamedTuple):
    """One sentence or more: their length, and the English stems that each content word can be."""

    length: int
    words: tuple[frozenset[str], ...]
    stems: frozenset[str]

    @staticmethod
    def of(terms: Sequence[EnglishTerm] | Sequence[TargetTerm]) -> "Summary":
        words = [word for term in terms for word in term.words]
        readings = tuple(_readings(word) for word in words if _is_telling(word))
        # In bytes, which makes a Chinese character count for three letters.
        length = sum(len(word.text.encode()) for word in words) + 1
        return Summary(length, readings, frozenset().union(*readings))

    def join(self, other: "Summary") -> "Summary":
        return Summary(
            self.length + other.length, self.words + other.words, self.stems | other.stems
        )


class _Path(NamedTuple):
    cost: float
    shape: tuple[int, int]


def pair_sentences(
    source: Sequence[Sequence[EnglishTerm]], target: Sequence[Sequence[TargetTerm]]
) -> list[SentencePair]:
    """The cheapest path through both documents, found by a beam search."""
    if len(source) == len(target) == 1:
        return [SentencePair((0,), (0,))]
    english, translation = (_runs(list(map(Summary.of, side))) for side in (source, target))
    ratio = _length(translation) / _length(english)
    steps: list[dict[int, _Path]] = [{0: _Path(0.0, (0, 0))}]
    steps += [{} for _ in range(len(source) + len(target))]
    for done, paths in enumerate(steps):
        for i in nsmallest(_BEAM, paths, key=lambda i: paths[i].cost):
            for (rows, columns), shape_cost in _SHAPE_COSTS.items():
                if i + rows > len(source) or done - i + columns > len(target):
                    continue
                cost = paths[i].cost + shape_cost
                if rows and columns:
                    cost += _mismatch(english[i, rows], translation[done - i, columns], ratio)
                later = steps[done + rows + columns]
                if i + rows not in later or cost < later[i + rows].cost:
                    later[i + rows] = _Path(cost, (rows, columns))
    return _trace(steps, len(source), len(target))


def _is_telling(word: EnglishWord | TargetWord) -> bool:
    return word.text == "?" or is_content(word)


def _readings(word: EnglishWord | TargetWord) -> frozenset[str]:
    if isinstance(word, EnglishWord):
        return frozenset([word.text, word.stem])
    usual = (key for key, linked in word.links.items() if linked >= word.sightings / 20)
    return frozenset([word.text, *usual])


def _runs(sentences: Sequence[Summary]) -> dict[tuple[int, int], Summary]:
    """Each run of one or two sentences, by its start and size."""
    runs = {(start, 1): summary for start, summary in enumerate(sentences)}
    for start in range(len(sentences) - 1):
        runs[start, 2] = runs[start, 1].join(runs[start + 1, 1])
    return runs


def _length(runs: dict[tuple[int, int], Summary]) -> float:
    """With something added, so that a short document says little of its language's wordiness."""
    return 200 + sum(summary.length for (_, size), summary in runs.items() if size == 1)


def _mismatch(english: Summary, translation: Summary, ratio: float) -> float:
    stretch = math.log((translation.length + 5) / (english.length * ratio + 5)) / _LENGTH_SPREAD
    shared = min(
        sum(not word.isdisjoint(translation.stems) for word in english.words),
        sum(not word.isdisjoint(english.stems) for word in translation.words),
    )
    return min(stretch**2 / 2, 5.0) - _SHARED_WORD_GAIN * shared


def _trace(steps: Sequence[dict[int, _Path]], i: int, j: int) -> list[SentencePair]:
    pairs = []
    while i or j:
        rows, columns = steps[i + j][i].shape
        pairs.append(SentencePair(tuple(range(i - rows, i)), tuple(range(j - columns, j))))
        i, j = i - rows, j - columns
    return pairs[::-1]
