"""A second opinion from the encoder, for the sentences in which the table leaves words open."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from parabox_aligner.calibration import Scale, unit
from parabox_aligner.english import CLOSED_WORDS, stem
from parabox_aligner.grid import Cell, Grid
from parabox_aligner.lexicon import EnglishTerm, TargetTerm
from parabox_aligner.matching import is_vetoed
from parabox_core.alignment import Evidence
from parabox_core.encoder import Encoder, Vectors

_LAYERS = 6
_LATIN = regex.compile(r"\p{Latin}")
_CLOSED_STEMS = frozenset(map(stem, CLOSED_WORDS))

# How far a cosine must lie above a near miss's, in standard deviations, to vouch for a link.
_LIKELY = 0.0
_SURE = 1.1

_TEMPERATURE = 0.07
_NO_PARTNER = 0.25
"""The similarity at which a word would as soon stay unlinked."""
_TABLE_FLOOR = 0.06
_ENCODER_FLOOR = 0.003
"""Neither the table nor the encoder can rule a link out alone."""


class _Meanings(NamedTuple):
    """The closed-class English words that a target word may translate, and its clear favourite."""

    possible: frozenset[str]
    favourite: str


class Consultant:
    def __init__(self, encoder: str) -> None:
        self._encoder = Encoder(encoder, _LAYERS)
        self._scale = Scale.measure(self._encoder)
        self._closed_vectors = unit(self._encoder.embed(CLOSED_WORDS))
        self._closed_meanings = lru_cache(16384)(self._find_closed_meanings)

    def advise(self, grids: Iterable[Grid]) -> None:
        """Add links and evidence to the grids that need them."""
        unsure = list(filter(_is_unsure, grids))
        sides = [[term.form for term in side] for it in unsure for side in (it.source, it.target)]
        vectors = map(unit, self._encoder.encode(sides))
        for grid in unsure:
            cosines = next(vectors) @ next(vectors).T
            _blend(grid, self._scale.similarities(cosines))
            vouched = self._vouched(grid, cosines)
            if not grid.has_table:
                vouched = self._gloss_closed_words(grid, vouched)
            grid.evidence |= dict.fromkeys(vouched, Evidence.FOR)
            grid.pair_off()

    def _vouched(self, grid: Grid, cosines: Vectors) -> list[Cell]:
        """Encoders link `dog` to `Katze` happily. With no table to object, they must be sure."""
        forward = set(enumerate(cosines.argmax(1).tolist()))
        backward = {(i, j) for j, i in enumerate(cosines.argmax(0).tolist())}
        source_left, target_left = set(grid.source_left), set(grid.target_left)
        vouched = []
        for i, j in sorted(forward | backward):
            english, term = grid.source[i], grid.target[j]
            mutual = (i, j) in forward and (i, j) in backward
            if i in source_left and j in target_left and _may_judge(english, term):
                checked = grid.has_table and len(english.needed) == len(term.needed) == 1
                margin = _LIKELY if checked and mutual else _SURE
                if cosines[i, j] >= self._scale.near_miss + margin * self._scale.near_miss_spread:
                    vouched.append((i, j))
        return vouched

    def _gloss_closed_words(self, grid: Grid, vouched: list[Cell]) -> list[Cell]:
        """In context `he` is much like `she`. Out of context, each is nearest its translation."""
        meanings = [self._closed_meanings(term.head.text) for term in grid.target]
        glosses = [meaning.favourite for meaning in meanings]
        kept = []
        for i, j in vouched:
            english = grid.source[i].head
            if english.stem in meanings[j].possible:
                glosses[j] = glosses[j] if stem(glosses[j]) == english.stem else english.text
                kept.append((i, j))
            elif english.stem not in _CLOSED_STEMS and not glosses[j]:
                kept.append((i, j))
        grid.glosses = [
            gloss._replace(english=english)
            for gloss, english in zip(grid.glosses, glosses, strict=True)
        ]
        return kept

    def _find_closed_meanings(self, word: str) -> _Meanings:
        cosines = self._closed_vectors @ unit(self._encoder.embed([word]))[0]
        standout = (cosines.max() - cosines.mean()) / cosines.std()
        rivals = np.flatnonzero(cosines >= 0.8 * cosines.max()) if standout >= 3 else []
        favourite = CLOSED_WORDS[cosines.argmax()] if standout >= 5 else ""
        return _Meanings(frozenset(stem(CLOSED_WORDS[index]) for index in rivals), favourite)


def _is_unsure(grid: Grid) -> bool:
    """Whether two content words are left over that the table does not know to differ."""
    if not grid.has_table:
        return bool(grid.source and grid.target_left)
    source = [grid.source[i] for i in grid.source_left if grid.source[i].is_content]
    target = [grid.target[j] for j in grid.target_left if grid.target[j].is_content]
    return any(not is_vetoed(english, term) for english in source for term in target)


def _may_judge(english: EnglishTerm, term: TargetTerm) -> bool:
    """To an encoder all digits are much the same, and so are all names in one script."""
    if english.head.text[0].isdigit() or term.head.text[0].isdigit() or is_vetoed(english, term):
        return False
    return not (english.is_name and _LATIN.match(term.head.text))


def _blend(grid: Grid, similarities: Vectors) -> None:
    """Make each strength the geometric mean of what it was and of the encoder's preference."""
    odds = np.exp((similarities.astype(float) - _NO_PARTNER) / _TEMPERATURE)
    mutual = odds / np.sqrt((odds.sum(0, keepdims=True) + 1) * (odds.sum(1, keepdims=True) + 1))
    cells = {*grid.strengths, *map(tuple, np.argwhere(mutual > _ENCODER_FLOOR).tolist())}
    preferences = (mutual + _ENCODER_FLOOR).tolist()
    grid.strengths = {
        (i, j): ((grid.strengths.get((i, j), 0.0) + _TABLE_FLOOR) * preferences[i][j]) ** 0.5
        for i, j in sorted(cells)
    }
