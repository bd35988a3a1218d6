"""A second opinion from the encoder, for the sentences in which the table leaves words open."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from parabox_aligner.calibration import Scale, unit
from parabox_aligner.comparing import FAMILIAR, WELL_KNOWN
from parabox_aligner.english import CLOSED_WORDS, stem
from parabox_aligner.grid import Cell, Grid
from parabox_aligner.matching import is_vetoed
from parabox_aligner.terms import EnglishTerm, TargetTerm
from parabox_core.alignment import Evidence
from parabox_core.encoder import Encoder, Vectors

_LAYERS = 6
_SHORT_SENTENCE = 12
_VOUCHED_STRENGTH = 0.3
_LATIN = regex.compile(r"\p{Latin}")
_CLOSED_STEMS = frozenset(stem(word.lower()) for word in CLOSED_WORDS)

# How far a cosine must lie above a near miss's, in standard deviations, to vouch for a link.
_LIKELY = -0.75
_SURE = 1.1
_NO_CONTEXT_ALLOWANCE = 0.3
"""With no sentences around them to share, two words are less often alike by chance."""
_EVERYDAY = 200
"""Of an English word seen this often, the table knows every translation that is not rare."""

# How far a word's nearest closed-class word must stand out from the rest, in standard deviations.
_POSSIBLE_STANDOUT = 2.5
_CLEAR_STANDOUT = 5.0
_RIVAL_SHARE = 0.8

_TEMPERATURE = 0.06
_NO_PARTNER = 0.25
"""The similarity at which a word would as soon stay unlinked."""
_TABLE_FLOOR = 0.06
_ENCODER_FLOOR = 0.003
"""Neither the table nor the encoder can rule a link out alone."""


class _Meanings(NamedTuple):
    """The closed-class English words that a target word may translate, and its clear favourite."""

    by_stem: dict[str, str]
    favourite: str


class Consultant:
    def __init__(self, encoder: str) -> None:
        self._encoder = Encoder(encoder, _LAYERS)
        self._scale = Scale(self._encoder)
        closed = unit(self._encoder.embed(CLOSED_WORDS))
        self._closed_vectors = unit(closed - closed.mean(0))
        self._closed_meanings = lru_cache(16384)(self._find_closed_meanings)

    def advise(self, grids: Iterable[Grid]) -> None:
        """Add links and evidence to the grids that need them."""
        unsure = [(grid, _only_doubt(grid)) for grid in grids if _is_unsure(grid)]
        self._compare_words([(grid, cell) for grid, cell in unsure if cell])
        self._compare_sentences([grid for grid, cell in unsure if not cell])

    def _compare_words(self, doubts: Sequence[tuple[Grid, Cell]]) -> None:
        """Two words that elimination has linked need no context, and cost a third as much."""
        words = [[term.form] for it, (i, j) in doubts for term in (it.source[i], it.target[j])]
        vectors = map(unit, self._encoder.encode(words))
        for grid, cell in doubts:
            margin = self._scale.margins(next(vectors) @ next(vectors).T, in_context=False).item()
            if margin + _NO_CONTEXT_ALLOWANCE >= self._bar(grid, *cell, mutual=True):
                grid.evidence[cell] = Evidence.FOR
                grid.propose(cell, _VOUCHED_STRENGTH)

    def _compare_sentences(self, unsure: Sequence[Grid]) -> None:
        sides = [[term.form for term in side] for it in unsure for side in (it.source, it.target)]
        vectors = map(unit, self._encoder.encode(sides))
        for grid in unsure:
            cosines = next(vectors) @ next(vectors).T
            _blend(grid, self._scale.similarities(cosines))
            grid.evidence |= dict.fromkeys(self._vouched(grid, cosines), Evidence.FOR)
            if not grid.has_veto:
                self._gloss(grid)
            grid.pair_off()

    def _vouched(self, grid: Grid, cosines: Vectors) -> list[Cell]:
        forward = set(enumerate(cosines.argmax(1).tolist()))
        backward = {(i, j) for j, i in enumerate(cosines.argmax(0).tolist())}
        mutual = forward & backward
        margins = self._scale.margins(cosines, in_context=True)
        return [
            (i, j)
            for i, j in sorted(forward | backward)
            if i in grid.source_left
            and j in grid.target_left
            and margins[i, j] >= self._bar(grid, i, j, (i, j) in mutual)
        ]

    def _bar(self, grid: Grid, i: int, j: int, mutual: bool) -> float:
        """Encoders link `dog` to `Katze` happily. Where nothing could object, they must be sure."""
        english, term = grid.source[i], grid.target[j]
        if not _may_judge(english, term) or (grid.has_veto and _is_lopsided(english, term)):
            return math.inf
        if grid.has_veto:
            # The table knows the English word well, and has the other down as something else.
            checked = english.head.sightings < WELL_KNOWN or not term.gloss.english
        elif english.head.stem in _CLOSED_STEMS:
            # In context `he` is much like `she`. Out of context, each is nearest its translation.
            checked = english.head.stem in self._closed_meanings(term.head.text).by_stem
            if not checked:
                return math.inf
        else:
            checked = False
        simple = len(english.needed) == len(term.needed) == 1
        return _LIKELY if checked and mutual and simple else _SURE

    def _gloss(self, grid: Grid) -> None:
        """Gloss the closed-class words, so that a negation or a pronoun is known for what it is."""
        partners = {
            j: grid.source[i].head.stem
            for (i, j), evidence in grid.evidence.items()
            if evidence is Evidence.FOR
        }
        for j, term in enumerate(grid.target):
            meanings = self._closed_meanings(term.head.text)
            english = meanings.by_stem.get(partners[j], "") if j in partners else meanings.favourite
            grid.glosses[j] = term.gloss._replace(english=term.gloss.english or english)

    def _find_closed_meanings(self, word: str) -> _Meanings:
        cosines = self._closed_vectors @ unit(self._encoder.embed([word]))[0]
        standout = (cosines.max() - cosines.mean()) / cosines.std()
        if standout < _POSSIBLE_STANDOUT or not word.isalpha():
            return _Meanings({}, "")
        rivals = [
            CLOSED_WORDS[index].lower()
            for index in cosines.argsort().tolist()
            if cosines[index] >= _RIVAL_SHARE * cosines.max()
        ]
        favourite = rivals[-1] if standout >= _CLEAR_STANDOUT else ""
        return _Meanings({stem(rival): rival for rival in rivals}, favourite)


def _is_unsure(grid: Grid) -> bool:
    """Whether two content words are left over that the table does not know to differ."""
    if not grid.has_veto:
        return bool(grid.source and grid.target_left)
    rows, columns = _content_left(grid)
    ambiguous = len(rows) > 1 and len(columns) > 1
    return ambiguous or any(
        _may_judge(grid.source[i], grid.target[j]) for i in rows for j in columns
    )


def _only_doubt(grid: Grid) -> Cell | None:
    """The two content words left over in a short pair, if there are no others."""
    rows, columns = _content_left(grid)
    simple = grid.has_veto and len(grid.source) <= _SHORT_SENTENCE
    return (rows[0], columns[0]) if simple and len(rows) == len(columns) == 1 else None


def _content_left(grid: Grid) -> tuple[list[int], list[int]]:
    rows = [i for i in grid.source_left if grid.source[i].is_content]
    return rows, [j for j in grid.target_left if grid.target[j].is_content]


def _may_judge(english: EnglishTerm, term: TargetTerm) -> bool:
    """Not where the table knows better, nor digits or names in one script: all look the same."""
    settled = english.head.sightings >= _EVERYDAY and term.head.sightings >= FAMILIAR
    digits = english.head.text[:1].isdigit() or term.head.text[:1].isdigit()
    name = english.is_name and _LATIN.match(term.head.text)
    return not (settled or digits or name or is_vetoed(english, term))


def _is_lopsided(english: EnglishTerm, term: TargetTerm) -> bool:
    """One side has a word more, which the encoder would overlook: `kleine~Katze` for `cat`."""
    more = len(term.needed) - len(english.needed)
    return more > 0 or (more < 0 and term.head.sightings >= WELL_KNOWN)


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
